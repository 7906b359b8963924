"""Keeping Discord's list of commands the same as the bot's.

The requests are made by hand, since `tree.fetch_commands` leaves out translations and `tree.sync`
leaves out the Entry Point, without which Discord refuses the list (50240).
"""

import logging
from typing import Any, NamedTuple

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where
from discord.http import Route

from bot.chat.connection.login import allows_user_install
from bot.words.languages import find
from render.language import ENGLISH, Phrase, speaking

log = logging.getLogger(__name__)

_Payload = dict[str, Any]
_PATH = "/applications/{application_id}/commands"
_ENTRY_POINT = 4
_ENTRY_POINT_LEFT_OUT = 50240
# What the bot decides about a command, an option or a choice. Discord adds more of its own.
_DECIDED = (
    *("type", "name", "description", "name_localizations", "description_localizations"),
    *("options", "choices", "value", "required", "autocomplete", "channel_types"),
    *("min_value", "max_value", "min_length", "max_length"),
    *("default_member_permissions", "contexts", "integration_types", "nsfw"),
)


class CommandDifferences(NamedTuple):
    """The names of the commands that Discord lacks, has in another form, or should not have."""

    missing: list[str]
    changed: list[str]
    extra: list[str]

    def __bool__(self) -> bool:
        return any(self)

    def __str__(self) -> str:
        kinds = zip(("missing", "out of date", "not this bot's"), self, strict=True)
        return "; ".join(f"{kind}: /{', /'.join(names)}" for kind, names in kinds if names)


def offer(tree: app_commands.CommandTree[Any], *, to_users: bool) -> None:
    tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=to_users)
    tree.allowed_contexts = app_commands.AppCommandContext(
        guild=True, dm_channel=True, private_channel=to_users
    )


async def compare(tree: app_commands.CommandTree[Any]) -> CommandDifferences:
    """What `sync` would change. This changes nothing at Discord."""
    theirs = await _fetch(tree.client)
    found = [_differences(await _ours(tree, way), theirs) for way in _ways(tree.client)]
    return found[0] if all(found) else CommandDifferences([], [], [])


async def sync(tree: app_commands.CommandTree[Any]) -> None:
    *uncertain, last = _ways(tree.client)
    for to_users in uncertain:
        try:
            return await _overwrite(tree, to_users)
        except discord.HTTPException as error:
            # Discord refuses the whole list when the application has no user install.
            if error.status != 400:
                raise
    return await _overwrite(tree, last)


def _ways(client: discord.Client) -> list[bool]:
    """Whether to offer the commands to user installs: both ways, if Discord does not say."""
    application = client.application
    if application and application.user_integration_config is not None:
        return [True]
    return [True, False] if application is None or allows_user_install(application) else [False]


async def _overwrite(tree: app_commands.CommandTree[Any], to_users: bool) -> None:
    client, ours = tree.client, await _ours(tree, to_users)
    theirs = await _fetch(client)
    if not _differences(ours, theirs):
        return
    route = Route("PUT", _PATH, application_id=client.application_id)
    try:
        await client.http.request(route, json=ours + _entry_points(theirs))
    except discord.HTTPException as error:
        if error.code != _ENTRY_POINT_LEFT_OUT:
            raise
        # Activities was turned on since the list was read.
        await client.http.request(route, json=ours + _entry_points(await _fetch(client)))
    log.info("Updated %d slash commands.", len(ours))


async def _ours(tree: app_commands.CommandTree[Any], to_users: bool) -> list[_Payload]:
    offer(tree, to_users=to_users)
    if translator := tree.translator:
        return [await one.get_translated_payload(tree, translator) for one in tree.get_commands()]
    return [command.to_dict(tree) for command in tree.get_commands()]


async def _fetch(client: discord.Client) -> list[_Payload]:
    route = Route("GET", _PATH, application_id=client.application_id)
    return list(await client.http.request(route, params={"with_localizations": "true"}))


def _entry_points(theirs: list[_Payload]) -> list[_Payload]:
    kept = []
    for command in theirs:
        if command.get("type") == _ENTRY_POINT:
            own = {key: command[key] for key in ("id", "handler") if key in command}
            kept.append(_decided(command) | own)
    return kept


def _differences(ours: list[_Payload], theirs: list[_Payload]) -> CommandDifferences:
    wanted, held = _by_name(ours), _by_name(theirs)
    return CommandDifferences(
        missing=[key[0] for key in wanted if key not in held],
        changed=[key[0] for key in wanted if key in held and wanted[key] != held[key]],
        extra=[key[0] for key in held if key not in wanted and key[1] != _ENTRY_POINT],
    )


def _by_name(commands: list[_Payload]) -> dict[tuple[str, int], _Payload]:
    return {(one["name"], one.get("type", 1)): _decided(one) for one in commands}


def _decided(part: _Payload) -> _Payload:
    """In one spelling: Discord leaves out defaults, and gives permissions as text."""
    decided: _Payload = {}
    for key in _DECIDED:
        value = part.get(key)
        if value is None or value is False or value in ([], {}):
            continue
        if key in ("options", "choices"):
            value = [_decided(inner) for inner in value]
        elif key == "default_member_permissions":
            value = int(value)
        elif isinstance(value, list):
            value = sorted(value)
        decided[key] = value
    return decided


# Names stay as they are, so that "/deal" means the same in every sentence and every server.
_TRANSLATED = {
    Where.command_description,
    Where.group_description,
    Where.parameter_description,
    Where.choice_name,
}


class CommandTranslator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        catalogue = find(locale.value).catalogue
        if catalogue is ENGLISH or context.location not in _TRANSLATED:
            return None
        with speaking(catalogue):
            return str(string.extras.get("say", Phrase(string.message))())
