"""A race's post at each of its stages, and the message that closes a challenge."""

from enum import IntEnum

from bot.chat.message import Message, drawn
from bot.games.service import Games
from bot.model.contests import Standings
from bot.model.races import Race, RaceStage
from bot.screens import races
from bot.screens.controls import ANYONE, Control, Verb
from bot.screens.screen import Button, Items, Note, Part, Screen, Style, bold, timestamp
from bot.screens.standings import contest_screen, listing
from bot.words import contests
from bot.words import races as words
from bot.words.records import UNNAMED
from render.naming import MODE


class RaceTap(IntEnum):
    """The buttons of a race's post, by their numbers in a control."""

    JOIN = 0
    LEAVE = 1
    START = 2
    PLAY = 3


def race_post(race: Race) -> Message:
    def button(label: str, tap: RaceTap, style: Style = Style.GREY) -> Button:
        return Button(label, Control(Verb.RACE, ANYONE, race.contest, args=(tap,)), style)

    title, names = words.TITLE(mode=MODE(race.suits)), _names(race)
    play = button(contests.PLAY(), RaceTap.PLAY, Style.GREEN)
    parts: list[Part]
    match race.stage:
        case RaceStage.LOBBY if names:
            parts = [words.race_rules(), Items(names)]
            if race.invited:
                parts.append(words.INVITED(name=f"<@{race.invited}>"))
            parts += [
                Note(words.HOST_STARTS(name=names[0], when=timestamp(race.ends_at, "R"))),
                [
                    button(contests.JOIN(), RaceTap.JOIN, Style.GREEN),
                    button(words.START(), RaceTap.START, Style.BLUE),
                    button(words.LEAVE(), RaceTap.LEAVE),
                ],
                [races.bot_button(ANYONE, race.suits)] if len(names) == 1 else [],
            ]
        case RaceStage.COUNTDOWN:
            # Play comes where Join was, so a second tap on Start or Leave meets no button.
            starts = words.STARTS(when=timestamp(race.starts_at or 0, "R"))
            parts = [words.race_rules(), Items(names), starts, [play]]
        case RaceStage.RUNNING:
            screen = races.under_way(race)
            return drawn(Screen(title, [*screen.parts, [play]], screen.subtitle))
        case RaceStage.OVER:
            row = [races.result_button(race), button(words.PLAY_ON(), RaceTap.PLAY)]
            return drawn(Screen(title, [*races.bar_lines(race), row], contests.HAS_CLOSED()))
        case RaceStage.CANCELLED:
            parts = [words.CANCELLED()]
        case _:
            parts = [words.LAPSED()]
    return drawn(Screen(title, parts))


async def challenge_close(games: Games, guild: int | None, standings: Standings) -> Message:
    ranking = standings.ranking._replace(own=None, pages=1)
    leaders = [(place.player, place.name or UNNAMED()) for place in ranking.places if place.placed]
    winner = f"🏆 {contests.WINNER(name=bold(leaders[0][1]))}" if leaders else words.NO_WINNER()
    rematch = Control(Verb.REMATCH, ANYONE, standings.contest)
    parts: list[Part] = [
        winner,
        *listing(ranking, contests.result, "", standings.changes),
        *await races.record_of_leaders(games, guild, leaders),
        [Button(contests.REMATCH(), rematch, Style.GREEN), races.own_review(standings.contest)],
    ]
    return drawn(contest_screen(standings, parts))


def _names(race: Race) -> list[str]:
    return [bold(races.short_name(race, one)) for one in race.racers]
