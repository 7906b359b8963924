import pytest

from render.podium import Finisher, podium


def drawn(name):
    return podium([Finisher(2, 120, 400, False, name)], 2)


@pytest.mark.parametrize("name", ["Ann", "Дарья", "W" * 32])
def test_a_name_is_drawn(name):
    assert drawn(name) != drawn("")


@pytest.mark.parametrize("name", ["山田太郎", "Taro 山田", "سارة", "🕷️"])
def test_a_name_that_the_font_lacks_is_left_out_whole(name):
    assert drawn(name) == drawn("")


def test_ornaments_are_left_off_a_name():
    assert drawn("🕷️ \U0001d4d0nn\n") == drawn("Ann")
