"""Every derived value of a DragonNet sheet, in the order that they depend on each other."""

from tabard.rules.dragonnet import body, budgets, skills, styles
from tabard.rules.dragonnet.sheet import Character, DragonNetSheet
from tabard.rules.workings import Workings


def work_out(sheet: DragonNetSheet, work: Workings) -> None:
    body.work_out_talents(sheet, work)
    body.work_out_loads(sheet, work)
    body.work_out_survival(sheet, work)
    skills.work_out_skills(sheet, work)
    styles.work_out_fighting(sheet, work)
    if isinstance(sheet, Character):
        budgets.work_out_talent_points(sheet, work)
        budgets.work_out_experience(sheet, work)
