"""Random histories, played through the use cases and checked against a plain recount."""

import os
import random
from itertools import product

import pytest

from bot.games.errors import RefusedError
from bot.model.records import Measure
from bot.model.rounds import Outcome
from engine.cards import MODES
from tests.games.records import recount
from tests.games.records.club import AWAY, DAY, DM, HOME, HOUR, LINES, LOSER
from tests.games.records.recount import Event, Played

SEEDS = int(os.environ.get("TEST_HISTORIES", "2"))
ACTIONS, CHECKS = 240, 3
PAGE = 2


class History:
    """Acts on the bot and on its own account alike. It takes nothing from the bot but ids."""

    def __init__(self, club, seed):
        self.club, self.chance = club, random.Random(seed)
        self.players = [club.player(name) for name in ("Ann", "Bob", "Cat", "Dan")]
        self.rounds, self.ordinary, self.events = {}, {}, {}
        self.entered, self.removed, self.fresh = set(), set(), {}

    async def step(self):
        weights = {
            self.deal: 22,
            self.daily: 8,
            self.challenge: 2,
            self.join: 6,
            self.resume: 20,
            self.sleep: 3,
            self.moderate: 2,
            self.erase: 0.4,
        }
        (action,) = self.chance.choices(list(weights), list(weights.values()))
        place = self.chance.choice((HOME, HOME, HOME, AWAY, DM))
        await action(self.chance.choice(self.players).at(place))

    def tick(self):
        self.club.wait(self.chance.choice((1, 1, 7, 40, 500)))
        return self.club.now

    def pick(self):
        return self.chance.choice((1, 1, 3, 4, LOSER)), self.chance.choice((1, 1, 1, 1, 2, 4))

    async def deal(self, player):
        (number, suits), chosen, now = self.pick(), self.chance.random() < 0.15, self.tick()
        table = await player.deal(number, suits, chosen=chosen)
        if before := self.ordinary.get(player.id):
            before.leave(now)
        played = Played(player.id, player.guild, suits, number, now, chosen)
        self.ordinary[player.id] = self.rounds[table.id] = played
        await self.play(player, played)

    async def daily(self, player):
        (number, suits), closes = self.pick(), (self.tick() // DAY + 1) * DAY
        known = (
            e for e in self.events.values() if (e.daily, e.suits, e.closes) == (1, suits, closes)
        )
        event = next(known, None)
        if event is None:
            contest = (await player.daily(number, suits)).contest.id
            event = self.events[contest] = Event(contest, True, suits, number, closes)
        await self.enter(player, event, lambda: player.daily(number, suits))

    async def challenge(self, player):
        (number, suits), now = self.pick(), self.tick()
        if (player.guild, player.id) in self.removed:
            with pytest.raises(RefusedError):
                await player.challenge(number, suits)
        elif sum(not event.daily and event.closes > now for event in self.events.values()) < 3:
            contest = await player.challenge(number, suits)
            self.events[contest] = Event(contest, False, suits, number, now + DAY, player.guild)

    async def join(self, player):
        if challenges := [event for event in self.events.values() if not event.daily]:
            event = self.chance.choice(challenges[-2:])
            self.tick()
            await self.enter(
                player.at(event.guild), event, lambda: player.at(event.guild).join(event.id)
            )

    async def enter(self, player, event, ask):
        played = next((one for one in self.of(player) if one.event == event), None)
        if not played and ((player.id, event) in self.entered or self.club.now >= event.closes):
            with pytest.raises(RefusedError):
                await ask()
            return
        self.entered.add((player.id, event))
        new = Played(player.id, player.guild, event.suits, event.number, self.club.now, event=event)
        played = self.rounds[(await ask()).id] = played or new
        await self.play(player, played)

    async def resume(self, player):
        unfinished = [
            round_id
            for round_id, one in self.rounds.items()
            if one.player == player.id and not one.won
            if one.event or one is self.ordinary[player.id]
        ]
        if unfinished:
            round_id = self.chance.choice(unfinished[-3:])
            await player.games.look(player.actor, round_id)
            await self.play(player, self.rounds[round_id])

    async def play(self, player, played):
        """Go along the deal's one known line, forwards or back, perhaps with hints."""
        line = LINES.get((played.suits, played.number), ["d"] * 5)
        for _ in range(self.chance.choice((0, 1, 1, 1, 2, 6))):
            if played.won:
                return
            await self.maybe_hint(player, played)
            done = len(played.game.history)
            if done == len(line) or (done and self.chance.random() < 0.15):
                steps = ["u"] * self.chance.randint(1, min(done, 3))
            else:
                steps = line[done:][: self.chance.choice((1, 40, 999, 999))]
            played.play(steps, self.tick())
            await player.play(" ".join(steps))

    async def maybe_hint(self, player, played):
        if played.event or played.number == LOSER or self.chance.random() > 0.15:
            return
        line = LINES[played.suits, played.number]
        for step in line[len(played.game.history) : -1][: self.chance.choice((1, 3, 4))]:
            played.act(self.tick())
            if (await player.hint(sure=True)).hint.useful:
                played.helped.add(played.game.position)
            played.play([step], self.tick())
            await player.play(step)

    async def sleep(self, player):
        self.club.wait(self.chance.choice((3, 12, 24)) * HOUR)
        self.club.start(self.club.database)

    async def moderate(self, player):
        guild, moderator = player.guild or HOME, self.club.games.moderation
        if self.chance.random() < 0.15:
            self.fresh[guild] = self.tick()
            await moderator.start_afresh(guild)
        else:
            self.removed ^= {(guild, player.id)}
            removed = (guild, player.id) in self.removed
            await moderator.set_removed(guild, player.id, removed=removed)

    async def erase(self, player):
        await player.erase()
        self.rounds = {key: one for key, one in self.rounds.items() if one.player != player.id}
        self.ordinary.pop(player.id, None)

    def of(self, player):
        return [one for one in self.rounds.values() if one.player == player.id]

    def listed_in(self, guild):
        here = (one for one in self.rounds.values() if one.guild == guild)
        return [one for one in here if (guild, one.player) not in self.removed]

    async def check_statistics(self):
        records, onlooker = self.club.games.records, self.club.player("Eve")
        for player in self.players:
            theirs = self.of(player)
            assert await records.stats(player.actor) == [
                recount.statistics(theirs, s, self.club.now) for s in MODES
            ]
            streak = await self.club.games.contests.streak(player.id)
            assert streak == recount.daily_streak(theirs, self.club.now)
            for guild in (HOME, AWAY):
                here = [one for one in theirs if one.guild == guild]
                seen = await records.stats(onlooker.at(guild).actor, player.id)
                assert seen == [recount.statistics(here, suits, self.club.now) for suits in MODES]

    async def check_leaderboards(self):
        now = self.club.now
        for guild, suits, measure, month in product((HOME, AWAY), MODES, Measure, (False, True)):
            since = max(self.fresh.get(guild, 0), recount.month_start(now) if month else 0)
            rounds = [one for one in self.listed_in(guild) if one.suits == suits]
            asker, page = self.chance.choice(self.players).at(guild), self.chance.randrange(3)
            ranking = await asker.ranking(measure, suits, month=month, page=page)
            self.compare(ranking, recount.leaderboard(rounds, measure, since, now), asker, page)

    async def check_standings(self):
        for event, guild in product(self.events.values(), (HOME, AWAY, DM)):
            asker, page = self.chance.choice(self.players).at(guild), self.chance.randrange(2)
            if event.daily:
                rounds = self.listed_in(guild) if guild else self.of(asker)
            else:
                rounds = self.listed_in(event.guild)
            rows = recount.standings([one for one in rounds if one.event == event])
            self.compare((await asker.standings(event.id, page)).ranking, rows, asker, page)

    def compare(self, ranking, rows, asker, page):
        def plain(place):
            return place and (place.place, place.player, place.value, place.clean)

        places = [(number, *row) for number, row in enumerate(rows, start=1)]
        pages = [places[start : start + PAGE] for start in range(0, len(places), PAGE)] or [[]]
        page = min(page, len(pages) - 1)
        assert [plain(place) for place in ranking.places] == pages[page]
        assert (ranking.page, ranking.pages) == (page, len(pages))
        assert plain(ranking.own) == next((row for row in places if row[1] == asker.id), None)


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.thorough
async def test_every_figure_agrees_with_a_recount(club, seed, monkeypatch):
    monkeypatch.setattr("bot.storage.queries.results.PAGE", PAGE)
    club.wait_until("2027-01-28 12:00")
    history = History(club, seed)
    for _ in range(CHECKS):
        for _ in range(ACTIONS // CHECKS):
            await history.step()
        await history.check_statistics()
        await history.check_leaderboards()
        await history.check_standings()

    assert {Outcome.WON, Outcome.ABANDONED} <= {one.outcome for one in history.rounds.values()}
