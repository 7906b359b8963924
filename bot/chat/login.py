"""Logging in to Discord: checking a token, inviting the bot, and pacing logins."""

import asyncio
import contextlib
from collections.abc import Iterator

import aiohttp
import discord

# Interactions need no permission. These let the bot show a picture, and post or remove its own
# boards, in channels and threads.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
_CHECK_SECONDS = 20
_DAY = 86_400
_AUTHENTICATION_FAILED = 4004
_BAD_SHARDS = (4010, 4011)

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
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise TokenRejectedError from error
        advice = "Check SHARD_COUNT, or unset it." if error.code in _BAD_SHARDS else "Try again."
        raise ConnectionFailedError(
            f"Discord closed the connection with code {error.code}. {advice}"
        ) from error
    except discord.HTTPException as error:
        raise ConnectionFailedError(
            f"Discord answered with HTTP status {error.status}. Try again in a few minutes."
        ) from error
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound) as error:
        raise ConnectionFailedError(
            f"Discord cannot be reached ({str(error) or 'no answer'}). "
            "Check this machine's network, and try again."
        ) from error


async def check_token(token: str) -> discord.AppInfo:
    """The token's application. The gateway is not opened, so this spends no login."""
    with plain_errors():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await asyncio.wait_for(client.login(token), _CHECK_SECONDS)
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


def login_gap(limits: discord.SessionStartLimits, shards: int) -> float:
    """The seconds to leave between two starts, each of which spends a login for each shard.

    Discord resets the token of a bot that spends all of a day's logins, as a crash loop would.
    Its own count is used, since that covers every process and survives a wiped disk. The first
    quarter is free; the rest, less a reserve, is spread over the time until the count resets.
    """
    if limits.remaining - shards >= limits.total * 3 / 4:
        return 0
    spare = limits.remaining - limits.total / 20
    starts_left = max(1, spare // shards)
    return max(limits.reset_after / 1000 / starts_left, _DAY * shards / limits.total)
