import pytest
from PySide6.QtWidgets import QApplication

from tabard.rules.documents import fields
from tabard.storage.packs import shipped_library
from tabard.ui.widgets.form_dialog import FormDialog
from tests.support.driving import activate, fill, press, type_text

COUNT = fields.integer("count", "Count", 4, 1, 500)


def changing_fields(answers):
    count = answers[COUNT]
    counting = COUNT.labelled(f"Count ({count})").between(1, 500 + count)
    return [fields.flag("massed", "Massed"), counting] if count > 9 else [counting]


@pytest.fixture
def asking(qtbot, themed):
    made = FormDialog(None, "Ask", shipped_library("edd2"), changing_fields)
    qtbot.addWidget(made)
    made.show()
    activate(made)
    return made


def test_a_number_keeps_its_focus_and_text_while_the_form_changes(asking):
    type_text("150-3")
    assert QApplication.focusWidget().text() == "150-3"
    assert asking.form.answers[COUNT] == 147


def test_changes_and_arrow_keys_count_from_the_last_total(asking):
    fill(asking.form, count="+1")
    fill(asking.form, count="+2")
    press("Up")
    assert asking.form.answers[COUNT] == 8


def test_a_number_out_of_range_is_refused_in_sight(asking):
    type_text("9000")
    press("Return")
    assert asking.isVisible() and asking.form.answers[COUNT] == 4
    assert asking.form.fault_label.isVisible()
    assert "should be from 1 to" in asking.form.fault_label.text()


def test_dice_that_are_half_typed_stay_in_an_empty_field(qtbot, themed):
    damage = fields.dice("damage", "Damage")
    asking = FormDialog(None, "Ask", shipped_library("edd2"), lambda _: [damage])
    qtbot.addWidget(asking)
    asking.show()
    activate(asking)
    type_text("2d6")
    assert asking.form.answers[damage] == "2d6"
    type_text("x")
    assert asking.form.answers[damage] == "" and asking.form.fault()


def test_a_dialog_makes_room_for_a_long_message(qtbot, asking):
    type_text("not a number at all " * 8)
    message = asking.form.fault_label
    assert message.heightForWidth(message.width()) > 2 * message.fontMetrics().height()
    qtbot.waitUntil(lambda: message.height() >= message.heightForWidth(message.width()))
