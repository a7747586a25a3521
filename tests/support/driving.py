"""Working the real widgets with keys and clicks."""

import io

from pypdf import PdfReader
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QPushButton

from tabard.ui.blocks.sections import GridSection
from tabard.ui.widgets.editors import ChoicesEditor, FlagEditor


def settle():
    for _ in range(3):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()


def activate(window):
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)


def press(*keys):
    """Keys such as `Ctrl+Z`, to whatever has the focus."""
    for each in keys:
        combination = QKeySequence(each)[0]
        popup = QApplication.activePopupWidget()
        widget = (popup.focusWidget() or popup) if popup else QApplication.focusWidget()
        QTest.keyClick(
            widget or QApplication.activeWindow(),
            combination.key(),
            combination.keyboardModifiers(),
        )
        settle()


def type_text(text):
    """ASCII only. The focus is looked up for each key, since the first may open an editor."""
    for character in str(text):
        QTest.keyClicks(QApplication.focusWidget(), character)
    settle()


def click(button):
    assert button.isVisible() and button.isEnabled(), f"{button.text()} cannot be clicked"
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)
    settle()


def click_cell(view, index, modifier=Qt.KeyboardModifier.NoModifier):
    where = view.visualRect(index).center()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, modifier, where)
    settle()


def button(parent, text):
    found = (each for each in parent.findChildren(QPushButton) if each.isVisible())
    return next(each for each in found if each.text().replace("&", "") == text)


def dialog(parent):
    """The dialog that is open over `parent`, made active."""
    settle()
    shown = [each for each in parent.findChildren(QDialog) if each.isVisible()]
    assert shown, "no dialog is open"
    activate(shown[-1])
    return shown[-1]


def pick(box, label):
    """Choose from a combo box with the arrow keys."""
    wanted = box.findText(label, Qt.MatchFlag.MatchExactly)
    assert wanted >= 0, f"{label!r} is not among {[box.itemText(n) for n in range(box.count())]}"
    box.setFocus()
    while (current := box.currentIndex()) != wanted:
        press("Down" if current < wanted else "Up")
        assert box.currentIndex() != current


def fill(form, **answers):
    """Fill a form in: labels for choices, booleans for ticks, anything else typed."""
    for key, value in answers.items():
        editor = form.editor(key)
        editor.setFocus()
        if isinstance(editor, QComboBox):
            pick(editor, value)
        elif isinstance(editor, FlagEditor):
            if editor.isChecked() != value:
                press("Space")
        elif isinstance(editor, ChoicesEditor):
            for tick in editor.menu().actions():
                if tick.isChecked() != (tick.text().partition("\t")[0] in value):
                    tick.trigger()
        else:
            editor.selectAll()
            type_text(value)


def pdf_text(data):
    """Each page's text, with white space folded."""
    pages = PdfReader(io.BytesIO(data)).pages
    return [" ".join(page.extract_text().replace("\u200b", "").split()) for page in pages]


class PagesDriver:
    """Drives the blocks of a sheet, or of an encounter being prepared."""

    def __init__(self, pages):
        self.pages = pages

    def enter(self, path, value):
        """Type into the field at `path`, tick it (True) or choose from its list by label."""
        self.pages.reveal(path)
        view = QApplication.focusWidget()
        cell = view.cells.cell(view.currentIndex())
        assert cell.path == path
        if isinstance(value, bool):
            if cell.value != value:
                press("Space")
        elif cell.field.kind in ("choice", "entry"):
            press("Return")
            box = view.indexWidget(view.currentIndex())
            row = box.findText(value, Qt.MatchFlag.MatchExactly)
            assert row >= 0, f"{value!r} is not offered"
            box.view().setCurrentIndex(box.model().index(row, 0))
            QTest.keyClick(box.view(), Qt.Key.Key_Return)
            settle()
        else:
            type_text(value)
            press("Return")

    def views(self):
        return [each.view for each in self.pages.sections() if isinstance(each, GridSection)]

    def section(self, key):
        return next(each for each in self.pages.sections() if each.block.key == key)


class SheetDriver(PagesDriver):
    def __init__(self, editor):
        super().__init__(editor.pages)
        self.editor = editor
        editor.pages.leave_play()
        settle()

    @property
    def sheet(self):
        return self.editor.opened.document

    def add(self, name):
        """Search the library and press Enter."""
        self.editor.library.focus_search()
        type_text(name)
        press("Return")

    def find(self, what, of=""):
        """The view and index that show a derived value, on the page in view."""
        for view in (self.editor.headline, *self.views()):
            for row, line in enumerate(view.cells.block.rows):
                for column, cell in enumerate(line.cells):
                    if cell.why and (cell.why.what, cell.why.subject_name) == (what, of):
                        return view, view.model().index(row, column)
        raise AssertionError(f"{what}:{of} is not on the page")

    def shown(self, what, of=""):
        return self.find(what, of)[1].data()

    def click(self, what, of=""):
        click_cell(*self.find(what, of))

    def act(self, label, *rolls, **answers):
        """Do a sheet action from the Sheet menu, with real dice if `rolls` are given; its log."""
        window = self.editor.window()
        window.sheet_menu.aboutToShow.emit()
        next(each for each in window.sheet_menu.actions() if each.text() == f"{label}…").trigger()
        opened = dialog(self.editor)
        log = []
        opened.finished.connect(lambda: log.extend(event.text for event in opened.log.events))
        fill(opened.form, **answers)
        opened.real_dice.setChecked(bool(rolls))
        closed = []
        opened.finished.connect(lambda: closed.append(True))
        click(opened.go)
        answer(opened.question, *rolls)
        if not closed:
            assert opened.question.question is None, opened.question.prompt.text()
            opened.reject()
        settle()
        activate(window)
        return log


def answer(bar, *answers):
    """Type each roll that is asked for, or press the button of a choice."""
    for each in answers:
        assert bar.question is not None, f"nothing is asked, but {each!r} is left"
        if bar.question.dice is None:
            button(bar, each).setFocus()
        else:
            type_text(each)
            bar.error.setText("")
        prompt, errors = bar.prompt.text(), []
        bar.answered.connect(errors.append)
        press("Return")
        assert errors, f"{prompt}: {bar.error.text()}"


class TableDriver:
    """Drives an encounter window."""

    def __init__(self, window):
        self.window = window
        self.play = window.play
        self.prepare = PagesDriver(window.prepare)
        activate(window)

    @property
    def fight(self):
        return self.window.opened.fight

    @property
    def log(self):
        return [event.text for event in self.window.opened.log.events]

    def fighter(self, name):
        return next(each for each in self.fight.fighters if each.name == name)

    def line(self, name):
        """What the roster shows for a fighter."""
        return next(
            each for each in self.play.roster.roster.lines if each.id == self.fighter(name).id
        )

    def choose(self, name):
        """Go to a fighter in the roster with the arrow keys."""
        self.play.roster.setFocus()
        press("Ctrl+Home", "Down", "Up")
        for _ in range(self.play.roster.roster.lines.index(self.line(name))):
            press("Down")
        assert self.play.roster.chosen() == [self.fighter(name).id]

    def take(self, name, action, *rolls, **answers):
        """Declare or make a move through the action panel; returns the odds that it showed."""
        self.choose(name)
        press("Return")
        pick(self.play.panel.actions_box, action)
        fill(self.play.panel.form, **answers)
        shown = {each.label: each.text for each in self.play.panel.outlook.outlooks}
        assert self.play.panel.proposal.can_be_taken, self.play.panel.refusal.text()
        press("Return")
        self.answer(*rolls)
        return shown

    def type_health(self, name, text, *rolls):
        self.choose(name)
        type_text(text)
        press("Return")
        self.answer(*rolls)

    def next(self, *rolls):
        """Go on with only what is planned."""
        press("Ctrl+Shift+Return")
        self.answer(*rolls)

    def answer(self, *rolls):
        answer(self.play.question, *rolls)
        assert self.window.opened.question is None, self.play.question.prompt.text()
