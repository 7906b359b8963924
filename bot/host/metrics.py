"""Counts and times of what players do, in Prometheus's format."""

from collections.abc import Callable, Mapping

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.exposition import generate_latest

# 1.5 s is when an answer is deferred, and 3 s is Discord's deadline.
_SECONDS = (0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 1.5, 3.0, 10.0)
_STORED = {
    "players": "Players with a round.",
    "rounds": "Rounds in the database.",
    "servers": "Servers with a round.",
}


class Metrics:
    """One process's figures.

    A `kind` is one of a few fixed words, such as a command's name, and never a player's input:
    each different one is kept until the process ends.
    """

    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        actions = Counter("spiderbot_actions", "Actions answered.", ["kind"], registry=registry)
        self._errors = Counter(
            "spiderbot_errors", "Actions that failed.", ["kind"], registry=registry
        )
        times = Histogram(
            "spiderbot_answer_seconds",
            "Time taken to answer an action.",
            ["kind"],
            buckets=_SECONDS,
            registry=registry,
        )
        self._actions, self._times = actions.labels, times.labels
        self._queue = Gauge(
            "spiderbot_solver_queue", "Searches waiting for a worker.", registry=registry
        )
        self._stored = {
            name: Gauge(f"spiderbot_{name}", meaning, ["period"], registry=registry)
            for name, meaning in _STORED.items()
        }
        ProcessCollector(registry=registry)

    def answered(self, kind: str, seconds: float) -> None:
        self._actions(kind).inc()
        self._times(kind).observe(seconds)

    def failed(self, kind: str) -> None:
        self._errors.labels(kind).inc()

    def watch_solver_queue(self, length: Callable[[], int]) -> None:
        self._queue.set_function(length)

    def counted(self, counts: Mapping[str, int]) -> None:
        """Take what the database holds: `players`, `players_today` and so on."""
        for name, gauge in self._stored.items():
            gauge.labels("all").set(counts[name])
            gauge.labels("today").set(counts[f"{name}_today"])

    def exposition(self) -> bytes:
        """Everything so far, as a Prometheus server reads it."""
        return generate_latest(self._registry)
