"""Discord's errors, and the ways a test can make the stand-in misbehave."""

import math
from dataclasses import dataclass

ERRORS = {
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10008: (404, "Unknown Message"),
    10013: (404, "Unknown User"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached"),
    40060: (400, "Interaction has already been acknowledged"),
    40094: (400, "This interaction has hit the maximum number of follow up messages"),
    50001: (403, "Missing Access"),
    50006: (400, "Cannot send an empty message"),
    50007: (403, "Cannot send messages to this user"),
    50013: (403, "Missing Permissions"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50240: (400, "You cannot remove this app's Entry Point command in a bulk update operation"),
    50278: (403, "Cannot send messages to this user due to having no mutual guilds"),
    160005: (403, "Thread is locked"),
    200000: (400, "Message was blocked by automatic moderation"),
    400001: (403, "Access to file uploads has been limited for this guild"),
}


class ApiError(Exception):
    """An error answer. The status follows from the code, unless it is given."""

    def __init__(self, code=0, *, status=None, message=None, retry_after=4.0, everywhere=False):
        usual_status, usual_message = ERRORS.get(code, (400, "Error"))
        self.code, self.status = code, status or usual_status
        self.body = {"code": code, "message": message or usual_message}
        if self.status == 429:
            self.body |= {"retry_after": retry_after, "global": everywhere}
        super().__init__(self.body["message"])


@dataclass
class Fault:
    route: str
    times: float
    uploads_only: bool = False
    error: dict | None = None
    delay: float = 0
    applied: bool = False
    hang_up: bool = False
    used_up_for: float = 0


class Faults:
    """Faults by route: a name in `rest.ROUTES`, or "*". `times=None` means until `clear()`."""

    def __init__(self, routes):
        self.latency = 0.0  # seconds added to every request
        self.upload_seconds = 0.0  # and to every request that carries a file
        self.uplink = math.inf  # bits a second, at which each request's body arrives
        # 40060 or 10062: what a second callback gets once Discord has refused the first.
        self.refusal_uses_up = None
        self.token_outlives_refusal = False  # whether follow-ups and edits then still work
        self._routes = {"*", *routes}
        self._waiting = []

    def fail(self, route, code=0, *, times=1, uploads_only=False, applied=False, **error):
        """Answer with one of Discord's error codes, or with a bare `status=502`.

        With `applied`, the request takes effect and only the answer is an error.
        """
        error |= {"code": code}
        self._add(route, times, error=error, uploads_only=uploads_only, applied=applied)

    def rate_limit(self, route, *, retry_after=0.05, times=1, everywhere=False):
        self.fail(route, status=429, retry_after=retry_after, times=times, everywhere=everywhere)

    def use_up_limit(self, route, seconds):
        """Let a request through, and say that it was the last allowed for so long."""
        self._add(route, 1, used_up_for=seconds)

    def delay(self, route, seconds, *, times=1, uploads_only=False):
        self._add(route, times, delay=seconds, uploads_only=uploads_only)

    def hang_up(self, route, *, times=1, applied=False):
        """Close the connection with no answer."""
        self._add(route, times, hang_up=True, applied=applied)

    def clear(self):
        self.latency = self.upload_seconds = 0.0
        self.uplink = math.inf
        self.refusal_uses_up = None
        self._waiting.clear()

    def take(self, route, has_upload):
        """The fault that this request meets; a harmless one if there is none."""
        for fault in self._waiting:
            matches = fault.route in (route, "*") and (has_upload or not fault.uploads_only)
            if matches and fault.times > 0:
                fault.times -= 1
                return fault
        return Fault(route, 0)

    def _add(self, route, times, **effects):
        assert route in self._routes, f"No route {route!r}; there are {sorted(self._routes)}"
        self._waiting.append(Fault(route, math.inf if times is None else times, **effects))
