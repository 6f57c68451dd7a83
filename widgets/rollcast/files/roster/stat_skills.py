"""A stat block's skills and attacks, wherever their lines are broken. A number in a sentence is neither."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from .skill_names import Context, is_common_skill, split_name
from .stat_text import StatText
from .stat_words import is_prose, is_section, leads_on

_VALUE = re.compile(
    r"(?:\(\d\d?\s?%\)[\s:]*+(?=\d++\s?%|\d++\s\d++\s\d))?"  # a printed sheet's base chance
    r"(?:(?<![\w+/×⁄-])(?<!\d[.,])(?<![\s(]\.)"  # no part of dice, a range or a calibre
    r"|(?:(?<=[a-z]{2})|(?<=[a-z]-))(?=\d\d%))"  # unless only its space was lost
    r"(?!(?<=\d\s)\d++(?!\s?%))"  # a plain number needs a name before it
    r"(?P<value>\d{1,3}+)(?:(?P<percent>\s?%)|(?![\w/⁄+-]|[.,]\d|\s\d+\s?%|\s[a-z]+\b(?!\s\d))|(?=/\d+/))"
)
_LEADER = re.compile(r"(?:\s?\.){2,}[\s.]*$|[\s:=(–—-]+$")
_HALF_AND_FIFTH = re.compile(r",?[\s(/]++(\d++)\s?%?[\s/,]++(\d++)(?:\s?%)?\)?")
DAMAGE_WORD = r"(?i:damage|dmg|d[ée]g[âa]ts|dommages)\b"
_AFTER_ATTACK = re.compile(rf"\s\(\d+/\d+\)|,\s{DAMAGE_WORD}|\)?[,;:]?\s\(?(?:{DAMAGE_WORD}[\s:.]*+\d|\d+[dD]\d)")
_AND = r"(?:and|or|et|ou)\s"
_NEXT_ITEM = re.compile(rf"[\s,;]*+{_AND}|\s*+(?:[,;a-zà-ÿ(][^:]*)?[,;/]\s*+")
_GROUP = re.compile(r"[\s,;]*+([A-ZÀ-Ý][\w/ ]*?)\s\(")
_BONUS = re.compile(
    r"(?P<gap>[\s,;•]*+)(?P<label>(?:[^\W\d][\w'’]*+\s?){1,3}(?:\([^()]*\))?)[\s:]*+(?P<value>[+-]\s?\d{1,2})\b"
    r"(?:\s\([^()]*\))?"
)
# Skills that have kinds, as in "Science: Medicine".
_FAMILY = re.compile(
    r"\b(?:art|craft|scien|lang|lore|know|connaiss|fight|firearm|arme|combat|m[eê]l[eé]e|ranged|pilot|surviv|ride)",
    re.I,
)
_NEARBY = 400  # characters


class Skill(NamedTuple):
    label: str
    value: int
    span: tuple[int, int]


def bonuses_in(body: str, offset: int) -> Iterator[Skill]:
    """Yields the skills of a list such as "Skills Athletics +4, Stealth +2". `body` begins at `offset` in the page."""
    for heading in re.finditer(r"\b(?:Skills|SKILLS|Compétences|COMPÉTENCES)\b\s?[:.]?", body):
        position, has_commas = heading.end(), False
        while (skill := _BONUS.match(body, position)) and (skill["gap"].strip() or not has_commas):
            label = " ".join(skill["label"].split())
            if is_prose(label) or is_section(label.split()[0]) or re.search(r"(?i)bonus|\bPB\b|senses", label):
                break
            span = offset + skill.start("label"), offset + skill.end("value")
            yield Skill(label, int("".join(skill["value"].split())), span)
            position, has_commas = skill.end(), "," in skill["gap"]


def percentages_in(page: StatText, body: str, offset: int, who: str) -> Iterator[Skill]:
    """Yields the d100 values of `who`. `body` is the page from `offset`, with ¶ in place of the characteristics."""
    section: str | None = None
    group = ""  # "Science", within "Science (Biology 70%, Physics 40%)"
    position, in_sentence = 0, False
    for found in _VALUE.finditer(body):
        if found.start() < position:
            continue
        start, value = max(position, found.start() - _NEARBY), int(found["value"])
        before = body[start : found.start()]
        end = _past_half_and_fifth(body, found)
        after = body[end : end + _NEARBY]
        is_attack = end > found.end() or bool(_AFTER_ATTACK.match(after))
        context, label = split_name(page, offset + start, _LEADER.sub("", before), section, is_attack=is_attack)
        if not (found["percent"] or end > found.end() or _is_plain_value(body, found, context, label)):
            continue
        if not label and context.section == "skills" and not context.clause and re.match(r" [A-Z]", after):
            context = context._replace(section="backwards")  # "Skills: 50% Listen 40% Swim"
        if (is_attack and not group) or context.lead != context.clause or not re.match(rf"\s*+(?:[,;]|{_AND})", before):
            in_sentence, group = False, ""
        if context.in_list and (opened := _GROUP.fullmatch(context.clause)) and not is_prose(opened[1]):
            group, context = opened[1], context._replace(clause="")
        name_start = offset + start + len(context.lead)
        owner, colon, skill = " ".join(label.split()).partition(": ")
        if colon and set(owner.lower().split()) <= set(who.lower().split()) and not _FAMILY.search(owner):
            label = skill
        elif colon and is_common_skill(skill) and not _FAMILY.search(owner):
            in_sentence = True  # these may be someone else's values, as in "Her driver: Drive Auto 75%"
        if label and not in_sentence and _is_entry(context, label, after, is_attack, page.is_wrapped(name_start - 1)):
            yield Skill(_named(group, label), value, (name_start, offset + end))
            end, group = (end + 1, "") if after.startswith(")") else (end, group)
        elif before.count("(") > before.count(")") and (aside := re.match(r"[^()]*\)", after)):
            end += aside.end()
        else:
            in_sentence = in_sentence or not context.in_list or is_prose(context.clause)
        position, section = end, context.section


def _past_half_and_fifth(body: str, found: re.Match[str]) -> int:
    value, parts = int(found["value"]), _HALF_AND_FIFTH.match(body, found.end())
    return parts.end() if parts and parts.groups() == (str(value // 2), str(value // 5)) else found.end()


def _is_plain_value(body: str, found: re.Match[str], context: Context, label: str) -> bool:
    """Whether a number with no % is a value, and no part of a name or a remark."""
    after = body[found.end() : found.end() + 40]
    if not label[:1].isalpha():
        return False
    if is_common_skill(label) or context.section != "skills":
        return is_common_skill(label)
    is_set_off = after.startswith((",", ";")) or (context.starts_item and not after[:2].strip(".¶ \n"))
    return (is_set_off and label[0].isupper()) or "%" not in body[max(0, found.start() - 100) : found.end() + 100]


def _is_entry(context: Context, label: str, after: str, is_attack: bool, may_be_wrapped: bool) -> bool:
    """Whether a name and its value stand by themselves, and are no part of a sentence."""
    clause = re.sub(r"\([^()]*\)", "()", context.clause)
    is_next = bool(_NEXT_ITEM.fullmatch(clause))
    if context.section == "backwards" or clause.count("(") > clause.count(")"):
        return False
    if context.follows_heading and (context.in_list or context.lead.rstrip().endswith(":")):
        return context.in_list
    if is_next and context.in_list:
        return True
    if leads_on(clause) and not is_next:
        return False
    if is_attack:
        return True
    is_typed_list = label[0].islower() and not clause.strip(" \n,") and after.startswith(("\n", ","))
    if not is_typed_list and (label[0].islower() or re.match(rf"\s(?!{_AND}[A-Z])[a-zà-ÿ]", after)):
        return False
    if not clause.strip(" \n,;") or (is_next and not is_prose(clause)):
        return context.in_list or is_next or not (after.startswith((".", ").")) and label.split()[-1].islower())
    if re.search(r"(?:\d|\)|\b[dD][bB])[,;]?\s++$", clause) and not is_prose(clause.rpartition(":")[2]):
        return True  # after the damage of the attack before it
    is_unpunctuated = not after.startswith((".", ",", ";", ")"))
    if clause.endswith("\n") and not clause.rstrip().endswith(","):
        is_unfinished = re.fullmatch(r"[A-Z][^:\d]*\s[a-z]+\n", clause) and not is_common_skill(label)
        return is_unpunctuated or not (may_be_wrapped or is_unfinished)
    return is_unpunctuated and is_common_skill(label)


def _named(group: str, label: str) -> str:
    """Returns "Pilot (Boat)" for "Pilot: Boat" too, and leaves out a page's number in the middle of a name."""
    head, colon, kind = " ".join(re.sub(r"\n\d{1,3}\n+(?=[A-Z])", " ", label).split()).partition(": ")
    return f"{group} ({head})" if group else f"{head} ({kind})" if colon and "(" not in head else head + colon + kind
