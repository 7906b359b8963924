"""A request from the page: a JSON object, of which nothing is trusted."""

import json
from collections.abc import Container
from typing import Any

from bot.model.rounds import Seen

Json = dict[str, Any]

LOOK = "look"
STUDY = "study "
"""What starts the name of a puzzle's or a review's table, where a round's has its id."""
COUNT = range(2**31)
_ID = range(2**63)


class MalformedError(Exception):
    """No page of ours would have sent it."""


class PageRequest:
    def __init__(self, text: str) -> None:
        try:
            fields = json.loads(text)
        except (ValueError, RecursionError):
            fields = None
        self._fields: Json = fields if isinstance(fields, dict) else {}
        serial = self._fields.get("id")
        self.serial = serial if type(serial) is int and serial in COUNT else None
        """The answer repeats it."""

    def has(self, name: str) -> bool:
        return self._fields.get(name) is not None

    def flag(self, name: str) -> bool:
        return self._fields.get(name) is True

    def number(self, name: str, allowed: Container[int] = COUNT) -> int:
        value = self._fields.get(name)
        if type(value) is not int or value not in allowed:
            raise MalformedError(name)
        return value

    def text(self, name: str, allowed: Container[str] | None = None) -> str:
        value = self._fields.get(name, "")
        if not isinstance(value, str) or (allowed is not None and value not in allowed):
            raise MalformedError(name)
        return value

    def fields(self) -> dict[str, str]:
        """What the player filled in on a sheet."""
        filled = self._fields.get("fields", {})
        if not (isinstance(filled, dict) and all(isinstance(one, str) for one in filled.values())):
            raise MalformedError("fields")
        return filled

    @property
    def in_study(self) -> bool:
        return self.text("round").startswith(STUDY)

    @property
    def round(self) -> int:
        """An id comes as a string, since JavaScript would round it."""
        text = self.text("round")
        if not (text.isascii() and text.isdigit() and len(text) < 20 and int(text) in _ID):
            raise MalformedError("round")
        return int(text)

    @property
    def seen(self) -> Seen:
        return Seen(self.round, self.number("revision"))
