"""Food and light, taken from whoever has them or from the chest."""

import re
from collections.abc import Sequence

from tabard.rules.campaigns.party import Deed, Gathering
from tabard.rules.campaigns.records import Burning, time_text
from tabard.rules.documents import paths
from tabard.rules.documents.containers import Kit
from tabard.rules.documents.durations import parse_duration
from tabard.rules.documents.fields import Choice, Field, Kind, choice, one_of
from tabard.rules.errors import TabardError
from tabard.rules.fights.state import AnyFighter
from tabard.rules.play.events import Tone
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee

RATION = "ration"
RATIONS, PROVIDED, NO_FOOD = "rations", "provided", "none"
FOOD = one_of(
    "party_food",
    "Food",
    (Choice(RATIONS, "Their rations"), Choice(PROVIDED, "Provided"), Choice(NO_FOOD, "None")),
)
CHEST = "Chest"

_LIGHT = choice("light", "Light", 0)
_LASTS: Field[str] = Field("lasts", "Burns for", Kind.DURATION, "1 hour")


def is_called(name: str, word: str) -> bool:
    return re.search(rf"\b{word}(e?s)?\b", name, re.IGNORECASE) is not None


def count(party: Gathering, word: str, holders: Sequence[AnyFighter] | None = None) -> int:
    """How many the `holders` carry; or without any, the whole party with its chest."""
    sheets = map(party.sheet, party.fight.fighters if holders is None else holders)
    carried = (it for sheet in sheets for it in Kit(sheet).items.values() if it.carried)
    stored = party.campaign.chest if holders is None else ()
    carrying = sum(it.quantity for it in carried if is_called(it.name, word))
    return carrying + sum(it.quantity for it in stored if is_called(it.name, word))


def use_one(party: Gathering, user: AnyFighter | None, word: str) -> tuple[str, str] | None:
    """Their own, else the chest's, else a companion's. Returns its name, and whose it was."""
    if user and (name := _from_gear(party, user, word)):
        return name, user.name
    for place, item in enumerate(party.campaign.chest):
        if is_called(item.name, word):
            take_from_chest(party, place, 1)
            return item.name, "the chest"
    for other in party.fight.fighters:
        if name := _from_gear(party, other, word):
            return name, other.name
    return None


def take_from_chest(party: Gathering, place: int, quantity: int) -> None:
    if left := party.campaign.chest[place].quantity - quantity:
        party.campaign = paths.put(party.campaign, ("chest", place, "quantity"), left)
    else:
        party.campaign = paths.remove(party.campaign, ("chest", place))


def _from_gear(party: Gathering, holder: AnyFighter, word: str) -> str:
    kit = Kit(party.sheet(holder))
    for item in kit.items.values():
        if item.at_hand and is_called(item.name, word):
            at = (*kit.paths[item.id], "quantity")
            party.put(holder, paths.put(party.sheet(holder), at, item.quantity - 1))
            return item.name
    return ""


def is_unfed(party: Gathering, fighter: AnyFighter) -> bool:
    has_eaten = fighter.member in party.campaign.fed
    return fighter.living and party.evening.needs_food(fighter) and not has_eaten


def feed(party: Gathering, fighter: AnyFighter, food: str, referee: Referee) -> bool:
    """Give them a day's food, if they need it. Returns whether they now have enough."""
    if not is_unfed(party, fighter):
        return True
    if food == NO_FOOD:
        return False
    if food == RATIONS and party.campaign.meals:
        party.change(meals=party.campaign.meals - 1)
        party.tell(fighter.name, "eats from the open rations", referee)
    elif food == RATIONS:
        if (found := use_one(party, fighter, RATION)) is None:
            party.tell(fighter.name, "has nothing to eat", referee, Tone.HARM)
            return False
        party.change(meals=party.evening.meals_in(found[0]) - 1)
        source = "" if found[1] == fighter.name else f", from {found[1]}"
        party.tell(fighter.name, f"eats {found[0]}{source}", referee)
    party.change(fed=(*party.campaign.fed, fighter.member))
    party.evening.eats(party.fight, fighter, referee)
    return True


def usual_food(party: Gathering) -> str:
    """A party that carries no rations is taken to find its food, unless the game has hunger."""
    has_any = party.campaign.meals or count(party, RATION)
    return RATIONS if has_any or party.evening.has_hunger else PROVIDED


class Eat(Deed):
    key, label, verb, icon = "eat", "Eat", "Eat", "apple"

    def fields(self, party: Gathering, move: Move) -> Sequence[Field]:
        return [FOOD.among(FOOD.choices[:2], usual_food(party))]

    def perform(self, party: Gathering, move: Move, referee: Referee) -> None:
        for fighter in party.chosen:
            if not is_unfed(party, fighter):
                party.tell(fighter.name, "needs no food today", referee)
            elif feed(party, fighter, move[FOOD], referee) and move[FOOD] == PROVIDED:
                party.tell(fighter.name, "eats", referee)


class StrikeALight(Deed):
    """A negative choice puts out one that is burning."""

    key, label, verb, icon = "light", "Light", "Do it", "flame"
    takes_a_selection = False

    def fields(self, party: Gathering, move: Move) -> Sequence[Field]:
        kinds = party.evening.lights
        offered = [
            Choice(number, f"{each.name} ({count(party, each.fuel)} {each.fuel} left)")
            for number, each in enumerate(kinds)
        ]
        offered += (
            Choice(-number, f"Put out the {each.name.lower()}")
            for number, each in enumerate(party.campaign.lights, 1)
        )
        if not 0 <= move[_LIGHT] < len(kinds):
            return [_LIGHT.among(offered)]
        return [_LIGHT.among(offered), _LASTS.starting_at(kinds[move[_LIGHT]].lasts)]

    def perform(self, party: Gathering, move: Move, referee: Referee) -> None:
        if move[_LIGHT] < 0:
            place = -move[_LIGHT] - 1
            party.tell(party.campaign.lights[place].name, "is put out", referee)
            party.campaign = paths.remove(party.campaign, ("lights", place))
            return
        kind, clock, lasts = party.evening.lights[move[_LIGHT]], party.fight.clock, move[_LASTS]
        duration = parse_duration(lasts)
        if duration is None or not duration.amount.isdecimal():
            raise TabardError("Type how long it burns, such as 1 hour.")
        seconds = clock.rounds(int(duration.amount), duration.unit) * clock.round_seconds
        out_at = party.campaign.now + seconds
        # By way of `change`, a time past the end of the clock is refused in words.
        light = paths.change(Burning(name=kind.name, out_at=0), out_at=out_at)
        party.change(lights=(*party.campaign.lights, light))
        party.tell(kind.name, f"burns until {time_text(out_at)}", referee)
        if found := use_one(party, None, kind.fuel):
            party.tell(kind.name, f"uses {found[0]}, from {found[1]}", referee)
        else:
            party.tell(kind.name, f"nobody lists any {kind.fuel}, so none is used", referee)
