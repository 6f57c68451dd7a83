"""Each feature of an evening through each interface, in a small game and in one ten times its size.

Run `python benchmarks/interfaces.py`. It exits with 1 if a target is missed. The dashboard is its widget's messages
with no browser, a phone is a real socket, and a command is a new process. T is a plain roll through that interface.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from harness import judge

from rollcast import Table

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.front_end import FrontEnd
from support.phone import Phone

SMALL, LARGE, ROUNDS = 1, 10, 9
STEP_TARGET, WHOLE_TARGET = 2, 12  # large against small: for one step of play, and for what reads the whole game
WHOLE = ("stats", "closing card", "log", "recap", "season", "odds", "the bench's evening")
Times = dict[tuple[str, str], list[float]]


def encounter(size: int) -> str:
    """Eight characters of six skills, six scenes and four prepared rolls, each times `size`. Four are players."""
    lines = ['[rules]\nsystem = "d100"']
    for n in range(8 * size):
        skills = ", ".join(f"skill{each} = {20 + (n + each) % 60}" for each in range(6 * size))
        lines.append(
            f'[[character]]\nname = "C{n}"\nplayer = {str(n < 4).lower()}\nhp = 999\nmove = 8\n'
            f"percent = {{ con = 55, dex = {90 - n}, {skills} }}\npools = {{ sanity = 60, luck = 9999 }}\n"
            'attacks = [{ name = "Knife", value = 50, damage = "1d4" }, { name = "Gun", value = 40, damage = "1d10" }]'
        )
    for n in range(4 * size):
        lines.append(f'[[roll]]\nname = "R{n}"\nvalue = "skill{n % 6}"\nloss = "sanity 0/1"')
    for n in range(2 * size):
        fighters, rolls = [f"C{each}" for each in range(min(24, 6 * size))], [f"R{e}" for e in range(4 * size)]
        legs = '{name="A", terrain="street", turns=3}, {name="B", terrain="park", turns=3, end="escaped"}'
        lines += [
            f'[[scene]]\nname = "story{n}"\nkind = "story"\nrolls = {rolls}',
            f'[[scene]]\nname = "fight{n}"\nkind = "fight"\nfighters = {fighters}',
            f'[[scene]]\nname = "chase{n}"\nkind = "chase"\nfugitive = "C0"\npursuers.C4 = 10\nroute = [{legs}]',
        ]
    return "\n".join(lines) + "\n"


class Evening:
    """A game with a hundred rolls behind it for each of `size`, a dashboard and a seat."""

    def __init__(self, folder: Path, size: int, closing: ExitStack) -> None:
        self.file = folder / f"{size}.toml"
        self.times: Times = defaultdict(list)
        self.file.write_text(encounter(size), encoding="utf-8")
        self.table = table = closing.enter_context(Table.open(self.file, face=lambda sides: max(1, sides - 2)))
        table["story0"].put_on_air()
        for n in range(100 * size):
            table.check(f"C{n % 4}", f"skill{n % 6}")
        self.page, self.phone = FrontEnd(table.dashboard()), Phone(table.seats(port=0, share=False).url("C0"))
        closing.callback(self.phone.close)
        self.bench = FrontEnd(table.prep())
        self.click("set_stage", {"seat_rolls": True})

    def click(self, verb: str, args: object = None, scene: str | None = None) -> None:
        assert "error" not in (reply := self.page.ask(verb, args, scene=scene)), reply

    def time(self, interface: str, feature: str, job: Callable[[], object]) -> None:
        started = time.perf_counter()
        job()
        self.times[interface, feature].append(time.perf_counter() - started)

    def tap(self, feature: str, what: str, key: str | None = None) -> None:
        choice = next(each for each in self.phone.current()["choices"] if each["what"] == what)
        errors: list[object] = []
        answer = {"token": choice["token"], "key": key or choice["options"][0]["key"]}
        self.time("phone", feature, lambda: errors.append(self.phone.ask(**answer)))
        assert errors == [None], errors

    def command(self, feature: str, *words: object) -> None:
        line = [sys.executable, "-m", "rollcast", *map(str, words)]
        self.time("command", feature, lambda: subprocess.run(line, check=True, capture_output=True))

    def play(self) -> None:
        table, python = self.table, partial(self.time, "Python")
        fight, chase = table["fight0"], table["chase0"]

        def click(feature: str, *message: object) -> None:
            self.time("dashboard", feature, lambda: self.click(*message))

        table["story0"].put_on_air()
        click("open a story", "select", None, "story0")
        python("T", lambda: table.roll("2d6"))
        click("T", "roll_dice", {"dice": "2d6"})
        self.tap("T", "sheet")
        python("prepared roll", lambda: table.check("C0", **table.prepared_roll("R0")))
        click("prepared roll", "check", {**table.prepared_roll("R0"), "who": ["C0"]})
        click("ask", "ask_check", {**table.prepared_roll("R1"), "who": ["C0"]})
        self.tap("prepared roll", "roll")
        self.tap("Luck", "second", "luck")
        python("Luck", table.check("C0", "con").spend_luck)
        python("opposed roll", lambda: table.oppose(("C0", "con"), ("C4", "con")))
        click("opposed roll", "check", {"who": ["C0"], "value": "con", "versus": {"who": ["C4"], "value": "con"}})
        chase.put_on_air()
        self.click("select", None, "chase0")
        for turn in (lambda: python("chase's turn", chase.roll), lambda: click("chase's turn", "roll", {}, "chase0")):
            turn()
            chase.play_again()
        self.tap("chase's turn", "risk")
        chase.play_again()
        fight.put_on_air()
        click("open a fight", "select", None, "fight0")
        fight.next_turn(who="C0")
        self.tap("blow", "blow")
        python("blow", lambda: fight.strike(target="C4"))
        click("blow", "strike", {"target": "C4"}, "fight0")
        click("next turn", "next_turn", {}, "fight0")
        python("mark", table.mark)
        click("mark", "mark")
        python("log", table.log)
        python("stats", table.stats)
        click("closing card", "show_stats")
        table.hide_card()

    def write_up(self) -> None:
        self.time("dashboard", "recap", lambda: self.click("recap", {"format": "html"}))
        self.command("T", "dice", "2d6")
        self.command("odds", "odds", self.file)
        self.command("recap", "recap", self.file)
        journal = self.file.with_suffix(".journal.jsonl")
        self.command(
            "season", "recap", *(shutil.copy(journal, journal.with_name(f"{n}-{journal.name}")) for n in "abc")
        )
        self.time("dashboard", "the bench's evening", lambda: self.bench.ask("sum_up", {"on": True}))
        assert self.bench.view["evening"]["totals"]
        self.bench.ask("sum_up", {"on": False})


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as closing:
        os.environ["ROLLCAST_CONFIG_DIR"] = str(Path(folder, "config"))
        small, large = evenings = [Evening(Path(folder), size, closing) for size in (SMALL, LARGE)]
        for job in [Evening.write_up] * 3 + [Evening.play] * ROUNDS:
            for each in evenings:
                job(each)
    met = True
    for interface, feature in sorted(small.times):
        one, ten, plain = (min(e.times[interface, f]) for e, f in ((small, feature), (large, feature), (small, "T")))
        line = f"{interface:<10}{feature:<20}{one * 1000:>8.1f} ms {one / plain:>6.1f} T, large {ten * 1000:>8.1f} ms"
        met &= judge(f"{line} {ten / one:>5.1f}×", ten / one <= (WHOLE_TARGET if feature in WHOLE else STEP_TARGET))
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
