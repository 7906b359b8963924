"""Statistics, leaderboards and standings. All are derived from rounds, so none counts twice."""

from collections.abc import Callable
from typing import Any, TypeVar

from bot.model.contests import Contest, Result
from bot.model.days import DAY_MS, end_of
from bot.model.ratings import MOST_HIDDEN_FOR_A_PLACE
from bot.model.records import Measure, ModeStats, Place, Ranking
from bot.model.rounds import FREE_HELPS, Kind, Outcome
from bot.storage.interface import Connection, Row
from bot.storage.queries.rounds import OUTCOME
from bot.storage.saved_round import SavedRound
from engine.cards import MODES
from engine.round import score
from engine.view import RUNS_TO_WIN

T = TypeVar("T")
PAGE = 10
_RECENT = 10

# The unary plus keeps SQLite on the player's index: a server's can be far longer.
_OWN = """player = :player AND kind NOT IN ('practice', 'race')
    AND (CAST(:guild AS BIGINT) IS NULL OR +guild = :guild)"""

# `helped` lists a number for each position, with spaces between.
_OWN_WIN = f"""outcome = 'won' AND solver_help = 0
    AND LENGTH(helped) - LENGTH(REPLACE(helped, ' ', '')) < {FREE_HELPS}"""

_OWN_ROUNDS = f"""(
    SELECT id, suits, {OUTCOME} AS outcome, COALESCE(ended_at, closes_at) AS ended_at, clean, moves,
        active_ms, helped, solver_help, (closes_at IS NULL OR best_at IS NOT NULL) AS begun
    FROM rounds WHERE {_OWN}) own"""

_TOTALS = f"""
    SELECT suits, COUNT(*) AS played,
        COUNT(*) FILTER (WHERE outcome = 'won') AS won,
        COUNT(*) FILTER (WHERE outcome = 'lost') AS lost,
        COUNT(*) FILTER (WHERE outcome = 'abandoned') AS abandoned,
        COUNT(*) FILTER (WHERE outcome = 'won' AND clean = 1) AS clean,
        MIN(active_ms / 1000) FILTER (WHERE {_OWN_WIN}) AS best_seconds,
        MIN(moves) FILTER (WHERE {_OWN_WIN}) AS fewest_moves
    FROM {_OWN_ROUNDS} GROUP BY suits"""

# Counting back from the latest round, the wins between two other outcomes share `breaks`.
_LATEST = f"""
    WITH ended AS (
        SELECT suits, outcome, ROW_NUMBER() OVER back AS age,
            COUNT(*) FILTER (WHERE outcome <> 'won') OVER back AS breaks
        FROM {_OWN_ROUNDS} WHERE outcome = 'won' OR (outcome <> 'playing' AND begun)
        WINDOW back AS (PARTITION BY suits ORDER BY ended_at DESC, id DESC)
    ), streaks AS (
        SELECT suits, breaks, COUNT(*) AS wins FROM ended WHERE outcome = 'won'
        GROUP BY suits, breaks
    )
    SELECT suits, outcome,
        (SELECT MAX(wins) FROM streaks s WHERE s.suits = e.suits AND s.breaks = 0) AS streak,
        (SELECT MAX(wins) FROM streaks s WHERE s.suits = e.suits) AS best_streak
    FROM ended e WHERE age <= {_RECENT} ORDER BY age DESC"""

# The partial index is used only if its own words, `kind <> 'chosen'`, stand here.
_HERE = "guild = :guild AND suits = :suits AND kind <> 'chosen' AND kind <> 'race' AND unlisted = 0"
_WIN = "outcome = 'won' AND ranked = 1 AND struck = 0"
_WINS = f"rounds WHERE {_HERE} AND {_WIN} AND ended_at >= :since"
_A_WIN = f"SELECT player, {{}} AS value, ended_at AS reached, clean FROM {_WINS}"
_FROM_BROWSER = """id IN (SELECT id FROM rounds
    WHERE guild = :guild AND suits = :suits AND browser = 1 AND outcome = 'won')"""
# An unranked round breaks a streak too, or asking for help would excuse any loss. A contest's
# round ends for this purpose when it closes, or leaving it unfinished would; but only if it has a
# move. That is looked up apart, so that all other rounds are counted from the index alone.
_SETTLED_AT = "CASE WHEN ended_at IS NULL OR ended_at > closes_at THEN closes_at ELSE ended_at END"
_BEGUN = """(closes_at IS NULL OR (outcome = 'won' AND ranked = 1) OR EXISTS (
    SELECT 1 FROM rounds own WHERE own.id = rounds.id AND own.best_at IS NOT NULL))"""
_STREAKS = f"""
    SELECT player, COUNT(*) AS value, MAX(settled_at) AS reached, 0 AS clean FROM (
        SELECT player, settled_at, win,
            SUM(1 - win) OVER (
                PARTITION BY player ORDER BY settled_at, id ROWS UNBOUNDED PRECEDING
            ) AS breaks
        FROM (
            SELECT player, id, CASE WHEN {_WIN} THEN 1 ELSE 0 END AS win,
                {_SETTLED_AT} AS settled_at
            FROM rounds WHERE {_HERE} AND {_BEGUN}
        ) settled WHERE settled_at >= :since
    ) marked WHERE win = 1 GROUP BY player, breaks"""
BY_RESULT = "best_runs DESC, best_hidden, best_moves, best_ms, best_at"
PROGRESSED = f"(best_runs > 0 OR best_hidden <= {MOST_HIDDEN_FOR_A_PLACE})"
# Each gives the results that compete, any number for a player, and the order that ranks them.
_MEASURES = {
    Measure.WINS: (
        f"""SELECT player, COUNT(*) AS value, MAX(ended_at) AS reached, 0 AS clean
        FROM {_WINS} GROUP BY player""",
        "value DESC, reached",
    ),
    Measure.TIME: (f"{_A_WIN.format('won_seconds')} AND NOT {_FROM_BROWSER}", "value, reached"),
    Measure.BROWSER_TIME: (f"{_A_WIN.format('won_seconds')} AND {_FROM_BROWSER}", "value, reached"),
    Measure.MOVES: (_A_WIN.format("won_moves"), "value, reached"),
    Measure.STREAK: (_STREAKS, "value DESC, reached"),
}


async def mode_stats(db: Connection, player: int, guild: int | None, now: int) -> list[ModeStats]:
    """A player's figures for each mode: from one server, or from everywhere."""
    modes: dict[int, dict[str, Any]] = {suits: {"suits": suits} for suits in MODES}
    for row in await db.fetch(_TOTALS, player=player, guild=guild, now=now):
        modes[row["suits"]].update(dict(row))
        if row["fewest_moves"] is not None:
            modes[row["suits"]]["best_score"] = score(row["fewest_moves"], RUNS_TO_WIN)
    for row in await db.fetch(_LATEST, player=player, guild=guild, now=now):
        mode = modes[row["suits"]]
        mode["recent"] = (*mode.get("recent", ()), Outcome(row["outcome"]))
        mode.update(streak=row["streak"] or 0, best_streak=row["best_streak"] or 0)
    return [ModeStats(**mode) for mode in modes.values()]


async def bests_before(db: Connection, saved: SavedRound) -> tuple[int, int] | None:
    """The best time, in seconds, and fewest moves among earlier unaided wins in its mode."""
    (row,) = await db.fetch(
        f"""SELECT MIN(active_ms / 1000) AS seconds, MIN(moves) AS moves FROM rounds
        WHERE player = :player AND suits = :suits AND {_OWN_WIN}
            AND id <> :id AND kind <> 'race' AND ended_at <= :ended""",
        player=saved.player,
        suits=saved.suits,
        id=saved.id,
        ended=saved.ended_at,
    )
    return None if row["moves"] is None else (row["seconds"], row["moves"])


async def streak_at_stake(db: Connection, saved: SavedRound, now: int) -> bool:
    """Whether leaving this round would end a run of wins: in /stats, or on its leaderboard."""
    others = """FROM rounds
        WHERE player = :player AND suits = :suits AND id <> :id
            AND kind NOT IN ('practice', 'race')"""
    (row,) = await db.fetch(
        f"""SELECT (
            SELECT outcome {others} AND (outcome = 'won' OR ({OUTCOME} <> 'playing' AND {_BEGUN}))
            ORDER BY COALESCE(ended_at, closes_at) DESC, id DESC LIMIT 1
        ) AS own, (
            SELECT CASE WHEN {_WIN} THEN 1 ELSE 0 END {others}
                AND +guild = :guild AND kind <> 'chosen' AND unlisted = 0
                AND {_BEGUN} AND {_SETTLED_AT} <= :now
            ORDER BY {_SETTLED_AT} DESC, id DESC LIMIT 1
        ) AS listed""",
        player=saved.player,
        suits=saved.suits,
        id=saved.id,
        guild=0 if saved.kind is Kind.CHOSEN or saved.unlisted else saved.guild or 0,
        now=now,
    )
    return row["own"] == Outcome.WON or bool(row["listed"])


async def leaderboard(
    db: Connection, guild: int, suits: int, measure: Measure, since: int, asker: int, page: int
) -> Ranking[int]:
    values = {"guild": guild, "suits": suits, "since": since, "asker": asker}
    return await _rank(db, *_MEASURES[measure], lambda row: int(row["value"]), page, values)


async def standings(
    db: Connection, contest: Contest, guild: int | None, asker: int, page: int
) -> Ranking[Result]:
    """A contest's players; or the daily deal's in one server, or the asker alone outside one."""
    among = "guild = :guild" if guild else "player = :asker"
    if contest.kind is not Kind.DAILY:
        among, guild = "TRUE", contest.guild
    results = f"""
        SELECT player, best_runs, best_hidden, best_moves, best_ms, best_at, browser,
            CASE WHEN {PROGRESSED} THEN 0 ELSE 1 END AS unplaced,
            CASE WHEN best_runs = {RUNS_TO_WIN} THEN clean ELSE 0 END AS clean
        FROM rounds WHERE contest = :contest AND {among} AND best_at IS NOT NULL AND struck = 0"""

    def result(row: Row) -> Result:
        return Result(*(row[f"best_{name}"] for name in Result._fields))

    values = {"contest": contest.id, "guild": guild or 0, "asker": asker}
    return await _rank(db, results, BY_RESULT, result, page, values)


async def points(db: Connection, guild: int, suits: int, days: range, asker: int) -> Ranking[int]:
    """For places in each day's featured deal. A day that had no post features `suits`."""
    results = f"""
        SELECT player, MAX(best_at) AS reached, 0 AS clean,
            SUM(CASE nth WHEN 1 THEN 5 WHEN 2 THEN 3 WHEN 3 THEN 2 ELSE 1 END) AS value
        FROM (
            SELECT player, best_at,
                ROW_NUMBER() OVER (PARTITION BY contest ORDER BY {BY_RESULT}, player) AS nth
            FROM rounds WHERE contest IN (
                SELECT id FROM contests c
                WHERE kind = 'daily' AND closes_at >= :first AND closes_at <= :last
                    AND suits = COALESCE((
                        SELECT suits FROM daily_posts
                        WHERE guild = :guild AND day = c.closes_at / {DAY_MS} - 1), :suits)
            ) AND guild = :guild AND {PROGRESSED} AND struck = 0
                AND player NOT IN (SELECT player FROM removals WHERE guild = :guild)
        ) daily GROUP BY player"""
    values = {"guild": guild, "suits": suits, "asker": asker}
    values |= {"first": end_of(days[0]), "last": end_of(days[-1])}
    return await _rank(db, results, "value DESC, reached", lambda r: int(r["value"]), 0, values)


async def _rank(
    db: Connection,
    results: str,
    order: str,
    value: Callable[[Row], T],
    page: int,
    values: dict[str, int],
) -> Ranking[T]:
    """A page (at most the last) of each player's best result, with the asker's place."""
    rows = await db.fetch(
        f"""WITH results AS ({results}), best AS (
            SELECT *, ROW_NUMBER() OVER (PARTITION BY player ORDER BY {order}) AS nth FROM results
        ), placed AS (
            SELECT *, ROW_NUMBER() OVER (ORDER BY {order}, player) AS place,
                (COUNT(*) OVER () - 1) / {PAGE} AS last_page
            FROM best WHERE nth = 1
                AND player NOT IN (SELECT player FROM removals WHERE guild = :guild)
        )
        SELECT p.*, COALESCE(n.name, '') AS name FROM placed p
        LEFT JOIN names n ON n.player = p.player AND n.guild = :guild
        WHERE p.player = :asker
            OR (place - 1) / {PAGE} = CASE WHEN last_page < :page THEN last_page ELSE :page END
        ORDER BY place""",
        page=page,
        **values,
    )
    last_page = rows[0]["last_page"] if rows else 0
    page = min(page, last_page)
    places = [_place(row, value(row)) for row in rows]
    own = next((place for place in places if place.player == values["asker"]), None)
    return Ranking([p for p in places if (p.place - 1) // PAGE == page], own, page, last_page + 1)


def _place(row: Row, value: T) -> Place[T]:
    clean, browser, unplaced = (bool(dict(row).get(n)) for n in ("clean", "browser", "unplaced"))
    return Place(row["place"], row["player"], row["name"], value, clean, browser, not unplaced)
