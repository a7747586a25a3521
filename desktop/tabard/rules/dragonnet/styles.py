"""Attack, defense and IMPACT, for each style and each weapon (section 7.3)."""

from tabard.rules.dice import Dice, Pool, parse_dice
from tabard.rules.dragonnet.body import talent
from tabard.rules.dragonnet.entries import Attack, Gear, Skill
from tabard.rules.dragonnet.sheet import Creature, DragonNetSheet
from tabard.rules.dragonnet.skills import skill_terms
from tabard.rules.values import Op, Term, note, unless_zero
from tabard.rules.workings import Workings

_WRONG_SHIELD = -5
_SHIELD_STYLE_BONUS = 2
_TWO_D6 = Dice((Pool(2, 6),))


def work_out_fighting(sheet: DragonNetSheet, work: Workings) -> None:
    shield = max(sheet.in_use("shield"), key=lambda item: item.defense_bonus, default=None)
    for skill in sheet.skills:
        if skill.is_style:
            work.number("attack", "Attack", _attack_terms(skill, shield, work), "7.3.1", skill)
            work.number("defense", "Defense", _defense_terms(skill, shield, work), "7.3.1", skill)
    _work_out_dodge(sheet, shield, work)
    for item in sheet.gear:
        if item.type == "weapon":
            _work_out_weapon(sheet, item, shield, work)
        elif item.type == "shield":
            _work_out_impact(item, work)
    for attack in sheet.attacks if isinstance(sheet, Creature) else ():
        _work_out_listed(attack, work)
    if len(sheet.in_use("shield")) > 1:
        work.problem("Several shields are in use; only the best counts.", "gear")


def _skill(style: Skill, work: Workings) -> list[Term | None]:
    """The style's total from the sheet or, if it is not there, what the untrained have."""
    total = work.derived.get("skill", style) if style.id else None
    return [total.term(style.name)] if total else skill_terms(style, work)


def _shield_mismatch(style: Skill, shield: Gear | None) -> Term | None:
    if style.shield == "needed" and not shield:
        return Term("No shield in use", _WRONG_SHIELD)
    if style.shield == "forbidden" and shield:
        return Term("A shield hinders this style", _WRONG_SHIELD)
    return None


def _attack_terms(style: Skill, shield: Gear | None, work: Workings) -> list[Term | None]:
    modifier = unless_zero("Style’s attack modifier", style.attack_modifier)
    return [*_skill(style, work), modifier, _shield_mismatch(style, shield)]


def _defense_terms(style: Skill, shield: Gear | None, work: Workings) -> list[Term | None]:
    if not style.defends:
        return [note(f"{style.name} has no defense"), Term("No defense", 0, Op.AT_MOST)]
    modifier = unless_zero("Style’s defense modifier", style.defense_modifier)
    terms = [*_skill(style, work), modifier, _shield_mismatch(style, shield)]
    if style.shield == "needed" and shield:
        terms += [Term("Shield style", _SHIELD_STYLE_BONUS), _shield_bonus(shield)]
    return [*terms, _floor()]


def _shield_bonus(shield: Gear) -> Term:
    return Term(shield.name, shield.defense_bonus, caveats=shield.caveats)


def _floor() -> Term:
    return Term("A defense is never below 0", 0, Op.AT_LEAST)


def dodge_skill(sheet: DragonNetSheet) -> Skill | None:
    return next((skill for skill in sheet.skills if skill.use == "dodge"), None)


def _work_out_dodge(sheet: DragonNetSheet, shield: Gear | None, work: Workings) -> None:
    bonus = _shield_bonus(shield) if shield else None
    terms: list[Term | None]
    if skill := dodge_skill(sheet):
        terms = _skill(skill, work)
    elif isinstance(sheet, Creature) and sheet.dodge is not None:
        terms = [Term("Listed", sheet.dodge)]
    else:
        known = work.ruleset.library.entries(Skill)
        terms = _skill(next(each for each in known if each.use == "dodge"), work)
    work.number("defense", "Dodge", [*terms, bonus, _floor()], "7.3.2", skill or "Dodge")


def styles_for(sheet: DragonNetSheet, weapon: Gear) -> list[Skill]:
    """The sheet's styles that `weapon` can be used in."""
    return [skill for skill in sheet.skills if skill.is_style and skill.fits(weapon)]


def _best_style(
    sheet: DragonNetSheet, weapon: Gear, shield: Gear | None, work: Workings
) -> Skill | None:
    known = styles_for(sheet, weapon)
    if chosen := next((style for style in known if style.id == weapon.style), None):
        return chosen
    library = work.ruleset.library.entries(Skill)
    # The untrained fall back on the weapon's own group, not on a specialist's style.
    basic = [s for s in library if s.is_style and s.fits(weapon) and len(s.groups) == 1]
    unarmed = [s for s in library if s.use == "unarmed" and s.fits(weapon)]

    def worth(style: Skill) -> int:
        terms = (*_attack_terms(style, shield, work), *_defense_terms(style, shield, work))
        return sum(int(term.amount) for term in terms if term)

    return max(known or basic or unarmed, key=worth, default=None)


def _work_out_weapon(
    sheet: DragonNetSheet, weapon: Gear, shield: Gear | None, work: Workings
) -> None:
    _work_out_impact(weapon, work)
    style = _best_style(sheet, weapon, shield, work)
    if style is None:
        work.problem(f"No combat style takes {weapon.name}.", "gear", weapon.id)
        return
    name = style.name if style.id and style.training else f"{style.name} (untrained)"
    reason = "Chosen" if style.id and style.id == weapon.style else "The best style that fits"
    work.text("style", "Style", name, [note(reason)], "7.3.1", weapon)
    for what, terms in (("attack", _attack_terms), ("defense", _defense_terms)):
        # From the style's terms and not its total, or a modifier of every attack counts twice.
        own = work.modifiers_of(what, style) if style.id else []
        steps = terms(style, shield, work)
        work.number(what, what.capitalize(), [*steps[:1], *own, *steps[1:]], "7.3.1", weapon)
    if style.shield == "needed" and shield and weapon.hands > 1 and weapon.active:
        work.problem(f"{weapon.name} needs two hands, and a shield is in use.", "gear", weapon.id)


def _work_out_impact(item: Gear, work: Workings) -> None:
    if item.impact or not item.average_impact:
        dice = parse_dice(item.impact or "0")
        source = note(f"{item.name}: {dice}", *item.caveats)
    elif str(item.average_impact) in work.ruleset.rows("impact"):
        figure = work.figure("impact", item.average_impact, "Best scalability")
        dice, source = parse_dice(str(figure.value)), work.cite(figure)
    else:
        dice = _TWO_D6 + (item.average_impact - 7)
        source = note(f"Average {item.average_impact} is not in the IMPACT table: {dice}")
    strength = talent(work, "STR") if item.adds_strength else note("STR does not add")
    label = "Bash IMPACT" if item.type == "shield" else "IMPACT"
    work.dice("impact", label, dice, [source, strength], "7.4.2.3", item)


def _work_out_listed(attack: Attack, work: Workings) -> None:
    work.number("attack", "Attack", [Term("Listed", attack.attack)], "7.4.2.1", attack)
    work.number("defense", "Defense", [Term("Listed", attack.defense), _floor()], "7.4.2.1", attack)
    dice = parse_dice(attack.impact or "0")
    terms = [note(f"Listed: {dice}"), talent(work, "STR")]
    work.dice("impact", "IMPACT", dice, terms, "7.4.2.3", attack)
