"""Every key that a released format can hold, used by a sample or not, is still taken as it was.

`python -m tests.formats.test_shapes` freezes the present format's, once, at its release.
"""

import json
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from tabard.rules import registry
from tabard.rules.campaigns.document import Campaign
from tabard.rules.documents.models import FORMAT
from tabard.rules.encounters.document import Encounter
from tabard.rules.fights import saving
from tabard.storage.packs import shipped_library

FORMATS = Path(__file__).parent
MOST = ("maximum", "maxLength", "maxItems")
LEAST = ("minimum", "minLength", "minItems")


def shape_of(key):
    """A JSON schema of all that the game stores, with the names that files refer to."""
    system, combat = registry.system(key), registry.combat(key)
    models = {"character": system.character, "creature": system.creature, **system.entry_models()}
    models |= {"encounter": Encounter, "campaign": Campaign}
    adapters = {name: TypeAdapter(model) for name, model in models.items()}
    adapters["fight"] = saving._adapter(combat)
    roots, defs = TypeAdapter.json_schemas([(n, "validation", it) for n, it in adapters.items()])
    properties = {name: root for (name, _), root in roots.items()}
    properties["action"] = {"enum": list(combat.action)}
    properties["option"] = {
        "properties": {it.key: {"default": it.default} for it in system.options}
    }
    for name, table in shipped_library(key).tables.items():
        lines = {"row": {"enum": list(table.rows)}, "column": {"enum": list(table.columns)}}
        properties[f"table {name}"] = {"properties": lines}
    return {"root": {"properties": properties}} | defs["$defs"]


def bare(node):
    """Without labels, and without the defaults that are made of other defaults."""
    if isinstance(node, list):
        return [bare(item) for item in node]
    if not isinstance(node, dict):
        return node
    return {
        key: {name: bare(it) for name, it in value.items()} if key == "properties" else bare(value)
        for key, value in node.items()
        if key not in ("title", "description") and not (key == "default" and type(value) is dict)
    }


class Comparison:
    """Follows references on both sides, so that a class may be renamed or moved."""

    def __init__(self, frozen, present):
        self.frozen, self.present, self.seen = frozen, present, set()

    def breaks(self, old, new, place=""):
        if "$ref" in old and "$ref" in new:
            names = tuple(it["$ref"].rpartition("/")[2] for it in (old, new))
            if names not in self.seen:
                self.seen.add(names)
                yield from self.breaks(self.frozen[names[0]], self.present[names[1]], place)
            return
        for word in ("default", "type", "pattern"):
            if word in old and old[word] != new.get(word):
                yield f"{place} has another {word}"
        if any(it in new and (it not in old or new[it] < old[it]) for it in MOST):
            yield f"{place} has a lower limit"
        if any(it in new and (it not in old or new[it] > old[it]) for it in LEAST):
            yield f"{place} has a higher floor"
        lost = [it for it in old.get("enum", ()) if it not in new.get("enum", [it])]
        lost += (it for it in old.get("properties", ()) if it not in new.get("properties", ()))
        yield from (f"{place} has lost {it}" for it in lost)
        for name in sorted({*new.get("required", ())} - {*old.get("required", ())}):
            yield f"{place} now needs {name}"
        for name, inner in old.get("properties", {}).items():
            if name not in lost:
                yield from self.breaks(inner, new["properties"][name], f"{place}/{name}")
        for word in ("items", "additionalProperties"):
            if isinstance(old.get(word), dict):
                yield from self.breaks(old[word], new.get(word, {}), place)
        for word in ("anyOf", "prefixItems"):
            for at, inner in enumerate(old.get(word, ())):
                yield from self.breaks(inner, [*new.get(word, ())[at:], {}][0], place)


def breaks(frozen, present):
    return list(Comparison(frozen, present).breaks(frozen["root"], present["root"]))


@pytest.mark.parametrize("key", registry.titles())
def test_nothing_that_the_format_holds_is_dropped_narrowed_or_given_another_default(key):
    frozen = json.loads((FORMATS / str(FORMAT) / key / "shape.json").read_bytes())
    assert breaks(frozen, shape_of(key)) == []


def test_a_change_deep_inside_is_noticed():
    frozen, present = bare(shape_of("dragonnet")), shape_of("dragonnet")
    del present["Deity"]["properties"]["history"]
    present["Deity"]["properties"]["friends"] |= {"default": "None", "maxLength": 9}
    assert breaks(frozen, present) == [
        "/character/deity has lost history",
        "/character/deity/friends has another default",
        "/character/deity/friends has a lower limit",
    ]


if __name__ == "__main__":
    for game in registry.titles():
        rows = (f'"{name}": {json.dumps(bare(it))}' for name, it in shape_of(game).items())
        text = "{\n" + ",\n".join(rows) + "\n}\n"
        (FORMATS / str(FORMAT) / game / "shape.json").write_text(text, "utf-8")
