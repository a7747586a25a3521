"""What a fight keeps count of for a fighter's powers."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class PowerState:
    """The keys are mostly the powers' ids."""

    used: dict[str, int] = field(default_factory=dict)
    renews: dict[str, int] = field(default_factory=dict)
    """The round in which the uses come back."""

    recharging: dict[str, int] = field(default_factory=dict)
    """The round in which it is ready again, or 0 if that is rolled each turn."""

    hits: dict[str, int] = field(default_factory=dict)
    """This round's hits on each foe, for a power that needs several."""

    harm_by_kind: dict[str, int] = field(default_factory=dict)
    just_hurt_by: list[str] = field(default_factory=list)
    """The kinds of harm taken since the fighter's last turn."""

    done_once: list[str] = field(default_factory=list)
    played: list[str] = field(default_factory=list)
    """Those that have taken effect in this fight."""

    actions_taken: int = 0

    def first_time(self, key: str) -> bool:
        if key in self.done_once:
            return False
        self.done_once.append(key)
        return True

    def copy(self) -> "PowerState":
        return PowerState(
            dict(self.used),
            dict(self.renews),
            dict(self.recharging),
            dict(self.hits),
            dict(self.harm_by_kind),
            list(self.just_hurt_by),
            list(self.done_once),
            list(self.played),
            self.actions_taken,
        )
