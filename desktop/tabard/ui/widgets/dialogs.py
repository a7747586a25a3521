"""The standard dialogs. Their text is always plain, since it holds users' names."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, Qt
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QWidget

from tabard.rules.errors import TabardError
from tabard.ui.toolkit import qt

DOCUMENTS = "Tabard documents (*.tabard)"
PDFS = "PDF (*.pdf)"
IMAGES = "Images (*.png *.jpg *.jpeg *.webp *.bmp *.gif)"

Button = QMessageBox.StandardButton


class GrowingDialog(QDialog):
    """Makes room for a message that wraps, which Qt would cut off."""

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():
            self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))
        return super().event(event)


def show(dialog: QDialog) -> None:
    """Open a dialog over its window without waiting for it, and delete it when it closes."""
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def give_undo_keys(dialog: QDialog, history: QUndoStack) -> None:
    """The keys of the window's Edit menu do not reach a dialog."""
    dialog.addAction(qt.action(dialog, "Undo", history.undo, "Ctrl+Z"))
    dialog.addAction(qt.action(dialog, "Redo", history.redo, "Ctrl+Shift+Z; Ctrl+Y"))


def _box(parent: QWidget, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "Tabard", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box


def listed(lines: Sequence[str], most: int = 6) -> str:
    """The first of `lines`, and a count of the rest."""
    rest = [f"… and {len(lines) - most:,} more."] if len(lines) > most else []
    return "\n".join([*lines[:most], *rest])


def tell(parent: QWidget, text: str) -> None:
    show(_box(parent, QMessageBox.Icon.NoIcon, text))


def warn(parent: QWidget, text: str) -> None:
    show(_box(parent, QMessageBox.Icon.Warning, text))


@contextmanager
def errors_shown(parent: QWidget) -> Iterator[None]:
    try:
        yield
    except TabardError as error:
        warn(parent, str(error))


def ask_to_save(parent: QWidget, name: str) -> Button:
    box = _box(parent, QMessageBox.Icon.Question, f"Save the changes to {name}?")
    box.setStandardButtons(Button.Save | Button.Discard | Button.Cancel)
    answer = Button(box.exec())
    box.deleteLater()
    return answer


class Conflict(Enum):
    """What to do about a file that has changed outside; each value is a button's text."""

    COPY = "Save a &copy…"
    KEEP = "&Keep mine"
    RELOAD = "&Reload"


def ask_about_conflict(parent: QWidget, path: Path) -> Conflict | None:
    box = _box(
        parent,
        QMessageBox.Icon.Warning,
        f"{path.name} has been changed by another program since Tabard read it.\n\n"
        "Save a copy: both stay, in two files.\n"
        "Keep mine: the other is kept as a version.\n"
        "Reload: take the other; Undo brings yours back.",
    )
    role = QMessageBox.ButtonRole.AcceptRole
    buttons = {choice: box.addButton(choice.value, role) for choice in Conflict}
    box.addButton(Button.Cancel)
    box.setDefaultButton(buttons[Conflict.COPY])
    box.exec()
    box.deleteLater()
    return next((choice for choice, it in buttons.items() if it is box.clickedButton()), None)


def warn_and_offer(parent: QWidget, text: str, offer: str, taken: Callable[[], None]) -> None:
    box = _box(parent, QMessageBox.Icon.Warning, text)
    box.addButton(offer, QMessageBox.ButtonRole.AcceptRole)
    box.addButton(Button.Close)
    box.accepted.connect(taken)
    show(box)


def files_to_open(parent: QWidget, kinds: str = DOCUMENTS) -> list[Path]:
    names, _ = QFileDialog.getOpenFileNames(parent, "Open", "", f"{kinds};;All files (*)")
    return [Path(name) for name in names]


def file_to_open(parent: QWidget, kinds: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, "Open", "", f"{kinds};;All files (*)")
    return Path(name) if name else None


def file_to_save(parent: QWidget, suggested: Path, kinds: str = DOCUMENTS) -> Path | None:
    dialog = QFileDialog(parent, "Save", str(suggested), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # The dialog adds the suffix itself, so that its question about overwriting names the real file.
    dialog.setDefaultSuffix(suggested.suffix.lstrip("."))
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen


def folder_to_use(parent: QWidget, title: str, start: Path) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, str(start))
    return Path(name) if name else None


def dropped_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
