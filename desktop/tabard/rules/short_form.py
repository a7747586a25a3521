"""Turning what a person typed into a model: forgiving keys, library look-ups and ids."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Literal, TypeVar, get_args, get_origin

from pydantic import ValidationError

from tabard.rules.documents import CUSTOM, UNKNOWN, Entry, Model
from tabard.rules.errors import DataError
from tabard.rules.fields import Shape, shape_of
from tabard.rules.library import Library
from tabard.rules.names import fold, fresh_id, nearest, plain_minus

M = TypeVar("M", bound=Model)

# A name this close to a library name is taken for a slip, even if it brings its own figures.
_SLIP = 0.88


def build(model: type[M], data: object, library: Library) -> M:
    """Validate `data`, in the short or the full form, as a `model`."""
    try:
        return model.model_validate(_Expander(library, data).model(model, data, ()))
    except ValidationError as error:
        raise DataError.of(error) from None


@cache
def _field_names(model: type[Model]) -> dict[str, str]:
    return {fold(info.alias or name): name for name, info in model.model_fields.items()}


class _Expander:
    def __init__(self, library: Library, document: object) -> None:
        self._library = library
        self._reserved = _given_ids(document)
        self._used: set[str] = set()

    def model(self, model: type[Model], data: object, place: tuple[str | int, ...]) -> object:
        if isinstance(data, str) and issubclass(model, Entry):
            data = {"name": data}
        if not isinstance(data, Mapping):
            return data
        fields: dict[str, Any] = {}
        for key, value in data.items():
            name = _field_names(model).get(fold(key))
            if name is None:
                fields[key] = value
            elif name in fields:
                raise DataError((*place, key), "is given twice")
            else:
                fields[name] = self._field(shape_of(model, name), value, (*place, key))
        if issubclass(model, Entry) and isinstance(fields.get("name"), str):
            return self._entry(model, fields)
        return fields

    def _field(self, shape: Shape, value: object, place: tuple[str | int, ...]) -> object:
        if not shape.is_list:
            return self._item(shape, value, place)
        if not isinstance(value, list | tuple):
            return value
        return [self._item(shape, item, (*place, index)) for index, item in enumerate(value)]

    def _item(self, shape: Shape, value: object, place: tuple[str | int, ...]) -> object:
        if shape.model:
            return self.model(shape.model, value, place)
        if not isinstance(value, str):
            return value
        if get_origin(shape.item) is Literal:
            known = {fold(str(choice)): choice for choice in get_args(shape.item)}
            return known.get(fold(value), value)
        return plain_minus(value) if shape.item in (int, float) else value

    def _entry(self, model: type[Entry], fields: dict[str, Any]) -> dict[str, Any]:
        if model.library_kind and not fields.get("source"):
            fields = self._looked_up(model, fields)
        given = fields.get("id")
        if not given or (isinstance(given, str) and given in self._used):
            fields["id"] = fresh_id(fields["name"], self._used | self._reserved)
        self._used.add(str(fields["id"]))
        return fields

    def _looked_up(self, model: type[Entry], fields: dict[str, Any]) -> dict[str, Any]:
        name = fields["name"]
        if found := self._library.find(model, name):
            return {**dict(found), "id": "", **fields, "name": found.name, "source": found.source}
        facts = set(model.model_fields) - model.own_fields - {"id", "name", "notes", "source"}
        names = (entry.name for entry in self._library.entries(model))
        deliberate = facts & fields.keys() and not nearest(name, names, _SLIP)
        return {**fields, "source": CUSTOM if deliberate else UNKNOWN}


def _given_ids(document: object) -> set[str]:
    lists = document.values() if isinstance(document, Mapping) else ()
    items = (item for value in lists if isinstance(value, list) for item in value)
    return {str(item["id"]) for item in items if isinstance(item, Mapping) and "id" in item}
