"""Saving, closing, earlier versions, and files that change from outside."""

import os
import shutil

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QImage

from tabard.rules.documents.images import size_of
from tabard.rules.fights import rounds
from tabard.storage import documents
from tabard.storage.errors import FileError
from tabard.ui.toolkit.images import encode_image
from tabard.ui.widgets import dialogs
from tabard.ui.widgets.dialogs import Conflict, ask_about_conflict
from tests.support.driving import activate, button, click, dialog, press, settle, type_text
from tests.support.faults import FAULTS, failing

DODGE = ("skills", "dodge", "training")


def summary(sheet):
    return sheet.name, sheet.skills[1].training


def on_disk(path):
    return summary(documents.load_sheet(path))


def rename_outside(file):
    """Size and time stay the same, as they can in a synced folder."""
    status = file.stat()
    file.write_bytes(file.read_bytes().replace(b"Neila", b"Other"))
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failed_save_on_closing_keeps_the_tab_open(neila, workspace, file, file_dialogs, fault):
    neila.enter(DODGE, 3)
    file_dialogs.on_close = dialogs.Button.Save
    with failing(fault, file.parent):
        assert not workspace.main.close()
    assert "could not be saved" in dialog(workspace.main).text()
    assert workspace.main.current().modified
    assert on_disk(file) == ("Neila", 7)


def test_closing_asks_when_the_folder_has_vanished(neila, workspace, file, file_dialogs):
    shutil.rmtree(file.parent)
    file_dialogs.on_close = dialogs.Button.Save
    press("Ctrl+W")
    assert "could not be saved" in dialog(workspace.main).text()
    assert workspace.main.current().modified


def test_closing_saves_the_cell_that_is_being_typed_in(neila, file, file_dialogs):
    neila.pages.reveal(DODGE)
    type_text(4)
    file_dialogs.on_close = dialogs.Button.Save
    press("Ctrl+W")
    assert on_disk(file) == ("Neila", 4)


def test_a_file_opened_by_another_name_shows_its_tab(neila, workspace, file):
    (link := file.with_name("link.tabard")).hardlink_to(file)
    workspace.new("dragonnet", "creature")
    workspace.open(link)
    assert workspace.main.editor() is neila.editor


@pytest.mark.parametrize(
    ("choice", "in_file", "in_window", "modified"),
    [
        (None, ("Other", 7), ("Neila", 3), True),
        (Conflict.KEEP, ("Neila", 3), ("Neila", 3), False),
        (Conflict.RELOAD, ("Other", 7), ("Other", 7), False),
        (Conflict.COPY, ("Other", 7), ("Neila", 3), False),
    ],
)
def test_a_change_from_outside_is_asked_about_and_neither_side_is_lost(
    neila, workspace, file, file_dialogs, choice, in_file, in_window, modified
):
    neila.enter(DODGE, 3)
    rename_outside(file)
    file_dialogs.on_conflict, file_dialogs.to_save = choice, file.with_stem("copy")
    press("Ctrl+S")
    assert (on_disk(file), summary(neila.sheet)) == (in_file, in_window)
    assert neila.editor.opened.modified == modified
    if choice is Conflict.KEEP:
        assert workspace.versions.of(file)[1].load().document.name == "Other"
    elif choice is Conflict.COPY:
        assert on_disk(file_dialogs.to_save) == ("Neila", 3)
    elif choice is Conflict.RELOAD:
        press("Ctrl+Z")
        assert summary(neila.sheet) == ("Neila", 3)


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        ("Save a copy…", Conflict.COPY),
        ("Keep mine", Conflict.KEEP),
        ("Reload", Conflict.RELOAD),
        ("Cancel", None),
    ],
)
def test_the_question_gives_the_answer_that_was_clicked(workspace, file, text, choice):
    QTimer.singleShot(0, lambda: button(dialog(workspace.main), text).click())
    assert ask_about_conflict(workspace.main, file) is choice


def test_an_unchanged_sheet_follows_its_file(neila, workspace, file, start_tabard):
    second = start_tabard(file)
    second.main.current().enter(DODGE, 2, "Dodge")
    second.main.save()
    activate(workspace.main)
    settle()
    assert (summary(neila.sheet), neila.editor.opened.modified) == (("Neila", 2), False)
    assert "reloaded" in workspace.main.statusBar().currentMessage()


def test_reloading_a_fight_can_be_undone(workspace, file):
    workspace.open(file.with_name("temple-of-hekari.tabard"))
    opened = workspace.encounters[0].opened
    opened.start(seed=3)
    workspace.encounters[0].save()
    saved = opened.whole()
    opened.play("Play", rounds.play_round, automatic=True)
    played = opened.whole()
    opened.reload()
    assert (opened.fight.round, opened.whole().log) == (saved.fight["round"], saved.log)
    opened.history.undo()
    assert opened.whole() == played


def test_an_earlier_version_is_restored_as_a_step(neila, workspace, file):
    for training in (2, 3):
        neila.enter(DODGE, training)
        press("Ctrl+S")
    workspace.main.versions_action.trigger()
    rows = dialog(workspace.main).list
    assert [rows.topLevelItem(n).text(2) for n in range(3)] == ["nothing", "skills", "skills"]
    rows.setFocus()
    press("Down", "Return")
    assert (summary(neila.sheet), on_disk(file)) == (("Neila", 2), ("Neila", 3))
    neila.editor.opened.history.undo()
    assert not neila.editor.opened.modified


def test_a_file_that_no_longer_opens_is_restored_from_its_versions(neila, workspace, file):
    neila.enter(DODGE, 2)
    press("Ctrl+S", "Ctrl+W")
    file.write_bytes(b"\0" * 100)
    workspace.open(file)
    click(button(dialog(workspace.main), "Earlier versions…"))
    click(button(dialog(workspace.main), "Restore"))
    assert workspace.main.current().modified
    assert workspace.main.save()
    assert on_disk(file) == ("Neila", 2)


def test_a_newer_file_is_refused_and_left_untouched(workspace, file):
    file.write_text(newer := '{"format": 3}')
    workspace.open(file)
    assert "newer than this Tabard" in dialog(workspace.main).text()
    assert (workspace.main.editors(), file.read_text()) == ([], newer)


def test_a_portrait_with_too_many_pixels_is_refused(qapp, tmp_path):
    image = QImage(9000, 8000, QImage.Format.Format_Mono)
    image.fill(0)
    image.save(str(tmp_path / "huge.png"))
    with pytest.raises(FileError, match="9000 × 8000 pixels, more than the limit"):
        encode_image(tmp_path / "huge.png")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "BMP", "TIFF"])
def test_a_portrait_is_read_whatever_its_name_says(qapp, tmp_path, kind):
    image = QImage(1024, 600, QImage.Format.Format_RGB32)
    image.fill(0)
    assert image.save(str(tmp_path / "photo.jpg"), kind)
    assert size_of(encode_image(tmp_path / "photo.jpg")) == (512, 300)
