"""Scores submissions afresh, on the teacher's levels and with the teacher's private seed."""

import json
import secrets
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial

from engine.limits import MAX_SEED, InputError
from engine.match import derived_seed
from game.campaign.model.collecting import Found
from game.campaign.model.homework import LONGEST_NOTE, Assignment, Submission, Work, submission_in
from game.campaign.model.level import Level
from game.campaign.model.library import PATHS, built_in
from game.campaign.model.scoring import judge
from game.campaign.model.shapes import Entry
from game.files.places import data_folder
from game.files.reading import read_text
from game.files.roster import Roster, Student
from game.files.writing import replacing
from game.numbers import read_count, shortened

GRADED, EARLIER, MISSING, UNUSABLE = "graded", "repeat, not counted", "not handed in", "unusable"


@dataclass(frozen=True)
class Marked:
    stars: int = 0
    score: float | None = None
    se: float | None = None
    remark: str = ""
    fingerprint: str = ""
    """Of an answer that two honest students are unlikely to share."""


@dataclass
class Paper:
    status: str
    name: str = ""
    id: str = ""
    file: str = ""
    submission: Submission | None = None
    student: Student | None = None
    notes: list[str] = field(default_factory=list)
    marks: dict[str, Marked] = field(default_factory=dict)
    explanations: dict[str, str] = field(default_factory=dict)

    @property
    def called(self) -> str:
        return self.name or self.id


def private_seed() -> int:
    """Drawn once and kept, so that grading again gives the same marks."""
    path = data_folder() / "grading-seed.txt"
    if not path.exists():
        with replacing(path, make_folder=True) as draft:
            draft.write_text(str(secrets.randbelow(MAX_SEED)), "utf-8")
    return read_count(read_text(path), f"The seed in {path}")


def grade(
    files: Iterable[Found],
    assignment: Assignment | None,
    roster: Roster | None,
    seed: int,
    progress: Callable[[float], None],
) -> tuple[list[str], list[Paper]]:
    """The levels' names, and a paper for each file and for each student who handed in none."""
    papers = [_paper(found, assignment, roster) for found in files]
    submissions = [paper.submission for paper in papers if paper.submission]
    named = [name for name in PATHS if any(name in each.levels for each in submissions)]
    levels = assignment.levels if assignment else {name: built_in(name) for name in named}
    marker = _Marker(seed)
    for done, paper in enumerate(papers):
        if handed := paper.submission:
            terms = assignment or Assignment(handed.assignment, levels, handed.variants)
            marker.mark(paper, handed, terms, partial(_report, progress, done / len(papers)))
    _set_aside_repeats(papers)
    _point_out_twins(papers, levels)
    present = {paper.student for paper in papers}
    absent = [each for each in (roster.students if roster else ()) if each not in present]
    leads = _leads(papers, roster) if roster else {}
    papers += [Paper(MISSING, each.name, each.id, notes=leads.get(each, [])) for each in absent]
    papers.sort(key=lambda paper: (paper.status == UNUSABLE, paper.called.casefold(), paper.status))
    return list(levels), papers


def _leads(papers: list[Paper], roster: Roster) -> dict[Student, list[str]]:
    """So that a student who handed in the wrong file is not taken for one who did nothing."""
    leads: dict[Student, list[str]] = defaultdict(list)
    for paper in papers:
        if not paper.student:
            owner = roster.find(paper.name, paper.id)
            for student in [owner] if owner else roster.named_in(paper.file):
                leads[student].append(f"See the row for {paper.file}, which may be theirs.")
    return leads


def _report(progress: Callable[[float], None], share: float, _: float) -> None:
    progress(share)


def _paper(found: Found, assignment: Assignment | None, roster: Roster | None) -> Paper:
    if found.problem:
        return Paper(UNUSABLE, file=found.name, notes=[found.problem])
    try:
        handed = submission_in(found.data)
    except InputError as error:
        return Paper(UNUSABLE, file=found.name, notes=[str(error)])
    paper = Paper(GRADED, handed.name, handed.id, found.name, handed)
    if assignment and handed.assignment != assignment.title:
        paper.status, paper.submission = UNUSABLE, None
        paper.notes.append(f"It is for '{handed.assignment}', not '{assignment.title}'.")
    elif roster and (student := roster.find(handed.name, handed.id)):
        paper.student = student
        paper.name, paper.id = student.name or handed.name, student.id or handed.id
        if handed.name and roster.find(handed.name, "") not in (None, student):
            paper.notes.append(f"The id is this student's, but the name is {handed.name}.")
        is_dealt = assignment and assignment.deals_variants
        if is_dealt and student.id and roster.find("", handed.id) != student:
            paper.notes.append(f"Its variants were dealt to the id '{handed.id}'.")
    elif roster:
        paper.notes.append("It matches no one student on the roster.")
    return paper


class _Marker:
    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._known: dict[tuple[Level, str], Marked] = {}

    def mark(
        self, paper: Paper, handed: Submission, terms: Assignment, check: Callable[[float], None]
    ) -> None:
        for name in terms.levels:
            check(0)
            try:
                work = Work.read(handed.levels.get(name, {}), "The work")
                paper.explanations[name] = shortened(work.explanation.strip(), LONGEST_NOTE)
                marked = self._marked(terms.dealt(name, handed.student), work, check)
            except InputError as error:
                marked = Marked(remark=f"refused. {error}")
            paper.marks[name] = marked
            paper.notes += [f"{name}: {marked.remark}"] * bool(marked.remark)
        if unknown := [shortened(name, 40) for name in handed.levels if name not in terms.levels]:
            paper.notes.append(
                f"Left out, as the assignment was not given or lacks them: {', '.join(unknown)}."
            )

    def _marked(self, level: Level, work: Work, check: Callable[[float], None]) -> Marked:
        if work.moves is None:
            return Marked(remark="not attempted.")
        entry = Entry.read(work.moves, "The moves")
        # 1 and 1.0 are the same move.
        key = (
            level,
            json.dumps(json.loads(json.dumps(entry.table), parse_int=float), sort_keys=True),
        )
        if key not in self._known:
            verdict = judge(level, entry, derived_seed(self._seed, level.name), check)
            estimate = verdict.headline.estimate
            is_telling = not level.is_forced and entry != level.rules.start
            remark = "the wrong choice." * (verdict.meets_goals and not verdict.is_reasoned)
            self._known[key] = Marked(
                verdict.stars, estimate.mean, estimate.se, remark, key[1] * is_telling
            )
        return self._known[key]


def _set_aside_repeats(papers: list[Paper]) -> None:
    by_student: dict[object, list[tuple[str, Paper]]] = defaultdict(list)
    for paper in papers:
        if handed := paper.submission:
            by_student[paper.student or handed.student, handed.assignment].append(
                (handed.saved, paper)
            )
    for dated in by_student.values():
        *earlier, latest = (paper for _, paper in sorted(dated, key=lambda each: each[0]))
        latest.notes += [f"The last saved of {len(dated)} submissions."] * bool(earlier)
        for paper in earlier:
            paper.status = EARLIER
            paper.notes.append(f"{latest.file} counts instead.")


def _point_out_twins(papers: list[Paper], levels: Iterable[str]) -> None:
    for level in levels:
        groups: dict[str, list[Paper]] = defaultdict(list)
        for paper in papers:
            if paper.status == GRADED and (fingerprint := paper.marks[level].fingerprint):
                groups[fingerprint].append(paper)
        for group in groups.values():
            for paper in group if len(group) > 1 else ():
                others = ", ".join(each.called for each in group if each is not paper)
                paper.notes.append(f"{level}: the same moves as {shortened(others, 150)}.")
