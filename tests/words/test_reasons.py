"""Every Reason has a sentence, and a name has one meaning."""

import ast
import random
from collections import Counter
from pathlib import Path

from bot.games import codes
from bot.games.coach import explaining
from bot.words.reasons import SENTENCES, say
from engine import SpiderError
from engine.codes import Aim, Why
from engine.english import english
from engine.hints import hints
from engine.purposes import Purpose
from tests.samples import wander

ROOT = Path(__file__).parents[2]
CODES = [*Why, *Aim, *(code for name in codes.__all__ for code in getattr(codes, name))]
CODES += [*explaining.Summing, *explaining.Difference, *Purpose]
WORDS = ["1", "4 7", "9 9", "2-5x3", "ks 1", "as 2s", "5h", "d", "r", "u99", "3-12", "x2", "-", "?"]


def test_every_code_has_a_sentence_of_its_own():
    assert len(set(CODES)) == len(CODES)
    assert set(CODES) <= set(SENTENCES)


def test_players_and_scripts_read_the_same_english():
    chance, met = random.Random(1), []
    for seed in range(4):
        for game in wander(seed, 60):
            for hint in hints(game.view):
                assert say(hint.reason) == english(hint.reason)
            for line in chance.sample(WORDS, 5):
                try:
                    game.play(line)
                except SpiderError as error:
                    met.append(error)
    assert [say(error.reason) for error in met] == [str(error) for error in met]
    assert len({error.reason.code for error in met}) > 12


def test_no_two_types_share_a_name():
    names = Counter()
    for package in ("bot", "engine", "render", "solver"):
        for path in (ROOT / package).rglob("*.py"):
            for node in ast.parse(path.read_bytes()).body:
                target = node.targets[0] if isinstance(node, ast.Assign) else None
                name = node.name if isinstance(node, ast.ClassDef) else getattr(target, "id", "")
                if name[:1].isupper() and not name.isupper():
                    names[name] += 1
    assert [name for name, count in names.items() if count > 1] == []
