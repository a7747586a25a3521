"""Every derived value of a DragonNet sheet, in the order that they depend on each other."""

from tabard.rules.dragonnet import afflictions, body, budgets, gifts, skills, spells, weapons
from tabard.rules.dragonnet.sheet import Character, DragonNetSheet
from tabard.rules.workings import Workings


def work_out(sheet: DragonNetSheet, work: Workings) -> None:
    gifts.work_out_gifts(sheet, work)
    afflictions.apply_effects(sheet, work)
    body.work_out_talents(sheet, work)
    body.work_out_loads(sheet, work)
    body.work_out_survival(sheet, work)
    body.work_out_size_and_speed(sheet, work)
    afflictions.work_out_afflictions(sheet, work)
    skills.work_out_skills(sheet, work)
    weapons.work_out_fighting(sheet, work)
    spells.work_out_spells(sheet, work)
    if isinstance(sheet, Character):
        budgets.work_out_talent_points(sheet, work)
        budgets.work_out_experience(sheet, work)
