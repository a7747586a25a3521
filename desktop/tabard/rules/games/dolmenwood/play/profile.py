"""The numbers that rolls need, read off a sheet once. Sheet and fight use the same ones."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from tabard.rules.dice.notation import Dice
from tabard.rules.documents.tags import GUARDS, tag_set
from tabard.rules.games.dolmenwood.documents.entries import ABILITIES, Gear
from tabard.rules.games.dolmenwood.documents.sheets import Character, Creature, DolmenwoodSheet
from tabard.rules.games.dolmenwood.play.weapons import Routine, routines_for
from tabard.rules.games.dolmenwood.values.bonuses import bonuses_of
from tabard.rules.games.dolmenwood.values.creatures import hit_dice
from tabard.rules.games.dolmenwood.values.limits import why_forbidden
from tabard.rules.values.capabilities import Occasional
from tabard.rules.values.ruleset import Ruleset
from tabard.rules.values.terms import Derived, Op


class Item(NamedTuple):
    id: str
    name: str
    quantity: int
    is_magic: bool


@dataclass(frozen=True, slots=True)
class Profile:
    """`armour_class` is by shape, the natural one being "". `names` are tags for foes."""

    level: int
    size: str
    type: str
    names: frozenset[str]
    hit_points: int
    armour_class: Mapping[str, int]
    shield: int
    metal_armour: bool
    saves: Mapping[str, int]
    save_bonus: int
    magic_resistance: int
    skills: Mapping[str, int]
    modifiers: Mapping[str, int]
    scores: Mapping[str, int]
    speed: int
    exhaustion: int
    routines: Mapping[str, Routine]
    is_guarded: bool
    """Whether any immunity, resistance or weakness can change a blow."""

    hit_dice: Dice | None = None
    """Set if each copy rolls its own Hit Points."""

    hit_point_change: int = 0
    """What modifiers add to Hit Points, for a creature that has rolled its own."""

    is_drained_away: bool = False
    """A drain has taken the whole of an Ability Score."""

    morale: int | None = None
    """None for a character, who never rolls."""

    xp: int = 0
    rules: frozenset[str] = frozenset()
    hampered: bool = False
    """Forbidden armour takes away stealth, agility and magic."""

    turning: tuple[int, int] = (0, 0)
    """What is added to the roll to turn undead, and to the number turned."""

    for_allies: tuple[Occasional, ...] = ()
    items: tuple[Item, ...] = ()

    @property
    def is_character(self) -> bool:
        return self.morale is None


def profile_of(sheet: DolmenwoodSheet, derived: Derived, ruleset: Ruleset) -> Profile:
    def every(what: str) -> dict[str, int]:
        return {of: it.value for of, it in derived.of_kind(what).items()}

    assert isinstance(sheet, Character | Creature)
    body = sheet.kindred if isinstance(sheet, Character) else sheet
    routines = routines_for(sheet, derived, ruleset)
    shared = Profile(
        level=sheet.level,
        size=body.size,
        type=body.type,
        names=tag_set((body.name, *body.name.split())),
        hit_points=derived.number("hit_points"),
        armour_class=every("armour_class"),
        shield=every("shield").get("", 0),
        metal_armour=False,
        saves=every("save"),
        save_bonus=derived.number("save_bonus"),
        magic_resistance=derived.number("magic_resistance"),
        skills=every("skill_target"),
        modifiers=every("ability_modifier"),
        scores={},
        speed=derived.number("speed"),
        exhaustion=derived.number("exhaustion"),
        routines={routine.id: routine for routine in routines},
        is_guarded=any(tag.startswith(GUARDS) for tag in derived.capabilities.tags),
        turning=(every("turning").get("", 0), every("undead_turned").get("", 0)),
        is_drained_away=any(score <= 0 for score in every("ability").values()),
    )
    if isinstance(sheet, Character):
        return _of_character(shared, sheet, ruleset)
    _listed, *modifiers = derived.value("hit_points").terms
    return replace(
        shared,
        shield=int(sheet.shield),
        metal_armour=sheet.metal_armour,
        hit_dice=hit_dice(sheet) if sheet.rolls_hit_points and sheet.hit_points is None else None,
        morale=derived.number("morale"),
        xp=derived.number("xp"),
        hit_point_change=sum(int(term.amount) for term in modifiers if term.op is Op.ADD),
    )


def _of_character(shared: Profile, sheet: Character, ruleset: Ruleset) -> Profile:
    armour, bonuses = sheet.worn("armour"), bonuses_of(sheet)
    worn: list[Gear] = [item for item in (armour, sheet.worn("shield")) if item]
    carried = (item for item in sheet.gear if item.carried)
    return replace(
        shared,
        metal_armour=armour is not None and armour.metal and not armour.is_magic,
        scores={name: sheet.abilities[name] for name in ABILITIES},
        rules=sheet.rules(),
        hampered=ruleset.on("gear_penalties") and any(why_forbidden(sheet, it) for it in worn),
        for_allies=tuple(bonus.occasional for bonus in bonuses if bonus.for_allies),
        items=tuple(Item(it.id, it.name, it.quantity, it.is_magic) for it in carried),
    )
