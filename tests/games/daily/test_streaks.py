"""A daily streak, for a player whose own days are not the server's."""

import random
from datetime import date, datetime, timedelta
from itertools import count

import pytest

from bot.games.round.actions import RESTART
from bot.model.days import open_zone
from tests.games.daily.conftest import AUCKLAND, LONDON, LOS_ANGELES, local, set_up
from tests.games.records.club import AWAY, DM, HOME, HOUR

ZONES = [LOS_ANGELES, LONDON, AUCKLAND, "Asia/Kathmandu", "America/Santiago", "Etc/GMT+11"]
BEFORE_THE_CLOCKS_CHANGE = ["2027-03-10", "2027-03-24", "2027-03-31", "2027-09-01", "2027-10-28"]


async def streak(player):
    return await player.games.contests.streak(player.id, player.guild)


async def live_in(player, zone):
    player.club.wait(1)
    await player.games.schedules.set_own_zone(player.id, zone)


async def move(player):
    if (await player.daily()).moves:
        await player.games.act(player.actor, RESTART)
    await player.play("d")


async def streaks_after(player, zone, *times):
    streaks = []
    for time in times:
        player.club.now = local(f"2027-01-{time}", zone)
        await move(player)
        streaks.append(await streak(player))
    return streaks


async def test_two_afternoons_in_los_angeles_make_a_streak_in_a_server_with_no_zone(ann):
    await live_in(ann, LOS_ANGELES)
    assert await streaks_after(ann, LOS_ANGELES, "18 15:30", "19 16:30") == [1, 2]
    assert await streak(ann.at(DM)) == 2


async def test_coming_back_to_the_servers_same_deal_on_ones_next_day_counts(ann):
    await live_in(ann, LOS_ANGELES)
    assert await streaks_after(ann, LOS_ANGELES, "18 16:30", "19 15:30", "20 16:30") == [1, 2, 3]


async def test_a_day_with_a_look_and_no_move_does_not_count(club, ann):
    await live_in(ann, LOS_ANGELES)
    club.now = local("2027-01-18 23:00", LOS_ANGELES)
    await ann.daily()
    assert await streaks_after(ann, LOS_ANGELES, "19 09:00") == [1]


async def test_finishing_yesterdays_deal_does_not_count(club, ann):
    ann = ann.at(DM)
    await live_in(ann, LONDON)
    await streaks_after(ann, LONDON, "18 20:00")
    club.wait(5 * HOUR)
    await ann.play("d")
    assert await streak(ann) == 1


async def test_a_round_that_has_closed_counts_in_a_server_where_it_is_still_todays(club, ann):
    await live_in(ann, LONDON)
    await set_up(club, AWAY, LOS_ANGELES)
    await streaks_after(ann.at(DM), LONDON, "18 20:00")
    assert await streaks_after(ann.at(AWAY), LONDON, "19 07:00") == [2]


async def test_a_new_zone_leaves_past_days_as_they_were(ann):
    await live_in(ann, LOS_ANGELES)
    await streaks_after(ann, LOS_ANGELES, "18 15:30", "19 16:30")
    await live_in(ann, LONDON)  # where those were Monday and Wednesday
    assert await streak(ann) == 2
    assert await streaks_after(ann, LONDON, "21 07:00") == [3]


async def test_a_new_zone_mends_no_missed_day(ann):
    await live_in(ann, LONDON)
    assert await streaks_after(ann, LONDON, "18 23:30", "20 00:30") == [1, 1]
    await live_in(ann, LOS_ANGELES)
    assert await streak(ann) == 1


async def test_zones_that_were_only_tried_are_not_kept(ann):
    for zone in ZONES:
        await live_in(ann, zone)
    assert [row["earlier_zones"] for row in (await ann.export())["players"]] == ["[]"]


def date_in(zone, moment):
    return datetime.fromtimestamp(moment, open_zone(zone)).date()


def some_time_on(day, zone, chance):
    start, end = (local(str(day + timedelta(n)), zone) for n in (0, 1))
    return chance.choice([start + HOUR, end - 1, chance.randrange(start + HOUR, end)])


def run_up_to(today, days):
    last = max(days)
    if (today - last).days > 1:
        return 0
    return next(n for n in count() if last - timedelta(n) not in days)


@pytest.mark.parametrize("seed", range(12))
async def test_a_streak_is_the_longer_run_of_own_days_and_of_the_servers(club, ann, seed):
    chance = random.Random(seed)
    own, servers = chance.choice(ZONES), chance.choice([*ZONES, "UTC"])
    await live_in(ann, own)
    await set_up(club, HOME, servers)
    first, moves = date.fromisoformat(chance.choice(BEFORE_THE_CLOCKS_CHANGE)), []
    followed = chance.choice([own, servers])
    for n in range(12):
        club.now = some_time_on(first + timedelta(n), followed, chance)
        if n < 6 or chance.random() < 0.6:
            await move(ann)
            moves.append(club.now)
        runs = [
            run_up_to(date_in(zone, club.now), {date_in(zone, one) for one in moves})
            for zone in (own, servers)
        ]
        assert await streak(ann) == max(runs), (n, own, servers)


@pytest.mark.parametrize("seed", range(12))
async def test_no_own_day_is_lost_among_servers_and_changes_of_zone(club, ann, seed):
    chance = random.Random(seed)
    own = chance.choice(ZONES)
    await live_in(ann, own)
    await set_up(club, AWAY, chance.choice(ZONES))
    day, days = date.fromisoformat(chance.choice(BEFORE_THE_CLOCKS_CHANGE)), set()
    for sittings in range(1, 11):
        club.now = some_time_on(day, own, chance) - 1
        if chance.random() < 0.3:
            await move(ann.at(DM))
            days.add(day)
            await live_in(ann, own := chance.choice(ZONES))
        here = ann.at(chance.choice([HOME, AWAY, DM]))
        await move(here)
        days.add(day := date_in(own, club.now))
        day += timedelta(1)
        for place in (HOME, AWAY, DM):
            assert await streak(ann.at(place)) >= len(days), sittings
    club.wait(4 * 24 * HOUR)
    assert await streak(ann) == 0
