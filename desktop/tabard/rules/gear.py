"""What the games' gear and weapons have in common."""

from tabard.rules.dice import Dice
from tabard.rules.documents import Count, Entry
from tabard.rules.values import Op, Term, Value


class Carried(Entry):
    """A row of gear. Its modifiers apply only while it is carried and in use."""

    library_kind = "gear"
    own_fields = frozenset({"quantity", "carried", "in_use"})

    quantity: Count = 1
    carried: bool = True
    in_use: bool = True

    @property
    def active(self) -> bool:
        return self.carried and self.in_use and self.quantity > 0

    @property
    def counted_name(self) -> str:
        return self.name if self.quantity == 1 else f"{self.quantity} × {self.name}"


def dice_and_terms(damage: Value[Dice]) -> tuple[Dice, tuple[Term, ...]]:
    """A weapon's own dice, as a player rolls them, and all that is added to them."""
    terms = tuple(term for term in damage.terms if term.op is Op.ADD and term.amount)
    return damage.value + -sum(int(term.amount) for term in terms), terms
