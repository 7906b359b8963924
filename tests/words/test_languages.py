"""Finding a player's language, and what every catalogue must hold."""

import ast
import re
from dataclasses import replace

import pytest

from bot.games.round.actions import typed
from bot.words import languages
from bot.words.languages import CATALOGUES, LANGUAGES, Language, accepted, find, in_language
from bot.words.typed import read_typed
from engine.errors import UnreadableError
from engine.moves import DRAW, Step
from render import brush
from render.language import ENGLISH, grouped, speaking
from render.naming import MOVES
from render.odds import Plot, odds_plot
from render.picture import picture
from render.scene import Scene
from render.stats import stats_card, stats_text
from render.text import alt_text, text_board
from tests.render.tables import busiest
from tests.render.test_stats import NEW, SEASONED
from tests.render.test_text import SMALL, VIEWS
from tests.words.pseudo import CODE, REAL, disguised, pseudo_catalogue, pseudo_language
from tools.translating.__main__ import refresh
from tools.translating.budgets import ROWS
from tools.translating.catalogue import ROOT, as_mo, as_po, read, template
from tools.translating.checks import problems

FILES = sorted(CATALOGUES.glob("*.po"))


def in_kana(text):
    return re.sub("[а-яА-Я]", lambda letter: chr(ord(letter[0].lower()) + 0x2C12), disguised(text))


@pytest.mark.parametrize(
    ("wishes", "code"),
    [
        (["es-419"], "es"),
        (["pt-BR"], "pt_BR"),
        (["pt"], "pt_BR"),
        (["zh-tw"], "zh_TW"),
        (["", "es-ES"], "es"),
        (["en", "es-ES"], "en"),
        (["gone", None, "es"], "es"),
        (["ko"], "en"),
        (accepted("ko, en;q=0.5, pt-PT ; q=0.8"), "pt_BR"),
        (accepted("es;q=0, *;q=0.1"), "en"),
        (accepted("pt;q=lots,,es"), "es"),
    ],
)
def test_the_first_wish_that_can_be_met_is(monkeypatch, wishes, code):
    offered = {c: Language(c, c, ENGLISH) for c in ("en", "es", "pt_BR", "zh_CN", "zh_TW")}
    monkeypatch.setattr(languages, "LANGUAGES", offered)
    assert find(*wishes).code == code


def test_thousands_are_marked_the_languages_way(pseudo):
    with in_language(CODE):
        assert (MOVES(1234).split()[0], grouped(1234567)) == ("1.234", "1.234.567")
    assert MOVES(1234) == "1,234 moves"


def test_a_language_types_its_own_words_beside_the_english(pseudo):
    draw, undo, redo = map(disguised, ("draw", "undo", "redo"))
    with in_language(CODE):
        assert read_typed(f"3 7{draw.upper()} {undo}x2 {redo}{redo} d") == typed("3 7 d u2 r r d")
        assert read_typed(f"{undo} 2") == typed("undo 2")
        with pytest.raises(UnreadableError, match=f"“я{draw}”"):
            read_typed(f"я{draw}")


def test_each_compiled_catalogue_has_its_source():
    assert sorted(path.stem for path in FILES) == sorted(REAL)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_catalogue_is_complete_sound_and_compiled(path):
    catalogue = read(path)
    assert problems(catalogue) == []
    assert path.with_suffix(".mo").read_bytes() == as_mo(catalogue), (
        "run python -m tools.translating"
    )


@pytest.mark.parametrize(
    ("context", "english", "wrong", "complaint"),
    [
        (None, "Deal #{number}", "", "not translated"),
        (None, "Deal #{number}", "Nr. {nummer}", "placeholders"),
        (None, "Deal #{number}", "Nr. {number", "bad braces"),
        (None, "Rules, controls and tips", "x" * 101, "101 long"),
        (None, "Nobody has a ranked win here yet. Be the first: /deal", "/geben", "/deal"),
        ("button", "Undo", "元に戻す元に戻す", "row 37 wide"),
        ("words that a player may type", "redo", "as", "already means"),
        ("how a number is written", "12,345.6", "12 345,6", "no-break"),
    ],
)
def test_a_translators_slip_is_named(monkeypatch, context, english, wrong, complaint):
    catalogue = pseudo_catalogue()
    monkeypatch.setattr(catalogue.get(english, context), "string", wrong)
    found = problems(catalogue)
    assert complaint in found[0]


def test_a_new_language_is_one_file(tmp_path):
    path = tmp_path / f"{CODE}.po"
    assert len(refresh(path)) == len(template())
    assert not path.with_suffix(".mo").exists()
    path.write_bytes(as_po(pseudo_catalogue()))
    assert refresh(path) == []
    assert languages.load(path.with_suffix(".mo")).name == disguised("English")
    written = path.read_bytes()
    assert (refresh(path), path.read_bytes()) == ([], written)
    assert not re.search(rb"\.py:\d|#: /", written)


def test_the_crowded_rows_are_of_buttons_that_exist():
    assert [label for row in ROWS for label in row if not template().get(label, "button")] == []


@pytest.mark.parametrize("code", REAL)
def test_any_position_fits_in_words(code):
    huge = replace(SEASONED, played=9999, won=9999, recent=("lost", "abandoned") * 5)
    with in_language(code):
        assert len(stats_text([huge] * 3)) <= 1700
        for view in VIEWS[-60:]:
            scene = replace(busiest(view), green=("10♠→10",) * 10)
            # The rest of a message's 2,000 characters is for its heading and remarks.
            assert len(text_board(scene.unremarked)) <= 1500
            assert len(alt_text(scene)) <= 1024
            assert not alt_text(scene).endswith("…")


@pytest.mark.parametrize("code", [*REAL, disguised, in_kana])
def test_no_picture_letters_what_the_font_lacks(monkeypatch, code):
    language = pseudo_language(code) if callable(code) else LANGUAGES[code]
    lettered, draw = [], brush.ImageDraw.ImageDraw.text
    monkeypatch.setattr(
        brush.ImageDraw.ImageDraw,
        "text",
        lambda pen, at, text, *rest: (lettered.append(text), draw(pen, at, text, *rest)),
    )
    brush.lettering.cache_clear()
    with speaking(language.catalogue):
        for ending in ("won", "lost", "dead_end"):
            picture(Scene(SMALL, hint=DRAW, ending=ending))
        stats_card([SEASONED, NEW], accuracies=[80, 91])
        odds_plot(Plot([(0, 0.5), (9, 0.1)], marked=[4]))
    assert not brush.can_letter("あ")
    assert lettered
    assert [text for text in lettered if not brush.can_letter(text)] == []


def test_a_picture_is_not_kept_from_another_language(pseudo):
    scene = Scene(SMALL, ending="lost")
    english = picture(scene), alt_text(scene)
    with in_language(CODE):
        assert picture(scene) != english[0]
        assert "Column" not in alt_text(scene)
    assert (picture(scene), alt_text(scene)) == english


def test_an_undone_draw_is_marked_on_the_picture():
    assert picture(Scene(SMALL, undone=Step(DRAW))) != picture(Scene(SMALL))


def test_no_front_end_has_a_sentence_of_its_own():
    """Logs and errors are for the host. These files speak only to the host."""
    for_the_host = ("bot/chat/connection/", "bot/chat/client.py")
    stray = []
    for path in [
        path for room in ("chat", "web", "screens") for path in ROOT.glob(f"bot/{room}/**/*.py")
    ]:
        if not path.relative_to(ROOT).as_posix().startswith(for_the_host):
            stray += [(path.name, text) for text in sentences(ast.parse(path.read_bytes()))]
    assert stray == []


def sentences(node):
    called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
    docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if docstring or re.match(r"log\.|\w+Error$|self\._explain_once", called):
        return
    if isinstance(node, ast.Constant) and re.search(r"\b[A-Z][a-z]+ [a-z]{2}", str(node.value)):
        yield node.value
    for child in ast.iter_child_nodes(node):
        yield from sentences(child)


def test_the_released_languages_stay():
    assert {"en", "es", "pt_BR", "fr", "de", "ru", "ja"} <= set(LANGUAGES)
