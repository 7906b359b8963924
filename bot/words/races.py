"""Races."""

from collections.abc import Callable, Iterator

from bot.games.round.table import Table
from bot.model.races import (
    RACE_MINUTES,
    RACE_MOVES,
    THE_BOT,
    Race,
    RaceCode,
    Racer,
    RaceStage,
    RaceTally,
    Strength,
)
from bot.words.records import UNNAMED
from render.language import Phrase, Plural, Sense

TITLE = Phrase("Race, {mode}")
_RULES = Phrase(
    "The same secret deal for all, with {moves} moves and {minutes} minutes each."
    " The best position wins."
)
INVITED = Phrase("{name} is invited.")
HOST_STARTS = Phrase("{name} starts the race. Otherwise it goes away {when}.")
STARTS = Phrase("It starts {when}. Tap Play for your board.")
ENDS = Phrase("Ends {when}")
MINUTES_LEFT = Phrase("{minutes} min left")
LAPSED = Phrase("Nobody started this race.")
CANCELLED = Phrase("A moderator cancelled this race.")
UNSEEN = Phrase(
    "Discord showed this only to you, so nobody can join. Try another channel, or race the bot."
)
JOINED_REMATCH = Phrase("You are in the rematch. Its post has the rest.")
_WINNER = Phrase("{name} wins the race!")
NO_WINNER = Phrase("Nobody got far enough to win.")
NO_MOVE = Sense("a player in a race", "did not play")
DONE = Sense("a player in a race", "done")

START = Sense("button", "Start")
LEAVE = Sense("button", "Leave")
I_AM_DONE = Sense("button", "I'm done")
PLAY_ON = Sense("button", "Finish my deal")
RESULT = Sense("button", "Result")
RACE_THE_BOT = Sense("button", "Race the bot")
ASK_DONE = Phrase("End your race here? Your best position so far counts.")
HOW_STRONG = Phrase("How strong a bot? It sees only what you would. This race is not rated.")
# Translators: how strong the bot is.
STRENGTHS = {
    Strength.CASUAL: Sense("button", "Casual"),
    Strength.SKILLED: Sense("button", "Skilled"),
    Strength.EXPERT: Sense("button", "Expert"),
}

_BOT = Phrase("Bot ({strength})")
_MOVES_LEFT = Plural("{n} move left.", "{n} moves left.")
_WAITING = Phrase("You are done. You can finish this deal once the race has ended.")
_YOU_WON = Phrase("You won the race!")
_YOU_LOST = Phrase("A rival won the race.")
_TALLY = Phrase("Races won: {won} of {races}")
_BOT_TALLY = Phrase("Races won against the bot: {won} of {races}")

SENTENCES: dict[str, Callable[..., str]] = {
    RaceCode.RACE_ON: Phrase("No help in a race"),
    RaceCode.RACE_ENDED: Phrase("The race has ended, so further moves are unranked"),
    RaceCode.RACE_GONE: Phrase("This race is off. /race opens a new one."),
    RaceCode.RACE_BEGUN: Phrase("This race has started already."),
    RaceCode.RACE_FULL: Phrase("This race is full: it takes up to {n} players."),
    RaceCode.RACE_IS_PUBLIC: Phrase(
        "This server keeps play private in this channel. Try another channel, or race the bot."
    ),
    RaceCode.NOT_INVITED: Phrase("This race is only for the invited player. /race opens your own."),
    RaceCode.NOT_RACING: Phrase("You did not take part in this one."),
    RaceCode.NOT_STARTED: Phrase("This race has not started yet."),
    RaceCode.NOT_THE_HOST: Phrase("Only the first player on the list can start the race."),
    RaceCode.NEEDS_A_RIVAL: Phrase("A race needs a second player. Wait for one, or race the bot."),
    RaceCode.RACING_ONESELF: Phrase("You cannot race yourself. Choose someone else, or the bot."),
    RaceCode.OWN_RACES: Phrase("You have as many races open as one player can: {n}."),
    RaceCode.OUT_OF_MOVES: Phrase("That would go past this race's limit of {n} moves."),
    RaceCode.WAIT_FOR_RIVALS: _WAITING,
}


def race_rules() -> str:
    return _RULES(moves=RACE_MOVES, minutes=RACE_MINUTES)


def outcome(race: Race, made_safe: Callable[[str], str]) -> str:
    return _WINNER(name=made_safe(name_of(race, race.winner))) if race.winner else NO_WINNER()


def name_of(race: Race, racer: Racer) -> str:
    """As it was typed: the caller must make it safe to show."""
    if racer.player == THE_BOT and race.strength:
        return _BOT(strength=STRENGTHS[race.strength]())
    return racer.name or UNNAMED()


def race_remarks(table: Table) -> Iterator[str]:
    """Where the player stands in their race, if the round is in one."""
    race = table.race
    own = race.racer(table.owner) if race else None
    if race and own and not race.over:
        if not own.done:
            yield _MOVES_LEFT(RACE_MOVES - table.moves)
        elif not table.over:
            yield _WAITING()
    elif race and race.stage is RaceStage.OVER and race.winner and own:
        yield _YOU_WON() if race.winner == own else _YOU_LOST()


def tally_lines(tally: RaceTally) -> list[str]:
    """For /stats. A player who has not raced gets none."""
    lines = [_TALLY(won=tally.won, races=tally.races)] if tally.races else []
    if tally.against_bot:
        lines.append(_BOT_TALLY(won=tally.won_against_bot, races=tally.against_bot))
    return lines
