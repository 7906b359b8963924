"""A screen as the page gets it. The page lays its blocks out, and sends a choice's request back."""

import base64
import re
from collections.abc import Iterable
from typing import assert_never

from bot.screens.controls import Control, dotted
from bot.screens.screen import (
    Button,
    Copy,
    Download,
    Entries,
    Field,
    Figures,
    Grid,
    Group,
    Items,
    Menu,
    Note,
    Part,
    Picture,
    Screen,
    Style,
    timestamp,
)
from bot.web.requests import Json

_EMPHASIS = {Style.GREY: "plain", Style.BLUE: "main", Style.GREEN: "main", Style.RED: "grave"}
_MARKUP = re.compile(r"\\(.)|(\*\*|`)|<t:([0-9]+):([dfR])>|([^\\*`<]+|.)", re.DOTALL)
_TAGS = {"**": "strong", "`": "code"}


def sheet(screen: Screen) -> Json:
    parts = [Note(screen.subtitle), *screen.parts] if screen.subtitle else screen.parts
    blocks = [block for part in parts for block in _blocks(part)]
    grave = any(one["emphasis"] == "grave" for block in blocks for one in block.get("choices", ()))
    return {
        "title": screen.title,
        "blocks": blocks,
        "question": grave,
        "device": screen.with_device_settings,
    }


def choice(button: Button, detail: str = "", *, chosen: bool = False) -> Json:
    return {
        "label": button.label,
        "detail": detail,
        "ask": request(button.control),
        "emphasis": "chosen" if chosen else _EMPHASIS[button.style],
        "on": button.on,
    }


def image(picture: Picture) -> Json:
    source = f"data:image/png;base64,{base64.b64encode(picture.draw()).decode()}"
    return {"kind": "image", "source": source, "text": picture.description}


def spans(text: str) -> list[Json]:
    """Markup as pieces of plain text, so that the page never reads any."""
    found: list[Json] = []
    tag = ""
    for escaped, mark, seconds, form, words in _MARKUP.findall(text):
        if mark:
            tag = "" if tag else _TAGS[mark]
        elif seconds:
            found.append({"seconds": int(seconds), "form": form})
        elif found and found[-1].get("tag") == tag:
            found[-1]["text"] += escaped + words
        else:
            found.append({"tag": tag, "text": escaped + words})
    return found


def unmarked(text: str) -> str:
    return "".join(span.get("text", "") for span in spans(text))


def _blocks(part: Part) -> list[Json]:
    match part:
        case str():
            return [{"kind": "text", "spans": spans(part)}]
        case Copy(text, label, done):
            return [{"kind": "copy", "text": text, "label": label, "done": done}]
        case Note(text):
            return [{"kind": "note", "spans": spans(text)}]
        case Items(lines):
            return [{"kind": "items", "items": [spans(line) for line in lines]}]
        case Figures(heads, rows) | Grid(heads, rows):
            return [{"kind": "grid", "heads": heads, "rows": rows}]
        case Picture():
            return [image(part)]
        case Field(name, label, options):
            listed = list(options.items()) if options else None
            return [{"kind": "field", "name": name, "text": label, "options": listed}]
        case Entries():
            return _entries(part)
        case Menu():
            return _menu(part)
        case Group(heading, buttons):
            return _choices(map(choice, buttons), heading)
        case Download(label, name, data):
            href = f"data:application/octet-stream;base64,{base64.b64encode(data).decode()}"
            link = {"label": label, "href": href, "download": name, "emphasis": "main", "on": True}
            return _choices([link])
        case list():
            return _choices(map(choice, part))
        case _:
            assert_never(part)


def _choices(choices: Iterable[Json], heading: str = "") -> list[Json]:
    listed = list(choices)
    return [{"kind": "choices", "heading": heading, "choices": listed}] if listed else []


def _menu(menu: Menu) -> list[Json]:
    """There is room to lay every option out."""
    choices = (
        choice(Button(one.label, _with(menu.control, one.args)), one.detail, chosen=one.chosen)
        | {"swatch": one.swatch}
        for one in menu.options
    )
    # In chat a closed menu may be labelled with its chosen option.
    heading = "" if any(one.label == menu.label for one in menu.options) else menu.label
    return _choices(choices, heading) or _blocks(menu.label)


def _entries(part: Entries) -> list[Json]:
    return [
        {
            "kind": "entry",
            "text": entry.name,
            "detail": spans(f"{timestamp(entry.at, 'd')} · {entry.detail}"),
            "choices": [
                choice(Button(offer.label, _with(offer.control, args), offer.style))
                for offer, args in entry.offers.items()
            ],
        }
        for entry in part.entries
    ]


def _with(control: Control, args: Iterable[int]) -> Control:
    return control.with_args(*control.args, *args)


def request(control: Control) -> Json:
    """Numbers that JavaScript would round go as text."""
    return {
        "do": control.verb,
        "round": str(control.subject),
        "revision": control.revision,
        "args": dotted(control.args),
    }
