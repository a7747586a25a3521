"""Going into a Fast Battle, fighting it, and coming back to normal rounds."""

from collections.abc import Sequence
from dataclasses import replace

from tabard.rules.checks import Outlook
from tabard.rules.edd2 import effects, fast_battle
from tabard.rules.edd2.fast_battle import Onslaught
from tabard.rules.edd2.fighters import Action, Fight, Fighter, Terms, terms_of
from tabard.rules.edd2.options import AROUND_ONE, FRONT, VARIATION
from tabard.rules.events import Tone
from tabard.rules.fields import Choice, Field, integer, one_of
from tabard.rules.fights import roster, rounds
from tabard.rules.fights.actions import Timing
from tabard.rules.fights.state import Phase
from tabard.rules.moves import Move
from tabard.rules.referee import Referee

_MOST_OUTLOOKS = 8
_APART = "apart"


def _terms_fields(fight: Fight) -> list[Field]:
    pairs = zip((FRONT, AROUND_ONE, VARIATION), terms_of(fight), strict=True)
    return [replace(field, default=setting) for field, setting in pairs]


def _terms(move: Move) -> Terms:
    return Terms(move.integer(FRONT.key), move.integer(AROUND_ONE.key), move.text(VARIATION.key))


class _ForEveryone(Action):
    timing = Timing.ANY_TIME
    for_everyone = True


class _OnTerms(_ForEveryone):
    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        return _terms_fields(fight)

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        supposed = replace(fight, state=replace(fight.state, terms=_terms(move)))
        fronts = fast_battle.onslaughts(supposed)
        return [it for front in fronts for it in _outlooks(supposed, front)][:_MOST_OUTLOOKS]


def _outlooks(fight: Fight, front: Onslaught) -> list[Outlook]:
    target, amount = front.target, front.half_points() / 2
    varied = fast_battle.varies(fight, target)
    detail = "Before the roll for 50–150%" * varied
    if target.state.massed:
        killed = int(target.state.damage + amount + 0.5) // target.profile.health_levels
        return [Outlook(f"{target.name} loses", f"{min(killed, target.count):,}", detail)]
    shown = [Outlook(f"{target.name} takes", str(int(amount + 0.5)), detail)]
    for hit, hits in fast_battle.effect_hits(front).items():
        spared = 1 - effects.chance_to_take_hold(target, hit)
        chance = sum(p * (1 - spared**n) for n, p in fast_battle.hit_counts(hits, varied=varied))
        shown.append(Outlook.chance(f"{target.name}, {hit.effect}", chance, f"{hits} saves"))
    return shown


class FightFastRound(_OnTerms):
    key = "fast_round"
    label = "Fight a Fast Battle round"
    help = "Six turns of melee for everyone, at once"

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return fight.state.clash_due and fight.phase is Phase.CLOSING

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        fight.state.terms = _terms(move)
        rounds.advance(fight, referee)


class StartFastBattle(_OnTerms):
    key = "fast_battle"
    label = "Switch to Fast Battle"
    help = "If anyone has acted in this round, it is finished first"

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return not fight.state.fast_next

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        battle = fight.state
        battle.terms, battle.fast_next = _terms(move), True
        referee.note("The GM switches to Fast Battle", Tone.RULING)
        if fight.phase is Phase.ACTING and not any(each.done for each in fight.fighters):
            # With no clash due, the untouched round passes and the first fast one follows.
            battle.fast = True
            for each in fight.fighters:
                each.plan.clear()


class EndFastBattle(_ForEveryone):
    key = "normal_rounds"
    label = "Switch to normal rounds"
    help = "Every loss stays, and a mass fights on with those who can reach a foe"

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return fight.state.fast_next

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        battle = fight.state
        battle.fast_next = False
        referee.note("The GM switches to normal rounds", Tone.RULING)
        if battle.fast and not any(each.done for each in fight.fighters):
            battle.clash_due = False
            if fight.phase is Phase.CLOSING:
                rounds.advance(fight, referee)


class ChoosePart(Action):
    key = "part"
    label = "Choose a part in the Fast Battle"
    timing = Timing.ANY_TIME
    help = "Whoever stands apart, as a caster may, takes six normal turns in each round to come"

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return fight.state.fast_next and fighter.able and not fighter.state.massed

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        strikes = (each for each in fighter.profile.strikes.values() if each.routine is not None)
        parts = [
            Choice(_APART, "Stands apart"),
            Choice("", "Fights as usual"),
            *(Choice(f"with {each.id}", f"Fights with {each.hit.name}") for each in strikes),
        ]
        return (one_of("part", "Part", parts, "" if fighter.state.apart else _APART),)

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        part = move.text("part")
        fighter.state.apart = part == _APART
        fighter.state.weapon = "" if fighter.state.apart else part.removeprefix("with ")
        template = "{who} stands apart" if fighter.state.apart else "{who} fights in the line"
        referee.note(template, who=fighter)


class StepOut(Action):
    key = "step_out"
    label = "Bring some out of the mass"
    timing = Timing.ANY_TIME
    help = "They become combatants of their own, with their own health and conditions"

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return fighter.able and fighter.state.massed and fighter.count > 0

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        usual = min(fighter.count, terms_of(fight).around_one)
        return (integer("number", "How many", usual, 1, min(fighter.count, 100)),)

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        made = roster.detach(fight, fighter, move.integer("number"), referee)
        referee.note("{number} step out of {who}", who=fighter, number=len(made))
        made[0].state.damage, fighter.state.damage = fighter.state.damage, 0
        for each in made:
            each.state.faced = list(fighter.state.faced)
            each.conditions, each.profile = list(fighter.conditions), fighter.profile
