"""Asks for a file without blocking, so that a running game goes on."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtWidgets import QFileDialog, QWidget


def _dialog(parent: QWidget, title: str, then: Callable[[str], object]) -> QFileDialog:
    dialog = QFileDialog(parent, title)
    dialog.fileSelected.connect(then)
    dialog.finished.connect(dialog.deleteLater)
    return dialog


def ask_to_open(
    parent: QWidget, kinds: str, suffixes: Sequence[str], then: Callable[[str], object]
) -> None:
    dialog = _dialog(parent, "Open", then)
    dialog.setNameFilter(f"{kinds} ({' '.join(f'*{suffix}' for suffix in suffixes)})")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_to_save(
    parent: QWidget, name: str, kinds: Mapping[str, str], then: Callable[[str], object]
) -> None:
    """`kinds` describes each suffix. The chosen one is added to a name that has none."""
    dialog = _dialog(parent, "Save", then)
    suffixes = {f"{kind} (*{suffix})": suffix for suffix, kind in kinds.items()}
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(suffixes))
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen]))
    dialog.selectFile(name)
    dialog.open()


def ask_for_folder(parent: QWidget, then: Callable[[str], object]) -> None:
    dialog = _dialog(parent, "Choose a folder", then)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.open()
