"""Why the service did nothing."""

from collections.abc import Callable

from bot.games.codes import PostFault, Refusal, Trouble
from bot.words.contests import CANCELLED
from render.language import Phrase, Plural

TRY_CHANNELS = Phrase("Try {channels}.")
STEPS_STAND = Phrase("{refusal} The steps before it stand.")
AS_A_PILE = Phrase("It can be done as a pile move: {pile}.")

BUSY = Phrase("The bot's storage is busy, so that was not done. Nothing is lost: try again.")
NO_STORAGE = Phrase(
    "The bot cannot use its storage just now, so that may not have been done. Every move that "
    "you have seen is kept. Try again later, or tell the bot's host."
)
NOT_SHOWN = Phrase(
    "Discord did not take my answer. Your round is saved, and /board brings it back."
)
BROKEN = Phrase("Something went wrong on my side. Your round is saved, and /board brings it back.")

SENTENCES: dict[str, Callable[..., str]] = {
    Refusal.NO_ROUND: Phrase("You have no round yet. Deal one to start."),
    Refusal.ROUND_GONE: Phrase("That round is not saved here. Deal one to start."),
    Refusal.PRACTICE_ENDED: Phrase("That practice has ended. Your own round is as you left it."),
    Refusal.PUZZLE_IN_SIGHT: Phrase(
        "You are in a puzzle or a review here, and that command is for a round. "
        "/board brings your round back."
    ),
    Refusal.ROUND_DAMAGED: Phrase(
        "That round is damaged and cannot be read. You can deal a new one."
    ),
    Refusal.ROUND_WON: Phrase("This round is won, and a win is final. Deal a new one to play on."),
    Refusal.NOT_YOURS: Phrase(
        "That belongs to another player. Deal a round of your own below, or with /deal."
    ),
    Refusal.LINE_TOO_LONG: Phrase("A line holds up to {n:,} characters. Send it in parts."),
    Refusal.ROUND_FULL: Phrase("A round holds up to {n:,} steps. Undo some, or restart, to go on."),
    Refusal.LOG_FULL: Phrase(
        "This round has had {n:,} steps and undos, which is the limit. Deal again to go on."
    ),
    Refusal.TOO_FAST: Phrase("That is too fast, so nothing was played. Wait a moment and go on."),
    Refusal.NOT_DRAWN: Phrase("You have not drawn yet."),
    Refusal.AT_THE_START: Phrase("You are at the start of the deal already."),
    Refusal.NO_PILE_MOVE: Phrase("There is not enough room to take that pile there."),
    Refusal.NO_FINISH: Phrase("Finish cannot win from here yet."),
    Refusal.NO_SUCH_POINT: Phrase("That position is no longer on this round's line."),
    Refusal.NO_MOVE_LEFT: Phrase("No move is left. Undo, or deal again."),
    Refusal.NO_USEFUL_MOVE: Phrase("No useful move is left for Auto to play. Undo, or deal again."),
    Refusal.HELP_LOCKED: Phrase(
        "There is no Hint, Auto or solver in a contest until it closes everywhere."
    ),
    Refusal.SOLVER_UNAVAILABLE: Phrase("The solver is unavailable. {cause}"),
    Refusal.SOLVER_SHED: Phrase(
        "The solver is unavailable while the bot is this busy. Try again soon."
    ),
    Refusal.MOVED_ON: Phrase(
        "You played on while the solver was looking, so its answer was dropped."
    ),
    Refusal.NUMBER_AND_WINNABLE: Phrase(
        "Ask for a number or for a winnable deal: one deal cannot be both."
    ),
    Refusal.NUMBER_IN_CONTEST: Phrase(
        "That deal is in a contest, and cannot be dealt until it closes everywhere."
    ),
    Refusal.NO_WINNABLE_DEAL: Phrase(
        "The solver is unavailable, so no deal with a proven win is ready. "
        "Nearly every deal can be won: try an ordinary one."
    ),
    Refusal.DEAL_NOT_READY: Phrase(
        "The solver that picks such deals is still getting ready. Try again in a minute, or "
        "take an ordinary deal."
    ),
    Refusal.PRACTICE_LOCKED: Phrase("You can practise this deal once it has closed for everyone."),
    Refusal.CONTEST_GONE: Phrase("That contest is not saved here."),
    Refusal.CONTEST_ELSEWHERE: Phrase("A challenge can be joined only where it was posted."),
    Refusal.CONTEST_CLOSED: Phrase("This contest has closed. Its deal was number {number}."),
    Refusal.ENTRY_SPENT: Phrase(
        "You had your one round in this contest before you deleted your data."
    ),
    Refusal.NOTHING_TO_SHARE: Phrase("There is no result to share: only moves made in time count."),
    Refusal.ALREADY_SHARED: Phrase("You have shared this result already."),
    Refusal.REMOVED_FROM_POSTING: Phrase(
        "A moderator has removed you from this server's standings, so you cannot share a result "
        "or post a challenge here."
    ),
    Refusal.CHALLENGE_CANCELLED: CANCELLED,
    Refusal.CHALLENGE_NOT_OPEN: Phrase("That challenge is no longer open."),
    Refusal.REMATCH_POSTED: Phrase("The rematch has just been posted. Tap Join there."),
    Refusal.UNKNOWN_ZONE: Phrase(
        "That is not a time zone that I know. Type a large city near you, such as London or "
        "New York, and choose from the list."
    ),
    Refusal.AMBIGUOUS_ZONE: Phrase(
        "That could be more than one time zone. Type one of these, or a large city near you: "
        "{zones}"
    ),
    Refusal.NO_SUCH_CHANNEL: Phrase(
        "Nothing was changed. The daily post needs a text channel that I can see."
    ),
    Refusal.CANNOT_POST: Phrase(
        "Nothing was changed. To post in {channel}, I need to be allowed: {missing}."
    ),
    Refusal.CANNOT_MENTION: Phrase(
        "Nothing was changed. I cannot mention that role: in its settings, allow anyone to "
        "mention it, or allow me to mention all roles."
    ),
    PostFault.CHANNEL_DELETED: Phrase("Its channel was deleted."),
    PostFault.CHANNEL_HIDDEN: Phrase("I could no longer see {channel}."),
    PostFault.POSTING_FORBIDDEN: Phrase("I was no longer allowed to send messages in {channel}."),
    Refusal.CHALLENGE_IS_PUBLIC: Phrase("A challenge is public, and play is private here."),
    Refusal.RESULT_IS_PUBLIC: Phrase("A result is public, and play is private here."),
    Refusal.OWN_CHALLENGES: Plural(
        "You have {n} challenge open, which is the limit. Each lasts a day.",
        "You have {n} challenges open, which is the limit. Each lasts a day.",
    ),
    Refusal.SERVER_CHALLENGES: Plural(
        "This server has {n} challenge open, which is the limit. Each lasts a day.",
        "This server has {n} challenges open, which is the limit. Each lasts a day.",
    ),
    Refusal.STATS_NEED_SERVER: Phrase("Another player's statistics can be seen only in a server."),
    Refusal.LEADERS_NEED_SERVER: Phrase(
        "Leaderboards belong to servers. Ask in one, or see /stats here."
    ),
    Refusal.EXPORT_RUNNING: Phrase("Your file is being made already. It will be here in a moment."),
    Refusal.NO_SUCH_PLAYER: Phrase(
        "No such player here has that name. Choose from the list, or mention them."
    ),
    Refusal.SEVERAL_PLAYERS: Phrase(
        "More than one player has that name. Choose from the list, or mention them."
    ),
    Refusal.RESULT_GONE: Phrase("That result is no longer saved here."),
    Refusal.TOGETHER_NEEDS_SERVER: Phrase("A shared table needs a channel in a server."),
    Refusal.TOGETHER_IS_PUBLIC: Phrase("A shared table is public, and play is private here."),
    Refusal.REMOVED_FROM_TABLES: Phrase(
        "A moderator has removed you from this server's shared tables. You can still /deal."
    ),
    Refusal.NOT_YOUR_TURN: Phrase(
        "This table takes turns, one move each. Wait for someone else to move."
    ),
    Refusal.NOTHING_PROPOSED: Phrase("Nothing is waiting for agreement any more."),
    Refusal.NEEDS_ANOTHER: Phrase(
        "You asked for that, so another player, the starter or a moderator must agree."
    ),
    Refusal.NOT_MODERATOR: Phrase("That is for moderators: it needs the Manage Server permission."),
    Refusal.UNKNOWN_CONTROL: Phrase(
        "That control is not one of mine. Use /board to bring your round back."
    ),
    Refusal.COMMAND_CHANGED: Phrase("That command has changed. Reopen Discord, and try again."),
    Trouble.NOT_INSTALLED: Phrase("It cannot run on the machine that hosts this bot."),
    Trouble.SWITCHED_OFF: Phrase("This bot's host has switched it off."),
    Trouble.TOO_LITTLE_MEMORY: Phrase("The machine that hosts this bot has too little memory."),
    Trouble.STARTING: Phrase("It is still starting. Try again in a moment."),
    Trouble.BUSY: Phrase("It is busy. Try again in a moment."),
    Trouble.ALREADY_SEARCHING: Phrase("You already have a search running."),
    Trouble.BROKEN: Phrase("It stopped working. Try again later."),
}
