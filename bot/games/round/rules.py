"""The rules of an ordinary round, as points at which another kind of round may differ."""

from bot.games.codes import Refusal, Unranked
from bot.games.errors import refused
from bot.games.round.actions import Action, Agree, Alone, GiveUp
from bot.games.round.decisions import Decision, Known
from bot.model.rounds import FREE_HELPS
from bot.storage.saved_round import SavedRound
from engine.reasons import Reason, because
from engine.round import Round


class KindRules:
    """Each method is pure. `kinds.py` says which kind follows which rules."""

    ranks = True
    """Whether a round that is dealt in a server starts out ranked."""
    keeps_number_secret = True
    """Whether it then has a secret number of its own, which its player may ask for."""

    def is_secret(self, saved: SavedRound, now: int) -> bool:
        """Whether its player may not know its number yet."""
        return saved.secret and saved.ranked and not saved.over

    def unranked(self, saved: SavedRound, now: int) -> Reason | None:
        """Why the round does not rank, if it does not."""
        if saved.struck:
            return because(Unranked.STRUCK)
        if saved.ranked:
            return because(Unranked.UNLISTED) if saved.unlisted else None
        if saved.guild is None:
            return because(Unranked.OUTSIDE_SERVER)
        if saved.help.solver_help:
            return because(Unranked.SOLVER_HELPED)
        if saved.help.too_much:
            return because(Unranked.TOO_MUCH_HELP, n=FREE_HELPS)
        return because(Unranked.NUMBER_SHOWN)

    def check_help(self, saved: SavedRound, now: int) -> None:
        """Refuse, if Hint, Auto and the solver are not allowed."""

    def check_review(self, saved: SavedRound, now: int) -> None:
        """Refuse, if a review is not allowed."""

    def meant(self, saved: SavedRound, action: Action) -> Alone:
        """What the action asks to be done. A player's own round is left by dealing another."""
        if isinstance(action, Agree):
            raise refused(Refusal.NOTHING_PROPOSED)
        if isinstance(action, GiveUp):
            raise refused(Refusal.UNKNOWN_CONTROL)
        return action

    def before_action(self, saved: SavedRound, now: int) -> SavedRound:
        return saved

    def check_moves(self, saved: SavedRound, moves: int, now: int) -> None:
        """Before each move, draw or redo. Refuse, if the round may not come to so many moves."""

    def after_play(self, saved: SavedRound, game: Round, known: Known) -> SavedRound:
        """After each move or draw of an action. Only `game` has the position that it led to."""
        return saved

    def after_action(
        self, saved: SavedRound, asked: Action, decision: Decision, known: Known
    ) -> Decision:
        """`decision` is what would happen in an ordinary round."""
        return decision
