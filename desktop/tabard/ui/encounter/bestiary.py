"""Adding to an encounter: from the bestiary, from files, or from a few numbers."""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from tabard.rules import registry
from tabard.rules.characters.making import MAKE_ONE
from tabard.rules.documents import fields, paths
from tabard.rules.documents.fields import Choice, Field
from tabard.rules.documents.sheets import Sheet
from tabard.rules.encounters.document import Member
from tabard.rules.errors import TabardError
from tabard.rules.layout.pages import Layout
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import TableReferee
from tabard.rules.play.sheet_actions import SheetAction, Subject
from tabard.rules.text import fold
from tabard.storage import disk, documents
from tabard.storage.samples import samples
from tabard.ui.documents.open_encounter import OpenEncounter
from tabard.ui.documents.recent_files import RecentFiles
from tabard.ui.encounter.creature_filter import CreatureFilter, Sort
from tabard.ui.encounter.stat_block_view import StatBlockView
from tabard.ui.toolkit import qt
from tabard.ui.widgets import dialogs, form_dialog
from tabard.ui.widgets.forms import AnswerForm
from tabard.ui.widgets.picker import Pick, Picker

_NAME = fields.text("name", "Name")
_SIDE = fields.choice(
    "side", "Side", "", "Automatic: characters join the first side, and creatures the last"
)
_COUNT = fields.integer("count", "Count", 1, 1, 1_000_000)
_ARRIVES = fields.integer("arrives", "Arrives in round", 1, 1, 999)
_HIDDEN = fields.flag("hidden", "Hidden")
_MASSED = fields.flag("massed", "Massed", hint="One row for them all, however many")


class _Listed(NamedTuple):
    pick: Pick
    sort: Sort
    layout: Callable[[], Layout]


class Bestiary(QWidget):
    """A pick's payload is a creature of the library, or the path of a sheet."""

    def __init__(self, opened: OpenEncounter, recent: RecentFiles) -> None:
        super().__init__()
        self._opened, self._recent = opened, recent
        self.filter = CreatureFilter()
        self.picker = Picker("bestiary", self.filter)
        self.picker.model.admits = self._admits
        self.stat_block = StatBlockView(opened.system.accent)
        self.form = AnswerForm(opened.library, self._fields)
        others = qt.row(
            qt.button("Add", self.picker.pick_current, icon="plus"),
            qt.button("Files…", self.choose_files, icon="folder-open"),
            qt.button("Quick…", self.ask_for_quick, icon="zap"),
        )
        actions = registry.sheet_actions(opened.system.key)
        if maker := next((it for it in actions if it.key == MAKE_ONE), None):
            others.addWidget(qt.button("Make one…", partial(self._ask_to_make, maker)))
        both = qt.row(self.picker, qt.column(self.stat_block, self.form, others))
        both.setStretch(0, 4)
        both.setStretch(1, 5)
        self.setLayout(both)
        self._by_payload: dict[int, _Listed] = {}
        self._listed: object = None
        self._rules: object = None
        self._of_the_library: tuple[int, list[_Listed]] | None = None
        self.picker.picked.connect(self.add_pick)
        self.picker.current_changed.connect(self._preview)
        self.filter.changed.connect(self.picker.refilter)
        opened.changed.connect(self.form.refresh)
        opened.changed.connect(self._follow_the_rules)
        self._follow_the_rules()
        self.form.refresh()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.WindowActivate):
            self._list()
        return super().event(event)

    def add_pick(self, payload: Mapping[str, Any] | Path, side: str = "") -> None:
        if isinstance(payload, Path):
            self.add_files([payload], side)
        else:
            self.add_creature(payload, side)

    def add_creature(self, data: Mapping[str, Any], side: str = "") -> None:
        self._add([Member(sheet=documents.new_sheet(self._opened.system.key, data))], side)

    def add_files(self, files: Sequence[Path], side: str = "") -> None:
        with dialogs.errors_shown(self):
            self._add(
                [documents.member_from(path, self._opened.system.key) for path in files], side
            )

    def choose_files(self) -> None:
        self.add_files(dialogs.files_to_open(self))

    def ask_for_quick(self) -> None:
        system = self._opened.system
        asked = (_NAME, *system.quick_fields)

        def add(answers: Move) -> None:
            name = answers[_NAME].strip() or "Combatant"
            with dialogs.errors_shown(self):
                self.add_creature(
                    {**system.quick_creature(answers), "kind": "creature", "name": name}
                )

        form_dialog.ask(self, "Quick combatant", self._opened.library, asked, add)

    def _ask_to_make(self, maker: SheetAction[Any]) -> None:
        """A character by the game's generator, under the encounter's rules."""
        system, library = self._opened.system, self._opened.library
        blank = documents.new_sheet(system.key, {"kind": "character"})
        ruleset = self._opened.scene.setup.ruleset_of(blank)
        blank = paths.change(blank, options=ruleset.options, overrides=ruleset.overrides)
        derived = system.derive(blank, ruleset)
        subject = Subject(blank, ruleset, derived, library, date.today().isoformat())
        asked, refusal = partial(maker.fields, subject), partial(maker.refusal, subject)

        def add(answers: Move) -> None:
            referee = TableReferee(secrets.randbits(48), automatic=True)
            with dialogs.errors_shown(self):
                self.add_made(maker.perform(subject, answers, referee))

        form_dialog.FormDialog(self, "Make one", library, asked, refusal=refusal).ask(add)

    def add_made(self, sheet: Sheet) -> None:
        """Unless a side is chosen, one that Tabard has made joins the last, as a creature does."""
        last = next((side.id for side in reversed(self._opened.document.sides)), "")
        chosen = self.form.answers[_SIDE]
        self._add([Member(sheet=sheet)], chosen or last)
        self.form.answer(_SIDE, chosen)

    def aim_at(self, side: str) -> None:
        self.form.answer(_SIDE, side)
        self.picker.focus_search()

    def _follow_the_rules(self) -> None:
        """The numbers under each name are worked out by the encounter's own rules."""
        encounter = self._opened.document
        if self._rules != (rules := (encounter.options, encounter.overrides)):
            self._rules, self._listed, self._of_the_library = rules, None, None
            if self.isVisible():
                self._list()

    def _list(self) -> None:
        recent = self._recent.paths()
        sources = (self._opened.library.revision, [(path, disk.digest_of(path)) for path in recent])
        if self._listed == sources:
            return
        self._listed = sources
        listed = [*self._files(recent, "Your files"), *self._of_library()]
        self._by_payload = {id(each.pick.payload): each for each in listed}
        self.filter.offer([each.sort for each in listed])
        self.picker.offer([each.pick for each in listed])

    def _of_library(self) -> list[_Listed]:
        """The creatures and sample party, cached apart from the often changing recent files."""
        system, library = self._opened.system, self._opened.library
        if self._of_the_library is None or self._of_the_library[0] != library.revision:
            party = [sample.path for sample in samples(system.key) if sample.kind == "character"]
            creatures = sorted(library.creatures, key=lambda data: fold(data["name"]))
            listed = [self._listing(system.build(it, library), "Creature", it) for it in creatures]
            self._of_the_library = library.revision, [*listed, *self._files(party, "Sample party")]
        return self._of_the_library[1]

    def _files(self, files: Sequence[Path], heading: str) -> Iterator[_Listed]:
        for path in files:
            # Recent files are of any kind and game, and some are gone.
            with suppress(TabardError):
                member = documents.member_from(path, self._opened.system.key)
                yield self._listing(member.sheet, heading, path)

    def _listing(self, sheet: Sheet, heading: str, payload: object) -> _Listed:
        """Its values are worked out only once its row comes into view."""
        system, ruleset = self._opened.system, self._opened.scene.setup.ruleset_of(sheet)
        types = [each for each in system.tags_of(sheet) if each]
        sort = Sort(system.level_of(sheet), tuple(it[0].upper() + it[1:] for it in types))
        layout = cache(partial(system.own_layout, sheet, ruleset))

        def detail() -> str:
            numbers = layout().key_numbers_text()
            return f"{heading} · {numbers}" if isinstance(payload, Path) else numbers

        pick = Pick(sheet.title, heading, ", ".join(sort.types), payload, detail=detail)
        return _Listed(pick, sort, layout)

    def _admits(self, pick: Pick) -> bool:
        return self.filter.lets_through(self._by_payload[id(pick.payload)].sort)

    def _preview(self) -> None:
        if pick := self.picker.current():
            self.stat_block.show_sheet(pick.name, self._by_payload[id(pick.payload)].layout())
        else:
            self.stat_block.show_nothing()

    def _add(self, members: Sequence[Member], side: str) -> None:
        how, sides = self.form.answers, self._opened.document.sides
        side = side or how[_SIDE]
        if fault := self.form.fault():
            self._opened.refused.emit(fault)
        elif not sides:
            self._opened.refused.emit("Add a side first.")
        elif members:
            usual = sides[0 if all(it.sheet.kind == "character" for it in members) else -1]
            placed = [
                paths.change(
                    member,
                    count=how[_COUNT],
                    arrives=how[_ARRIVES],
                    hidden=how[_HIDDEN],
                    massed=how[_MASSED],
                )
                for member in members
            ]
            self._opened.add(side or usual.id, placed)
            self.form.answers = Move("")
            self.form.answer(_SIDE, side)

    def _fields(self, _: Move) -> list[Field]:
        sides = [Choice(side.id, side.name) for side in self._opened.document.sides]
        side = _SIDE.among([Choice("", "Automatic"), *sides])
        asked: list[Field] = [side, _COUNT, _ARRIVES, _HIDDEN]
        if self._opened.scene.setup.combat.allows_massed:
            asked.append(_MASSED)
        return asked
