"""The real process, where a host has a proxy in front of it and a pooled database behind."""

from tests.e2e.crowd import Regular, wins
from tests.standin import Authority, BotProcess, Proxy, StandIn
from tests.storage.bouncer import PASSWORD


async def test_a_round_is_won_through_a_proxy_on_a_pooled_database(bouncer, tmp_path):
    win = min(wins(), key=lambda win: len(win.plays))
    # This pooler takes no client without TLS, and the password holds an `@`.
    url = bouncer.url(f"sslmode=verify-full&sslrootcert={bouncer.certificate}&connection_limit=1")
    authority = Authority(tmp_path)
    async with (
        StandIn(deadline=10, tls=authority.serving()) as discord,
        Proxy(discord) as proxy,
        BotProcess(
            discord, tmp_path, DATABASE_URL=url, HTTPS_PROXY=proxy.url, SSL_CERT_FILE=authority.file
        ) as bot,
    ):
        ann = await Regular(discord.player("Ann"), win).deal()
        for _ in win.plays:
            await ann.tap()
        assert "You won" in ann.board.text
        (card,) = (await ann.player.slash("stats")).message.attachments
        assert "1 played, 1 won" in card.description

        status = BotProcess(discord, tmp_path, "status", DATABASE_URL=url)
        assert await status.run() == 0
        assert await bot.stop() == 0

    assert proxy.connections > 0
    assert not proxy.bypassed
    assert bot.errors == []
    assert "connection_limit in the database's URL is for other programs" in bot.logs
    assert PASSWORD not in bot.logs + status.logs
    assert "Bot:         running" in status.logs
    assert "Rounds:      1 today, 1 in all" in status.logs
