"""A number for each of a game's attributes."""

from tabard.rules.documents import Model


class Scores(Model):
    """A game lists the fields, under the attributes' short names."""

    def __getitem__(self, name: str) -> int:
        score: int = getattr(self, name)
        return score

    def changes(self) -> list[str]:
        """Those that are not 0, read as what a race or a poison adds."""
        return [f"{name} {self[name]:+d}" for name in type(self).model_fields if self[name]]
