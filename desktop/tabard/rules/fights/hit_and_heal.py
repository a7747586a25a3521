"""A number of damage or healing that the GM calls out, for games with no action of their own."""

from collections.abc import Sequence

from tabard.rules.documents.fields import Choice, Field, any_of, choice, choices
from tabard.rules.documents.tags import tag_set
from tabard.rules.fights.actions import Action, Timing, refusal_if_dead
from tabard.rules.fights.powers import effects
from tabard.rules.fights.state import Fight, Fighter, P, S, T
from tabard.rules.layout.play import AMOUNT
from tabard.rules.play.checks import Outlook, blow_outlooks
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee

_TYPE = choice("type", "Type", "")
_COUNTS_AS = any_of("counts_as", "Counts as")


class _ByAmount(Action[P, S, T]):
    timing = Timing.ANY_TIME
    outside_fights = True

    def refusal(self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move) -> str:
        return refusal_if_dead(fighter)


class TakeHit(_ByAmount[P, S, T]):
    key = "take_hit"
    label = "Take a hit"
    verb = "Take it"

    def fields(self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move) -> Sequence[Field]:
        types = choices(fight.setup.system.vocabulary.damage_types)
        return (
            AMOUNT.labelled("Damage"),
            _TYPE.among([Choice("", "A plain blow"), *types]),
            _COUNTS_AS.among(choices(fight.combat.powers.improvised_tags)),
        )

    def outlook(
        self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move
    ) -> Sequence[Outlook]:
        rules = fight.combat.powers
        odds = rules.damage_odds(fight, fighter, move[AMOUNT], _kinds(move))
        return blow_outlooks((p, n, rules.chance_to_fell(fight, fighter, n)) for p, n in odds)

    def perform(
        self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move, referee: Referee
    ) -> None:
        effects.harm(fight, None, fighter, move[AMOUNT], _kinds(move), referee)


def _kinds(move: Move) -> frozenset[str]:
    return tag_set([move[_TYPE], *move[_COUNTS_AS]])


class BeHealed(_ByAmount[P, S, T]):
    key = "be_healed"
    label = "Be healed"
    verb = "Heal"

    def fields(self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move) -> Sequence[Field]:
        return (AMOUNT.labelled("Healing"),)

    def outlook(
        self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move
    ) -> Sequence[Outlook]:
        taken = fight.combat.health(fighter).damage
        return [Outlook("Heals at most", str(min(move[AMOUNT], taken)))]

    def perform(
        self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move, referee: Referee
    ) -> None:
        fight.combat.heal(fight, fighter, move[AMOUNT], referee)
