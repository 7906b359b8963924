"""A player's statistics and recent rounds."""

from dataclasses import asdict

import discord

from bot.chat import panels
from bot.chat.controls import PAGE, ActionRow, Control, Verb, menu, option, pager
from bot.chat.feature import Feature, describe
from bot.chat.message import Message, Upload, plain
from bot.chat.places import starred
from bot.chat.visit import Visit
from bot.model.rounds import Outcome, Summary
from bot.words import commands
from bot.words import records as words
from bot.words.captions import title
from bot.words.puzzles import PUZZLES_SOLVED
from bot.words.review import REVIEW_ONE
from bot.words.together import SHARED_WINS
from render.naming import MOVES
from render.scene import Look, clock
from render.stats import ModeFigures, stats_card, stats_text

feature = Feature()
_ROUNDS_A_PAGE = 10


@feature.command("stats", commands.STATS)
@describe(player=commands.STATS_PLAYER, private=commands.ONLY_TO_YOU)
async def stats(visit: Visit, player: discord.User | None = None, private: bool = False) -> None:
    games, actor = visit.games, visit.actor
    other = player if player and player.id != actor.id else None
    found = await games.records.stats(actor, other.id if other else None)
    modes = [ModeFigures(**asdict(mode)) for mode in found]
    profile = await games.profiles.get(actor)
    whose = f"**{plain(actor.name)}**"
    if other:
        whose = words.IN_THIS_SERVER(name=f"**{plain(other.display_name)}**")
    figures = stats_text(modes)
    lines = [whose, figures]
    if not other and (streak := await games.contests.streak(actor.id, actor.guild)):
        lines.append(words.DAILY_STREAK(streak))
    if shared := await games.together.wins(actor, other.id if other else None):
        lines.append(SHARED_WINS(shared))
    if not other and (solved := await games.puzzling.solved(actor.id)):
        lines.append(PUZZLES_SOLVED(solved))
    if any(mode.best_streak for mode in modes):
        lines.append(f"-# {words.STREAKS_DIFFER()}")
    upload = None
    if not profile.preferences.text_board:
        upload = Upload("stats.png", stats_card(modes, Look(profile.preferences.theme)), figures)
    await visit.reply.post(
        Message("\n".join(lines), (), upload), private=private or profile.private
    )


@feature.command("history", commands.HISTORY)
async def history(visit: Visit) -> None:
    await _history(visit, 0)


@feature.tap(Verb.HISTORY)
async def tap_history(visit: Visit, control: Control) -> None:
    await _history(visit, control.arg(0, PAGE))


async def _history(visit: Visit, page: int) -> None:
    player = visit.actor.id
    found = await visit.games.records.history(
        visit.actor, _ROUNDS_A_PAGE + 1, page * _ROUNDS_A_PAGE
    )
    rounds = found[:_ROUNDS_A_PAGE]
    if not rounds:
        await visit.put(Message(words.NO_ROUNDS(), [panels.modes(Control(Verb.DEAL, player))]))
        return
    lines = [f"<t:{one.started_at // 1000}:d> · {_name(one)} · {_result(one)}" for one in rounds]
    # A deal played twice is one option: no two may have the same value.
    deals = {(one.suits, one.number): one for one in reversed(rounds) if one.number}
    again = [
        option(_name(one), (one.suits, one.number or 0), _result(one))
        for one in reversed(deals.values())
    ]
    resume = [option(_name(one), [one.id], _result(one)) for one in rounds if one.resumable]
    rows: list[ActionRow] = [[menu(words.DEAL_AGAIN(), Control(Verb.DEAL, player), again)]]
    if resume:
        rows.append([menu(words.CONTINUE_ONE(), Control(Verb.BRING, player), resume)])
    begun = [one for one in rounds if one.moves and not one.in_contest]
    if ended := [one for one in begun if one.outcome is not Outcome.PLAYING]:
        options = [option(_name(one), [one.id], _result(one)) for one in ended]
        rows.append([menu(REVIEW_ONE(), Control(Verb.REVIEW, player), options)])
    rows.append(pager(Control(Verb.HISTORY, player), page, more=len(found) > len(rounds)))
    await visit.put(Message("\n".join([f"**{words.RECENT_ROUNDS()}**", *lines]), rows))


def _name(summary: Summary) -> str:
    deal = words.SECRET_NUMBER() if summary.number is None else f"#{summary.number}"
    return f"{title(summary.kind, summary.suits)} · {deal}"


def _result(summary: Summary) -> str:
    counters = f"{MOVES(summary.moves)}, {clock(summary.seconds)}"
    return starred(f"{words.OUTCOMES[summary.outcome]()}, {counters}", clean=summary.clean)
