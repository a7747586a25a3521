"""An open encounter: its scene, its log, and the step that may be waiting for a person."""

import secrets
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from pathlib import Path as FilePath
from typing import Any

from PySide6.QtCore import Signal

from tabard.rules.documents import paths
from tabard.rules.documents.models import Document
from tabard.rules.documents.paths import Path
from tabard.rules.documents.sheets import Sheet
from tabard.rules.encounters.document import Encounter, Member
from tabard.rules.errors import TabardError
from tabard.rules.fights import saving
from tabard.rules.fights.state import AnyFight, AnyFighter
from tabard.rules.fights.table import next_steps
from tabard.rules.fights.table.scene import Scene
from tabard.rules.fights.table.steps import Command, Frame, SceneStep, first_attempt
from tabard.rules.play.events import Event
from tabard.rules.play.referee import Answer, Question, Referee, TableReferee
from tabard.storage import documents, links
from tabard.storage.documents import Loaded
from tabard.storage.user_packs import UserPacks
from tabard.ui.documents.linked_sheet import sheet_at
from tabard.ui.documents.open_document import OpenDocument, Step
from tabard.ui.widgets.log_view import LogModel

FightCommand = Callable[[AnyFight, Referee], None]


def _on_the_fight(command: FightCommand, scene: Scene, referee: Referee) -> None:
    if scene.fight:
        command(scene.fight, referee)


class OpenEncounter(OpenDocument):
    problems_changed = Signal()
    about_to_step = Signal()
    """Sent before each step, so that an open editor can commit its text first."""

    def __init__(
        self,
        encounter: Encounter,
        path: FilePath | None = None,
        problems: Sequence[str] = (),
        packs: UserPacks | None = None,
    ) -> None:
        super().__init__(encounter.system, path)
        self.packs = packs
        if packs:
            self.library = packs.library(encounter.system)
        self.problems = list(problems)

        self.log = LogModel(encounter.log, self, folds=True)
        self.earlier: AnyFight | None = None
        """The fight before the latest step that the log has anything of."""

        self._waiting: Frame | None = None
        self._unknown_keys: dict[str, saving.UnknownKeys] = {}
        self._frame = Frame(self._scene_of(encounter), len(encounter.log))

    @property
    def scene(self) -> Scene:
        """What to show: while a step waits, as far as it has got."""
        return (self._waiting or self._frame).scene

    @property
    def question(self) -> Question | None:
        return self._waiting.question if self._waiting else None

    @property
    def settled(self) -> Scene:
        """As the last finished step left it."""
        return self._frame.scene

    @property
    def fight(self) -> AnyFight | None:
        return self.scene.fight

    @property
    def document(self) -> Encounter:
        return self.settled.encounter

    def whole(self) -> Encounter:
        fight = self.settled.fight
        saved = None
        if fight:
            saved = self._unknown_keys.get(fight.id, saving.UnknownKeys()).put_back(
                saving.dump(fight)
            )
        log = (*self.log.events[: self._frame.kept], *self._frame.events)
        return paths.change(self.document, fight=saved, log=log)

    def has_details(self, path: Path) -> bool:
        try:
            return isinstance(paths.get(self.document, path), Member) or super().has_details(path)
        except LookupError:
            return False  # The blocks of a side that has gone still ask, as they lose the focus.

    def commit(self, text: str, document: Any, merge_key: Hashable = None) -> None:
        if document == self.document or not self._could_be_saved(document):
            return
        if before := self._starting_point():
            scene = before.scene.copy()
            scene.revise(document)
            referee = TableReferee(seed=0)
            scene.note_changed_rules(before.scene.setup, referee)
            after = Frame(scene, before.kept, tuple(referee.events))
            # Steps that write in the log cannot become one.
            merge_key = None if after.events else merge_key
            self.history.push(Step(text, self._show, before, after, merge_key))

    def restore(self, text: str, loaded: Loaded) -> None:
        assert isinstance(loaded.document, Encounter)
        self.cancel()
        self._report(loaded.problems)
        self._replace_all(text, self._scene_of(loaded.document), loaded.document.log)

    def with_files_read(self) -> Encounter:
        """With the linked members as they are now."""
        encounter = documents.refreshed(self.document, self._sheet_at).document
        assert isinstance(encounter, Encounter)
        return encounter

    def _sheet_at(self, path: FilePath) -> Sheet:
        return sheet_at(self.opened_at, path)

    def _read_again(self, document: Encounter) -> Document:
        if self.settled.fight:
            return document
        loaded = documents.refreshed(document, self._sheet_at)
        self._report(list(dict.fromkeys([*self.problems, *loaded.problems])))
        return loaded.document

    def start(self, seed: int | None = None) -> None:
        """Begin the fight with the members' files as they are now; from here they are frozen."""
        loaded = documents.refreshed(self.document, self._sheet_at)
        self._report(loaded.problems)
        fight_id = documents.new_id()
        seed = secrets.randbits(48) if seed is None else seed

        def command(scene: Scene, referee: Referee) -> None:
            assert isinstance(loaded.document, Encounter)
            links.check_read(loaded.document)
            scene.revise(loaded.document)
            scene.start(referee, fight_id, seed)
            assert scene.fight is not None
            next_steps.carry_on(scene.fight, referee)

        self.run("Start the fight", command, seed=seed)

    def reset(self) -> None:
        self.cancel()
        scene = self.settled.copy()
        scene.reset()
        self._replace_all("Reset the encounter", scene, ())

    def add(self, side_id: str, members: Sequence[Member]) -> None:
        def command(scene: Scene, referee: Referee) -> None:
            for member in members:
                scene.add(side_id, member, referee)

        linked = [each.file for _, each in self.document.members()]
        self.run("Add " + ", ".join(member.sheet.title for member in members), command)
        for member in members:
            if member.file and member.sheet.kind == "character":
                if member.count > 1 or member.file in linked:
                    name = FilePath(member.file).name
                    self.refused.emit(f"Only the first {member.sheet.title} is linked to {name}.")
                linked.append(member.file)

    def run(self, text: str, command: Command, *, automatic: bool = False, seed: int = 0) -> None:
        """Run `command` on a copy of the scene, as one step. A fight has a seed of its own."""
        self.about_to_step.emit()
        if start := self._starting_point():
            attempt = first_attempt(start.scene, seed, automatic=automatic)
            self._run(SceneStep(text, command, start, attempt))

    def play(self, text: str, command: FightCommand, *, automatic: bool = False) -> None:
        self.run(text, partial(_on_the_fight, command), automatic=automatic)

    def ask_for_initiative(self) -> None:
        """Once all have declared, ask for the real dice that set the order. Nothing is done yet."""
        fight = self.fight
        if self._waiting or not (fight and next_steps.all_have_declared(fight)):
            return
        command = partial(_on_the_fight, next_steps.go_on)
        start = Frame(self.settled, len(self.log.events))
        attempt = first_attempt(start.scene, 0, automatic=False)
        step = SceneStep(next_steps.going_on_text(fight), command, start, attempt)
        frame = step.run() if any(it.real_dice for it in fight.fighters) else None
        if frame and frame.question and frame.scene.fight and frame.scene.fight.actor is None:
            self._run(step)

    def play_each(
        self,
        text: str,
        fighters: Iterable[AnyFighter],
        command: Callable[[AnyFight, AnyFighter, Referee], None],
    ) -> None:
        ids = [fighter.id for fighter in fighters]

        def for_each(fight: AnyFight, referee: Referee) -> None:
            for each in ids:
                command(fight, fight.fighter(each), referee)

        self.play(text, for_each)

    def answer(self, answer: Answer) -> None:
        if self._waiting and (step := self._waiting.step) and self.question:
            self._run(step.continued(step.attempt.answered(self.question, answer)))

    def take_back(self) -> None:
        """Withdraw the waiting step's last answer or ruling; if there is none, cancel the step."""
        if self._waiting and (step := self._waiting.step) and step.earlier:
            self._run(step.earlier)
        else:
            self.cancel()

    def cancel(self) -> None:
        """Give up the step that is waiting, which leaves everything as it was."""
        if self._waiting:
            self._show(self._frame)

    def can_overrule(self, row: int) -> bool:
        """Whether the log's `row` is a roll of the latest step."""
        frame = self._latest()
        return bool(frame and frame.step and row >= frame.kept and self.log.events[row].throws)

    def overrule(self, row: int, ruling: bool | int) -> None:
        """Run the latest step again, with the GM's verdict or total for the roll in `row`."""
        frame = self._latest()
        assert frame and frame.step
        attempt = frame.step.attempt.overruled(row - frame.kept, ruling)
        if self._waiting:
            self._run(frame.step.continued(attempt))
        else:
            # Cancelling must be able to put back the step's part of the log.
            self._frame = frame
            self._run(frame.step.redone(attempt))

    def _scene_of(self, encounter: Encounter) -> Scene:
        scene = Scene(documents.setup_of(paths.change(encounter, fight=None, log=())))
        scene.setup.own_library = self.library
        if encounter.fight is not None:
            scene.fight = saving.load(scene.setup, encounter.fight)
            self._unknown_keys[scene.fight.id] = saving.UnknownKeys.of(encounter.fight, scene.fight)
        return scene

    def _replace_all(self, text: str, scene: Scene, log: tuple[Event, ...]) -> None:
        before = Frame(self.settled, 0, tuple(self.log.events))
        self.history.push(Step(text, self._show, before, Frame(scene, 0, log)))

    def _report(self, problems: Sequence[str]) -> None:
        self.problems = list(problems)
        self.problems_changed.emit()

    def _latest(self) -> Frame | None:
        step = self.history.command(self.history.index() - 1)
        return self._waiting or (step.after if isinstance(step, Step) else None)

    def _starting_point(self) -> Frame | None:
        """Where a new step would start. None may while one waits, or typed rolls would be lost."""
        if self._waiting:
            self.refused.emit("Answer the question first, or cancel it.")
            return None
        return Frame(self.settled, len(self.log.events))

    def _run(self, step: SceneStep) -> None:
        try:
            frame = step.run()
        except TabardError as error:
            self.cancel()
            self.refused.emit(str(error))
            return
        if frame is None:
            self.cancel()
        elif frame.question:
            self._waiting = frame
            self._announce(frame)
        elif not self._could_be_saved(frame.scene.encounter):
            self.cancel()
        else:
            if step.replaces_last:
                self.history.undo()
            self.history.push(Step(step.text, self._show, step.start, frame))

    def _show(self, frame: Frame) -> None:
        self._frame, self._waiting = frame, None
        self._announce(frame)

    def _announce(self, frame: Frame) -> None:
        if frame.events or frame.kept < len(self.log.events):
            self.earlier = frame.step.start.scene.fight if frame.step and frame.events else None
        self.log.replace_tail(frame.kept, frame.events)
        self.changed.emit()
