"""Keeps solver/networks/manifest.json, which says where each fitted file came from."""

import hashlib
import json
from pathlib import Path
from typing import Any

MANIFEST = "manifest.json"


def sha256(path: Path) -> str:
    """A JSON file's hash is the same on Windows, where Git may change its line endings."""
    data = (
        path.read_text(encoding="utf-8").encode() if path.suffix == ".json" else path.read_bytes()
    )
    return hashlib.sha256(data).hexdigest()


def read_manifest(folder: Path) -> dict[str, dict[str, Any]]:
    """For each file's name, its entry."""
    entries: dict[str, dict[str, Any]] = json.loads((folder / MANIFEST).read_bytes())
    return entries


def note_new_file(path: Path, *, command: str, seed: str, measured_by: str) -> None:
    """Record a file that a command has just written, and drop the strengths that it outdates."""
    entries = read_manifest(path.parent)
    entries[path.name] = {
        "sha256": sha256(path),
        "command": command,
        "seed": seed,
        "remaking": "The command wrote this file. The last digits of its arithmetic depend on the "
        "processor, so it may not be remade exactly.",
        "measured_by": measured_by,
        "strength": None,
    }
    for name, entry in entries.items():
        if name.startswith(_measured_with(path)):
            entry["strength"] = None
    text = json.dumps(entries, indent=2)
    (path.parent / MANIFEST).write_text(text + "\n", encoding="utf-8")


def _measured_with(path: Path) -> tuple[str, ...]:
    """How the names start of the files whose strength depends on this one."""
    kind, mode, *_ = path.stem.split("-")
    if kind == "network":
        return f"network-{mode}", f"odds-{mode}"
    return ("solver-",) if kind == "solver" else (path.name,)
