"""Keeps each race's post current, and announces its end."""

import asyncio
import logging
from collections import Counter

import discord

from bot.chat.message import Message, drawn
from bot.chat.posts.contest_messages import race_post
from bot.chat.posts.once import announce
from bot.chat.posts.tokens import PostToken, tokens_of
from bot.chat.replies.rejections import DELETED, EDITED_TOO_OFTEN, UNDELIVERED, passing
from bot.games.contests.race_posts import RacePost
from bot.games.errors import RefusedError, StorageError
from bot.games.service import Games
from bot.model.races import RaceStage
from bot.screens.races import result
from bot.words.languages import in_language

log = logging.getLogger(__name__)

TICK_SECONDS = 1.0
_TICKS_FOR_OTHERS = 2
"""How long a post is left to a process that may hold its token, before a new post replaces it."""
_REST_SECONDS = 5


class RacePoster:
    def __init__(self, client: discord.Client, games: Games) -> None:
        self._client, self._games, self._tokens = client, games, tokens_of(client)
        self._under_way: dict[int, asyncio.Task[None]] = {}
        self._ticks_due: Counter[int] = Counter()
        self._deleted: set[int | None] = set()

    async def close(self) -> None:
        """Only for a process that is stopping."""
        for task in self._under_way.values():
            task.cancel()
        await self.settled()

    async def settled(self) -> None:
        await asyncio.gather(*self._under_way.values(), return_exceptions=True)

    async def keep_posting(self) -> None:
        """With no race to watch it sends no query, until somebody plays."""
        await self._client.wait_until_ready()
        while True:
            before = self._activity()
            try:
                watching = await self.tick()
            except (StorageError, RefusedError) as error:
                log.warning("The posts of races wait for the database. %s", error)
                await asyncio.sleep(_REST_SECONDS)
                continue
            await asyncio.sleep(TICK_SECONDS)
            while not watching and self._activity() == before:  # noqa: ASYNC110
                await asyncio.sleep(TICK_SECONDS)

    async def tick(self) -> bool:
        """Begin what is due. Returns whether there is any race to watch."""
        held, race_posts = list(self._tokens.posts), self._games.race_posts
        posts = await race_posts.unfinished()
        for contest in held - {post.race.contest: post for post in posts}.keys():
            self._tokens.posts.pop(contest, None)
        self._deleted &= {post.message for post in posts}
        due = [post for post in posts if post.due and post.race.contest not in self._under_way]
        self._ticks_due = Counter(
            {p.race.contest: self._ticks_due[p.race.contest] + 1 for p in due}
        )
        taken = await race_posts.take([post for post in due if self._may_take(post)])
        for place, post in enumerate(taken):
            # Spread over the tick, so that no tap waits behind a crowd of edits.
            self._begin(post, TICK_SECONDS * place / len(taken))
        return any(not post.resting or self._can_reach(post) for post in posts)

    def _activity(self) -> tuple[int, int]:
        return self._games.race_posts.writes, self._tokens.noted

    def _may_take(self, post: RacePost) -> bool:
        if post.setup.by_channel or self._post_token(post):
            return True
        waited = post.message is None or self._ticks_due[post.race.contest] > _TICKS_FOR_OTHERS
        return waited and self._can_reach(post)

    def _can_reach(self, post: RacePost) -> bool:
        if post.setup.by_channel or self._post_token(post):
            return True
        return post.race.stage in (RaceStage.RUNNING, RaceStage.OVER) and bool(
            self._followups(post)
        )

    def _post_token(self, post: RacePost) -> PostToken | None:
        token = self._tokens.posts.get(post.race.contest)
        return token if token and token.message == post.message else None

    def _followups(self, post: RacePost) -> list[discord.Webhook]:
        found = self._tokens.followups(post.channel, (one.player for one in post.race.racers))
        token = self._post_token(post)
        return [*found, token.followup] if token else found

    def _begin(self, post: RacePost, delay: float) -> None:
        contest = post.race.contest
        task = self._under_way[contest] = asyncio.create_task(self._attempt(post, delay))
        task.add_done_callback(lambda _: self._under_way.pop(contest))

    async def _attempt(self, post: RacePost, delay: float) -> None:
        """One race's trouble must not cost the others their posts."""
        await asyncio.sleep(delay)
        try:
            with in_language(post.race.language):
                await (self._close(post) if post.race.over else self._show(post))
        except (StorageError, *UNDELIVERED) as error:
            log.warning("A race's post will be tried again: %s", str(error) or type(error).__name__)
        except Exception:
            log.exception("A race's post failed.")

    async def _show(self, post: RacePost) -> None:
        message, shown = race_post(post.race), False
        try:
            shown = await self._edit(post, message) or await self._post_anew(post, message)
        finally:
            if not shown:
                await self._games.race_posts.not_shown(post.race.contest)

    async def _close(self, post: RacePost) -> None:
        race, games = post.race, self._games
        await self._edit(post, race_post(race))
        if race.stage is not RaceStage.OVER or not race.racers or await self._announce(post):
            await games.race_posts.finish(race.contest)

    async def _edit(self, post: RacePost, message: Message) -> bool:
        """By its token first: such edits do not count towards the bot's own rate limit."""
        contest = post.race.contest
        if post.channel is None or post.message is None or post.message in self._deleted:
            return True
        token = self._post_token(post)
        try:
            if token:
                await token.edit(message)
            elif post.setup.by_channel:
                channel = self._client.get_partial_messageable(post.channel)
                await channel.get_partial_message(post.message).edit(**message.to_edit())
            else:
                return False
        except discord.HTTPException as error:
            if passing(error) or error.code == EDITED_TOO_OFTEN:
                raise
            log.info("A race's post cannot be edited (%s).", error.code)
            if error.code == DELETED:  # somebody wanted it gone, so it is not posted again
                self._deleted.add(post.message)
                return True
            if token:
                self._tokens.posts.pop(contest, None)
                return await self._edit(post, message)
            await self._games.race_posts.shut_out(contest)
            return False
        return True

    async def _post_anew(self, post: RacePost, message: Message) -> bool:
        """For a post whose token is lost. A token can edit only what it has sent."""
        race = post.race
        token = await self._follow_up(post, message) if race.stage is RaceStage.RUNNING else None
        if token and post.channel:
            self._tokens.posts[race.contest] = token
            await self._games.race_posts.posted(
                race.contest, post.channel, token.message, race.language, by_channel=False
            )
        return token is not None

    async def _announce(self, post: RacePost) -> bool:
        """False if it has to wait for another token."""
        games, contest = self._games, post.race.contest
        closing = drawn(await result(games, post.race))
        if post.setup.by_channel and post.channel and post.message:
            if await announce(self._client, games, contest, post.channel, post.message, closing):
                return True
            await games.race_posts.shut_out(contest)
        # A follow-up cannot be looked for, so one that may have been sent is not sent again.
        if not await games.challenges.begin_announcing(contest):
            return True
        if await self._follow_up(post, closing):
            return True
        await games.challenges.not_announced(contest)
        return False

    async def _follow_up(self, post: RacePost, message: Message) -> PostToken | None:
        """A race against the bot has no audience, so its message is for the player alone."""
        private = post.race.strength is not None
        for followup in self._followups(post):
            try:
                sent = await followup.send(**message.to_send(), ephemeral=private, wait=True)
            except discord.HTTPException as error:
                if passing(error):
                    raise
                log.info("A follow-up about a race was refused (%s).", error.code)
                self._tokens.drop(followup)
            else:
                return PostToken(followup, sent.id)
        self._tokens.posts.pop(post.race.contest, None)
        return None
