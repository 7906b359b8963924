"""The rules of competing, written a second time as plain loops over what each player did."""

from copy import copy
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import groupby

from bot.model.contests import Result
from bot.model.records import Measure, ModeStats
from bot.model.rounds import Outcome
from engine.round import Round
from tests.games.records.club import DAY


@dataclass(frozen=True)
class Event:
    """A daily deal, or a challenge in `guild`."""

    id: int
    daily: bool
    suits: int
    number: int
    closes: int
    guild: int | None = None


@dataclass
class Played:
    player: int
    guild: int | None
    suits: int
    number: int
    acted: int
    chosen: bool = False
    event: Event | None = None
    seconds: int = 0
    outcome: Outcome = Outcome.PLAYING
    ended: int | None = None
    peeked: bool = False
    helped: set = field(default_factory=set)
    reached: list = field(default_factory=list)

    def __post_init__(self):
        self.game = Round.deal(self.number, self.suits)

    def act(self, now):
        self.seconds += min(now - self.acted, 120)
        self.acted = now

    def play(self, steps, now):
        self.act(now)
        for step in steps:
            self.peeked |= step == "u" and self.game.history[-1].showed_card
            self.game = game = self.game.play(step)
            if self.event and now < self.event.closes:
                counters = game.moves, self.seconds * 1000, now * 1000
                self.reached.append(Result(game.runs, sum(game.view.hidden), *counters))
        self.outcome = Outcome(self.game.status)
        self.ended = None if self.outcome is Outcome.PLAYING else now

    def leave(self, now):
        if self.outcome is Outcome.PLAYING:
            self.outcome, self.ended = Outcome.ABANDONED, now

    @property
    def won(self):
        return self.outcome is Outcome.WON

    @property
    def clean(self):
        return self.won and not self.peeked and not self.helped

    @property
    def ranked_win(self):
        in_time = self.won and (self.event is None or self.ended < self.event.closes)
        return in_time and not self.chosen and len(self.helped) <= 3

    def settled(self, now):
        """When it ended or its contest closed, if either has happened."""
        times = [self.ended, self.event and self.event.closes]
        return min((time for time in times if time and time <= now), default=None)


def unbroken(rounds, good):
    return [list(run) for is_good, run in groupby(rounds, good) if is_good]


def as_counted(one, now):
    """A contest's round that is unfinished when it closes is left there."""
    if one.event and now >= one.event.closes:
        one = copy(one)
        one.leave(one.event.closes)
    return one


def statistics(rounds, suits, now):
    rounds = [as_counted(one, now) for one in rounds if one.suits == suits]
    ended = sorted((one for one in rounds if one.ended), key=lambda one: one.ended)
    ended = [one for one in ended if one.won or one.reached or not one.event]
    wins, streaks = [one for one in ended if one.won], unbroken(ended, lambda one: one.won)
    own = [one for one in wins if len(one.helped) <= 3]
    outcomes = [one.outcome for one in ended]
    return ModeStats(
        suits,
        played=len(rounds),
        won=len(wins),
        lost=sum(one.outcome is Outcome.LOST for one in rounds),
        abandoned=sum(one.outcome is Outcome.ABANDONED for one in rounds),
        clean=sum(one.clean for one in wins),
        best_seconds=min((one.seconds for one in own), default=None),
        fewest_moves=min((one.game.moves for one in own), default=None),
        best_score=max((one.game.score for one in own), default=None),
        streak=len(streaks[-1]) if ended and ended[-1].won else 0,
        best_streak=max(map(len, streaks), default=0),
        recent=tuple(outcomes[-10:]),
    )


def month_start(now):
    today = datetime.fromtimestamp(now, UTC)
    return today.replace(day=1, hour=0, minute=0, second=0).timestamp()


def leaderboard(rounds, measure, since, now):
    """Rows of player, value and clean mark, from one server's rounds in one mode."""
    rows = []
    for player in {one.player for one in rounds}:
        theirs = [one for one in rounds if one.player == player and not one.chosen]
        theirs = [one for one in theirs if one.settled(now) and one.settled(now) >= since]
        theirs = [one for one in theirs if one.reached or not one.event]
        theirs.sort(key=lambda one: one.settled(now))
        wins = [one for one in theirs if one.ranked_win]
        if not wins or measure is Measure.BROWSER_TIME:  # all of these are played in chat
            continue
        if measure is Measure.WINS:
            rows.append((-len(wins), wins[-1].ended, player, False))
        elif measure is Measure.STREAK:
            streak = max(unbroken(theirs, lambda one: one.ranked_win), key=len)
            rows.append((-len(streak), streak[-1].ended, player, False))
        else:
            value = (lambda w: w.seconds) if measure is Measure.TIME else (lambda w: w.game.moves)
            best = min(wins, key=value)
            rows.append((value(best), best.ended, player, best.clean))
    return [(player, abs(value), clean) for value, _, player, clean in sorted(rows)]


def standings(rounds):
    def merit(result):
        return -result.runs, result.hidden, result.moves, result.ms, result.at

    bests = [(one, min(one.reached, key=merit)) for one in rounds if one.reached]
    rows = [(one.player, best, best.runs == 8 and one.clean) for one, best in bests]
    return sorted(rows, key=lambda row: merit(row[1]))


def daily_streak(rounds, now):
    days = {one.event.closes // DAY - 1 for one in rounds if one.reached and one.event.daily}
    day = now // DAY if now // DAY in days else now // DAY - 1
    return next(count for count in range(len(days) + 1) if day - count not in days)
