"""Using powers, and casting: a spell takes rounds to cast, and repeats as it lasts (8.4, 8.7)."""

from collections.abc import Sequence

from tabard.rules.dice.notation import Dice
from tabard.rules.fights import conditions
from tabard.rules.fights.actions import Timing
from tabard.rules.fights.clock import MOST_TICKS
from tabard.rules.fights.ground.approach import OVERRULE
from tabard.rules.fights.ground.questions import DISTANCE
from tabard.rules.fights.powers import actions, aiming, reach
from tabard.rules.fights.powers.actions import POWER
from tabard.rules.fights.powers.effects import resolve
from tabard.rules.fights.powers.rules import SAVE_MODIFIER, Use
from tabard.rules.fights.powers.triggers import after_attack
from tabard.rules.fights.state import TARGETS
from tabard.rules.games.dragonnet.documents.spells import Spell
from tabard.rules.games.dragonnet.fights.powers import casting_of
from tabard.rules.games.dragonnet.fights.state import (
    Fight,
    Fighter,
    FighterState,
    FightState,
    LastingSpell,
)
from tabard.rules.games.dragonnet.play.casting import (
    CONDUCTOR_DICE,
    MODIFIER,
    MORE_ROUNDS,
    SOURCE_DICE,
    Casting,
)
from tabard.rules.games.dragonnet.play.profile import Profile
from tabard.rules.play.checks import Outlook
from tabard.rules.play.events import Tone
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee
from tabard.rules.values.capabilities import ReadyEffect, ReadyPower, Span

_AIM = (*aiming.AIM_FIELDS, DISTANCE, OVERRULE)
_CHANGEABLE = {it.key for it in (*_AIM, SAVE_MODIFIER, MODIFIER, SOURCE_DICE, CONDUCTOR_DICE)}


class UsePower(actions.UsePower[Profile, FighterState, FightState]):
    timing = Timing.DECLARED
    verb = "Use"

    def known(self, fight: Fight, fighter: Fighter) -> list[ReadyPower]:
        return [it for it in super().known(fight, fighter) if not isinstance(it.power, Spell)]


class Cast(actions.UsePower[Profile, FighterState, FightState]):
    key = "cast"
    label = "Cast a spell"
    timing = Timing.DECLARED
    help = "It stays declared until it goes off; withdraw it to break off"
    exclusive = "cast"
    repeats = True
    verb = "Cast"

    def known(self, fight: Fight, fighter: Fighter) -> list[ReadyPower]:
        return [it for it in super().known(fight, fighter) if it.id in fighter.profile.spells]

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        use = self.use_of(fight, fighter, move)
        if use is None or casting_of(use) is None:
            return "The spell is not known."
        # Who is inside a volume need not be known until the spell goes off.
        if not fight.at_rest and not move[TARGETS] and reach.most_targets(use.ready) is None:
            return fight.combat.powers.refusal(use)
        return super().refusal(fight, fighter, move)

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        use = self.use_of(fight, fighter, move)
        if use is None or (casting := casting_of(use)) is None:
            return ()
        own = {each.label: each for each in casting.outlooks()}
        effects = (it for it in super().outlook(fight, fighter, move) if it.label not in own)
        return [*own.values(), *effects]

    def describe(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        if move[POWER] not in fighter.capabilities.powers:
            return self.label
        return f"Cast {super().describe(fight, fighter, move)}"

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        use = self.use_of(fight, fighter, move)
        casting = casting_of(use) if use else None
        assert use is not None and casting is not None
        if not fight.at_rest and not _is_finished(use, casting, referee):
            return
        if use.ready.is_harmful:
            after_attack(fight, fighter, referee)
        if fight.combat.powers.pay(use, referee):
            _go_off(use, self.aimed_at(use), _duration(use, casting, referee), referee)


def _is_finished(use: Use, casting: Casting, referee: Referee) -> bool:
    """Work on the spell for a round; whether that was its last."""
    state, done = use.user.state, _rounds_so_far(use.user, use.move) + 1
    if done >= casting.rounds:
        state.casting, state.cast_for = {}, 0
        return True
    state.casting, state.cast_for, state.cast_in = dict(use.move.args), done, use.fight.round
    template = "{who} is casting {spell}: round {done} of {rounds}"
    referee.note(template, who=use.user, spell=use.ready.name, done=done, rounds=casting.rounds)
    return False


def _rounds_so_far(caster: Fighter, move: Move) -> int:
    """The aim and the dice may change while a spell is under way; anything else starts it again."""
    before = caster.state.casting
    same = all(
        (move.args.get(key) or 0) == (before.get(key) or 0)
        for key in {*move.args, *before} - _CHANGEABLE
    )
    return caster.state.cast_for if same else 0


def carry_on(fight: Fight, caster: Fighter, referee: Referee) -> None:
    """At the start of a round: declare the spell under way again, unless it was broken off."""
    state = caster.state
    if caster.able and state.cast_in == fight.round - 1:
        if move := _aimed_again(fight, caster, Move(Cast.key, dict(state.casting))):
            caster.plan.append(move)
        else:
            template = "{who} has no clear aim: declare the spell again, or it is broken off"
            referee.note(template, Tone.PROMPT, who=caster)
    else:
        state.casting, state.cast_for = {}, 0
        referee.note("The casting of {who} is broken off", who=caster)


def _aimed_again(fight: Fight, caster: Fighter, move: Move) -> Move | None:
    """A harmful spell turns to other foes if all its targets have fallen."""
    use = Cast().use_of(fight, caster, move)
    if use and use.ready.is_harmful and aiming.lays_an_area(use):
        return _laid_again(use)
    ready, targets = caster.capabilities.powers.get(move[POWER]), fight.targets(move)
    if not (ready and ready.is_harmful and move[TARGETS]) or any(it.able for it in targets):
        return move
    return move.having(TARGETS, [foe.id for foe in reach.foes_caught(Use(fight, caster, ready))])


def _laid_again(use: Use) -> Move | None:
    """An area is moved once it would catch a friend or no foe."""
    sides = {each.side for each in Cast().aimed_at(use) if each.able}
    if sides and use.user.side not in sides:
        return use.move
    return aiming.best_aim(use, reach.most_targets(use.ready), lambda each: each.able)


def _duration(use: Use, casting: Casting, referee: Referee) -> int | None:
    """In rounds; None for a spell that has no set duration."""
    span, more = casting.known.lasts, use.move[MORE_ROUNDS]
    if span is None:
        return max(1, 1 + more) if more else None
    return max(1, conditions.roll_rounds(use.fight, use.user, span, use.ready.name, referee) + more)


def _go_off(use: Use, targets: list[Fighter], rounds: int | None, referee: Referee) -> None:
    fight = use.fight
    if use.ready.effects and not targets and not fight.setup.on_sheet:
        referee.note("{spell} catches nobody", spell=use.ready.name)
    resolve(_lasting(use, use.ready.effects, rounds), targets, referee)
    if rounds is None or rounds == 1:
        return
    if fight.at_rest:
        _repeat_at_once(use, targets, rounds - 1, referee)
    else:
        until = fight.round + rounds - 1
        fight.state.spells.append(
            LastingSpell(use.user.id, dict(use.move.args), fight.round, until)
        )


def _lasting(use: Use, effects: Sequence[ReadyEffect], rounds: int | None) -> Use:
    """`use` with those effects, of which any that lasts as long as the spell lasts `rounds`."""
    if rounds is not None:
        span = Span(Dice(constant=rounds), "round")
        effects = [it if it.effect.lasts else it._replace(lasts=span) for it in effects]
    return use._replace(ready=use.ready._replace(effects=tuple(effects)))


def _repeated(ready: ReadyPower) -> list[ReadyEffect]:
    """An effect that has a duration of its own, or that adds up, is not played again."""
    return [it for it in ready.effects if not (it.effect.lasts or it.effect.each_round or it.drain)]


def _repeat_at_once(use: Use, targets: list[Fighter], rounds: int, referee: Referee) -> None:
    """Outside the rounds, all of a spell's damage and healing is rolled as it is cast."""
    effects = [it._replace(condition=None) for it in _repeated(use.ready) if it.damage or it.heal]
    for done in range(rounds):
        living = [target for target in targets if target.living]
        if not (effects and living):
            return
        if done == MOST_TICKS:
            template = "For the GM: {spell} goes on, beyond the {n} rounds rolled"
            referee.note(template, Tone.PROMPT, spell=use.ready.name, n=MOST_TICKS)
            return
        resolve(_lasting(use, effects, None), living, referee)


def repeat_effects(fight: Fight, referee: Referee) -> None:
    """Play each lasting spell again, once a round."""
    cast = Cast()
    for lasting in fight.state.spells:
        caster = fight.find(lasting.caster)
        use = cast.use_of(fight, caster, Move(Cast.key, lasting.args)) if caster else None
        if use and lasting.began < fight.round <= lasting.until:
            _repeat(use, cast.aimed_at(use), lasting.until - fight.round + 1, referee)
    fight.state.spells = [each for each in fight.state.spells if each.until > fight.round]


def _repeat(use: Use, aimed_at: list[Fighter], rounds: int, referee: Referee) -> None:
    effects = _repeated(use.ready)
    targets = [it for it in aimed_at if it.living and any(_adds(each, it) for each in effects)]
    if targets or not use.ready.effects:
        resolve(_lasting(use, effects, rounds), targets, referee)


def _adds(effect: ReadyEffect, target: Fighter) -> bool:
    """Whether playing it again can do more to the target."""
    if effect.condition is None or effect.damage or effect.heal:
        return True
    return not target.has(effect.condition.name)
