"""The manifest accounts for every fitted file that ships, and training keeps it so."""

import shutil
from pathlib import Path

import pytest

from solver import networks
from training.manifest import MANIFEST, read_manifest, sha256

SHIPPED = Path(networks.__file__).parent


def hashes_of_files(folder):
    files = (path for path in folder.iterdir() if path.is_file() and path.suffix != ".py")
    return {path.name: sha256(path) for path in files if not path.name.startswith((MANIFEST, "."))}


def listed(folder, field):
    return {name: entry[field] for name, entry in read_manifest(folder).items()}


def test_every_fitted_file_is_listed_with_its_hash():
    assert listed(SHIPPED, "sha256") == hashes_of_files(SHIPPED)


@pytest.mark.parametrize("field", ["remaking", "measured_by", "strength"])
def test_every_fitted_file_says_how_it_was_made_and_how_strong_it_is(field):
    assert [name for name, text in listed(SHIPPED, field).items() if not text] == []


def test_a_checkout_with_windows_line_endings_has_the_same_hashes(tmp_path):
    copy = tmp_path / "solver-sure.json"
    copy.write_text((SHIPPED / copy.name).read_text(), newline="\r\n")
    assert sha256(copy) == listed(SHIPPED, "sha256")[copy.name]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A copy of the fitted files, which training overwrites with no time spent on learning."""
    pytest.importorskip("numba")
    from solver.networks import weights
    from training import fit

    monkeypatch.setattr(weights, "FOLDER", shutil.copytree(SHIPPED, tmp_path / "networks"))
    monkeypatch.setattr(fit, "evolve", lambda goal: {"move": [1.0, 2.0]})
    monkeypatch.setattr(fit, "take_up", lambda network, lesson: fit.untrained())
    monkeypatch.setattr(fit, "teach", lambda model, lesson: model)
    monkeypatch.setattr(fit, "calibrate", lambda suits: {"slope": 1.0, "offset": 0})
    return weights.FOLDER


FOUR_SUITS = "network-4.npy network-4-0.npy network-4-1.npy odds-4.json"
SOLVER = "solver-short-1.json solver-short-2.json solver-short-4.json solver-sure.json"


@pytest.mark.parametrize(
    ("arguments", "written", "to_measure"),
    [
        ("solver sure", "solver-sure.json", SOLVER),
        ("networks 4", "network-4.npy", FOUR_SUITS),
        ("stages 4", "network-4-0.npy network-4-1.npy", FOUR_SUITS),
        ("odds 2", "odds-2.json", "odds-2.json"),
    ],
)
def test_training_records_what_it_writes_and_drops_outdated_strengths(
    folder, monkeypatch, arguments, written, to_measure
):
    from training import fit

    monkeypatch.setattr("sys.argv", ["fit", *arguments.split()])
    fit.main()

    entries, before = read_manifest(folder), listed(SHIPPED, "sha256")
    assert listed(folder, "sha256") == hashes_of_files(folder)
    changed = {name for name in entries if entries[name]["sha256"] != before[name]}
    assert changed == set(written.split())
    assert {entries[name]["command"] for name in changed} == {f"python -m training.fit {arguments}"}
    assert all(entries[name]["seed"] for name in changed)
    assert {name for name in entries if not entries[name]["strength"]} == set(to_measure.split())
