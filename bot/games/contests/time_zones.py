"""Time zones, as people look for them and type them."""

import asyncio
import re
import sys
import unicodedata
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import NamedTuple

from bot.games.codes import Refusal
from bot.games.errors import refused
from bot.model.days import UTC_ZONE, open_zone, zone_names

NAMES = Path(__file__).with_name("zone_names.tsv")
"""A `NamedZone` on each line, the heaviest first. `python -m tools.zone_names` makes it."""
CLEAR_LEAD = 20
"""A name means one place if that weighs this many times as much as any with another clock."""

_SUGGESTIONS = 25
_POPULOUS = (
    *("America/Los_Angeles", "America/Denver", "America/Chicago", "America/New_York"),
    *("America/Mexico_City", "America/Sao_Paulo", UTC_ZONE, "Europe/London", "Europe/Berlin"),
    *("Europe/Madrid", "Europe/Paris", "Europe/Istanbul", "Europe/Moscow", "Africa/Lagos"),
    *("Africa/Johannesburg", "Asia/Dubai", "Asia/Kolkata", "Asia/Jakarta", "Asia/Manila"),
    *("Asia/Shanghai", "Asia/Seoul", "Asia/Tokyo", "Australia/Sydney", "Pacific/Auckland"),
)
_WEEKS = [datetime.now(UTC).replace(hour=12) + timedelta(weeks=n) for n in range(53)]
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d\d?)(?:[:.,h]?(\d\d)|[.,](5))?h?")
_DASHES = str.maketrans(dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}\N{HYPHEN}", "-"))
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "\N{LATIN SMALL LETTER DOTLESS I}": "i"}
)
_ACCENTS = re.compile("[\u02b0-\u036f]")


class NamedZone(NamedTuple):
    """A city, a country's part in one zone, or a name for the time there."""

    zone: str
    weight: int
    """About how many people would mean it."""
    title: str
    """Shown beside the zone's name, unless it is empty."""
    names: str
    """Each one `folded`, with a space on either side."""


class Suggestion(NamedTuple):
    label: str
    zone: str


async def suggest_zones(typed: str) -> list[Suggestion]:
    """The likeliest first. `find_zone` reads each label as its zone."""
    return await asyncio.to_thread(_suggest, typed)


async def find_zone(typed: str) -> str:
    """From its name, a city, a country, a name for its time, or an offset from UTC."""
    return await asyncio.to_thread(_find, typed)


def zone_label(zone: str) -> str:
    if fixed := re.fullmatch(r"Etc/GMT([+-]\d+)", zone):
        return f"UTC{-int(fixed[1]):+}"  # the tz database writes the sign the other way round
    return zone.replace("_", " ")


def folded(text: str) -> str:
    """Without case, accents, spaces or punctuation. Japanese keeps its voicing marks."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_PLAIN)
    return "".join(filter(str.isalnum, unicodedata.normalize("NFC", bare)))


@cache
def clock(zone: str) -> tuple[timedelta | None, ...]:
    """Its offset in each week of the coming year. Zones that agree are as good as one."""
    return tuple(week.astimezone(open_zone(zone)).utcoffset() for week in _WEEKS)


def _find(typed: str) -> str:
    places = _meant(typed)
    if not places:
        raise refused(Refusal.UNKNOWN_ZONE)
    best = places[0]
    rivals = [one for one in places if one.weight * CLEAR_LEAD > best.weight]
    if any(clock(one.zone) != clock(best.zone) for one in rivals):
        labels = [zone_label(one.zone) for one in _listed(rivals)]
        raise refused(Refusal.AMBIGUOUS_ZONE, zones=", ".join(labels))
    return best.zone


def _suggest(typed: str) -> list[Suggestion]:
    places, wanted = _meant(typed), folded(typed.partition(",")[0])
    if (offset := _offset(typed)) is not None:
        places += [NamedZone(zone, 1, "", "") for zone in _inhabited() if offset in clock(zone)]
    elif not wanted:
        places += [NamedZone(zone, 1, "", "") for zone in _POPULOUS]
    else:
        places += _having(f" {wanted} ") + _having(f" {wanted}")
        places += [NamedZone(zone, 1, "", "") for zone in _inhabited() if wanted in folded(zone)]
        places = places or _having(wanted) or _misspelt(wanted)
    return _listed(places)[:_SUGGESTIONS]


def _listed(places: Iterable[NamedZone]) -> list[Suggestion]:
    titles: dict[str, str] = {}
    for place in places:
        titles.setdefault(place.zone, place.title)
    return [
        Suggestion(f"{title} · {zone_label(zone)}" if title else zone_label(zone), zone)
        for zone, title in titles.items()
    ]


def _meant(typed: str) -> list[NamedZone]:
    """The places that the whole text names, the heaviest first."""
    typed = typed.rpartition("·")[2].strip()
    if (offset := _offset(typed)) is not None:
        return _fixed_at(offset)
    if zone := _full_names().get("_".join(typed.casefold().split())):
        return [NamedZone(zone, 1, "", "")]
    if re.search(r"\d", typed):
        return []
    if places := _having(f" {folded(typed)} "):
        return places
    city, _, region = typed.partition(",")
    within = {clock(one.zone) for one in _having(f" {folded(region)} ")}
    return [one for one in _having(f" {folded(city)} ") if clock(one.zone) in within]


def _offset(typed: str) -> timedelta | None:
    text = "".join(unicodedata.normalize("NFKC", typed).casefold().translate(_DASHES).split())
    if not (found := _OFFSET.fullmatch(text.strip("()"))):
        return None
    sign, hours, minutes, half = found.groups()
    if int(minutes or 0) >= 60:
        return None
    size = timedelta(hours=int(hours), minutes=30 if half else int(minutes or 0))
    return -size if sign == "-" else size


def _fixed_at(offset: timedelta) -> list[NamedZone]:
    """A zone that has this offset all year. For a part of an hour, only a real place can."""
    hours, rest = divmod(offset, timedelta(hours=1))
    if rest:
        zones = [zone for zone in _inhabited() if set(clock(zone)) == {offset}]
    else:
        zones = [f"Etc/GMT{-hours:+}" if hours else UTC_ZONE]
    return [NamedZone(zone, 1, "", "") for zone in zones[:1] if zone in zone_names()]


def _having(part: str) -> list[NamedZone]:
    return [place for place in _places() if part in place.names]


def _misspelt(wanted: str) -> list[NamedZone]:
    cities = {folded(zone.rpartition("/")[2]): zone for zone in _inhabited()}
    return [
        NamedZone(cities[city], 1, "", "") for city in get_close_matches(wanted, cities, 3, 0.75)
    ]


@cache
def _places() -> list[NamedZone]:
    with NAMES.open(encoding="utf-8") as lines:
        rows = (line.rstrip("\n").split("\t") for line in lines)
        return [
            NamedZone(sys.intern(zone), int(weight), title, f" {names} ")
            for zone, weight, title, names in rows
        ]


@cache
def _inhabited() -> list[str]:
    return list(dict.fromkeys(place.zone for place in _places()))


@cache
def _full_names() -> dict[str, str]:
    """Not the tz database's short names: its EST has no summer time."""
    return {name.casefold(): name for name in zone_names() if "/" in name}
