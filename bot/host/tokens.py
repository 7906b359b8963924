"""Where a bot token comes from, and what people paste in its place."""

import re
import unicodedata

TOKEN_SHAPE = re.compile(r"[\w-]{20,}\.[\w-]{5,8}\.[\w-]{25,}", re.ASCII)
CURLY_QUOTES = "\u201c\u201d\u201e\u2018\u2019"
PORTAL = "https://discord.com/developers/applications"
STEPS = f"""\
  1. Open {PORTAL} and choose New Application.
  2. On its Bot page, choose Reset Token, then Copy."""
_WHERE = "The token is on the application's Bot page, under Reset Token."
_LOOKALIKES = (
    (r"\d{15,22}", "the application's id"),
    (r"[0-9a-f]{64}", "the application's public key"),
    (r"[\w-]{32}", "the OAuth2 client secret"),
    (r"https?://\S+", "a link"),
)


def cleaned(text: str) -> str:
    """A token without what is often pasted around it.

    >>> cleaned(' "Bot abc.def.ghi" ')
    'abc.def.ghi'
    """
    text = "".join(char for char in text if unicodedata.category(char) != "Cf")
    text = unquoted(re.sub(r"^\s*DISCORD_TOKEN\s*=", "", text))
    return unquoted(re.sub(r"^bot\s+", "", text, flags=re.IGNORECASE)).strip("<>`" + CURLY_QUOTES)


def unquoted(text: str) -> str:
    text = text.strip()
    quoted = len(text) > 1 and text[0] == text[-1] and text[0] in "\"'"
    return text[1:-1].strip() if quoted else text


def mistake(text: str) -> str | None:
    """Why this cannot be a token, or None when only Discord can tell.

    The answer never repeats the text, which may be some other secret.
    """
    if not text.isprintable():
        return (
            "The paste did not work: a control character came instead. "
            "Paste with a right click, Shift+Insert or Ctrl+Shift+V."
        )
    for pattern, what in _LOOKALIKES:
        if re.fullmatch(pattern, text):
            return f"That is {what}, not the bot's token. {_WHERE}"
    if not re.fullmatch(r"[!-~]+", text):
        return f"A token is one word of letters, digits, dots and dashes; that is not. {_WHERE}"
    return None


def rejection(source: str) -> str:
    return (
        f"Discord rejected the token in {source}. Get a new one at {PORTAL} "
        "(Bot, then Reset Token), and put it there as DISCORD_TOKEN."
    )
