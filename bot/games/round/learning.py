"""What a player's steps show that they know, so that the board can stop explaining it."""

from dataclasses import replace

from bot.games.round.decisions import Change
from bot.model.players import NO_LESSON, Actor, Lesson
from bot.storage.saved_round import LoggedStep, PlayerState, SavedRound
from engine.moves import Move


def after_playing(
    actor: Actor, state: PlayerState, before: SavedRound, change: Change
) -> PlayerState:
    """The player's state after the change, or the very same object if it shows nothing new."""
    first_in_browser = actor.in_browser and not state.used_browser
    if before.together or not change.log or not (state.to_learn or first_in_browser):
        return state
    learnt = Lesson.RUN if before.position.view.finished else NO_LESSON
    for entry in change.log:
        if isinstance(entry, LoggedStep):
            learnt |= _shown_by(entry)
    if not (state.to_learn & learnt or first_in_browser):
        return state
    used_browser = state.used_browser or first_in_browser
    return replace(state, to_learn=state.to_learn & ~learnt, used_browser=used_browser)


def _shown_by(entry: LoggedStep) -> Lesson:
    play = entry.step.play
    if not isinstance(play, Move):
        return Lesson.DRAW
    filled = Lesson.EMPTY_COLUMN if play.fills else NO_LESSON
    return Lesson.MOVE | filled | (Lesson.PILE if entry.joined else NO_LESSON)
