"""Times a replay of 10,000 events of seeded, random play: python tests/replay/measure.py"""

import json
import os
import random
import shutil
import statistics
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

from rollcast import Refused, Table
from rollcast.replay import Replay

EVENTS = 10_000


def play_a_step(table, scene, chance):
    if (luck := chance.random()) < 0.08:
        table.undo() if luck < 0.06 else table.redo()
    elif luck < 0.2:
        table.roll(chance.choice(["1d20", "4d6kh3", "2d6+1"]))
    elif scene.outcome:
        scene.play_again()
    elif getattr(scene, "ways", None):
        scene.attempt(chance.choice(scene.ways))
    elif getattr(scene, "tied", None):
        scene.settle_tie("stunt", value=50)
    else:
        scene.roll()


def write_journal(folder):
    chance, encounter = random.Random(1), shutil.copy(Path(__file__).parents[1] / "cases" / "docks.toml", folder)
    with patch("os.fsync"), Table.open(encounter, face=lambda sides: chance.randint(1, sides)) as table:
        while table._live.revision < EVENTS:
            scene = table[chance.choice(table.scenes[1:])]
            scene.put_on_air()
            for _ in range(min(40, EVENTS - table._live.revision)):
                with suppress(Refused):
                    play_a_step(table, scene, chance)
    return encounter


def milliseconds(work, *args):
    start = time.perf_counter()
    work(*args)
    return 1000 * (time.perf_counter() - start)


def main(folder):
    os.environ["ROLLCAST_CONFIG_DIR"] = folder
    encounter, start = write_journal(folder), time.perf_counter()
    replay = Replay(encounter)
    print(f"open, {replay.steps} steps: {time.perf_counter() - start:.2f} s")
    replay.send = json.dumps
    replay._handle_custom_msg({"do": "hello"}, [])
    for name, steps in {"jump": random.Random(2).sample(range(replay.steps), 500), "next": range(9000, 9500)}.items():
        times = [milliseconds(setattr, replay, "position", step) for step in steps]
        print(f"{name}: median {statistics.median(times):.1f} ms, p95 {statistics.quantiles(times, n=20)[-1]:.1f} ms")
    print(f"reload: {milliseconds(replay.reload):.1f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
