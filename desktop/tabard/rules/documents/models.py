"""What every document has in common. A document holds choices and state, never derived values."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from tabard.rules.dice.notation import parse_dice

FORMAT = 2

# An entry's source is the name of a pack, or one of these.
CUSTOM = "custom"
UNKNOWN = "unknown"


def _checked_dice(text: str) -> str:
    if text.strip():
        parse_dice(text)
    return text.strip()


def number_as_text(value: object) -> object:
    return str(value) if type(value) is int else value


class Mark:
    """Metadata that tells the editor what sort of text or number a field holds."""

    def __init__(self, kind: str) -> None:
        self.kind = kind


RUNNING_TOTAL = Mark("running_total")
"""For a total that can be negative, and so would otherwise be taken for a signed score."""

DiceText = Annotated[
    str, BeforeValidator(number_as_text), AfterValidator(_checked_dice), Mark("dice")
]
LongText = Annotated[str, Mark("long_text")]
Small = Annotated[int, Field(ge=-999, le=999)]
Count = Annotated[int, Field(ge=0, le=9999)]
Amount = Annotated[int, Field(ge=-999_999_999, le=999_999_999), RUNNING_TOTAL]
Measure = Annotated[float, Field(ge=0, le=1_000_000)]
Setting = bool | int | float | str

_LEADING_WORDS = frozenset({"against", "at", "if", "in", "under", "when", "while", "with"})


class Model(BaseModel):
    """Frozen, and keeps the keys that it does not know so that they survive a save."""

    model_config = ConfigDict(
        frozen=True,
        extra="allow",
        allow_inf_nan=False,
        validate_by_name=True,
        serialize_by_alias=True,
        defer_build=True,
    )

    def new_row(self, list_name: str) -> Mapping[str, Any]:
        """What a row that the user adds by hand to that list starts with."""
        return {}


class Modifier(Model):
    """Adds `amount` to the derived value `what:subject`, or to every value of the kind `what`."""

    name: str = ""
    target: str = ""
    amount: Small = 0
    per_level: Annotated[float, Field(ge=-99, le=99, description="Added, and rounded down")] = 0
    when: str = Field(default="", description="Such as: against fire, or Mounted")

    def at_level(self, level: int) -> Self:
        if not self.per_level:
            return self
        amount = max(-999, min(999, self.amount + int(self.per_level * level)))
        return self.model_copy(update={"amount": amount, "per_level": 0})

    @property
    def text(self) -> str:
        """As in `+2 Doom save against fire`, or `+1 attack while Mounted`."""
        amounts = [f"{self.amount:+d}"] if self.amount or not self.per_level else []
        if self.per_level:
            amounts.append(f"{self.per_level:+g} a level")
        what, _, subject = self.target.replace("_", " ").partition(":")
        is_bare = self.when and self.when.split(" ")[0].casefold() not in _LEADING_WORDS
        when = f"while {self.when}" if is_bare else self.when
        return " ".join(filter(None, (*amounts, subject, what, when)))


class Entry(Model):
    """A row of a sheet: a copy of a library entry together with the player's own fields."""

    library_kind: ClassVar[str] = ""
    """The kind under which packs list such entries; empty if there is no library of them."""

    own_fields: ClassVar[frozenset[str]] = frozenset()
    """The fields that are the player's choices or state, and not the library's facts."""

    open_fields: ClassVar[frozenset[str]] = frozenset()
    """Facts that are the player's wherever the library leaves them at their default."""

    custom_with: ClassVar[frozenset[str]] = frozenset()
    """Fields that, typed in a short form, make it the user's own whatever its name."""

    when_added: ClassVar[Mapping[str, Any]] = {}
    """Own fields' values for an entry that has just been picked from the library."""

    only_for: ClassVar[Mapping[str, str]] = {}
    """For entries with a field `type`: the fields, between spaces, that only some types have."""

    id: str = ""
    name: str
    source: str = ""
    caveat: str = Field(default="", description="Why this entry's figures are not certain")
    notes: LongText = ""
    modifiers: tuple[Modifier, ...] = ()

    @property
    def active(self) -> bool:
        """Whether its modifiers apply."""
        return True

    @property
    def caveats(self) -> tuple[str, ...]:
        return (f"{self.name}: {self.caveat}",) if self.caveat else ()

    @property
    def heading(self) -> str:
        """The group that the library shows it in."""
        return self.library_kind.replace("_", " ").capitalize()

    @property
    def summary(self) -> str:
        """Its cost and effect, in a few words."""
        return ""

    @property
    def goes_with(self) -> tuple[str, str] | None:
        """The kind and name of a library entry that is picked along with this one."""
        return None

    def as_added(self) -> Self:
        """The entry as it comes from the library to a sheet."""
        return self.model_copy(update=self.when_added)

    def shows(self, field: str) -> bool:
        """Whether `field` means anything for this entry, and so belongs among its details."""
        types = [name for name, fields in self.only_for.items() if field in fields.split()]
        return not types or getattr(self, "type", None) in types


class Document(Model):
    format: Literal[2] = 2
    kind: str
    system: str
    id: str = ""
    name: str = ""
    notes: LongText = ""
    options: dict[str, Setting] = Field(default_factory=dict)
    overrides: dict[str, Setting] = Field(default_factory=dict)

    @property
    def title(self) -> str:
        return self.name or f"Unnamed {self.kind}"


class Scores(Model):
    """A game lists the fields, under the attributes' short names."""

    def __getitem__(self, name: str) -> int:
        score: int = getattr(self, name)
        return score

    def changes(self) -> list[str]:
        """Those that are not 0, read as what a race or a poison adds."""
        return [f"{name} {self[name]:+d}" for name in type(self).model_fields if self[name]]
