import stat
import sys
from pathlib import Path

import pytest

from bot.cli.onboarding import instructions, save_token
from bot.host.settings import NAMES, Settings, SettingsError, data_dir, load_settings
from tests.standin.process import ROOT

TOKEN = f"{'M' * 26}.Gabc_d.{'x-' * 18}yz"
LINE = f"DISCORD_TOKEN={TOKEN}"


def write(text, path=".env", encoding="utf-8"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(text.encode(encoding))


def test_nothing_needs_setting():
    assert load_settings() == Settings()
    assert Settings().database_url == f"sqlite:///{data_dir().as_posix()}/spiderbot.db"
    assert not data_dir().exists()


def test_the_example_file_sets_nothing_and_shows_every_name():
    example = (ROOT / ".env.example").read_text()
    write(example)
    assert load_settings() == Settings(files=(Path(".env").resolve(),))
    manual = (ROOT / "docs/hosting.md").read_text("utf-8")
    assert [name for name in NAMES if name not in example or name not in manual] == []


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_files_from_any_editor(mark, newline):
    write(mark + newline.join([LINE, "DATABASE_URL=sqlite:///José.db", ""]))
    settings = load_settings()
    assert (settings.token, settings.database_url) == (TOKEN, "sqlite:///José.db")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_an_encoding_is_never_guessed(encoding):
    write("DATABASE_URL=sqlite:///José.db", encoding=encoding)
    with pytest.raises(SettingsError, match=r"\.env is not UTF-8"):
        load_settings()


@pytest.mark.parametrize(
    "name", ["Ann’s bot/s.db", "„a“/s.db", "a\u00a0b.db", "بازی\u200cها.db", "a#1.db", "$x/${y}.db"]
)
@pytest.mark.parametrize("line", ["{}", '"{}"', "'{}' # mine"])
def test_a_value_is_never_rewritten(name, line):
    write("DATABASE_URL=" + line.format(f"sqlite:///{name}"))
    assert load_settings().database_url == f"sqlite:///{name}"


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="{}"',
        "  DISCORD_TOKEN = '{}'  # mine",
        "export DISCORD_TOKEN={}",
        "discord_token={}",
        "DISCORD_TOKEN=Bot {}",
        "DISCORD_TOKEN=<{}>",
        "DISCORD_TOKEN=\u201c{}\u201d",
        "DISCORD_TOKEN=\u00a0{}\u200b",
        "DISCORD_TOKEN={}\nDISCORD_TOKEN=",
    ],
)
def test_lines_as_people_write_them(line):
    write(line.format(TOKEN))
    assert (load_settings().token, load_settings().warnings) == (TOKEN, ())


def test_notepads_name_and_a_virtual_environment_called_env():
    Path(".env").mkdir()
    assert load_settings().files == ()
    write("DATABASE_URL=sqlite:///mine.db", ".env.txt")
    with pytest.raises(SettingsError, match=r"\.env\.txt is not read. Rename it"):
        load_settings()


def test_the_nearest_source_wins(monkeypatch, tmp_path):
    write("DISCORD_TOKEN=saved", data_dir() / ".env")
    assert load_settings().token == "saved"
    write("DISCORD_TOKEN=checkout", "checkout/.env")
    monkeypatch.setenv("SPIDERBOT_CHECKOUT", str(tmp_path / "checkout"))
    assert load_settings().token == "checkout"
    write("DISCORD_TOKEN=here")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    assert load_settings().token == "here"
    monkeypatch.setenv("DISCORD_TOKEN", '"environment"')
    assert load_settings().token == "environment"


def test_a_saved_token_is_private_and_found_from_any_folder(monkeypatch, tmp_path_factory):
    write("# Mine\nDISCORD_TOKEN=old\nLOG_LEVEL=debug\n", data_dir() / ".env", "utf-8-sig")
    path = save_token(TOKEN)
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    assert load_settings().token == TOKEN
    assert path.read_text() == f"# Mine\n{LINE}\nLOG_LEVEL=debug\n"
    assert sys.platform == "win32" or stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_token_that_cannot_be_saved():
    data_dir().touch()
    with pytest.raises(SettingsError, match="cannot be saved in"):
        save_token(TOKEN)


def test_every_setting_is_read_and_secrets_stay_out_of_repr():
    write(
        f"{LINE}\nDATABASE_URL=postgresql://me:pa$$word@db/x\nSOLVER_WORKERS=0\nSHARD_COUNT=8\n"
        "SHARD_IDS=0-2, 7\nMONITOR_PORT=9100\nMONITOR_HOST=::1\nLOG_LEVEL=warn\n"
        "AUTO_BACKUP=Off\nWEB_URL=HTTPS://spider.example.com/\nWEB_PORT=8080"
    )
    settings = load_settings()
    assert settings.database_url == "postgresql://me:pa$$word@db/x"
    assert (settings.solver_workers, settings.log_level) == (0, "WARNING")
    assert (settings.shard_count, settings.shard_ids) == (8, (0, 1, 2, 7))
    assert (settings.monitor_host, settings.monitor_port) == ("::1", 9100)
    assert (settings.backups, settings.web_url) == (False, "https://spider.example.com")
    assert (settings.web_host, settings.web_port) == ("127.0.0.1", 8080)
    assert TOKEN not in repr(settings)
    assert "pa$$word" not in repr(settings)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("SOLVER_WORKERS=two", r"SOLVER_WORKERS in .*\.env is 'two'; it must be a whole number"),
        ("MONITOR_PORT=70000", "from 1 to 65535"),
        ("SHARD_IDS=0-3", "needs SHARD_COUNT"),
        ("SHARD_COUNT=4\nSHARD_IDS=1-4", "within 0-3"),
        ("SHARD_COUNT=4\nSHARD_IDS=3-1", "within 0-3"),
        (f"LOG_LEVEL={TOKEN}", "one of DEBUG"),
        (f"# Mine\n\nDISCORD_TOKEN: {TOKEN}", "Line 3 of .* Write it as NAME=value"),
        (f'DISCORD_TOKEN="{TOKEN}', "Line 1"),
        (r'DATABASE_URL="sqlite:///C:\bot\new.db"', "backslash"),
        ("DATABASE_URL=“sqlite:///a.db”", "straight quotes"),
        ('DATABASE_URL=sqlite:///a.db"', "unpaired quotes"),
        ("DATABASE_URL=sqlite:///a.db\u200b", "stray character, U.200B"),
        ("DATABASE_URL=sqlite:///bot #2/s.db", "quote the value"),
        ("DATABASE_URL=sqlite:///a.dbLOG_LEVEL=info", "a line of its own"),
        ("Database URL = sqlite:///a.db", "Line 1"),
        (f"set {LINE}", "Line 1"),
        (f"$env:{LINE}", "Line 1"),
        (f'"{LINE}"', "Line 1"),
        (f"# Two files, joined\n\ufeff{LINE}", "Line 2"),
        (TOKEN, "Line 1"),
        (f"BOT_TOKEN={TOKEN}", "BOT_TOKEN in .* meant as DISCORD_TOKEN"),
        ("STORE=sqlite:///a.db", "STORE in .* meant as DATABASE_URL"),
        ("SPIDERBOT_DATA_DIR=/srv/spider", "has no effect"),
        ("DATABASE_URL=sqlite:///${HOME}/s.db", "not filled in"),
        ('NOTE="one\nDATABASE_URL=sqlite:///a.db\ntwo"', "DATABASE_URL inside the value of NOTE"),
        ("AUTO_BACKUP=never", "on or off"),
        ("WEB_URL=spider.example.com", "such as https://"),
        ("WEB_URL=https://example.com:port", "such as https://"),
        (r"{\rtf1 DISCORD_TOKEN=x}", "plain UTF-8"),
        ("# UTF-8\nL\0O\0G\0=\0x", "Line 2 .* plain UTF-8"),
    ],
)
def test_a_bad_setting_names_its_cause(text, cause):
    write(text)
    with pytest.raises(SettingsError, match=cause) as caught:
        load_settings()
    assert TOKEN[:20] not in str(caught.value)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("https_proxy=http://127.0.0.1:3128", "has no effect"),
        ("LOG_LEVEL=info\nLOG_LEVEL=debug", "sets LOG_LEVEL twice"),
        (f"{LINE}\nDISCORD_TOKEN2={TOKEN}", "is ignored, and DISCORD_TOKEN counts"),
    ],
)
def test_an_ignored_line_gets_a_warning(text, advice):
    write(f"{text}\nOTHER_PROGRAM=1")
    (warning,) = load_settings().warnings
    assert advice in warning
    assert TOKEN not in warning


@pytest.mark.parametrize("in_file", [True, False])
@pytest.mark.parametrize(
    ("meant", "names"),
    [
        ("DATABASE_URL", "DB_URL POSTGRES_URL POSTGRESQL_URL PG_URL DATABASE_URI DATABSE_URL"),
        ("DATABASE_URL", "DB_PATH SQLITE_PATH DATABASE_PUBLIC_URL HEROKU_POSTGRESQL_RED_URL"),
        ("DISCORD_TOKEN", "DISCORD_BOT_TOKEN DISCORD_TOKNE DISCORDTOKEN"),
        ("SOLVER_WORKERS", "SOLVER_WORKER SPIDERBOT_SOLVER_WORKERS"),
        ("AUTO_BACKUP", "AUTO_BACKUPS"),
        ("WEB_URL", "WEB_URI"),
    ],
)
def test_a_near_miss_is_refused_by_name(monkeypatch, meant, names, in_file):
    for name in names.split():
        with monkeypatch.context() as machine:
            if in_file:
                write(f"{name}=s3cr3t")
            else:
                machine.setenv(name, "s3cr3t")
            with pytest.raises(SettingsError, match=f"^{name} in .* meant as {meant}") as caught:
                load_settings()
        assert "s3cr3t" not in str(caught.value)


def test_a_host_who_played_on_the_default_database_is_told_where_it_is(monkeypatch):
    write("rounds", data_dir() / "spiderbot.db")
    monkeypatch.setenv("DB_URL", "postgresql://db/spider")
    with pytest.raises(SettingsError) as caught:
        load_settings()
    assert f"so far are in {Settings().database_url}" in str(caught.value)


def test_other_programs_variables_stop_nothing(monkeypatch):
    names = (
        "PORT HOST URL TOKEN WEB_CONCURRENCY WEB_MEMORY WEB_ROOT WEBHOOK_URL GLOG_LEVEL DB_HOST "
        "RUST_LOG TF_LOG_LEVEL DATABASE_USER DATABASE_SSL TEST_POSTGRES_URL POSTGRES_USER PGHOST "
        "REDIS_URL GITHUB_TOKEN DISCORD_WEBHOOK MONITOR SHARD SPIDERBOT_SERVICE_PORT _"
    )
    write("".join(f"{name}=x\n" for name in names.split()) + 'KEY="two\nlines"')
    for name in names.split():
        monkeypatch.setenv(name, "x")
    assert load_settings().warnings == ()
    for name in ("DATABASE_URL", "POSTGRES_URL", "DATABASE_PUBLIC_URL"):
        monkeypatch.setenv(name, f"postgresql://db/{name}")
    assert load_settings().database_url == "postgresql://db/DATABASE_URL"


@pytest.mark.parametrize(
    "host",
    ["spider.example.com", "8.8.8.8:80", "[2606:4700::1]", "[::ffff:8.8.8.8]", "134744072",
     "localhost.example.com", "10.0.0.1.example.com", "example\u3002com"],
)  # fmt: skip
def test_a_public_table_needs_https(host):
    write(f"WEB_URL=http://{host}")
    with pytest.raises(SettingsError, match=r"WEB_URL in .* must start with https://"):
        load_settings()


@pytest.mark.parametrize(
    "host", ["localhost:8080", "127.0.0.1", "[::1]", "192.168.1.5", "100.64.0.7", "pi.local", "pi"]
)
def test_a_table_at_home_does_not(host):
    write(f"WEB_URL=http://{host}")
    assert load_settings().web_url == f"http://{host}"


def test_advice_names_the_command_as_this_host_types_it(monkeypatch, tmp_path):
    assert instructions().endswith(": spiderbot play")
    monkeypatch.setenv("SPIDERBOT_CHECKOUT", str(tmp_path))
    assert instructions().endswith(" run.py play")
    monkeypatch.setenv("STATE_DIRECTORY", "/var/lib/spiderbot")
    monkeypatch.setattr(sys, "prefix", str(ROOT / ".venv"))
    assert instructions().endswith(f"sudo python3 {ROOT / 'run.py'} play")
