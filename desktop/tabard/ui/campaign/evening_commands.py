"""The commands of an evening: deeds, fights, and the players' files going out and coming in."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from tabard.rules import registry
from tabard.rules.campaigns import catching_up
from tabard.rules.campaigns.deeds import RARER_DEEDS, usual_deeds
from tabard.rules.campaigns.encounters import Stage, stage_of, with_party
from tabard.rules.campaigns.party import WHO, Deed
from tabard.rules.documents import paths
from tabard.rules.encounters.document import Encounter, Member
from tabard.rules.errors import TabardError
from tabard.rules.play.moves import Move
from tabard.rules.text import plural
from tabard.storage import disk, documents, links
from tabard.storage.file_names import free_path
from tabard.storage.samples import is_sample
from tabard.ui.campaign.deed_dialog import DeedDialog
from tabard.ui.campaign.evening_view import EveningView
from tabard.ui.campaign.row_dialog import RowDialog
from tabard.ui.campaign.verdicts import Verdicts
from tabard.ui.documents.open_campaign import OpenCampaign, now
from tabard.ui.documents.open_document import OpenDocument
from tabard.ui.documents.open_encounter import OpenEncounter
from tabard.ui.printing.commands import PrintCommands
from tabard.ui.shell.own_window import OwnWindow
from tabard.ui.toolkit import qt
from tabard.ui.widgets import dialogs

_KEYS = {
    "time": "Ctrl+T",
    "rest": "Ctrl+R",
    "heal": "Ctrl+H",
    "help": "Ctrl+G",
    "harm": "Ctrl+D",
    "check": "Ctrl+K",
    "treasure": "Ctrl+L",
    "award": "Ctrl+E",
}


class EveningCommands(QObject):
    def __init__(self, window: OwnWindow[OpenCampaign], printing: PrintCommands) -> None:
        super().__init__(window)
        self._window, self._opened, self._printing = window, window.opened, printing
        usual = usual_deeds(registry.evening(window.opened.system.key))
        self.deeds = {it.key: it for group in (*usual, RARER_DEEDS) for it in group}
        groups = [[self._action_for(it) for it in group] for group in (*usual, RARER_DEEDS)]
        self.view = EveningView(self._opened, groups[:-1])
        self.verdicts = Verdicts(self)
        self._row = qt.action(self, "Encounters in a &row…", self.in_a_row, "F5", "bar-chart-3")
        files = [
            qt.action(self, "Hand &back the files…", self._hand_back, icon="folder-output"),
            qt.action(self, "Take &in players’ files…", self._choose_newer, icon="folder-input"),
        ]
        self._for_a_party = [*(each for group in groups for each in group), *files]
        menu = window.menuBar().addMenu("&Party")
        for group in (*groups, [self._row, *files]):
            menu.addSeparator()
            menu.addActions(group)
        window.closed.connect(self.verdicts.stop)

    def refresh(self) -> None:
        campaign = self._opened.document
        for each in self._for_a_party:
            each.setEnabled(bool(campaign.party))
        self._row.setEnabled(bool(campaign.party and campaign.encounters))
        self.view.refresh()
        self.verdicts.follow(self._against_the_party())

    def do(self, move: Move) -> None:
        """Ask about a deed, for those who are selected or else for everyone."""
        with dialogs.errors_shown(self._window):
            if self._is_ready():
                chosen = [each.fighter for each in self.view.table.chosen()]
                move = move.having(WHO, chosen or self._opened.party().who_field().default)
                dialogs.show(DeedDialog(self._window, self._opened, self.deeds[move.action], move))

    def start(self, place: int) -> None:
        """Open the encounter with the party as it stands, and begin the fight."""
        if not self._is_ready(to_be_saved=True):
            return
        self._give_everyone_a_file()
        desk, path = self._window.desk, Path(self._opened.document.encounters[place].file)
        opened: OpenDocument | None
        if is_sample(path):
            opened = desk.show(documents.load(path).document)
        else:
            desk.open(path)
            opened = desk.opened_at(path)
        if isinstance(opened, OpenEncounter) and opened.fight is None:
            opened.commit("Bring in the party", with_party(opened.document, self._opened.document))
            opened.start()

    def in_a_row(self) -> None:
        self._opened.read_the_files()
        campaign, linked = self._opened.document, self._opened.encounters()
        found = [
            (encounter, stage_of(campaign, met) is not Stage.PLAYED)
            for encounter, met in zip(self._against_the_party(), linked, strict=True)
            if encounter
        ]
        if not found:
            dialogs.tell(self._window, "That takes a party, and an encounter that can be read.")
            return
        encounters, ticked = zip(*found, strict=True)
        dialog = RowDialog(self._window, self._opened.library, encounters, ticked)
        dialog.packet_requested.connect(self._export_packet)
        dialog.finished.connect(self.verdicts.resume)
        self.verdicts.stop()
        dialogs.show(dialog)

    def take_in(self, files: Sequence[Path]) -> None:
        if not (files and self._is_ready()):
            return
        sheets = [documents.load_sheet(each) for each in files]
        opened = self._opened
        opened.take(catching_up.taking_in(opened.document, sheets, documents.new_id(), now()))
        if opened.failures:
            return
        self._window.say(f"Took in {plural(len(sheets), 'file')}.")
        if any(catching_up.owed(opened.document, each) for each in opened.document.party):
            self.do(Move(catching_up.CatchUp.key))

    def _action_for(self, deed: Deed) -> QAction:
        doing = partial(self.do, Move(deed.key))
        return qt.action(self, f"{deed.label}…", doing, _KEYS.get(deed.key, ""), deed.icon)

    def _against_the_party(self) -> list[Encounter | None]:
        campaign = self._opened.document
        has_a_party = bool(campaign.party) and not links.unread_files(campaign)
        return [
            with_party(met.encounter, campaign) if met.encounter and has_a_party else None
            for met in self._opened.encounters()
        ]

    def _is_ready(self, *, to_be_saved: bool = False) -> bool:
        """A step is noted in the campaign's file before it goes to the characters' files."""
        opened = self._opened
        opened.read_the_files()
        links.check_read(opened.document)
        if not opened.document.party:
            raise TabardError("Add the players’ files first.")
        if opened.unfinished():
            raise TabardError("The last step has not reached everyone. Finish it, or leave it.")
        needs_a_file = to_be_saved or any(each.file for each in opened.document.party)
        return bool(opened.path) or not needs_a_file or self._window.save()

    def _give_everyone_a_file(self) -> None:
        """A fight's results go to files, so a member who is only a copy gets one."""
        opened = self._opened

        def with_a_file(member: Member) -> Member:
            if member.file or member.sheet.kind != "character":
                return member
            assert opened.path is not None
            path = free_path(opened.path.parent, member.sheet.title, documents.SUFFIX)
            self._window.desk.versions.save(member.sheet, path)
            return paths.change(member, file=str(path))

        party = tuple(map(with_a_file, opened.document.party))
        opened.commit("Give everyone a file", paths.change(opened.document, party=party))

    def _export_packet(self, encounters: Sequence[Encounter]) -> None:
        suggested = self._window.suggested_path(self._opened, ".pdf")
        suggested = suggested.with_stem(f"{suggested.stem} packet")
        self._printing.export_as_one([self._opened.whole(), *encounters], suggested)

    def _choose_newer(self) -> None:
        with dialogs.errors_shown(self._window):
            self.take_in(dialogs.files_to_open(self._window))

    def _hand_back(self) -> None:
        """Into a new folder, so that nothing that a player has sent is written over."""
        window = self._window
        with dialogs.errors_shown(window):
            if not self._is_ready():
                return
            near = window.suggested_path(self._opened, "").parent
            if chosen := dialogs.folder_to_use(window, "Hand back into", near):
                campaign = self._opened.document
                folder = free_path(chosen, campaign.title, f" {date.today().isoformat()}")
                disk.make_folder(folder)
                for member in campaign.party:
                    name = Path(member.file).stem or member.sheet.title
                    documents.save(member.sheet, free_path(folder, name, documents.SUFFIX))
                window.say(f"Wrote {plural(len(campaign.party), 'file')} to {folder}")
