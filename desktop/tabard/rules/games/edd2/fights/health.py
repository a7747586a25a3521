"""Losing and regaining health levels, surviving, and bleeding."""

from tabard.rules.fights.conditions import impose, lift, release
from tabard.rules.fights.state import Condition, Status
from tabard.rules.games.edd2.dice import dice_test, die_roll
from tabard.rules.games.edd2.documents.conditions import BLEEDING
from tabard.rules.games.edd2.fights.state import Fight, Fighter, hd_of, health_of, saves_now
from tabard.rules.play.checks import Check
from tabard.rules.play.events import Tone
from tabard.rules.play.referee import Referee

_BLEEDING = die_roll("bleeding", 2, ("holds on", "bleeds"))


def lose_health(
    fight: Fight, fighter: Fighter, amount: int, referee: Referee, wounding: int = 0
) -> None:
    """`wounding` is the part of `amount` that only rest heals. A mass passes any excess on."""
    if amount <= 0 or fighter.status is Status.DEAD:
        return
    state = fighter.state
    fed = min(state.fed, amount)
    stolen = min(state.stolen, amount - fed)
    state.fed -= fed
    state.stolen -= stolen
    rest = amount - fed - stolen
    if state.massed:
        killed, state.damage = divmod(state.damage + rest, fighter.profile.health_levels)
        referee.note("{who} takes {amount}", Tone.HARM, who=fighter, amount=amount)
        remove_from_mass(fight, fighter, killed, referee)
        return
    state.wounding += min(wounding, rest)
    state.damage += rest - min(wounding, rest)
    health = health_of(fighter)
    template = "{who} takes {amount} wounding" if wounding == amount else "{who} takes {amount}"
    referee.note(
        template + ": health {health}", Tone.HARM, who=fighter, amount=amount, health=health
    )
    if health <= 0:
        knock_out(fight, fighter, referee)
        roll_to_survive(fight, fighter, referee)


def roll_to_survive(fight: Fight, fighter: Fighter, referee: Referee) -> None:
    if not referee.check(fighter, survival_check(fighter)).success:
        kill(fight, fighter, referee)
    elif not fighter.has(BLEEDING):
        impose(fight, fighter, Condition(BLEEDING), referee)


def survival_check(fighter: Fighter) -> Check:
    return dice_test("survival save", saves_now(fighter).dice + health_of(fighter))


def roll_system_shock(fight: Fight, fighter: Fighter, referee: Referee) -> None:
    if not referee.check(fighter, dice_test("system shock", saves_now(fighter).dice)).success:
        kill(fight, fighter, referee)


def bleed(fight: Fight, fighter: Fighter, referee: Referee) -> None:
    if not referee.check(fighter, _BLEEDING).success:
        lose_health(fight, fighter, 1, referee)


def remove_from_mass(fight: Fight, mass: Fighter, number: int, referee: Referee) -> None:
    """Take `number` of a mass out of the fight. One that is wiped out counts its dead."""
    number = min(number, mass.count)
    if not mass.able or (mass.count and not number):
        return
    mass.count -= number
    mass.state.fallen += number
    template = "{who} loses {number}, and has {left} left"
    referee.note(template, Tone.HARM, who=mass, number=number, left=mass.count)
    if not mass.count:
        mass.status, mass.count = Status.DEAD, mass.state.fallen
        mass.state.fallen = mass.state.damage = 0
        release_victims(fight, mass, referee)


def knock_out(fight: Fight, fighter: Fighter, referee: Referee) -> None:
    if fighter.able:
        fighter.status = Status.DOWN
        referee.note("{who} falls unconscious", Tone.HARM, who=fighter)
        release_victims(fight, fighter, referee)


def kill(fight: Fight, target: Fighter, referee: Referee) -> None:
    if target.state.massed:
        remove_from_mass(fight, target, 1, referee)
        return
    target.status = Status.DEAD
    target.conditions = [each for each in target.conditions if each.entry and each.entry.modifiers]
    fight.setup.fit(target)
    referee.note("{who} dies", Tone.HARM, who=target)
    release_victims(fight, target, referee)


def release_victims(fight: Fight, holder: Fighter, referee: Referee) -> None:
    if holder.imposes:
        release(fight, holder, "its source falls", referee)


def drain_hd(fight: Fight, fighter: Fighter, amount: int, referee: Referee) -> None:
    if fighter.state.massed:
        lose_health(fight, fighter, min(amount, health_of(fighter)), referee)
        return
    fighter.state.drained_hd += amount
    referee.note("{who} is drained to HD {hd}", Tone.HARM, who=fighter, hd=hd_of(fighter))
    if hd_of(fighter) <= 0:
        knock_out(fight, fighter, referee)
        referee.note("{who} will die soon unless the HD return", Tone.PROMPT, who=fighter)


def cure(fight: Fight, fighter: Fighter, amount: int, referee: Referee) -> int:
    """Heal by magic, which leaves wounding damage. Returns what was not needed."""
    if fighter.status is Status.DEAD:
        return 0
    healed = min(amount, fighter.state.damage)
    fighter.state.damage -= healed
    if healed:
        template = "{who} regains {amount}: health {health}"
        referee.note(template, Tone.SUCCESS, who=fighter, amount=healed, health=health_of(fighter))
    if amount > healed and fighter.state.wounding:
        referee.note("Only rest heals the wounding damage of {who}", who=fighter)
    come_round(fight, fighter, referee)
    return amount - healed


def gain_health(
    fight: Fight, fighter: Fighter, amount: int, referee: Referee, *, fades: bool
) -> None:
    """Heal, and keep what is over the maximum as excess."""
    if excess := cure(fight, fighter, amount, referee):
        if fades:
            fighter.state.fed += excess
        else:
            fighter.state.stolen += excess
        template = "{who} gains {amount} in excess: health {health}"
        referee.note(template, Tone.SUCCESS, who=fighter, amount=excess, health=health_of(fighter))
        come_round(fight, fighter, referee)


def fade_excess(fight: Fight, fighter: Fighter, referee: Referee, minutes: int = 1) -> None:
    """Each minute takes one level of the excess gained by feeding."""
    if faded := min(minutes, fighter.state.fed):
        fighter.state.fed -= faded
        referee.note("Excess health of {who} fades by {amount}", who=fighter, amount=faded)
        if health_of(fighter) <= 0:
            knock_out(fight, fighter, referee)


def come_round(fight: Fight, fighter: Fighter, referee: Referee) -> None:
    if health_of(fighter) > 0:
        lift(fight, fighter, BLEEDING, referee)
        if fighter.status is Status.DOWN and hd_of(fighter) > 0:
            fighter.status = Status.ABLE
            referee.note("{who} comes round", Tone.SUCCESS, who=fighter)


def set_health(fight: Fight, fighter: Fighter, value: int, referee: Referee) -> None:
    """A correction, for which nothing is rolled. A mass's `value` is how many stand."""
    state = fighter.state
    if state.massed:
        if value <= 0:
            remove_from_mass(fight, fighter, fighter.count, referee)
            return
        state.fallen, fighter.count = max(0, state.fallen + fighter.count - value), value
    else:
        lost = fighter.profile.health_levels - value
        state.wounding = max(0, min(state.wounding, lost))
        state.damage, state.stolen, state.fed = max(0, lost) - state.wounding, max(0, -lost), 0
    if value <= 0:
        knock_out(fight, fighter, referee)
        return
    if fighter.status is Status.DEAD:
        fighter.status = Status.DOWN
    come_round(fight, fighter, referee)
