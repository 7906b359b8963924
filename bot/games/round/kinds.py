"""Every kind of round, and the rules that it follows. A new kind starts here."""

from bot.games.codes import Unranked
from bot.games.contests.rules import ContestRules, DailyRules, RaceRules
from bot.games.round.rules import KindRules
from bot.games.shared.rules import SharedRules
from bot.model.rounds import Kind
from bot.storage.saved_round import SavedRound
from engine.reasons import Reason, because


class ChosenRules(KindRules):
    """A deal that was asked for by its number, or as an easy one."""

    ranks = False

    def unranked(self, saved: SavedRound, now: int) -> Reason:
        if saved.guild is None:
            return because(Unranked.OUTSIDE_SERVER)
        return because(Unranked.EASY_DEAL if saved.grade else Unranked.CHOSEN_DEAL)


class PracticeRules(KindRules):
    ranks = False

    def unranked(self, saved: SavedRound, now: int) -> Reason:
        return because(Unranked.PRACTICE)


RULES: dict[Kind, KindRules] = {
    Kind.RANDOM: KindRules(),
    Kind.CHOSEN: ChosenRules(),
    Kind.PRACTICE: PracticeRules(),
    Kind.CHALLENGE: ContestRules(),
    Kind.DAILY: DailyRules(),
    Kind.RACE: RaceRules(),
    Kind.TOGETHER: SharedRules(),
}
