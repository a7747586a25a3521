"""The Unconsciousness and Death checks that close a round (section 7.4.3)."""

from tabard.rules.checks import Check
from tabard.rules.dragonnet.fighters import Fighter
from tabard.rules.dragonnet.tasks import NO_ROLL_MARGIN, TASK_DICE
from tabard.rules.events import Tone
from tabard.rules.fights.state import Status
from tabard.rules.referee import Referee
from tabard.rules.values import Term


def check_survival(fighter: Fighter, referee: Referee) -> None:
    awake, alive = fighter.profile.unconsciousness_base, fighter.profile.death_base
    if fighter.able and awake is not None and _fails(fighter, "Unconsciousness", awake, referee):
        fighter.status = Status.DOWN
        referee.note("{who} falls unconscious", Tone.HARM, who=fighter)
    if _fails(fighter, "Death", alive, referee):
        fighter.status = Status.DEAD
        referee.note(
            "{who} is destroyed" if awake is None else "{who} dies", Tone.HARM, who=fighter
        )


def _fails(fighter: Fighter, name: str, base: int, referee: Referee) -> bool:
    injury = fighter.state.injury
    if base - injury >= NO_ROLL_MARGIN:
        return False
    check = Check(f"{name} check", TASK_DICE, (Term("base", base),), injury)
    return not referee.check(fighter, check).success
