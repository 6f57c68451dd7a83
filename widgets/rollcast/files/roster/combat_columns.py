"""A sheet's columns of attacks, armour and defence."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count

from rollcast_rules.base.errors import shown
from rollcast_rules.base.fields import Document, keyword
from rollcast_rules.base.text import Text, text

from .attacks import DAMAGE, attack_fields
from .cells import first_amount, is_nothing, is_percentage, number_in
from .grid import Row
from .vocabulary import bare

_ATTACK = "(?:attack|atk|weapon|attaque|arme|utoky?|zbrane?)s?"
# By what a column holds, its headers with nothing but their plain letters.
_HEADERS = {
    "name": f"{_ATTACK}(?:name)?|nomdel{_ATTACK}",
    "value": f"(?:{_ATTACK})?(?:value|skill|tohit|valeur|competence|toucher|hodnota|dovednost)|{_ATTACK}bonus"
    "|hitbonus|bonusdattaque|utocnybonus|bonuskutoku|utocnecislo",
    "damage": f"(?:{_ATTACK})?(?:damage|dmg|degats|dommages|zraneni|poskozeni)(?:dice|roll)?",
    "bonus": "db|damagebonus|bd|impact|bonusauxdegats|bonuskezraneni",
    "armour": "armou?r(?:points)?|armure|protection|zbroj|brneni|pancir",
    "defence": "defen[cs]e|ac|armou?rclass|ca|classedarmure|obrana|obrannecislo|oc|tridazbroje|tz",
}
# One of a cell's attacks, such as "Knife 45% 1d4+2" or "Bite +4 (1d6+2)".
_WHOLE = re.compile(
    r"(.+?)[ ,:(]+([+-]?\d{1,3})(?: ?%| to hit)?\)?(?: \(\d+/\d+\))?[ ,:(]+(?:[^\W\d]{3,}:? )?"
    r"(?=\d*[dDk]\d|\d+ \(|\d+\)?$)(.+?)\)?"
)
# A cell's line breaks have become spaces, so an attack also ends where a name and a value follow its damage.
_ENDS_ATTACK = re.compile(
    rf";|({DAMAGE}(?<=[dDk]\d|\d\d|[+-]\d|[dD][bB])\)?),(?! ?\d+[dDk])"
    rf"|(?=\d*[dDk]\d)({DAMAGE}\)?)(?: /| and| or)?(?= (?:[A-ZÀ-Ž]|\.\d)[^;,]{{1,40}}?(?:\d ?%| [+-]\d))"
)
_AMOUNT = re.compile(r"(\d{1,3})(?:[.,]0+)?(?:$|[- ](?![dk]?\d)| ?\()")
_UNARMOURED = 10  # on the d20, the Armor Class of someone who wears none
CombatColumns = Mapping[str, Mapping[int, int]]  # their indices, by what they hold and by the number of their attack


def combat_columns(header: Row, body: Sequence[Row], system: str | None, notes: list[Text]) -> CombatColumns:
    found: dict[str, dict[int, int]] = defaultdict(dict)
    group = 1  # where each attack's columns stand together, the attack that they have come to
    for index, written in enumerate(header.cells):
        letters = "value" if written == "%" else re.sub(r"\d", "", bare(written))
        role = next((role for role, words in _HEADERS.items() if re.fullmatch(words, letters)), None)
        cells = [row.cell(index) for row in body if not is_nothing(row.cell(index))] if role else []
        if role == "name" and cells and None not in map(number_in, cells):
            is_count = letters.endswith(("s", "y")) and all(map(str.isdigit, cells))  # of attacks in a round
            role = None if is_count else "numbers"
        # With a sign or a %, it is a skill that is rolled.
        if role and not (role in ("armour", "defence") and any(c[0] == "+" or is_percentage(c) for c in cells)):
            numbers = count(int(re.sub(r"\D", "", written)[:3] or group))
            found[role][number := next(each for each in numbers if each not in found[role])] = index
            group = number if role == "name" and (found["damage"] or found["value"]) else group
    if system == "d20" and not found["defence"] and (index := found["armour"].get(1, -1)) >= 0:
        amounts = [int(amount[1]) for row in body if (amount := _AMOUNT.match(row.cell(index)))]
        if max(amounts, default=0) >= _UNARMOURED:
            found["defence"] = found.pop("armour")
            notes.append(text("roster.armour-class", header=shown(header.cell(index))))
    numeric = found.pop("numbers", {})
    if found["damage"] and not found["value"]:
        found["value"] = numeric
    # By itself, Skill or Damage may head anything.
    if not (found["damage"] and (found["name"] or found["value"])):
        found |= {"value": {}, "damage": {}, "bonus": found["bonus"] if found["name"] else {}}
    return found


def combat_fields(
    row: Row, columns: CombatColumns, character: Document, system: str | None, notes: list[Text]
) -> Document:
    def cells(role: str) -> dict[int, str]:
        return {number: row.cell(index) for number, index in columns[role].items() if not is_nothing(row.cell(index))}

    who, fields, unread = character["name"], {}, []
    for role in ("armour", "defence"):
        for cell in cells(role).values():
            if role not in fields and (amount := _AMOUNT.match(cell)):
                fields[role] = int(amount[1])
            else:
                unread.append(cell)
    own = {*character.get("percent", ()), *character.get("skills", ())}
    found: list[tuple[str, object, str]] = []
    parts = cells("name"), cells("value"), cells("damage")
    for number in sorted(set().union(*parts)):
        name, value, damage = (each.get(number, "") for each in parts)
        if value or damage:
            skill = keyword(name) if name.lower() in own else None
            rolled = number_in(first_amount(value.replace("%", "")) or value)
            # A d20 sheet may give the dice and what is always added to them apart.
            if system == "d20" and re.fullmatch(r"\d*[dDk]\d+", damage) and (added := cells("bonus").get(number)):
                damage += f"+{added.lstrip('+')}"
            found.append((name or str(text("attack.unnamed")), value or skill if rolled is None else rolled, damage))
            continue
        for part in filter(None, map(str.strip, _ENDS_ATTACK.sub(r"\1\2;", name[:2000]).split(";"))):
            if whole := _WHOLE.fullmatch(part[:200]):
                found.append((whole[1], whole[2], whole[3]))
            else:
                unread.append(part)
    if unread:
        notes.append(text("roster.unread", who=who, lines=tuple(map(shown, unread))))
    return fields | attack_fields(who, found, cells("bonus").get(1, ""), character.get("percent", {}), notes)
