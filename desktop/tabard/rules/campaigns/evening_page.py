"""The blocks of the evening's page: the encounters and the chest."""

from collections.abc import Sequence

from tabard.rules.campaigns.document import Campaign
from tabard.rules.campaigns.encounters import Met, Stage, has_foes, loot_left, results_of, stage_of
from tabard.rules.campaigns.pages import NUMBER
from tabard.rules.campaigns.treasure import ITEM, GiveFromTheChest, ShareTheCoins, chest_coins
from tabard.rules.documents.money import Currency
from tabard.rules.homebrew.pages import table
from tabard.rules.layout.cells import Cells, button
from tabard.rules.layout.pages import BLANK, Block, Cell, Column, Page, Row, Style, band, page
from tabard.rules.play.moves import Move
from tabard.rules.values.terms import Derived

EVENING = "Evening"


def evening_page(
    campaign: Campaign, currency: Currency, encounters: Sequence[Met], verdicts: Sequence[str]
) -> Page:
    """`encounters` and `verdicts` go with the campaign's links."""
    rows = [
        _encounter(campaign, place, met, verdict, currency)
        for place, (met, verdict) in enumerate(zip(encounters, verdicts, strict=True))
    ]
    buttons = (
        *([button("In a row…", "in_a_row")] if rows else []),
        button("New encounter…", "new_encounter"),
        button("Add from files…", "add_encounters"),
    )
    columns = {"Name": 4.2, "Stage": 2, "Against the party as it stands": 8.6, "": 2.2}
    empty = "A new encounter starts with the party and the campaign’s rules."
    listed = table("encounters", "Encounters", columns, rows, empty, *buttons)
    return page(EVENING, band(listed), band(_chest(campaign, currency)))


def _encounter(campaign: Campaign, place: int, met: Met, verdict: str, currency: Currency) -> Row:
    title = met.encounter.title if met.encounter else campaign.encounters[place].name
    name = Cell(text=title or "Unnamed encounter", move=Move("open_encounter", {NUMBER.key: place}))
    cells = (Cell(text="Unread"), Cell(text=met.problem), BLANK)
    if met.encounter:
        stage = stage_of(campaign, met)
        if met.fight and stage is Stage.PLAYED and not results_of(campaign, met):
            verdict = "Its results have not been written yet"
        cells = (Cell(text=stage), Cell(text=verdict), _next(campaign, place, met, currency))
    return Row((name, *cells), ("encounters", place))


def _next(campaign: Campaign, place: int, met: Met, currency: Currency) -> Cell:
    is_played = stage_of(campaign, met) is Stage.PLAYED
    if results_of(campaign, met) and (loot := loot_left(campaign, met, currency)):
        return Cell("Loot…", "Loot…", move=loot)
    if met.fight:
        return button("Open" if is_played else "Go on", "open_encounter", number=place)
    if met.encounter and not has_foes(met.encounter, campaign):
        return button("Add foes", "open_encounter", number=place)
    return button("Again" if is_played else "Start", "start_encounter", number=place)


def _chest(campaign: Campaign, currency: Currency) -> Block:
    cells = Cells(campaign, Derived())
    rows = [
        Row(
            (
                cells.entered("chest", place, "name"),
                cells.entered("chest", place, "quantity"),
                button("Give…", GiveFromTheChest.key, **{ITEM.key: place}),
            ),
            ("chest", place),
        )
        for place in range(len(campaign.chest))
    ]
    if coins := chest_coins(campaign, currency):
        held = Cell(text=currency.text(coins))
        rows.insert(0, Row((held, BLANK, button("Share…", ShareTheCoins.key))))
    columns = (Column("Holds", 12.8, is_text=True), Column("Number", 2), Column("", 2.2))
    empty = "Treasure that nobody takes, and coins that cannot be divided, are kept here."
    return Block("chest", "Party chest", Style.TABLE, columns, tuple(rows), (), empty)
