"""Discord's REST routes, and its rules for who may send or change which message."""

import time
from dataclasses import dataclass

from tests.standin import payloads, registry
from tests.standin.faults import ApiError
from tests.standin.world import (
    AUTOCOMPLETE,
    COMMAND,
    COMPONENT,
    EPHEMERAL,
    LOADING,
    MODAL,
    Attachment,
    Interaction,
    Message,
)

_WEBHOOK = "/webhooks/{application}/{token}"
_MESSAGES = "/channels/{channel}/messages"
# Each name is a method of `Rest`, and what `Faults` and `Request.route` call the route.
ROUTES = {
    "me": ("GET", "/users/@me"),
    "application": ("GET", "/oauth2/applications/@me"),
    "gateway": ("GET", "/gateway/bot"),
    "commands": ("GET", "/applications/{application}/commands"),
    "sync": ("PUT", "/applications/{application}/commands"),
    "callback": ("POST", "/interactions/{interaction}/{token}/callback"),
    "followup": ("POST", _WEBHOOK),
    "get_reply": ("GET", _WEBHOOK + "/messages/{message}"),
    "edit_reply": ("PATCH", _WEBHOOK + "/messages/{message}"),
    "delete_reply": ("DELETE", _WEBHOOK + "/messages/{message}"),
    "open_direct": ("POST", "/users/@me/channels"),
    "get_guild": ("GET", "/guilds/{guild}"),
    "get_channel": ("GET", "/channels/{channel}"),
    "send_message": ("POST", _MESSAGES),
    "list_messages": ("GET", _MESSAGES),
    "get_message": ("GET", _MESSAGES + "/{message}"),
    "edit_message": ("PATCH", _MESSAGES + "/{message}"),
    "delete_message": ("DELETE", _MESSAGES + "/{message}"),
}
_CALLBACKS = {
    COMMAND: (4, 5, 9),
    COMPONENT: (4, 5, 6, 7, 9),
    AUTOCOMPLETE: (8,),
    MODAL: (4, 5, 6, 7),
}
_TOKEN_SECONDS = 15 * 60
_USER_INSTALL_FOLLOWUPS = 5
_NONCE_SECONDS = 180


@dataclass
class Call:
    """A request, read."""

    path: dict
    body: object
    files: dict  # by number: (name, bytes)
    interaction: Interaction | None
    query: dict


class Rest:
    def __init__(self, discord):
        self._discord = discord

    def me(self, call):
        return payloads.user(self._discord.bot)

    def application(self, call):
        return payloads.application(self._discord)

    def gateway(self, call):
        gateway = self._discord.gateway
        limit = {
            "total": 1000,
            "remaining": max(0, 1000 - gateway.logins),
            "reset_after": 86_400_000,
            "max_concurrency": gateway.max_concurrency,
        }
        url = self._discord.url.replace("http", "ws") + "/gateway/bot"
        return {"url": url, "shards": gateway.recommended_shards, "session_start_limit": limit}

    def commands(self, call):
        translated = call.query.get("with_localizations", "").lower() in ("true", "1")
        return registry.listed(self._discord, with_localizations=translated)

    def sync(self, call):
        registry.overwrite(self._discord, call.body)
        return registry.listed(self._discord, with_localizations=True)

    def callback(self, call):
        event, kind, data = call.interaction, call.body["type"], call.body.get("data") or {}
        if event and (event.callback or event.used_up):
            raise ApiError(event.used_up or 40060)
        if event is None or event.age > event.deadline:
            raise ApiError(10062)
        if kind not in _CALLBACKS[event.kind] or (kind in (6, 7) and event.source is None):
            raise self._discord.violation(f"Callback {kind} to an interaction of type {event.kind}")

        if kind in (4, 5):
            event.original = self._post(event.place, data, call.files, event, loading=kind == 5)
        elif kind in (6, 7):
            source = event.place.history[event.source.id]
            event.original = self._edit(source, data, call.files) if kind == 7 else source
        elif kind == 8:
            event.choices = data["choices"]
        else:
            event.modal = data
        event.note_acknowledged(kind)
        if not event.deferred:
            event.note_answered(event.original)
        if "with_response" not in call.query:
            return None

        result = {
            "interaction": {"id": str(event.id), "type": event.kind},
            "resource": {"type": kind},
        }
        if event.original and kind != 6:
            result["interaction"] |= {
                "response_message_id": str(event.original.id),
                "response_message_loading": event.original.loading,
                "response_message_ephemeral": event.original.ephemeral,
            }
        if kind in (4, 7):
            result["resource"]["message"] = self._json(event.original)
        return result

    def followup(self, call):
        event = self._with_live_token(call)
        original = event.original
        if original and original.loading and not original.deleted:
            # It takes the place of "thinking...", and is as public or private as that was.
            message = self._edit(original, call.body, call.files)
        elif not event.place.bot_present and len(event.followups) >= _USER_INSTALL_FOLLOWUPS:
            raise ApiError(40094)
        else:
            message = self._post(event.place, call.body, call.files, event)
            event.followups.append(message)
        event.note_answered(message)
        return self._json(message)

    def get_reply(self, call):
        return self._json(self._reply(call))

    def edit_reply(self, call):
        message = self._edit(self._reply(call), call.body, call.files)
        call.interaction.note_answered(message)
        return self._json(message)

    def delete_reply(self, call):
        self._reply(call).deleted = True

    def open_direct(self, call):
        user = self._discord.users.get(int(call.body["recipient_id"]))
        if user is None:
            raise ApiError(10013)
        return payloads.channel(self._discord.direct(user))

    def get_guild(self, call):
        for first in self._discord.servers:
            if first.guild_id == int(call.path["guild"]):
                return payloads.guild(first, self._discord.bot)
        raise ApiError(10004)

    def get_channel(self, call):
        """Its last message may have been deleted since."""
        place = self._place(call)
        public = [str(sent.id) for sent in place.history.values() if not sent.ephemeral]
        return payloads.channel(place) | {"last_message_id": public[-1] if public else None}

    def send_message(self, call):
        place = self._place(call)
        if place.recipient and not place.recipient.accepts_direct_messages:
            raise ApiError(50007)
        allowed = place.bot_permissions
        if not (allowed.send_messages_in_threads if place.parent else allowed.send_messages):
            raise ApiError(50013)
        if place.locked and not allowed.manage_threads:
            raise ApiError(160005)
        place.archived = False
        nonce = call.body.get("nonce")
        if nonce is not None and call.body.get("enforce_nonce"):
            for earlier in place.messages:
                if earlier.nonce == nonce and time.monotonic() - earlier.sent_at < _NONCE_SECONDS:
                    return self._json(earlier)
        message = self._post(place, call.body, call.files)
        message.nonce = nonce
        return self._json(message)

    def list_messages(self, call):
        """Newest first. Without Read Message History the list is empty, and that is no error."""
        place, query = self._place(call), call.query
        after, before = int(query.get("after", 0)), int(query.get("before", 1 << 63))
        limit = int(query.get("limit", 50))
        found = [m for m in place.messages if not m.ephemeral and after < m.id < before]
        if not place.bot_permissions.read_message_history:
            found = []
        found = found[:limit] if "after" in query else found[-limit:]
        return [self._json(message) for message in reversed(found)]

    def get_message(self, call):
        if not self._place(call).bot_permissions.read_message_history:
            raise ApiError(50001)
        return self._json(self._message(call))

    def edit_message(self, call):
        return self._json(self._edit(self._message(call, changing=True), call.body, call.files))

    def delete_message(self, call):
        self._message(call, changing=True).deleted = True

    def _with_live_token(self, call):
        event = call.interaction
        outlives = event and event.used_up and self._discord.faults.token_outlives_refusal
        if event is None or (event.callback is None and not outlives):
            raise ApiError(10015)
        if event.token_expired or event.age > _TOKEN_SECONDS:
            raise ApiError(50027)
        return event

    def _reply(self, call):
        event, wanted = self._with_live_token(call), call.path["message"]
        if wanted == "@original":
            message = event.original
        else:
            reachable = filter(None, (event.original, *event.followups))
            message = next((m for m in reachable if str(m.id) == wanted), None)
        if message is None or message.deleted:
            raise ApiError(10008)
        return message

    def _place(self, call):
        place = self._discord.places.get(int(call.path["channel"]))
        if place is None or place.deleted:
            raise ApiError(10003)
        if not place.bot_present or not place.bot_permissions.view_channel:
            raise ApiError(50001)
        return place

    def _message(self, call, changing=False):
        place = self._place(call)
        message = place.history.get(int(call.path["message"]))
        if message is None or message.deleted or message.ephemeral:
            raise ApiError(10008)
        if changing and place.archived:
            raise ApiError(50083)
        return message

    def _post(self, place, data, files, origin=None, loading=False):
        message = Message(place, origin, flags=data.get("flags") or 0)
        if origin and (place.forces_private or origin.forced_private):
            message.flags |= EPHEMERAL
        if loading:
            message.flags |= LOADING
        else:
            self._fill(message, data, files)
        place.history[message.id] = message
        return message

    def _edit(self, message, data, files):
        if message.deleted:
            raise ApiError(10008)
        self._fill(message, data, files)
        message.flags &= ~LOADING
        message.edits += 1
        return message

    def _fill(self, message, data, files):
        """Change the fields that `data` names, all or none. Lists are replaced, for snapshots."""
        if files and not message.place.bot_permissions.attach_files:
            raise ApiError(50013)
        new = {
            "content": data.get("content", message.content) or "",
            "embeds": data.get("embeds", message.embeds) or [],
            "components": data.get("components", message.components) or [],
            "attachments": self._attachments(message, data, files),
        }
        if not any(new.values()):
            raise self._discord.violation("An empty message", code=50006)
        vars(message).update(new, allowed_mentions=data.get("allowed_mentions"))

    def _attachments(self, message, data, files):
        """Those that are listed stay, or all when there is no list; uploads are added."""
        listed = {int(entry["id"]): entry for entry in data.get("attachments") or ()}
        kept = [a for a in message.attachments if "attachments" not in data or a.id in listed]
        if unknown := set(listed) - set(files) - {attachment.id for attachment in kept}:
            raise self._discord.violation(f"Attachments {unknown} are listed and do not exist")
        for number, (name, content) in files.items():
            description = listed.get(number, {}).get("description")
            stored = content if self._discord.keep_bodies else b""
            kept.append(Attachment(name, description, len(content), stored))
        return kept

    def _json(self, message):
        return payloads.message(message, self._discord.bot)
