"""Situation modifiers and declared options, as they bear on steps and defenses."""

from collections.abc import Set

from tabard.rules.documents.tags import BADLY_HURT, CANNOT_ACT, HELPLESS, HURT
from tabard.rules.fights.actions import WEAPON
from tabard.rules.fights.ground.questions import in_melee
from tabard.rules.fights.state import TARGET, Condition, Phase
from tabard.rules.games.earthdawn.dice import Steps, step_of
from tabard.rules.games.earthdawn.documents.entries import Armor, Defense
from tabard.rules.games.earthdawn.documents.vocabulary import (
    AIR_DANCING,
    BLINDSIDED,
    HARRIED,
    IN_DARKNESS,
    KNOCKED_DOWN,
    OFF_GUARD,
    SHIELD_STOWED,
    SINGLED_OUT,
    SURPRISED,
    UNDER_WOOD_SKIN,
    WOUNDED,
)
from tabard.rules.games.earthdawn.fights.parameters import ATTACK_OPTIONS, FEET, GO_INSIDE, INTENT
from tabard.rules.games.earthdawn.fights.state import (
    AIR_DANCE,
    DAMAGE,
    DEFENSIVE,
    GROUND,
    SPLIT,
    Fight,
    Fighter,
    Stance,
    being,
)
from tabard.rules.games.earthdawn.play.profile import Profile, Shield, Weapon
from tabard.rules.games.earthdawn.values.attacks import MOST_BLOWS
from tabard.rules.play.checks import total_of
from tabard.rules.play.moves import Move

ATTACKS = ("attack", "further_attack")
FEET_FOR_A_POINT = 3
_ATTACKERS_TO_HARRY = 4
_NO_STANCE = Stance()


def declaring(fight: Fight) -> bool:
    """Combat options are open only until Initiative is rolled."""
    return fight.phase is Phase.DECLARING and not fight.state.rolled


def blows_of(fighter: Fighter, move: Move) -> tuple[Weapon, ...]:
    """The weapon that an attack names, or else the fighter's whole routine."""
    weapon = fighter.profile.weapons.get(move[WEAPON])
    return (weapon,) if weapon else routine_of(fighter)


def routine_of(fighter: Fighter) -> tuple[Weapon, ...]:
    """The blows of a full round, with any that a creature's state adds."""
    profile, capabilities = fighter.profile, fighter.capabilities
    if not capabilities.occasional:
        return profile.routine
    own, blows = fighter.tags.union(states_of(fighter)), []
    for weapon in profile.weapons.values():
        if weapon.a_round is not None:
            more = capabilities.terms("attack-count", weapon.id, own, frozenset())
            blows += [weapon] * min(MOST_BLOWS, weapon.a_round + total_of(tuple(more)))
    return tuple(blows) or profile.routine


def states_of(fighter: Fighter) -> list[str]:
    body = fighter.state.body
    states = {
        WOUNDED: body.wounds > 0,
        HURT: body.damage > 0,
        UNDER_WOOD_SKIN: body.wood_skin > 0,
        AIR_DANCING: fighter.planned(AIR_DANCE) is not None,
        BADLY_HURT: 2 * body.damage >= being(fighter).falls_at,
    }
    return [state for state, holds in states.items() if holds]


def tags_seen_by(fighter: Fighter, other: Fighter) -> frozenset[str]:
    """The tags of `other`, who is singled out only for whoever did that."""
    if SINGLED_OUT not in other.tags or any(
        it.source == fighter.id and SINGLED_OUT in it.tags for it in other.conditions
    ):
        return other.tags
    return other.tags - {SINGLED_OUT}


def can_act(fighter: Fighter) -> bool:
    return CANNOT_ACT not in fighter.tags


def occasional(
    fight: Fight,
    fighter: Fighter,
    what: str,
    subject: str = "",
    against: Set[str] = frozenset(),
    also: Set[str] = frozenset(),
) -> Steps:
    """The modifiers of a value that hold only at times, and do now."""
    if not fighter.capabilities.occasional:
        return ()
    terms = fight.occasional(fighter, what, subject, against, also)
    return tuple((term.label, int(term.amount)) for term in terms)


def options_of(move: Move) -> list[str]:
    options = [option.key for option in ATTACK_OPTIONS if move[option]]
    intent = move[INTENT]
    return options if intent == DAMAGE else [*options, intent]


def planned_stance(fighter: Fighter) -> Stance:
    options: list[str] = []
    feet = inside = 0
    for move in fighter.plan:
        if move.action in ATTACKS:
            options += options_of(move)
            if move[GO_INSIDE]:
                inside = move[TARGET]
        elif move.action != GROUND:
            options.append(move.action)
        elif not fighter.has(KNOCKED_DOWN):
            options.append(GROUND)
            feet = move[FEET]
    return Stance(tuple(options), feet, inside)


def stance_of(fight: Fight, fighter: Fighter) -> Stance:
    if not fight.standing(fighter):
        return _NO_STANCE
    return planned_stance(fighter) if declaring(fight) else fighter.state.round.stance


def planned_attack(fighter: Fighter) -> Move | None:
    return next((move for move in fighter.plan if move.action in ATTACKS), None)


def most_feet(fighter: Fighter, weapon: Weapon | None) -> int:
    """The ground that the talent for `weapon` can give; with no attack, that the better one can."""
    talents = (fighter.profile.by_use.get(kind) for kind in ("melee", "unarmed"))
    ranks = (it.rank for it in talents if it and (weapon is None or it.use == weapon.kind))
    return FEET_FOR_A_POINT * max(ranks, default=0)


def melee_targets(fighter: Fighter) -> list[int]:
    """The ids of all whom the fighter's plan attacks at close quarters."""
    targets = []
    for move in fighter.plan:
        if move.action in ATTACKS:
            for weapon in blows_of(fighter, move):
                if weapon.is_close:
                    targets.append(move[TARGET])
                    break
    return targets


def engage(fight: Fight, fighter: Fighter, striking: Fighter | None = None) -> None:
    """Count the fighter among the attackers of each planned target, and of one being struck."""
    targets = melee_targets(fighter)
    if striking is not None and striking.id not in targets:
        targets.append(striking.id)
    this_round = fighter.state.round
    first, others = (targets[0], tuple(targets[1:])) if targets else (0, ())
    if first == this_round.engages and others == this_round.also_engages:
        return
    for former_id in (this_round.engages, *this_round.also_engages):
        former = fight.find(former_id)
        if former is not None and fighter.id in former.state.round.attackers:
            former.state.round.attackers.remove(fighter.id)
    this_round.engages, this_round.also_engages = first, others
    for target_id in targets:
        target = fight.find(target_id)
        if target is not None and fighter.id not in target.state.round.attackers:
            target.state.round.attackers.append(fighter.id)


def attackers_of(fight: Fight, fighter: Fighter) -> list[int]:
    """The ids of those who engage the fighter at close quarters, or have declared so."""
    if not declaring(fight):
        return fighter.state.round.attackers
    return [each.id for each in fight.fighters if each.plan and fighter.id in melee_targets(each)]


def is_harried(fight: Fight, fighter: Fighter) -> bool:
    if fighter.has(HARRIED):
        return True
    attackers = attackers_of(fight, fighter)
    if len(attackers) < _ATTACKERS_TO_HARRY:
        return False
    around = list(filter(None, map(fight.find, attackers)))
    if fight.on_ground:
        around = [each for each in around if in_melee(fight, each, fighter)]
    return sum(map(fight.standing, around)) >= _ATTACKERS_TO_HARRY


def _as_things_stand(fight: Fight, fighter: Fighter) -> Profile:
    """The profile with the conditions that the situation implies, and without any too fresh."""
    lies, is_marked = (
        is_down(fight, fighter) or not fight.standing(fighter),
        fighter.has(KNOCKED_DOWN),
    )
    implied = [KNOCKED_DOWN] if lies and not is_marked else []
    if is_harried(fight, fighter) and not fighter.has(HARRIED):
        implied.append(HARRIED)
    if fight.state.dark:
        implied.append(IN_DARKNESS)
    if not implied and lies == is_marked:
        return fighter.profile
    counted = [each for each in fighter.conditions if lies or each.name != KNOCKED_DOWN]
    counted += (Condition(name, entry=fight.setup.find_condition(name)) for name in implied)
    profile: Profile = fight.setup.fitted(fighter.member, counted)[0]
    return profile


def can_see(fight: Fight, fighter: Fighter) -> bool:
    return not fight.state.magical_darkness and step_of(_as_things_stand(fight, fighter).sight) >= 0


def is_blindsided(fight: Fight, target: Fighter) -> bool:
    """Whether the target cannot see any attack coming, from whatever side."""
    surprise = target.condition(SURPRISED)
    ambushed = surprise is not None and surprise.amount > 0
    return (
        ambushed
        or BLINDSIDED in target.tags
        or HELPLESS in target.tags
        or not fight.standing(target)
    )


def is_down(fight: Fight, fighter: Fighter) -> bool:
    """Knocked down, as far as this moment's tests go."""
    this_round = fighter.state.round
    if (this_round.freshly_down or this_round.freshly_up) and fighter.id in fight.at_once:
        return not this_round.freshly_down
    return fighter.has(KNOCKED_DOWN)


def step_modifiers(
    fight: Fight, fighter: Fighter, test: str = "", against: Set[str] = frozenset()
) -> Steps:
    """What the situation takes from a test. `Knockdown` and `Recovery` have exceptions."""
    steps = []
    if DEFENSIVE in stance_of(fight, fighter).options:
        steps.append(("defensive stance", -3))
    if test == "Recovery":
        return tuple(steps)
    profile = _as_things_stand(fight, fighter)
    steps += profile.tests
    steps += occasional(fight, fighter, "tests", against=against)
    if test != "Knockdown":
        steps += profile.sight
        if fight.state.magical_darkness:
            steps.append(("magical darkness", -fight.state.magical_darkness))
    if fighter.profile.wound_effects:
        too_fresh = test != "Knockdown" and fighter.id in fight.at_once
        steps += being(fighter).wound_steps(fighter.state.round.fresh_wounds if too_fresh else 0)
    return tuple(steps)


def shield_in_use(fighter: Fighter) -> Shield | None:
    shield = fighter.profile.shield
    lost = shield is None or fighter.state.shield_shattered or fighter.has(SHIELD_STOWED)
    return None if lost or uses_both_hands(fighter) else shield


def uses_both_hands(fighter: Fighter) -> bool:
    """The weapon in hand is that of this round's attack, else last round's, else the first."""
    for plan in (fighter.plan, fighter.last_plan):
        held = [it for move in plan if move.action in ATTACKS for it in blows_of(fighter, move)]
        if held:
            return any(weapon.two_handed for weapon in held)
    return any(weapon.two_handed for weapon in fighter.profile.routine)


def is_off_guard(fighter: Fighter) -> bool:
    return OFF_GUARD in fighter.tags


def defense(
    fight: Fight,
    fighter: Fighter,
    against: Defense,
    *,
    social: bool = False,
    danger: Set[str] = frozenset(),
) -> Steps:
    """A defense and its modifiers. With `social`, being off guard lowers Social Defense too."""
    terms = list(_as_things_stand(fight, fighter).defenses[against])
    terms += occasional(fight, fighter, f"{against}_defense", against=danger)
    if against == "physical":
        stance = stance_of(fight, fighter)
        if DEFENSIVE in stance.options:
            terms.append(("defensive stance", 3))
        if stance.feet:
            terms.append(("giving ground", stance.feet // FEET_FOR_A_POINT))
        if SPLIT in stance.options:
            terms.append(("split movement", -2))
        if fighter.state.round.acrobatics and fighter.id not in fight.at_once:
            terms.append(("Acrobatic Strike", fighter.state.round.acrobatics))
    elif against == "spell" and (shield := fighter.profile.shield) and not shield_in_use(fighter):
        terms.append(("no shield", -shield.spell_defense))
    elif against == "social" and social and (is_off_guard(fighter) or not fight.standing(fighter)):
        terms.append(("off guard", -3))
    return tuple(terms)


def armor(
    fight: Fight, fighter: Fighter, kind: Armor, shield: Shield | None, danger: Set[str]
) -> int:
    """`shield` is the one that is in the way, and `danger` what the blow counts as."""
    total = fighter.profile.armor[kind]
    if shield is None and fighter.profile.shield:
        total -= fighter.profile.shield.armor[kind]
    if fighter.capabilities.occasional:
        total += step_of(occasional(fight, fighter, f"{kind}_armor", against=danger))
    return max(0, total)
