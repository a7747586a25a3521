"""What a player marks in pencil, the rested sheet, and spell cards."""

import pytest

from tabard import cli
from tabard.printing.job import Job
from tabard.printing.sheets import PrintedSheet
from tabard.rules import registry
from tabard.rules.characters.rested import rested
from tabard.rules.documents import paths
from tabard.rules.errors import TabardError
from tabard.rules.play.referee import TableReferee
from tabard.storage import documents
from tabard.storage.packs import shipped_library
from tests.printing.reading import GAMES, Printout, shipped
from tests.support.driving import pdf_text
from tests.support.fights import perform
from tests.support.sheets import character

HURT = {
    "dolmenwood": {"damage": 2, "sleepless": 1},
    "dragonnet": {"injury": 9, "fatigue": 4},
    "earthdawn": {"damage": 12, "wounds": 1, "recovery_tests_used": 1},
    "edd2": {"damage": 2, "wounding": 1, "magic_spent": 1},
}


def casters(game):
    return [sheet for sheet in shipped(game, "character") if sheet.spells]


def blocks_of(sheet, **job):
    system = registry.system(sheet.system)
    ruleset = system.ruleset(shipped_library(sheet.system), sheet)
    return PrintedSheet(system, sheet, ruleset, Job(**job)).data()["blocks"]


def boxes(block):
    cells = (cell for row in block["rows"] for cell in row if cell["boxes"])
    return [tuple(cell["boxes"][key] for key in ("count", "marked", "heavy")) for cell in cells]


def test_earthdawn_has_karma_boxes_and_marks_unconsciousness():
    # Toughness 10 dies at 31 and falls at 22. A human starts with 10 Karma, of at most 40.
    blocks = blocks_of(character("earthdawn", damage=3, karma_spent=4))
    assert boxes(blocks["damage"]) == [(31, 3, 22)]
    assert boxes(blocks["karma"]) == [(40, 0, 6)]


def test_dragonnet_marks_unconsciousness():
    # 25, with BOD and WIL.
    blocks = blocks_of(character("dragonnet", talents={"BOD": 2, "WIL": 1}))
    assert boxes(blocks["injury"])[0][2] == 28


def test_spell_slots_and_prepared_spells_have_boxes():
    # A magician of level 3 has two spells of rank 1 and one of rank 2.
    spells = [{"name": "Ioun Shard", "prepared": 2, "used": 1}]
    sheet = character("dolmenwood", **{"class": "Magician"}, level=3, spells=spells)
    blocks = blocks_of(sheet)
    assert boxes(blocks["spells_cast"]) == [(2, 1, 0), (1, 0, 0)]
    assert boxes(blocks["spells"]) == [(2, 1, 0)]
    assert boxes(blocks_of(sheet, rested=True)["spells"]) == [(2, 0, 0)]


def blank_rows_under(printed, last_row):
    """The rules that follow it at even steps, before any more text."""
    page = next(page for page in printed.pages if page.search(last_row))
    row = page.search(last_row)[0]
    below = [it for it in page.chars if it["top"] > row["bottom"] + 8 and it["x1"] > row["x0"]]
    end = min(it["top"] for it in below)
    rules = (it for it in page.lines if it["width"] > 100 and it["x0"] < row["x0"] < it["x1"])
    return len({round(it["top"]) for it in rules if row["bottom"] < it["top"] < end}) - 1


@pytest.mark.parametrize("things", [1, 20])
@pytest.mark.parametrize("game", GAMES)
def test_gear_and_spells_have_blank_rows_on_one_page_or_several(game, things):
    gear = [{"name": f"Pebble{n:02}"} for n in range(things)]
    lists = {"items" if game == "edd2" else "gear": gear, "spells": [{"name": "Zap"}]}
    printed = Printout(character(game, **lists))
    assert blank_rows_under(printed, gear[-1]["name"]) >= 2
    if game != "dragonnet":  # Its rows have a second line, which would end the count.
        assert blank_rows_under(printed, "Zap") >= 2


@pytest.mark.parametrize("game", GAMES)
def test_a_rested_sheet_prints_as_one_that_was_never_hurt(game):
    def hero(used, **state):
        power = {"name": "Shout", "uses": 3, "used": used}
        wand = {"name": "Wand", "uses": 5, "per": "ever", "used": 2}
        return character(game, powers=[power, wand], **state)

    hurt = hero(2, status="down", conditions=[{"name": "Itchy"}], **HURT[game])
    assert blocks_of(hurt) != blocks_of(hero(0))
    assert blocks_of(hurt, rested=True) == blocks_of(hero(0))


def generated(game, **wanted):
    return perform(character(game), "generate", TableReferee(1), **wanted)


STARTING_CASTERS = {
    "magician": lambda: generated("dolmenwood", **{"class": "Magician"}, kindred="Elf"),
    "enchanter": lambda: generated("dolmenwood", **{"class": "Enchanter"}, kindred="Grimalkin"),
    "magi": lambda: generated("dragonnet", career="Magi"),
    "wizard": lambda: generated("earthdawn", discipline="Wizard", race="Windling"),
    "edd2": lambda: casters("edd2")[0],
}


@pytest.mark.parametrize("calling", STARTING_CASTERS)
def test_a_starting_caster_fits_two_pages(calling):
    sheet = STARTING_CASTERS[calling]()
    printed = Printout(sheet, paper="letter")
    assert sheet.spells and len(printed.pages) <= 2
    assert printed.lacks(spell.name for spell in sheet.spells) == []
    printed.assert_tidy()


def test_rest_gives_back_no_karma():
    assert rested(character("earthdawn", karma_spent=4)).karma_spent == 4


def test_a_packet_says_that_it_is_not_rested():
    (warning,) = Printout(shipped("edd2", "encounter")[0], rested=True).warnings
    assert "not rested" in warning


@pytest.mark.parametrize("game", GAMES)
def test_each_spell_has_a_card_with_its_sentence_and_no_notes(game):
    sheet = casters(game)[0]
    sheet = paths.put(sheet, ("spells", 0, "notes"), "A long description")
    printed = Printout(sheet, character(game), layout="spells", paper="letter")
    text = " ".join(" ".join(pdf_text(printed.data)).split())
    powers = documents.derive(sheet).capabilities.powers
    for spell in sheet.spells:
        assert spell.name in text
        assert "".join(powers[spell.id].sentence.split()) in text.replace(" ", "")
    assert "description" not in text
    assert text.count(sheet.name) == len(sheet.spells)


def test_spell_cards_go_eight_to_a_page():
    sheet = character("edd2", spells=[{"name": f"Zap {n}"} for n in range(9)])
    assert [it.count("Zap") for it in pdf_text(Printout(sheet, layout="spells").data)] == [8, 1]


def test_spell_cards_of_someone_without_spells_are_refused():
    with pytest.raises(TabardError, match="no spells"):
        Printout(character("edd2"), layout="spells")


def test_the_command_prints_rested_and_spell_cards(tmp_path):
    sheet = character("edd2", conditions=[{"name": "Itchy"}], spells=[{"name": "Zap"}])
    documents.save(sheet, file := tmp_path / "hero.tabard")

    def printed(*flags):
        out = tmp_path / "hero.pdf"
        assert cli.main(["pdf", str(file), "-o", str(out), *flags]) == 0
        return " ".join(pdf_text(out.read_bytes()))

    assert "Itchy" in printed()
    assert "Itchy" not in printed("--rested")
    cards = printed("--layout", "spells")
    assert ("Zap" in cards, "Itchy" in cards) == (True, False)
