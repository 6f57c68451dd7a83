"""A game on air, with everyone who watches it: the overlay, phones, a program and the recap."""

import json

from rollcast import Table
from rollcast.apps.recap import recap_download
from rollcast_rules.kinds.odds import has_odds
from support.evening import Page, request, saved, seeded
from support.phone import Phone

ENCOUNTER = """title = "The crypt"
[[character]]
name = "Alice"
player = true
move = 8
hp = 11
percent = { con = 55, listen = 60 }
pools = { sanity = 55 }
skills = { running = 7, climbing = 8 }
[[character]]
name = "Bob"
player = true
move = 7
hp = 13
percent = { con = 70, listen = 99 }
[[character]]
name = "Dracula"
move = 8
percent = { con = 45 }
skills = { running = 8, climbing = 6 }
[[scene]]
name = "Wall"
kind = "check"
who = "Alice"
skill = "climbing"
difficulty = 15
[[scene]]
name = "Race"
kind = "chase"
fugitive = "Alice"
pursuers = { Dracula = 10 }
terrain = "shopping-street"
risk = 0
[[scene]]
name = "Hunt"
kind = "tally"
hunters = ["Alice", "Bob"]
quarry = ["Dracula"]
hp_budget = 1
"""
TIE = [40, 0, 40, 0]


class Stream:
    def __init__(self, folder, seed=0):
        self.file, self.results, self._face = folder / "crypt.toml", [], seeded(seed)
        self.file.write_text(ENCOUNTER, encoding="utf-8")
        self._open()
        self.table.party_bar = self.table.captions = True
        self.table.party_pools = ["sanity"]

    def _open(self):
        self.table, self._phones = Table.open(self.file, face=self._face), {}
        self.table.on_result(self.results.append)

    def close(self):
        for phone in self._phones.values():
            phone.close()
        self.table.close()

    def restart(self):
        self.close()
        self._open()

    def bustle(self):
        """All that a GM may do in between, and that should change nothing."""
        table = self.table
        if not table.blank:
            table.blank = True
            table.blank = False
        if table.audience()["card"] is None:
            table.show_card("Back soon")
            table.hide_card()
        table.change_character("Alice", name="Alicia")
        table.change_character("Alicia", name="Alice")
        table.change_character("Bob", pace=20 + (table.character("Bob").pace == 20))
        table.undo()
        table.redo()
        saved(self.file, ('title = "', 'title = "A '))

    @property
    def page(self):
        return Page(self.table)

    def click(self, verb, scene=None, **args):
        """As the dashboard does."""
        return self.page.do(verb, args, **({"scene": scene.lower()} if scene else {}))

    def press(self, path):
        return request(f"{self.table.overlay(port=0, actions=True).actions_url}/{path}").status

    def vote_for(self, key):
        vote = self.table.vote()
        vote.cast("viewer", key)
        vote.close()
        vote.play()

    def phone(self, who="Alice"):
        if who not in self._phones:
            self._phones[who] = Phone(self.table.seats(port=0, share=False).url(who))
        return self._phones[who]

    def take(self, by, scene, key):
        """Take an option of the open choice, in one of the ways that there are."""
        if by == "python":
            self.table[scene].choose(key)
        elif by == "dashboard":
            options = self.table[scene].state.choice.options
            option = next(each for each in options if each.key == key)
            self.click(getattr(option, "command", option.verb), scene, **option.args)
        elif by == "phone":
            assert self.phone().choose(key) is None
        elif by == "button":
            assert self.press(f"choose/{key}") == 200
        else:
            self.vote_for(key)

    def reveal(self, roll):
        """A restart leaves only the dashboard's button."""
        if roll._engine is self.table._engine:
            roll.reveal()
        else:
            self.click("reveal_roll", number=roll._made.number)

    def overlay(self):
        for scene in map(self.table.__getitem__, self.table.on_air):
            if scene.show_odds and not scene.secret and has_odds(scene.state):
                scene.odds()  # or else they would arrive in the background
        return self.table.audience()

    def bar(self, pool="hp"):
        alice = self.table.audience()["party"]["members"][0]
        return next(each["now"] for each in (alice["hp"], *alice["pools"]) if each["key"] == pool)

    def recap(self):
        return recap_download(self.file.with_suffix(".journal.jsonl"), "csv", language="en")["content"]

    def everything(self):
        """All that has left the GM's hands, as one text."""
        sent = [self.overlay(), self.phone().current(), self.table.log(), repr(self.results), self.recap()]
        return json.dumps(sent, ensure_ascii=False)
