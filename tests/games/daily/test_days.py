"""Whose midnight it is, and what stays secret until the last one."""

import pytest

from bot.games.round.actions import RESTART, AskHint
from bot.model.days import day_at, end_of
from bot.model.records import Measure
from engine.grades import Grade
from tests.games.daily.conftest import AUCKLAND, LOS_ANGELES, local, set_up
from tests.games.records.club import AWAY, DAY, DM, HOME, HOUR, moment
from tests.releases.test_databases import release, running
from tests.samples import refused

__all__ = ["release", "running"]
NEW_YORK = "America/New_York"


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


async def streak(player):
    return await player.games.contests.streak(player.id, player.guild)


async def move_in_daily(player):
    table = await player.daily()
    await player.play("d")
    return table


@pytest.mark.parametrize("place", [HOME, DM])
async def test_evenings_in_new_york_make_one_streak(club, ann, place):
    ann, streaks = ann.at(place), []
    await set_up(club, HOME, NEW_YORK)
    await club.games.schedules.set_own_zone(ann.id, NEW_YORK)
    for evening in ("2027-07-01 19:00", "2027-07-02 21:00", "2027-07-03 21:00", "2027-07-05 01:00"):
        club.now = local(evening, NEW_YORK)
        await move_in_daily(ann)
        streaks.append(await streak(ann))
    assert streaks == [1, 2, 3, 1]


async def test_a_date_has_one_deal_and_one_round_and_is_secret_until_it_ends_everywhere(
    club, ann, bob, real_secrets
):
    await set_up(club, HOME, AUCKLAND)
    await set_up(club, AWAY, LOS_ANGELES)
    club.now = local("2027-01-20 08:00", AUCKLAND)
    table = await move_in_daily(ann)
    secret = await club.number(table)

    club.now = local("2027-01-20 23:00", LOS_ANGELES)
    assert await club.number(await bob.at(AWAY).daily()) == secret
    assert (await bob.play("d")).ranks
    again = await ann.at(AWAY).daily()
    assert (again.id, again.ranks, again.private) == (table.id, False, True)
    await ann.play("d")
    assert (await ann.standings(table.contest.id)).ranking.own.value.moves == 1

    async def told():
        records, past = club.games.records, await club.games.daily_posts.yesterday(ann.actor)
        history = await records.history(ann.actor, 10)
        return [await ann.look(table), await ann.standings(table.contest.id), history, past]

    club.wait_until("2027-01-21 11:59:59")
    assert str(secret) not in repr([await told(), await ann.export()])
    with refused("until it closes"):
        await ann.hint(sure=True)
    with refused("until it closes"):
        await bob.deal(secret, chosen=True)
    club.wait(1)
    assert all(str(secret) in repr(answer) for answer in (await told())[:3])
    assert (await ann.hint(sure=True)).hint


async def test_deleting_data_gives_no_second_round_further_west(club, ann):
    await set_up(club, AWAY, LOS_ANGELES)
    await move_in_daily(ann)
    club.wait_until("2027-01-16 02:00")
    await ann.erase()
    await club.games.prune()
    with refused("your one round"):
        await ann.at(AWAY).daily()


WAYS_TO_LEARN_IT = {
    "board": lambda ann, table: ann.look(table),
    "hint": lambda ann, table: ann.games.act(ann.actor, AskHint(sure=True)),
    "standings": lambda ann, table: ann.standings(table.contest.id),
    "history": lambda ann, table: ann.games.records.history(ann.actor, 10),
    "open rounds": lambda ann, table: ann.games.records.open_rounds(ann.actor),
    "export": lambda ann, table: ann.export(),
}


@pytest.mark.parametrize("way", WAYS_TO_LEARN_IT.values(), ids=WAYS_TO_LEARN_IT)
@pytest.mark.parametrize("kind", ["daily", "challenge"])
async def test_a_revealed_deal_stays_closed_when_the_clock_goes_back(club, ann, bob, kind, way):
    challenge = await ann.challenge() if kind == "challenge" else None

    def enter(player):
        return player.join(challenge) if challenge else player.daily()

    table = await enter(ann)
    await enter(bob)
    club.wait(DAY)
    await way(ann, table)
    club.wait(-DAY)
    club.start(club.database)

    assert not (await bob.follow()).ranks
    assert await bob.listed(table.contest.id) == await bob.leaders() == []
    with refused("has closed"):
        await enter(club.player("Cat"))


async def test_a_move_east_that_skips_a_date_keeps_the_streak(club, ann):
    await move_in_daily(ann)
    club.wait(DAY)
    await set_up(club, HOME, AUCKLAND)
    assert await streak(ann) == 1
    await move_in_daily(ann)
    assert await streak(ann) == 2


async def win(release, bob):
    await bob.games.act(bob.actor, RESTART)
    return await bob.play(release.rounds["open daily, in play"]["win"])


@pytest.mark.parametrize("release", ["1.0.0"], indirect=True)
async def test_a_daily_deal_left_open_by_1_0_0_carries_on_in_a_new_zone(running):
    club, recorded = running.club, running.recorded["answers"]
    bob, before = await running.resume("open daily, in play")
    await set_up(club, HOME, LOS_ANGELES)
    for name in running.recorded["players"]:
        assert await streak(running.player(name)) >= recorded[f"{name}: daily streak"]

    club.now = before.contest.closes_at // 1000 + HOUR  # 1.0.0 would have shown the number by now
    table = await bob.daily()
    assert (table.id, table.moves, table.number) == (before.id, before.moves, None)
    assert (await win(running, bob)).ranks
    newcomer = await running.player("Jo").daily()
    assert await club.number(newcomer) == await club.number(before)


@pytest.mark.parametrize("release", ["1.0.0"], indirect=True)
async def test_a_number_that_1_0_0_revealed_never_ranks_again_further_west(release):
    after_midnight_utc = (release.recorded["now"] // DAY + 1) * DAY + HOUR
    async with release.opened(release.url, after_midnight_utc):
        await set_up(release.club, HOME, LOS_ANGELES)
        with refused("has closed"):
            await release.player("Jo").daily()
        bob = release.player("Bob")
        assert (await bob.daily()).contest.id == release.recorded["contests"]["open daily"]
        assert not (await win(release, bob)).ranks


async def test_a_cancelled_challenge_keeps_its_wins_and_ends_no_streak(club, ann, bob):
    await ann.win()
    contest = await bob.challenge()
    for player, stop in ((ann, 31), (bob, None)):
        await player.join(contest)
        await player.follow(stop=stop)
    with refused("no longer open"):
        await club.games.challenges.cancel(AWAY, contest)
    await club.games.challenges.cancel(HOME, contest)
    club.wait(HOUR)
    assert not (await ann.follow(start=31)).ranks
    await ann.win()
    assert await ann.leaders(Measure.STREAK) == [("Ann", 2), ("Bob", 1)]


async def test_the_week_runs_from_easy_to_hard_and_claims_no_grade_without_a_solver(club, ann):
    assert (await ann.daily()).grade is None

    async def take(suits, player, *, secret, grade):
        return 1

    club.games.pool.take, tables = take, []
    for day in range(18, 25):
        club.wait_until(f"2027-01-{day} 12:00")
        tables.append(await ann.daily())
    assert (tables[0].grade, tables[-1].grade) == (Grade.EASY, Grade.HARD)
    assert all(table.ranks for table in tables)


def test_a_midnight_that_daylight_saving_skips_still_ends_the_day():
    zone = "America/Santiago"
    day = day_at(moment("2027-09-04 12:00") * 1000, zone)
    assert [day_at(end_of(day, zone) + ms, zone) for ms in (-1, 0)] == [day, day + 1]
