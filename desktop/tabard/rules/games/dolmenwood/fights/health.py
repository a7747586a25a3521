"""Losing and regaining Hit Points, and what follows: disruption, death and death's door."""

from tabard.rules.documents.tags import CANNOT_ACT
from tabard.rules.fights import conditions
from tabard.rules.fights.powers import uses
from tabard.rules.fights.powers.actions import POWER
from tabard.rules.fights.state import Condition, Status
from tabard.rules.games.dolmenwood.dice import D6
from tabard.rules.games.dolmenwood.documents.conditions import LAST_STAND
from tabard.rules.games.dolmenwood.documents.entries import ABILITIES
from tabard.rules.games.dolmenwood.fights.circumstances import Given, saving_throw
from tabard.rules.games.dolmenwood.fights.state import (
    Fight,
    Fighter,
    can_act,
    hit_points,
    max_hit_points,
)
from tabard.rules.games.dolmenwood.play import checks
from tabard.rules.play.checks import Check
from tabard.rules.play.events import Tone
from tabard.rules.play.referee import Referee

_LAST_STAND_ROUNDS = 5
DEATHS_DOOR = Check("death’s door", D6, target=3, verdicts=("clings to life", "dies"))


def hurt(
    fight: Fight, fighter: Fighter, damage: int, referee: Referee, *, lethal: bool = True
) -> None:
    state, before = fighter.state, hit_points(fighter)
    if damage <= 0:
        return
    if not before:
        if fighter.able and fighter.has(LAST_STAND):
            save = saving_throw(fight, fighter, "Doom", Given(), magical=False)
            if not referee.check(fighter, save).success:
                kill(fighter, referee)
        return
    state.hurt = True
    if lethal:
        state.damage += min(damage, before)
        template = "{who} takes {damage}: {left} HP left"
    else:
        state.non_lethal += damage
        template = "{who} takes {damage} non-lethal, with {left} HP left"
    left = hit_points(fighter)
    referee.note(template, Tone.HARM, who=fighter, damage=damage, left=left)
    if not left and fights_on(fighter):
        afflict(fight, fighter, Condition(LAST_STAND), _LAST_STAND_ROUNDS, referee)
    else:
        succumb(fight, fighter, referee)


def succumb(fight: Fight, fighter: Fighter, referee: Referee) -> None:
    """Put the fighter down, if their damage calls for it."""
    left = hit_points(fighter)
    if not fighter.living:
        return
    if not left and fighter.profile.is_character and fight.ruleset.on("deaths_door"):
        fighter.status = Status.DOWN
        referee.note("{who} is at death’s door", Tone.HARM, who=fighter)
    elif not left:
        kill(fighter, referee)
    elif fighter.able and fighter.state.non_lethal >= left:
        fighter.status = Status.DOWN
        referee.note("{who} is knocked out", Tone.HARM, who=fighter)


def fall_if_spent(fight: Fight, fighter: Fighter, referee: Referee) -> None:
    """Their maximum or an Ability Score may have dropped, or the sheet may list them at 0 HP."""
    if fighter.living and fighter.profile.is_drained_away:
        kill(fighter, referee)
    elif fighter.able and not fighter.has(LAST_STAND):
        succumb(fight, fighter, referee)


def kill(fighter: Fighter, referee: Referee) -> None:
    fighter.status, fighter.state.damage = Status.DEAD, max_hit_points(fighter)
    referee.note("{who} dies", Tone.HARM, who=fighter)


def is_dying(fighter: Fighter) -> bool:
    return fighter.status is Status.DOWN and not hit_points(fighter)


def roll_at_deaths_door(fight: Fight, fighter: Fighter, referee: Referee) -> None:
    dying = is_dying(fighter) and fight.ruleset.on("deaths_door")
    if dying and not referee.check(fighter, DEATHS_DOOR).success:
        kill(fighter, referee)


def heal(fight: Fight, fighter: Fighter, amount: int, referee: Referee) -> None:
    if amount <= 0:
        return
    fall_if_spent(fight, fighter, referee)
    if fighter.status is Status.DEAD:
        referee.note("{who} is dead, and beyond healing", who=fighter)
        return
    state, most = fighter.state, max_hit_points(fighter)
    if is_dying(fighter) and fighter.profile.is_character:
        amount = 1
        face = referee.throw(fighter, "ability lost, from STR to CHA", D6).total
        state.lost.append(ABILITIES[face - 1])
        template = "{who} loses 1 {ability} for good"
        referee.note(template, Tone.HARM, who=fighter, ability=state.lost[-1])
    state.damage = max(0, min(state.damage, most) - amount)
    referee.note("{who} is healed to {left} HP", who=fighter, left=hit_points(fighter))
    come_round(fight, fighter, referee)


def come_round(fight: Fight, fighter: Fighter, referee: Referee) -> None:
    if hit_points(fighter) > fighter.state.non_lethal:
        conditions.lift(fight, fighter, LAST_STAND, referee)
        if fighter.status is Status.DOWN:
            fighter.status = Status.ABLE
            referee.note("{who} comes round", who=fighter)


def needed_to_fell(fighter: Fighter) -> int:
    return max(1, hit_points(fighter) - fighter.state.non_lethal)


def fights_on(fighter: Fighter) -> bool:
    """Whether they stay up at 0 HP."""
    return fighter.able and "last stand" in fighter.profile.rules


def afflict(
    fight: Fight, target: Fighter, condition: Condition, rounds: int | None, referee: Referee
) -> None:
    """Give the condition for so many of the target's turns, unless they have it for longer."""
    condition = conditions.with_entry(fight, condition)
    if CANNOT_ACT in condition.tags and target.id in fight.at_once and can_act(fight, target):
        target.state.overcome_in = fight.round
        if rounds and target.began < fight.round:
            rounds += 1  # The turn that they still take in this tie is not one of them.
    conditions.afflict(fight, target, condition, rounds, referee)


def disrupt(fight: Fight, fighter: Fighter, referee: Referee) -> None:
    """The fighter was hit or failed a save. In a tie nothing comes before anything else."""
    cast = fighter.planned("cast")
    if cast is None or fighter.id not in fight.queue or fighter.id in fight.at_once:
        return
    place, power = fighter.plan.index(cast), fighter.capabilities.powers.get(cast[POWER])
    if power and place >= fighter.done:
        uses.spend(fight, fighter, power, referee)
        fighter.state.disrupted_in, fighter.done = fight.round, place + 1
        template = "{who} is disrupted, and loses {lost}"
        referee.note(template, Tone.FAILURE, who=fighter, lost=power.name)


def destroy_gear(who: Fighter, referee: Referee) -> None:
    profile, state, lost = who.profile, who.state, []
    for item in profile.items:
        if item.quantity <= state.spent.get(item.id, 0):
            continue
        if not (item.is_magic and referee.check(who, checks.item_save(profile, item.name)).success):
            state.spent[item.id] = item.quantity
            lost.append(item.name)
    if lost:
        referee.note("Destroyed with {who}: {gear}", Tone.HARM, who=who, gear=", ".join(lost))
