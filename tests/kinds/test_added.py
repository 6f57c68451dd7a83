import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from base64 import b64decode
from dataclasses import dataclass, replace

import pytest

from rollcast import Refused, Replay, SceneKind, Table, register
from rollcast.cli import main
from rollcast.kit import Scene, Setting, member_of, read_common, text
from rollcast.views.scene_kind import kind_of
from rollcast_rules.kinds.registry import KINDS
from support.clock import EXAMPLE, heist_in, run_cell
from support.evening import Page, edit, saved, state, until
from support.front_end import FrontEnd

pytestmark = pytest.mark.usefixtures("own_kinds")


@pytest.fixture
def heist(tmp_path):
    run_cell()
    return heist_in(tmp_path)


@pytest.fixture
def table(heist):
    with Table.open(heist, face=lambda sides: 4) as opened:
        yield opened


@pytest.fixture
def journal(heist, table):
    """An evening in which the alarm was rolled on air, and the traitor in secret."""
    for name in ("The traitor", "The alarm"):
        table[name].put_on_air()
        table[name].choose("roll")
    table.close()
    return heist.with_suffix(".journal.jsonl")


def aired(table):
    return table.audience()["scenes"][0]


def files_in(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir() if each.suffix != ".lock"}


def test_the_clock_plays_airs_undoes_and_reopens(heist, table):
    alarm = table["The alarm"]
    alarm.put_on_air()
    for key in ("roll", "tick", "roll", "roll"):
        alarm.choose(key)
    assert (alarm.outcome, aired(table)["told"]) == ("struck", "Time is up!")
    table.undo()
    assert (aired(table)["filled"], aired(table)["over"]) == (5, False)
    assert "5 of 6 filled." in repr(alarm)
    before = state(table)
    table.close()
    with Table.open(heist) as again:
        assert state(again) == before
        again.redo()
        assert again["The alarm"].over


def test_play_on_a_secret_clock_changes_nothing_that_viewers_get(table):
    table["The traitor"].put_on_air()
    before = table.audience()
    table["The traitor"].choose("roll")
    table["The traitor"].change(segments=9)
    assert table.audience() == before
    assert aired(table)["segments"] is None


def test_a_held_roll_waits_and_real_dice_are_offered(table):
    page = Page(table)
    table["The alarm"].put_on_air()
    roll, tick = page.view["scene"]["choice"]["options"]
    assert ([die["name"] for die in roll["handfuls"]["faces"]], tick["handfuls"]) == (["d6"], {})
    page.do(roll["verb"], scene="the alarm", faces={"faces": ["6"]}, hold=True)
    assert aired(table)["filled"] == 0
    table["The alarm"].reveal()
    assert aired(table)["filled"] == 3


def test_the_hold_switch_covers_every_verb_of_an_added_kind(table):
    table["The alarm"].put_on_air()
    Page(table).do("set_stage", {"hold": True})
    table["The alarm"].choose("tick")
    assert (table["The alarm"].held, aired(table)["filled"]) == (True, 0)


def test_progress_outlasts_a_change_and_a_rename_in_the_file(heist, table):
    table["The alarm"].choose("roll")
    table["The alarm"].change(segments=8)
    saved(heist, ('"The alarm"', '"The siren"'))
    assert (table["The siren"].state.filled, table["The siren"].state.segments) == (2, 8)
    table["The siren"].play_again()
    assert not table["The siren"].state.started


def test_the_recap_and_the_replay_tell_of_it(journal, capsys):
    assert main(["recap", str(journal)]) == 0
    recap = capsys.readouterr().out
    assert "2 of 6 filled." in recap
    assert "of 11" not in recap
    assert main(["recap", str(journal), "--spoilers"]) == 0
    assert "2 of 11 filled." in capsys.readouterr().out
    assert "The alarm" in json.dumps(FrontEnd(Replay(journal)).view)


def test_running_the_cell_again_changes_the_open_game(heist, table, watch):
    table["The alarm"].put_on_air()
    table["The alarm"].choose("roll")
    viewer = watch(table.overlay(port=0).url)
    first = viewer.next()["scenes"][0]
    kind = run_cell(styles=".clock { color: red }", summary=lambda view: "Tick")
    second = viewer.next()["scenes"][0]
    assert (second["told"], second["filled"], second["code"] == first["code"]) == ("Tick", 2, False)
    table.undo()
    assert type(table["The alarm"].state) is kind.scene
    table.redo()
    saved(heist, ("segments = 6", "segments = 8"))
    assert aired(table)["filled"] == 2


def test_viewers_get_a_kinds_code_only_once_it_is_on_air_and_not_again_with_each_step(table, watch):
    viewer, screen = watch(table.overlay(port=0).url), FrontEnd(table.audience_view())
    code = KINDS["clock"].code
    assert not re.search(f"clock|{code}", json.dumps([viewer.next(), screen.messages]).lower())
    table["The traitor"].put_on_air()
    sent = viewer.next()["assets"][code]
    assert json.loads(b64decode(sent.partition(",")[2]))["script"] == KINDS["clock"].script.read_text("utf-8")
    assert sent in json.dumps(screen.messages)
    table.sounds = True
    assert "assets" not in viewer.next()


def test_text_in_one_language_serves_all_and_leaves_ours_alone(table):
    run_cell(text={"cs": {"clock.filled": "{filled} z {segments}", "kind.chase": "Jiné"}})
    table["The alarm"].put_on_air()
    assert aired(table)["told"] == "0 z 6"
    assert [str(text(key)) for key in ("kind.clock", "field.segments", "kind.chase")] == ["Clock", "Segments", "Chase"]


@pytest.mark.parametrize("change", ["missing", "verb renamed", "verb fails"])
def test_a_game_whose_kind_is_missing_or_changed_says_so_and_loses_nothing(heist, journal, change, capsys):
    before = files_in(heist.parent)
    if change == "missing":
        del KINDS.loaded["clock"]
    else:
        run_cell(verbs={} if change == "verb renamed" else {"roll": lambda *_: 1 / 0})
    for opening in (lambda: Table.open(heist), lambda: Replay(journal)):
        with pytest.raises(Refused, match=r"needs the kind of scene .clock.*Nothing is lost"):
            opening()
    assert main(["recap", str(journal)]) == 2
    assert "needs the kind of scene" in capsys.readouterr().err
    assert files_in(heist.parent) == before
    run_cell()
    with Table.open(heist) as again:
        assert again["The alarm"].state.filled == 2


def test_a_file_only_names_a_kind(heist):
    edit(heist, '"clock"', '"tabnanny:main"')
    with pytest.raises(Refused, match="install its package or run the cell"):
        Table.open(heist)
    assert "tabnanny" not in sys.modules
    assert list(files_in(heist.parent)) == ["heist.toml"]


def test_a_graphic_that_fails_tells_the_gm_alone(table):
    page = Page(table)
    table["The alarm"].put_on_air()
    run_cell(graphic=lambda clock, **_: {"all": clock})
    assert aired(table).keys() == {"kind", "name", "secret", "step", "over", "mark", "code"}
    assert "not a Clock" in page.view["scene"]["problem"]
    table["The alarm"].choose("roll")


@pytest.mark.parametrize("part", ["graphic", "controls", "summary", "pictured"])
def test_a_built_in_kind_that_fails_tells_the_gm_too(docks, built_in_failures, part):
    KINDS.add(replace(kind_of("check"), **{part: lambda *_, **__: 1 / 0}))
    with Table.open(docks) as table:
        table["The crane"].put_on_air()
        table["The crane"].roll()
        assert "ZeroDivisionError" in FrontEnd(table["The crane"].component()).view["scene"]["problem"]
        assert aired(table)["name"] == "The crane"
    assert built_in_failures
    built_in_failures.clear()


def test_a_secret_clock_airs_only_that_it_has_struck(table):
    traitor = table["The traitor"]
    traitor.put_on_air()
    while not traitor.over:
        assert table.log() == []
        traitor.choose("roll")
    assert [(row["scene"], row["total"], row["outcome"]) for row in table.log()] == [("Clock", None, "struck")]


def test_odds_tuning_and_facts_are_optional(heist, table, capsys):
    with pytest.raises(Refused, match="has no odds"):
        table["The alarm"].odds()
    assert main(["odds", str(heist)]) == 0
    assert "The alarm is of a kind that has no odds" in capsys.readouterr().err

    def sizes(clock):
        return [Setting(abs(n - clock.segments), text("field.segments"), {"segments": n}) for n in range(2, 13)]

    run_cell(odds=lambda c: c.segments / 20, knobs=lambda _: {"segments": sizes}, facts=lambda c: [f"{c.segments}!"])
    assert table["The alarm"].odds().chance == 0.3
    next(iter(table["The alarm"].tune("50%"))).apply()
    assert table["The alarm"].state.segments == 10
    bench = FrontEnd(table.prep())
    assert until(lambda: bench.view["scene"]["facts"]["value"]) == {"sentences": ["6!"]}


@dataclass(frozen=True, kw_only=True)
class Watch(Scene):
    kind, SETUP, NAMING, outcome = "watch", {"who": None}, ("who",), None
    who: str

    @classmethod
    def read(cls, given, cast, rules):
        return cls(**read_common(given), cast=cast, rules=rules, who=given.need("who", member_of(cast)))


def test_the_least_kind_follows_a_characters_new_name(docks):
    register(SceneKind(scene=Watch, verbs={}, graphic=lambda scene, **_: {"who": scene.who}))
    with Table.open(docks) as table:
        table.add_scene("Night", kind="watch", who="alice").put_on_air()
        table.change_character("Alice", name="Alix")
        assert aired(table)["who"] == "Alix"


def test_viewers_get_the_portraits_that_a_kind_lists_and_no_others(docks):
    watch = SceneKind(scene=Watch, verbs={}, graphic=lambda scene, **_: {"who": scene.who})
    register(replace(watch, pictured=lambda view: [view["who"]]))
    with Table.open(docks) as table:
        for who in ("Alice", "Bob"):
            table.change_character(who, colour="#c33")
        table.add_scene("Night", kind="watch", who="alice").put_on_air()
        assert list(aired(table)["portraits"]) == ["Alice"]
        register(replace(watch, pictured=lambda view: [view["nobody"]]))
        assert "portraits" not in aired(table)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"scene": dict}, "subclass"),
        ({"scene": type("Bare", (Scene,), {})}, "@dataclass"),
        ({"scene": dataclass(frozen=True)(type("Bare", (Scene,), {}))}, "SETUP, kind, outcome, read"),
        ({"scene": dataclass(frozen=True)(type("Own", (Watch,), {"kind": "chase"}))}, "not check, chase"),
        ({"text": {"de": {}}}, "en, fr, cs"),
        ({"text": {"en": {"clock.roll": "{oops"}}}, "clock.roll"),
        ({"script": EXAMPLE / "gone.js"}, "gone.js"),
    ],
)
def test_a_mistake_in_a_registration_is_named(change, complaint):
    with pytest.raises((TypeError, ValueError, OSError), match=complaint):
        register(replace(run_cell(), **change))


PROGRAM = """
import sys
from rollcast import Refused, Table

with Table.open("docks.toml") as docks:
    assert "countdown_clock" not in sys.modules
    docks.dashboard()._view()
with Table.open("heist.toml") as heist:
    heist["The alarm"].choose("tick")
    print(heist["The alarm"].state.filled)
    try:
        heist.add_scene("A duel", kind="duel")
    except Refused as refusal:
        print(refusal)
"""


def test_an_installed_kind_is_found_and_a_broken_one_stops_only_its_own_scenes(docks):
    site, project = docks.parent / "site", tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
    shutil.copytree(EXAMPLE, site)
    (site / "duel.py").write_text("raise SystemExit('too old')")
    for name, points in {"duel": {"duel": "duel:KIND"}, "clock": project["entry-points"]["rollcast.kinds"]}.items():
        (info := site / f"{name}-1.0.dist-info").mkdir()
        (info / "METADATA").write_text(f"Name: {name}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text("[rollcast.kinds]\n" + "".join(f"{k} = {v}" for k, v in points.items()))
    heist_in(docks.parent)
    env = {**os.environ, "PYTHONPATH": str(site), "PYTHONUTF8": "1"}
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM], cwd=docks.parent, env=env, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    filled, refusal = done.stdout.splitlines()
    assert filled == "1"
    assert "could not be loaded (SystemExit: too old)" in refusal
