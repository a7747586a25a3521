"""A form for a list of fields, and the odds that go with it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLabel, QWidget

from tabard.rules.documents.fields import Field, Kind
from tabard.rules.documents.library import Library
from tabard.rules.play.checks import Outlook
from tabard.rules.play.moves import Move, settled
from tabard.ui.toolkit import qt
from tabard.ui.widgets.editors import ChoiceEditor, Editor, FlagEditor, make_editor
from tabard.ui.widgets.line_editors import LineEditor


def _form_layout() -> QFormLayout:
    form = QFormLayout()
    form.setContentsMargins(0, 0, 0, 0)
    form.setVerticalSpacing(4)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return form


class Form(QWidget):
    """Keeps the editors of fields that stay, so that focus survives a change of fields."""

    edited = Signal(object, object)
    """The field, and its new value."""

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self._form = _form_layout()
        self._rows: dict[str, tuple[Field, QLabel | None, Editor]] = {}
        self._made: dict[str, tuple[Field, QLabel | None, Editor]] = {}
        """With the hidden rows, which the next fighter or action is likely to want again."""

        self.fault_label = qt.label(role="error", wrap=True)
        # In a row of the form it would get the height of one line, however many it has.
        self.setLayout(qt.column(self._form, self.fault_label, spacing=4))
        self._lay_out()

    def editor(self, key: str) -> Editor:
        return self._rows[key][2]

    def editors(self) -> list[Editor]:
        return [editor for _, _, editor in self._rows.values()]

    def fault(self) -> str:
        """Why some typed text cannot be used, or nothing."""
        faults = (editor.fault() for editor in self.editors() if isinstance(editor, LineEditor))
        return next(filter(None, faults), "")

    def show_fields(self, fields: Sequence[Field], values: Mapping[str, Any]) -> None:
        old, self._rows = self._rows, {}
        for field in fields:
            self._rows[field.key] = self._row_for(field)
            _, caption, editor = self._rows[field.key]
            if caption:
                caption.setText(field.label)
            if isinstance(editor, LineEditor):
                editor.field = field
                editor.setAccessibleName(field.label)
            if isinstance(editor, ChoiceEditor) and field.kind is Kind.CHOICE:
                editor.offer(field.choices)
            editor.show_value(values.get(field.key, field.default))
        if [editor for _, _, editor in old.values()] != self.editors():
            self._lay_out()
            for _, caption, editor in old.values():
                if editor not in self.editors():
                    for widget in filter(None, (caption, editor)):
                        widget.hide()
        self._show_fault()

    def _row_for(self, field: Field) -> tuple[Field, QLabel | None, Editor]:
        kept = self._made.get(field.key)
        # What was half typed in a hidden row must not come back.
        is_stale = kept and isinstance(kept[2], LineEditor) and kept[2].isHidden()
        if kept and not is_stale and _fixed_part(kept[0]) == _fixed_part(field):
            return field, *kept[1:]
        for widget in filter(None, kept[1:] if kept else ()):
            widget.deleteLater()
        self._made[field.key] = self._make_row(field)
        return self._made[field.key]

    def _make_row(self, field: Field) -> tuple[Field, QLabel | None, Editor]:
        editor = make_editor(field, self._library)
        editor.edited.connect(partial(self._on_edited, field.key))
        if isinstance(editor, FlagEditor):
            # Its own text can be clicked, and a long one does not squeeze the other editors.
            editor.setText(qt.literal(field.label))
            return field, None, editor
        caption = qt.label(field.label)
        caption.setToolTip(editor.toolTip())
        return field, caption, editor

    def _on_edited(self, key: str) -> None:
        if key in self._rows:
            field, _, editor = self._rows[key]
            self._show_fault()
            self.edited.emit(field, editor.entered())

    def _show_fault(self) -> None:
        qt.show_text(self.fault_label, self.fault())

    def _lay_out(self) -> None:
        while self._form.rowCount():
            self._form.takeRow(0)
        for _, caption, editor in self._rows.values():
            if caption:
                self._form.addRow(caption, editor)
                caption.show()
            else:
                self._form.addRow(editor)
            editor.show()
        self._show_fault()
        qt.tab_through(self, self.editors())


def _fixed_part(field: Field) -> Field:
    """What an editor is built from; the rest can change under it."""
    if field.kind in (Kind.INTEGER, Kind.NUMBER, Kind.TEXT, Kind.DICE, Kind.DURATION):
        return Field(field.key, "", field.kind)
    return replace(field, default=None, choices=() if field.kind is Kind.CHOICE else field.choices)


class AnswerForm(Form):
    """Keeps its own `answers`, on which its fields may depend. It is empty until `refresh`."""

    answered = Signal()

    def __init__(self, library: Library, fields: Callable[[Move], Sequence[Field]]) -> None:
        super().__init__(library)
        self.answers = Move("")
        self._fields = fields
        self.edited.connect(self.answer)

    def answer(self, field: Field, value: object) -> None:
        self.answers = self.answers.having(field, value)
        self.refresh()
        self.answered.emit()

    def refresh(self) -> None:
        self.answers = settled(self.answers, self._fields)
        self.show_fields(self._fields(self.answers), self.answers.args)


class OutlookView(QWidget):
    """The chances and expected results of a move, shown before it is made."""

    def __init__(self) -> None:
        super().__init__()
        self._form = _form_layout()
        self.setLayout(self._form)
        self.outlooks: Sequence[Outlook] = ()

    def show_outlooks(self, outlooks: Sequence[Outlook]) -> None:
        if list(outlooks) == list(self.outlooks):
            return
        self.outlooks = outlooks
        while self._form.rowCount():
            self._form.removeRow(0)
        for outlook in outlooks:
            self._form.addRow(qt.label(outlook.label), qt.label(outlook.text, "heading", wrap=True))
            if outlook.detail:
                detail = qt.label(outlook.detail, "muted", wrap=True)
                detail.setFont(qt.scaled(self.font(), 0.88))
                self._form.addRow(detail)
