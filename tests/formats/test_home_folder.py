"""What format 2 keeps in Tabard's own folder, beside the packs and drafts."""

import hashlib
import json
import os
import shutil
from pathlib import Path

from tabard.rules.books.topics import Topic
from tabard.rules.values.unconfirmed import unconfirmed
from tabard.storage import documents
from tabard.storage.books.shelf import Shelf
from tabard.storage.user_packs import UserPacks
from tabard.storage.versions import Versions
from tests.support.sheets import EXAMPLES, character

HOME = Path(__file__).parent / "2" / "home"


def test_a_books_index_and_chosen_page_are_read():
    shelf = Shelf(HOME / "books", "dolmenwood")
    assert [it.path.name for it in shelf.volumes()] == ["Companion.pdf"]
    found, chosen = (shelf.look_up(Topic(it, "creature")) for it in ("Moss Hare", "Bog Toad"))
    assert (found.places[0].page, chosen.places[0].page) == (1, 0)


def test_a_pack_stays_off_and_a_table_stays_checked():
    packs, sheet = UserPacks(HOME / "packs"), character("earthdawn")
    assert packs.switched_off("earthdawn") == ["Third Edition spells"]
    about = (sheet, documents.derive(sheet), packs.library("earthdawn"))
    assert len(unconfirmed(*about, packs.checked.all())) == len(unconfirmed(*about)) - 1


def test_versions_and_allowed_links_are_found_where_they_were_put(tmp_path):
    outside = shutil.copy(EXAMPLES / "jalik.tabard", tmp_path.resolve())
    (path := tmp_path.resolve() / "inn" / "brawl.tabard").parent.mkdir()
    sides = [{"members": [{"file": "../jalik.tabard"}]}]
    path.write_text(json.dumps({"kind": "encounter", "system": "dragonnet", "sides": sides}))
    digest = hashlib.sha256(os.fsencode(os.path.normcase(path))).hexdigest()
    (folder := tmp_path / "versions" / f"brawl-{digest[:12]}").mkdir(parents=True)
    shutil.copy(path, folder / "00000001.tabard")
    (folder / "links.json").write_text(json.dumps({"allowed": [outside]}))
    (version,) = Versions(tmp_path / "versions").of(path)
    assert version.load().document.sides[0].members[0].sheet.name == "Jalik"
