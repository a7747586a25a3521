"""What a character has to spend: Talent Points and Experience Points (section 3)."""

from tabard.rules.dragonnet.entries import MENTAL, PHYSICAL, TALENTS
from tabard.rules.dragonnet.sheet import Character
from tabard.rules.values import Op, Term, Value, note, unless_zero
from tabard.rules.workings import Workings

_BOUGHT_LIMIT = 5


def work_out_talent_points(sheet: Character, work: Workings) -> None:
    total = work.number(
        "tp_total", "Talent Points", [work.look_up("genre", sheet.genre, "TP")], "3.3.1"
    )
    percent = 60 if work.ruleset.on("uneven_talent_points") else 50
    terms = [
        total.term(),
        Term("Percent", percent, Op.TIMES),
        Term("Of a hundred", 100, Op.DIVIDE_DOWN),
    ]
    most = work.number("tp_category_limit", "Most in one category", terms, "3.3.1")
    categories = []
    for category, names in (("physical", PHYSICAL), ("mental", MENTAL)):
        bought = [unless_zero(name, sheet.talents[name]) for name in names]
        spent = work.number(f"tp_{category}", f"{category.capitalize()} Talents", bought, "3.3.1")
        categories.append(spent.term())
        if spent.value > most.value:
            message = f"{spent.label} cost {spent.value} Talent Points; the most is {most.value}."
            work.problem(message, "talents", names[0])
    spent = work.number("tp_spent", "Talent Points spent", categories, "3.3.1")
    left = work.number(
        "tp_left", "Talent Points left", [total.term(), spent.term(sign=-1)], "3.3.1"
    )
    if left.value < 0:
        work.problem(f"Talent Points are overspent by {-left.value}.", "talents", TALENTS[0])
    elif left.value:
        work.to_do(f"Talent Points left to spend: {left.value}.", "talents", TALENTS[0])
    for name in TALENTS:
        if abs(sheet.talents[name]) > _BOUGHT_LIMIT:
            work.problem(f"{name} must be bought between -5 and +5.", "talents", name)


def work_out_experience(sheet: Character, work: Workings) -> None:
    starting = _starting_points(sheet, work)
    share = [note("No career")]
    if sheet.career:
        share = [
            starting.term(),
            Term("Percent", 70, Op.TIMES),
            Term("Of a hundred", 100, Op.DIVIDE_UP),
        ]
    career = work.number("ep_career", "Career EP", share, "3.4")
    awarded = unless_zero("Awarded in play", sum(award.points for award in sheet.awards))
    terms = [starting.term(), unless_zero("Career EP", -career.value), awarded]
    free = work.number("ep_free", "Free EP", terms, "3.4")
    total = work.number("ep_total", "EP", [starting.term(), awarded], "3.4")

    areas = sheet.career.areas if sheet.career else ()
    costs = [(skill, work.derived.value("cost", skill).term(skill.name)) for skill in sheet.skills]
    spent = work.number("ep_spent", "EP spent", [cost for _, cost in costs], "3.4")
    terms = [cost for skill, cost in costs if skill.area in areas]
    terms.append(career.term("The rest is paid from free EP", Op.AT_MOST))
    on_career = work.number("ep_career_spent", "Career EP spent", terms, "3.5.1")
    terms = [spent.term(), unless_zero("Paid from career EP", -on_career.value)]
    on_free = work.number("ep_free_spent", "Free EP spent", terms, "3.5.1")
    left = work.number("ep_left", "EP left", [total.term(), spent.term(sign=-1)], "3.4")
    if left.value < 0:
        work.problem(f"Experience Points are overspent by {-left.value}.", "skills")
    elif on_free.value > free.value:
        over = on_free.value - free.value
        work.problem(f"Skills outside the career cost {over} EP more than the free EP.", "skills")
    elif not sheet.skills:
        work.to_do("Add skills from the library.", "skills")


def _starting_points(sheet: Character, work: Workings) -> Value[int]:
    level, species = work.look_up("experience", sheet.experience, "EP"), sheet.species
    terms = [level, unless_zero(species.name, -species.cost, *species.caveats)]
    if sheet.career:
        bonus = -(-max(0, int(level.amount) - species.cost) // 10)
        terms.append(Term("Career bonus: 10%, rounded up", bonus))
    return work.number("ep_starting", "Starting EP", terms, "3.1, 3.4")
