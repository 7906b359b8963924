"""A machine with no wheel for Numba. `.ci/without-numba` makes one."""

import pytest

from solver.workers.capacity import has_numba
from tests.e2e.crowd import wins
from tests.standin import BotProcess

pytestmark = pytest.mark.skipif(has_numba(), reason="Numba is installed")


async def test_a_round_is_won_and_the_host_is_told_once_what_is_off(discord, tmp_path):
    win = next(win for win in wins() if win.suits == 1)
    async with BotProcess(discord, tmp_path, SOLVER_WORKERS=None) as bot:
        ann = discord.player("Ann")
        board = (await ann.slash("deal", suits=1, number=win.deal)).message
        await ann.tap(board, "Hint")
        assert "Hint" in board.text
        assert "solver" in (await ann.slash("solve")).message.text
        for play in map(str, win.plays):
            sent = await (ann.slash("draw") if play == "d" else ann.slash("move", moves=play))
        assert "You won" in sent.message.text
    assert bot.errors == []
    (note,) = [line for line in bot.logs.splitlines() if "Numba" in line]
    assert "Hints are the quick kind" in note

    doctor = BotProcess(discord, tmp_path, "doctor", SOLVER_WORKERS=None)
    assert await doctor.run() == 0, doctor.logs
    assert "Numba" in doctor.logs
