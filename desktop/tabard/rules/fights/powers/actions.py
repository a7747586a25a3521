"""The actions that every game has: using a power, and an effect made up on the spot."""

from collections.abc import Sequence
from dataclasses import replace

from tabard.rules.dice.formulas import Scale
from tabard.rules.documents.fields import (
    Choice,
    Field,
    any_of,
    choice,
    choices,
    dice,
    integer,
    one_of,
    text,
)
from tabard.rules.documents.paths import change
from tabard.rules.documents.powers import ANY_NUMBER, Effect, Power
from tabard.rules.documents.tags import CANNOT_ACT
from tabard.rules.errors import DataError, TabardError
from tabard.rules.fights.actions import Action, Timing, targets_field
from tabard.rules.fights.add_condition import LASTS
from tabard.rules.fights.ground import questions
from tabard.rules.fights.ground.rules import Reach
from tabard.rules.fights.powers import aiming, odds, reach, uses
from tabard.rules.fights.powers.effects import resolve
from tabard.rules.fights.powers.rules import SAVE_MODIFIER, Use
from tabard.rules.fights.powers.triggers import after_attack
from tabard.rules.fights.state import Fight, Fighter, P, S, T
from tabard.rules.fights.targeting import usual_target
from tabard.rules.play.checks import Outlook
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee
from tabard.rules.text import plural
from tabard.rules.values.capabilities import ReadyPower
from tabard.rules.values.powers import made_ready

POWER = choice("power", "Which", "")


class UsePower(Action[P, S, T]):
    """A game subclasses it to set its timing and what it takes of a turn, or to part spells off."""

    key = "power"
    label = "Use a power"
    help = "A power of their own, or of something they carry"
    timing = Timing.ON_TURN
    repeats = False
    outside_fights = True

    def known(self, fight: Fight[P, S, T], fighter: Fighter[P, S]) -> list[ReadyPower]:
        powers = fighter.capabilities.powers.values()
        return [each for each in powers if each.power.trigger == "action" and each.limit != 0]

    def use_of(self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move) -> Use | None:
        ready = fighter.capabilities.powers.get(move[POWER])
        return fight.combat.powers.fitted(Use(fight, fighter, ready, move)) if ready else None

    def aimed_at(self, use: Use) -> list[Fighter[P, S]]:
        if patch := aiming.patch_of(use):
            return aiming.caught(use, patch, reach.most_targets(use.ready))
        return [use.user] if reach.is_on_self(use.ready) else use.fight.targets(use.move)

    def reach(self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move) -> Reach | None:
        use = self.use_of(fight, fighter, move) if fight.on_ground else None
        return aiming.reach_of(use) if use else None

    def aims(
        self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move
    ) -> Sequence[questions.Aim]:
        use = self.use_of(fight, fighter, move)
        if use and aiming.lays_an_area(use):
            return [aiming.aim_of(use)]
        return fight.targets(move)

    def offered(self, fight: Fight[P, S, T], fighter: Fighter[P, S]) -> bool:
        return bool(fighter.capabilities.powers) and bool(self.known(fight, fighter))

    def fields(self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move) -> Sequence[Field]:
        def label(ready: ReadyPower) -> str:
            status = uses.status(fighter, ready)
            return f"{ready.name} ({status})" if status else ready.name

        known = self.known(fight, fighter)
        known.sort(key=lambda ready: bool(uses.refusal(fighter, ready)))
        which = POWER.among(Choice(ready.id, label(ready)) for ready in known)
        use = self.use_of(fight, fighter, move)
        if use is None:
            return [which]
        fields: list[Field] = [replace(which, help=use.ready.sentence)]
        if not reach.is_on_self(use.ready):
            fields += _aim_fields(use)
        if use.ready.power.save and not fight.setup.on_sheet:
            fields.append(SAVE_MODIFIER)
        return [*fields, *fight.combat.powers.fields(use)]

    def refusal(self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move) -> str:
        use = self.use_of(fight, fighter, move)
        if use is None:
            return "They have no such power."
        if not fight.standing(fighter) or (fight.at_rest and CANNOT_ACT in fighter.tags):
            return f"{fighter.name} cannot act."
        targets, most = self.aimed_at(use), reach.most_targets(use.ready)
        if most is not None and len(targets) > most:
            return f"It takes at most {plural(most, 'target')}."
        if use.ready.effects and not targets and not fight.setup.on_sheet:
            if not all(each.effect.on_user for each in use.ready.effects):
                return "Nobody is in its area." if aiming.lays_an_area(use) else "Choose a target."
        elif targets and not any(each.living for each in targets) and _is_for_the_living(use.ready):
            return "Its targets are out of the fight."
        if not use.applies(targets[0].tags if targets else frozenset()):
            return f"It needs: {use.ready.power.when}."
        return fight.combat.powers.refusal(use)

    def describe(self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move) -> str:
        ready = fighter.capabilities.powers.get(move[POWER])
        name = ready.name if ready else self.label
        use = self.use_of(fight, fighter, move) if fight.on_ground else None
        aimed_at = self.aimed_at(use) if use and aiming.lays_an_area(use) else fight.targets(move)
        targets = ", ".join(target.name for target in aimed_at)
        return f"{name} on {targets}" if targets and not fight.setup.on_sheet else name

    def outlook(
        self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move
    ) -> Sequence[Outlook]:
        use = self.use_of(fight, fighter, move)
        if use is None:
            return ()
        targets = self.aimed_at(use)
        return [*aiming.warnings(use, targets), *odds.outlooks(use, targets)]

    def perform(
        self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move, referee: Referee
    ) -> None:
        use = self.use_of(fight, fighter, move)
        assert use is not None
        referee.note("{who}: {power}", who=fighter, power=self.describe(fight, fighter, move))
        if use.ready.is_harmful:
            after_attack(fight, fighter, referee)
        self.pay_and_play(use, referee)

    def pay_and_play(self, use: Use, referee: Referee) -> None:
        if use.fight.combat.powers.pay(use, referee):
            resolve(use, self.aimed_at(use), referee)


def _is_for_the_living(ready: ReadyPower) -> bool:
    """Not so a power that is left to the GM, which may well raise the dead."""
    return ready.is_harmful or any(
        it.heal or it.condition or it.effect.lift for it in ready.effects
    )


def _aim_fields(use: Use) -> list[Field]:
    if not use.fight.on_ground or use.ready.power.area is None:
        return [_aim_field(use)]
    if not aiming.lays_an_area(use):
        return [aiming.BY_HAND, _aim_field(use)]
    everyone = targets_field(use.fight, use.user, friendly=not use.ready.is_harmful).choices
    return [*aiming.fields(use, reach.most_targets(use.ready), everyone), aiming.BY_HAND]


def _aim_field(use: Use) -> Field:
    fight, user = use.fight, use.user
    if fight.setup.on_sheet:
        hint = "With nobody ticked, it is for someone else, and you get the numbers to pass on"
        usual = None if use.ready.is_harmful else user.id
        return targets_field(fight, user, usual=usual).labelled("On", hint)
    if not use.ready.is_harmful:
        return targets_field(fight, user, usual=user.id, friendly=True)
    usual_foe = usual_target(fight, user)
    caught = reach.foes_caught(use) or ([usual_foe] if usual_foe and fight.on_ground else [])
    if reach.usual_count(use) == 1 and usual_foe and not reach.why_untouched(use, usual_foe):
        caught = [usual_foe]
    if usual_foe and not caught:
        caught = [usual_foe]  # So that the odds say why it can do nothing.
    return targets_field(fight, user).starting_at(tuple(each.id for each in caught))


_NAME = text("name", "Name", "Effect")
_DOES = one_of(
    "does",
    "Does",
    (
        Choice("harm", "Damage"),
        Choice("healing", "Healing"),
        Choice("condition", "A condition only"),
        Choice("death", "Death"),
    ),
)
_DICE = dice("dice", "Dice", "1d6")
_TYPE = choice("type", "Type", "")
_SAVE = choice("save", "Save", "")
_DIFFICULTY = integer("difficulty", "Difficulty", 5, -99, 99)
_ON_SAVE = one_of("on_save", "A save", (Choice("negates", "Negates"), Choice("half", "Halves")))
_CONDITION = choice("condition", "Condition", "")
_COUNTS_AS = any_of("counts_as", "Counts as")
_NONE = Choice("", "None")


class ApplyEffect(Action[P, S, T]):
    """The GM's own: a trap, a fall, a stranger's spell. The chosen fighter rolls its dice."""

    key = "effect"
    label = "Apply an effect"
    help = "Dice, a save, a condition and a duration, on one target or many"
    timing = Timing.ANY_TIME
    for_everyone = True
    outside_fights = True

    def fields(self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move) -> Sequence[Field]:
        words, does = fight.setup.system.vocabulary, move[_DOES]
        fields: list[Field] = [_NAME]
        if not fight.setup.on_sheet:
            fields.append(targets_field(fight, fighter, usual=fighter.id))
        fields.append(_DOES)
        if does in ("harm", "healing"):
            fields.append(_DICE)
        if does == "harm":
            fields.append(_TYPE.among([_NONE, *choices(words.damage_types)]))
        if does != "healing" and words.saves:
            fields.append(_SAVE.among([_NONE, *choices(words.saves)]))
            if move[_SAVE]:
                fields.append(_DIFFICULTY if words.saves_have_difficulty else SAVE_MODIFIER)
            if move[_SAVE] and does == "harm":
                fields.append(_ON_SAVE)
        if does != "healing" and (tags := fight.combat.powers.improvised_tags):
            fields.append(_COUNTS_AS.among(choices(tags)))
        if does != "death":
            names = [each.name for each in fight.setup.conditions()]
            fields.append(
                _CONDITION.among([*([] if does == "condition" else [_NONE]), *choices(names)])
            )
        return [*fields, LASTS] if does != "death" and move[_CONDITION] else fields

    def refusal(self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move) -> str:
        try:
            self._use(fight, fighter, move)
        except DataError as error:
            return f"{error.cause}."
        except TabardError as error:
            return f"{error}."
        return "" if self._targets(fight, fighter, move) else "Choose at least one target."

    def outlook(
        self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move
    ) -> Sequence[Outlook]:
        if self.refusal(fight, fighter, move):
            return ()
        return odds.outlooks(self._use(fight, fighter, move), self._targets(fight, fighter, move))

    def perform(
        self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move, referee: Referee
    ) -> None:
        resolve(self._use(fight, fighter, move), self._targets(fight, fighter, move), referee)

    def _targets(
        self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move
    ) -> list[Fighter[P, S]]:
        return [fighter] if fight.setup.on_sheet else fight.targets(move)

    def _use(self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move) -> Use:
        does, words = move[_DOES], fight.setup.system.vocabulary
        effect = change(
            Effect(),
            damage=move[_DICE] if does == "harm" else "",
            type=move[_TYPE],
            heal=move[_DICE] if does == "healing" else "",
            kills=does == "death",
            condition=fight.setup.find_condition(move[_CONDITION]),
            lasts=move[LASTS],
        )
        power = Power(
            name=move[_NAME].strip() or "Effect",
            targets=ANY_NUMBER,
            tags=tuple(move[_COUNTS_AS]),
            save=move[_SAVE],
            on_save=move[_ON_SAVE],
            difficulty=move[_DIFFICULTY] if words.saves_have_difficulty else None,
            effects=(effect,),
        )
        scale = Scale({}, lambda step: fight.setup.system.named_dice(f"step {step}", fight.ruleset))
        return Use(fight, fighter, made_ready(power, words, scale), move)
