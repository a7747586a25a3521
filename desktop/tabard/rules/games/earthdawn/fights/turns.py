"""Initiative, and the combat options that take effect when it is rolled."""

from tabard.rules.games.earthdawn.dice import Steps, step_check
from tabard.rules.games.earthdawn.documents.entries import Use
from tabard.rules.games.earthdawn.fights import health
from tabard.rules.games.earthdawn.fights.situation import (
    can_act,
    engage,
    occasional,
    planned_stance,
    shield_in_use,
    stance_of,
    step_modifiers,
)
from tabard.rules.games.earthdawn.fights.state import (
    AIR_DANCE,
    COBRA_STRIKE,
    GROUND,
    Fight,
    Fighter,
    being,
)
from tabard.rules.games.earthdawn.play.health import KARMA
from tabard.rules.games.earthdawn.play.profile import Ability
from tabard.rules.play.checks import Check
from tabard.rules.play.events import Tone
from tabard.rules.play.referee import Referee
from tabard.rules.values.terms import Term

MOST_ATTACKERS = 6
_IN_PLACE_OF_INITIATIVE: dict[str, Use] = {AIR_DANCE: "air dance", COBRA_STRIKE: "cobra strike"}


def rolls_initiative(fighter: Fighter) -> bool:
    return fighter.able and can_act(fighter)


def _ability(fighter: Fighter) -> tuple[Ability, str]:
    """What Initiative is rolled with, and the Karma die that goes with it."""
    for action, use in _IN_PLACE_OF_INITIATIVE.items():
        talent = fighter.profile.by_use.get(use)
        if talent and (move := fighter.planned(action)):
            return talent, being(fighter).karma_die(talent, wanted=move[KARMA])
    return fighter.profile.abilities["Initiative"], ""


def initiative_check(fight: Fight, fighter: Fighter) -> Check:
    ability, karma = _ability(fighter)
    steps: Steps = ((ability.name, ability.step), *step_modifiers(fight, fighter))
    steps += occasional(fight, fighter, "initiative_step")
    own = None if ability.use == "cobra strike" else fighter.profile.shield
    if own and not shield_in_use(fighter):
        steps += (("no shield", own.initiative_penalty),)
    check = step_check(fighter.profile.table, "Initiative", steps, None, karma)
    foe = fight.find(stance_of(fight, fighter).inside)
    if foe and (shield := shield_in_use(foe)):
        cost = Term("going inside the shield", -shield.armor["physical"])
        return Check(check.purpose, check.dice, (cost,), floor=check.floor, note=check.note)
    return check


def _roll(fight: Fight, fighter: Fighter, referee: Referee) -> None:
    ability, karma = _ability(fighter)
    fighter.state.round.initiative = referee.check(fighter, initiative_check(fight, fighter)).total
    health.pay(fight, fighter, ability, karma, referee)
    if ability.use != "cobra strike":
        health.strain(fight, fighter, fighter.profile.strain_to_spring, "Tiger Spring", referee)


def total_of(fighter: Fighter) -> int:
    """Someone who rolled no Initiative is slower than anyone who did."""
    return fighter.state.round.initiative or 0


def set_order(fight: Fight, referee: Referee) -> None:
    fight.state.rolled = True
    for fighter in fight.fighters:
        if fighter.able:
            fighter.state.body.owe_an_hour()
    rolling = [fighter for fighter in fight.fighters if rolls_initiative(fighter)]
    for fighter in rolling:
        fighter.state.round.stance = planned_stance(fighter)
        engage(fight, fighter)
    for fighter in rolling:
        _roll(fight, fighter, referee)
    fight.order.sort(key=lambda each: (-total_of(fight.fighter(each)), each))
    for fighter in fight.fighters:
        if fighter.state.round.stance.feet:
            _give_ground(fight, fighter, referee)
        if (count := len(fighter.state.round.attackers)) > MOST_ATTACKERS and not fight.on_ground:
            template = "{count} attack {who}, but only six fit around one target: the GM says who"
            referee.note(template, Tone.PROMPT, who=fighter, count=count)


def _give_ground(fight: Fight, fighter: Fighter, referee: Referee) -> None:
    move = fighter.planned(GROUND)
    foe = fight.target(move) if move else None
    chooser = foe if foe and total_of(foe) > total_of(fighter) else fighter
    referee.note(
        "{who} gives {feet} feet of ground; {chooser} says where to, short of any deadly hazard",
        Tone.PROMPT,
        who=fighter,
        feet=fighter.state.round.stance.feet,
        chooser=chooser,
    )
    health.strain(fight, fighter, 1, "giving ground", referee)


def join_round(fight: Fight, fighter: Fighter, referee: Referee) -> None:
    """A late arrival acts at their Initiative, or next if that has passed."""
    if fighter.able:
        fighter.state.body.owe_an_hour()
    if not rolls_initiative(fighter):
        return
    _roll(fight, fighter, referee)
    slower = (n for n in fight.queue if total_of(fight.fighter(n)) < total_of(fighter))
    if (follower := next(slower, None)) is not None:
        for line in (fight.order, fight.queue):
            line.remove(fighter.id)
            line.insert(line.index(follower), fighter.id)
