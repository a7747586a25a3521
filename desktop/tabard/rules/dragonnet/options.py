"""DragonNet's optional rules."""

from tabard.rules.fields import flag

OPTIONS = (
    flag(
        "uneven_talent_points",
        "60/40 Talent Points",
        default=True,
        hint="3.3.1: up to 60% may go to physical or to mental Talents",
    ),
    flag(
        "listed_penalties",
        "Listed Untrained Penalties",
        hint="4.3: each skill has its own penalty in place of 5",
    ),
)
