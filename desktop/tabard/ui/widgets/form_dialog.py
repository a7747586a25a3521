"""A dialog that asks for a few fields."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QDialogButtonBox, QWidget

from tabard.rules.documents.fields import Field
from tabard.rules.documents.library import Library
from tabard.rules.play.checks import Outlook
from tabard.rules.play.moves import Move
from tabard.ui.toolkit import qt
from tabard.ui.widgets import dialogs
from tabard.ui.widgets.forms import AnswerForm, OutlookView

_Buttons = QDialogButtonBox.StandardButton


class FormDialog(dialogs.GrowingDialog):
    """The fields may depend on the answers so far, and so may its `outlook` and `refusal`."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        library: Library,
        fields: Callable[[Move], Sequence[Field]],
        *,
        outlook: Callable[[Move], Sequence[Outlook]] = lambda _: (),
        refusal: Callable[[Move], str] = lambda _: "",
    ) -> None:
        super().__init__(parent)
        self._outlook, self._refusal = outlook, refusal
        self.outlook = OutlookView()
        self.refusal = qt.label(role="muted", wrap=True)
        self.setWindowTitle(title)
        self.form = AnswerForm(library, fields)
        self._buttons = QDialogButtonBox(_Buttons.Ok | _Buttons.Cancel)
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)
        self.setLayout(qt.column(self.form, self.outlook, self.refusal, self._buttons, margin=12))
        self.setMinimumWidth(380)
        self.form.answered.connect(self._refresh)
        self.form.refresh()
        self._refresh()
        self.form.editors()[0].setFocus()

    def ask(self, then: Callable[[Move], object]) -> None:
        """Show it without waiting; `then` gets the answers unless it is cancelled."""
        self.accepted.connect(lambda: then(self.form.answers))
        dialogs.show(self)

    def accept(self) -> None:
        if not self.form.fault() and not self.refusal.text():
            super().accept()

    def _refresh(self) -> None:
        refusal = self._refusal(self.form.answers)
        qt.show_text(self.refusal, refusal)
        self._buttons.button(_Buttons.Ok).setEnabled(not refusal)
        self.outlook.show_outlooks(() if refusal else self._outlook(self.form.answers))
        self.outlook.setVisible(bool(self.outlook.outlooks))


def ask(
    parent: QWidget,
    title: str,
    library: Library,
    fields: Sequence[Field],
    then: Callable[[Move], object],
) -> None:
    """For fields that do not depend on each other."""
    FormDialog(parent, title, library, lambda _: fields).ask(then)
