"""Tests, surprise, light and standing orders: what the table settles besides attacks."""

from collections.abc import Sequence

from tabard.rules.documents.fields import Choice, Field, choice, flag, integer
from tabard.rules.fights.actions import Timing, target_field
from tabard.rules.fights.conditions import impose, lasting, lift
from tabard.rules.fights.state import Condition, Ends
from tabard.rules.games.earthdawn.dice import step_of, steps_text
from tabard.rules.games.earthdawn.documents.entries import Defense
from tabard.rules.games.earthdawn.documents.vocabulary import DEFLECTS, SURPRISED
from tabard.rules.games.earthdawn.fights import health, situation
from tabard.rules.games.earthdawn.fights.actions.basic import MainAction
from tabard.rules.games.earthdawn.fights.dodging import DODGES
from tabard.rules.games.earthdawn.fights.state import Action, Fight, Fighter, being
from tabard.rules.games.earthdawn.play.checks import (
    ABILITY,
    DIFFICULTY,
    MODIFIER,
    AbilityTest,
    ability_field,
)
from tabard.rules.games.earthdawn.play.health import KARMA
from tabard.rules.games.earthdawn.play.profile import Ability
from tabard.rules.play.checks import Outlook
from tabard.rules.play.events import Tone
from tabard.rules.play.moves import Move, by_name
from tabard.rules.play.referee import Referee

_DEFENSES: dict[str, Defense] = {"social": "social", "spell": "spell", "physical": "physical"}
_AVOID_ORDERS = {"ask": "Ask at each hit", "always": "At the first hit", "never": "Never"}
_WHEN = choice("when", "When", "ask")
_SOCIAL = flag("social", "−3 for being off guard")
_SIDE = choice("side", "Off guard", "")
_SURPRISE_DIFFICULTY = integer(
    "difficulty",
    "Difficulty",
    1,
    1,
    999,
    "Usually the lowest Dexterity step among those who appear",
)
_AMBUSH = flag("ambush", "An ambush", hint="Attacks on the surprised are blindsides")
_DARK = flag("dark", "Natural darkness", hint="−3 without night vision")
_MAGICAL = integer(
    "magical", "Magical darkness", 0, 0, 99, "Further steps lost, even with night vision"
)
_AGAINST = choice("against", "Against", "").among(
    [Choice("", "A Difficulty"), *(Choice(d, f"{d.capitalize()} Defense") for d in _DEFENSES)],
)


def _testable(fighter: Fighter) -> dict[str, Ability]:
    """The abilities, with each weapon's Attack and Damage Tests and each spell's Effect Test."""
    abilities = dict(fighter.profile.abilities)
    for weapon in fighter.profile.weapons.values():
        attack, damage = f"attack:{weapon.id}", f"damage:{weapon.id}"
        step = weapon.ability.step + weapon.bonus
        abilities[attack] = weapon.ability._replace(
            id=attack, name=f"{weapon.name} attack", step=step
        )
        abilities[damage] = Ability(damage, f"{weapon.name} damage", weapon.damage)
    for spell, effect_step, _ in fighter.profile.spells.values():
        if effect_step is not None:
            effect = f"effect:{spell.id}"
            abilities[effect] = Ability(effect, f"{spell.name} effect", effect_step)
    return abilities


class MakeTest(Action):
    key = "test"
    label = "Make a test"
    timing = Timing.ANY_TIME
    help = "Any attribute, talent or skill, without taking the action"
    verb = "Roll"
    outside_fights = True

    def abilities(self, fighter: Fighter) -> list[Ability]:
        return list(_testable(fighter).values())

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return (fight.setup.on_sheet or fight.standing(fighter)) and bool(self.abilities(fighter))

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        against, target = move[_AGAINST], fight.target(move)
        fields = [ability_field(self.abilities(fighter))]
        if not fight.setup.on_sheet:
            fields.append(_AGAINST)
        fields.append(target_field(fight, fighter, "Of") if against else DIFFICULTY)
        if against == "social" and target and situation.is_off_guard(target):
            usual = fight.ruleset.on("social_penalties")
            fields.append(_SOCIAL.starting_at(usual))
        return (*fields, *being(fighter).karma_fields(self._ability(fighter, move)), MODIFIER)

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        if move[_AGAINST] and fight.target(move) is None:
            return "There is no target."
        karma_refusal = being(fighter).karma_refusal(self._ability(fighter, move))
        return super().refusal(fight, fighter, move) or karma_refusal

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        return self._test(fight, fighter, move).outlook()

    def describe(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        name, target = self._ability(fighter, move).name, fight.target(move)
        return f"{name} against {target.name}" if target else name

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        test, before = self._test(fight, fighter, move), being(fighter).vitality
        health.break_concentration(fight, fighter, referee)
        is_talent = test.ability.rank and test.ability.id in fighter.profile.abilities
        if test.roll(referee).success and is_talent and not fight.setup.on_sheet:
            referee.note("The GM says what {talent} does", Tone.PROMPT, talent=test.ability.name)
        health.follow_up(fight, fighter, before, referee)

    def _ability(self, fighter: Fighter, move: Move) -> Ability:
        abilities = _testable(fighter)
        return abilities.get(move[ABILITY], abilities["DEX"])

    def _test(self, fight: Fight, fighter: Fighter, move: Move) -> AbilityTest:
        ability = self._ability(fighter, move)
        steps = situation.step_modifiers(fight, fighter, ability.counts_as)
        steps += situation.occasional(fight, fighter, "step", ability.id)
        difficulty, about = move[DIFFICULTY] or None, ""
        if (against := _DEFENSES.get(move[_AGAINST])) and (target := fight.target(move)):
            defense = situation.defense(fight, target, against, social=move[_SOCIAL])
            difficulty, about = step_of(defense), f"against {steps_text(defense)}"
        return AbilityTest(being(fighter), ability, move, steps, difficulty, about)


class UseTalent(MakeTest, MainAction):
    key = "talent"
    label = "Use a talent or skill"
    timing = Timing.DECLARED
    help = "One that takes the action; the GM applies its effect"
    outside_fights = False

    def abilities(self, fighter: Fighter) -> list[Ability]:
        return [
            each
            for each in fighter.profile.abilities.values()
            if each.takes_action and each.is_left_to_the_gm
        ]

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return super().offered(fight, fighter) and MainAction.offered(self, fight, fighter)


class Surprise(Action):
    key = "surprise"
    label = "Check for surprise"
    timing = Timing.OPENING
    help = "Each of those caught off guard makes a Perception Test, or loses the first round"
    for_everyone = True

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return fighter.able

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        sides = by_name(fight.setup.sides.values())
        caught = self._caught(fight, fighter, move)
        others = fight.foes(caught[0]) if caught else []
        lowest = min((other.profile.abilities["DEX"].step for other in others), default=1)
        return (
            _SIDE.among([*sides, Choice("", f"Only {fighter.name}")], fighter.side),
            _SURPRISE_DIFFICULTY.starting_at(max(1, lowest)),
            _AMBUSH,
        )

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        one_of_each = {each.member: each for each in self._caught(fight, fighter, move)}
        checks = ((each, self._test(fight, each, move).check) for each in one_of_each.values())
        return [Outlook.of(f"{each.name} notices", check) for each, check in checks]

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        surprised = Condition(SURPRISED, amount=int(move[_AMBUSH]))
        for each in self._caught(fight, fighter, move):
            if referee.check(each, self._test(fight, each, move).check).success:
                lift(fight, each, SURPRISED, referee)
            else:
                impose(fight, each, lasting(fight, surprised, Ends.ROUND_END), referee)

    def _caught(self, fight: Fight, fighter: Fighter, move: Move) -> list[Fighter]:
        side = move.get(_SIDE, fighter.side)
        return [each for each in fight.on_side(side) if each.able] if side else [fighter]

    def _test(self, fight: Fight, fighter: Fighter, move: Move) -> AbilityTest:
        perception, steps = (
            fighter.profile.abilities["PER"],
            situation.step_modifiers(fight, fighter),
        )
        return AbilityTest(being(fighter), perception, move, steps, move[_SURPRISE_DIFFICULTY])


class SetLight(Action):
    key = "light"
    label = "Light and darkness"
    timing = Timing.ANY_TIME
    help = "For everyone in the fight. The condition In darkness does it for one"
    for_everyone = True

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        state = fight.state
        return (_DARK.starting_at(state.dark), _MAGICAL.starting_at(state.magical_darkness))

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        fight.state.dark, fight.state.magical_darkness = move[_DARK], move[_MAGICAL]
        referee.note("It is dark" if fight.state.dark else "There is no natural darkness")
        if steps := fight.state.magical_darkness:
            referee.note("Magical darkness lowers every step by {steps}", steps=steps)


class AvoidBlowOrders(Action):
    key = "avoid_blow"
    label = "When to Avoid Blow"
    timing = Timing.ANY_TIME
    help = "A standing order. The talent can be tried once a round, and failing it means a fall"

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return DEFLECTS in fighter.tags or not fighter.profile.by_use.keys().isdisjoint(DODGES)

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        orders = (Choice(*order) for order in _AVOID_ORDERS.items())
        fields: list[Field] = [_WHEN.among(orders, fighter.state.avoids)]
        if any(it.takes_karma for use, it in fighter.profile.by_use.items() if use in DODGES):
            fields.append(KARMA.starting_at(fighter.state.avoids_with_karma))
        return fields

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        state = fighter.state
        state.avoids, state.avoids_with_karma = move[_WHEN], move[KARMA]
        referee.note(
            "{who}, Avoid Blow: {when}", who=fighter, when=_AVOID_ORDERS[state.avoids].lower()
        )
