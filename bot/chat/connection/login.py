"""Logging in to Discord: checking a token, and inviting the bot."""

import contextlib
from collections.abc import Iterator

import discord

from bot.chat.connection.connector import Connector
from bot.chat.connection.outage import FAILURES, diagnose

# Interactions need no permission. These let the bot show a picture, and post or remove its own
# boards, in channels and threads. Reading back tells whether a daily post was sent before a crash.
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,
)
CHECK_SECONDS = 30
"""A check reports a rate limit that is longer than this, the least that discord.py allows."""

_AUTHENTICATION_FAILED = 4004

# Otherwise every start opens with two warnings that voice chat will not work.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class TokenRejectedError(Exception):
    """Discord does not know the token."""


class ConnectionFailedError(Exception):
    """Discord cannot be reached, or turned the bot away. The message is for the host."""


@contextlib.contextmanager
def plain_errors() -> Iterator[None]:
    """Turn the ways in which connecting fails into the two errors above."""
    try:
        yield
    except discord.LoginFailure as error:
        raise TokenRejectedError from error
    except FAILURES as error:
        cause = error.__cause__ if isinstance(error, discord.GatewayNotFound) else error
        closed = (
            isinstance(cause, discord.ConnectionClosed) and cause.code == _AUTHENTICATION_FAILED
        )
        if closed or (isinstance(cause, discord.HTTPException) and cause.status == 401):
            raise TokenRejectedError from error
        raise ConnectionFailedError(diagnose(error).text) from error


async def check_token(token: str) -> discord.AppInfo:
    """The token's application. The gateway is not opened, so this spends no login."""
    with plain_errors():
        async with discord.Client(
            intents=discord.Intents(guilds=True),
            connector=Connector(),
            max_ratelimit_timeout=CHECK_SECONDS,
        ) as client:
            await client.login(token)
            return client.application or await client.application_info()


def allows_user_install(application: discord.AppInfo) -> bool:
    """True as well when Discord does not say: trying is then the only way to know."""
    return (
        application.user_integration_config is not None
        or application.guild_integration_config is None
    )


def invitations(application: discord.AppInfo) -> list[str]:
    """The links that add the bot, as lines for the host."""
    server = discord.utils.oauth_url(application.id, permissions=PERMISSIONS)
    lines = [f"Add {application.name} to a server: {server}"]
    if application.user_integration_config is not None:
        account = discord.utils.oauth_url(application.id, scopes=["applications.commands"])
        lines.append(f"Or to your account, to play anywhere: {account}&integration_type=1")
    return lines


def portal_problems(application: discord.AppInfo) -> list[str]:
    """Switches in the developer portal that keep the bot from working."""
    problems = []
    if application.interactions_endpoint_url:
        problems.append(
            "Commands go to a web address and not to this bot. In the developer portal, "
            "clear Interactions Endpoint URL under General Information."
        )
    if application.bot_require_code_grant:
        problems.append(
            "The invite link will not work. In the developer portal, "
            "turn off Requires OAuth2 Code Grant under Bot."
        )
    return problems
