"""The requirements files agree with pyproject.toml. `bash .ci/pin` regenerates them."""

import re
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bot import __version__
from tests.standin.process import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
BASE = (ROOT / "requirements.txt").read_text()


def lines(text):
    return {line for line in text.splitlines() if line and not line.lstrip().startswith("#")}


def pinned(text):
    return set(re.findall(r"^([\w.-]+)==(\S+)", text, re.MULTILINE))


@pytest.mark.parametrize("extra", [None, *PROJECT["optional-dependencies"]])
def test_each_dependency_is_pinned_within_its_range(extra):
    text = (ROOT / f"requirements-{extra}.txt").read_text() if extra else BASE
    assert pinned(text) >= pinned(BASE)
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+( ; .+)?", pin) for pin in lines(text))

    text += (ROOT / "requirements-solver.txt").read_text()
    text += (ROOT / "requirements-browser.txt").read_text()
    declared = PROJECT["dependencies"] + PROJECT["optional-dependencies"].get(extra, [])
    for wanted in map(Requirement, declared):
        versions = [v for name, v in pinned(text) if name == canonicalize_name(wanted.name)]
        assert versions, f"{wanted} is not pinned"
        assert all(version in wanted.specifier for version in versions), f"{wanted}: {versions}"


def test_nothing_is_pinned_for_a_dependency_that_is_gone():
    entries = re.findall(r"^([\w.-]+)==.*\n((?: +#.*\n)+)", BASE, re.MULTILINE)
    direct = {name for name, reasons in entries if "pyproject.toml" in reasons}
    assert direct <= {canonicalize_name(Requirement(d).name) for d in PROJECT["dependencies"]}


def test_the_bot_reports_the_packages_version():
    assert __version__ == PROJECT["version"]


@pytest.mark.parametrize("name", ["uvloop", "zlib-ng", "psycopg-binary"])
def test_what_the_bot_can_do_without_is_left_out_on_a_python_that_has_no_wheel_yet(name):
    pins = map(Requirement, lines((ROOT / "requirements-postgres.txt").read_text()))
    [marker] = [pin.marker for pin in pins if pin.name == name]
    linux = {"sys_platform": "linux", "platform_machine": "x86_64", "platform_release": "6.1.0"}
    assert marker.evaluate(linux | {"python_version": "3.15", "python_full_version": "3.15.0"})
    assert not marker.evaluate(linux | {"python_version": "3.16", "python_full_version": "3.16.0"})
