"""The parts of a Table that its round's row does not hold. An ordinary tap needs none."""

from dataclasses import replace

from bot.games.table import Best, Table
from bot.model.rounds import Outcome
from bot.model.together import Company
from bot.storage import figures, together
from bot.storage.database import Connection
from bot.storage.saved import SavedRound, SharedTable

_A_MOMENT_MS = 5000


async def complete(db: Connection, table: Table, saved: SavedRound, now: int) -> Table:
    if saved.together:
        return replace(table, company=await _company(db, saved, saved.together, now))
    if saved.outcome is not Outcome.WON or saved.help.too_much:
        return table
    before = await figures.bests_before(db, saved)
    if before is None:
        return table.with_news(bests=(Best.FIRST_WIN,))
    beaten = {Best.TIME: table.seconds < before[0], Best.MOVES: table.moves < before[1]}
    return table.with_news(bests=tuple(best for best in beaten if beaten[best]))


async def _company(db: Connection, saved: SavedRound, shared: SharedTable, now: int) -> Company:
    guild = saved.guild or 0
    names = await together.names(db, guild, shared.last_mover, shared.proposer)
    return Company(
        shared.take_turns,
        last_mover=names.get(shared.last_mover, "") if saved.log.logged else None,
        just_acted=now - saved.acted_at < _A_MOMENT_MS,
        motion=shared.proposal.motion if shared.proposal else None,
        proposer=names.get(shared.proposer, ""),
        shares=await together.shares(db, guild, saved.id) if saved.outcome is Outcome.WON else (),
    )
