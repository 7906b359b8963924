"""The first start: getting a token from the host."""

import asyncio
import getpass
import re
import sys
from pathlib import Path

import dotenv

from bot.host import tokens
from bot.host.settings import SettingsError, data_dir, program

# Some terminals wrap whatever is pasted in these.
_PASTE_MARKS = re.compile(r"\x1b\[20[01]~")


def on_terminal() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def instructions() -> str:
    """What to do when there is no token and nobody to ask for one."""
    return f"""\
Spiderbot needs a Discord bot token, and DISCORD_TOKEN is not set.
{tokens.STEPS}
  3. Set DISCORD_TOKEN in the environment, or put DISCORD_TOKEN=<token> in a .env file,
     here or in {data_dir()}.
To play in the terminal with no token: {program()} play"""


def ask_for_token() -> bool:
    """Ask until Discord accepts a token, and save it. False if the host would rather play."""
    print(f"Spiderbot needs a Discord bot token. Getting one takes a minute:\n{tokens.STEPS}")
    print("  3. Paste it here and press Enter. It stays hidden as you paste.")
    print("Or just press Enter, to play in this terminal without Discord.", flush=True)
    while token := tokens.cleaned(_PASTE_MARKS.sub("", getpass.getpass("Token: "))):
        if problem := tokens.mistake(token) or _refusal(token):
            print(problem, flush=True)
        else:
            print(f"Discord accepts the token. It is saved in {save_token(token)}", flush=True)
            return True
    return False


def save_token(token: str) -> Path:
    """Keep the token beside the data, where it is found from any working folder."""
    path = data_dir() / ".env"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
        path.chmod(0o600)
        dotenv.set_key(path, "DISCORD_TOKEN", token, quote_mode="never")
    except OSError as error:
        raise SettingsError(f"The token cannot be saved in {path}: {error.strerror}.") from error
    return path


def _refusal(token: str) -> str | None:
    from bot.chat.connection.login import ConnectionFailedError, TokenRejectedError, check_token

    try:
        asyncio.run(check_token(token))
    except TokenRejectedError:
        if token.count(".") > 2:
            return "That looks like a token pasted twice. Paste it once, though nothing shows."
        return "Discord rejected that token. Choose Reset Token again, and copy all of it."
    except ConnectionFailedError as error:
        return f"{error} The token was not saved."
    return None
