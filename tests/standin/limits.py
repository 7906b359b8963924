"""What Discord refuses in a request's body.

The documented limits are always checked. So is Discord's OpenAPI description, when
`DISCORD_OPENAPI` names a copy of it.
"""

import functools
import json
import os
import re
from collections import Counter
from pathlib import Path

ROW, BUTTON, MENU, TEXT_INPUT, LABEL = 1, 2, 3, 4, 18
_COMMAND_NAME = r"[-'\w\u0900-\u097f\u0e00-\u0e7f]{1,32}"  # with Devanagari and Thai
_COMPONENTS_V2 = 1 << 15
_CALLBACK_SCHEMAS = {
    4: "CreateMessageInteractionCallbackRequest",
    5: "CreateMessageInteractionCallbackRequest",
    6: "UpdateMessageInteractionCallbackRequest",
    7: "UpdateMessageInteractionCallbackRequest",
    8: "ApplicationCommandAutocompleteCallbackRequest",
    9: "ModalInteractionCallbackRequest",
}
_MESSAGE_SCHEMAS = {
    r"POST /webhooks/[^/]+/[^/]+": "IncomingWebhookRequestPartial",
    r"PATCH /webhooks/[^/]+/[^/]+/messages/[^/]+": "IncomingWebhookUpdateRequestPartial",
    r"POST /channels/[^/]+/messages": "MessageCreateRequest",
    r"PATCH /channels/[^/]+/messages/[^/]+": "MessageEditRequestPartial",
}


class InvalidBodyError(AssertionError):
    """Discord would answer 50035."""


def check_body(method, path, body):
    """Raise `InvalidBodyError` unless Discord would take this JSON body (or `payload_json`).

    `path` is as sent, such as `/interactions/1/abc/callback`. Requests with no body, and routes
    that carry no message, answer or commands, pass.
    """
    if body is None:
        return
    request = f"{method.upper()} {re.sub(r'^/api/v[0-9]+', '', path.partition('?')[0])}"
    if re.fullmatch(r"POST /interactions/[^/]+/[^/]+/callback", request):
        schema = _CALLBACK_SCHEMAS.get(body.get("type"))
        problems = [*_callback(body), *_against(schema, body)]
    elif re.fullmatch(r"PUT /applications/[^/]+(/guilds/[^/]+)?/commands", request):
        problems = [*_count("commands", body, 100), *_unique("command", _all(body, "name"))]
        for command in body:
            problems += [*_command(command), *_against("ApplicationCommandUpdateRequest", command)]
    else:
        schemas = [name for at, name in _MESSAGE_SCHEMAS.items() if re.fullmatch(at, request)]
        problems = [*_message(body), *_against(schemas[0], body)] if schemas else []
    if problems:
        raise InvalidBodyError(f"{request}: {'; '.join(problems)}")


def walk(components):
    """Every component, nested ones too."""
    for component in components or ():
        yield component
        yield from walk(component.get("components"))
        yield from walk([component[key] for key in ("component", "accessory") if key in component])


def _callback(body):
    kind, data = body.get("type"), body.get("data") or {}
    if kind in (4, 7):
        yield from _message(data)
    elif kind == 8:
        yield from _choices(data.get("choices", []))
    elif kind == 9:
        yield from _length("modal title", data.get("title"), 45, least=1)
        yield from _length("custom_id", data.get("custom_id"), 100, least=1)
        yield from _count("modal fields", data.get("components"), 5, least=1)
        yield from _components(data.get("components"))
    elif kind not in (5, 6):
        yield f"unknown callback type {kind}"


def _message(data):
    yield from _length("content", data.get("content"), 2000)
    yield from _length("nonce", str(data.get("nonce", "")), 25)
    yield from _count("attachments", data.get("attachments"), 10)
    for attachment in data.get("attachments") or ():
        yield from _length("alt text", attachment.get("description"), 1024)
    yield from _embeds(data.get("embeds") or [])
    components = data.get("components") or []
    if (data.get("flags") or 0) & _COMPONENTS_V2:
        yield from _count("components", list(walk(components)), 40)
    else:
        yield from _count("rows", components, 5)
        if any(component["type"] != ROW for component in components):
            yield "a component outside a row"
    yield from _components(components)


def _embeds(embeds):
    yield from _count("embeds", embeds, 10)
    texts = []
    for embed in embeds:
        fields = embed.get("fields") or []
        yield from _count("embed fields", fields, 25)
        texts += [
            ("embed title", embed.get("title"), 256),
            ("embed description", embed.get("description"), 4096),
            ("embed footer", (embed.get("footer") or {}).get("text"), 2048),
            ("embed author", (embed.get("author") or {}).get("name"), 256),
            *(("field name", field.get("name"), 256) for field in fields),
            *(("field value", field.get("value"), 1024) for field in fields),
        ]
    for what, text, most in texts:
        yield from _length(what, text, most)
    yield from _length("embed text", "".join(text or "" for _, text, _ in texts), 6000)


def _components(components):
    everything = list(walk(components))
    yield from _unique("custom_id", _all(everything, "custom_id"))
    for part in everything:
        if "custom_id" in part:
            yield from _length("custom_id", part["custom_id"], 100, least=1)
        if part["type"] == ROW:
            yield from _count("components in a row", part["components"], 5, least=1)
            if len(part["components"]) > 1 and set(_all(part["components"], "type")) != {BUTTON}:
                yield "a menu or field shares its row"
        elif part["type"] == BUTTON:
            yield from _length("label", part.get("label"), 80, least=int(not part.get("emoji")))
        elif part["type"] == MENU:
            yield from _menu(part)
        elif part["type"] in (TEXT_INPUT, LABEL):
            yield from _length("field label", part.get("label"), 45)
            yield from _length("placeholder", part.get("placeholder"), 100)


def _menu(menu):
    options = menu.get("options") or []
    yield from _length("placeholder", menu.get("placeholder"), 150)
    yield from _count("menu options", options, 25, least=1)
    yield from _unique("option value", _all(options, "value"))
    for option in options:
        yield from _length("option label", option.get("label"), 100, least=1)
        yield from _length("option value", option.get("value"), 100, least=1)
        yield from _length("option description", option.get("description"), 100)


def _choices(choices):
    yield from _count("choices", choices, 25)
    for choice in choices:
        for said in _in_every_language(choice, "name"):
            yield from _length("choice name", said, 100, least=1)
        yield from _length("choice value", str(choice.get("value")), 100)


def _command(command):
    """A command, or one of its options: they share their limits."""
    name, options = command["name"], command.get("options") or []
    for said in _in_every_language(command, "name"):
        if not re.fullmatch(_COMMAND_NAME, said) or said != said.lower():
            yield f"bad name {said!r}"
    for said in _in_every_language(command, "description"):
        yield from _length(f"description of {name}", said, 100, least=1)
    yield from _unique(f"option of {name}", _all(options, "name"))
    yield from _choices(command.get("choices") or [])
    yield from _count(f"options of {name}", options, 25)
    required = [bool(option.get("required")) for option in options]
    if required != sorted(required, reverse=True):
        yield f"{name} has a required option after an optional one"
    for option in options:
        yield from _command(option)


def _in_every_language(part, key):
    return [part.get(key), *(part.get(f"{key}_localizations") or {}).values()]


def _all(parts, key):
    return [part[key] for part in parts if key in part]


def _length(what, text, most, least=0):
    if not least <= len(text or "") <= most:
        yield f"{what} has {len(text or '')} characters, not {least} to {most}"


def _count(what, items, most, least=0):
    if not least <= len(items or ()) <= most:
        yield f"{len(items or ())} {what}, not {least} to {most}"


def _unique(what, values):
    return (f"{what} {value!r} is repeated" for value, n in Counter(values).items() if n > 1)


def _against(schema, body):
    path = os.environ.get("DISCORD_OPENAPI")
    if not path or schema is None:
        return
    for error in _validator(path, schema).iter_errors(_with_text_ids(body)):
        # Of the alternatives that failed, name the one that got furthest.
        while causes := [c for branch in getattr(error.kind, "context", ()) for c in branch]:
            error = max(causes, key=lambda cause: len(cause.instance_path))
        where = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in error.instance_path)
        yield f"{where}: {error.message[:200]}"


def _with_text_ids(body):
    """discord.py sends some ids as numbers, which Discord takes. Its schema has only text."""
    if isinstance(body.get("data"), dict):
        return body | {"data": _with_text_ids(body["data"])}
    if roles := (body.get("allowed_mentions") or {}).get("roles"):
        body = body | {"allowed_mentions": body["allowed_mentions"] | {"roles": [*map(str, roles)]}}
    if body.get("components"):
        body = body | {"components": [_with_text_ids(part) for part in body["components"]]}
    if chosen := body.get("default_values"):
        body = body | {"default_values": [one | {"id": str(one["id"])} for one in chosen]}
    if body.get("attachments"):
        return body | {"attachments": [a | {"id": str(a.get("id"))} for a in body["attachments"]]}
    return body


@functools.cache
def _validator(path, schema):
    # Imported here so that it is not counted in the memory of a launched bot.
    from jsonschema_rs import Draft202012Validator

    return Draft202012Validator(
        {"$ref": f"#/components/schemas/{schema}", "components": _schemas(path)}
    )


@functools.cache
def _schemas(path):
    return json.loads(Path(path).read_bytes())["components"]
