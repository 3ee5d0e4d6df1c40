"""What other systems do to the game, as far as it can be staged on this one."""

from pathlib import Path

import pytest

from engine.limits import InputError
from game.files import writing
from game.saves.journal import kept_folders


def held_open(monkeypatch, tries):
    """As on Windows, where a file that another program is reading cannot be replaced."""
    replace, left = Path.replace, list(range(tries))

    def reluctantly(draft, target):
        if left:
            raise PermissionError(left.pop(), "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", reluctantly)
    monkeypatch.setattr(writing, "RETRY_SECONDS", (0, 0))


def test_a_file_held_open_for_a_moment_is_replaced(tmp_path, monkeypatch):
    held_open(monkeypatch, 2)
    writing.write_sheet(tmp_path / "marks.csv", [["new"]])
    assert (tmp_path / "marks.csv").read_text("utf-8-sig") == "new\n"


def test_a_file_left_open_is_kept_and_the_cause_named(tmp_path, monkeypatch):
    (sheet := tmp_path / "marks.csv").write_text("old")
    held_open(monkeypatch, 3)
    with pytest.raises(InputError, match="open in another program"):
        writing.write_sheet(sheet, [["new"]])
    assert (list(tmp_path.iterdir()), sheet.read_text()) == ([sheet], "old")


def test_a_name_that_the_system_will_not_take_is_refused(tmp_path):
    with pytest.raises(InputError, match="Cannot write"):
        writing.write_sheet(tmp_path / f"{'long' * 100}.csv", [])


def test_a_data_folder_that_cannot_be_looked_at_holds_no_games(tmp_path, monkeypatch):
    monkeypatch.setenv("RIGGED_DATA", str(tmp_path / ("long" * 100)))  # this stops even root
    assert kept_folders() == []


def test_a_script_prints_greek_under_a_western_code_page(rigged, tmp_path):
    script = tmp_path / "talker.py"
    script.write_text("def payouts(game):\n    print('η')\n    return [1, 0]\n", "utf-8")
    result = rigged(
        "simulate", "--adversary", script, "--rounds=2", "--runs=1", PYTHONIOENCODING="cp1252"
    )
    assert result.returncode == 0, result.stderr
