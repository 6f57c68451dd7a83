"""Whatever is played, everyone who reads the record of what aired tells the same evening."""

import random
import re
from collections import Counter
from contextlib import suppress
from dataclasses import asdict, astuple
from functools import partial

import pytest

from rollcast import Refused
from rollcast.engine.actors import Actor, Answer, open_choices
from rollcast.engine.journal import read_journal
from rollcast.engine.scene_odds import SceneOdds
from rollcast.views.audience import Broadcast, broadcast_view
from rollcast.views.broadcast import phone_view
from rollcast.views.stage import party_controls
from rollcast_rules.kinds.odds import outlook
from support.evening import saved
from support.stream import TIE

SEAT = Actor("seat", "alice")


class Gm:
    def __init__(self, stream, seed):
        self.stream, self.chance, self.made = stream, random.Random(seed), 0

    @property
    def table(self):
        return self.stream.table

    def pick(self, *options):
        return self.chance.choice(options)

    def do(self, verb, scene=None, **args):
        self.table._engine.command(verb, scene, args)

    def scene(self):
        return self.table[self.pick(*self.table.on_air * 3, *self.table.scenes)]

    def alice(self):
        return self.table.characters[0].name

    def label(self):
        self.made += 1
        return f"L{self.made}x"

    def recent(self):
        return max(1, len(self.table._engine.game.tray) - self.pick(0, 0, 1, 2))

    def air(self):
        self.scene().put_on_air(beside=self.pick(True, False))

    def play(self):
        scene = self.scene()
        if scene.held:
            scene.reveal()
        elif scene.state.kind == "story":
            self.check()
        elif scene.over or not scene.choice:
            scene.play_again()
        elif scene.state.kind == "tally" and not scene.tied and self.pick(True, False):
            scene.roll(faces=TIE)
        else:
            scene.choose(self.pick(*scene.state.option_keys))

    def improvise(self):
        race = self.table["Race"]
        if race.obstacle:
            race.add_way("Swing across", "climbing", 12)
        elif race.leg:
            race.name_obstacle("Crowd")
        else:
            fork = {"name": "Quay", "terrain": "park", "turns": 1, "exits": ["Left", "Right"]}
            ends = [{"name": name, "terrain": "park", "turns": 1, "end": "escaped"} for name in fork["exits"]]
            race.change(route=[fork, *ends], companions=["Bob"])

    def brawl(self):
        fight = self.table["Brawl"]
        if not fight.on_air:
            fight.put_on_air()
        elif fight.held:
            fight.reveal()
        elif fight.last and fight.last.hurt and not fight.last.changed:
            fight.set_damage(amount=1)
        else:
            fight.strike(who="Dracula", target=self.alice(), reply=self.pick("none", "bare hands"))

    def dice(self):
        self.table.roll("1d20", label=self.label(), visibility=self.pick("public", "hidden", "silent"))

    def check(self):
        how = {"secret": self.pick(True, False), "visibility": self.pick("public", "public", "hidden", "silent")}
        self.table.check([self.alice(), "Bob"], self.pick("con", "sanity"), label=self.label(), **how)

    def ask(self):
        self.table.ask([self.alice(), "Bob"], self.pick("con", "sanity"), label=self.label())

    def oppose(self):
        self.table.oppose((self.alice(), "con"), ("Bob", "con"), label=self.label(), secret=self.pick(True, False))

    def push(self):
        self.do("push_check", number=self.recent(), who=self.alice())

    def second_chance(self):
        breath = self.table["Breath"]
        if breath.held:
            breath.reveal()
        elif breath.total is None:
            breath.roll(faces=[70, 5])
        elif breath.total == 75:
            self.pick(breath.push, breath.spend_luck)()
        else:
            breath.play_again()

    def lose(self):
        how = {"secret": self.pick(True, False), "visibility": self.pick("public", "hidden", "silent")}
        loss = self.pick("1/1d2", "half/1d4")
        self.table.check(self.alice(), self.pick("con", "sanity"), loss=loss, label=self.label(), **how)

    def withdraw(self):
        self.do("withdraw_check", number=min(self.table._engine.game.tray.asked, default=1))

    def reveal(self):
        self.do("reveal_roll", number=self.recent())

    def rule(self):
        if self.pick(True, False):
            self.do("rule_check", number=self.recent(), who=self.alice(), outcome=self.pick("pass", "fail"))
        else:
            self.table["Wall"].rule(self.pick("pass", "fail"))

    def harm(self):
        cause = self.pick({}, {"roll": self.recent()})
        self.do("adjust", who=self.alice(), pool=self.pick("hp", "sanity"), by=self.pick(-3, -1, 2), **cause)

    def tell(self):
        self.table.update_party_bar()

    def tap(self):
        for offer in open_choices(self.table._engine.aired, SEAT)[-1:]:
            self.table._engine.submit(SEAT, Answer(offer.token, self.pick(*offer.choice.options).key))

    def vote(self):
        vote = self.table.vote(seconds=3600)
        if self.pick(True, False):
            vote.cast("viewer", self.pick(*vote.counts))
            vote.close()
            vote.play()

    def hold(self):
        self.do("set_stage", hold=self.pick(True, False, False))

    def hide(self):
        self.scene().secret = self.pick(True, False)

    def cover(self):
        if self.table._engine.aired.covered:
            self.table.blank = False
            self.table.hide_card()
        else:
            blank = partial(self.do, "set_stage", blank=True)
            self.pick(partial(self.table.show_card, "Break"), self.table.show_stats, blank)()

    def mark(self):
        self.table.mark(self.label())

    def undo(self):
        for _ in range(self.pick(1, 2, 3)):
            self.table.undo()

    def redo(self):
        self.table.redo()

    def rename(self):
        self.table.change_character(self.alice(), name=f"Alice {self.label()}")

    def edit(self):
        old = re.search(self.pick(r"hp = \d+", r"sanity = \d+"), self.stream.file.read_text(encoding="utf-8"))[0]
        saved(self.stream.file, (old, re.sub(r"\d+", self.pick("9", "20"), old)))

    def restart(self):
        def told():
            rows = [read(spoilers=each) for read in (self.table.log, self.table.stats) for each in (False, True)]
            return rows, without_vote(self.stream.overlay())

        before = told()
        self.stream.restart()
        assert told() == before


MOVES = [*["play"] * 7, *["air", "reveal", "harm", "tap", "dice", "check", "vote", "undo"] * 2]
MOVES += [
    "oppose",
    "ask",
    "push",
    *["second_chance"] * 2,
    "lose",
    "withdraw",
    "rule",
    "tell",
    "hold",
    "hide",
    "cover",
    "redo",
    "rename",
    "edit",
    "restart",
    "improvise",
    *["brawl"] * 3,
    "mark",
]


def without_vote(overlay):
    return {**overlay, "vote": None}  # its clock runs


def results_drawn(overlay):
    """Reads the results off the graphics, as a viewer would: the label of each roll outside a scene, and the total."""
    tray = overlay["tray"] or {"roll": None, "card": None}
    if roll := tray["roll"]:
        yield roll["label"], roll["total"]
    for each in tray["card"]["rollers"] if tray["card"] else ():
        if each["verdict"]:
            yield tray["card"]["title"], each["total"]
    for scene in overlay["scenes"]:
        last = scene.get("roll") or scene.get("last")
        if scene["kind"] == "fight" and scene["blow"]:
            yield from ((None, each["throw"]["result"]) for each in scene["blow"]["sides"])
        elif last and scene["kind"] == "check" and last["verdict"]:
            yield None, last["total"]
        elif last and scene["kind"] == "chase":
            d20 = last["face"] and last["face"] + last["risk"] + last["hazard"]
            yield None, last["attempts"][0]["total"] if last["attempts"] else d20
        elif last and scene["kind"] == "tally":
            rolled = last["stunt"] if last["pick"] else last["hunters"]
            yield None, rolled and rolled["result"]


def as_drawn(row):
    return None if row["scene"] else row["label"], row["total"]


@pytest.mark.parametrize("seed", range(3))
def test_all_tell_the_same_evening(stream, monkeypatch, seed):
    monkeypatch.setattr(SceneOdds, "get", lambda _, scene: outlook(scene))  # and not in the background
    gm, done, overlays, had = Gm(stream, seed), Counter(), {}, {"hp": set(), "sanity": set()}
    journal, caption = stream.file.with_suffix(".journal.jsonl"), None
    saved(stream.file, ("risk = 0", "risk = 0\nshow_odds = false"))
    stream.table.add_scene("Dread", "check", who=gm.alice(), skill="sanity", difficulty="hard", bonus=1)
    stream.table.add_scene("Breath", "check", who="Bob", skill="con", difficulty="regular")
    stream.table.change_character("Dracula", attacks=[{"name": "Fangs", "value": 9, "damage": "1d2"}])
    stream.table.add_scene("Talk", "story", present=[gm.alice(), "Dracula"])
    stream.table.add_scene("Brawl", "fight", fighters=[gm.alice(), "Dracula"], late=["Bob"]).roll_order()
    stream.table.change_character("Bob", pools={"luck": 60})
    for turn, move in enumerate(random.Random(seed).sample(MOVES * 5, len(MOVES) * 5)):  # so that none is left out
        heard = len(stream.results)
        for pool, values in had.items():
            values.add(stream.table.characters[0].all_pools[pool])
        with suppress(Refused):
            getattr(gm, move)()
            done[move] += 1
        where, engine, overlay, log = (turn, move), stream.table._engine, stream.overlay(), stream.table.log()
        seat, drawn, news = phone_view(engine, SEAT), [*results_drawn(overlay)], stream.results[heard:]
        overlays[journal.read_bytes().count(b"\n") - 1] = overlay

        assert without_vote(seat["audience"]) == without_vote(overlay), where
        assert set(drawn) - {(None, None)} <= set(map(as_drawn, log)), where  # a total may be secret by now
        assert move in ("undo", "vote") or all(as_drawn(asdict(each)) in drawn for each in news), where
        assert Counter(tuple(row.values()) for row in log) <= Counter(map(astuple, stream.results)), where
        stats = {each["who"]: each for each in stream.table.stats()}
        for each in (overlay["card"] or {}).get("closing", ()):
            own = stats[each["name"]]
            assert (each["rolls"], each["expected"] or 0) == (own["rolls_with_odds"] or own["rolls"], own["expected"])
        heard_dice = {(each.total, each.faces, each.chance) for each in stream.results}
        for each in filter(None, (own[key] for own in stats.values() for key in ("best", "worst"))):
            assert each["scene"] or (each["total"], each["faces"], each["chance"]) in heard_dice, where
        if vote := overlay["vote"]:
            assert vote["about"] in [each["name"] for each in overlay["scenes"]], where
            for own in seat["choices"] if vote["open"] else ():
                if (own["about"], own["what"]) == (vote["about"], vote["what"]):
                    assert {e["key"] for e in own["options"]} <= {e["key"] for e in vote["options"]}, where
        if overlay["caption"] and overlay["caption"]["step"] != caption and move not in ("undo", "redo"):
            assert news or engine.history.log[-1].event.verb.endswith("take_exit"), where  # a new leg has a caption
            caption = overlay["caption"]["step"]
        if overlay["party"]:
            alice, true = overlay["party"]["members"][0], stream.table.characters[0].all_pools
            for on_bar, on_sheet in zip((alice["hp"], *alice["pools"]), seat["sheet"]["pools"], strict=True):
                assert on_bar["now"] in {*had[on_bar["key"]], true[on_bar["key"]]}, where
                assert on_sheet["value"].split("/")[0].strip() == str(on_bar["now"]), where
                assert on_bar["now"] == true[on_bar["key"]] or party_controls(engine)["behind"], where

    # A recap reads the journal as a reopening does, and after every event it must have what the overlay had.
    for number, (_, _, history) in enumerate(read_journal(journal), 1):
        if overlay := overlays.pop(number, None):
            again = broadcast_view(Broadcast(history.airing.now, engine.assets, engine.odds, None, False))
            assert again == without_vote(overlay), number
    assert not overlays
    recap = stream.recap()
    assert all(each["summary"] in recap for each in stats.values())
    assert recap.count(",mark,") == done["mark"]
    hurt = re.findall(r"Alice[^,]* loses (\d+) Sanity", recap)
    assert sum(map(int, hurt)) == next(each for each in stats.values() if "Alice" in each["who"])["losses"].get(
        "sanity", 0
    )
    told = [line for line in recap.splitlines() if ",roll," in line]
    for label, total in (as_drawn(row) for row in log if not row["scene"]):
        assert any(label in line and str(total or "") in line for line in told), label
    assert sum("1d20" in line for line in told) == sum(not (row["scene"] or row["who"]) for row in log)
    assert len(set(MOVES) - set(done)) <= 3
