import os

import pytest

from tests.standin import InvalidBodyError, check_body

CALLBACK = "/interactions/1/abc/callback"


def button(name, label="Go"):
    return {"type": 2, "style": 1, "label": label, "custom_id": str(name)}


def menu(options):
    choices = [{"label": "Go", "value": str(n)} for n in range(options)]
    return {"type": 3, "custom_id": "menu", "options": choices}


def rows(*contents):
    return {"components": [{"type": 1, "components": list(row)} for row in contents]}


def test_a_message_at_every_limit_passes():
    full = [[button(f"{r}{c}".ljust(100), "x" * 80) for c in range(5)] for r in range(4)]
    attachment = {"id": 0, "filename": "board.png", "description": "x" * 1024}
    data = rows(*full, [menu(25)]) | {"content": "x" * 2000, "attachments": [attachment]}
    assert check_body("POST", CALLBACK, {"type": 7, "data": data}) is None


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (rows(*([button(n)] for n in range(6))), "6 rows"),
        (rows(map(button, range(6))), "6 components in a row"),
        (rows([button("a")], [button("a")]), "'a' is repeated"),
        (rows([button("x" * 101)]), "custom_id has 101"),
        (rows([button("a", "x" * 81)]), "label has 81"),
        (rows([menu(26)]), "26 menu options"),
        (rows([menu(1), button("a")]), "shares its row"),
        ({"content": "x" * 2001}, "content has 2001"),
        ({"attachments": [{"id": 0, "description": "x" * 1025}]}, "alt text has 1025"),
        ({"embeds": [{"description": "x" * 4000}] * 2}, "embed text has 8000"),
    ],
)
def test_one_past_a_limit_is_refused_on_every_route(data, problem):
    for request in [
        ("POST", CALLBACK, {"type": 4, "data": data}),
        ("POST", "/api/v10/webhooks/1/abc?wait=1", data),
        ("PATCH", "/webhooks/1/abc/messages/@original", data),
        ("PATCH", "/channels/1/messages/2", data),
    ]:
        with pytest.raises(InvalidBodyError, match=problem):
            check_body(*request)


def test_commands_and_suggestions_have_limits():
    with pytest.raises(InvalidBodyError, match="description of deal"):
        check_body("PUT", "/applications/1/commands", [{"name": "deal", "description": "x" * 101}])
    choices = [{"name": "a", "value": "a"}] * 26
    with pytest.raises(InvalidBodyError, match="26 choices"):
        check_body("POST", CALLBACK, {"type": 8, "data": {"choices": choices}})


@pytest.mark.skipif(not os.environ.get("DISCORD_OPENAPI"), reason="needs DISCORD_OPENAPI")
def test_the_schema_catches_what_the_limits_do_not():
    data = rows([button("a") | {"style": 99}])
    with pytest.raises(InvalidBodyError, match=r"components\[0\]"):
        check_body("POST", CALLBACK, {"type": 4, "data": data})
