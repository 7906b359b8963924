"""run.py, in a checkout of its own with a tiny bot. `.ci/run` does the real install."""

import ensurepip
import importlib.util
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.standin.process import ROOT

BOT = """
import json, os, sys
print(json.dumps([os.getpid(), sys.argv[1:], os.environ["SPIDERBOT_CHECKOUT"]]))
sys.exit(7)
"""
PIP = """
import os, pathlib, sys
if "config" in sys.argv:
    sys.exit()
if "--only-binary" in sys.argv:
    sys.exit(os.environ.get("INSTALLER_SAYS_OF_WHEELS"))
with open(os.environ["INSTALLER_CALLS"], "a") as calls:
    print(*(pathlib.Path(word).name for word in sys.argv if word.endswith(".txt")), file=calls)
sys.exit(os.environ.get("INSTALLER_SAYS"))
"""


@pytest.fixture
def script(tmp_path, monkeypatch):
    """run.py as a module. Its environments are real, but get a pip that only takes notes."""
    checkout = tmp_path / "Ángel’s checkout"
    (checkout / "bot/host").mkdir(parents=True)
    (checkout / "bot/__init__.py").touch()
    (checkout / "bot/__main__.py").write_text(BOT)
    for name in ("run.py", *(path.name for path in ROOT.glob("requirements*"))):
        shutil.copy(ROOT / name, checkout / name)
    (checkout / "bot/host/settings.py").write_text(
        "import os, types\n"
        "def load_settings():\n"
        "    return types.SimpleNamespace(uses_sqlite='DATABASE_URL' not in os.environ)"
    )
    spec = importlib.util.spec_from_file_location("run", checkout / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    real_run = subprocess.run

    def run(command, **options):
        if "venv" not in command:
            return real_run(command, **options)
        done = real_run([*command, "--without-pip"], **options)
        (module.find_packages() / "pip.py").write_text(f"if __name__ == '__main__': exec({PIP!r})")
        return done

    monkeypatch.setattr(subprocess, "run", run)
    monkeypatch.setenv("INSTALLER_CALLS", str(tmp_path / "calls"))
    monkeypatch.setenv("SPIDERBOT_CHECKOUT", "")  # so that it is put back afterwards
    monkeypatch.delenv("TEST_POSTGRES_URL", raising=False)
    module.hand_over = lambda arguments: arguments
    return module


@pytest.fixture
def installs(tmp_path):
    return lambda: (tmp_path / "calls").read_text().splitlines()


def test_it_installs_once_and_again_when_the_pins_change(script, installs):
    script.main([])
    script.main(["play"])
    assert installs() == ["requirements.txt"]
    script.pins("").write_text("newer==2")
    script.main([])
    assert installs() == ["requirements.txt"] * 2


def test_extras_are_installed_when_needed(script, installs, monkeypatch):
    assert script.main(["test", "-x"]) == ["-m", "pytest", "-n", "auto", "-x"]
    assert script.needs_postgres(["copy-db", "postgresql://db/spider"])
    monkeypatch.setenv("DATABASE_URL", "postgresql://db/spider")
    script.main([])
    assert installs() == ["requirements.txt requirements-test.txt", "requirements-postgres.txt"]


def test_it_becomes_the_bot_from_any_folder(script):
    script.main(["install"])
    command = [sys.executable, script.__file__, "show", "a b"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as started:
        pid, arguments, checkout = json.load(started.stdout)
    assert (started.returncode, arguments, Path(checkout)) == (7, ["show", "a b"], script.ROOT)
    assert os.name == "nt" or pid == started.pid


@pytest.mark.parametrize("damage", ["no python", "no packages", "interrupted"])
def test_a_half_made_environment_is_made_again(script, installs, damage):
    packages = script.install([])
    if damage == "no python":
        script.PYTHON.unlink()
    elif damage == "no packages":
        shutil.rmtree(packages)
    else:
        script.UNFINISHED.touch()
    script.install([])
    assert installs() == ["requirements.txt"] * 2


def test_a_failed_install_names_its_cause_and_is_tried_again(script, installs, monkeypatch):
    for said, advice in [
        ("Retrying after connection broken by NewConnectionError", "Check the network"),
        ("connection broken by SSLError: CERTIFICATE_VERIFY_FAILED", "certificate is not trusted"),
        ("[Errno 28] No space left on device", "Free some disk space"),
        ("Failed building wheel for pillow", "no wheel for this machine"),
    ]:
        monkeypatch.setenv("INSTALLER_SAYS", said)
        with pytest.raises(SystemExit, match=advice):
            script.main([])
    monkeypatch.delenv("INSTALLER_SAYS")
    script.main([])
    assert installs() == ["requirements.txt"] * 5


def test_a_machine_with_no_wheel_for_numba_goes_without(script, installs, monkeypatch):
    no_wheel = "No matching distribution found for llvmlite"
    monkeypatch.setenv("INSTALLER_SAYS_OF_WHEELS", f"connection broken\n{no_wheel}")
    with pytest.raises(SystemExit, match="Check the network"):
        script.main([])
    monkeypatch.setenv("INSTALLER_SAYS_OF_WHEELS", no_wheel)
    assert script.main([]) == script.main([]) == ["-P", "-m", "bot"]
    assert len(installs()) == 2

    monkeypatch.setenv("INSTALLER_SAYS_OF_WHEELS", "connection broken")
    with pytest.raises(SystemExit, match="Check the network"):
        script.main(["install"])  # which tries for it again


def test_the_way_to_the_code_reads_the_same_in_any_locale(script):
    assert (script.install([]) / "spiderbot.pth").read_bytes().isascii()
    assert script.ask("import bot; print(bot.__file__)") == str(script.ROOT / "bot/__init__.py")


def test_install_makes_another_pythons_environment_again(script, installs, monkeypatch):
    script.main(["install"])
    script.main(["install"])
    monkeypatch.setattr(sys, "base_prefix", "/another/python")
    script.main(["backup"])
    assert len(installs()) == 1
    script.main(["install"])
    assert len(installs()) == 2


@pytest.mark.skipif(not shutil.which("uv"), reason="needs uv")
def test_an_environment_that_uv_made_is_used(script, monkeypatch):
    subprocess.check_call(["uv", "venv", "--quiet", "--python", sys.executable, script.VENV])
    (script.VENV / "mine").touch()
    for name in ("", "solver"):
        script.pins(name).write_text("")
    monkeypatch.setattr(sys, "base_prefix", "/another/python")
    script.main(["install"])
    assert (script.VENV / "mine").exists()
    assert script.ask("import bot") is not None


@pytest.mark.parametrize("place", ["environment", "pip.conf"])
def test_pips_settings_say_where_packages_come_from_but_not_where_they_go(
    script, tmp_path, monkeypatch, place
):
    wheels = tmp_path / "wheels"
    wheels.mkdir()
    with zipfile.ZipFile(wheels / "tiny-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tiny.py", "")
        wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1")
        wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr("tiny-1.dist-info/RECORD", "")
    script.pins("").write_text("tiny==1")
    monkeypatch.setattr(script, "install_where_built", lambda _: None)
    # The real pip, from the wheel that comes with Python.
    bundled = next(Path(ensurepip.__file__).parent.glob("_bundled/pip-*.whl"), None)
    if bundled is None:
        pytest.skip("this Python comes without pip")
    packages = script.make_environment()
    (packages / "pip.py").unlink()
    shutil.unpack_archive(bundled, packages, "zip")

    settings = dict.fromkeys(["user", "require-hashes", "dry-run", "quiet", "no-index"], "1")
    settings |= dict.fromkeys(["target", "prefix", "root"], str(tmp_path / "elsewhere"))
    settings["find-links"] = wheels.as_uri()
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    if place == "environment":
        for name, value in settings.items():
            monkeypatch.setenv(f"PIP_{name.upper().replace('-', '_')}", value)
    else:
        lines = (f"{name} = {value}" for name, value in settings.items())
        (tmp_path / "pip.conf").write_text("\n".join(["[global]", *lines]))
        monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    script.main([])
    assert (packages / "tiny.py").exists()


def test_a_folder_that_another_tool_made_is_never_erased(script):
    (script.VENV / "conda-meta").mkdir(parents=True)
    (script.VENV / "conda-meta/history").touch()
    with pytest.raises(SystemExit, match="made by another tool"):
        script.main([])
    assert (script.VENV / "conda-meta/history").exists()


def test_debians_missing_package_is_named(script, monkeypatch):
    said = "The virtual environment was not created because ensurepip is not available."
    failed = subprocess.CompletedProcess([], 1, said, "")
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: failed)
    monkeypatch.setattr(script, "find_packages", lambda: None)
    with pytest.raises(SystemExit, match=r"sudo apt install python3\.\d+-venv"):
        script.main([])


def test_an_old_python_is_told_so(script, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(sys, "version_info", (3, 9, 2))
        with pytest.raises(SystemExit, match=r"3\.11 or later, and this is 3\.9"):
            script.main([])
