"""The daily deal and challenges."""

import asyncio

import pytest

from bot.games.errors import RefusedError
from bot.games.limits import CHALLENGES_A_PLAYER, CHALLENGES_A_SERVER
from bot.games.round.actions import RESTART, AskHint, AskSolver, PlayHint
from bot.games.service import Games
from bot.model.rounds import Kind, Outcome
from bot.storage.database import open_database
from bot.words.reasons import say
from engine.cards import MODES
from solver.client import Solver
from tests.games.records.club import AWAY, DAY, DM
from tests.samples import refused


def second_process(club):
    return Games(club.database, Solver(0), lambda: club.now)


async def test_everyone_gets_one_secret_deal_for_each_mode_and_day(club, ann, bob, real_secrets):
    anns = [await club.number(await ann.daily(suits=suits)) for suits in MODES]
    club.wait_until("2027-01-15 23:59:59")
    bobs = [await club.number(await bob.at(DM).daily(suits=suits)) for suits in MODES]
    club.wait(1)
    tomorrows = await club.number(await bob.daily())

    assert anns == bobs
    assert len({*anns, tomorrows}) == 4
    assert {len(str(number)) for number in anns} == {20}


async def test_two_processes_agree_on_the_day_and_on_one_entry(club, ann, bob, real_secrets):
    processes = (club.games, second_process(club))
    tables = await asyncio.gather(
        *(games.contests.daily(player.actor, 1) for games in processes for player in (ann, bob))
    )

    assert len({await club.number(table) for table in tables}) == 1
    assert len({table.id for table in tables}) == 2


async def test_asking_again_from_anywhere_resumes_the_one_round(ann):
    first = await ann.daily()
    await ann.play("d")

    for table in (
        await ann.daily(),
        await ann.at(AWAY).daily(),
        await ann.at(DM).join(first.contest.id),
    ):
        assert (table.id, table.moves, table.private) == (first.id, 1, True)
    await ann.play("u")
    await ann.follow()
    assert (await ann.daily()).outcome is Outcome.WON
    assert (await ann.stats()).played == 1


async def test_a_contest_is_kept_beside_the_ordinary_round(ann):
    ordinary = await ann.deal(3)
    await ann.play("d")
    daily = await ann.daily()
    await ann.play("d d")
    open_rounds = await ann.games.records.open_rounds(ann.actor)
    assert [(one.kind, one.moves) for one in open_rounds] == [(Kind.DAILY, 2), (Kind.RANDOM, 1)]

    await ann.deal()
    assert (await ann.look(ordinary)).outcome is Outcome.ABANDONED
    assert (await ann.look(daily)).outcome is Outcome.PLAYING


async def test_the_number_is_told_only_after_closing(club, ann, real_secrets):
    contest = await ann.challenge()
    table = await ann.join(contest)
    await ann.play("d")
    secret = await club.number(table)

    async def told():
        return [
            (await ann.look(table)).number,
            await ann.standings(contest),
            await ann.games.records.history(ann.actor, 10),
            await ann.games.records.open_rounds(ann.actor),
            await ann.export(),
        ]

    club.wait(DAY - 1)
    shared = await ann.games.contests.share(ann.actor, table.id)
    assert str(secret) not in repr([shared, await told()])
    club.wait(1)
    assert all(str(secret) in repr(answer) for answer in await told())


async def test_a_leaked_number_cannot_be_dealt_in_any_mode_until_closing(
    club, ann, bob, real_secrets
):
    secret = await club.number(await ann.daily())
    for suits in MODES:
        with refused("until it closes"):
            await bob.at(DM).deal(secret, suits, chosen=True)

    club.wait(DAY)
    assert (await bob.deal(secret, chosen=True)).number == secret


async def test_there_is_no_help_until_closing(club, ann):
    await ann.daily()
    for ask in (AskHint, PlayHint, AskSolver):
        with refused("until it closes"):
            await ann.games.act(ann.actor, ask(sure=True))

    club.wait(DAY)
    assert (await ann.hint()).hint is not None


async def test_standings_go_by_runs_then_face_down_cards_then_moves_then_time(club, ann):
    contest = await ann.challenge()

    async def enter(name, steps, *, seconds=10, detour=None):
        player = club.player(name)
        await player.join(contest)
        club.wait(seconds)
        if detour:
            await player.play(detour)
        await player.follow(stop=steps)

    await ann.join(contest)  # and makes no move
    await enter("more face down", 31, seconds=1)
    await enter("more moves", 62, seconds=1, detour="d u")
    await enter("slower", 62, seconds=11)
    await enter("earlier", 62)
    await enter("later", 62)
    await enter("a run more", 63, seconds=99, detour="d u d u")
    await enter("a card more", 33, seconds=99)

    assert await ann.listed(contest) == [
        "a run more",
        "earlier",
        "later",
        "slower",
        "more moves",
        "a card more",
        "more face down",
    ]


async def test_the_best_position_counts_with_the_counters_of_that_moment(club, ann):
    contest = (await ann.daily()).contest.id
    club.wait(20)
    await ann.follow(stop=32)  # the 31st step finishes a run, and the next gains nothing
    club.wait(60)
    await ann.games.act(ann.actor, RESTART)
    await ann.follow(stop=31)

    best = (await ann.standings(contest)).ranking.own.value
    assert (best.runs, best.hidden, best.moves, best.ms) == (1, 31, 31, 20_000)


async def test_the_daily_deal_is_listed_in_the_server_where_it_was_dealt(club, ann, bob):
    cat = club.player("Cat", DM)
    for player in (ann, bob.at(AWAY), cat):
        contest = (await player.daily()).contest.id
        await player.at(ann.guild).follow()

    assert await bob.listed(contest) == ["Ann"]
    assert await ann.at(AWAY).listed(contest) == ["Bob"]
    assert await cat.listed(contest) == ["Cat"]
    assert await ann.leaders() == [("Ann", 1)]


async def test_only_moves_before_midnight_count(club, ann, bob):
    club.wait_until("2027-01-31 23:59:00")
    contest = (await ann.daily()).contest.id
    await bob.daily()
    club.wait(59)
    await ann.follow()
    await bob.follow(stop=-1)
    before = await bob.standings(contest)

    club.wait(1)
    assert not (await bob.look()).ranks
    late = await bob.follow(start=-1)
    assert (late.outcome, late.ranks, late.private) == (Outcome.WON, False, True)
    assert (await bob.standings(contest)).ranking == before.ranking
    assert [(place.value.runs, place.clean) for place in before.ranking.places] == [
        (8, True),
        (7, False),
    ]
    assert await bob.leaders() == [("Ann", 1)]
    assert (await bob.stats()).won == 1


async def test_a_restart_changes_nothing_and_a_contest_closes_while_the_bot_is_down(
    club, database_url, ann, bob
):
    contest = await ann.challenge()
    await ann.join(contest)
    await ann.follow(stop=31)
    await ann.daily(3)
    await club.database.close()

    club.start(await open_database(database_url))
    try:
        assert await club.number(await bob.daily(4)) == 3
        assert (await ann.join(contest)).moves == 31
        await ann.follow(31, 45)
        club.wait(DAY)
        club.start(club.database)
        with refused("has closed"):
            await bob.join(contest)
        await ann.follow(start=45)
        standings = await ann.standings(contest)
        assert (standings.number, standings.ranking.own.value.runs) == (1, 2)
    finally:
        await club.database.close()


async def test_the_daily_streak_counts_days_with_a_move_in_time(club, ann):
    async def streak():
        return await ann.games.contests.streak(ann.id)

    club.wait_until("2027-01-31 23:59:59")
    for suits in (1, 2):
        await ann.daily(suits=suits)
        await ann.play("d")
    club.wait(1)
    assert await streak() == 1  # today is not over

    await ann.at(DM).daily(suits=4)
    await ann.play("d")
    assert await streak() == 2

    club.wait(DAY)
    await ann.join(await ann.challenge())
    await ann.play("d")
    await ann.daily()
    club.wait(DAY)
    await ann.play("d")
    assert await streak() == 0


async def test_only_ones_own_result_can_be_shared_and_only_after_a_move(ann, bob):
    share, round_id = ann.games.contests.share, (await ann.daily()).id
    with refused("no result"):
        await share(ann.actor, round_id)

    await ann.follow()
    shared = await share(ann.actor, round_id)
    assert (shared.best.runs, shared.best.moves, shared.clean, shared.streak) == (8, 87, True, 1)
    with pytest.raises(RefusedError):
        await share(bob.actor, round_id)


async def test_a_challenge_is_joined_where_it_was_posted_and_resumed_anywhere(ann, bob):
    contest = await ann.challenge()
    for elsewhere in (AWAY, DM):
        with refused("where it was posted"):
            await bob.at(elsewhere).join(contest)

    await bob.join(contest)
    await bob.at(DM).join(contest)
    await bob.at(DM).follow()
    assert await ann.listed(contest) == await bob.at(DM).listed(contest) == ["Bob"]


async def test_players_in_a_group_message_can_challenge_each_other(ann, bob):
    contest = await ann.at(DM).challenge()
    await bob.at(DM).join(contest)
    await bob.at(DM).follow()

    assert await ann.at(DM).listed(contest) == ["Bob"]
    assert await ann.leaders() == []


async def test_an_unknown_contest_is_refused(ann):
    for ask in (ann.join, ann.standings):
        with refused("not saved here"):
            await ask(404)


async def test_a_players_limit_on_challenges_holds_everywhere_for_a_day(club, ann):
    for _ in range(CHALLENGES_A_PLAYER):
        await ann.challenge()
    for anywhere in (ann, ann.at(AWAY), ann.at(DM)):
        with refused("You have 3 challenges"):
            await anywhere.challenge()

    club.wait(DAY)
    assert await ann.challenge()


async def test_a_servers_limit_holds_when_all_ask_at_once(club, ann):
    crowd = [club.player(f"P{n}") for n in range(CHALLENGES_A_SERVER + 5)]
    answers = await asyncio.gather(*(one.challenge() for one in crowd), return_exceptions=True)

    refusals = [say(answer.reason) for answer in answers if not isinstance(answer, int)]
    assert len(refusals) == 5
    assert all("This server has 20 challenges" in refusal for refusal in refusals)
    assert await ann.at(AWAY).challenge()


async def test_a_command_that_reaches_two_processes_starts_one_challenge(club, ann):
    for _ in range(CHALLENGES_A_PLAYER):
        actor = ann.actor
        club.wait(1)
        first = await club.games.contests.challenge(actor)
        assert await second_process(club).contests.challenge(actor) == first
