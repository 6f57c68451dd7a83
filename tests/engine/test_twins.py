"""Games that differ only in secrets send viewers and seats the same, whatever is played, edited or interrupted."""

import random
from collections import Counter
from contextlib import suppress
from functools import partial

import pytest

from rollcast import Refused, Table, register
from rollcast.engine.actors import Actor, Answer, open_choices
from rollcast.engine.assets import undelivered
from rollcast.server.snapshot import Snapshot
from rollcast.views.broadcast import audience_view, phone_view
from rollcast.views.screen_card import closing_card_view
from rollcast_rules.kinds.odds import has_odds
from support.clock_kind import CLOCK
from support.evening import interrupt_at, timeless, write_whole
from support.pictures import picture

SEAT = Actor("seat", "ada")
CAST = """
[[character]]
name = "Ada"
portrait = "ada.png"
player = true
move = 8
hp = 300
pools.luck = 90
percent.con = 51
skills.running = 7
[[character]]
name = "Guard"
move = 8
percent.con = {con}
skills.running = 7
[[character]]
name = "Spy"
portrait = "spy-{twin}.png"
move = 8
percent.con = {con}
hp = 2{twin}
pools.luck = 4{twin}
[[character]]
name = "Thug"
move = 8
percent.con = 51
[[character]]
name = "Lurker"
portrait = "lurker-{twin}.png"
short = "L{twin}"
colour = "#00{twin}"
[[character]]
name = "Kit"
player = true
hp = 99
[[character]]
name = "Ghoul"
hp = 1{twin}
percent.dodge = {con}
attacks = [{{name = "Claws", value = {con}, damage = "1d4"}}]
[[roll]]
name = "Clue {twin}"
value = "con"
[[card]]
name = "Clue {twin}"
title = "A letter"
[[card]]
title = "It was number {twin}"
"""
SCENES = {
    "Wall": 'kind = "check"\nwho = "Ada"\nskill = "running"\ndifficulty = 14',
    "Door {twin}": 'kind = "check"\nwho = "Ada"\nskill = "running"\ndifficulty = 3{twin}\nsecret = true\n'
    'notes = "{twin}"',
    "Crane": 'kind = "check"\nwho = "Guard"\nskill = "running"\ndifficulty = 4{twin}',
    "Lungs": 'kind = "check"\nwho = "Spy"\nskill = "con"\ndifficulty = "regular"\nbonus = 1\nsecret = true',
    "Race": 'kind = "chase"\nfugitive = "Ada"\npursuers.Guard = 15\nterrain = "park"\nrisk = {twin}',
    "Flight": 'kind = "chase"\nfugitive = "Ada"\ncompanions = ["Kit"]\npursuers.Guard = 30\nshow_odds = false\n'
    'route = [{{name="Quay", terrain="park", turns=1, exits=["Left", "Right"]}}, '
    '{{name="Left", terrain="park", turns=1, end="escaped"}}, {{name="Right", terrain="park", turns=99}}, '
    '{{name="Beyond {twin}", terrain="alley", hazard={twin}}}]',
    "Hunt {twin}": 'kind = "tally"\nhunters = ["Ada"]\nquarry = ["Spy", "Thug"]\nstunt = 3{twin}',
    # Who rolls for each side differs between the twins.
    "Trail": 'kind = "tally"\nhunters = ["Ada", "Guard"]\nquarry = ["Spy", "Thug"]\nsecret = true',
    "Brawl": 'kind = "fight"\nfighters = ["Ada", "Spy"]\nlate = ["Thug"]',
    "Ambush {twin}": 'kind = "fight"\nfighters = ["Ada", "Ghoul"]\nsecret = true',
    "Parley {twin}": 'kind = "story"\npresent = ["Ada", "{listener}"]\nrolls = ["Clue {twin}"]\nsecret = true',
    "Doom {twin}": 'kind = "clock"\nstart = {twin}\nsecret = true',
}
EDITS = [
    ("secret = true\n", ""),
    ('"Crane"', '"Mast"'),
    ('"Hunt', '"Search'),
    ('"Spy"', '"Agent"'),
    ('"Ada"', '"Adela"'),
    ("pursuers.Guard = 15", "pursuers.Guard = 25"),
    ("difficulty = 4", "difficulty = 5"),
    ("hp = 30", "hp = 20"),
    ('terrain = "park"', 'terrain = "park"\nnotes = "Wet."'),
]


class Twin:
    def __init__(self, folder, twin, seed):
        self.file, self.twin, self.chance = folder / f"{twin}.toml", twin, random.Random(seed)
        # The spy's picture may go on air, but not its name. The lurker is in no scene.
        for name, colour in (("ada", "red"), (f"spy-{twin}", "blue"), (f"lurker-{twin}", ("black", "white")[twin])):
            (folder / f"{name}.png").write_bytes(picture(colour))
        write_whole(self.file, self.source([], []))
        self.open()
        self.table["Crane"].secret = True
        self.table["Race"].change(show_odds=False, terrain="alley")
        self.table[f"Hunt {twin}"].secret = True
        self.table.captions = self.table.party_bar = True
        self.table._engine.command("set_stage", args={"seat_dice": True, "seat_rolls": True})
        self.set_up = len(self.history.past)

    def open(self):
        self.table = Table.open(self.file, face=self.face)

    def face(self, sides):
        # No d10 shows 1, 2 or 6, so the twins' values of 50 and 52 give the same levels.
        return self.chance.choice([1, 4, 5, 6, 8, 9, 10]) if sides == 10 else self.chance.randint(1, sides)

    @property
    def history(self):
        return self.table._engine.history

    def source(self, left_out, edits):
        entries = (f'[[scene]]\nname = "{name}"\n{rest}\n' for name, rest in SCENES.items() if name not in left_out)
        source = (CAST + "".join(entries)).format(
            twin=self.twin, con=50 + 2 * self.twin, listener=("Ghoul", "Thug")[self.twin]
        )
        for old, new in edits:
            source = source.replace(old, new)
        return source

    def scene(self):
        names = self.table.on_air if self.table.on_air and self.chance.random() < 0.6 else self.table.scenes
        return self.table[self.chance.choice(names or ["none"])]

    def air(self):
        self.scene().put_on_air(beside=self.chance.random() < 0.5)

    def play(self):
        scene = self.scene()
        if scene.held:
            scene.reveal()
        elif scene.over:
            scene.play_again()
        elif getattr(scene, "tied", False):
            scene.settle_tie(self.chance.choice(["spend", "concede"]))
        elif scene.choice and "Left" in scene.choice.options:
            scene.choose(self.chance.choice(["Left", "Right"]))
        elif getattr(scene, "ways", ()):
            scene.attempt(scene.ways[0], modifiers={scene._scene.fugitive: self.chance.randint(-2, 2)})
        elif scene.state.kind in ("fight", "story"):
            self.fight()
        elif not hasattr(scene, "roll"):
            scene.choose("tick0", hold=self.chance.random() < 0.2)
        else:
            scene.roll(hold=self.chance.random() < 0.2)

    def fight(self):
        """The spy and the ghoul fall to 0 hit points at different times."""
        fight = self.table[self.chance.choice(["Brawl", f"Ambush {self.twin}"])]
        if fight.state.kind != "fight":  # it was removed, and a check has its name
            return
        who, target = self.chance.sample(fight.fighters, 2)
        if self.chance.random() < 0.5:
            fight.put_on_air()
        if fight.held:
            fight.reveal()
        if fight.choice.options == ("order",):
            fight.roll_order()
        fight.strike(who=who, target=target, hold=self.chance.random() < 0.3)
        self.chance.choice([partial(fight.set_damage, amount=11), fight.next_turn, partial(fight.skip, who=who)])()

    def rule(self):
        scene = self.scene()
        if hasattr(scene, "rule"):
            scene.rule(self.chance.choice(["pass", "fail"]))

    def split(self):
        for scene in map(self.table.__getitem__, self.table.scenes):
            if hasattr(scene, "split"):
                scene.split(dict.fromkeys(scene._scene.hunters, self.chance.choice(scene._scene.quarry)))

    def tray(self):
        visibility = self.chance.choice(["hidden", "silent", "public"])
        unseen = visibility != "public" or self.history.air.covered
        self.table.roll("1d6", faces=[1 + self.twin * unseen], visibility=visibility)

    def adjust(self):
        """Only the GM knows how hurt an opponent is."""
        hero, _, spy, *_ = self.table.characters
        self.table.adjust(spy, self.chance.choice(["hp", "luck"]), -1 - self.twin)
        self.table.adjust(hero, "hp", self.chance.choice([-3, -1]))

    def check(self):
        visibility, hold = self.chance.choice(["hidden", "silent", "public"]), self.chance.random() < 0.3
        unseen = self.twin * (visibility != "public" or hold or self.history.air.covered)
        ada, _, spy, thug = self.table.characters[:4]
        self.chance.choice(
            [
                lambda: self.table.check(ada, "con", faces=[10, 1 + unseen], visibility=visibility, hold=hold),
                lambda: self.table.check(ada, "running", 7 + 30 * self.twin, secret=True, visibility=visibility),
                lambda: self.table.check([ada, spy, thug], "con", ["hard", "regular"][self.twin], secret=True),
                lambda: self.table.oppose((ada, "running"), ("Stranger", 30 + self.twin), secret=True, hold=hold),
                lambda: self.table.check("Stranger", 30 * self.twin, 20, secret=True, hold=hold),
                lambda: self.table.check(
                    ada, "running", 14, modifier="+1d4", faces=[3, 3, 1 + unseen], visibility=visibility, hold=hold
                ),
            ]
        )()

    def damage(self):
        """From a roll that the audience did not see, nor the player whose character it hurts."""
        roll = self.table.roll("1d6", faces=[1 + self.twin], visibility=self.chance.choice(["hidden", "silent"]))
        self.table.adjust(
            self.history.game.people.get(self.chance.choice(["ada", "kit"])), "hp", -roll.total, roll=roll
        )

    def follow_up(self):
        """The twins lose different amounts, and would pay different prices, wherever that is not seen."""
        visibility = self.chance.choice(["hidden", "silent", "public"])
        unseen = self.twin * (visibility != "public" or self.history.air.covered)
        dice = {"faces": [60, 1 + unseen], "loss_faces": [1 + unseen]}
        roll = self.table.check(self.table.characters[0], "con", loss="0/1d2", visibility=visibility, **dice)
        self.chance.choice([roll.spend_luck, lambda: roll.push(faces=[10 + 70 * unseen, 1]), lambda: None])()

    def second_chance(self):
        lungs = self.table["Lungs"]
        if lungs.held:
            lungs.reveal()
        lungs.play_again()
        self.table.adjust(self.table.characters[2], "luck", 25)  # so that both can pay
        lungs.roll(faces=[70, 70, 1])
        lungs.reveal()  # a secret roll is held
        self.chance.choice([lungs.spend_luck, partial(lungs.push, faces=[10, 10, 1])])()

    def card(self):
        if self.history.air.card or self.chance.random() < 0.4:
            self.table.hide_card()
        else:
            self.table.show_card(name=1)

    def closing(self):
        self.table.hide_card() if self.history.air.card else self.table.show_stats()

    def mark(self):
        self.table.mark(f"Twin {self.twin}")

    def blank(self):
        self.table.blank = not self.table.blank and self.chance.random() < 0.5

    def undo(self):
        for _ in range(min(self.chance.randint(1, 3), len(self.history.past) - self.set_up)):
            self.table.undo()

    def redo(self):
        self.table.redo()

    def rename(self):
        self.scene().name = self.chance.choice(["Gate", "Crane", "Wall"])
        self.table.change_character(self.chance.choice(self.table.characters).name, name=f"N{self.chance.random()}")

    def remove_and_add(self):
        scene = self.scene()
        name = "Hatch" if scene.secret else scene.name
        scene._do("remove_scene")
        self.table.add_scene(name, "check", who=self.table.characters[0], skill="running", difficulty=9)

    def save(self):
        left_out = self.chance.sample(list(SCENES), self.chance.choice([0, 0, 1, 2]))
        # A new name, new values and no secret, all at once, are a new scene: no twins could agree on that.
        write_whole(self.file, self.source(left_out, self.chance.sample(EDITS, self.chance.randint(0, 1))))
        self.open()

    def empty(self):
        write_whole(self.file, self.chance.choice(["", "version = 1"]))
        self.restart()
        write_whole(self.file, self.source([], []))
        self.open()

    def restart(self):
        self.table.close()
        self.open()

    def interrupt(self):
        line = self.chance.randint(1, 400)
        if self.twin:
            with interrupt_at(line):
                self.table.roll("1d6", faces=[6], visibility="silent")
            if self.history.log[-1].event.faces == {"faces": [6]} and not self.history.log[-1].undone:
                return
        self.table.roll("1d6", faces=[5], visibility="silent")

    def seat(self):
        for offered in open_choices(self.history.airing.now, SEAT)[:1]:
            self.table._engine.submit(SEAT, Answer(offered.token, self.chance.choice(offered.choice.options).key))

    def ask(self):
        order = {
            "who": [self.table.characters[0].name],
            "value": "running",
            "difficulty": 30 + self.twin,
            "secret": True,
        }
        self.table._engine.command("ask_check", args=order)

    def view(self):
        for name in self.table.on_air:
            if self.table[name].show_odds and not self.table[name].secret and has_odds(self.table[name].state):
                self.table[name].odds()  # or else they would arrive in the background
        seated = SEAT.character in self.history.game.people
        return (
            self.table.audience(),
            (snapshot := Snapshot.of(audience_view(self.table._engine))),
            undelivered(snapshot.assets, set()),
            timeless(self.table.log()),
            closing_card_view(self.table._engine.assets, self.history.airing.record()),
            [(each | {"best": 0, "worst": 0}, timeless([each["best"], each["worst"]])) for each in self.table.stats()],
            seated and phone_view(self.table._engine, SEAT, "fr"),
        )


MOVES = [*["air", "play"] * 4, *["save"] * 3, "split", "tray", "adjust", "blank", "undo", "redo", "rename"]
MOVES += ["follow_up", "second_chance", "fight", "fight", "damage", "card", "card", "closing", "mark"]
MOVES += ["seat", "seat", "ask", "check", "check", "rule", "remove_and_add", "empty", "restart", "interrupt"]


@pytest.mark.parametrize("seed", range(3))
def test_twins_send_the_same(tmp_path, monkeypatch, own_kinds, seed):
    register(CLOCK)
    monkeypatch.setattr("os.fsync", lambda handle: None)
    monkeypatch.setattr("rollcast.files.watcher.Watcher.start", lambda self: None)
    chance, done, twins = random.Random(seed), Counter(), [Twin(tmp_path, twin, seed) for twin in (0, 1)]
    for turn, move in enumerate(chance.sample(MOVES * 4, len(MOVES) * 4)):  # so that none is left out by chance
        on_air = set(twins[0].table._engine.on_air)
        for twin in twins:
            with suppress(Refused):
                getattr(twin, move)()
                done[move] += 1
        assert twins[0].view() == twins[1].view(), (turn, move)
        if move not in ("air", "split", "undo", "redo", "play", "fight"):
            assert set(twins[0].table._engine.on_air) <= on_air, (turn, move)
    assert len(done) >= len(set(MOVES)) - 2
    for twin in twins:
        twin.table.close()
