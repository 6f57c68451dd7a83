"""An investigator exported from The Dhole's House."""

from __future__ import annotations

from rollcast_rules.base.errors import shown
from rollcast_rules.base.fields import Document
from rollcast_rules.base.text import Text, listed, text
from rollcast_rules.systems.d100 import CHARACTERISTICS

from .amounts import Amount
from .attacks import attack_fields
from .cthulhu import best_skill, character_of, other_skills
from .node import Node, amount_of, hit_points
from .vocabulary import known_header


def read_investigator(investigator: Node, notes: list[Text]) -> Document:
    who = investigator["PersonalDetails"]["Name"].name()
    numbers, skills = investigator["Characteristics"], investigator["Skills"]["Skill"].items()
    values = {
        "move": numbers["Move"].movement(who, notes),
        "hp": hit_points(who, numbers["HitPts"], numbers["HitPtsMax"], numbers["CON"], numbers["SIZ"], notes),
        "con": numbers["CON"].amount(),
        **{key: _skill(who, key, skills, notes) for key in ("drive", "pilot")},
    }
    pools = {
        "hp": amount_of(numbers["HitPts"], numbers["HitPtsMax"]),
        "sanity": amount_of(numbers["Sanity"], numbers["SanityMax"]),
        "luck": Amount(numbers["Luck"].loose()),  # its "maximum" is only where it began
        "magic": amount_of(numbers["MagicPts"], numbers["MagicPtsMax"]),
    }
    if pools["sanity"].now is None:
        start = numbers["SanityStart"]
        pools["sanity"] = amount_of(start, numbers["SanityMax"]) if start.loose() else Amount()
    used = [each for each in skills if each["subskill"].text().lower() != "none"]
    named = [(_label(each), each["value"].loose()) for each in used]
    if unread := [shown(_label(each)) for each in used if each["value"].text() and each["value"].loose() is None]:
        notes.append(text("roster.missing", who=who, values=listed(unread)))
    others = other_skills([*((key, numbers[key].loose()) for key in CHARACTERISTICS), *named])
    weapons = [
        (each["name"].text(), each["regular"].loose(), each["damage"].text())
        for each in investigator["Weapons"]["weapon"].items()
        if each["name"].text().lower() not in ("", "none")
    ]
    bonus = numbers["DamageBonus"].text() or investigator["Combat"]["DamageBonus"].text()
    return character_of(who, True, values, others, pools, notes) | attack_fields(who, weapons, bonus, others, notes)


def _label(skill: Node) -> str:
    name, speciality = skill["name"].text(), skill["subskill"].text()
    if name.lower() == "misc":
        return speciality
    return f"{name.partition(' (')[0]} ({speciality})" if speciality else name


def _skill(who: str, key: str, skills: list[Node], notes: list[Text]) -> int | None:
    used, unused = [], []
    for skill in skills:
        if known_header(skill["name"].text()) == f"percent.{key}" and (value := skill["value"].amount()) is not None:
            speciality = skill["subskill"].text()
            if speciality.lower() == "none":
                unused.append(value)
            else:
                used.append((speciality or skill["name"].text(), value))
    # An unused slot shows the base chance, which is all that someone without the skill has.
    return best_skill(who, key, used, notes) if used else min(unused, default=None)
