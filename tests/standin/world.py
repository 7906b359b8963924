"""What the stand-in keeps: users, places, messages and interactions."""

import asyncio
import base64
import copy
import itertools
import secrets
import time
from dataclasses import dataclass, field

from discord import ChannelType, Permissions

from tests.standin.limits import BUTTON, MENU, walk

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL = 2, 3, 4, 5
EPHEMERAL, LOADING = 1 << 6, 1 << 7
_EPOCH_MS = 1_420_070_400_000
_serial = itertools.count()


def snowflake():
    """A new id. It holds the present time, which is how a bot tells an interaction's age."""
    return (int(time.time() * 1000) - _EPOCH_MS) << 22 | next(_serial) % (1 << 22)


def everyday_permissions():
    return Permissions(
        view_channel=True,
        send_messages=True,
        send_messages_in_threads=True,
        attach_files=True,
        embed_links=True,
        read_message_history=True,
        use_application_commands=True,
        use_external_apps=True,
    )


class InteractionFailedError(AssertionError):
    """The player was left without an answer."""


@dataclass(eq=False)
class User:
    name: str
    id: int = field(default_factory=snowflake)
    bot: bool = False
    accepts_direct_messages: bool = True


@dataclass(eq=False)
class Role:
    name: str
    guild_id: int
    mentionable: bool = True
    id: int = field(default_factory=snowflake)


@dataclass(eq=False)
class Place:
    """A channel, thread or conversation."""

    kind: ChannelType
    guild_id: int | None = None
    bot_present: bool = True  # False: the bot is there only through a player's own install
    bot_permissions: Permissions = field(default_factory=everyday_permissions)
    app_permissions: Permissions | None = None  # what interactions claim, if not the truth
    forces_private: bool = False
    guild_locale: str = "en-US"
    deleted: bool = False  # set it to delete the channel
    archived: bool = False
    locked: bool = False
    parent: "Place | None" = None
    recipient: User | None = None
    id: int = field(default_factory=snowflake)
    history: dict = field(default_factory=dict, repr=False)  # deleted messages too, by id

    @property
    def messages(self):
        """All that still stand, oldest first, private ones included."""
        return [message for message in self.history.values() if not message.deleted]


@dataclass
class Attachment:
    filename: str
    description: str | None
    size: int
    data: bytes = field(repr=False)
    id: int = field(default_factory=snowflake)


@dataclass(eq=False)
class Message:
    """One of the bot's messages. It changes as the bot edits it."""

    place: Place = field(repr=False)
    origin: "Interaction | None" = field(default=None, repr=False)
    flags: int = 0
    content: str = ""
    embeds: list = field(default_factory=list)
    components: list = field(default_factory=list, repr=False)
    attachments: list = field(default_factory=list)
    allowed_mentions: dict | None = None
    nonce: str | int | None = None
    sent_at: float = field(default_factory=time.monotonic)
    edits: int = 0
    deleted: bool = False  # set it to delete the message as a moderator would
    id: int = field(default_factory=snowflake)

    @property
    def ephemeral(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def loading(self):
        return bool(self.flags & LOADING)

    @property
    def buttons(self):
        return [part for part in walk(self.components) if part["type"] == BUTTON]

    @property
    def labels(self):
        return [button.get("label") for button in self.buttons]

    @property
    def menus(self):
        return [part for part in walk(self.components) if part["type"] == MENU]

    @property
    def text(self):
        """Everything a screen reader would say, apart from the controls."""
        parts = [self.content, *(part.get("content") for part in walk(self.components))]
        for embed in self.embeds:
            parts += [embed.get("title"), embed.get("description")]
            parts += [f"{entry['name']}\n{entry['value']}" for entry in embed.get("fields", [])]
            parts.append(embed.get("footer", {}).get("text"))
        parts += [attachment.description for attachment in self.attachments]
        return "\n".join(filter(None, parts))

    def snapshot(self):
        """The message as it looks now, on a device that will miss later edits."""
        return copy.copy(self)


@dataclass
class Request:
    """One request of the bot's, and what it was told."""

    route: str
    body: object = field(default=None, repr=False)
    status: int | None = None
    code: int | None = None
    size: int = 0  # of its body, in bytes


@dataclass(eq=False)
class Interaction:
    kind: int
    user: User
    place: Place = field(repr=False)
    deadline: float
    source: Message | None = field(default=None, repr=False)  # the message that was tapped
    locale: str = "en-US"
    forced_private: bool = False
    id: int = field(default_factory=snowflake)
    sent_at: float = field(default_factory=time.monotonic)
    requests: list = field(default_factory=list)
    callback: int | None = None  # the type of the first answer
    used_up: int | None = None  # the error for any further callback, after a refused one
    seconds_to_acknowledge: float | None = None
    seconds_to_answer: float | None = None
    original: Message | None = None
    followups: list = field(default_factory=list)
    message: Message | None = None  # the one last sent or edited
    choices: list | None = None
    modal: dict | None = None
    token_expired: bool = False  # set it to skip the fifteen minutes

    def __post_init__(self):
        secret = f"interaction:{self.id}:{secrets.token_hex(24)}"
        self.token = base64.urlsafe_b64encode(secret.encode()).decode().rstrip("=")
        self._acknowledged = asyncio.Event()
        self._answered = asyncio.Event()

    @property
    def age(self):
        return time.monotonic() - self.sent_at

    @property
    def deferred(self):
        return self.callback in (5, 6)

    @property
    def routes(self):
        """The route of each request made with this interaction's token, failed ones too."""
        return [request.route for request in self.requests]

    async def acknowledged(self):
        """Wait for the first answer, which may be a deferral."""
        await self._wait(self._acknowledged, self.deadline - self.age, "was not acknowledged")
        return self

    async def answered(self, seconds=30):
        """Wait until the player has something to look at."""
        await self.acknowledged()
        await self._wait(self._answered, seconds, "was deferred and never answered")
        return self

    def note_acknowledged(self, callback):
        self.callback, self.seconds_to_acknowledge = callback, self.age
        self._acknowledged.set()

    def note_answered(self, message=None):
        self.message = message
        if not self._answered.is_set():
            self.seconds_to_answer = self.age
            self._answered.set()

    async def _wait(self, event, seconds, failure):
        try:
            async with asyncio.timeout(seconds):
                await event.wait()
        except TimeoutError:
            if not event.is_set():
                raise InteractionFailedError(
                    f"{self.user.name}'s interaction {failure}. Requests: {self.requests}"
                ) from None
