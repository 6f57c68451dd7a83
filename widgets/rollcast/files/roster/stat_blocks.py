"""Stat blocks as books print them, one after another."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from rollcast_rules.base.errors import Refused, at, shown
from rollcast_rules.base.fields import Document, keyword, name
from rollcast_rules.base.text import Text, listed, text
from rollcast_rules.systems.d100 import CHARACTERISTICS

from . import limits
from .amounts import Amount, pool_fields
from .attacks import attack_fields
from .cthulhu import best_skill, character_of, derived_hit_points, derived_movement, other_skills, skill_key
from .result import Entry, Roster, roster_of
from .sanity_loss import loss_in
from .scores import ABILITIES, are_scores, as_modifiers, as_percentages
from .stat_combat import actions, armour_fields, skill_attacks
from .stat_names import Heading, find_age, find_heading
from .stat_skills import bonuses_in, percentages_in
from .stat_text import StatText
from .stat_values import POOLS, Run, Stat, find_runs

# No block has one of these twice, so they tell where the next one begins.
_ONCE = frozenset(("str", "con", "siz", "dex", "hp", "max_hp", "move"))
_SAVE = re.compile(r"(\w+) ([+-]\d\d?)\b")
_SAVES = re.compile(r"(?:Saving Throws?|Saves|Jets de sauvegarde):?((?:\s\w+ [+-]\d+,?)+)", re.IGNORECASE)


class Block(NamedTuple):
    heading: Heading | None
    runs: list[Run]

    @property
    def start(self) -> int:
        return (self.heading or self.runs[0]).start


def read_blocks(source: str, system: str | None = None) -> Roster | None:
    """Returns the characters of the stat blocks in `source`, or None if it has no block."""
    if source.count("\n") > limits.BLOCK_LINES:
        raise Refused("roster.too-long", most=limits.BLOCK_LINES)
    page = StatText(source)
    blocks = _blocks(page)
    if not any(len(_keys(block.runs)) > 1 for block in blocks):
        return None
    notes: list[Text] = []
    entries = []
    spans = pairwise([0, *(block.start for block in blocks[1:]), len(page.text)])
    for block, (start, end) in zip(blocks, spans, strict=True):
        place = text("roster.place-line", line=page.line_number(block.start))
        loss, span = loss_in(page.text[block.start : end]) or (None, (0, 0))
        page.mark_read(block.start + span[0], block.start + span[1])
        with at(place):
            entries.append(Entry(place, _document(page, block, end, system, notes), loss))
        if unread := [
            text("roster.unread-line", line=line, written=text("unit.quoted", value=words))
            for line, words in page.unread(start, end)
        ]:
            notes.append(text("roster.unread", who=entries[-1].document["name"], lines=tuple(unread)))
    return roster_of(entries, notes, system)


def _keys(runs: Iterable[Run]) -> set[str]:
    return {stat.key for run in runs for stat in run.stats} & _ONCE


def _parts(run: Run) -> list[Run]:
    """Splits a run where it has two values again, as when a block has lost its name."""
    keys = [stat.key if stat.key in _ONCE else None for stat in run.stats[:100]]
    again = [index for index, key in enumerate(keys) if key and key in keys[:index]]
    if len({keys[index] for index in again}) < 2:
        return [run]
    cut = run.stats[again[0]].label[0]
    return [Run(run.start, cut, run.stats[: again[0]]), Run(cut, run.end, run.stats[again[0] :])]


def _blocks(page: StatText) -> list[Block]:
    blocks: list[Block] = []
    given: set[str] = set()
    named: tuple[int, Heading] | None = None  # the latest run of this block that has a name above it, and that name
    end = 0
    for run in (part for whole in find_runs(page) for part in _parts(whole)):
        keys, heading = _keys([run]), find_heading(page, end, run.start)
        is_under = heading is not None and not page.text[heading.end : run.start].strip()
        is_fresh = heading is not None and is_under and heading.opens_paragraph and "str" in keys
        if not blocks and not (len(keys) > 1 or heading):
            end = run.end
            continue
        is_again = bool(keys & given) and (len(keys) > 1 or is_under or named is not None)
        if not blocks or is_again or (heading and heading.is_sure and keys) or is_fresh:
            moved: list[Run] = []
            if heading is None and named:  # it began with values that the block before it lacks
                heading, moved = named[1], blocks[-1].runs[named[0] :]
                del blocks[-1].runs[named[0] :]
            blocks.append(Block(heading, moved))
            given, named = _keys(moved), None
        elif heading and is_under:
            named = len(blocks[-1].runs), heading
        blocks[-1].runs.append(run)
        given, end = given | keys, run.end
    return [block for block in blocks if _keys(block.runs)]


def _document(page: StatText, block: Block, end: int, system: str | None, notes: list[Text]) -> Document:
    if block.heading is None:
        raise Refused("roster.unnamed-block")
    who, start = name(block.heading.name), block.heading.end
    page.mark_read(block.start, block.start + len(block.heading.name))
    stats: dict[str, Stat] = {}
    body = list(page.text[start:end])
    for run in block.runs:
        for stat in run.stats:
            if stat.several and stat.key in _ONCE:
                raise Refused("roster.several-values", written=shown(page.text[stat.label[0] : end].partition("\n")[0]))
            # A second one with a % may be the end of a skill's name.
            if stats.setdefault(stat.key, stat) is stat or not stat.cells[0]["percent"]:
                for first, last in stat.spans:
                    body[first - start : last - start] = "¶" * (last - first)
    amounts = {pool: _amount(stats, pool) for pool in POOLS}
    if "wis" in stats and not stats.keys() & {"siz", "pow"} and system != "d100":
        document, used = _fifth_edition(page, who, stats, "".join(body), start, notes)
        document |= pool_fields(who, {"hp": amounts["hp"]}, notes)
        if saves := dict(_saves(page, stats, start, end) if system == "d20" else ()):
            document["skills"] = document.get("skills", {}) | saves
        if "hp" not in document:
            notes.append(text("roster.missing", who=who, values=listed([text("field.hp")])))
    else:
        document, used = _percentile(page, block.heading, stats, amounts, "".join(body), system, notes)
    for key, stat in stats.items():
        if key.removeprefix("max_") in used and (
            stat.value is not None or ("attributes" in document and stat.modifier is not None)
        ):
            for span in stat.spans[: -1 if stat.has_own_save else None]:
                page.mark_read(*span)
    return document


def _amount(stats: Mapping[str, Stat], pool: str) -> Amount:
    now, most = stats.get(pool), stats.get(f"max_{pool}")
    return Amount(now.value if now else None, most.value if most else now.most if now else None)


def _fifth_edition(
    page: StatText, who: str, stats: Mapping[str, Stat], body: str, start: int, notes: list[Text]
) -> tuple[Document, set[str]]:
    """Returns the attributes and skills, and the keys of the values that were used."""
    abilities = {key: stats[key] for key in ABILITIES if key in stats}
    modifiers = {key: stat.modifier for key, stat in abilities.items() if stat.modifier is not None}
    scores = {key: stat.value for key, stat in abilities.items() if stat.value is not None and key not in modifiers}
    modifiers |= as_modifiers(who, scores, notes)
    skills: dict[str, int] = {}
    for skill in bonuses_in(body, start):
        if skills.setdefault(keyword(skill.label), skill.value) == skill.value:
            page.mark_read(*skill.span)
    attributes = {ABILITIES[key]: modifiers[key] for key in abilities if key in modifiers}
    defence = stats["defence"].value if "defence" in stats else None
    document = {"name": who, "attributes": attributes, "skills": skills, "defence": defence}
    document |= attack_fields(who, actions(page, start, start + len(body)), "", {}, notes)
    return {key: value for key, value in document.items() if value}, {"hp", "defence", *modifiers}


def _saves(page: StatText, stats: Mapping[str, Stat], start: int, end: int) -> Iterator[tuple[str, int]]:
    """Yields the saving throws that differ from their attribute, from the table or from a line of their own."""
    found = [(key, each.cells[2]["number"], each.spans[-1]) for key, each in stats.items() if each.has_own_save]
    if line := _SAVES.search(page.text, start, end):
        found += [(each[1].lower()[:3], each[2], each.span()) for each in _SAVE.finditer(page.text, *line.span(1))]
    for key, bonus, span in found:
        if ability := ABILITIES.get({"for": "str", "sag": "wis"}.get(key, key)):
            page.mark_read(*span)
            yield f"{ability} save", int(bonus)


def _percentile(
    page: StatText,
    heading: Heading,
    stats: Mapping[str, Stat],
    pools: Mapping[str, Amount],
    body: str,
    system: str | None,
    notes: list[Text],
) -> tuple[Document, set[str]]:
    """Returns a Call of Cthulhu character, or one of a game like it, and the keys of the values that were used."""
    who = name(heading.name)
    stated = {key: stat.value for key, stat in stats.items() if stat.value is not None}
    characteristics = {key: stated[key] for key in ("con", *CHARACTERISTICS, "wis", "cha") if key in stated}
    move, hp = stated.get("move"), stated.get("hp", stated.get("max_hp"))
    if "move" not in stats:
        age = find_age(page, heading, heading.end + len(body))
        years = int(age[age.lastindex or 0]) if age else None
        move = derived_movement(who, [stated.get(key) for key in ("str", "dex", "siz")], years, notes)
        if age and move is not None:
            page.mark_read(*age.span())
    percent = as_percentages(who, characteristics, system, notes)
    modifiers = as_modifiers(who, characteristics, notes) if system == "d20" and are_scores(characteristics) else {}
    if hp is None and "hp" not in stats:
        hp = derived_hit_points(who, percent.get("con"), percent.get("siz"), notes)
    skills = list(percentages_in(page, body, heading.end, who))
    values = {"move": move, "hp": hp} | ({} if modifiers else {"con": percent.get("con")})
    for key in ("drive", "pilot"):
        # Most blocks have neither, which is not worth a note.
        if kinds := [(skill.label, skill.value) for skill in skills if skill_key(skill.label) == key]:
            values[key] = best_skill(who, key, kinds, notes)
    others = other_skills([*percent.items(), *((skill.label, skill.value) for skill in skills)])
    document = character_of(who, None, values, others, pools, notes)
    kept = document.get("percent", {})
    for skill in skills:
        if skill.value in (kept.get(skill.label.lower()), kept.get(skill_key(skill.label))):
            page.mark_read(*skill.span)
    if modifiers:
        document["attributes"] = {ABILITIES[key]: each for key, each in modifiers.items()}
    end = heading.end + len(body)
    attacks = skill_attacks(page, skills, end)
    document |= attack_fields(who, attacks, _damage_bonus(page, stats), characteristics, notes)
    return document | armour_fields(page, heading.end, end), {"move", *POOLS, *percent, *modifiers}


def _damage_bonus(page: StatText, stats: Mapping[str, Stat]) -> str:
    stat = stats.get("bonus")
    # After a plus, it is the end of some attack's damage.
    if stat is None or "+" in page.text[stat.label[0] - 2 : stat.label[0]]:
        return ""
    for span in stat.spans:
        page.mark_read(*span)
    return stat.cells[0]["dice"] or stat.cells[0]["number"] or "0"
