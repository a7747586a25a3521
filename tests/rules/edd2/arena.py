"""edd2 sheets and fights for the tests."""

from functools import partial

from tabard.rules.fights import conditions, rounds
from tabard.rules.fights.encounter import Member
from tabard.rules.fights.state import Condition
from tabard.storage import documents
from tabard.storage.packs import shipped_library
from tests.support import sheets
from tests.support.fights import Script, fight_of, take

hero = partial(sheets.character, "edd2", "Hero", hd=10, weapons=["Sword"])
beast = partial(sheets.creature, "edd2", "Beast", hd=10)


def attacker(sheet=None, **attack):
    return beast(attacks=[{"name": "Claw", **attack}], **(sheet or {}))


def shipped(name):
    listed = shipped_library("edd2").creatures
    return documents.new_sheet("edd2", next(each for each in listed if each["name"] == name))


def mass(name, count):
    return Member(sheet=shipped(name), count=count, massed=True)


def begun(party, foes, *rolls, **options):
    """The fight in round 1, and then its fighters."""
    fight = fight_of(party, foes, options=options)
    play(rounds.advance, fight, *rolls)
    return fight, *fight.fighters


def play(command, fight, *rolls):
    """Run a command that must use exactly these rolls; its referee."""
    script = Script(*rolls)
    command(fight, script)
    assert script.left == []
    return script


def do(fight, fighter, action, *rolls, **args):
    return play(lambda _, script: take(fight, fighter, action, script, **args), fight, *rolls)


def end_turn(fight, *rolls):
    return play(rounds.end_turn, fight, *rolls)


def give(fight, fighter, name):
    conditions.impose(fight, fighter, Condition(name), Script())


def health(fight, fighter):
    return fight.combat.health(fighter).value


def names(fighter):
    return [condition.name for condition in fighter.conditions]


def prompts(script):
    return [event.text for event in script.events if event.tone == "prompt"]
