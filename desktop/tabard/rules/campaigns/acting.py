"""Deeds that are the game's own actions, taken by each of the chosen or by one for the others."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from tabard.rules.campaigns.evening import Evening
from tabard.rules.campaigns.party import WHO, Deed, Gathering
from tabard.rules.documents.fields import Choice, Field, Kind, choice, choices
from tabard.rules.fights import conditions
from tabard.rules.fights.actions import Action
from tabard.rules.fights.powers.actions import ApplyEffect
from tabard.rules.fights.state import TARGET, TARGETS, AnyFight, AnyFighter
from tabard.rules.play.checks import Outlook
from tabard.rules.play.moves import Move, by_name, settled
from tabard.rules.play.referee import Referee

AnyAction = Action[Any, Any, Any]

ACTION = choice("party_action", "What", "")
ACTOR = choice("party_actor", "Who", 0)
_CONDITION = choice("condition", "Condition", "")


def move_of(fight: AnyFight, fighter: AnyFighter, action: AnyAction, wanted: Move) -> Move:
    """The parameters that this fighter's own form would have."""
    return settled(Move(action.key, wanted.args), lambda it: action.fields(fight, fighter, it))


def shared_fields(
    fight: AnyFight, fighters: Iterable[AnyFighter], action: AnyAction, move: Move
) -> list[Field]:
    """One form for them all. A choice offers whatever any of them has."""
    found: dict[str, Field] = {}
    for fighter in fighters:
        for field in action.fields(fight, fighter, move_of(fight, fighter, action, move)):
            known = found.setdefault(field.key, field)
            values = {each.value for each in known.choices}
            if more := [each for each in field.choices if each.value not in values]:
                found[field.key] = replace(known, choices=(*known.choices, *more))
    return list(found.values())


def in_one_line(name: str, outlooks: Sequence[Outlook]) -> Outlook:
    return Outlook(name, "; ".join(f"{each.label}: {each.text}" for each in outlooks))


class EachActs(Deed):
    """Each of the chosen takes the same action, such as a save."""

    improvised: ClassVar[str] = "A trap, a spell or a condition"
    """What `ApplyEffect` is called here."""

    fixed: ClassVar[Mapping[str, object]] = {}
    """Parameters that are not asked for."""

    @abstractmethod
    def keys(self, evening: Evening) -> Sequence[str]: ...

    def offered(self, evening: Evening) -> bool:
        return bool(self.keys(evening))

    def fields(self, party: Gathering, move: Move) -> Sequence[Field]:
        known = (party.fight.combat.action[key] for key in self.keys(party.evening))
        offered = [
            Choice(it.key, self.improvised if it.key == ApplyEffect.key else it.label)
            for it in known
            if self._takers(party, it)
        ]
        action = party.fight.combat.action.get(move[ACTION])
        if action is None:
            return [ACTION.among(offered)] if offered else []
        wanted = Move(action.key, {**move.args, **self.fixed})
        asked = shared_fields(party.fight, self._takers(party, action), action, wanted)
        left_open = [each for each in asked if each.key not in (TARGETS.key, *self.fixed)]
        return [ACTION.among(offered), *party.evening.at_once(left_open)]

    def refusal(self, party: Gathering, move: Move) -> str:
        if refusal := super().refusal(party, move):
            return refusal
        if not move[ACTION]:
            return "None of them can."
        refusals = [refusal for *_, refusal in self._moves(party, move)]
        return refusals[0] if all(refusals) else ""

    def outlook(self, party: Gathering, move: Move) -> Sequence[Outlook]:
        action, shown = party.fight.combat.action[move[ACTION]], []
        for fighter, own, refusal in self._moves(party, move):
            if refusal:
                shown.append(Outlook(fighter.name, refusal))
            elif action.for_everyone:
                shown += action.outlook(party.fight, fighter, own)
            else:
                shown.append(in_one_line(fighter.name, action.outlook(party.fight, fighter, own)))
        return shown

    def title(self, party: Gathering, move: Move) -> str:
        action = party.fight.combat.action[move[ACTION]]
        return self.label if action.for_everyone else action.label

    def perform(self, party: Gathering, move: Move, referee: Referee) -> None:
        for fighter, own, refusal in self._moves(party, move):
            if refusal:
                party.tell(fighter.name, refusal, referee)
            else:
                party.fight.combat.action[own.action].perform(party.fight, fighter, own, referee)

    def _takers(self, party: Gathering, action: AnyAction) -> list[AnyFighter]:
        return [each for each in party.chosen if action.offered(party.fight, each)]

    def _moves(self, party: Gathering, move: Move) -> list[tuple[AnyFighter, Move, str]]:
        """Each one's move, and why they cannot make it."""
        fight, action = party.fight, party.fight.combat.action[move[ACTION]]
        wanted = Move(action.key, {**move.args, **self.fixed}).having(TARGETS, move[WHO])
        moves = []
        for fighter in party.chosen[:1] if action.for_everyone else party.chosen:
            if not action.offered(fight, fighter):
                moves.append((fighter, move, f"{action.label} is not for them now."))
                continue
            own = move_of(fight, fighter, action, wanted)
            # A skill that they lack must not turn into another.
            lacking = (
                f"They have no such {field.label.lower()}."
                for field in action.fields(fight, fighter, own)
                if field.kind is Kind.CHOICE and wanted.get(field, own[field]) != own[field]
            )
            moves.append((fighter, own, next(lacking, "") or action.refusal(fight, fighter, own)))
        return moves


class TakeDamage(EachActs):
    key, label, verb, icon = "harm", "Damage", "Take it", "heart-crack"

    def keys(self, evening: Evening) -> Sequence[str]:
        return evening.harms


class Heal(EachActs):
    key, label, verb, icon = "heal", "Heal", "Heal", "heart-pulse"
    improvised = "Dice or a number"
    fixed: ClassVar[Mapping[str, object]] = {"does": "healing", "name": "Healing"}

    def keys(self, evening: Evening) -> Sequence[str]:
        return evening.heals


class MakeChecks(EachActs):
    key, label, verb, icon = "check", "Check or save", "Roll", "dices"

    def keys(self, evening: Evening) -> Sequence[str]:
        return evening.checks


class Help(Deed):
    """One member casts a spell, uses a power or gives first aid; at first, on the worst hurt."""

    key, label, verb, icon = "help", "Cast or aid", "Do it", "sparkles"
    takes_a_selection = False

    def fields(self, party: Gathering, move: Move) -> Sequence[Field]:
        able = [each for each in party.living if self._actions(party, each)]
        if not able:
            return []
        likeliest = max(able, key=lambda it: (it.id in move[WHO], it.able, _helpfulness(it)))
        fields: list[Field] = [ACTOR.among(by_name(able), likeliest.id)]
        if actor := party.fight.find(move[ACTOR]):
            actions = {each.key: each for each in self._actions(party, actor)}
            fields.append(ACTION.among(Choice(key, it.label) for key, it in actions.items()))
            if action := actions.get(move[ACTION]):
                own = move_of(party.fight, actor, action, move)
                fields += (_aimed(party, it) for it in action.fields(party.fight, actor, own))
        return fields

    def refusal(self, party: Gathering, move: Move) -> str:
        if not move[ACTION]:
            return "Nobody has a spell, a power or aid to give."
        action, actor, own = self._taken(party, move)
        return action.refusal(party.fight, actor, own)

    def outlook(self, party: Gathering, move: Move) -> Sequence[Outlook]:
        action, actor, own = self._taken(party, move)
        return action.outlook(party.fight, actor, own)

    def title(self, party: Gathering, move: Move) -> str:
        action, actor, own = self._taken(party, move)
        return f"{actor.name}: {action.describe(party.fight, actor, own)}"

    def perform(self, party: Gathering, move: Move, referee: Referee) -> None:
        _, actor, own = self._taken(party, move)
        party.evening.help(party.fight, actor, own, referee)

    def _actions(self, party: Gathering, fighter: AnyFighter) -> list[AnyAction]:
        known = (party.fight.combat.action[key] for key in party.evening.helps)
        return [each for each in known if each.offered(party.fight, fighter)]

    def _taken(self, party: Gathering, move: Move) -> tuple[AnyAction, AnyFighter, Move]:
        action, actor = party.fight.combat.action[move[ACTION]], party.fight.fighter(move[ACTOR])
        return action, actor, move_of(party.fight, actor, action, move)


def _helpfulness(fighter: AnyFighter) -> tuple[bool, int]:
    powers = fighter.capabilities.powers.values()
    heals = any(effect.heal for each in powers for effect in each.power.effects)
    return heals, sum(not each.is_harmful for each in powers)


def _aimed(party: Gathering, field: Field) -> Field:
    worst = min(party.living, key=lambda each: party.fight.combat.health(each).share_left).id
    if field.key == TARGET.key and field.accepts(worst):
        return field.starting_at(worst)
    return field.starting_at((worst,)) if field.key == TARGETS.key and field.default else field


class LiftCondition(Deed):
    key, label, verb, icon = "lift", "Lift a condition", "Lift it", "eraser"

    def fields(self, party: Gathering, move: Move) -> Sequence[Field]:
        names = sorted({it.name for fighter in party.chosen for it in fighter.conditions})
        return [_CONDITION.among(choices(names))] if names else []

    def refusal(self, party: Gathering, move: Move) -> str:
        return "" if move[_CONDITION] else "None of them has a condition."

    def perform(self, party: Gathering, move: Move, referee: Referee) -> None:
        for fighter in party.chosen:
            conditions.lift(party.fight, fighter, move[_CONDITION], referee)
