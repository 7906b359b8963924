from itertools import accumulate

from engine.cards import CARDS
from render.cards import PITCH, SLIVER, Tone, body
from render.columns import UNMARKED, column_image
from render.folding import DOWN_STRIP, STRIP, TIGHT_STRIP, fold, least_height, open_height
from render.inks import MIXES, SUIT_INKS
from tests.render.tables import pile, random_view, recorded

RUN = pile("KH QH JH TH 9H 8H 7H 6H")


def test_face_down_cards_close_up_before_any_face_up_one():
    down, strips = fold(RUN, 5, open_height(RUN, 5) - 30)
    assert down < DOWN_STRIP
    assert set(strips[:-1]) == {STRIP}


def test_a_run_folds_from_its_deep_end_and_no_further_than_it_must():
    _, strips = fold(RUN, 0, least_height(RUN, 0) + 4 * (TIGHT_STRIP - SLIVER))
    assert [str(c) for c, strip in zip(RUN, strips, strict=True) if strip == SLIVER] == ["Q♥", "J♥"]


def test_the_head_of_the_marked_cards_folds_last():
    _, strips = fold(RUN, 0, least_height(RUN, 0) + TIGHT_STRIP, keep=2)
    assert strips[1] == strips[3] == SLIVER < strips[2]


def test_any_column_fits_its_room_and_each_folded_card_can_be_worked_out():
    for seed in range(150):
        view = random_view(seed)
        for cards, hidden in zip(view.columns, view.hidden, strict=True):
            if not cards:
                continue
            room = least_height(cards, hidden) + seed % 3 * seed
            down, strips = fold(cards, hidden, room)
            assert down * hidden + sum(strips) <= room
            read = []
            for card, strip in zip(cards, strips, strict=True):
                read.append(card if strip >= TIGHT_STRIP else (read[-1][0] - 1, read[-1][1]))
            assert tuple(read) == cards


def test_the_tightest_strip_tells_all_52_cards_apart_by_shape_alone():
    def silhouette(card):
        ink = SUIT_INKS[card.suit]
        pixels = body(card, Tone.STUCK, TIGHT_STRIP)
        return tuple(ink in MIXES[pixel][:2] for pixel in pixels)

    assert len({silhouette(card) for card in CARDS.values()}) == 52


def test_the_tall_column_shows_each_card_that_it_does_not_fold():
    view = recorded("a very tall column").view
    cards, hidden = view.columns[0], view.hidden[0]
    room = least_height(cards, hidden)
    pixels = column_image(cards, hidden, UNMARKED, room).tobytes()
    down, strips = fold(cards, hidden, room)
    assert len(pixels) == room * PITCH
    tops = accumulate(strips, initial=down * hidden)
    for index, (card, strip, top) in enumerate(zip(cards, strips, tops, strict=False)):
        tone = Tone.PLAIN if index >= len(cards) - view.movable[0] else Tone.STUCK
        shown = pixels[top * PITCH : (top + strip) * PITCH]
        assert (body(card, tone, TIGHT_STRIP) in shown) == (strip != SLIVER)
