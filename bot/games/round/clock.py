"""A round's playing time: when it runs, and how it is brought up to now."""

from bot.storage.saved_round import SavedRound

LONGEST_GAP_MS = 120_000
"""The time between two actions counts for this much at most."""


def runs(saved: SavedRound) -> bool:
    return not (saved.over or saved.stuck or saved.paused)


def can_pause(saved: SavedRound) -> bool:
    """A contest's clock is the same for all, and a shared table's is not one player's to stop."""
    return not (saved.over or saved.entry or saved.together)


def uncounted_ms(saved: SavedRound, now: int) -> int:
    """The playing time since the last action."""
    return min(max(0, now - saved.acted_at), LONGEST_GAP_MS) if runs(saved) else 0


def brought_up(saved: SavedRound, now: int, waited_ms: int = 0) -> SavedRound:
    """The round with its clock at `now`, less the time that its player was kept waiting."""
    played_ms = uncounted_ms(saved, now - waited_ms)
    return saved._replace(acted_at=now, active_ms=saved.active_ms + played_ms)
