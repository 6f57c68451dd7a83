"""The one line for the keyboard: `alice con hard`, `party climbing 15`, `bob hp -3`, `guard 45`, `2d6+1`,
`nora stealth vs guard listen`, `party sanity 1/1d6`, `nora push`.

Words may be in any of the languages, without their accents, and cut short where that leaves no doubt.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from typing import NamedTuple

from ..base.errors import Refused, shown
from ..base.fields import Document, as_number, fold, prose, unknown, without_defaults
from ..base.text import LANGUAGES, catalogue, label, text
from ..dice.notation import with_d_for_k
from ..model.character import HP, Character, pool_label
from ..model.house import IMPOSSIBLE
from ..rolls import DiceOrder, SavedCheck, order_document
from ..rolls.sheet_order import sheet_values
from ..systems import DiceSystem, systems_at, table_system
from .rolling import latest_failure
from .state import Game

_LONGEST = 300
_OFFERED = 8
_DICE = re.compile(r"[-+(\d]*[dk][\d%f(]", re.IGNORECASE)
_SIGNED = re.compile(r"[-+−]\d+")
_MODIFIER = re.compile(r"(?:[-+−](?:\d*[dk])?\d+)+", re.IGNORECASE)
_PARTY = ""  # nobody's name
_EXTRAS = ("bonus", "penalty", "secret", "hidden", "silent")
_EXTRA_DICE = {"bonus": 1, "penalty": -1, "advantage": 1, "disadvantage": -1}
_AIMED = re.compile(r"(?P<dice>.*[-+−] ?\d+) ?(?P<target>[<>]=? ?\d+)")  # after a die, it would count the dice
_ON_SHEETS = {  # what a d100's sheets also call these
    **{word[:3]: (word,) for word in ("strength", "size", "dexterity", "appearance", "power")},
    **{"int": ("intelligence", "idea"), "edu": ("education", "know")},
    **{"magic": ("mp",), "drive": ("drive auto",), "brawl": ("fighting",)},
    **{"handgun": ("firearms",), "rifle": ("firearms",), "dexterity": ("initiative", "iniciativa")},
}
_LOSS = re.compile(r"[^/]+/[^/]+")
# These take the place of a value, whose keys never begin with a space.
_PUSH, _SPEND, _SAVED = " push_check", " spend_luck", " saved "


class Completion(NamedTuple):
    line: str  # the whole line, once this is picked
    word: str
    detail: str


class TypedLine(NamedTuple):
    """What a line asks for: a command or else a problem, and in both cases how it might go on."""

    verb: str
    args: Document
    problem: Refused | None
    completions: list[Completion]


class _Term(NamedTuple):
    key: str
    written: str  # in the reader's language
    spellings: tuple[str, ...]
    detail: str = ""


def read_line(game: Game, typed: object) -> TypedLine:
    completions: list[Completion] = []
    try:
        verb, args = _command(game, _Words(prose(_LONGEST)(typed), completions))
    except Refused as problem:
        return TypedLine("", {}, problem, completions[:_OFFERED])
    return TypedLine(verb, args, None, completions[:_OFFERED])


@lru_cache(maxsize=4096)
def _plain(words: str) -> str:
    letters = unicodedata.normalize("NFD", fold(re.sub(r"(?<=\w)[-_](?=\w)", " ", words).replace("’", "'")))
    return "".join(each for each in letters if not unicodedata.combining(each))


def _term(key: str, written: object, *catalogue_keys: str, detail: str = "") -> _Term:
    entries = (catalogue(language).get(each) for each in catalogue_keys for language in LANGUAGES)
    said = (word for entry in entries if isinstance(entry, str) for word in entry.split(", "))
    spellings = dict.fromkeys(map(_plain, (key or str(written), str(written), *said)))
    return _Term(key, str(written), tuple(spellings), detail)


def _word(key: str, group: str) -> _Term:
    return _term("", str(text(f"line.{group}")).split(", ")[0], f"line.{group}")._replace(key=key)


class _Words:
    def __init__(self, typed: str, completions: list[Completion]) -> None:
        typed = re.sub(r"(?<=\d)\s*/\s*(?=[\ddk])", "/", typed)  # a loss is one word
        self._words, self._open = typed.replace(",", " , ").split(), not typed or typed[-1] in " ,"
        self._completions = completions
        self.at = 0

    @property
    def rest(self) -> list[str]:
        return self._words[self.at :]

    def parted_at(self, term: _Term) -> _Words | None:
        """Cut these words short at a term, and return those that come after it."""
        cut = next((at for at, word in enumerate(self._words) if at > 1 and _plain(word) in term.spellings), 0)
        if not cut:
            return None
        after = copy(self)
        after.at, self._words, self._open, self._completions = cut + 1, self._words[:cut], False, []
        return after

    def pop(self) -> str:
        self.at += 1
        return self._words[self.at - 1]

    def take(self, terms: Sequence[_Term]) -> str | None:
        """The term that the next words stand for: the one that takes most words, in full before cut short."""
        self._offer(terms)
        for count in range(len(self.rest), 0, -1):
            typed = " ".join(self.rest[:count]).replace(" ,", ",")
            plain = _plain(typed)
            found = [each for each in terms if fold(each.written) == fold(typed)]
            found = found or [each for each in terms if plain in each.spellings]
            if not (found or as_number(typed) is not None):
                found = _begun(terms, plain)
                found = [each for each in found if not any(each.key == f"{one.key} save" for one in found)]
            if len(keys := {each.key for each in found}) > 1:
                raise Refused("line.which", value=shown(typed), choices=tuple(each.written for each in found[:6]))
            if keys:
                self.at += count
                return keys.pop()
        return None

    def _offer(self, terms: Sequence[_Term]) -> None:
        if not (self.rest or self._open):
            return
        typed = _plain(" ".join(self.rest)) + " " * bool(self._open and self.rest)
        before = "".join(f"{each} " for each in self._words[: self.at]).replace(" ,", ",")
        for each in _begun(terms, typed):
            offer = Completion(f"{before}{each.written} ", each.written, each.detail)
            if offer not in self._completions:
                self._completions.append(offer)


def _begun(terms: Sequence[_Term], typed: str) -> list[_Term]:
    """The terms that begin so or, if none does, those with a later word that does."""
    start = re.compile(r"\S* ".join(map(re.escape, typed.split(" "))))  # any of its words may be cut short
    first = [each for each in terms if any(map(start.match, each.spellings))]
    return first or [each for each in terms if any(f" {typed}" in one.replace("(", "") for one in each.spellings)]


def _command(game: Game, words: _Words) -> tuple[str, Document]:
    first_names = (key.split()[0] for key in game.cast)
    if words.rest and _DICE.match("".join(words.rest)) and fold(words.rest[0]) not in first_names:
        return _dice(words, "")
    if (after := words.parted_at(_word("vs", "vs"))) is None:
        return _one_side(game, words)
    (verb, order), (other_verb, versus) = (_one_side(game, each, opposed=True) for each in (words, after))
    if {verb, other_verb} != {"check"}:
        raise Refused("line.needs-values")
    shared: Document = {key: versus.pop(key) for key in ("secret", "visibility", "loss", "difficulty") if key in versus}
    return verb, {**order, **shared, "versus": versus}


def _one_side(game: Game, words: _Words, *, opposed: bool = False) -> tuple[str, Document]:
    players = [each for each in game.cast.values() if each.player]
    others = [each for each in game.cast.values() if not each.player]
    people = [_term(each.name, each.name) for each in (*players, *others)]
    if stranger := _stranger(game, words, people):
        return "check", {"who": [stranger], "value": words.pop(), **_against(game, words, None, opposed=opposed)}
    rollers = _rollers(game, words, [_word(_PARTY, "party"), *people] if players else people)
    who = [each.name for each in rollers]
    bonus_first = len(words.rest) > 1 and _SIGNED.fullmatch(words.rest[0])  # as in "+5 13 -1d4"
    if words.rest and _DICE.match("".join(words.rest)) and len(who) == 1 and not bonus_first:
        return _dice(words, who[0])
    if words.rest and as_number(words.rest[0]) is not None:
        return "check", {"who": who, "value": words.pop(), **_against(game, words, None, opposed=opposed)}
    values = _values(game, rollers)
    saved = {_SAVED + key: e for key, e in game.saved_rolls.items() if isinstance(e, SavedCheck) or len(who) == 1}
    details = {key: each.loss if isinstance(each, SavedCheck) else each.dice.notation for key, each in saved.items()}
    named = [_term("", each.name, detail=details[key] or "")._replace(key=key) for key, each in saved.items()]
    latest = latest_failure(game, game.character_id(fold(who[0]))) if len(rollers) == 1 else 0
    spelt = {one for each in values for one in each.spellings}
    seconds = [_word(_PUSH, "push"), _word(_SPEND, "spend")]
    typed_in_full = bool(words.rest) and any(_plain(" ".join(words.rest)) in each.spellings for each in seconds)
    more = [each for each in (*named, *seconds * bool(latest or typed_in_full)) if spelt.isdisjoint(each.spellings)]
    value = words.take([*values, *more])
    if value is None:
        if not words.rest:
            raise Refused("line.needs-value")
        raise unknown("value", words.rest[0], (each.written for each in values))
    if value in (_PUSH, _SPEND):
        if words.rest or not latest:
            raise unknown("word", words.rest[0], ()) if words.rest else Refused("second.not-failed", who=who[0])
        return value.strip(), {"number": latest, "who": who[0]}
    is_pool = any(value in each.all_pools for each in rollers)
    if value == HP or (is_pool and words.rest and words.rest[0][0] in "-+−"):
        return _adjustment(words, who, value)
    if isinstance(kept := saved.get(value), DiceOrder):
        given = without_defaults(order_document(kept), {"visibility": "public"})  # which would overrule the switch
        how = words.take([_word(key, key) for key in ("hidden", "silent")])
        if words.rest:
            raise unknown("word", words.rest[0], ())
        return "roll_dice", {**given, "who": who[0]} | ({"visibility": how} if how else {})
    order = kept.order() if kept else {"value": value}
    return "check", {"who": who, **order, **_against(game, words, (rollers, str(order["value"])), opposed=opposed)}


def _stranger(game: Game, words: _Words, people: Sequence[_Term]) -> str | None:
    """The words before the first number, unless they begin with someone known or end in a value: that is a typo."""
    rest = words.rest
    count = next((place for place, word in enumerate(rest) if as_number(word) is not None), 0)
    known = {one for each in (*people, _word(_PARTY, "party")) for one in each.spellings}
    if not count or "," in rest or any(_plain(" ".join(rest[: end + 1])) in known for end in range(len(rest))):
        return None
    values = _values(game, list(game.cast.values()))
    if _begun(people, _plain(rest[0])) and any(_begun(values, _plain(each)) for each in rest[1:count]):
        return None
    spellings = {one for each in values for one in each.spellings}
    if any(_plain(" ".join(rest[start:count])) in spellings for start in range(1, count)):
        return None
    name = " ".join(words.pop() for _ in range(count))
    return name[0].upper() + name[1:]


def _rollers(game: Game, words: _Words, people: Sequence[_Term]) -> list[Character]:
    rollers: dict[str, Character] = {}
    while True:
        who = words.take(people)
        if who is None:
            if not words.rest:
                raise Refused("line.needs-name")
            raise unknown("character", words.rest[0], (each.written for each in people))
        everyone = (each for each in game.cast.values() if each.player and not game.rules.is_down(each))
        rollers |= {each.name: each for each in ([game.cast[fold(who)]] if who else everyone)}
        if words.rest[:1] != [","]:
            break
        words.pop()
    if not rollers:
        raise Refused("line.party-down")
    return list(rollers.values())


def _values(game: Game, rollers: Sequence[Character]) -> list[_Term]:
    terms: dict[str, _Term] = {}

    def add(system: DiceSystem, key: str, value: int | None = None) -> None:
        if key not in terms:
            group = system.VALUE_WORDS
            written = pool_label(key) if group == "value" else label(group, key)
            detail = system.written(value) if value is not None and len(rollers) == 1 else ""
            more = ("line.hp",) if key == HP else (f"{group}.{key}", f"short.{key}")
            term = _term(key, written, *more, detail=detail)
            terms[key] = term._replace(spellings=(*term.spellings, *_ON_SHEETS.get(key, ())))

    (percent, other), table = systems_at(game.rules), table_system(game.rules)
    for each in rollers:
        for system, values in ((percent, {**each.percent, **each.all_pools}), (other, other.sheet(each))):
            for key, value in values.items():
                add(system, key, value)
    for found in sheet_values(rollers[0], game.rules):
        add(*found)
    for key, value in game.rules.percent.items() if game.rules.system is None else ():
        add(percent, key, value)
    for key in table.keys(game.cast, game.rules):
        add(table, key)
    if table == percent:  # or else, on a sheet without it, INT is Intimidate
        add(percent, "int")
    add(percent, HP)
    return list(terms.values())


def _dice(words: _Words, who: str) -> tuple[str, Document]:
    *dice, last = words.rest
    # In full only: a word that is cut short could be part of the dice.
    how = next((key for key in ("hidden", "silent") if dice and _plain(last) in _word(key, key).spellings), None)
    order = {"dice": with_d_for_k(" ".join(dice if how else words.rest)), "who": who}
    if aimed := _AIMED.fullmatch(order["dice"]):
        order |= aimed.groupdict()
    return "roll_dice", order | ({"visibility": how} if how else {})


def _adjustment(words: _Words, who: Sequence[str], pool: str) -> tuple[str, Document]:
    by = "".join(words.rest)
    if by[:1] in ("-", "+", "−") and (_DICE.match(by) or (len(who) > 1 and _SIGNED.fullmatch(by))):
        order: Document = {**_dice(words, "")[1], "who": list(who)}
        return "roll_change", {**order, "dice": order["dice"][1:].strip(), "pool": pool, "gain": by[0] == "+"}
    if len(words.rest) > 2 or not _SIGNED.fullmatch(by):
        raise Refused("line.needs-change")
    return "adjust", {"who": who[0], "pool": pool, "by": as_number(by)}


def _against(game: Game, words: _Words, on: tuple[Sequence[Character], str] | None, *, opposed: bool) -> Document:
    """The difficulty, and whatever follows it. `on` is the rollers and their value, unless that is a number."""
    rules, (d100, other) = game.rules, systems_at(game.rules)
    percent = on is None or any(d100.value(each, on[1], rules) for each in on[0])
    adds = on is None or not percent or any(on[1] in other.sheet(each) for each in game.cast.values())
    adds = adds or (on is not None and not rules.levels and on[1] in other.keys(game.cast, rules))
    levels = [_term(key, label("level", key), f"level.{key}") for key in d100.rungs(rules)]
    ladder = {**(other.rungs(rules) if adds else dict.fromkeys(rules.levels, "")), IMPOSSIBLE: ""}
    rungs = [_term(key, label("rung", key), f"rung.{key}", detail=str(number)) for key, number in ladder.items()]
    terms, order = [*levels * percent, *rungs * bool(adds or rules.levels)], Document()
    extras = (*_EXTRAS, *(("advantage", "disadvantage", "dc") if adds and rules.system == other.name else ()))
    pool_keys = dict.fromkeys(key for each in game.cast.values() for key in each.all_pools)
    pools = [_term(key, pool_label(key), "line.hp" if key == HP else f"value.{key}") for key in pool_keys]
    while True:
        settled = opposed or "difficulty" in order
        slash = next((at for at, word in enumerate(words.rest) if _LOSS.fullmatch(word)), None)
        choices = [*terms * (not settled), *(_word(key, key) for key in extras)]
        word = words.take(choices) if slash != 0 else None
        if word in _EXTRA_DICE:
            count = int(words.pop()) if words.rest[:1] in ([str(each)] for each in range(10)) else 1
            order["bonus"] = order.get("bonus", 0) + count * _EXTRA_DICE[word]
        elif word in _EXTRAS:
            order |= {"secret": True} if word == "secret" else {"visibility": word}
        elif word:
            order |= {} if word == "dc" else {"difficulty": word}
        elif not words.rest:
            return order
        elif slash is not None and ((pool := words.take(pools) if slash else "") or not slash):
            order["loss"] = f"{pool} {words.pop()}".lstrip()
        elif (settled or not adds or rules.system) and _MODIFIER.fullmatch(words.rest[0]):
            order["modifier"] = _summed(order.get("modifier", ""), words.pop())
        elif not settled and re.search(r"\d", words.rest[0]):
            order["difficulty"] = with_d_for_k(words.pop())
        else:
            raise unknown("word", words.rest[0], (each.written for each in choices))


def _summed(earlier: str, modifier: str) -> str:
    both = _SIGNED.fullmatch(earlier) and _SIGNED.fullmatch(modifier)
    return f"{(as_number(earlier) or 0) + (as_number(modifier) or 0):+}" if both else earlier + modifier
