"""What Earthdawn adds to a campaign's evening."""

from collections.abc import Sequence

from tabard.rules.campaigns.evening import Evening, Figures, Rest, texts
from tabard.rules.campaigns.party import Deed, Gathering
from tabard.rules.campaigns.passing_time import clock_fields, clock_outlook, spend, tell_the_time
from tabard.rules.documents import paths
from tabard.rules.documents.fields import Field, integer
from tabard.rules.fights.powers.actions import POWER
from tabard.rules.games.earthdawn.documents.sheets import Character
from tabard.rules.games.earthdawn.fights import health, spells
from tabard.rules.games.earthdawn.fights.state import Fight, Fighter
from tabard.rules.games.earthdawn.play.rest import HOW, NIGHT, RESTED, TEST
from tabard.rules.games.earthdawn.values import advancement
from tabard.rules.games.earthdawn.values.attributes import as_things_stand
from tabard.rules.play.checks import Outlook
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee
from tabard.rules.text import plural
from tabard.rules.values.terms import Derived

_MOST_WEAVINGS = 30
_MINUTES_A_RITUAL = 30
_NIGHT = Rest("A night", Move("recover", {HOW.key: NIGHT}), 8, "hour")
_AN_HOUR = Move("recover", {HOW.key: TEST, RESTED.key: True})


class KarmaRitual(Deed):
    """The adepts perform theirs at the same time, and half an hour passes for everyone."""

    key, label, verb, icon = "ritual", "Karma Ritual", "Perform it", "flame-kindling"

    def fields(self, party: Gathering, move: Move) -> Sequence[Field]:
        points = (self._points(party, it) for it in party.chosen if not self._hindrance(party, it))
        return [*points, *clock_fields(party, self._rounds(party))]

    def refusal(self, party: Gathering, move: Move) -> str:
        hindrances = [self._hindrance(party, each) for each in party.chosen]
        if all(hindrances):
            return super().refusal(party, move) or " ".join(dict.fromkeys(hindrances))
        return "" if any(self._bought(party, move).values()) else "Type how many points they buy."

    def outlook(self, party: Gathering, move: Move) -> Sequence[Outlook]:
        return clock_outlook(party, self._rounds(party))

    def perform(self, party: Gathering, move: Move, referee: Referee) -> None:
        bought = self._bought(party, move)
        for fighter in party.chosen:
            if hindrance := self._hindrance(party, fighter):
                party.tell(fighter.name, hindrance, referee)
            elif points := bought[fighter.id]:
                purchase = advancement.karma_purchase(_derived(party, fighter), points)
                sheet = paths.append(party.sheet(fighter), ("ledger",), purchase.line(party.today))
                party.put(fighter, paths.change(sheet, ritual_done=True))
                party.tell(fighter.name, f"+{purchase.name} for {purchase.cost} Legend", referee)
        spend(party, self._rounds(party), move, referee, {})
        tell_the_time(party, referee)

    def _rounds(self, party: Gathering) -> int:
        return party.fight.clock.rounds(_MINUTES_A_RITUAL, "minute")

    def _hindrance(self, party: Gathering, fighter: Fighter) -> str:
        sheet, derived = party.setup.members[fighter.member].sheet, _derived(party, fighter)
        if not isinstance(sheet, Character):
            return "A creature buys no Karma."
        return advancement.ritual_refusal(sheet, derived, is_conscious=fighter.able)

    def _points(self, party: Gathering, fighter: Fighter) -> Field[int]:
        """At first, as many as they can pay for."""
        derived = _derived(party, fighter)
        most = advancement.most_ritual_karma(party.sheet(fighter), derived)
        affordable = max(0, derived.number("legend_left")) // max(1, derived.number("karma_cost"))
        label = f"Karma for {fighter.name}"
        return integer(f"karma:{fighter.member}", label, min(most, affordable), 0, most)

    def _bought(self, party: Gathering, move: Move) -> dict[int, int]:
        adepts = (each for each in party.chosen if not self._hindrance(party, each))
        return {each.id: move[self._points(party, each)] for each in adepts}


def _derived(party: Gathering, fighter: Fighter) -> Derived:
    return party.setup.derive(fighter.member, fighter.conditions)


class EarthdawnEvening(Evening):
    helps = ("cast", "power", "attune")
    heals = ("recover", "effect")
    harms = ("damage", "effect")
    checks = ("test",)
    day = _NIGHT._replace(label="Whole days", awake=16, repeats=True)
    rests = (_NIGHT, Rest("An hour and a Recovery Test", _AN_HOUR, 1, "hour"), day)
    deeds = (KarmaRitual(),)

    def figures(self, sheet: Character, derived: Derived) -> Figures:
        left, total, carried, most, pace = texts(
            derived, "legend_left", "legend_total", "carried", "carry", "combat_movement"
        )
        step = max(1, as_things_stand(derived.value("step", "PER"), derived).value)
        spell, social = texts(derived, "spell_defense", "social_defense")
        secret = [("PER step", str(step)), ("Spell Def.", spell), ("Social Def.", social)]
        return Figures(f"{left} Legend", f"of {total}", f"{carried} of {most}", pace, secret)

    def resources(self, fight: Fight, fighter: Fighter) -> Sequence[str]:
        tests = max(0, health.recovery_of(fight, fighter).tests_left)
        return [*super().resources(fight, fighter), plural(tests, "Recovery Test")]

    def at_once(self, fields: Sequence[Field]) -> Sequence[Field]:
        ways = (
            it.among(way for way in it.choices if way.value != NIGHT) if it.key == HOW.key else it
            for it in fields
        )
        return [each for each in ways if each.key != RESTED.key]

    def help(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        """A spell's threads are woven first, with as many tries as they take."""
        action = fight.combat.action[move.action]
        casting = fighter.profile.spells.get(move[POWER]) if action.key == "cast" else None
        for _ in range(_MOST_WEAVINGS):
            is_the_last = casting is None or not spells.threads_lacking(fighter, casting.spell)
            action.perform(fight, fighter, move, referee)
            if is_the_last or not fighter.able:
                return


EVENING = EarthdawnEvening()
