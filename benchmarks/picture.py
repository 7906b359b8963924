"""
The cost of a board's picture and alt text, over the middle half of each recorded win.

    .venv/bin/python -m benchmarks.picture

Times are CPU time. Each position is drawn once, in the order of play, and Pillow's turn comes
between two of ours, so the ratios hold on a busy machine.
"""

import platform
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from io import BytesIO
from itertools import pairwise
from typing import TypeVar

from PIL import Image

from render.picture import picture, warm
from render.stats import stats_card
from render.text import alt_text
from tools.gallery import FIGURES, won_rounds

_Result = TypeVar("_Result")
# Pillow's save is slow, so it is timed on a sample, against our times for that same sample.
_SAMPLE = 8


def main() -> None:
    times: dict[str, list[float]] = defaultdict(list)

    def timed(name: str, work: Callable[[], _Result]) -> _Result:
        start = time.process_time()
        result = work()
        times[name].append(1000 * (time.process_time() - start))
        return result

    rounds = list(won_rounds())
    timed("warm-up, once", warm)
    scenes = [scene for game in rounds for scene in game[len(game) // 4 : 3 * len(game) // 4]]
    sizes, default_sizes, ratios = [], [], []
    for index, scene in enumerate(scenes):
        png = timed("draw and encode", partial(picture, scene))
        timed("alt text", partial(alt_text, scene))
        sizes.append(len(png))
        if index % _SAMPLE:
            continue
        finished, file = Image.open(BytesIO(png)).convert("RGB"), BytesIO()
        timed("Pillow's default RGB save", partial(finished.save, file, "PNG"))
        default_sizes.append(file.tell())
        ratios.append(times["Pillow's default RGB save"][-1] / times["draw and encode"][-1])
        if moves := scene.view.card_moves:
            hinted = replace(scene, hint=moves[index % len(moves)])
            timed("draw and encode with an arrow", partial(picture, hinted))
    for _ in range(5):
        timed("statistics card", partial(stats_card, FIGURES))

    heights = [[Image.open(BytesIO(picture(scene))).height for scene in game] for game in rounds]
    changes = [before != after for game in heights for before, after in pairwise(game)]
    print(f"{len(scenes)} positions; Python {platform.python_version()}, {platform.machine()}")
    for name, values in times.items():
        print(f"{name:32}{statistics.median(values):8.2f} ms (median)")
    print(f"Faster than Pillow's save: {statistics.median(ratios):.1f}x")
    print(f"Median PNG: {statistics.median(sizes) / 1000:.1f} KB")
    print(f"Largest PNG: {max(sizes) / 1000:.1f} KB")
    print(f"Median PNG from Pillow's save: {statistics.median(default_sizes) / 1000:.1f} KB")
    print(f"The picture's shape changes in {sum(changes)} of {len(changes)} moves")


if __name__ == "__main__":
    main()
