"""One line for each action, and for what comes up by itself."""

from tabard.rules.fights.conditions import lasting
from tabard.rules.fights.powers.effects import harm
from tabard.rules.fights.state import Condition, Ends
from tabard.rules.fights.table import glance, rulings
from tabard.rules.play.log_lines import last_public, lines_of
from tests.rules.fights.powers.scuffling import beast, duel, power, use, wait
from tests.support.fights import Script, take


def lines(script):
    return [line.text for line in lines_of(script.events)]


def test_a_blow_is_one_line_with_all_that_came_of_it():
    venom = power({"condition": "stunned", "lasts": "1d4 rounds"}, trigger="hit", save="Luck")
    fight, ghoul, _ = duel(beast("Ghoul", venom))
    take(fight, ghoul, "attack", script := Script(5, 4, 2))
    blow = next(lines_of(script.events))
    assert blow.text == "Ghoul hits Foe for 1: dazed"
    assert len(blow.parts(script.events, unfolded=True)) > 3
    assert blow.parts(script.events, unfolded=False) == []


def test_a_breath_names_what_each_takes():
    breath = power({"damage": "2d6"}, name="Breath", area={"cone": 9}, save="Luck", on_save="half")
    fight, drake, *foes = duel(beast("Drake", breath), beast("A", hearts=20), beast("B", hearts=20))
    use(fight, drake, foes, script := Script(7, 5, 4), "breath")
    assert lines(script) == ["Drake, Breath on A, B: A saves, takes 3; B takes 7"]
    assert "A saves for half against Breath" in [each.text for each in script.events]


def test_a_blow_names_the_venom_that_did_not_take():
    venom = power({"condition": "Dazed"}, name="Venom", trigger="hit", save="Luck")
    fight, snake, _ = duel(beast("Snake", venom))
    take(fight, snake, "attack", script := Script(5, 6))
    assert lines(script)[0] == "Snake hits Foe for 1: saves against Venom"


def test_regeneration_comes_up_by_itself_as_one_line():
    fight, foe, troll = duel(beast("Foe"), beast("Troll", power({"heal": "d4"}, trigger="turn")))
    harm(fight, foe, troll, 3, set(), Script())
    wait(fight, script := Script(2))
    assert lines(script) == ["Troll, as the turn begins (Power): regains 2"]


def test_an_aura_is_named_even_when_all_save():
    gaze = power({"condition": "Dazed"}, name="Gaze", trigger="aura", save="Luck")
    fight, *_ = duel(beast("Foe"), beast("Basilisk", gaze))
    wait(fight, script := Script(6))
    [line] = lines(script)
    assert line.startswith("Basilisk, as the turn begins (Gaze): Foe")


def test_the_players_are_not_told_what_someone_hidden_does():
    fight, one, lurker = duel(beast("One"), beast("Lurker"))
    take(fight, one, "attack", script := Script(1))
    rulings.set_hidden(fight, lurker, True, script)
    take(fight, lurker, "attack", script.then(1))
    assert last_public(script.events) == "One misses Lurker"


def test_a_condition_shows_its_time_left_and_is_due_in_its_last_round():
    fight, one, _ = duel(beast("One"))
    rulings.add_condition(
        fight,
        one,
        lasting(fight, Condition("Blessed"), Ends.ROUND_END, count=2),
        script := Script(),
    )
    assert (glance.chips(fight, one), list(glance.due(fight, one))) == (("Blessed · 2 rounds",), [])
    wait(fight, script, 2)
    assert glance.chips(fight, one) == ("Blessed · 1 round",)
    assert [text.partition(",")[0] for text in glance.due(fight, one)] == ["Blessed"]
