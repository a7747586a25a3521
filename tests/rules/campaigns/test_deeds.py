"""The party's deeds: the clock, supplies, camping, treasure, and the changes that they make."""

from itertools import permutations

import pytest

from tabard.forecast import evening
from tabard.forecast.referees import QuickReferee
from tabard.rules import registry
from tabard.rules.campaigns import changes, deliveries
from tabard.rules.campaigns.deeds import RARER_DEEDS, usual_deeds
from tabard.rules.campaigns.party import Party
from tabard.rules.campaigns.proposal import Proposal
from tabard.rules.campaigns.records import HOUR, time_text
from tabard.rules.documents import paths
from tabard.rules.encounters.document import Loot, Member
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import TableReferee
from tabard.storage import documents
from tabard.storage.packs import game_folder
from tabard.storage.samples import samples
from tests.support.fights import Script, encounter_of
from tests.support.sheets import character, quick_creature, values

each_game = pytest.mark.parametrize("system", registry.titles())


def campaign_of(*sheets, chest=(), **fields):
    party = tuple(Member(id=each.name, sheet=each) for each in sheets)
    held = tuple(Loot(name=name, quantity=count) for name, count in dict(chest).items())
    return paths.change(documents.new_campaign(sheets[0].system), party=party, chest=held, **fields)


def every_deed(system):
    groups = (*usual_deeds(registry.evening(system)), RARER_DEEDS)
    return {each.key: each for group in groups for each in group}


def proposed(campaign, deed, **answers):
    party = Party(documents.setup_of(campaign.as_encounter()), registry.evening(campaign.system))
    return Proposal(party, campaign, every_deed(campaign.system)[deed], Move(deed, answers))


def after(campaign, deed, *rolls, referee=None, **answers):
    """The campaign once the deed is done with exactly these rolls, and delivered."""
    script = Script(*rolls)
    done = proposed(campaign, deed, **answers).perform(documents.new_id(), "", referee or script)
    assert not script.left
    party = []
    for each in campaign.party:
        own = (it for it in done.deliveries if it.member == each.id)
        party.append(paths.change(each, sheet=deliveries.delivered(own, each.sheet)))
    return paths.change(done.campaign, party=tuple(party))


def mortal(name="Ann", **fields):
    scores = dict.fromkeys(("STR", "INT", "WIS", "DEX", "CON", "CHA"), 10)
    usual = {"kindred": "Human", "class": "Fighter", "abilities": scores, "hit_point_rolls": [8]}
    return character("dolmenwood", name, **usual | fields)


def sheets(campaign):
    return [each.sheet for each in campaign.party]


def sample_campaign(system):
    return documents.load(next(it.path for it in samples(system) if it.kind == "campaign")).document


@each_game
def test_each_choice_of_each_deed_is_refused_or_can_be_undone(system):
    campaign, undone = sample_campaign(system), 0
    hurt = ("party", 0, "sheet", "injury" if system == "dragonnet" else "damage")
    campaign = paths.put(campaign, hurt, 5)
    own = {each.id: each.sheet for each in campaign.party}
    for key in every_deed(system):
        fields = (it for it in proposed(campaign, key).fields if it.kind == "choice")
        for answers in ({}, *({it.key: one.value} for it in fields for one in it.choices[1:3])):
            if (proposal := proposed(campaign, key, **answers)).refusal:
                continue
            for made in proposal.perform("step", "", TableReferee(1, automatic=True)).deliveries:
                changed = deliveries.delivered([made, made], own[made.member])
                withdrawn = paths.change(made, withdrawn=True)
                assert changed != own[made.member]
                assert deliveries.delivered([withdrawn, withdrawn], changed) == own[made.member]
                undone += 1
    assert undone > 10


@each_game
def test_the_changes_between_two_sheets_turn_either_into_the_other(system):
    for one, other in permutations(sheets(sample_campaign(system)), 2):
        made = changes.between(one, other)
        assert changes.applied(one, made, "mark") == other
        assert changes.applied(other, [it.reversed() for it in reversed(made)], "mark") == one


def test_durations_end_and_a_torch_burns_for_six_turns():
    dazzled = mortal(conditions=[{"name": "Dazzled", "rounds_left": 6 * 60}])
    campaign = after(campaign_of(dazzled, chest={"Torches": 3}), "light")
    campaign = after(campaign, "time", amount=5, unit="turn")
    assert (len(campaign.lights), campaign.chest[0].quantity) == (1, 2)
    assert sheets(campaign)[0].conditions[0].rounds_left == 60
    campaign = after(campaign, "time", amount=1, unit="turn")
    assert (campaign.lights, sheets(campaign)[0].conditions) == ((), ())
    assert time_text(campaign.now) == "Day 1, 09:00"


@pytest.mark.parametrize(
    ("place", "rolls", "stops_at"),
    [
        ("dungeon", (2, 6, 1), "Day 1, 09:00"),
        ("light", (2, 2), "Day 2, 08:00"),
        ("moderate", (3, 2), "Day 2, 00:00"),
        ("difficult", (3,), "Day 1, 12:00"),
        ("", (), "Day 2, 08:00"),
    ],
)
def test_a_wandering_monster_stops_the_clock(place, rolls, stops_at):
    campaign = after(campaign_of(mortal(), place=place), "time", *rolls, amount=24, unit="hour")
    assert time_text(campaign.now) == stops_at


@pytest.mark.parametrize(
    ("days", "attack", "speed", "con"),
    [(1, -1, 0, 0), (2, -1, -10, 0), (3, -2, -10, 0), (5, -3, -20, 0), (8, -4, -30, -2)],
)
def test_hunger_grows_by_the_day_until_a_meal(days, attack, speed, con):
    def lost(campaign):
        now, fed = values(sheets(campaign)[0]), values(mortal())
        return [now[key] - fed[key] for key in ("attack", "speed", "ability:CON")]

    campaign = campaign_of(mortal(), mortal("Elf", kindred="Elf"))
    campaign = after(campaign, "time", amount=days, unit="day")
    assert (lost(campaign), sheets(campaign)[1].conditions) == ([attack, speed, con], ())
    assert lost(after(campaign, "eat", party_food="provided")) == [0, 0, con]


def test_each_eats_once_a_day_and_their_own_rations_first():
    ann = mortal(gear=[{"name": "Rations", "quantity": 1}])
    campaign = after(campaign_of(ann, mortal("Bo"), chest={"Rations": 5}), "eat")
    assert (sheets(campaign)[0].gear[0].quantity, campaign.chest[0].quantity) == (0, 4)
    assert after(campaign, "time", amount=2, unit="day").chest[0].quantity == 2


@pytest.mark.parametrize(
    ("season", "fire", "gear", "rolls", "heals"),
    [
        ("Summer", "none", ["Bedroll"], (), True),
        ("Winter", "none", ["Bedroll"], (), False),
        ("Autumn", "none", [], (5,), False),
        ("Autumn", "none", [], (6,), True),
        ("Autumn", "none", ["Tent"], (4,), True),
        ("Autumn", "bundle", ["Tent", "Firewood (bundle)"], (), True),
        ("Winter", "bundle", ["Tent", "Bedroll", "Firewood (bundle)"], (3,), False),
        ("Autumn", "gathered", ["Tent"], (6, 3), False),
    ],
)
def test_sleep_in_camp_goes_by_the_season_the_fire_and_the_bedding(
    season, fire, gear, rolls, heals
):
    campaign = campaign_of(mortal(damage=3, gear=gear), chest={"Rations": 1})
    campaign = after(campaign, "camp", *rolls, season=season, fire=fire)
    (ann,) = sheets(campaign)
    assert (ann.damage, ann.sleepless) == ((2, 0) if heals else (3, 1))
    assert (time_text(campaign.now), campaign.chest) == ("Day 2, 06:00", ())


@pytest.mark.parametrize(
    ("rolls", "heals", "rations"),
    [
        ((4, 4, 4), True, 2),
        ((3, 4, 4), False, 2),
        ((1, 2, 4, 5), True, 1),
        ((4, 1, 2, 5), False, 2),
    ],
)
def test_a_meal_and_a_song_each_add_one_to_a_difficult_night(rolls, heals, rations):
    chest = {"Rations": 3, "Cooking pots": 1, "Firewood": 1}
    campaign = campaign_of(mortal(damage=3), chest=chest, clock=22 * HOUR)
    campaign = after(campaign, "camp", *rolls, cook=1, entertainer=1)
    assert (sheets(campaign)[0].damage, campaign.chest[0].quantity) == (3 - heals, rations)


def test_odd_coins_are_changed_and_what_is_left_goes_to_the_chest():
    party = (mortal(name, kindred="Breggle") for name in ("Ann", "Bo", "Cy"))
    campaign = after(campaign_of(*party), "treasure", coins="100 gp", worth=50)
    assert {(it.purse_text, values(it)["xp"]) for it in sheets(campaign)} == {
        ("33 gp, 3 sp, 3 cp", 50)
    }
    assert campaign.coins == {"cp": 1}


@pytest.mark.parametrize(
    ("deed", "answers", "cause"),
    [
        ("treasure", {"coins": "5 groats"}, "no coin called"),
        ("treasure", {"things": "120 gp"}, "is money"),
        ("time", {"amount": 400, "unit": "day"}, "At most 365 days"),
        ("rest", {"party_who": []}, "Tick at least one"),
    ],
)
def test_what_cannot_be_done_says_why(deed, answers, cause):
    assert cause in proposed(campaign_of(mortal()), deed, **answers).refusal


def test_a_spell_is_woven_and_cast_as_one_deed():
    campaign = sample_campaign("earthdawn")
    answers = {"party_actor": 4, "party_action": "cast", "power": "iron-hand", "targets": [1]}
    campaign = after(campaign, "help", referee=TableReferee(3, automatic=True), **answers)
    assert "has woven Iron Hand" in campaign.journal[-1].notes
    assert [each.name for each in sheets(campaign)[0].conditions] == ["Iron Hand"]


def test_a_forecast_rests_the_party_between_encounters():
    hurt = paths.change(sheets(sample_campaign("edd2"))[0], damage=9)
    setup = documents.setup_of(encounter_of([hurt], [quick_creature("edd2", "Thug")]))
    *_, a_day = registry.evening("edd2").rests

    def damage(rest):
        return evening.in_a_row([setup, setup], [rest]).play(QuickReferee(0, 0)).health_lost

    # A day gives back 3 of his 11 health levels.
    assert (damage(None), damage(a_day)) == (round(100 * 9 / 11), round(100 * 6 / 11))


def test_a_poison_takes_its_course_as_time_passes():
    campaign = campaign_of(character("dragonnet", afflictions=["Sodium Cyanide"]))
    campaign = after(campaign, "time", amount=4, unit="minute")
    assert sheets(campaign)[0].afflictions[0].stage == "exposed"
    campaign = after(campaign, "time", referee=TableReferee(1), amount=1, unit="minute")
    assert sheets(campaign)[0].afflictions[0].stage != "exposed"


def test_things_are_not_offered_to_a_creature_that_has_no_gear():
    campaign = campaign_of(quick_creature("dolmenwood", "Hound"), mortal(), chest={"Gem": 1})
    assert [each.name for each in sheets(after(campaign, "give"))[1].gear] == ["Gem"]


def one_at_a_time(campaign, times, amount, unit):
    for _ in range(times):
        campaign = after(campaign, "time", amount=amount, unit=unit)
    return campaign


def sample(system, name, **fields):
    sheet = documents.load_sheet(game_folder(system, "samples") / f"{name}.tabard")
    return paths.change(sheet, **fields)


def test_six_single_turns_are_an_hour():
    campaign = one_at_a_time(campaign_of(mortal(non_lethal=3)), 5, 1, "turn")
    assert sheets(campaign)[0].non_lethal == 3
    # A point an hour for each level.
    assert sheets(one_at_a_time(campaign, 1, 1, "turn"))[0].non_lethal == 2


def test_magic_points_come_back_alike_in_one_hour_and_in_its_parts():
    campaign = campaign_of(sample("edd2", "sereth", magic_spent=9))
    whole = sheets(one_at_a_time(campaign, 1, 1, "hour"))[0].magic_spent
    assert sheets(one_at_a_time(campaign, 6, 10, "minute"))[0].magic_spent == whole < 9


def test_first_aid_counts_as_received_until_the_morning():
    campaign = campaign_of(sample("dragonnet", "garrick", injury=5, treatments=2))
    campaign = one_at_a_time(campaign, 3, 7, "hour")
    assert sheets(campaign)[0].treatments == 2
    assert sheets(one_at_a_time(campaign, 1, 1, "hour"))[0].treatments == 0


def test_the_hour_before_a_recovery_test_is_sixty_minutes_whatever_the_clock_says():
    tired = sample("earthdawn", "gorrum", damage=20, must_rest=True)
    campaign = one_at_a_time(campaign_of(tired, clock=9 * HOUR - 60), 5, 10, "minute")
    assert proposed(campaign, "heal").refusal.startswith("An hour of rest")
    campaign = after(one_at_a_time(campaign, 1, 10, "minute"), "heal", 4)
    assert sheets(campaign)[0].damage == 16
    assert sheets(one_at_a_time(campaign, 5, 10, "minute"))[0].must_rest


def test_one_member_gives_another_first_aid():
    campaign = campaign_of(sample("dragonnet", "wren"), sample("dragonnet", "garrick", injury=5))
    aid = {"party_actor": 1, "party_action": "first_aid"}
    assert proposed(campaign, "help", **aid, points=6).refusal.endswith("5 points.")
    patient = sheets(after(campaign, "help", 30, **aid, points=2))[1]
    assert (patient.injury, patient.treatments) == (3, 1)


def test_the_karma_ritual_is_paid_for_takes_half_an_hour_and_is_done_once_a_day():
    adept = sample("earthdawn", "gorrum", karma_spent=5)
    campaign = after(campaign_of(adept), "ritual", **{f"karma:{adept.name}": 1})
    before, now = values(adept), values(sheets(campaign)[0])
    assert now["karma"] == before["karma"] + 1
    assert now["legend_left"] == before["legend_left"] - before["karma_cost"]
    assert time_text(campaign.now) == "Day 1, 08:30"
    assert "once a day" in proposed(campaign, "ritual").refusal


def test_the_preview_of_treasure_says_what_it_does_to_experience_and_pace():
    # A human gains 10% more, and over 400 coins of weight slow anyone down.
    (line,) = proposed(campaign_of(mortal()), "treasure", coins="500 gp").outlook
    assert line.text == "+500 gp; +500 XP; 0 XP → 550 XP; Speed 40 → Speed 30"


def test_a_day_that_ends_in_a_night_heals_like_a_whole_day():
    campaign = campaign_of(sample("dragonnet", "garrick", injury=15))
    # 6.5: 5% of 25 + BOD, for moderate activity without a healer.
    assert sheets(after(campaign, "rest"))[0].injury == 14
    assert sheets(after(campaign, "time", amount=1, unit="day"))[0].injury == 14
    assert sheets(after(campaign, "rest", party_waits=False))[0].injury == 15


@pytest.mark.parametrize(
    ("system", "typed", "name", "is_custom"),
    [
        ("earthdawn", "2 booster potions", "Booster potion", False),
        ("earthdawn", "a broadsword", "Broadsword", False),
        ("dolmenwood", "3 Daggers", "Dagger", False),
        ("dolmenwood", "20 arrows", "Arrows", False),
        ("dolmenwood", "a jade idol", "a jade idol", True),
    ],
)
def test_treasure_is_found_in_the_library_as_people_write_it(system, typed, name, is_custom):
    campaign = after(campaign_of(character(system, "Ann")), "treasure", things=typed, taker=1)
    found = sheets(campaign)[0].gear[-1]
    assert (found.name, found.source == "custom") == (name, is_custom)


def test_a_step_to_roll_in_secret_has_what_ails_the_character():
    venom = {"name": "Venom", "target": "tests", "amount": -2}
    sheet = character("earthdawn", race="Human", attributes={"PER": 13}, modifiers=[venom])
    figures = registry.evening("earthdawn").figures(sheet, documents.derive(sheet))
    assert dict(figures.secret)["PER step"] == "4"  # A value of 13 is step 6.
