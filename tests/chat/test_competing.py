"""Leaderboards, contests, moderators and a player's data, as they appear in Discord."""

import json

import pytest

from tests.samples import winning_line

WIN = " ".join(winning_line(1))


async def win(person):
    await person.slash("deal")
    person.world.clock.seconds += 10
    return await person.slash("move", moves=WIN)


async def test_an_empty_leaderboard_invites_the_first_round(ann, bob):
    board = await ann.slash("leaderboard")
    assert "Be the first" in board.text
    assert (await bob.tap(board, "2 suits")).text.startswith("**Bob** · 2 suits")


async def test_a_leaderboard_has_pages_menus_and_the_askers_place(world, ann, bob, deal_one):
    leaver = world.person("*Lee*")
    for person in (leaver, *(world.person(f"P{n}") for n in range(10)), ann):
        await win(person)
    world.guild.remove_member(leaver.member)
    board = await ann.slash("leaderboard")
    assert r"🥇 **\*Lee\*** · 1 win" in board.text
    assert "…\n`#12` **Ann** (you) · 1 win" in board.text
    await ann.tap(board, "Next")
    assert ("Page 2 of 2" in board.text, "Lee" in board.text) == (True, False)
    await ann.choose(board, "Best time")
    await ann.choose(board, "This month")
    assert board.text.startswith("**Best time · 1 suit · This month**\n🥇 **\\*Lee\\*** · 0:10\n")

    copy = await bob.choose(board, "Fewest moves")
    assert (copy.private, "87 moves" in copy.text, "**Bob** has no place" in copy.text) == (
        True,
        True,
        True,
    )
    assert "Best time" in board.text
    assert "belong to servers" in (await world.in_dm(ann).slash("leaderboard")).text


async def test_stats_of_another_player_show_only_this_server(world, ann, bob, deal_one):
    await win(ann)
    await win(world.in_dm(ann))
    own = await ann.slash("stats")
    assert ("2 won" in own.text, "2 won" in own.files[0].description) == (False, True)
    assert "1 won" in (await bob.slash("stats", player=ann.member)).files[0].description


async def test_history_deals_a_round_again(ann):
    assert "No rounds" in (await ann.slash("history")).text
    for number in (*range(1, 11), 10, 11):
        await ann.slash("deal", suits=2, number=str(number))
    history = await ann.slash("history")
    assert history.text.count("abandoned") == 9
    await ann.tap(history, "Next")
    assert "2 suits · Deal #1\n" in (await ann.choose(history, "2 suits · #1")).text


@pytest.mark.parametrize("kind", ["daily", "challenge"])
async def test_a_contest_is_private_and_its_number_secret_until_it_closes(world, ann, bob, kind):
    board = await ann.slash(kind, suits=2)
    if kind == "challenge":
        board = await ann.tap(board, "Join")
    assert f"{kind.capitalize()}, 2 suits · closes <t:" in board.text
    assert not {"Hint", "Auto"} & set(board.enabled)
    await ann.tap(board, "Draw (5)")
    assert "Can I still win?" not in (await ann.tap(board, "More")).buttons
    board = await ann.tap(board, "Bring to bottom")
    assert (
        "**Ann** (you) · 0 runs, 44 face down · 1 move" in (await ann.tap(board, "Standings")).text
    )
    for name in ("hint", "auto", "solve", "draw", "undo", "restart", "board", "history"):
        assert (await ann.slash(name)).private
    export = await (await ann.slash("mydata")).files[0].read()
    shared = await ann.tap(await ann.tap(await ann.slash("board"), "More"), "Share")
    assert (shared.private, "⬜" * 8 in shared.text) == (False, True)
    assert not any(message.attachments for message in bob.messages)
    number = str((await ann.saved()).number)
    assert number not in json.dumps([request.json for request in world.requests]) + export.decode()

    world.clock.seconds += 36 * 3600
    board = await ann.slash("hint")
    assert (f"Deal #{number}" in board.text, "contest has closed" in board.text) == (True, True)


async def test_a_challenge_post_refreshes_when_tapped(world, ann, bob):
    post = await ann.slash("challenge")
    assert (post.private, "Nobody has made a move" in post.text) == (False, True)
    await bob.tap(await bob.tap(post, "Join"), "Draw (5)")
    await ann.tap(post, "Standings")
    assert "**Bob** · 0 runs" in post.text
    assert "Draw (4)" in (await bob.tap(post, "Join")).enabled
    world.clock.seconds += 24 * 3600
    assert "has closed" in (await ann.tap(post, "Join")).text
    assert ("closed · Deal #" in post.text, post.enabled) == (True, ["Rematch", "Standings"])


async def test_a_contest_is_kept_beside_the_ordinary_round(world, ann):
    ordinary = await ann.slash("deal", number="1")
    elsewhere = ann.at(world.guild.create_text_channel("other"))
    await elsewhere.slash("daily")
    assert "Daily" in (await elsewhere.slash("draw")).text
    await ann.tap(ordinary, "Draw (5)")
    assert "Deal #1" in (await ann.slash("draw")).text
    choice = await ann.slash("board")
    assert sorted(choice.options) == ["1 suit · Deal #1 · 2 moves", "Daily, 1 suit · 1 move"]
    assert (await ann.choose(choice, "Daily")).private
    assert "Deal #1" in (await ann.slash("deal")).text


async def test_a_moderator_removes_and_restores_a_player_who_has_left(world, ann, bob, deal_one):
    mod = world.person("Mo", moderator=True)
    await win(bob)
    world.guild.remove_member(bob.member)
    (choice,) = await mod.suggestions("moderate remove", "player", "bo")
    assert "now kept off" in (await mod.slash("moderate remove", player=choice["value"])).text
    assert "Bob" not in (await ann.slash("leaderboard")).text
    assert "No such player" in (await mod.slash("moderate restore", player="Ann")).text
    assert "is back" in (await mod.slash("moderate restore", player="bob")).text
    assert "Bob" in (await ann.slash("leaderboard")).text

    await mod.tap(await mod.slash("moderate reset"), "Keep them")
    assert "Bob" in (await ann.slash("leaderboard")).text
    await mod.tap(await mod.slash("moderate reset"), "Start afresh")
    assert "Bob" not in (await ann.slash("leaderboard")).text


async def test_the_permission_is_checked_when_the_action_runs(world, ann, deal_one):
    mod = world.person("Mo", moderator=True)
    await win(ann)
    asked = await mod.slash("moderate reset")
    await world.env.bot.get_guild(world.guild.id).get_role(world.guild.roles["Mods"].id).delete()
    assert "Manage Server" in (await mod.tap(asked, "Start afresh")).text
    assert "Ann" in (await ann.slash("leaderboard")).text.splitlines()[1]


async def test_play_is_private_outside_the_chosen_channels(world, ann):
    mod, other = world.person("Mo", moderator=True), world.guild.create_text_channel("other")
    panel = await mod.slash("moderate channels")
    await mod.select(panel, panel.menus[0], [other])
    for name in ("deal", "stats", "leaderboard", "challenge"):
        told = await ann.slash(name)
        assert told.private
    assert other.mention in told.text
    assert not (await ann.at(other).slash("board")).private
    await mod.tap(panel, "Allow every channel")
    assert not (await ann.slash("board")).private


async def test_mydata_sends_json_and_deletes_only_after_asking(ann):
    board = await ann.slash("deal", number="1")
    await ann.tap(board, "Draw (5)")
    sent = await ann.slash("mydata")
    assert sent.private
    assert json.loads(await sent.files[0].read())["rounds"][0]["steps"] == "d"
    await ann.tap(await ann.tap(sent, "Delete my data…"), "Keep my data")
    await ann.tap(board, "Draw (4)")
    await ann.tap(await ann.tap(sent, "Delete my data…"), "Delete for good")
    assert "not saved" in (await ann.tap(board, "Draw (3)")).text
