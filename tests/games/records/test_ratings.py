"""A server's rating: what moves it, what does not, and that it always equals a recount."""

import asyncio
import random
from dataclasses import dataclass, field

import pytest

from bot.games.players.skill import MOST_FROM_ONE, START, Skill, heats, rate
from bot.games.round.actions import GiveUp
from bot.games.service import Games
from bot.model.races import Strength
from bot.model.ratings import Entrant
from bot.storage.backups.backup import back_up
from bot.storage.backups.restore import restore
from bot.storage.database import open_database
from solver.client import Solver
from tests.games.records.club import AWAY, DAY, DM, HOME, HOUR

# How far into the recorded win a player gets. One move turns too few cards for a place.
FAR, FAIR, NEAR, IDLE = 63, 45, 31, 1


async def contest(club, *results):
    """A challenge, played and closed."""
    challenge = await results[0][0].challenge()
    for player, stop in results:
        await player.join(challenge)
        await player.follow(stop=stop)
    club.wait(DAY)
    return challenge


async def ratings(player, games=None):
    ranking = await (games or player.games).ratings.leaderboard(player.actor)
    return {place.name: place.value.rating for place in ranking.places}


async def test_a_contest_is_rated_when_it_closes_and_only_in_its_server(club, ann, bob):
    for player, stop in ((ann, FAR), (bob, NEAR)):
        daily = (await player.daily()).contest.id
        await player.follow(stop=stop)
    assert await ratings(ann) == {}
    assert (await ann.standings(daily)).changes == {}

    club.wait(12 * HOUR)
    assert (await ann.standings(daily)).changes == {
        ann.id: (1018, 18, True),
        bob.id: (982, -18, True),
    }
    assert await ratings(ann) == {"Ann": 1018, "Bob": 982}
    assert await ratings(ann.at(AWAY)) == {}


async def test_playing_alone_or_against_one_who_hardly_moved_is_not_rated(club, ann, bob):
    await contest(club, (ann, FAR))
    await contest(club, (ann, FAR), (bob, IDLE))
    assert not await club.games.ratings.exist(HOME)
    assert await club.games.ratings.head_to_head(HOME, ann.id, bob.id) == (0, 0)


async def test_a_cancelled_challenge_is_not_rated_though_its_wins_stand(club, ann, bob):
    challenge = await ann.challenge()
    for player in (ann, bob):
        await player.join(challenge)
        await player.follow()
    await club.games.challenges.cancel(HOME, challenge)
    assert await ratings(ann) == {}


async def test_walking_away_from_a_race_loses_it(club, ann, bob):
    cat = club.player("Cat")
    contest_id = await ann.race(bob, cat)
    for player, stop in ((ann, FAR), (bob, NEAR)):
        await club.games.races.play(player.actor, contest_id)
        await player.follow(stop=stop)
        await club.games.act(player.actor, GiveUp())
    assert await ratings(ann) == {}

    club.wait(HOUR)
    assert await ratings(ann) == {"Ann": 1018, "Bob": 982, "Cat": 982}
    assert await club.games.ratings.head_to_head(HOME, bob.id, cat.id) == (1, 0)


async def test_a_race_that_ends_early_is_rated_at_once(club, ann, bob):
    contest_id = await ann.race(bob)
    for player in (bob, ann):
        await club.games.races.play(player.actor, contest_id)
        club.wait(1)
        await player.follow()
    assert (await club.games.races.look(contest_id)).winner.player == bob.id
    assert await ratings(ann) == {"Bob": 1018, "Ann": 982}


async def test_a_race_against_the_bot_is_not_rated(club, ann):
    await club.games.races.against_bot(ann.actor, 1, Strength.CASUAL)
    await ann.follow()
    club.wait(HOUR)
    assert await ratings(ann) == {}


async def test_ones_data_has_ratings_and_lobbies_and_deleting_takes_both(club, ann, bob):
    await contest(club, (ann, FAR), (bob, NEAR))
    await club.games.races.open(ann.actor, 1)
    held = await ann.export()
    assert held["ratings"] == [{"guild": HOME, "rating": 1018, "provisional": True}]
    assert (len(held["race_lobbies"]), held["contests"][-1]["number"]) == (1, None)

    await ann.erase()
    held = await ann.export()
    assert (held["ratings"], held["race_lobbies"], await ratings(bob)) == ([], [], {})


async def test_a_restore_takes_back_later_contests_but_no_ruling(
    club, ann, bob, database_url, tmp_path
):
    cat = club.player("Cat")
    await contest(club, (ann, FAR), (bob, FAIR), (cat, NEAR))
    await back_up(database_url, tmp_path / "backup.db")
    await contest(club, (bob, NEAR), (cat, FAR))
    await club.games.moderation.set_removed(HOME, ann.id, removed=True)
    assert list(await ratings(bob)) == ["Cat", "Bob"]

    await club.database.close()
    await restore(database_url, tmp_path / "backup.db")
    club.start(await open_database(database_url))
    try:
        assert await ratings(bob) == {"Bob": 1018, "Cat": 982}
    finally:
        await club.database.close()


async def test_a_rating_is_provisional_for_five_contests(club, ann, bob):
    marks = []
    for _ in range(5):
        await contest(club, (ann, FAR), (bob, NEAR))
        marks.append((await club.games.ratings.of(HOME, ann.id)).provisional)
    assert marks == [True, True, True, True, False]


async def test_a_record_against_a_player_is_kept_for_each_place(club, ann, bob):
    for stops in ((FAR, NEAR), (NEAR, FAR), (FAR, FAIR)):
        await contest(club, *zip((ann, bob), stops, strict=True))
    await contest(club, (ann.at(DM), NEAR), (bob.at(DM), FAR))
    record = club.games.ratings.head_to_head
    assert [await record(guild, ann.id, bob.id) for guild in (HOME, AWAY, DM)] == [
        (2, 1),
        (0, 0),
        (0, 1),
    ]
    assert await record(HOME, bob.id, ann.id) == (1, 2)


async def test_an_old_result_still_shows_its_changes(club, ann, bob, monkeypatch):
    monkeypatch.setattr("bot.games.players.ratings._RECENT", 1)
    first = await contest(club, (ann, FAR), (bob, NEAR))
    then = (await ann.standings(first)).changes
    await contest(club, (ann, NEAR), (bob, FAR))
    assert (await ann.standings(first)).changes == then != {}


async def test_a_replay_that_is_cut_short_leaves_nothing_behind(club, ann, bob, monkeypatch):
    for _ in range(2):
        await contest(club, (ann, FAR), (bob, NEAR))
    other = Games(club.database, Solver(0), lambda: club.now)

    def cut_short(*arguments):
        asyncio.current_task().cancel()
        return rate(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr("bot.games.players.ratings.rate", cut_short)
        with pytest.raises(asyncio.CancelledError):
            await asyncio.create_task(ratings(ann))
    assert await ratings(ann) == await ratings(ann, other)


def played(skills, *players, day=0, idle=()):
    order = [Entrant(one, True) for one in players] + [Entrant(one, False) for one in idle]
    return {p: change.by for heat in heats(order) for p, change in rate(skills, heat, day).items()}


def test_beating_one_account_again_and_again_gains_almost_nothing():
    skills = {}
    gains = [played(skills, 1, 2, day=day)[1] for day in range(500)]
    assert sum(gains[20:]) <= 3
    # Once while the other was provisional, and once after.
    assert sum(gains) <= 2 * MOST_FROM_ONE
    assert played(skills, 2, 1, day=500)[2] >= 5


def test_a_ring_of_fresh_accounts_gives_no_more_than_one_account():
    evening, strangers = {}, {}
    for race in range(40):
        played(evening, 1, *random.Random(race).sample(range(2, 13), 11))
        played(strangers, 1, 100 + race, day=race)
    assert max(evening[1].shown.rating, strangers[1].shown.rating) <= START + MOST_FROM_ONE


def test_those_who_never_moved_lose_and_neither_pay_the_winner_nor_cushion_a_loss():
    assert played({}, 1, idle=[2]) == {2: -18}
    assert played({}, idle=[1, 2]) == {}
    padded = played({}, 1, 2, idle=range(3, 13))
    assert (padded[1], padded[2]) == (18, -18)


def test_the_better_of_two_old_rivals_stays_ahead_and_neither_drifts_away():
    skills, chance, ahead = {}, random.Random(1), 0
    for day in range(1000):
        played(skills, *((1, 2) if chance.random() < 0.7 else (2, 1)), day=day)
        ahead += skills[1].mu > skills[2].mu
    assert ahead > 950
    assert skills[1].mu + skills[2].mu == pytest.approx(2 * START, abs=1)


def test_everyone_in_a_large_field_is_rated():
    changes = played({}, *range(1, 101))
    assert (len(changes), changes[1] > 0, changes[100] < 0) == (100, True, True)


@dataclass
class Books:
    """What happened, as a moderator with a notebook would have it."""

    contests: list = field(default_factory=list)
    """Each is its id, its closing time, and by player their stop and round."""
    struck: set = field(default_factory=set)
    removed: set = field(default_factory=set)
    fresh_at: int = 0

    def recount(self, now):
        skills: dict[int, Skill] = {}
        changes = {}
        for contest_id, closes, results in sorted(self.contests, key=lambda one: (one[1], one[0])):
            order = [
                Entrant(player, True)
                for player, (stop, round_id) in sorted(results.items(), key=lambda r: -r[1][0])
                if stop != IDLE and round_id not in self.struck and player not in self.removed
            ]
            counts = self.fresh_at < closes <= now
            changes[contest_id] = rate(skills, order, closes // DAY) if counts else {}
        return {player: skill.shown for player, skill in skills.items()}, changes


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.thorough) for seed in range(1, 8))]
)
async def test_two_processes_agree_with_a_recount_whatever_happens(club, seed):
    chance, books = random.Random(seed), Books()
    players = [club.player(name) for name in ("Ann", "Bob", "Cat", "Dan", "Eve")]
    second = Games(club.database, Solver(0), lambda: club.now)
    moderation = club.games.moderation

    async def play():
        host = club.player("Host")
        challenge, results = await host.challenge(), {}
        for player, stop in zip(chance.sample(players, 4), (FAR, FAIR, NEAR, IDLE), strict=True):
            if chance.random() < 0.8:
                await player.join(challenge)
                results[player.id] = stop, (await player.follow(stop=stop)).id
        books.contests.append((challenge, club.now + DAY, results))

    async def strike():
        rounds = [(p, r) for *_, results in books.contests for p, (_, r) in results.items()]
        back = [one for one in rounds if one[1] in books.struck]
        for player, round_id in chance.sample(rounds, min(1, len(rounds))) + back[:1]:
            books.struck ^= {round_id}
            await moderation.set_struck(HOME, player, round_id, struck=round_id in books.struck)

    async def remove():
        player = min(books.removed, default=chance.choice(players).id)
        books.removed ^= {player}
        await moderation.set_removed(HOME, player, removed=player in books.removed)

    async def reset():
        books.fresh_at = club.now
        await moderation.start_afresh(HOME)

    async def erase():
        player = chance.choice(players)
        await player.erase()
        for *_, results in books.contests:
            results.pop(player.id, None)

    events = [play] * 14 + [strike] * 6 + [remove] * 4 + [erase] * 2 + [reset]
    seen = set()
    for event in [play, play, *chance.sample(events, len(events))]:
        await event()
        club.wait(chance.choice((1, HOUR, DAY)))
        expected, changes = books.recount(club.now)
        seen.add(tuple(sorted(expected.items())))
        # The second is asked less often, so that several things happen behind its back.
        for games in (club.games, second)[: chance.choice((1, 1, 2))]:
            ranking = await games.ratings.leaderboard(players[0].actor)
            assert {place.player: place.value for place in ranking.places} == expected
            for contest_id, change in changes.items():
                assert await games.ratings.changes(HOME, contest_id) == change
    assert len(seen) > 5
