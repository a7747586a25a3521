"""Advancement and experience (sections 4.4, 9.1 and 9.2): Argis, Roland and Ronan."""

from tabard.rules.characters.gains import Worked, gain
from tabard.rules.documents import paths
from tabard.rules.games.dragonnet.system import SYSTEM
from tests.rules.games.dragonnet.helpers import acted, character, sheet_outlook, targets, trained
from tests.rules.playing import subject_of
from tests.support.sheets import values


def with_ep(unused, skills, **fields):
    spent = values(character(skills=skills))["ep_spent"]
    return character(skills=skills, own_ep=spent + unused, **fields)


def refusal(sheet, key, **args):
    return sheet_outlook(sheet, key, **args).get("refused", "")


def test_argis_raises_tracking_and_the_ledger_line_holds_both_points_and_rank():
    before = with_ep(40, trained("Tracking", 8))
    after, _ = acted(before, "advance", skill="tracking")
    (line,) = after.purchases
    assert (line.name, line.date, line.points) == ("Tracking to Training 9", "2000-01-01", 36)
    assert (values(after)["skill:Tracking"], values(after)["ep_left"]) == (9, 4)
    assert refusal(after, "advance", skill="tracking") == "It costs 40 EP, and 4 are left."
    assert values(paths.remove(after, ("purchases", line.id))) == values(before)


def test_a_level_that_is_bought_in_play_says_what_it_changed():
    def worked(sheet):
        subject = subject_of(sheet)
        return Worked(sheet, subject.derived, SYSTEM.own_layout(sheet, subject.ruleset))

    before = with_ep(40, trained("Tracking", 8))
    after, _ = acted(before, "advance", skill="tracking")
    gained = gain(SYSTEM, worked(before), worked(after))
    assert gained.title == "Tracking 8 → 9"
    assert "Skill: Tracking 8 → 9" in gained.changes


def test_levels_gained_in_play_are_not_held_to_the_starting_limit():
    start = with_ep(99, trained("Armourer", 4), options={"training_limits": True})
    after, _ = acted(start, "advance", skill="armourer")
    assert (values(after)["training:Armourer"], after.skills[0].training) == (5, 4)


def roland(unused=100, **options):
    skills = [
        {"name": "Running", "training": 3},
        {"name": "Acting", "training": 3, "marks": 2},
        {"name": "Climbing", "training": 9, "marks": 2},
        {"name": "Cooking", "training": 9, "marks": 2},
        {"name": "One-Handed Weapons", "training": 20, "marks": 8},
    ]
    return with_ep(unused, skills, options={"advancement": "marks_and_ep", **options})


def test_roland_learns_to_swim_in_24_hours_from_a_teacher_of_four():
    swim = {"skill": "library:Swimming"}
    assert "needs 1" in refusal(roland(), "advance", **swim)
    assert refusal(roland(), "train", teacher=3, **swim) == "The teacher needs a skill of 4."
    assert not refusal(roland(), "train", teacher=2, teaches_well=True, **swim)
    assert sheet_outlook(roland(), "train", teacher=4, **swim)["Takes"] == "24 hours (3 days)"
    sheet, _ = acted(roland(), "train", teacher=4, **swim)
    sheet, _ = acted(sheet, "advance", skill="swimming")
    assert (values(sheet)["training:Swimming"], values(sheet)["ep_left"]) == (1, 97)


def test_roland_cannot_raise_running_without_a_mark():
    assert "it has 0 and needs 1" in refusal(roland(), "advance", skill="sprinting")


def test_rolands_acting_rusts_until_it_has_three_marks():
    sheet, _ = acted(roland(rusty_skills=True), "months_pass", months=5)
    assert values(sheet)["skill:Acting"] == 3
    sheet, _ = acted(sheet, "months_pass", months=7, exercised=["climbing"])
    assert [skill.marks for skill in sheet.skills] == [0, 0, 2, 0, 0]
    assert refusal(sheet, "advance", skill="acting")
    assert refusal(sheet, "train", skill="acting", teacher=6) == "The teacher needs a skill of 7."
    for marks, skill in ((2, 2), (3, 3)):
        after, _ = acted(sheet, "train", skill="acting", teacher=7, marks=marks)
        assert values(after)["skill:Acting"] == skill


def test_two_marks_open_40_of_rolands_100_ep_for_each_skill():
    sheet, _ = acted(roland(), "advance", skill="cooking")
    sheet, _ = acted(sheet, "advance", skill="climbing")
    assert (values(sheet)["ep_left"], sheet.skills[2].marks) == (50, 0)

    def to_eleven(unused, marks):
        skills = [{"name": "Climbing", "training": 10, "marks": marks}]
        return refusal(with_ep(unused, skills, options={"advancement": "marks_and_ep"}), "advance")

    assert to_eleven(100, 2) == "It costs 44 EP, and its marks allow 40."
    assert to_eleven(110, 2) == to_eleven(100, 3) == ""


def test_rolands_eight_marks_add_three_to_his_check():
    start, weapons = roland(advancement_check=True), {"skill": "one-handed-weapons"}
    passed, script = acted(start, "advance", 11, **weapons)
    assert (script.events[0].throws[0].total, targets(script)) == (14, [14])
    assert (passed.skills[4].marks, values(passed)["ep_left"]) == (0, 37)
    failed, _ = acted(start, "advance", 10, "No", **weapons)
    assert "it has 8 and needs 9" in refusal(failed, "advance", **weapons)


def ronan():
    # The table's advancement Talent for Running is FIT; the example says STR.
    return with_ep(
        100,
        trained("Running", 14, "Climbing", 5),
        talents={"FIT": 5, "AGI": -3},
        options={"advancement_check": True},
    )


def test_ronans_advancement_checks():
    sheet, script = acted(ronan(), "advance", 6, skill="sprinting")
    assert (script.events[0].throws[0].total, targets(script)) == (11, [8])
    assert values(sheet)["ep_left"] == 55
    paid, _ = acted(sheet, "advance", 1, "Yes", skill="climbing")
    assert (values(paid)["ep_left"], values(paid)["training:Climbing"]) == (29, 6)
    waiting, _ = acted(sheet, "advance", 1, "No", skill="climbing")
    assert values(waiting)["ep_left"] == 55
    assert "8 more EP" in refusal(waiting, "advance", skill="climbing")
    assert not refusal(acted(waiting, "award", extra=8)[0], "advance", skill="climbing")


def veteran(marks=5, **options):
    skills = [{"name": "One-Handed Weapon & Shield", "training": 8, "marks": marks}]
    return with_ep(0, skills, talents={"AGI": 2}, options={"advancement": "marks", **options})


def test_ronan_advances_by_use_alone():
    sheet, script = acted(veteran(6), "advance", 8)
    assert (script.events[0].throws[0].total, targets(script)) == (10, [6])
    found = values(sheet)
    assert (found["training:One-Handed Weapons & Shield"], found["ep_left"]) == (9, 0)
    assert sheet.skills[0].marks == 1
    failed, _ = acted(veteran(), "advance", 3)
    assert (failed.skills[0].marks, failed.purchases) == (0, ())


def test_a_mark_takes_nine_days_with_a_tutor_and_a_mishap_alone_costs_a_level():
    assert sheet_outlook(veteran(), "train")["Takes"] == "72 hours (9 days)"
    assert sheet_outlook(veteran(), "train", tutored=False)["Takes"] == "144 hours (18 days)"
    sheet, _ = acted(veteran(4, graded_outcomes=True), "train", tutored=False)
    sheet, _ = acted(sheet, "advance", -6)
    assert values(sheet)["training:One-Handed Weapons & Shield"] == 7


def test_which_tasks_earn_a_mark():
    def marks(roll, td=0, **options):
        sheet = character(skills=trained("Climbing", 1), options=options)
        return acted(sheet, "task", *roll, td=td)[0].skills[0].marks

    assert marks([5]) == 0
    assert marks([-5], advancement="marks_and_ep") == 1
    assert marks([], td=-9, advancement="marks_and_ep") == 0
    only = {"advancement": "marks", "graded_outcomes": True}
    assert [marks([roll], **only) for roll in (5, -5, -11)] == [1, 0, 1]


def test_awards_and_the_three_ways_to_use_ten_dice():
    given = {"adventure": "Legendary", "heroics": "Spectacular"}
    assert values(acted(character(), "award", form="EP", **given)[0])["ep_left"] == 290
    sheet, _ = acted(character(), "award", **given)
    spreads = [sheet_outlook(sheet, "exchange_dice", rolled=n)["EP"] for n in (10, 0, 3)]
    assert spreads == ["10 to 60, on average 35", "40", "31 to 46, on average 38.5"]
    after, script = acted(sheet, "exchange_dice", 40, rolled=3)
    assert script.thrown == ["3d6+28"]
    assert (values(after)["ep_left"], values(after)["experience_dice"]) == (290, 0)


def test_experience_dice_cost_one_before_a_roll_and_three_after():
    sheet = character(
        awards=[{"name": "Saved", "dice": 5}], options={"experience_dice_in_play": True}
    )
    before, script = acted(sheet, "task", 9, td=5, dice=2)
    assert (script.thrown, values(before)["experience_dice"]) == (["d10!-d10!+2d6"], 3)
    after, script = acted(sheet, "task", 2, "1", 3, td=5)
    assert (script.log[-1], values(after)["experience_dice"]) == ("Tester makes it after all", 2)
