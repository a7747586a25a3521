"""Effect Tests, the names in a power's formulas, and what a caster's matrices can hold."""

from tabard.rules.documents.powers import Empowered, Power
from tabard.rules.documents.sheets import PowerAt
from tabard.rules.games.earthdawn.documents.entries import ATTRIBUTES
from tabard.rules.games.earthdawn.documents.powers import Spell, StepPower
from tabard.rules.games.earthdawn.documents.sheets import Character, EarthdawnSheet
from tabard.rules.games.earthdawn.documents.talents import Ranked
from tabard.rules.games.earthdawn.values.tables import attribute_step, work_out_step
from tabard.rules.text import fold
from tabard.rules.values.terms import Derived, Term
from tabard.rules.values.workings import Workings


def work_out_spells(sheet: EarthdawnSheet, work: Workings) -> None:
    for spell in sheet.spells:
        if spell.has_effect_test and not spell.is_attack:
            terms = [
                _effect_base(sheet, work, spell),
                Term(spell.name, spell.effect, caveats=spell.caveats),
            ]
            work_out_step(work, "effect_step", "Effect", terms, "Spellcasting", spell)
    _check_matrices(sheet, work)
    if isinstance(sheet, Character):
        _check_grimoire(sheet, work)


def _effect_base(sheet: EarthdawnSheet, work: Workings, spell: Spell) -> Term | None:
    if spell.attribute == "none":
        return None
    willforce = sheet.best("willforce") if spell.attribute == "WIL" else None
    step = work.derived.get("step", willforce) if willforce else None
    return step.term() if step else attribute_step(work, spell.attribute)


def quantities_of(
    sheet: EarthdawnSheet, derived: Derived, power: Power, giver: Empowered | None = None
) -> dict[str, int]:
    steps = {name.lower(): derived.values["step", name].value for name in ATTRIBUTES}
    rank, effect = _rank_and_effect(sheet, derived, power, giver)
    return {"l": derived.capabilities.level, "r": rank, "et": effect, **steps}


def _rank_and_effect(
    sheet: EarthdawnSheet, derived: Derived, power: Power, giver: Empowered | None
) -> tuple[int, int]:
    """What R and ET stand for."""
    if isinstance(power, Spell):
        casting, listed = sheet.best("spell"), derived.get("effect_step", power)
        return casting.rank if casting else 0, listed.value if listed else 0
    if isinstance(giver, Ranked):
        step = derived.get("step", giver)
        return giver.rank, step.value if step else 0
    return power.step if isinstance(power, StepPower) else 0, derived.number("step", "WIL")


def fitted_power(sheet: EarthdawnSheet, derived: Derived, at: PowerAt) -> Power:
    """A spell's and a talent's modifiers grow with R, and a talent's power is tested as it is."""
    power, giver = at.power, at.giver
    grows = any(modifier.per_level for it in power.effects for modifier in it.modifiers)
    if not (isinstance(giver, Ranked) or (grows and isinstance(power, Spell))):
        return power
    rank, step = _rank_and_effect(sheet, derived, power, giver)
    figures: dict[str, object] = {}
    if grows:
        figures["effects"] = tuple(
            it.model_copy(update={"modifiers": tuple(m.at_level(rank) for m in it.modifiers)})
            for it in power.effects
        )
    if isinstance(giver, Ranked) and power.trigger == "action":
        figures |= {"step": step, "strain": giver.strain, "takes_action": giver.takes_action}
    return power.model_copy(update=figures)


def highest_circles(sheet: EarthdawnSheet) -> list[int]:
    """For each matrix, the highest Circle of spell that can be cast from it."""
    if isinstance(sheet, Character):
        return [min(matrix.rank, sheet.circle) for matrix in sheet.matrices]
    return [matrix.rank for matrix in sheet.matrices]


def _check_matrices(sheet: EarthdawnSheet, work: Workings) -> None:
    circles, held = highest_circles(sheet), set()
    for spell in sheet.spells:
        number, at = spell.matrix, ("spells", spell.id, "matrix")
        if not number:
            continue
        if number > len(circles):
            work.problem(f"{spell.name} is in matrix {number}, and there is no such matrix.", *at)
        elif number in held:
            work.problem(f"Matrix {number} holds one spell, so not {spell.name} too.", *at)
        elif spell.circle > circles[number - 1]:
            message = f"{spell.name} needs a matrix of rank {spell.circle}, and that Circle."
            work.problem(message, *at)
        held.add(number)
    waiting = [each for each in sheet.spells if not each.matrix and not each.no_matrix]
    empty = [circle for number, circle in enumerate(circles, 1) if number not in held]
    if fitting := [each for each in waiting if each.circle <= max(empty, default=0)]:
        work.to_do("Put a spell in each empty matrix.", "spells", fitting[0].id, "matrix")


def _check_grimoire(sheet: Character, work: Workings) -> None:
    if sheet.is_new and sheet.best("spell") and not sheet.spells:
        work.to_do("Add spells from the library; the GM says how many to start with.", "spells")
    if sheet.discipline is None:
        return
    # A second school shows in a talent's name, as in Thread Weaving (Wizard).
    names = [fold(each.name) for each in (sheet.discipline, *sheet.talents)]
    schools = {spell.school for spell in sheet.spells}
    lacking = {school for school in schools if not any(fold(school) in name for name in names)}
    for spell in sheet.spells:
        if spell.school in lacking:
            message = f"{spell.name} needs the {spell.school}’s Thread Weaving."
            work.problem(message, "spells", spell.id)
