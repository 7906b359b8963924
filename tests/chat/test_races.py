"""What a race's and a challenge's closing message lead to."""

from bot.screens.races import own_review
from tests.games.races.racing import dealt, line, turning


async def test_review_opens_ones_own_round_in_private_once_it_is_over(world, ann, bob):
    await ann.slash("race", bot=1)
    contest = (await ann.table()).race.contest
    review = str(own_review(contest).control)
    board = await ann.slash("move", moves=line(turning(await dealt(world.database, contest), 6)))
    assert not (await ann.tap_as_posted(review)).files
    assert "did not take part" in (await bob.tap_as_posted(review)).text

    asked = await ann.tap(board, "I'm done")
    assert "moves left" in (await ann.tap(asked, "Keep playing")).text
    await ann.tap(await ann.tap(board, "I'm done"), "I'm done")
    shown = await ann.tap_as_posted(review)
    assert (shown.private, "Review" in shown.text, len(shown.files)) == (True, True, 1)
