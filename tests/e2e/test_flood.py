"""Whatever a player does in chat is charged to them, and to nobody else."""

import pytest

from bot.games import limits

ACTIONS = {
    "a command": lambda player, board: player.slash("stats"),
    "a refused command": lambda player, board: player.slash("move", moves="nonsense"),
    "a tap": lambda player, board: player.tap(board, "Draw"),
    "an altered tap": lambda player, board: player.press(board, "nonsense"),
    "a suggestion": lambda player, board: player.autocomplete("move", "moves", ""),
}


@pytest.mark.parametrize("kind", ACTIONS)
async def test_every_kind_of_action_is_charged(bot, ann, board, monkeypatch, kind):
    await bot.idle()
    charged = []
    monkeypatch.setattr(limits.Pace, "_charge", lambda _, player, work: charged.append(player))
    await ACTIONS[kind](ann, board)
    assert set(charged) == {ann.id}


async def test_a_player_in_debt_is_answered_late_and_others_at_once(
    discord, bot, ann, board, set_limits
):
    ben = discord.player("Ben")
    await ben.slash("deal")
    await bot.idle()
    usual = limits.SHARE
    set_limits(SHARE=1e-6, LONGEST_WAIT=2)
    await ann.slash("stats")
    await bot.idle()
    set_limits(SHARE=usual)

    late = await ann.tap(board, "Draw (5)", wait=False)
    assert "Draw (4)" in (await ben.slash("draw")).message.labels
    assert "Draw (5)" in board.labels
    await late.answered()
    await discord.until(lambda: "Draw (4)" in board.labels)
