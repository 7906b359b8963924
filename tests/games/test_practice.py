"""Practice from a review, on each kind of database."""

from bot.games.round.actions import GoTo, Undo, typed
from bot.games.round.dealing import Order
from bot.games.round.table import Landmark
from bot.model.players import Actor
from bot.storage.locations import locate, open_bulk
from bot.storage.migrations.migrate import migrate
from engine import Round
from tests.samples import refused
from tests.storage.notes import opened

ANN = Actor(1, "Ann", 10)


async def test_practice_can_undo_into_the_round_and_come_back_to_its_moment(games, deal_one):
    await games.dealing.deal(ANN, Order(1))
    old = await games.act(ANN, typed("d u d 1-9 d"))
    own = await games.dealing.deal(ANN, Order(2), old.seen)
    _, review = await games.reviewing.review(ANN, old.id)
    practice = await games.practice.begin(ANN, old.id, review.line, 3)
    assert practice.view == Round.deal(1, 1).play("d 1-9").view
    assert (await games.act(ANN, Undo(2))).view == Round.deal(1, 1).view
    points = (await games.look(ANN, points=True)).news.points
    (mark,) = [point.at for point in points if point.landmark is Landmark.MARK]
    assert (await games.act(ANN, GoTo(mark))).view == practice.view
    assert (await games.practice.leave(ANN)).seen == own.seen
    assert [mode.played for mode in await games.records.stats(ANN)] == [1, 1, 0]


async def stored(database):
    """The ids of the rounds that have a row, and of those that have steps."""
    queries = ("SELECT id FROM rounds", "SELECT round AS id FROM steps")
    return [{row["id"] for row in await database.quick.fetch(sql)} for sql in queries]


async def test_practice_is_deleted_when_it_ends_or_another_begins(games, database, deal_one):
    await games.dealing.deal(ANN, Order(1))
    old = await games.act(ANN, typed("d 1-9 d"))
    own = await games.dealing.deal(ANN, Order(2), old.seen)
    first, second = [await games.practice.begin(ANN, old.id, 3, 3) for _ in range(2)]
    assert await stored(database) == [{old.id, own.id, second.id}, {old.id, second.id}]
    with refused("That practice has ended"):
        await games.act(ANN, Undo(), first.seen)
    for _ in range(2):  # as by the button on each of the two boards
        assert (await games.practice.leave(ANN)).seen == own.seen
    assert await stored(database) == [{old.id, own.id}, {old.id}]


async def test_an_upgrade_deletes_the_ended_practice_that_was_kept(database_url):
    rounds = {
        1: (1, "random", "abandoned", 1),
        2: (1, "practice", "abandoned", 1),
        3: (1, "practice", "won", 0),
        4: (1, "practice", "playing", 0),
        5: (2, "practice", "won", 0),
        6: (3, "practice", "lost", 1),
    }
    if database_url.startswith("sqlite"):
        locate(database_url).touch()
    async with open_bulk(locate(database_url), write=True) as old, old.writing():
        await migrate(old, 0, 8)
        await old.execute("INSERT INTO players (player, ordinary, shown) VALUES (3, 7, 6)")
        for number, (player, kind, outcome, replaced) in rounds.items():
            await old.script(
                f"""INSERT INTO rounds (id, player, kind, outcome, replaced, suits, number,
                    position, moves, active_ms, outlook, revision, logged, head, started_at,
                    acted_at, ranked, clean, helped, solver_help, trail)
                VALUES ({number}, {player}, '{kind}', '{outcome}', {replaced}, 1, '1',
                    '', 1, 0, 'open', 1, 1, 1, 0, 0, 0, 0, '', 0, '');
                INSERT INTO steps (round, seq, parent, record) VALUES ({number}, 1, 0, 'd');"""
            )
    async with opened(database_url) as database:
        assert await stored(database) == [{1, 4, 5}] * 2
        assert (await database.quick.fetch_one("SELECT shown FROM players"))["shown"] == 7
