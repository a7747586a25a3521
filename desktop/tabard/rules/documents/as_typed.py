"""Looking into data as it was typed, for migrations: any spelling of a key, any type of value."""

from typing import Any

from tabard.rules.text import fold

Data = dict[str, Any]


def spellings(data: object, key: str) -> list[str]:
    """The keys of `data` that are `key` in some spelling."""
    return [each for each in data if fold(each) == fold(key)] if isinstance(data, dict) else []


def part(data: Any, key: str) -> Any:
    """None if there is no such key."""
    return next((data[each] for each in spellings(data, key)), None)


def objects_in(data: Any, key: str) -> list[Data]:
    """The objects in the list `key`, passing over anything else."""
    lists = (data[each] for each in spellings(data, key) if isinstance(data[each], list))
    return [item for items in lists for item in items if isinstance(item, dict)]
