"""Working the Play page with clicks and keys."""

from PySide6.QtWidgets import QScrollArea

from tests.support.driving import PagesDriver, answer, click_cell, press, settle, type_text


class PlayDriver(PagesDriver):
    def __init__(self, editor):
        super().__init__(editor.pages)
        self.editor, self.rolls = editor, editor.rolls
        self.pages.go_to(0)
        settle()

    @property
    def sheet(self):
        return self.editor.opened.document

    @property
    def health(self):
        return int(self.texts("health")[0][0])

    @property
    def odds(self):
        return {each.label: each.text for each in self.rolls.odds.outlooks}

    @property
    def totals(self):
        return [event.throws[0].total for event in self.rolls.log.events if event.throws]

    @property
    def scrolls(self):
        page = next(it for it in self.pages.findChildren(QScrollArea) if it.isVisible())
        return page.verticalScrollBar().maximum() > 0

    def texts(self, key):
        return [[cell.text for cell in row.cells] for row in self.section(key).block.rows]

    def find(self, key, label, row=""):
        """The cell whose label starts with `label`, in the row of that name if one is given."""
        view = self.section(key).view
        for number, line in enumerate(view.cells.block.rows):
            for column, cell in enumerate(line.cells):
                if cell.label.startswith(label) and row in ("", line.cells[0].text):
                    return view, view.model().index(number, column)
        raise AssertionError(f"{label} is not in {self.texts(key)}")

    def focus(self, *place):
        view, index = self.find(*place)
        view.setFocus()
        view.setCurrentIndex(index)
        settle()

    def click(self, *place, dice=()):
        """With real dice if `dice` are given."""
        self.rolls.real_dice.setChecked(bool(dice))
        click_cell(*self.find(*place))
        answer(self.rolls.question, *dice)
        assert self.rolls.question.question is None, self.rolls.question.prompt.text()

    def type_amount(self, amount, key="Return"):
        self.section("health").amount.setFocus()
        type_text(amount)
        press(key)
