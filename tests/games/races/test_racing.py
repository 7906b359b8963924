"""A race, from its lobby to its result."""

import asyncio
from dataclasses import replace
from itertools import pairwise

import pytest

from bot.games.contests.race_bot import play_race
from bot.games.contests.race_state import progress
from bot.games.round.actions import AskHint, GiveUp, PlayFinish, Redo, Undo, typed
from bot.games.round.dealing import Order
from bot.games.service import Games
from bot.model.players import Actor
from bot.model.races import FULL_BAR, THE_BOT, RaceStage, RaceTally, Strength
from bot.model.records import Measure
from bot.storage.backups.backup import back_up
from bot.storage.backups.restore import restore
from bot.storage.queries import forgetting
from bot.words.reasons import say
from engine.deals import deal
from engine.errors import SpiderError
from engine.finish import finish
from engine.position import Position
from engine.round import Round
from engine.view import View
from solver.client import Solver
from tests.games.races.racing import first_plays, green_plays, line, turning
from tests.samples import exported, refused, winning_line, with_hidden_cards_shuffled

ANN, BOB, CAT = (Actor(n, name, guild=70) for n, name in enumerate(["Ann", "Bob", "Cat"], 1))
START = deal(1, 2)


@pytest.fixture
def begun(games, clock):
    async def begin(host=ANN, *others, suits=2):
        contest = (await games.races.open(host, suits)).contest
        for actor in others or [BOB]:
            await games.races.join(actor, contest)
        await games.races.start(host, contest)
        clock.seconds += 5
        await games.races.look(contest)
        return contest

    return begin


async def turn(games, actor, cards):
    return await games.act(actor, typed(line(turning(START, cards))))


async def spend(games, database, actor, moves):
    """As if so many moves had been paid for."""
    sql = f"UPDATE rounds SET moves = {moves} WHERE id = {(await games.look(actor)).id}"
    await database.write(lambda db: db.execute(sql), key=None)


def names(race):
    return [one.name for one in race.racers]


async def test_a_lobby_takes_twelve_and_only_its_host_starts_it(games):
    races = games.races
    contest = (await races.open(ANN, 2)).contest
    with refused("needs a second player"):
        await races.start(ANN, contest)
    await asyncio.gather(races.join(BOB, contest), races.join(BOB, contest))
    with refused("Only the first player"):
        await races.start(BOB, contest)
    assert names(await races.leave(CAT, contest)) == ["Ann", "Bob"]
    for number in range(10, 20):
        await races.join(Actor(number, "More", 70), contest)
    with refused("is full"):
        await races.join(CAT, contest)
    assert names(await races.leave(ANN, contest))[0] == "Bob"
    assert names(await races.join(CAT, contest))[-1] == "Cat"

    first, again = await races.start(BOB, contest), await races.start(BOB, contest)
    assert (first.stage, first) == (RaceStage.COUNTDOWN, again)
    for late in (races.join(ANN, contest), races.leave(CAT, contest)):
        with refused("has started already"):
            await late


async def test_an_invitation_is_for_one_player(games):
    with refused("cannot race yourself"):
        await games.races.open(ANN, 2, ANN.id)
    contest = (await games.races.open(ANN, 2, BOB.id)).contest
    with refused("only for the invited"):
        await games.races.join(CAT, contest)
    await games.races.join(BOB, contest)
    assert (await games.races.leave(BOB, contest)).invited == BOB.id
    assert names(await games.races.join(BOB, contest)) == ["Ann", "Bob"]


async def test_a_lobby_that_nobody_starts_goes_away_and_leaves_nothing(games, clock, database):
    lobbies = [(await games.races.open(ANN, 2, BOB.id)).contest for _ in range(3)]
    with refused("as many races open"):
        await games.races.open(ANN, 2)
    await games.contests.challenge(ANN)
    assert (await games.races.leave(ANN, lobbies[0])).stage is RaceStage.LAPSED
    clock.seconds += 11 * 60
    with refused("race is off"):
        await games.races.join(BOB, lobbies[1])
    assert await games.race_posts.unfinished() == []
    assert await forgetting.held_on(database, "player", BOB.id) == {}


async def test_nobody_sees_the_deal_before_the_countdown_ends(games, clock):
    contest = (await games.races.open(ANN, 2)).contest
    await games.races.join(BOB, contest)
    await games.races.start(ANN, contest)
    clock.seconds += 4.99
    waiting = asyncio.create_task(games.races.play(BOB, contest))
    with pytest.raises(SpiderError):
        await games.look(ANN)
    with refused("did not take part"):
        await games.contests.join(ANN, contest)
    await asyncio.sleep(0.05)
    assert not waiting.done()
    clock.seconds += 0.02
    for table in (await waiting, await games.look(ANN)):
        assert (table.view, table.number, table.private) == (START.view, None, True)
    with refused("did not take part"):
        await games.races.play(CAT, contest)
    with pytest.raises(SpiderError):
        await games.act(ANN, AskHint(sure=True))


async def test_the_best_position_wins_and_time_only_breaks_a_tie(games, begun, clock):
    dan = Actor(4, "Dan", 70)
    contest = await begun(dan, ANN, BOB, CAT)
    await turn(games, CAT, 6)
    clock.seconds += 300
    await turn(games, ANN, 6)
    clock.seconds += 300
    await turn(games, BOB, 7)
    await games.act(BOB, Undo(5))
    clock.seconds += 119
    race = await games.races.look(contest)
    assert (race.stage, race.minutes_left, race.changes_at) == (RaceStage.RUNNING, 1, race.ends_at)
    clock.seconds += 1
    race = await games.races.look(contest)
    assert (race.winner.name, names(race)) == ("Bob", ["Bob", "Cat", "Ann", "Dan"])
    assert race.winner.best.ms == 600_000

    later = await turn(games, dan, 12)
    assert (later.number, later.race) == (1, race)
    changes = await games.ratings.changes(70, contest)
    assert changes[BOB.id].by > 0 > changes[dan.id].by
    assert await games.races.tally(BOB.id) == RaceTally(races=1, won=1)


async def test_a_line_stops_at_the_last_move_and_that_player_is_done(games, begun, database):
    contest = await begun()
    await spend(games, database, ANN, 117)
    table = await games.act(ANN, typed(line(first_plays(START, 9))))
    assert table.moves == 120
    assert "limit of 120" in say(table.news.refusal)
    for action in (Undo(), typed("d")):
        with refused("You are done"):
            await games.act(ANN, action)

    ended = await games.act(BOB, GiveUp())
    assert ended.race.stage is RaceStage.OVER
    assert (await games.act(ANN, typed("d"), table.seen)).moves == 121
    assert (await games.races.look(contest)) == ended.race


async def test_redo_does_not_get_past_the_last_move(games, begun, database):
    await begun()
    await games.act(ANN, typed(line(first_plays(START, 4))))
    await games.act(ANN, Undo(4))
    await spend(games, database, ANN, 118)
    with refused("limit of 120"):
        await games.act(ANN, Redo(3))
    assert (await games.act(ANN, Redo(2))).race.racer(ANN.id).done


async def test_finish_does_not_get_past_the_last_move(games, begun, database):
    game, steps = Round.deal(1, 1), []
    for step in winning_line(1):
        if finish(game.view):
            break
        game, steps = game.play(step), [*steps, step]
    await begun(suits=1)
    for actor, spare in ((ANN, -1), (BOB, 0)):
        table = await games.act(actor, typed(" ".join(steps)))
        await spend(games, database, actor, 120 - table.finish - spare)
    with refused("limit of 120"):
        await games.act(ANN, PlayFinish())
    won = await games.act(BOB, PlayFinish())
    assert (won.moves, won.race.racer(BOB.id).progress) == (120, FULL_BAR)


async def test_a_race_is_on_no_leaderboard_and_breaks_no_streak(games, begun, clock, monkeypatch):
    monkeypatch.setattr("bot.games.round.dealing.random_number", lambda **_: 1)
    for _ in range(2):
        await games.dealing.deal(ANN, Order(1))
        await games.act(ANN, typed(" ".join(winning_line(1))))
        await begun(suits=1)
        await games.act(ANN, typed("d"))
        await games.act(BOB, typed(" ".join(winning_line(1))))
        clock.seconds += 13 * 60
    for measure in (Measure.WINS, Measure.STREAK):
        board = await games.records.leaderboard(ANN, 1, measure, month=False)
        assert [(place.name, place.value) for place in board.places] == [("Ann", 2)]


async def test_a_rematch_is_one_lobby_for_the_same_two(games, clock):
    old = (await games.races.open(ANN, 4, BOB.id)).contest
    await games.races.join(BOB, old)
    await games.races.start(ANN, old)
    clock.seconds += 5
    await games.races.look(old)
    clock.seconds += 720
    race = await games.races.look(old)
    lobby, is_new = await games.races.rematch(BOB, race)
    assert (is_new, lobby.suits, lobby.invited) == (True, 4, ANN.id)
    joined, is_new = await games.races.rematch(ANN, race)
    assert (is_new, names(joined)) == (False, ["Bob", "Ann"])
    clock.seconds += 601
    assert (await games.races.rematch(ANN, race))[1]


async def test_a_players_races_are_exported_and_deleted(games, begun, database):
    contest = await begun()
    await turn(games, BOB, 6)
    await games.races.open(CAT, 2, BOB.id)
    held = await exported(games, BOB.id)
    assert len(held["race_lobbies"]) == 1
    assert [(one["kind"], one["number"]) for one in held["rounds"]] == [("race", None)]
    await games.profiles.erase(BOB.id)
    assert set(await forgetting.held_on(database, "player", BOB.id)) == {"spent_entries"}
    assert names(await games.races.look(contest)) == ["Ann"]


async def test_a_restore_brings_back_no_deleted_racer_and_no_second_announcement(
    games, begun, database, database_url
):
    contest = await begun()
    await games.races.open(ANN, 2, CAT.id)
    backup = await back_up(database_url)
    for actor in (ANN, BOB):
        await games.act(actor, GiveUp())
    assert await games.challenges.begin_announcing(contest)
    await games.profiles.erase(CAT.id)

    await restore(database_url, backup)
    assert await forgetting.held_on(database, "player", CAT.id) == {}
    assert (await games.races.look(contest)).stage is RaceStage.OVER
    assert not await games.challenges.begin_announcing(contest)


def test_a_bar_moves_on_most_moves():
    bars = [progress(position.view) for _, position in green_plays(START)][:120]
    assert progress(START.view) == 0
    assert sum(a != b for a, b in pairwise(bars)) > 0.6 * len(bars)


async def test_the_weakest_bot_needs_no_solver_and_keeps_its_pace_through_a_restart(
    database, clock, monkeypatch
):
    monkeypatch.setattr("bot.games.contests.entering.random_number", lambda **_: 1)
    alone, games = replace(ANN, guild=None), Games(database, Solver(0), clock)
    with refused("solver"):
        await games.races.against_bot(alone, 2, Strength.EXPERT)
    table = await games.races.against_bot(alone, 2, Strength.CASUAL)
    assert (await games.races.against_bot(alone, 2, Strength.CASUAL)).id == table.id

    clock.seconds += 60
    games = Games(database, Solver(0), clock)
    bot = (await turn(games, alone, 6)).race.racer(THE_BOT)
    assert (bot.moves, bot.best) == (10, None)
    assert bot.progress == [progress(after.view) for _, after in green_plays(START)][9]
    race = (await games.act(alone, GiveUp())).race
    assert race.winner.player == THE_BOT
    assert await games.races.tally(ANN.id) == RaceTally(against_bot=1)


async def test_a_race_against_the_bot_is_not_rated(games):
    await games.races.against_bot(ANN, 2, Strength.SKILLED)
    race = (await turn(games, ANN, 20)).race
    assert (await games.act(ANN, GiveUp())).race.winner.name == "Ann"
    assert await games.ratings.changes(70, race.contest) == {}
    assert await games.races.tally(ANN.id, 70) == RaceTally(against_bot=1, won_against_bot=1)


@pytest.mark.parametrize("strength", Strength)
async def test_the_bot_plays_alike_until_a_hidden_card_shows(solver, strength, monkeypatch):
    applied, apply = [], Position.apply

    def watched(position, play):
        after, step = apply(position, play)
        applied.append((position.view, play))
        return after, step

    monkeypatch.setattr(Position, "apply", watched)
    chosen, shared = {}, 0
    for shown in (0, 10, 20, 30):
        position = [START, *(after for _, after in green_plays(START))][shown]
        for seed in range(3):
            applied.clear()
            await play_race(solver, with_hidden_cards_shuffled(position, seed), strength, ANN.id)
            shared += applied[0][0] in chosen
            assert chosen.setdefault(applied[0][0], applied[0][1]) == applied[0][1]
    assert shared == 8
    assert all(isinstance(view, View) for view in solver.views)
