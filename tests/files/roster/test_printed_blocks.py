"""Invented stat blocks in many layouts, as they are printed and as a PDF gives them up.

In `samples/blocks.txt`, each is under its right reading: name | amounts | d100 values | attributes | skills.
"""

import random
import re
import textwrap
from pathlib import Path

import pytest

from rollcast.files.roster import read_roster
from rollcast_rules import Refused

SAMPLES = (Path(__file__).parent / "samples" / "blocks.txt").read_text(encoding="utf-8")


def expected(header):
    name, *parts = (part.strip() for part in f"{header}||".split("|")[:5])
    return name, *(dict(each.rsplit(" ", 1) for each in part.split(", ") if each) for part in parts)


BLOCKS = {
    expected(header)[0]: (source, expected(header))
    for header, _, source in (sample.partition("\n") for sample in SAMPLES.split("=== ")[1:])
}


def read(source):
    return read_roster(source.encode(), "blocks.txt")


def values(character):
    amounts = {pool: character.written(pool) for pool in character.all_pools} | {"move": character.move}
    tables = (amounts, character.percent, character.attributes, character.skills)
    return character.name, *({key: str(value) for key, value in each.items() if value is not None} for each in tables)


def readings(source):
    return [values(each) for each in read(source).characters]


def wrapped(source, width, *, flowed=False, chance=None):
    """The block in a column of `width`, but for its name. With `chance`, words are also hyphenated."""
    name, _, body = re.sub(r"(?<=[a-z])[-\u00ad]\n(?!off)", "", source).replace("-\noff", "-off").partition("\n")
    body = body.replace("ﬂ e", "ﬂe")
    body = re.sub(r"\b([SDCIW]) (?=[a-z]{2} \d)", r"\1", re.sub(r"(?m)^> (- )?", "", body))
    lines = []
    for paragraph in re.split(r"\n\n" if flowed else r"\n", body):
        lines += textwrap.wrap(" ".join(paragraph.split()), width, break_long_words=False) or [""]
        lines += [""] * flowed
    for index in range(len(lines) - 1) if chance else ():
        word = re.match(r"[A-Za-z][a-z]{5,}(?![\w-])", lines[index + 1])
        if word and lines[index] and not re.search(r"[-/]$", lines[index]) and chance.random() < 0.7:
            cut = chance.randrange(2, word.end() - 2)
            lines[index : index + 2] = f"{lines[index]} {word[0][:cut]}-", lines[index + 1][cut:]
    return "\n".join([name, *lines]).replace("fi", "ﬁ" if chance else "fi")


@pytest.mark.parametrize("name", BLOCKS)
def test_a_block_gives_what_it_states_and_nothing_else(name):
    source, right = BLOCKS[name]
    assert readings(source) == [right]


@pytest.mark.parametrize("name", BLOCKS)
def test_a_block_reads_the_same_at_any_width(name):
    source, right = BLOCKS[name]
    chance = random.Random(name)
    for width in (*chance.sample(range(12, 100), 12), 1_000):
        for flowed in (False, "|" not in source):
            rewrapped = wrapped(source, width, flowed=flowed, chance=chance if width % 2 else None)
            assert readings(rewrapped) == [right], rewrapped


@pytest.mark.parametrize("between", ["", "\n"])
def test_blocks_in_any_order_keep_their_own_names_and_values(between):
    chance = random.Random(between)
    for width in (30, 45, 60, 1_000):
        blocks = chance.sample(list(BLOCKS.values()), len(BLOCKS))
        source = between.join(wrapped(source, width).rstrip() + "\n" for source, _ in blocks)
        assert readings(source) == [right for _, right in blocks]


SKILLS = (
    "Listen, Spot Hidden, Elec. Repair, Mech. Repair, Lang. (Old Norse), Art/Craft (Glass Blowing), Revolver .38, "
    ".45 Automatic, 12-gauge shotgun, Sleight of Hand, Op. Hv. Machine, Psychoanalysis, Rifle, Natural World, "
    "Lee-Enfield .303, Move Quietly, Martial Arts, Fighting (Brawl), Local History, Demolitions, Estimate Size"
)
ATTACKS = ("Boat hook", "Bite", ".32 revolver", "Tail Lash", "Grab (mnvr)", "9mm pistol", "Sword cane", "Colt .45")
REMARKS = (
    "Her brother has Drive Auto {}% and lends her the van.",
    "The cellar door has STR {}.",
    "About {}% of the village fears him.",
    "Anyone with Occult {}% knows the sign.",
    "He was born {} miles from here.",
    "The old verger teaches Latin {}%.",
    "Its mate has Move {} and never sleeps.",
    "There is a {}% chance that she is out.",
    "A tonic restores {} hit points.",
    "His clerk (Accounting {}%) keeps the books.",
)


def invented(chance):
    """A block in which no number comes twice, its right d100 values, and the numbers of its remarks."""
    numbers = iter(chance.sample(range(21, 100), 30))
    body = {key: next(numbers) for key in ("STR", "CON", "SIZ", "DEX", "POW")}
    attacks = {name: next(numbers) for name in chance.sample(ATTACKS, chance.randrange(4))}
    skills = {name: next(numbers) for name in chance.sample(SKILLS.split(", "), chance.randrange(1, 9))}
    remarks = {remark: next(numbers) for remark in chance.sample(REMARKS, 3)}
    first, second, third = (remark.format(number) for remark, number in remarks.items())
    in_pairs = chance.choice([" ", ", ", "\n"]).join(f"{key} {value}" for key, value in body.items())
    in_rows = "\n".join(chance.choice(" \n").join(map(str, row)) for row in (body, body.values()))
    lines = [
        "Odile Marchand",
        first,
        chance.choice([in_pairs, in_rows]),
        chance.choice(["HP 12 Move 7", "Hit Points: 12\nMove: 7"]),
        chance.choice(["Combat", "ATTACKS", "Attacks per round: 1"]),
        *(
            f"{name} {value}% ({value // 2}/{value // 5}), damage {chance.choice(['1D6', '1D4 + DB', '1D8+1'])}"
            for name, value in attacks.items()
        ),
        chance.choice(["Skills: ", "Skills\n"]) + ", ".join(f"{name} {value}%" for name, value in skills.items()) + ".",
        f"{second} {third}",
    ]
    return "\n".join(lines), {key.lower(): value for key, value in (body | attacks | skills).items()}, remarks.values()


@pytest.mark.parametrize("seed", range(4))
def test_an_invented_block_gives_its_values_and_notes_its_remarks(seed):
    chance = random.Random(seed)
    for _ in range(40):
        source, percent, remarks = invented(chance)
        source = wrapped(source, chance.randrange(16, 110), flowed=chance.random() < 0.5, chance=chance)
        roster = read(source)
        (document,) = roster.documents
        attacks = {each["name"].lower(): each["value"] for each in document.pop("attacks", ())}
        assert attacks == {key: percent[key] for key in map(str.lower, ATTACKS) if key in percent}, source
        assert document == {"name": "Odile Marchand", "move": 7, "hp": 12, "percent": percent}, source
        assert {str(number) for number in remarks} <= set(re.findall(r"\d+", str(roster.notes[-1]))), source


@pytest.mark.parametrize("seed", range(4))
def test_a_torn_block_yields_no_value_that_it_does_not_state(seed):
    chance = random.Random(seed)
    for _ in range(40):
        lines = wrapped(invented(chance)[0], chance.randrange(16, 60), chance=chance).split("\n")
        source = "\n".join([lines[0], *(line for line in lines[1:] if chance.random() < 0.85)])
        try:
            roster = read(source)
        except Refused:
            continue
        notes = " ".join(map(str, roster.notes))
        stated = {int(number) for number in re.findall(r"\d+", source)}
        used = {value for each in roster.characters for value in (*each.percent.values(), each.hp, each.move)} - {None}
        assert used - stated <= {int(number) for number in re.findall(r"(\d+), \w+ derived", notes)}, source
        assert {int(number) for number in re.findall(r"(\d+)%", source)} - used <= {
            int(number) for number in re.findall(r"(\d+)%", notes)
        }, source


def test_a_name_before_a_colon_is_no_skill():
    lines = "Karl: Drive Auto 75%\nScience: Medicine 40%\nAnna: Listen 30%, Swim 20%"
    roster = read_roster(f"Karl Weiss\nSTR 60 CON 55\nHP 12 Move 8\n{lines}".encode(), "block.txt")
    assert roster.characters[0].percent == {"con": 55, "str": 60, "drive": 75, "science (medicine)": 40}
    assert "Anna: Listen 30%, Swim 20%" in str(roster.notes[-1])
