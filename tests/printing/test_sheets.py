import base64
import io

import pytest
from PIL import Image

from tabard.printing import engine, pdf
from tabard.printing.job import Job, local_paper
from tabard.rules.documents import paths
from tabard.rules.errors import TabardError
from tabard.storage import documents
from tabard.storage.packs import shipped_library
from tests.printing.reading import GAMES, PAPERS, Printout, layout_of, shipped, shown_in, squeezed
from tests.support.sheets import character, example


def portrait(kind):
    image = io.BytesIO()
    Image.new("RGB", (60, 90), "teal").save(image, kind)
    return image.getvalue()


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("game", GAMES)
def test_each_sample_is_one_page_or_a_caster_two_with_its_values(game, paper):
    sheets = [*shipped(game, "character"), *shipped(game, "creature")]
    # Letter is the shorter paper, so it gets them all.
    for sheet in sheets if paper == "letter" else sheets[:1]:
        printed = Printout(sheet, paper=paper)
        page, *more = printed.pages
        assert len(more) <= bool(sheet.spells), sheet.name
        assert (round(page.width), round(page.height)) == PAPERS[paper]
        layout = layout_of(sheet)
        shown = [text for block in layout.blocks() if block.printed for text in shown_in(block)]
        assert printed.lacks([sheet.name, layout.subtitle, *shown]) == []
        printed.assert_tidy()


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("game", GAMES)
def test_everything_that_the_editor_shows_can_be_printed(game, paper):
    for sheet in (shipped(game, "character")[-1], shipped(game, "creature")[0]):
        printed = Printout(sheet, paper=paper, everything=True)
        shown = [it for b in layout_of(sheet).blocks() for it in shown_in(b, every_column=True)]
        assert printed.lacks(shown) == []
        printed.assert_tidy()


@pytest.mark.parametrize("game", GAMES)
def test_the_appendix_explains_each_number(game):
    sheet = shipped(game, "character")[0]
    printed = Printout(sheet, explain=True)

    def steps(value):
        terms = [term.label + term.step_text for term in value.terms]
        return ";".join(terms + [f"unconfirmed: {caveat}" for caveat in value.caveats])

    explanations = [
        value.title + value.text + steps(value) + value.rule
        for value in documents.derive(sheet).values.values()
        if value.text
    ]
    assert printed.lacks(explanations) == []
    assert printed.lacks(["How the numbers are made"], page=1) == []
    printed.assert_tidy()


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("game", GAMES)
def test_a_blank_sheet_has_labels_and_room_but_no_values(game, paper):
    sheet = shipped(game, "character")[0]
    printed = Printout(sheet, layout="blank", paper=paper)
    (page,) = printed.pages
    labels = [cell.label for cell in layout_of(sheet).headline.rows[0].cells]
    assert printed.lacks(["Name", "Notes", *labels]) == []
    assert not printed.count(sheet.name)
    # Only the running counts in the boxes, the game's name and the footer may hold a digit.
    body = page.crop((0, 0, page.width, page.height - 50)).filter(lambda it: it.get("size", 0) > 6)
    assert not any(map(str.isdigit, squeezed(body.extract_text()).replace(game, "")))
    printed.assert_tidy()


def test_a_starting_character_has_blank_rows_below_a_list():
    (page,) = Printout(example("neila")).pages
    last_skill, gear = page.search("Dodge")[-1], page.search("Gear")[0]
    between = [line for line in page.lines if last_skill["bottom"] < line["top"] < gear["top"]]
    assert len({round(line["top"]) for line in between if line["width"] > 100}) >= 4


def test_the_notes_of_an_entry_are_printed_under_its_name():
    sheet = character("dragonnet", gear=[{"name": "Old key", "notes": "Opens the crypt."}])
    assert Printout(sheet).count("Old key Opens the crypt.") == 1
    assert not Printout(sheet, sections={"details": False}).count("crypt")


def test_sections_can_be_left_out_and_added():
    neila = example("neila")
    usual = Printout(neila)
    chosen = Printout(neila, sections={"gear": False, "experience": True})
    assert (usual.count("Soft Leather"), usual.count("Experience Points")) == (1, 0)
    assert (chosen.count("Soft Leather"), chosen.count("Experience Points")) == (0, 1)


def test_an_unknown_section_is_refused_with_the_known_ones():
    with pytest.raises(TabardError, match=r"no section 'gaer'.* gear,"):
        pdf.check_sections([example("neila")], shipped_library, Job(sections={"gaer": False}))


@pytest.mark.parametrize("game", GAMES)
def test_black_ink_has_no_colour(game):
    def is_coloured(printed):
        marks = (it for kind in printed.pages[0].objects.values() for it in kind)
        inks = (it.get(key) for it in marks for key in ("stroking_color", "non_stroking_color"))
        return any(isinstance(ink, tuple) and len(set(ink)) > 1 for ink in inks)

    sheet = shipped(game, "character")[0]
    assert is_coloured(Printout(sheet))
    assert not is_coloured(Printout(sheet, colour=False))


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_the_portrait_is_on_page_one(kind):
    encoded = base64.b64encode(portrait(kind)).decode()
    printed = Printout(paths.change(example("neila"), portrait=encoded))
    assert [image["srcsize"] for image in printed.pages[0].images] == [(60, 90)]
    assert printed.warnings == []


@pytest.mark.parametrize(
    "damaged", ["not base64 é", base64.b64encode(portrait("PNG")[:50]).decode()]
)
def test_a_damaged_portrait_is_left_out_with_a_warning(damaged):
    printed = Printout(paths.change(example("neila"), portrait=damaged))
    assert printed.warnings == ["The portrait of Neila cannot be read, and is left out."]
    assert printed.count("War Hammer")


def test_a_game_without_a_template_gets_the_general_look(monkeypatch):
    general = {name: it for name, it in engine._templates().items() if "games/" not in name}
    monkeypatch.setattr(engine, "_templates", lambda: general)
    printed = Printout(example("neila"))
    assert printed.lacks(["Neila", "War Hammer", "Death 42"]) == []
    printed.assert_tidy()


def test_a_block_that_the_games_plan_does_not_name_still_prints(monkeypatch):
    templates = dict(engine._templates())
    name = "games/dragonnet.typ"
    assert b'"skills"' in templates[name]
    templates[name] = templates[name].replace(b'"skills"', b'"old_name"')
    monkeypatch.setattr(engine, "_templates", lambda: templates)
    assert Printout(example("neila")).count("Journeyman") == 2


def test_many_documents_keep_their_own_page_numbers_and_bookmarks():
    printed = Printout(*(character(game, f"Hero of {game}") for game in GAMES))
    assert [each.title for each in printed.reader.outline] == [f"Hero of {it}" for it in GAMES]
    assert printed.count("page 1 of 1") == len(GAMES)


def test_progress_is_reported_between_sheets_and_can_stop_the_work():
    seen = []

    def progress(done, total):
        seen.append((done, total))
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        pdf.typeset([example("neila")] * 50, shipped_library, Job(), progress=progress)
    assert seen == [(0, 50), (1, 50), (2, 50)]


@pytest.mark.parametrize(
    ("variables", "desktop", "paper"),
    [
        ({"LANG": "en_US.UTF-8"}, "", "letter"),
        ({"LANG": "fr_CA"}, "", "letter"),
        ({"LANG": "en_GB.UTF-8"}, "en_US", "a4"),
        ({"LANG": "en_US.UTF-8", "LC_PAPER": "de_DE@euro"}, "", "a4"),
        ({"LC_ALL": "es_MX.UTF-8", "LC_PAPER": "es_ES"}, "", "letter"),
        ({"LANG": "C.UTF-8"}, "", "a4"),
        ({}, "English_United States", "letter"),
    ],
)
def test_the_paper_follows_the_locale(monkeypatch, variables, desktop, paper):
    for name in ("LC_ALL", "LC_PAPER", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert local_paper(desktop) == paper
