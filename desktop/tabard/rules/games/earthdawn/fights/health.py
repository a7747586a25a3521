"""What damage does to a fighter: Wounds, knockdown, and falling or waking."""

from tabard.rules.fights.clock import pass_time_for
from tabard.rules.fights.conditions import end, end_when, impose, lift, release
from tabard.rules.fights.powers import uses
from tabard.rules.fights.state import Condition, Status
from tabard.rules.games.earthdawn.dice import step_check
from tabard.rules.games.earthdawn.documents.vocabulary import (
    KNOCKED_DOWN,
    SPARE_RECOVERY_TEST,
    UNTIL_A_RECOVERY_TEST,
)
from tabard.rules.games.earthdawn.fights.situation import is_down, step_modifiers
from tabard.rules.games.earthdawn.fights.state import Fight, Fighter, being
from tabard.rules.games.earthdawn.play.health import Vitality
from tabard.rules.games.earthdawn.play.profile import Ability
from tabard.rules.games.earthdawn.play.rest import HOW, NIGHT, RESTED, TEST, Recovery
from tabard.rules.play.checks import Check
from tabard.rules.play.events import Tone
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee

_HOURS_A_NIGHT = 8
_STATUS = {
    Vitality.CONSCIOUS: Status.ABLE,
    Vitality.UNCONSCIOUS: Status.DOWN,
    Vitality.COMA: Status.DOWN,
    Vitality.DEAD: Status.DEAD,
}


def follow_up(fight: Fight, fighter: Fighter, before: Vitality, referee: Referee) -> None:
    """Bring the status into line with a change of vitality. Without one, the GM's mark stays."""
    if not being(fighter).report(before, referee) or not fighter.present:
        return
    if fighter.status is Status.DEAD and before is not Vitality.DEAD:
        return
    fighter.status = _STATUS[being(fighter).vitality]
    if before is Vitality.CONSCIOUS:
        fighter.state.fell_in = fight.round
    elif fighter.able and not fight.at_rest:
        knock_down(fight, fighter, referee)  # They wake where they lay.


def _is_up(fight: Fight, fighter: Fighter) -> bool:
    return not fighter.has(KNOCKED_DOWN) and not is_down(fight, fighter)


def knock_down(fight: Fight, fighter: Fighter, referee: Referee) -> None:
    if _is_up(fight, fighter):
        fighter.state.round.freshly_down = fighter.id in fight.at_once
        impose(fight, fighter, Condition(KNOCKED_DOWN), referee)


def stand_up(fight: Fight, fighter: Fighter, referee: Referee) -> None:
    fighter.state.round.freshly_up = fighter.id in fight.at_once
    lift(fight, fighter, KNOCKED_DOWN, referee)


def knockdown_test(
    fight: Fight, fighter: Fighter, difficulty: int, about: str = ""
) -> Check | None:
    """None if there is nothing to test."""
    if difficulty <= 0 or not fighter.able or not _is_up(fight, fighter):
        return None
    return being(fighter).knockdown_test(
        step_modifiers(fight, fighter, "Knockdown"), difficulty, about
    )


def resist_knockdown(
    fight: Fight, fighter: Fighter, difficulty: int, referee: Referee, about: str = ""
) -> None:
    test = knockdown_test(fight, fighter, difficulty, about)
    if test and not referee.check(fighter, test).success:
        knock_down(fight, fighter, referee)


def hurt(
    fight: Fight,
    fighter: Fighter,
    damage: int,
    referee: Referee,
    *,
    stun: bool = False,
    push: int = 0,
) -> None:
    """One blow that is past armor. `push` adds to the Difficulty of any Knockdown Test."""
    victim = being(fighter)
    before = victim.vitality
    wounded = victim.suffer(damage, referee, stun=stun)
    if victim.vitality is Vitality.DEAD and before is not Vitality.DEAD:
        _life_check(fighter, referee)
    follow_up(fight, fighter, before, referee)
    if wounded:
        if fighter.id in fight.at_once:
            fighter.state.round.fresh_wounds += 1
        difficulty, about = victim.knockdown_difficulty(damage), victim.knockdown_reason(damage)
        about += f", + {push} for the charge" if push else ""
        resist_knockdown(fight, fighter, difficulty + push, referee, about)


def _life_check(fighter: Fighter, referee: Referee) -> None:
    victim, talent = being(fighter), fighter.profile.by_use.get("life check")
    if talent and Recovery(victim).tests_left > 0:
        victim.body.recovery_tests_used += 1
        test = step_check(victim.profile.table, talent.name, ((talent.name, talent.step),))
        victim.set_damage(victim.body.damage - referee.check(fighter, test).total)
        template = "{who} spends a Recovery Test on it: Current Damage {now}"
        referee.note(template, Tone.SUCCESS, who=fighter, now=victim.body.damage)


def strain(fight: Fight, fighter: Fighter, amount: int, cause: str, referee: Referee) -> None:
    if amount:
        before = being(fighter).vitality
        being(fighter).strain(amount, cause, referee)
        follow_up(fight, fighter, before, referee)


def pay(fight: Fight, fighter: Fighter, ability: Ability, karma_die: str, referee: Referee) -> None:
    """The Karma and Strain of a test that has been rolled."""
    if fighter.imposes and ability.id != "Initiative":
        break_concentration(fight, fighter, referee)
    if karma_die or ability.strain:
        before = being(fighter).vitality
        being(fighter).pay(ability, karma_die, referee)
        follow_up(fight, fighter, before, referee)


def break_concentration(fight: Fight, fighter: Fighter, referee: Referee) -> None:
    """Any other test ends what an injury would."""
    release(fight, fighter, "its source is hurt", referee)


def set_damage(fight: Fight, fighter: Fighter, value: int, referee: Referee) -> None:
    before = being(fighter).vitality
    being(fighter).set_damage(value)
    follow_up(fight, fighter, before, referee)


def recovery_of(fight: Fight, fighter: Fighter) -> Recovery:
    spare = SPARE_RECOVERY_TEST in fighter.tags
    if fight.at_rest:
        # Between fights there is time to get up and to make a light.
        return Recovery(being(fighter), has_spare=spare)
    fell_in = fighter.state.fell_in
    to_wait = 0 if fell_in is None else fell_in + fight.clock.rounds(1, "minute") - fight.round
    return Recovery(
        being(fighter),
        step_modifiers(fight, fighter, "Recovery"),
        at_leisure=False,
        has_spare=spare,
        rounds_to_wait=to_wait,
        talent_steps=step_modifiers(fight, fighter),
    )


def recover(fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
    if move[HOW] == NIGHT:
        end_when(fight, fighter, "the fight ends", referee)
        pass_time_for(fight, fighter, fight.clock.rounds(_HOURS_A_NIGHT, "hour"), referee)
        uses.renew(fighter)
    elif move[RESTED]:
        pass_time_for(fight, fighter, fight.clock.rounds(1, "hour"), referee)
    if not fighter.living:
        return
    before, damage = being(fighter).vitality, fighter.state.body.damage
    recovery_of(fight, fighter).perform(move, referee)
    follow_up(fight, fighter, before, referee)
    if move[HOW] == NIGHT and being(fighter).vitality is Vitality.CONSCIOUS:
        fighter.status = Status.ABLE
    if move[HOW] in (TEST, NIGHT) and fighter.state.body.damage < damage:
        for condition in tuple(fighter.conditions):
            if UNTIL_A_RECOVERY_TEST in condition.tags:
                end(fight, fighter, condition, referee)
