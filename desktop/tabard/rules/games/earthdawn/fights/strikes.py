"""The talents that are part of an attack: as its test, as its damage, or as a further blow."""

from tabard.rules.games.earthdawn.dice import Steps
from tabard.rules.games.earthdawn.documents.entries import Use
from tabard.rules.games.earthdawn.documents.vocabulary import BATTLE_SHOUT, MOUNTED
from tabard.rules.games.earthdawn.fights import situation
from tabard.rules.games.earthdawn.fights.parameters import DAMAGE_TALENT, EXTRA, TALENT
from tabard.rules.games.earthdawn.fights.state import Fighter, being
from tabard.rules.games.earthdawn.play.profile import Ability, Weapon
from tabard.rules.games.earthdawn.values.attacks import MOST_BLOWS
from tabard.rules.play.moves import Move

EXTRA_ATTACKS: tuple[Use, ...] = ("second attack", "second weapon", "swift kick", "momentum attack")
_SHOUT_STEPS = 3


def _known(attacker: Fighter, fitting: dict[Use, bool]) -> list[Ability]:
    by_use = attacker.profile.by_use
    return [by_use[use] for use, fits in fitting.items() if fits and use in by_use]


def _chosen(talents: list[Ability], wanted: str) -> Ability | None:
    return next((talent for talent in talents if talent.id == wanted), None)


def _is_further(weapon: Weapon) -> bool:
    return weapon.ability.use in (*EXTRA_ATTACKS, "claw frenzy")


def tests(attacker: Fighter, target: Fighter | None, weapon: Weapon) -> list[Ability]:
    """The talents that can be this attack's test in place of the usual one."""
    struck = target is not None and target.id in attacker.state.surprise_struck
    fitting: dict[Use, bool] = {
        "acrobatic strike": weapon.is_close,
        "surprise strike": weapon.is_close and not struck,
        "wheeling attack": weapon.is_close and attacker.has(MOUNTED),
        "claw frenzy": weapon.kind == "unarmed",
        "true shot": weapon.kind == "missile",
        "bank shot": weapon.kind == "missile",
        "spirit strike": weapon.kind != "spell",
        "called shot": weapon.kind != "spell",
    }
    return _known(attacker, fitting)


def test_for(attacker: Fighter, target: Fighter | None, weapon: Weapon, move: Move) -> Ability:
    if not move[TALENT] or _is_further(weapon):
        return weapon.ability
    return _chosen(tests(attacker, target, weapon), move[TALENT]) or weapon.ability


def damage_talents(attacker: Fighter, weapon: Weapon) -> list[Ability]:
    fitting: dict[Use, bool] = {
        "claw shape": weapon.kind == "unarmed",
        "flame arrow": weapon.kind == "missile",
        "charge": weapon.kind == "melee" and attacker.has(MOUNTED),
        "crushing blow": weapon.is_close,
        "down strike": weapon.is_close,
        "shield charge": weapon.kind == "melee" and situation.shield_in_use(attacker) is not None,
    }
    return _known(attacker, fitting)


def damage_talent(attacker: Fighter, weapon: Weapon, move: Move) -> Ability | None:
    """An extra attack carries none."""
    if not move[DAMAGE_TALENT] or weapon.ability.use in EXTRA_ATTACKS:
        return None
    return _chosen(damage_talents(attacker, weapon), move[DAMAGE_TALENT])


def damage_steps(
    attacker: Fighter, target: Fighter, weapon: Weapon, talent: Ability | None
) -> Steps:
    if talent is None:
        return ((weapon.name, weapon.damage),)
    if talent.use in ("flame arrow", "shield charge"):
        return ((talent.name, talent.step),)
    shouted = talent.use == "crushing blow" and target.has(BATTLE_SHOUT)
    return (
        (talent.name, talent.step),
        (weapon.name, weapon.damage - attacker.profile.abilities["STR"].step),
        (BATTLE_SHOUT, _SHOUT_STEPS if shouted else 0),
    )


def circle_allows_karma(attacker: Fighter, weapon: Weapon) -> bool:
    return f"{weapon.kind} damage" in attacker.profile.karma_for


def extra_blows(attacker: Fighter, weapon: Weapon) -> list[Weapon]:
    """Each has its talent as its `ability`."""
    fitting: dict[Use, bool] = {
        "second attack": weapon.kind != "spell",
        "second weapon": weapon.kind == "melee" and not weapon.two_handed,
        "swift kick": weapon.is_close,
        "momentum attack": weapon.kind == "melee",
    }
    blows = []
    for talent in _known(attacker, fitting):
        means = [weapon]
        if talent.use == "swift kick":
            means = [it for it in attacker.profile.weapons.values() if it.kind == "unarmed"]
        elif talent.use == "second weapon":
            melee = (it for it in attacker.profile.weapons.values() if it.kind == "melee")
            means = [it for it in melee if it.size < weapon.size]
        if means:
            blows.append(max(means, key=lambda it: it.damage)._replace(ability=talent))
    return blows


def extra_blow(attacker: Fighter, weapon: Weapon, move: Move) -> Weapon | None:
    if not move[EXTRA]:
        return None
    chosen = (it for it in extra_blows(attacker, weapon) if it.ability.id == move[EXTRA])
    return next((it for it in chosen if not being(attacker).karma_refusal(it.ability)), None)


def blows(attacker: Fighter, move: Move) -> tuple[Weapon, ...]:
    """All but those that have to be earned, by Initiative or by a hit."""
    weapons = situation.blows_of(attacker, move)
    talent = test_for(attacker, None, weapons[0], move)
    if talent.use != "claw frenzy":
        return weapons
    further = weapons[0]._replace(ability=talent._replace(needs_karma=False))
    return (weapons[0], *[further] * (min(talent.rank, MOST_BLOWS) - 1))


def is_earned(extra: Weapon, *, is_faster: bool, extraordinary: bool) -> bool:
    needs = {"swift kick": is_faster, "momentum attack": extraordinary}
    return needs.get(extra.ability.use, True)
