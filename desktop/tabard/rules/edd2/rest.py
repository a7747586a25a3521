"""Getting health levels, magic points and powers back."""

from collections.abc import Sequence

from tabard.rules import paths
from tabard.rules.checks import Outlook
from tabard.rules.edd2.sheet import Edd2Sheet
from tabard.rules.edd2.tasks import Owner
from tabard.rules.edd2.traits import specials_of
from tabard.rules.fields import Field, flag, integer
from tabard.rules.moves import Move
from tabard.rules.referee import Referee
from tabard.rules.sheet_actions import SheetAction

HEALTH_RESTORATIONS = integer("health", "Health restorations", 1, 0, 99)
MAGIC_RESTORATIONS = integer("magic", "Magic point restorations", 0, 0, 99)

_HOURS_A_DAY = 24


def _restored(subject: Owner, health: int, magic: int) -> Edd2Sheet:
    """The sheet after some restorations by magic, which cannot touch wounding damage."""
    sheet, derived = subject.sheet, subject.derived
    return paths.change(
        sheet,
        damage=max(0, sheet.damage - health * max(0, derived.number("restoration"))),
        magic_spent=max(0, sheet.magic_spent - magic * max(0, derived.number("magic_restoration"))),
    )


class _Recovery(SheetAction[Edd2Sheet]):
    def after(self, subject: Owner, move: Move) -> Edd2Sheet:
        return _restored(subject, move.integer("health"), move.integer("magic"))

    def outlook(self, subject: Owner, move: Move) -> Sequence[Outlook]:
        health, magic = self._gains(subject, move)
        return [Outlook("Health levels", f"+{health}"), Outlook("Magic points", f"+{magic}")]

    def perform(self, subject: Owner, move: Move, referee: Referee) -> Edd2Sheet:
        health, magic = self._gains(subject, move)
        template = "{who} regains {health} health levels and {magic} magic points"
        referee.note(template, who=subject, health=health, magic=magic)
        return self.after(subject, move)

    def _gains(self, subject: Owner, move: Move) -> tuple[int, int]:
        before, after = subject.sheet, self.after(subject, move)
        health = before.damage + before.wounding - after.damage - after.wounding
        return health, before.magic_spent - after.magic_spent


class Restore(_Recovery):
    key = "restore"
    label = "Restore by magic"
    verb = "Restore"

    def fields(self, subject: Owner, move: Move) -> Sequence[Field]:
        return (HEALTH_RESTORATIONS, MAGIC_RESTORATIONS)


class Rest(_Recovery):
    key = "rest"
    label = "Rest"
    verb = "Rest"

    def fields(self, subject: Owner, move: Move) -> Sequence[Field]:
        days, hours = integer("days", "Days", 1, 0, 999), integer("hours", "Hours", 0, 0, 23)
        if not move.integer("days", 1):
            return (days, hours, flag("sunrise", "The sun rises meanwhile"))
        skilled = any(skill.heals for skill in subject.sheet.skills)
        return (days, hours, flag("tended", "Tended with the healing skill", default=skilled))

    def after(self, subject: Owner, move: Move) -> Edd2Sheet:
        days = move.integer("days")
        hours = days * _HOURS_A_DAY + move.integer("hours")
        regenerates = "regeneration" in specials_of(subject.sheet)
        sheet = _restored(subject, hours * regenerates, hours)
        natural = days * max(0, subject.derived.number("restoration")) * (1 + move.flag("tended"))
        # Wounding damage goes first, since nothing else can heal it.
        closed = min(sheet.wounding, natural)
        damage = max(0, sheet.damage - (natural - closed))
        sheet = paths.change(sheet, wounding=sheet.wounding - closed, damage=damage)
        if not days and not move.flag("sunrise"):
            return sheet
        powers = tuple(p if p.charges else paths.change(p, used=0) for p in sheet.powers)
        return paths.change(sheet, powers=powers, excess_health=0)
