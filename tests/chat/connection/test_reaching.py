"""Proxies, certificates and outages: the bot gets through, waits, or names what stops it."""

import asyncio
import errno
import logging
import socket
import ssl

import pytest
import truststore

from bot.chat.connection.connector import CONNECT_SECONDS
from bot.chat.connection.login import (
    ConnectionFailedError,
    TokenRejectedError,
    check_token,
    plain_errors,
)
from bot.chat.connection.outage import LONGEST_PAUSE, diagnose
from bot.chat.connection.time_limits import ANSWER_SECONDS
from tests.standin import Authority, Proxy, StandIn, authority

PASSWORD = "s3cr@t/#ü:"
needs_openssl = pytest.mark.skipif(not authority.AVAILABLE, reason="needs the openssl program")


async def complaint(start, **options):
    with pytest.raises(ConnectionFailedError) as caught, plain_errors():
        async with start(**options):
            pass
    assert "network" not in str(caught.value)
    return str(caught.value)


@pytest.fixture
def nobody_listens():
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{taken.getsockname()[1]}"


@pytest.fixture
def own_authority(tmp_path):
    return Authority(tmp_path)


@pytest.fixture
async def secure(own_authority, point_at, discord):
    async with StandIn(deadline=30, tls=own_authority.serving()) as standin:
        point_at(standin.url)
        yield standin


@needs_openssl
async def test_everything_goes_through_the_proxys_tunnel(
    secure, own_authority, start, monkeypatch, caplog
):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("SSL_CERT_FILE", str(own_authority.file))
    async with Proxy(secure, PASSWORD) as proxy:
        monkeypatch.setenv("HTTPS_PROXY", proxy.url)
        await check_token(secure.token)
        async with start(connect=True, token=secure.token):
            await secure.until(secure.gateway.connected)
            ann = secure.player("Ann")
            old = (await ann.slash("deal")).message
            await ann.tap(old, "Draw")
            await ann.slash("board")
            await secure.until(lambda: old.deleted)
    assert {"me", "sync", "socket", "callback", "delete_reply"} <= {r for _, r in secure.arrivals}
    assert not proxy.bypassed
    assert "s3cr" not in caplog.text


@pytest.mark.parametrize(
    ("name", "written", "no_proxy", "used"),
    [
        ("HTTPS_PROXY", "http://host:{password}@{address}/", "", True),
        ("https_proxy", " host:{password}@{address} ", "example.org,localhost", True),
        ("HTTPS_PROXY", "http://{address}", "example.org, 127.0.0.1", False),
        ("HTTPS_PROXY", "socks5://{address}", "*", False),
    ],
)
async def test_the_proxy_as_people_write_it(discord, monkeypatch, name, written, no_proxy, used):
    typed = PASSWORD.replace("/", "%2F").replace("#", "%23")
    async with Proxy(discord, PASSWORD) as proxy:
        monkeypatch.setenv(name, written.format(password=typed, address=proxy.address))
        monkeypatch.setenv("NO_PROXY", no_proxy)
        await check_token(discord.token)
    assert (bool(proxy.connections), bool(proxy.bypassed)) == (used, not used)


@needs_openssl
@pytest.mark.parametrize(
    ("written", "advice"),
    [
        ("http://host:s3cret@{address}", "user name and password"),
        ("socks5://host:s3cret@{address}", "SOCKS is not supported"),
        ("http://host:s3cret@127.0.0.1:port", "Write it as"),
        ("http://host:s3cret", "Write it as"),
        ("http://host:s3cret/x@{address}", "write / as %2F"),
        ("http://host:12#s3cret@{address}", "# as %23"),
        ("http://host:a@s3cret?x@{address}", "? as %3F"),
    ],
)
async def test_a_wrong_proxy_setting_is_named(secure, start, monkeypatch, written, advice):
    async with Proxy(secure, PASSWORD) as proxy:
        monkeypatch.setenv("HTTPS_PROXY", written.format(address=proxy.address))
        said = await complaint(start)
    assert "HTTPS_PROXY" in said
    assert advice in said
    assert "s3cret" not in said


async def test_a_proxy_that_is_down_is_named(discord, nobody_listens, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", f"http://host:s3cret@{nobody_listens}")
    with pytest.raises(ConnectionFailedError) as caught:
        await check_token(discord.token)
    assert str(caught.value) == f"The proxy in HTTPS_PROXY, {nobody_listens}, does not answer."


@needs_openssl
async def test_an_unknown_authority_is_named_as_a_certificate_fault(secure, start):
    said = await complaint(start)
    assert "certificate of 127.0.0.1 was not accepted" in said
    assert "SSL_CERT_FILE" in said
    assert secure.requests == []


@needs_openssl
async def test_a_trusted_certificate_for_another_host_is_refused(
    own_authority, point_at, start, monkeypatch
):
    monkeypatch.setenv("SSL_CERT_FILE", str(own_authority.file))
    async with StandIn(tls=own_authority.serving("DNS:elsewhere.invalid")) as impostor:
        point_at(impostor.url)
        assert "mismatch" in await complaint(start)


@needs_openssl
@pytest.mark.skipif(not hasattr(truststore, "_openssl"), reason="imitates a system store on Linux")
async def test_a_python_with_no_roots_uses_the_systems(
    secure, own_authority, monkeypatch, tmp_path
):
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "not there"))
    monkeypatch.setattr(truststore._openssl, "_CA_FILE_CANDIDATES", [str(own_authority.file)])
    assert ssl.create_default_context().get_ca_certs() == []
    assert (await check_token(secure.token)).name == "Spiderbot"


@pytest.mark.parametrize("route", ["me", "application", "gateway"])
async def test_a_503_at_the_start_is_waited_out(discord, start, warnings, route):
    discord.faults.fail(route, status=503, times=2)
    async with start(connect=True):
        await discord.until(discord.gateway.connected)
    assert ["503" in line and "network" not in line for line in warnings()] == [True, True]


async def test_no_network_at_the_start_is_waited_out(
    discord, start, point_at, nobody_listens, warnings
):
    async def comes_back():
        await discord.until(lambda: len(warnings()) >= 2)
        point_at(discord.url)

    point_at(f"http://{nobody_listens}")
    network = asyncio.create_task(comes_back())
    async with start():
        await network
    assert "deal" in discord.commands
    assert all("network. Trying again in" in line for line in warnings())


async def test_a_wrong_token_is_not_waited_out(discord, start):
    with pytest.raises(TokenRejectedError), plain_errors():
        async with start(token=discord.token[:-1]):
            pass


async def test_a_gateway_outage_gets_one_line_for_each_try(discord, start, warnings, monkeypatch):
    monkeypatch.setattr("discord.backoff.ExponentialBackoff.delay", lambda _: 0.01)
    async with start(connect=True):
        await discord.until(discord.gateway.connected)
        discord.gateway.down = True
        await discord.gateway.drop()
        await discord.until(lambda: len(warnings()) >= 3)
        discord.gateway.down = False
        await discord.until(discord.gateway.connected)
        assert (await discord.player("Ann").slash("deal")).message.attachments
    for line in warnings():
        assert line.startswith("The gateway is down. Discord answered with HTTP status 503")
        assert "\n" not in line


async def test_the_pauses_of_a_long_outage_stop_growing(discord, start, warnings, monkeypatch):
    """This fails if discord.py no longer takes its pauses from `shard.ExponentialBackoff`."""
    monkeypatch.setattr("discord.backoff.ExponentialBackoff.delay", lambda _: 1024)
    monkeypatch.setattr("bot.chat.connection.outage.LONGEST_PAUSE", 0.01)
    async with start(connect=True) as client:
        await client.wait_until_ready()
        discord.gateway.down = True
        await discord.gateway.drop()
        await discord.until(lambda: len(warnings()) >= 15, seconds=10)
        discord.gateway.down = False
        await discord.until(lambda: client.connected and discord.gateway.connected(), seconds=10)
        assert (await discord.player("Ann").slash("deal")).message.attachments
    assert discord.gateway.logins == 2


def test_a_try_that_hangs_and_the_pause_after_it_fit_in_a_minute():
    assert max(CONNECT_SECONDS, ANSWER_SECONDS) + LONGEST_PAUSE < 60


async def test_a_login_that_gets_no_answer_is_tried_again(discord, start, warnings, monkeypatch):
    monkeypatch.setattr("bot.chat.connection.time_limits.ANSWER_SECONDS", 1)
    discord.faults.delay("me", 600)
    async with start():
        assert "deal" in discord.commands
    assert "no answer" in warnings()[0]


async def test_a_check_of_the_token_names_a_long_rate_limit(discord):
    discord.faults.rate_limit("me", retry_after=65, everywhere=True)
    with pytest.raises(ConnectionFailedError, match="429"):
        await check_token(discord.token)


async def test_a_gateway_that_is_down_at_the_start_gets_one_line(discord, start, warnings):
    discord.gateway.down = True
    async with start(connect=True):
        (line,) = await discord.until(warnings)
    assert "The gateway is down" in line


@pytest.mark.parametrize("number", [errno.EMFILE, errno.ENOSPC, errno.EACCES])
def test_a_fault_of_the_machine_is_not_blamed_on_the_network(number):
    said = diagnose(OSError(number, "The system's own words")).text
    assert "The system's own words" in said
    assert "network" not in said
