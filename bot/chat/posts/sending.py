"""Sends each server's daily post, and keeps the posts of challenges current until they close."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

import discord

from bot.chat.message import Message
from bot.chat.posts import messages
from bot.chat.posts.contest_messages import challenge_close
from bot.chat.posts.once import announce, surely_unsent
from bot.chat.posts.races import RacePoster
from bot.chat.replies.rejections import EDITED_TOO_OFTEN, UNDELIVERED, UPLOAD_REFUSED, passing
from bot.games.codes import PostFault
from bot.games.contests.daily_posts import PostTurn
from bot.games.errors import StorageError
from bot.games.limits import POST_LEASE_MS
from bot.games.service import Games
from bot.words.languages import in_language

log = logging.getLogger(__name__)
_Job = Callable[[int], Awaitable[None]]

GAP_SECONDS = 0.1
"""Between posts: a fifth of Discord's 50 requests a second, and little of a tap's processor."""

PATIENCE_SECONDS = 10.0
"""A post that takes longer goes on by itself, and no longer holds up those of other servers."""

PROLONG_SECONDS = POST_LEASE_MS / 4000
"""How often a post that is kept waiting renews its turn, so that no other process takes over."""

_GIVE_WAY = 10
_AT_ONCE = 5
_REST_SECONDS = 30
_FAULTS = {
    10003: PostFault.CHANNEL_DELETED,
    50001: PostFault.CHANNEL_HIDDEN,
    50013: PostFault.POSTING_FORBIDDEN,
    # A post reopens an archived thread, so either of these means that the thread is locked.
    50083: PostFault.POSTING_FORBIDDEN,
    160005: PostFault.POSTING_FORBIDDEN,
}


@asynccontextmanager
async def posting(client: discord.Client, games: Games) -> AsyncIterator[None]:
    posters = Poster(client, games), RacePoster(client, games)
    tasks = [asyncio.create_task(poster.keep_posting()) for poster in posters]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        for poster in posters:
            await poster.close()


class Poster:
    def __init__(self, client: discord.Client, games: Games) -> None:
        self._client, self._games = client, games
        self._under_way: dict[tuple[_Job, int], asyncio.Task[bool]] = {}

    async def close(self) -> None:
        """Only for a process that is stopping: see `connection.time_limits`."""
        tasks = list(self._under_way.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def keep_posting(self) -> None:
        await self._client.wait_until_ready()
        while True:
            try:
                if not await self.post_all_due():
                    await asyncio.sleep(_REST_SECONDS)
                await self._games.daily_posts.sleep()
            except StorageError as error:
                log.warning("The daily posts wait for the database. %s", error)
                await asyncio.sleep(_REST_SECONDS)

    async def post_all_due(self) -> bool:
        """False if anything went wrong. What was left undone falls due again."""
        games, room = self._games, asyncio.Semaphore(_AT_ONCE)
        work: list[tuple[_Job, int]] = [
            (self._edit, contest) for contest in await games.challenges.due()
        ]
        work += [(self._post, guild) for guild in await games.daily_posts.due()]
        tasks = []
        async with asyncio.TaskGroup() as group:
            for job, subject in work:
                await room.acquire()
                tasks.append(group.create_task(self._begin(job, subject)))
                tasks[-1].add_done_callback(lambda _: room.release())
                await _leave_a_gap()
        return all(task.result() for task in tasks)

    async def _begin(self, job: _Job, subject: int) -> bool:
        """False if it failed. One that is slow is left under way, and is never cancelled."""
        key = job, subject
        if key in self._under_way:
            return False
        task = self._under_way[key] = asyncio.create_task(_attempt(job, subject))
        task.add_done_callback(lambda _: self._under_way.pop(key))
        await asyncio.wait([task], timeout=PATIENCE_SECONDS)
        return not task.done() or task.result()

    async def _post(self, guild: int) -> None:
        daily_posts = self._games.daily_posts
        turn = await daily_posts.take(guild)
        if turn is None:
            return
        sent = fault = None
        sending = asyncio.create_task(self._send_once(turn))
        try:
            await asyncio.wait([sending], timeout=PROLONG_SECONDS)
            while not sending.done():
                with suppress(StorageError):
                    turn = await daily_posts.prolong(turn)
                await asyncio.wait([sending], timeout=PROLONG_SECONDS)
            sent = sending.result()
        except asyncio.CancelledError:
            sending.cancel()
            raise
        except discord.HTTPException as error:
            if passing(error):
                raise
            fault = _FAULTS.get(error.code)
            result = "is now off" if fault else "is left out today"
            log.warning("The daily post of server %d %s: %s", guild, result, error.text)
        await daily_posts.finish(turn, sent, fault)

    async def _send_once(self, turn: PostTurn) -> int | None:
        schedule = turn.schedule
        channel = self._client.get_partial_messageable(schedule.channel or 0)
        play = messages.play_control(turn.day)
        if turn.maybe_sent and not await surely_unsent(
            self._client, channel, play, schedule.anchor
        ):
            return None
        content = await self._games.daily_posts.compose(turn)
        if content is None:
            return None
        with in_language(schedule.language or await self._locale(schedule.guild)):
            post = messages.daily_post(content, schedule)
            try:
                return await _send(channel, post, turn)
            except discord.HTTPException as error:
                if not post.upload or error.code not in UPLOAD_REFUSED:
                    raise
            return await _send(channel, post.as_text(), turn)

    async def _locale(self, guild: int | None) -> str | None:
        """The server's own. Discord is asked if another process has the server's shard."""
        if guild is None:
            return None
        server = self._client.get_guild(guild)
        if server is None or server.unavailable:
            try:
                server = await self._client.fetch_guild(guild, with_counts=False)
            except (discord.NotFound, discord.Forbidden):
                return None  # the bot has been removed, as the post itself will find
        return server.preferred_locale.value

    async def _edit(self, contest: int) -> None:
        edit = await self._games.challenges.take(contest)
        if edit is None:
            return
        post = self._client.get_partial_messageable(edit.channel).get_partial_message(edit.message)
        standings, closing = edit.standings, None
        with in_language(standings.language or await self._locale(edit.guild)):
            current = messages.challenge_post(standings)
            if standings.closed and standings.ranking.places and not standings.cancelled:
                closing = await challenge_close(self._games, edit.guild, standings)
        if closing:
            await announce(self._client, self._games, contest, edit.channel, edit.message, closing)
        reachable = True
        try:
            await post.edit(**current.to_edit())
        except discord.HTTPException as error:
            if passing(error) or error.code == EDITED_TOO_OFTEN:
                raise
            log.info("A challenge's post cannot be edited (%s).", error.code)
            reachable = False
        await self._games.challenges.finish(edit, reachable=reachable)


async def _leave_a_gap() -> None:
    """A sleep that ends late shows that taps are short of the processor, so the gap grows."""
    loop = asyncio.get_running_loop()
    wanted = loop.time() + GAP_SECONDS
    await asyncio.sleep(GAP_SECONDS)
    await asyncio.sleep(_GIVE_WAY * min(loop.time() - wanted, GAP_SECONDS))


async def _attempt(job: _Job, subject: int) -> bool:
    """One server's trouble must not cost the others their posts."""
    try:
        await job(subject)
    except (StorageError, *UNDELIVERED) as error:
        log.warning("A post will be tried again: %s", str(error) or type(error).__name__)
    except Exception:
        log.exception("A post failed.")
    else:
        return True
    return False


async def _send(channel: discord.PartialMessageable, post: Message, turn: PostTurn) -> int:
    guild, role = turn.schedule.guild, turn.schedule.role
    mentions = discord.AllowedMentions.none()
    if role == guild:
        mentions.everyone = True
    elif role:
        mentions.roles = [discord.Object(role)]
    nonce = f"{guild:x}-{turn.day:x}"
    return (await channel.send(**post.to_send(), allowed_mentions=mentions, nonce=nonce)).id
