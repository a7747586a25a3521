"""What befalls someone at once and takes no action: a hit, a fall, survival checks (6.6, 7.4)."""

from collections.abc import Sequence

from tabard.rules.documents.fields import Field, any_of, choices, integer, one_of
from tabard.rules.documents.tags import MAGIC
from tabard.rules.fights.actions import Timing, refusal_if_dead
from tabard.rules.fights.powers import effects
from tabard.rules.games.dragonnet.dice import d6
from tabard.rules.games.dragonnet.fights import harm
from tabard.rules.games.dragonnet.fights.state import Action, Fight, Fighter
from tabard.rules.games.dragonnet.values.vocabulary import FALLING, PAST_ARMOR, VOCABULARY
from tabard.rules.play.checks import Check, Outlook
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee

_IMPACT = integer("impact", "IMPACT", 10, 0, 9999, "As rolled, before RESISTANCE")
_TYPE = one_of(
    "type",
    "Type",
    choices(VOCABULARY.damage_types),
    hint=f"RESISTANCE does not help against: {', '.join(PAST_ARMOR)}",
)
_COUNTS_AS = any_of("counts_as", "Counts as", choices((MAGIC, "silver")))
_HEIGHT = integer("metres", "Metres", 4, 2, 400, "Onto hard ground; armor does not help")


class TakeHit(Action):
    key = "take_hit"
    label = "Take a hit"
    timing = Timing.ANY_TIME
    help = "IMPACT from something that is not in the fight"
    outside_fights = True
    verb = "Take it"

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        it_matters = fighter.profile.has_guards or fighter.capabilities.occasional
        return (_IMPACT, _TYPE, _COUNTS_AS) if it_matters else (_IMPACT, _TYPE)

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        damage = harm.damage_of(fight, fighter, move[_IMPACT], self._kinds(move))
        injury, falls = (
            fighter.state.injury,
            fight.combat.powers.chance_to_fell(fight, fighter, damage),
        )
        return (
            Outlook("INJURY", f"{injury} → {injury + damage}"),
            Outlook.chance("Puts them down", falls),
        )

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        effects.harm(fight, None, fighter, move[_IMPACT], self._kinds(move), referee)

    def _kinds(self, move: Move) -> set[str]:
        return {move[_TYPE], *move[_COUNTS_AS]}


class Fall(Action):
    key = "fall"
    label = "Fall"
    timing = Timing.ANY_TIME
    outside_fights = True
    verb = "Roll"

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        return (_HEIGHT,)

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        return harm.impact_outlooks(fight, fighter, self._damage(move).totals(), {FALLING})

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        damage = referee.check(fighter, self._damage(move)).total
        effects.harm(fight, None, fighter, damage, {FALLING}, referee)

    def _damage(self, move: Move) -> Check:
        return Check("falling", d6(move[_HEIGHT] // 2))


class SurvivalChecks(Action):
    key = "survival"
    label = "Make survival checks"
    timing = Timing.ANY_TIME
    help = "For INJURY that was typed in"
    outside_fights = True
    verb = "Roll"

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return fight.at_rest

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        is_due = fighter.profile.survival.is_at_risk(fighter.state.injury)
        return refusal_if_dead(fighter) if is_due else "INJURY is too low to need a check."

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        survival, injury = fighter.profile.survival, fighter.state.injury
        lives = Outlook.chance("Lives", survival.chance_to_live(injury))
        if not fighter.able:
            return [lives]
        return [Outlook.chance("Stays up", 1 - survival.chance_to_fall(injury)), lives]

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        harm.check_survival(fight, fighter, referee)
