"""What an action did, what must be agreed to first, and why a round does not rank."""

from collections.abc import Callable

from bot.games.codes import Ask, Notice, Unranked
from render.language import Phrase, Plural

_BEGUN = Plural("You are {n:,} move into this round.", "You are {n:,} moves into this round.")
_ENDS_LOST = Phrase("A new deal ends this round as lost.")
_ENDS_ABANDONED = Phrase("A new deal ends this round as abandoned.")
_ENDS_STREAK = Phrase("That ends your winning streak.")


def _leaving(n: int, *, lost: bool, streak: bool) -> str:
    sentences = [_BEGUN(n)] if n else []
    sentences.append(_ENDS_LOST() if lost else _ENDS_ABANDONED())
    if streak:
        sentences.append(_ENDS_STREAK())
    return " ".join(sentences)


SENTENCES: dict[str, Callable[..., str]] = {
    Ask.HELP_UNRANKS: Phrase(
        "You have had your free hints. With one more, this round stops ranking on the "
        "leaderboards, ends any streak there, and sets no personal best."
    ),
    Ask.PLAN_UNRANKS: Phrase(
        "Each step of the plan counts as a hint. With that many, this round stops ranking on the "
        "leaderboards, ends any streak there, and sets no personal best."
    ),
    Ask.SOLVER_UNRANKS: Phrase(
        "The solver sees every card. If you ask it, this round stops ranking on the "
        "leaderboards, ends any streak there, and sets no personal best."
    ),
    Ask.HELP_COSTS_BEST: Phrase(
        "You have had your free hints. With one more, a win in this round sets no personal best."
    ),
    Ask.PLAN_COSTS_BEST: Phrase(
        "Each step of the plan counts as a hint. With that many, a win in this round sets no "
        "personal best."
    ),
    Ask.SOLVER_COSTS_BEST: Phrase(
        "The solver sees every card. If you ask it, a win in this round sets no personal best."
    ),
    Ask.NUMBER_UNRANKS: Phrase(
        "The number is secret until this round ends. If you see it now, this round stops "
        "ranking on the leaderboards, and ends any streak there."
    ),
    Ask.DAILY_UNRANKED: Phrase(
        "**Play the daily deal here, unranked?** You have one round of it. Started here, it counts "
        "for your daily streak but is listed in no server. To rank, start it in a server."
    ),
    Ask.LEAVE_ROUND: _leaving,
    Notice.WELCOME: Phrase(
        "Build runs from King down to Ace in one suit: eight of them win. "
        "Each new deal can have 1 suit (easiest), 2 or 4."
    ),
    Notice.AUTO_PLAYED: Phrase("Auto played {play}: {aim}."),
    Notice.PLAN_PLAYED: Plural("Auto played {n} move.", "Auto played {n} moves."),
    Notice.PILE_PLAYED: Plural("Played {told}, in {n} move.", "Played {told}, in {n} moves."),
    Notice.FINISH_PLAYED: Plural("Finish played {n} move.", "Finish played {n} moves."),
    Notice.UNDID: Phrase("Undid {told}."),
    Notice.REDID: Phrase("Redid {told}."),
    Notice.UNDID_MANY: Plural(
        "Undid {n:,} step, back to before {told}.", "Undid {n:,} steps, back to before {told}."
    ),
    Notice.REDID_MANY: Plural(
        "Redid {n:,} step, as far as {told}.", "Redid {n:,} steps, as far as {told}."
    ),
    Notice.CLEAN_WIN_SPENT: Phrase(
        "That took back a card that you had seen, so a win will no longer be a clean one (✨)."
    ),
    Notice.MARK_SET: Phrase("Marked. “Go to…” brings you back here."),
    Notice.AT_THE_MARK: Phrase("You are back at your mark."),
    Notice.QUICK_UNTIL_READY: Phrase(
        "The solver is still getting ready, so this is only a quick hint. "
        "They get better within a minute or so."
    ),
    Notice.QUICK_WHILE_BUSY: Phrase("The solver is busy, so this is only a quick hint."),
    Notice.GETTING_READY: Phrase(
        "The solver is still getting ready, which takes about a minute the first time. "
        "It will answer then."
    ),
    Notice.LOOKING: Phrase("The solver is looking. This can take a few seconds."),
    Notice.QUEUED: Plural(
        "You are in the solver's queue, behind {n} search.",
        "You are in the solver's queue, behind {n} searches.",
    ),
    Notice.CAN_WIN: Phrase(
        "Yes, you can still win. The solver sees every card, the hidden ones too."
    ),
    Notice.CANNOT_WIN: Phrase("No. The solver sees every card, and tried every way from here."),
    Notice.NO_WAY_FOUND: Phrase(
        "No way found, though there may be one. The solver sees every card."
    ),
    Notice.LOST_SINCE: Plural(
        "It found a win from {n} step back, and proved that the next step lost it.",
        "It found a win from {n} steps back, and proved that the next step lost it.",
    ),
    Notice.UNSURE_SINCE: Plural(
        "It found a win from {n} step back. After that it gave up, so no step is proven to lose.",
        "It found a win from {n} steps back. After that it gave up, so no step is proven to lose.",
    ),
    Unranked.OUTSIDE_SERVER: Phrase("Not ranked: it was dealt outside a server"),
    Unranked.SHARED_TABLE: Phrase("Not ranked: it is a shared table"),
    Unranked.NUMBER_SHOWN: Phrase("Not ranked: you asked to see its number"),
    Unranked.UNLISTED: Phrase("Not listed: this server now ranks only secret deals"),
    Unranked.STRUCK: Phrase("Not ranked: a moderator struck this result"),
    Unranked.CHOSEN_DEAL: Phrase("Not ranked: you chose the deal"),
    Unranked.AFTER_CLOSING: Phrase("Not ranked: the contest has closed"),
    Unranked.SOLVER_HELPED: Phrase("Not ranked: the solver helped"),
    Unranked.TOO_MUCH_HELP: Plural(
        "Not ranked: it had more than {n} hint", "Not ranked: it had more than {n} hints"
    ),
}
