"""The stand-in's things as the JSON that Discord sends."""

from tests.standin.world import COMMAND

_LONG_AGO = "2020-01-01T00:00:00+00:00"


def user(who):
    return {
        "id": str(who.id),
        "username": who.name.lower(),
        "global_name": who.name,
        "discriminator": "0",
        "avatar": None,
        "bot": who.bot,
    }


def member(who, permissions):
    return {
        "user": user(who),
        "roles": [],
        "flags": 0,
        "joined_at": _LONG_AGO,
        "permissions": str(permissions.value),
    }


def role(which):
    return {
        "id": str(which.id),
        "name": which.name,
        "permissions": "0",
        "position": 1,
        "mentionable": which.mentionable,
    }


def application(discord):
    return {
        "id": str(discord.bot.id),
        "name": discord.bot.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(discord.bot),
        "verify_key": "0" * 64,
        "flags": 0,
        "integration_types_config": {"0": {}, "1": {}} if discord.user_install else {"0": {}},
    } | discord.portal


def channel(place):
    payload = {"id": str(place.id), "type": place.kind.value}
    if place.guild_id is None:
        return payload | {"recipients": [user(place.recipient)] if place.recipient else []}
    payload |= {"guild_id": str(place.guild_id), "name": "cards", "position": 0}
    if place.parent:
        payload |= {
            "parent_id": str(place.parent.id),
            "owner_id": str(place.guild_id),
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {
                "archived": place.archived,
                "locked": place.locked,
                "auto_archive_duration": 60,
                "archive_timestamp": _LONG_AGO,
            },
        }
    return payload


def guild(place, bot, roles=()):
    """The server whose first channel is `place`."""
    everyone = {
        "id": str(place.guild_id),
        "name": "@everyone",
        "permissions": str(place.bot_permissions.value),
    }
    return {
        "id": str(place.guild_id),
        "name": "Card room",
        "unavailable": False,
        "preferred_locale": place.guild_locale,
        "member_count": 2,
        "roles": [everyone, *(role(one) for one in roles if one.guild_id == place.guild_id)],
        "channels": [channel(place)],
        "members": [member(bot, place.bot_permissions)],
    }


def message(sent, bot):
    payload = {
        "id": str(sent.id),
        "channel_id": str(sent.place.id),
        "type": 20 if sent.origin and sent.origin.kind == COMMAND else 0,
        "author": user(bot),
        "content": sent.content,
        "embeds": sent.embeds,
        "components": sent.components,
        "attachments": [_attachment(attachment) for attachment in sent.attachments],
        "flags": sent.flags,
        "timestamp": _LONG_AGO,
        "edited_timestamp": _LONG_AGO if sent.edits else None,
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
    }
    if sent.nonce is not None:
        payload["nonce"] = sent.nonce
    if sent.origin:
        payload["webhook_id"] = payload["application_id"] = str(bot.id)
        payload["interaction_metadata"] = {
            "id": str(sent.origin.id),
            "type": sent.origin.kind,
            "user": user(sent.origin.user),
            "authorizing_integration_owners": _installers(sent.origin),
        }
    return payload


def interaction(event, data, permissions, bot):
    place = event.place
    claimed = place.bot_permissions if place.app_permissions is None else place.app_permissions
    payload = {
        "id": str(event.id),
        "application_id": str(bot.id),
        "type": event.kind,
        "token": event.token,
        "version": 1,
        "data": data,
        "channel_id": str(place.id),
        "channel": channel(place),
        "app_permissions": str(claimed.value),
        "authorizing_integration_owners": _installers(event),
        "context": context(place),
        "locale": event.locale,
        "entitlements": [],
        "attachment_size_limit": 10 * 1024 * 1024,
    }
    if event.source:
        payload["message"] = message(event.source, bot)
    if place.guild_id is None:
        return payload | {"user": user(event.user)}
    return payload | {
        "guild_id": str(place.guild_id),
        "guild": {"id": str(place.guild_id), "locale": place.guild_locale, "features": []},
        "guild_locale": place.guild_locale,
        "member": member(event.user, permissions),
    }


def context(place):
    """0 in a server, 1 in the bot's own direct messages, 2 in anyone else's."""
    return 0 if place.guild_id else 1 if place.bot_present else 2


def _installers(event):
    if event.place.bot_present:
        return {"0": str(event.place.guild_id or 0)}
    return {"1": str(event.user.id)}


def _attachment(attachment):
    url = f"attachment://{attachment.filename}"  # deliberately nowhere that can be fetched
    return {
        "id": str(attachment.id),
        "filename": attachment.filename,
        "description": attachment.description,
        "size": attachment.size,
        "url": url,
        "proxy_url": url,
    }
