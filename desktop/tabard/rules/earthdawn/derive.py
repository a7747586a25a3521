"""Every derived value of an Earthdawn sheet, in the order that they depend on each other."""

from tabard.rules.earthdawn import body, budgets, legend, tables, talents, weapons
from tabard.rules.earthdawn.sheet import Character, EarthdawnSheet
from tabard.rules.workings import Workings


def work_out(sheet: EarthdawnSheet, work: Workings) -> None:
    body.work_out_attributes(sheet, work)
    talents.work_out_steps(sheet, work)
    body.work_out_protection(sheet, work)
    body.work_out_health(sheet, work)
    body.work_out_reflexes(sheet, work)
    body.work_out_karma(sheet, work)
    weapons.work_out_attacks(sheet, work)
    if isinstance(sheet, Character):
        body.work_out_movement(sheet, work)
        weapons.work_out_load(sheet, work)
        weapons.check_gear(sheet, work)
        talents.check_talents(sheet, work)
        budgets.work_out_creation(sheet, work)
        legend.work_out_legend(sheet, work)
    tables.offer_disputed_rows(work)
