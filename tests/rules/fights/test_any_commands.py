"""Random commands at the table, in every system, with the shipped samples and creatures."""

import json
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from hypothesis import Phase as Search
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tabard.rules import registry
from tabard.rules.documents import paths
from tabard.rules.documents.sheets import Sheet
from tabard.rules.encounters.document import Member
from tabard.rules.fights import conditions, plans, rounds, saving
from tabard.rules.fights.ground import by_hand
from tabard.rules.fights.ground.sketch import intent_of, sketch_of
from tabard.rules.fights.state import Condition, Ends, Phase, Status
from tabard.rules.fights.table import rulings
from tabard.rules.fights.table.players_view import seen_by_players
from tabard.rules.play.moves import Move
from tabard.storage import documents
from tabard.storage.packs import shipped_library
from tabard.storage.samples import samples
from tabard.ui.documents.open_encounter import OpenEncounter
from tabard.ui.encounter.roster_model import lines_of
from tests.support.fights import encounter_of

picks = st.integers(0, 999)

TURN, GIVEN_BACK, OUT = "turn of {who}", "given back to {who}", "{who} is out"
ROUND_END = "end of a round for {order}"


@cache
def sheets_of(system):
    shipped = (documents.load(sample.path).document for sample in samples(system))
    creatures = (documents.new_sheet(system, data) for data in shipped_library(system).creatures)
    return [each for each in (*shipped, *creatures) if isinstance(each, Sheet)]


def value_for(field):
    known = [choice.value for choice in field.choices]
    match field.kind:
        case "choice" if known:
            return st.sampled_from(known)
        case "choices" if known:
            return st.lists(st.sampled_from(known), max_size=3, unique=True)
        case "flag":
            return st.booleans()
        case "integer" | "number":
            return st.integers(
                int(max(field.minimum, -5)), int(max(field.minimum, min(field.maximum, 30)))
            )
        case "dice":
            return st.sampled_from(["", "1d6", "3", "2d6-9"])
    return st.just(field.default)


class Table(RuleBasedStateMachine):
    system = None

    @initialize(data=st.data(), seed=picks)
    def start(self, data, seed):
        side = st.lists(st.sampled_from(sheets_of(self.system)), min_size=1, max_size=3)
        game = registry.system(self.system)
        options = {option.key: data.draw(value_for(option)) for option in game.options}
        encounter = encounter_of(data.draw(side), data.draw(side), options=options)
        encounter = paths.put(encounter, ("sides", "party", "uses_options"), True)
        self.opened = OpenEncounter(encounter)
        self.opened.start(seed)
        self.states = [None, self.state()]

    def state(self):
        return saving.dump(self.fight), list(self.opened.log.events), self.opened.document

    @property
    def fight(self):
        return self.opened.fight

    def step(self, command, pick=None, *, automatic=False):
        if pick is None:
            self.opened.play("step", command, automatic=automatic)
        else:
            self.opened.play_each(
                "step", [self.fight.fighters[pick % len(self.fight.fighters)]], command
            )
        self.record()

    def record(self):
        while question := self.opened.question:
            self.opened.answer(question.answers[-1])
        if self.opened.history.index() == len(self.states):
            self.states.append(self.state())
        assert self.state() == self.states[-1]

    @rule(
        play=st.sampled_from([rounds.advance, rounds.end_turn, rounds.play_side, rounds.play_round])
    )
    def play(self, play):
        self.step(play, automatic=play in (rounds.play_side, rounds.play_round))

    @rule()
    def tabard_takes_a_step(self):
        self.step(lambda fight, referee: rounds.advance(fight, referee, automatic=True))

    @rule()
    def repeat(self):
        self.step(
            lambda fight, referee: rounds.play_round(fight, referee, repeating=True), automatic=True
        )

    @rule(data=st.data(), pick=picks, by_actor=st.booleans())
    def take_any_action(self, data, pick, by_actor):
        fight = self.fight
        fighter = (by_actor and fight.actor) or fight.fighters[pick % len(fight.fighters)]
        if not (offered := plans.offered(fight, fighter)):
            return
        action = offered[data.draw(picks) % len(offered)]
        move = plans.fitted(fight, fighter, Move(action.key))
        for field in action.fields(fight, fighter, move):
            if data.draw(st.booleans()):
                move = plans.fitted(fight, fighter, move.having(field, data.draw(value_for(field))))
        intent_of(fight, fighter, move)
        if not action.refusal(fight, fighter, move):
            plans.outlook(fight, fighter, move)
        self.step(
            lambda fight, who, referee: rounds.take(fight, who, move, referee), fighter.id - 1
        )

    @rule(pick=picks, text=st.sampled_from(["-1", "-7", "-60", "+3", "+50", "=2"]))
    def type_health(self, pick, text):
        self.step(lambda fight, who, referee: rulings.type_health(fight, who, text, referee), pick)

    @rule(
        pick=picks, status=st.sampled_from([each for each in Status if each is not Status.WAITING])
    )
    def mark(self, pick, status):
        self.step(lambda fight, who, referee: rulings.set_status(fight, who, status, referee), pick)

    @rule(pick=picks, places=st.integers(-3, 3))
    def reorder(self, pick, places):
        self.step(lambda fight, who, referee: rulings.reorder(fight, who, places, referee), pick)

    @rule(pick=picks)
    def delay(self, pick):
        self.step(rulings.delay, pick)

    @rule(pick=picks, which=picks, ends=st.sampled_from(Ends))
    def add_a_condition(self, pick, which, ends):
        names = ["Blessed", *(each.name for each in self.fight.setup.conditions())]

        def command(fight, who, referee):
            anchor = fight.fighters[which % len(fight.fighters)]
            condition = conditions.lasting(
                fight, Condition(names[which % len(names)]), ends, anchor
            )
            rulings.add_condition(fight, who, condition, referee)

        self.step(command, pick)

    @rule(
        pick=picks,
        side=st.sampled_from(["party", "foes"]),
        hidden=st.booleans(),
        arrives=st.integers(1, 3),
        massed=st.booleans(),
    )
    def add(self, pick, side, hidden, arrives, massed):
        sheets = sheets_of(self.system)
        self.opened.add(
            side,
            [
                Member(
                    sheet=sheets[pick % len(sheets)],
                    hidden=hidden,
                    arrives=arrives,
                    massed=massed,
                    count=1 + 2 * massed,
                )
            ],
        )
        self.record()

    @rule(spaces=st.sampled_from([None, 0, 1, 3, 10, 60]))
    def lay_out(self, spaces):
        distance = spaces and spaces * self.fight.space
        self.opened.run("step", lambda scene, referee: by_hand.lay_out(scene, distance, referee))
        self.record()

    @precondition(lambda self: self.fight.on_ground)
    @rule(pick=picks, east=st.integers(-8, 8), south=st.integers(-8, 8), ruling=st.booleans())
    def drag(self, pick, east, south, ruling):
        if tokens := sketch_of(self.fight).tokens:
            token, space = tokens[pick % len(tokens)], self.fight.space
            to = (token.at[0] + east * space, token.at[1] + south * space)
            self.opened.run(
                "step",
                lambda scene, referee: by_hand.drag(scene, token.id, to, referee, ruling=ruling),
            )
            self.record()

    @rule(steps=st.integers(1, 6))
    def undo(self, steps):
        for _ in range(min(steps, len(self.states) - 2)):
            self.opened.history.undo()
            self.states.pop()
            assert self.state() == self.states[-1]

    @rule()
    def save_and_load(self):
        path = Path("fight.tabard")
        data = json.loads(json.dumps(documents.to_data(self.opened.whole(), path)))
        loaded = documents.from_data(data, path)
        resumed = OpenEncounter(loaded.document)
        assert loaded.problems == []
        assert resumed.fight == self.fight
        assert resumed.log.events == self.opened.log.events
        assert documents.to_data(resumed.whole(), path) == data

    @invariant()
    def each_has_one_place_and_one_turn(self):
        fight = self.fight
        assert not [f for f in fight.fighters if f.able and f.id not in fight.order]
        assert len(set(fight.order)) == len(fight.order)
        if fight.phase in (Phase.ACTING, Phase.CLOSING):
            due = [*fight.queue, *([fight.acting] if fight.acting else [])]
            assert len(set(due)) == len(due)
            for fighter in (fight.fighter(each) for each in fight.order):
                assert fighter.id in due or fighter.began == fight.round, (
                    f"{fighter.name} was skipped"
                )

    @invariant()
    def no_condition_outlasts_its_round(self):
        for fighter in self.fight.fighters:
            assert all(
                c.ends is Ends.NEVER or c.round >= self.fight.round for c in fighter.conditions
            )

    @invariant()
    def it_can_be_shown(self):
        hidden = {fighter.name for fighter in self.fight.fighters if fighter.hidden}
        assert not hidden & {seen.name for seen in seen_by_players(self.fight)}
        assert len({line.name for line in lines_of(self.fight)}) == len(lines_of(self.fight))


def watch_turns(combat, monkeypatch):
    """Turns are counted in the log, so that undo takes the count back too."""
    end_turn, end_round, reopen_turns = rounds._end_turn, combat.end_round, rounds.reopen_turns

    def counted_turn(fight, fighter, referee):
        if fighter.living:
            referee.note(TURN, who=fighter.id)
        end_turn(fight, fighter, referee)

    def given_back(fight, fighters, referee):
        for fighter in fighters:
            assert not fighter.done
            if fighter.id in set(fight.order) - {fight.acting, *fight.queue}:
                referee.note(GIVEN_BACK, who=fighter.id)
        reopen_turns(fight, fighters, referee)

    def checked_round(fight, referee):
        assert all(fight.fighter(each).began == fight.round for each in fight.order)
        note_who_is_out(fight, referee)
        referee.note(ROUND_END, order=json.dumps(fight.order))
        end_round(fight, referee)

    monkeypatch.setattr(rounds, "_end_turn", counted_turn)
    monkeypatch.setattr(combat, "end_round", checked_round)
    monkeypatch.setattr(rounds, "reopen_turns", given_back)


def note_who_is_out(fight, referee):
    """The turns of the dead and the departed are not counted."""
    for fighter in fight.fighters:
        if not fighter.living:
            referee.note(OUT, who=fighter.id)


class Counted(Table):
    def step(self, command, pick=None, *, automatic=False):
        def watched(fight, *rest):
            note_who_is_out(fight, referee=rest[-1])
            command(fight, *rest)

        super().step(watched, pick, automatic=automatic)

    @invariant()
    def everyone_had_exactly_one_turn_in_each_past_round(self):
        turns, out = Counter(), set()
        for event in self.opened.log.events:
            if event.template == TURN:
                turns[event.facts["who"]] += 1
            elif event.template == GIVEN_BACK:
                turns -= Counter([event.facts["who"]])
            elif event.template == OUT:
                out.add(event.facts["who"])
            elif event.template == ROUND_END:
                order = json.loads(event.facts["order"])
                passed_over = out.intersection(order).difference(turns)
                assert turns + Counter(passed_over) == Counter(order)
                turns, out = Counter(), set()
        assert all(count == 1 for count in turns.values())


@pytest.mark.parametrize("system", registry.titles())
def test_random_commands(system, qapp, monkeypatch):
    watch_turns(registry.combat(system), monkeypatch)
    monkeypatch.setattr(Counted, "system", system)
    # Shrinking a failure here takes many minutes.
    quick = settings(max_examples=30, stateful_step_count=40, phases=[Search.generate])
    run_state_machine_as_test(Counted, settings=quick)
