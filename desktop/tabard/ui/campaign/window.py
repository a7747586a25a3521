"""The campaign window: the evening, the party and its house packs, and the rules to build to."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QDragEnterEvent, QDropEvent

from tabard.rules.campaigns.catching_up import CatchUp
from tabard.rules.campaigns.document import (
    Allowance,
    Campaign,
    Link,
    campaign_updates,
    new_character,
    without_allowed,
)
from tabard.rules.campaigns.evening_page import EVENING, evening_page
from tabard.rules.campaigns.pages import MEMBER, NUMBER, PACK, campaign_pages
from tabard.rules.documents import fields, paths
from tabard.rules.documents.fields import Choice
from tabard.rules.documents.models import Document
from tabard.rules.encounters import preparing
from tabard.rules.encounters.document import Linked, Member
from tabard.rules.errors import TabardError
from tabard.rules.layout.pages import Page
from tabard.rules.play.moves import Move
from tabard.rules.text import fresh_id
from tabard.storage import disk, documents
from tabard.storage.file_names import file_name
from tabard.storage.samples import is_sample
from tabard.ui.blocks.pages import Pages
from tabard.ui.campaign.evening_commands import EveningCommands
from tabard.ui.campaign.evening_view import Clock
from tabard.ui.campaign.notice_bar import NoticeBar
from tabard.ui.documents.open_campaign import OpenCampaign
from tabard.ui.documents.open_document import OpenDocument
from tabard.ui.documents.open_sheet import OpenSheet
from tabard.ui.menus import DocumentMenus
from tabard.ui.sheet.updates_dialog import UpdatesDialog
from tabard.ui.shell.document_window import Desk
from tabard.ui.shell.own_window import OwnWindow
from tabard.ui.toolkit import qt
from tabard.ui.widgets import dialogs, form_dialog


def _check_allowed(link: Linked) -> None:
    if link.withheld:
        raise TabardError(f"{link.file} is outside the folder. Press Use these files first.")


class CampaignWindow(OwnWindow[OpenCampaign]):
    manual_page = "campaign"

    def __init__(self, desk: Desk, opened: OpenCampaign) -> None:
        super().__init__(desk, opened)
        self.menus = DocumentMenus(self)
        opened.opened_at, opened.packs = desk.opened_at, desk.packs
        self.commands = EveningCommands(self, self.menus.printing)
        self.evening, self.clock = self.commands.view, Clock(opened)
        self.notice = NoticeBar(opened, lambda: self.commands.do(Move(CatchUp.key)))
        self.pages = Pages(opened, {EVENING: self.evening.around})
        self._set_up: list[Page] = []
        self._newcomers: list[OpenDocument] = []
        kind = qt.label(f" {opened.system.title} · Campaign", "muted")
        top = qt.row(qt.column(self.name, kind, spacing=0), self.clock, spacing=16)
        top.setStretch(0, 1)
        heading = qt.column(top, self.problems, self.link_bar, self.notice)
        heading.setContentsMargins(8, 6, 12, 2)
        whole = qt.column(heading, self.pages, spacing=0)
        whole.setStretch(1, 1)
        self.setCentralWidget(qt.panel(whole))
        self.finish_menus(*self.menus.tools)
        self.setAcceptDrops(True)
        self.pages.move_requested.connect(self._press)
        self.evening.add_requested.connect(lambda: self._press(Move("add_members")))
        self.evening.new_requested.connect(lambda: self._press(Move("new_character")))
        self.evening.table.member_opened.connect(
            lambda member: self._press(Move("open_member").having(MEMBER, member))
        )
        self.commands.verdicts.changed.connect(self._show_pages)
        self.closed.connect(lambda: desk.packs.lend(self, opened.system.key))
        opened.changed.connect(self._refresh)
        self.link_bar.refresh()
        opened.read_the_files()
        self.evening.table.setFocus()

    def look_at_file(self) -> None:
        super().look_at_file()
        self.opened.read_the_files()

    def _refresh(self) -> None:
        campaign = self.opened.document
        self.show_current()
        self.desk.packs.lend(self, campaign.system, campaign.packs, campaign.packs_off)
        qt.show_text(self.problems, dialogs.listed(self.opened.problems))
        self.clock.refresh()
        self.notice.refresh()
        self.commands.refresh()
        self._set_up = campaign_pages(self.opened.system, self.opened.library, campaign)
        self._show_pages()

    def _show_pages(self) -> None:
        opened, verdicts = self.opened, self.commands.verdicts.texts
        evening = evening_page(
            opened.document, opened.party().currency, opened.encounters(), verdicts
        )
        self.pages.show_pages([evening, *self._set_up])

    def _press(self, move: Move) -> None:
        if move.action in self.commands.deeds:
            self.commands.do(move)
            return
        buttons: dict[str, Callable[[Campaign, Move], None]] = {
            "new_character": self._new_character,
            "add_members": self._add_members,
            "open_member": self._open_member,
            "review_member": self._review_member,
            "allow": self._allow,
            "new_encounter": self._new_encounter,
            "add_encounters": self._add_encounters,
            "open_encounter": self._open_encounter,
            "start_encounter": lambda _, move: self.commands.start(move[NUMBER]),
            "in_a_row": lambda *_: self.commands.in_a_row(),
            "add_pack": self._add_pack,
            "install_pack": self._install_pack,
            "switch_pack": self._switch_pack,
        }
        with dialogs.errors_shown(self):
            buttons[move.action](self.opened.document, move)

    def _append(self, text: str, field: str, item: object) -> None:
        self.opened.commit(text, paths.append(self.opened.document, (field,), item))

    def _new_character(self, campaign: Campaign, _: Move) -> None:
        sheet = new_character(self.opened.system, self.opened.library, campaign)
        newcomer = self.desk.show(paths.change(sheet, id=documents.new_id()))
        self._newcomers.append(newcomer)
        newcomer.file_changed.connect(self._add_saved_newcomers)
        self.say("The new character joins the party when it is saved.")

    def _add_saved_newcomers(self) -> None:
        for newcomer in tuple(self._newcomers):
            if newcomer.path:
                self._newcomers.remove(newcomer)
                with dialogs.errors_shown(self):
                    self._add_member(newcomer.path)

    def _add_members(self, campaign: Campaign, _: Move) -> None:
        for path in dialogs.files_to_open(self):
            self._add_member(path)

    def _add_member(self, path: Path) -> None:
        campaign = self.opened.document
        member = documents.member_from(path, campaign.system)
        if member.file and member.file in (each.file for each in campaign.party):
            self.say(f"{member.sheet.title} is in the party already.")
            return
        # A newcomer does not inherit the exceptions of a namesake who has left.
        taken = {it.id for it in campaign.party} | {it.member for it in campaign.exceptions}
        member = paths.change(member, id=fresh_id(member.sheet.title, taken))
        self._append(f"Add {member.sheet.title}", "party", member)

    def _sheet_of(self, campaign: Campaign, move: Move) -> OpenDocument | None:
        """Open the member's file or, if there is none, the campaign's copy of the sheet."""
        member: Member = paths.get(campaign, ("party", move[MEMBER]))
        _check_allowed(member)
        if not (member.file and Path(member.file).exists()) or is_sample(Path(member.file)):
            self.say(
                f"This is a copy of {member.sheet.title}. Save it and add its file to the party."
            )
            return self.desk.show(member.sheet)
        self.desk.open(Path(member.file))
        return self.desk.opened_at(Path(member.file))

    def _open_member(self, campaign: Campaign, move: Move) -> None:
        self._sheet_of(campaign, move)

    def _review_member(self, campaign: Campaign, move: Move) -> None:
        if isinstance(opened := self._sheet_of(campaign, move), OpenSheet):
            updates = campaign_updates(
                opened.system, self.opened.library, campaign, opened.document
            )
            if updates := without_allowed(campaign, move[MEMBER], updates):
                dialogs.show(UpdatesDialog(self.desk.main, opened, updates))
            else:
                dialogs.tell(self.desk.main, f"{opened.document.title} is built to the campaign.")

    def _allow(self, _: Campaign, move: Move) -> None:
        self._append("Allow an exception", "exceptions", Allowance(**move.args))
        self.pages.reveal(
            ("exceptions", len(self.opened.document.exceptions) - 1, "reason"), edit=True
        )

    def _new_encounter(self, campaign: Campaign, _: Move) -> None:
        folder = self.suggested_path(self.opened, documents.SUFFIX).parent
        if path := dialogs.file_to_save(self, folder / f"Encounter{documents.SUFFIX}"):
            if self.desk.opened_at(path):
                raise TabardError(f"{path} is open in Tabard. Choose another name.")
            encounter = paths.change(campaign.as_encounter(), name=path.stem, id=documents.new_id())
            self.desk.versions.save(preparing.add_side(encounter, "Foes"), path)
            self._link(path, path.stem)
            self.desk.open(path)

    def _add_encounters(self, campaign: Campaign, _: Move) -> None:
        for path in dialogs.files_to_open(self):
            self._add_encounter(path)

    def _add_encounter(self, path: Path) -> None:
        encounter = self.desk.versions.load(path, ("encounter",)).document
        system = self.opened.system.key
        if encounter.system != system:
            raise TabardError(f"{path} is for {encounter.system}, not {system}.")
        self._link(path, encounter.title)

    def _link(self, path: Path, name: str) -> None:
        link = Link(file=str(disk.real(path)), name=name)
        if link.file not in (each.file for each in self.opened.document.encounters):
            self._append(f"Add {name}", "encounters", link)

    def _open_encounter(self, campaign: Campaign, move: Move) -> None:
        link = campaign.encounters[move[NUMBER]]
        _check_allowed(link)
        self.desk.open(Path(link.file))

    def _add_pack(self, campaign: Campaign, _: Move) -> None:
        own = list(self.desk.packs.packs(campaign.system).values())
        if not own:
            self.say("You have no packs for this game yet. Fill one in the library, then add it.")
            self.desk.edit_library(campaign.system)
            return
        field = fields.choice("pack", "Pack", 0).among(
            Choice(n, pack.title) for n, pack in enumerate(own)
        )

        def add(answers: Move) -> None:
            pack, campaign = own[answers[field]], self.opened.document
            others = (each for each in campaign.packs if each.name != pack.name)
            self.opened.commit(f"Add {pack.title}", paths.change(campaign, packs=(*others, pack)))

        form_dialog.ask(self, "Add a house pack", self.opened.library, [field], add)

    def _install_pack(self, campaign: Campaign, move: Move) -> None:
        pack, packs = campaign.packs[move[NUMBER]], self.desk.packs
        path = packs.free_path(campaign.system, file_name(pack.title))
        packs.save(pack, path)
        self.say(f"{path.stem} is now among your own packs.")

    def _switch_pack(self, campaign: Campaign, move: Move) -> None:
        off = tuple(sorted({*campaign.packs_off} ^ {move[PACK]}))
        self.opened.commit(f"Switch {move[PACK]}", paths.change(campaign, packs_off=off))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dialogs.dropped_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        for path in dialogs.dropped_files(event.mimeData()):
            with dialogs.errors_shown(self):
                document = self.desk.versions.load(path).document
                if document.kind == "encounter":
                    self._add_encounter(path)
                elif self._is_newer_file(path, document):
                    self.commands.take_in([path])
                else:
                    self._add_member(path)

    def _is_newer_file(self, path: Path, document: Document) -> bool:
        """Whether it is another file of someone in the party."""
        own = (it for it in self.opened.document.party if it.sheet.id == document.id)
        return document.kind == "character" and any(it.file != str(disk.real(path)) for it in own)
