"""Weaving and casting a spell, and putting one in a matrix."""

from collections.abc import Sequence
from dataclasses import replace

from tabard.rules.documents.conditions import ConditionEntry
from tabard.rules.documents.fields import Choice, Field, choice, flag, integer, one_of
from tabard.rules.documents.models import CUSTOM
from tabard.rules.documents.powers import Effect
from tabard.rules.fights import conditions
from tabard.rules.fights.clock import pass_time_for
from tabard.rules.fights.ground.rules import Reach
from tabard.rules.fights.powers.actions import POWER
from tabard.rules.fights.powers.aiming import AIM_FIELDS
from tabard.rules.fights.powers.rules import Use
from tabard.rules.fights.state import Condition
from tabard.rules.games.earthdawn.dice import mean_outlook
from tabard.rules.games.earthdawn.documents.powers import Spell
from tabard.rules.games.earthdawn.fights import health, spells
from tabard.rules.games.earthdawn.fights.actions.basic import MainAction
from tabard.rules.games.earthdawn.fights.actions.powers import UsePower
from tabard.rules.games.earthdawn.fights.powers import (
    RESULT,
    effect_karma,
    effect_test,
    roll_test,
    weaving_test,
)
from tabard.rules.games.earthdawn.fights.state import Fight, Fighter
from tabard.rules.games.earthdawn.play.checks import MODIFIER, AbilityTest
from tabard.rules.play.checks import Outlook
from tabard.rules.play.events import Tone
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee
from tabard.rules.text import plural
from tabard.rules.values.capabilities import ReadyPower

_SOURCES = {"grimoire": "the grimoire", "raw": "raw magic"}
_SOURCE = one_of(
    "source",
    "Cast from",
    (Choice(key, name.capitalize()) for key, name in _SOURCES.items()),
    hint="It is in no matrix, so the GM settles the risk",
)
_THREADS = integer("threads", "Threads at once", 1, 1, 99, "Multiplies the Difficulty")
_MATRIX = choice("matrix", "Into", 0)
_HASTE = flag("haste", "In haste", hint="A test and 1 Strain, in place of ten quiet minutes")

_AIMING = {each.key for each in AIM_FIELDS}

_MINUTES_TO_ATTUNE = 10
_NO_WEAVING = "It takes a rank in Thread Weaving."


def _spell_of(caster: Fighter, move: Move) -> Spell | None:
    casting = caster.profile.spells.get(move[POWER])
    return casting.spell if casting else None


class Cast(UsePower):
    """Weaves while threads are lacking and then casts, so repeating it sees a spell through."""

    key = "cast"
    label = "Weave or cast a spell"
    help = "Weaves the next thread, or casts the spell once it has them all"
    verb = "Roll"
    repeats = True

    def known(self, fight: Fight, fighter: Fighter) -> list[ReadyPower]:
        """The spell in hand comes first, and then those in matrices."""
        known, in_hand = fighter.profile.spells, fighter.state.magic.weaving
        order = sorted(
            known, key=lambda key: (key != in_hand, not spells.is_safe(fighter, known[key].spell))
        )
        return [fighter.capabilities.powers[key] for key in order]

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        which, *rest = super().fields(fight, fighter, move)
        labelled = (Choice(key, _with_state(fighter, key, name)) for key, name in which.choices)
        fields: list[Field] = [replace(which, label="Spell", choices=tuple(labelled))]
        spell = _spell_of(fighter, move)
        if spell is None:
            return fields
        if not spells.is_safe(fighter, spell):
            fields.append(_SOURCE)
        lacking = spells.threads_lacking(fighter, spell)
        if not lacking:
            return [*fields, *rest]
        if not fight.setup.on_sheet:
            fields += (each for each in rest if each.key in _AIMING)
        if lacking > 1:
            fields.append(_THREADS.between(1, lacking))
        test = self._weaving(fight, fighter, spell, move)
        return [*fields, *test.being.karma_fields(test.ability), MODIFIER] if test else fields

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        spell = _spell_of(fighter, move)
        if spell is None:
            return "They know no such spell."
        if spells.threads_lacking(fighter, spell) and not self._weaving(
            fight, fighter, spell, move
        ):
            return _NO_WEAVING
        return super().refusal(fight, fighter, move)

    def reach(self, fight: Fight, fighter: Fighter, move: Move) -> Reach | None:
        """Threads can be woven while the target is still out of range."""
        spell = _spell_of(fighter, move) if fight.on_ground else None
        if spell is None or spells.threads_lacking(fighter, spell):
            return None
        return super().reach(fight, fighter, move)

    def describe(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        spell, text = _spell_of(fighter, move), super().describe(fight, fighter, move)
        if any(made is move for made in fighter.plan[: fighter.done]):
            return text  # Its threads no longer tell which of the two it was.
        return (
            f"Weave {spell.name}"
            if spell and spells.threads_lacking(fighter, spell)
            else f"Cast {text}"
        )

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        spell = _spell_of(fighter, move)
        if spell is None:
            return ()
        if not (lacking := spells.threads_lacking(fighter, spell)):
            shown = list(super().outlook(fight, fighter, move))
            use = self.use_of(fight, fighter, move)
            if use and (step := self._lone_effect_step(fighter, spell)):
                shown.append(mean_outlook("Effect Test", effect_test(use, step)))
            return shown
        test = self._weaving(fight, fighter, spell, move)
        left = Outlook("Threads to weave", str(lacking), "An Excellent success gives one more")
        return [left, *test.outlook()] if test else [left]

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        spell = _spell_of(fighter, move)
        assert spell is not None
        if spells.threads_lacking(fighter, spell):
            self._weave(fight, fighter, spell, move, referee)
            return
        super().perform(fight, fighter, move, referee)
        fighter.state.magic.drop_threads()
        if not spells.is_safe(fighter, spell):
            template = (
                "For the GM: the risk to {who} of casting a Circle {circle} spell from {source}"
            )
            source = _SOURCES.get(move[_SOURCE], _SOURCES["raw"])
            referee.note(template, Tone.PROMPT, who=fighter, circle=spell.circle, source=source)

    def take_effect(self, use: Use, referee: Referee) -> None:
        fight, caster = use.fight, use.user
        spell, _, lasts = caster.profile.spells[use.ready.id]
        if step := self._lone_effect_step(caster, spell):
            result = referee.check(caster, effect_test(use, step)).total
            use = use._replace(move=use.move.having(RESULT, result))
        super().take_effect(use, referee)
        if effect_karma(use):
            caster.state.body.karma_spent += 1
        if lasts is None or any(effect.lingers for effect in spell.effects):
            return
        rounds = conditions.roll_rounds(fight, caster, lasts, spell.name, referee)
        if rounds > 1:
            # Nothing else keeps its time, so it runs down as a condition of that name.
            entry = ConditionEntry(name=spell.name, source=CUSTOM, caveat=spell.caveat)
            for bearer in self.aimed_at(use) or [caster]:
                running = Condition(spell.name, source=caster.id, entry=entry)
                conditions.afflict(fight, bearer, running, rounds, referee)

    def _lone_effect_step(self, caster: Fighter, spell: Spell) -> int | None:
        """The step of an Effect Test that no damage, healing or save rolls."""
        is_resisted = spell.save or (spell.effects and spell.effect_against != "nothing")
        is_rolled = is_resisted or any(map(_rolls_dice, spell.effects))
        return None if is_rolled else caster.profile.spells[spell.id].effect_step

    def _weaving(
        self, fight: Fight, caster: Fighter, spell: Spell, move: Move
    ) -> AbilityTest | None:
        return weaving_test(fight, caster, spell.weaving * _at_once(caster, spell, move), move)

    def _weave(
        self, fight: Fight, caster: Fighter, spell: Spell, move: Move, referee: Referee
    ) -> None:
        test, magic = self._weaving(fight, caster, spell, move), caster.state.magic
        assert test is not None and test.difficulty is not None
        health.break_concentration(fight, caster, referee)
        if magic.weaving != spell.id:
            magic.weaving, magic.threads = spell.id, 0
        if total := roll_test(fight, caster, test, referee):
            woven = _at_once(caster, spell, move)
            if total >= caster.profile.table.levels(test.difficulty).excellent:
                woven += 1
            magic.threads += min(woven, spells.threads_lacking(caster, spell))
            magic.woven_in = fight.round
        if lacking := spells.threads_lacking(caster, spell):
            template = "{who} has {threads} of {spell} still to weave"
            referee.note(template, who=caster, spell=spell.name, threads=plural(lacking, "thread"))
        else:
            template = "{who} has woven {spell}, and must cast it next round"
            referee.note(template, Tone.SUCCESS, who=caster, spell=spell.name)


def _rolls_dice(effect: Effect) -> bool:
    return bool(effect.damage or effect.heal)


def _at_once(caster: Fighter, spell: Spell, move: Move) -> int:
    return max(1, min(move[_THREADS], spells.threads_lacking(caster, spell)))


def _with_state(caster: Fighter, key: str, name: str) -> str:
    spell = caster.profile.spells[key].spell
    lacking = spells.threads_lacking(caster, spell)
    state = f"{plural(lacking, 'thread')} to weave" if lacking else "ready"
    return f"{name} ({state})" if spells.is_safe(caster, spell) else f"{name} ({state}, no matrix)"


class Attune(MainAction):
    key = "attune"
    label = "Attune a matrix"
    help = "In a fight it takes a test and 1 Strain a try, and giving up empties every matrix"
    verb = "Attune"
    outside_fights = True

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        has_both = bool(fighter.profile.matrices and fighter.profile.spells)
        return has_both and super().offered(fight, fighter)

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        known = [each.spell for each in fighter.profile.spells.values()]
        known.sort(key=lambda spell: spells.is_safe(fighter, spell))
        held = {n: spells.held_in(fighter, n) for n in range(1, len(fighter.profile.matrices) + 1)}
        matrices = (
            Choice(n, f"Matrix {n} ({it.name if it else 'empty'})") for n, it in held.items()
        )
        empty = next((number for number, spell in held.items() if spell is None), None)
        fields: list[Field] = [
            POWER.labelled("Spell").among(Choice(spell.id, spell.name) for spell in known),
            _MATRIX.among(matrices, empty),
        ]
        if fight.at_rest:
            fields.append(_HASTE)
        test = self._test(fight, fighter, move)
        return [*fields, *test.being.karma_fields(test.ability), MODIFIER] if test else fields

    def obstacle(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        spell, number, matrices = _spell_of(fighter, move), move[_MATRIX], fighter.profile.matrices
        if not fight.standing(fighter):
            return f"{fighter.name} cannot act."
        if spell is None or not 0 < number <= len(matrices):
            return "Choose a spell and a matrix."
        if spells.held_in(fighter, number) is spell:
            return f"{spell.name} is in that matrix already."
        if spell.circle > matrices[number - 1].highest_circle:
            return f"{spell.name} needs a matrix of rank {spell.circle}, and that Circle."
        return (
            _NO_WEAVING if _is_hasty(fight, move) and not self._test(fight, fighter, move) else ""
        )

    def describe(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        spell = _spell_of(fighter, move)
        return f"Attune {spell.name}" if spell else self.label

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        if test := self._test(fight, fighter, move):
            return [Outlook.of("Success", test.check), Outlook("Strain", "1")]
        return [Outlook("Takes", plural(_MINUTES_TO_ATTUNE, "minute"))]

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        spell, test = _spell_of(fighter, move), self._test(fight, fighter, move)
        assert spell is not None
        if test is None:
            pass_time_for(fight, fighter, fight.clock.rounds(_MINUTES_TO_ATTUNE, "minute"), referee)
        else:
            health.break_concentration(fight, fighter, referee)
            total = roll_test(fight, fighter, test, referee)
            health.strain(fight, fighter, 1, "reattuning", referee)
            if total is None:
                fighter.state.magic.reattuning_in = 0 if fight.at_rest else fight.round
                referee.note(
                    "{who} must try again, or every matrix empties", Tone.PROMPT, who=fighter
                )
                return
        fighter.state.magic.reattuning_in = 0
        spells.attune(fighter, spell, move[_MATRIX])
        referee.note(
            "{who} has {spell} in matrix {n}", who=fighter, spell=spell.name, n=move[_MATRIX]
        )

    def _test(self, fight: Fight, fighter: Fighter, move: Move) -> AbilityTest | None:
        spell = _spell_of(fighter, move)
        if spell is None or not _is_hasty(fight, move):
            return None
        return weaving_test(fight, fighter, spell.reattuning, move)


def _is_hasty(fight: Fight, move: Move) -> bool:
    return move[_HASTE] or not fight.at_rest
