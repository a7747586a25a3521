"""A tally put into names and words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tabard.forecast.referees import LoggingReferee, QuickReferee
from tabard.forecast.scenario import Scenario, watched
from tabard.forecast.tally import Tally
from tabard.forecast.verdict import verdict_text
from tabard.rules.fights import roster
from tabard.rules.fights.autoplay import left_out
from tabard.rules.play.events import Event
from tabard.rules.text import percent_text


@dataclass(frozen=True, slots=True)
class Cast:
    """What is known of a scenario before any fight is played."""

    sides: list[str]
    characters: list[str]
    abilities: dict[str, list[str]]
    """By the sheet's title."""

    @classmethod
    def of(cls, scenario: Scenario) -> "Cast":
        referee = QuickReferee(0, 0)
        later = (roster.muster(setup, referee) for setup in scenario.setups[1:])
        fights = [scenario.start or roster.muster(scenario.setups[0], referee), *later]
        abilities: dict[str, list[str]] = {}
        for fight in fights:
            for member, fighter in {it.member: it for it in fight.fighters}.items():
                known = abilities.setdefault(fight.setup.members[member].sheet.title, [])
                known += [it for it in left_out.abilities(fight, fighter) if it not in known]
        names = dict.fromkeys(fighter.name for fight in fights for fighter in watched(fight))
        return cls(scenario.side_names(), list(names), abilities)

    def unused(self, tally: Tally) -> dict[str, list[str]]:
        """By sheet, the abilities that the simulated fighters never used."""
        unused = {
            title: [name for name in names if (title, name) not in tally.abilities_used]
            for title, names in self.abilities.items()
        }
        return {title: names for title, names in unused.items() if names}


def win_text(tally: Tally, side: int) -> str:
    return f"{percent_text(tally.win(side))} ± {100 * tally.margin(tally.win(side)):.1f}"


def premises(scenario: Scenario) -> Iterator[str]:
    """How the scenario differs from its first encounter played from the start."""
    if scenario.start and scenario.start.round:
        yield f"from round {scenario.start.round}"
    yield from (f"then {setup.encounter.title}" for setup in scenario.setups[1:])


def unused_lines(cast: Cast, tally: Tally) -> Iterator[str]:
    return (
        f"Not used by {name}: {', '.join(abilities)}"
        for name, abilities in cast.unused(tally).items()
    )


def as_lines(cast: Cast, tally: Tally, *given: str) -> list[str]:
    def share(count: int) -> str:
        return percent_text(count / tally.fights)

    return [
        ", ".join(
            [f"{tally.fights:,} fights, of {tally.mean_rounds:.1f} rounds on average", *given]
        ),
        *(f"Win for {name}: {win_text(tally, side)}" for side, name in enumerate(cast.sides)),
        f"Draw: {percent_text(tally.win(None))}",
        *(
            f"{n}: falls {share(tally.falls[n])}, dies {share(tally.deaths[n])}"
            for n in cast.characters
        ),
        f"Someone dies: {percent_text(tally.anyone_dies)}",
        verdict_text(tally),
        *unused_lines(cast, tally),
    ]


def as_data(cast: Cast, tally: Tally) -> dict[str, Any]:
    return {
        "fights": tally.fights,
        "sides": {
            name: {"win": tally.win(side), "margin": tally.margin(tally.win(side))}
            for side, name in enumerate(cast.sides)
        },
        "draw": tally.win(None),
        "mean_rounds": tally.mean_rounds,
        "characters": {
            name: {
                "falls": tally.falls[name] / tally.fights,
                "dies": tally.deaths[name] / tally.fights,
            }
            for name in cast.characters
        },
        "anyone_dies": tally.anyone_dies,
        "anyone_helpless": tally.anyone_helpless,
        "health_lost": tally.mean_health_lost,
        "powers_used": tally.mean_powers_used,
        "rounds": {str(length): share for length, share in tally.rounds_spread().items()},
        "unused": cast.unused(tally),
    }


def log_of(scenario: Scenario, seed: int, number: int) -> list[Event]:
    referee = LoggingReferee(seed, number)
    scenario.play(referee)
    return referee.events
