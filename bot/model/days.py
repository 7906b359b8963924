"""Days as time zones have them. A day is a date, counted from 1 January 1970."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from zoneinfo import ZoneInfo

DAY_MS = 86_400_000
UTC_ZONE = "UTC"
LAST_ZONE_MS = DAY_MS // 2
"""How long after UTC a date ends in the last zone of all."""

_QUARTER_HOUR_MS = 900_000
_FIRST = date(1970, 1, 1)
_RETIRED = {"US/Pacific-New": "America/Los_Angeles", "Canada/East-Saskatchewan": "America/Regina"}
"""Names that the tz database has dropped, but a player may have saved from a system's old files."""


class DayPlayed(NamedTuple):
    started_at: int
    closes_at: int


class OwnZones(NamedTuple):
    """A player's zone, and each earlier one with the time until which it held."""

    current: str
    earlier: Sequence[tuple[int, str]] = ()

    def at(self, moment: int) -> str:
        return next((zone for until, zone in self.earlier if moment < until), self.current)

    def changed(self, zone: str, now: int, last_played: int) -> "OwnZones":
        """A zone in which nothing was played is forgotten."""
        since = self.earlier[-1][0] if self.earlier else 1
        if zone == self.current or last_played < since:
            return self._replace(current=zone)
        return OwnZones(zone, [*self.earlier, (now, self.current)])


@cache
def zone_names() -> frozenset[str]:
    return frozenset(files("tzdata").joinpath("zones").read_text("utf-8").split())


@cache
def open_zone(name: str) -> ZoneInfo:
    """From the pinned `tzdata`. `ZoneInfo(name)` would prefer the system's files, however old."""
    name = _RETIRED.get(name, name)
    if name not in zone_names():
        return ZoneInfo(name)  # saved by release 1.1.0, which listed the system's zones too
    with files("tzdata").joinpath(f"zoneinfo/{name}").open("rb") as file:
        return ZoneInfo.from_file(file, name)


def date_of(day: int) -> date:
    return _FIRST + timedelta(day)


def day_at(now: int, zone: str) -> int:
    return (datetime.fromtimestamp(now // 1000, open_zone(zone)).date() - _FIRST).days


def end_of(day: int, zone: str = UTC_ZONE) -> int:
    """Where daylight saving skips midnight, this is the moment at which it does."""
    return int(datetime.combine(date_of(day + 1), time(), open_zone(zone)).timestamp()) * 1000


def month_start(day: int) -> int:
    return day - date_of(day).day + 1


def with_move(times: tuple[int, ...], now: int) -> tuple[int, ...]:
    """Only the first and last of each quarter of an hour are kept. No midnight falls inside one."""
    if len(times) > 1 and times[-2] // _QUARTER_HOUR_MS == now // _QUARTER_HOUR_MS:
        times = times[:-1]
    return (*times, now)


def days_in_a_row(played: Mapping[int, DayPlayed], today: int, now: int) -> int:
    """
    A player's streak, up to today or yesterday.

    A move to a zone further east can skip a date. So a day also follows the one before if it was
    begun in what would have been the next day in the old zone.
    """
    streak, later, begun = 0, today, now
    for day in sorted(played, reverse=True):
        if later - day > 1 and begun >= played[day].closes_at + DAY_MS:
            break
        streak, later, begun = streak + 1, day, played[day].started_at
    return streak


def own_days_in_a_row(moved_at: Iterable[int], zones: OwnZones, now: int) -> int:
    """The streak by the player's own calendar, whichever date's deal each move was in."""
    played: dict[int, DayPlayed] = {}
    for moment in sorted(moved_at):
        zone = zones.at(moment)
        day = day_at(moment, zone)
        ends = end_of(day, zone)
        first = played.get(day, DayPlayed(moment, ends))
        played[day] = first._replace(closes_at=max(first.closes_at, ends))
    return days_in_a_row(played, day_at(now, zones.current), now)
