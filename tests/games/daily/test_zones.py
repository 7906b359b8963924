"""What people type for a time zone, and whose rules it then follows."""

import zoneinfo
from datetime import datetime, timedelta
from importlib.resources import files

import pytest
from babel import Locale

from bot.games.contests.time_zones import NAMES, clock, find_zone, suggest_zones, zone_label
from bot.model.days import DAY_MS, end_of, open_zone, zone_names
from bot.words.languages import LANGUAGES
from tests.samples import refused

ACCEPTED = {
    "America/New_York": "America/New_York| new  york|america/new york|NEW_YORK|EST|edt|ET|Boston"
    "|Eastern Time|eastern|Eastern Standard Time|Nueva York|Нью-Йорк|ニューヨーク",
    "America/Los_Angeles": "PST|Pacific Time|Seattle|California|Portland, Oregon|hora del Pacífico",
    "America/Denver": "MST|Mountain Time",
    "America/Indiana/Indianapolis": "Indianapolis",
    "America/Argentina/Buenos_Aires": "Buenos Aires|Argentina",
    "America/Sao_Paulo": "São Paulo|Sa\u0303o Paulo|sao paulo|Rio de Janeiro|BRT|Сан-Паулу",
    "Europe/Istanbul": "Istanbul|İSTANBUL|Estambul|Türkiye|Turkey",
    "Europe/Moscow": "Москва|MSK|мск|Moskau|Moscou|Санкт-Петербург|モスクワ",
    "Europe/Kyiv": "Kiev|Kyiv|Киев",
    "Europe/Berlin": "CET|MESZ|München|Munchen|Muenchen|Köln|Cologne|Deutschland|Allemagne",
    "Europe/London": "London|Londres|UK|BST",
    "Europe/Paris": "Paris|パリ|Paris, France|Lyon",
    "Europe/Madrid": "Valencia, España",
    "Asia/Kolkata": "India|Индия|インド|Calcutta|Mumbai|Bombay|New Delhi|+05:30|UTC+5.5|GMT+0530",
    "Asia/Tokyo": "JST|東京|大阪|日本|Japón|日本標準時|ＴＯＫＹＯ",
    "UTC": "UTC|gmt|UTC+0|-00:00",
}
AMBIGUOUS = {
    "IST": ["Asia/Kolkata", "Asia/Jerusalem", "Europe/Dublin"],
    "CST": ["America/Chicago", "Asia/Shanghai"],
    "USA": ["America/New_York", "America/Chicago", "America/Los_Angeles"],
    "Brasil": ["America/Sao_Paulo", "America/Manaus"],
    "Portland": ["America/Los_Angeles", "America/New_York"],
    "Georgia": ["America/New_York", "Asia/Tbilisi"],
    "Córdoba": ["America/Argentina/Cordoba", "Europe/Madrid"],
    "AEST": ["Australia/Sydney", "Australia/Brisbane"],
}


async def first_three(typed):
    return [one.zone for one in (await suggest_zones(typed))[:3]]


@pytest.mark.parametrize("zone", ACCEPTED)
async def test_a_zone_is_read_as_people_type_it(zone):
    for typed in ACCEPTED[zone].split("|"):
        assert (await first_three(typed))[:1] == [zone], typed
        assert await find_zone(typed) == zone, typed


@pytest.mark.parametrize("typed", AMBIGUOUS)
async def test_a_name_with_several_clocks_is_offered_and_not_guessed(typed):
    assert set(AMBIGUOUS[typed]) <= set(await first_three(typed))
    with refused(zone_label(AMBIGUOUS[typed][1])):
        await find_zone(typed)


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("UTC+2", 2),
        ("GMT-5", -5),
        ("utc − 8", -8),
        ("+14", 14),
        ("(UTC-03:00)", -3),
        ("+5:45", 5.75),
    ],
)
async def test_an_offset_has_the_sign_that_people_mean_all_year(typed, hours):
    zone = open_zone(await find_zone(typed))
    assert {zone.utcoffset(datetime(2027, m, 1, tzinfo=zone)) for m in (1, 7)} == {
        timedelta(hours=hours)
    }


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("los ang", "America/Los_Angeles"),
        ("Lodnon", "Europe/London"),
        ("-3:30", "America/St_Johns"),
    ],
)
async def test_what_is_nearly_a_zone_is_only_suggested(typed, zone):
    assert (await first_three(typed))[0] == zone
    with refused("choose from the list"):
        await find_zone(typed)


@pytest.mark.parametrize("typed", ["", "UTC+15", "+2:75", "2", "EST+1", "../../etc/passwd", "?"])
async def test_what_names_no_zone_is_refused(typed):
    with refused("choose from the list"):
        await find_zone(typed)


@pytest.mark.parametrize("typed", ["", "san", "Portland", "UTC+2", "GMT-11", "Russia", "ー"])
async def test_a_suggestion_is_accepted_by_its_label_and_by_its_value(typed):
    suggestions = await suggest_zones(typed)
    assert 0 < len(suggestions) <= 25
    for label, zone in suggestions:
        assert await find_zone(label) == await find_zone(zone) == zone


async def test_every_saved_zone_opens_and_its_label_is_accepted():
    for zone in zone_names():
        if "/" in zone:
            assert clock(await find_zone(zone_label(zone))) == clock(zone), zone
    assert end_of(20_000, "US/Pacific-New") == end_of(20_000, "America/Los_Angeles")


def places_in_the_tz_database():
    lines = files("tzdata").joinpath("zoneinfo/zone.tab").read_text("utf-8").splitlines()
    return {row[2]: row[0] for row in (line.split("\t") for line in lines if line[0] != "#")}


def test_the_table_of_names_has_each_place_of_the_pinned_data():
    rows = [line.split("\t") for line in NAMES.read_text("utf-8").splitlines()]
    assert set(places_in_the_tz_database()) <= {row[0] for row in rows} <= zone_names()
    assert max(len(f"{title} · {zone}") for zone, _, title, _ in rows) <= 100


@pytest.mark.thorough
@pytest.mark.parametrize("language", LANGUAGES)
async def test_each_zones_city_and_each_country_is_among_the_first_three(language):
    locale, places, missed = (
        Locale.parse(language.replace("-", "_")),
        places_in_the_tz_database(),
        [],
    )
    for zone, country in places.items():
        city = locale.time_zones.get(zone, {}).get("city", zone.rpartition("/")[2])
        if clock(zone) not in map(clock, await first_three(city)):
            missed.append(city)
        if country not in map(places.get, await first_three(locale.territories[country])):
            missed.append(locale.territories[country])
    assert set(missed) <= {"Canton"}  # an atoll, which Guangzhou and two towns come before


def test_the_pinned_rules_win_over_the_systems(tmp_path):
    (tmp_path / "Asia").mkdir()
    (tmp_path / "Asia/Tokyo").write_bytes(files("tzdata").joinpath("zoneinfo/UTC").read_bytes())
    zoneinfo.reset_tzpath([tmp_path])
    zoneinfo.ZoneInfo.clear_cache()
    open_zone.cache_clear()
    try:
        assert end_of(20_000, "Asia/Tokyo") == 20_001 * DAY_MS - 9 * 3_600_000
    finally:
        zoneinfo.reset_tzpath()
        zoneinfo.ZoneInfo.clear_cache()
