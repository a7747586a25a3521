"""Rolls and magic from the sheet, outside a fight."""

from collections.abc import Mapping, Sequence

from tabard.rules import paths
from tabard.rules.checks import Check, Outlook
from tabard.rules.edd2.entries import Power, Spell
from tabard.rules.edd2.resistances import DAMAGE_TYPES
from tabard.rules.edd2.rolls import Saves, trial
from tabard.rules.edd2.saves import TESTS, saves_of
from tabard.rules.edd2.sheet import Edd2Sheet
from tabard.rules.events import Tone
from tabard.rules.fields import Choice, Field, any_of, choices, flag, integer, one_of
from tabard.rules.moves import Move
from tabard.rules.parameters import by_name
from tabard.rules.referee import Referee, Roller
from tabard.rules.sheet_actions import SheetAction, Subject
from tabard.rules.values import Derived

Owner = Subject[Edd2Sheet]
Tests = Mapping[str, tuple[str, int]]

MODIFIER = integer("modifier", "Dice modifier", 0, -99, 99)
AGAINST = any_of("types", "Against", choices(DAMAGE_TYPES), "None for a general save")
HARD = flag("hard", "Hard casting", hint="Hands or voice are hindered")


def tests_of(sheet: Edd2Sheet, derived: Derived) -> Tests:
    """The name and the dice of each test that the sheet can make."""
    tests = {what: (label, derived.number(what)) for what, label in TESTS.items()}
    for skill in sheet.skills:
        tests[f"skill:{skill.id}"] = skill.name, derived.number("skill_dice", skill)
    return tests | {"shock": ("System shock", derived.number("save_dice")), "plain": ("Test", 1)}


def trial_fields(tests: Tests) -> Sequence[Field]:
    return one_of("test", "Test", (Choice(key, name) for key, (name, _) in tests.items())), MODIFIER


def chosen_trial(tests: Tests, move: Move) -> Check:
    name, dice = tests[move.text("test")]
    return trial(name, dice + move.integer("modifier"))


def _save(saves: Saves, move: Move) -> Check | None:
    return saves.against(tuple(move.several("types")), move.integer("modifier"))


def save_outlook(saves: Saves, move: Move) -> Outlook:
    check = _save(saves, move)
    return Outlook.of("Success", check) if check else Outlook.chance("Success", 1, "Immune")


def roll_save(who: Roller, saves: Saves, move: Move, referee: Referee) -> None:
    if check := _save(saves, move):
        referee.check(who, check)
    else:
        referee.note("{who} is immune", who=who)


def points_refusal(spell: Spell, points: int, left: int, limit: int) -> str:
    if points > limit and not spell.miracle:
        return f"At most {limit} magic points go into one spell."
    return f"Only {left} magic points are left." if points > left else ""


def points_field(spell: Spell) -> Field:
    return integer("points", "Magic points", spell.points, spell.points, 999)


class RollTest(SheetAction[Edd2Sheet]):
    key = "test"
    label = "Make a test"

    def fields(self, subject: Owner, move: Move) -> Sequence[Field]:
        return trial_fields(tests_of(subject.sheet, subject.derived))

    def outlook(self, subject: Owner, move: Move) -> Sequence[Outlook]:
        return [Outlook.of("Success", self._check(subject, move))]

    def perform(self, subject: Owner, move: Move, referee: Referee) -> Edd2Sheet:
        failed = not referee.check(subject, self._check(subject, move)).success
        if failed and move.text("test") == "shock":
            referee.note("{who} does not survive the shock", Tone.HARM, who=subject)
        return subject.sheet

    def _check(self, subject: Owner, move: Move) -> Check:
        return chosen_trial(tests_of(subject.sheet, subject.derived), move)


class RollSave(SheetAction[Edd2Sheet]):
    key = "save"
    label = "Make a save"

    def fields(self, subject: Owner, move: Move) -> Sequence[Field]:
        return (AGAINST, MODIFIER)

    def outlook(self, subject: Owner, move: Move) -> Sequence[Outlook]:
        return [save_outlook(saves_of(subject.sheet, subject.derived), move)]

    def perform(self, subject: Owner, move: Move, referee: Referee) -> Edd2Sheet:
        roll_save(subject, saves_of(subject.sheet, subject.derived), move, referee)
        return subject.sheet


class CastSpell(SheetAction[Edd2Sheet]):
    key = "cast"
    label = "Cast a spell"
    verb = "Cast"

    def offered(self, subject: Owner) -> bool:
        return bool(subject.sheet.spells)

    def fields(self, subject: Owner, move: Move) -> Sequence[Field]:
        spell = self._spell(subject, move)
        which = one_of("spell", "Spell", by_name(subject.sheet.spells))
        return (which, points_field(spell), *(() if spell.hard else (HARD,)))

    def refusal(self, subject: Owner, move: Move) -> str:
        left, limit = map(subject.derived.number, ("magic_left", "spell_limit"))
        return points_refusal(self._spell(subject, move), move.integer("points"), left, limit)

    def outlook(self, subject: Owner, move: Move) -> Sequence[Outlook]:
        check = self._check(subject, move)
        return [Outlook.of("Success", check) if check else Outlook.chance("Success", 1)]

    def perform(self, subject: Owner, move: Move, referee: Referee) -> Edd2Sheet:
        spell, points = self._spell(subject, move), move.integer("points")
        template = "{who} casts {spell}; magic points spent: {points}"
        referee.note(template, who=subject, spell=spell.name, points=points)
        check = self._check(subject, move)
        if check and not referee.check(subject, check).success:
            referee.note("The spell fails, and {who} is stunned", Tone.HARM, who=subject)
        return paths.change(subject.sheet, magic_spent=subject.sheet.magic_spent + points)

    def _spell(self, subject: Owner, move: Move) -> Spell:
        spells = subject.sheet.spells
        return next((spell for spell in spells if spell.id == move.text("spell")), spells[0])

    def _check(self, subject: Owner, move: Move) -> Check | None:
        if self._spell(subject, move).hard or move.flag("hard"):
            return trial("hard casting", subject.derived.number("hard_casting_dice"))
        return None


class UsePower(SheetAction[Edd2Sheet]):
    key = "power"
    label = "Use a power"
    verb = "Use"

    def offered(self, subject: Owner) -> bool:
        return any(not power.continual for power in subject.sheet.powers)

    def fields(self, subject: Owner, move: Move) -> Sequence[Field]:
        usable = (Choice(p.id, p.name) for p in subject.sheet.powers if not p.continual)
        return (one_of("power", "Power", usable),)

    def refusal(self, subject: Owner, move: Move) -> str:
        power = self._power(subject, move)
        return "It has no uses left." if 0 < power.uses_per_day <= power.used else ""

    def perform(self, subject: Owner, move: Move, referee: Referee) -> Edd2Sheet:
        power = self._power(subject, move)
        referee.note("{who} uses {power}", who=subject, power=power.name)
        used = power.used + bool(power.uses_per_day)
        return paths.put(subject.sheet, ("powers", power.id, "used"), used)

    def _power(self, subject: Owner, move: Move) -> Power:
        return next(power for power in subject.sheet.powers if power.id == move.text("power"))
