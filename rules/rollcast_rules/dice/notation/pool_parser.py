"""Reading one dice term with its modifiers."""

from __future__ import annotations

from ...base.text import text
from . import limits
from .errors import NotationError
from .pool import Compare, Keep, Pool
from .tokens import NUMBER, Tokens
from .tree import Node, Product, Sum

DIE_LETTERS = ("d", "k", "w")
SIGNS = (">=", "<=", "=", ">", "<")
_KEEP_WORDS = {"k": "kh", "kh": "kh", "kl": "kl", "dh": "dh", "dl": "dl", "d": "dl"}
_MODIFIERS = {
    **dict.fromkeys(("ro", "rr", "r"), "reroll"),
    **dict.fromkeys(("!", "!!", "x"), "explode"),
    **dict.fromkeys(_KEEP_WORDS, "keep"),
    **dict.fromkeys((*SIGNS, "cs"), "count"),
}
_D66 = 66


def read_pool(tokens: Tokens, size: int, start: int) -> Node:
    """The term whose die letter comes next."""
    if not 1 <= size <= limits.DICE:
        raise tokens.fault(text("notation.dice", most=limits.DICE), start)
    tokens.take()
    pool = _sides(tokens, size)
    d66 = pool.sides == _D66
    if d66:
        if tokens.choose(text("notation.d66"), start, "two-digits", "one-die") == "two-digits":
            return Sum((Product((Pool(size, 6), 10)), Pool(size, 6)))
        pool = Pool(size, 100, reroll=Compare(">=", _D66 + 1))
    places: dict[str, tuple[int, int]] = {}
    while kind := _MODIFIERS.get(tokens.next.kind):
        if tokens.next.kind == "x" and tokens.choose(text("notation.x"), None, "multiply", "explode") == "multiply":
            break
        if d66 and kind in ("reroll", "explode"):  # the stand-in for 66 sides already rerolls
            raise tokens.fault(tokens.unexpected())
        begins = tokens.next.start
        modified = _READERS[kind](tokens, pool)
        if kind in places and tokens.choose(text("notation.twice"), begins, "first", "last") == "first":
            continue
        pool, places[kind] = modified, (begins, tokens.end)
    if tokens.next.kind == "f":
        raise tokens.fault(text("notation.failures-alone"))
    return _checked(tokens, pool, places, start) if places else pool


def read_compare(tokens: Tokens) -> Compare:
    start = tokens.next.start
    sign = tokens.take().kind if tokens.next.kind in SIGNS else "="
    value = tokens.number()
    if value is None:
        raise tokens.fault(text("notation.compare"))
    return read_sign(tokens, sign, value, start)


def read_sign(tokens: Tokens, sign: str, value: int, start: int) -> Compare:
    if sign in ("<", ">"):
        if tokens.choose(text("notation.bare-sign", sign=sign), start, "inclusive", "strict") == "strict":
            value += 1 if sign == ">" else -1
        sign += "="
    return Compare(sign, value)


def _sides(tokens: Tokens, size: int) -> Pool:
    if tokens.skip("f"):
        return Pool(size, 3, fate=True)
    start = tokens.next.start
    sides = 100 if tokens.skip("%") else tokens.number()
    if sides is None:
        tokens.choose(text("notation.no-sides"), None, "six-sides")
        return Pool(size, 6)
    if not 1 <= sides <= limits.SIDES:
        raise tokens.fault(text("notation.sides", most=limits.SIDES), start)
    return Pool(size, sides)


def _reroll(tokens: Tokens, pool: Pool) -> Pool:
    word = tokens.take()
    once = word.kind == "ro"
    if word.kind == "r":
        once = tokens.choose(text("notation.bare-r"), word.start, "once", "repeated") == "once"
    return pool._replace(reroll=read_compare(tokens), once=once)


def _explode(tokens: Tokens, pool: Pool) -> Pool:
    compound, highest = tokens.take().kind == "!!", pool.faces[-1]
    compare = read_compare(tokens) if tokens.next.kind in (*SIGNS, NUMBER) else Compare("=", highest)
    return pool._replace(explode=Compare(">=", highest) if compare == ("=", highest) else compare, compound=compound)


def _keep(tokens: Tokens, pool: Pool) -> Pool:
    word, number = tokens.take(), tokens.number()
    if number is None and word.kind == "d":
        tokens.choose(text("notation.drop-how-many"), word.start, "drop-one")
    return pool._replace(keep=Keep(_KEEP_WORDS[word.kind], 1 if number is None else number))


def _count(tokens: Tokens, pool: Pool) -> Pool:
    tokens.skip("cs")
    return pool._replace(success=read_compare(tokens), failure=read_compare(tokens) if tokens.skip("f") else None)


_READERS = {"reroll": _reroll, "explode": _explode, "keep": _keep, "count": _count}


def _checked(tokens: Tokens, pool: Pool, places: dict[str, tuple[int, int]], start: int) -> Pool:
    def choose(kind: str, key: str, *readings: str) -> str:
        try:
            return tokens.choose(text(f"notation.{key}", count=pool.size), start, *readings)
        except NotationError as fault:
            fault.start, fault.end = places.get(kind, (start, tokens.end))
            raise

    if pool.reroll and pool.explode:
        if choose("explode", "reroll-explode", "only-reroll", "only-explode") == "only-reroll":
            pool = pool._replace(explode=None, compound=False)
        else:
            pool = pool._replace(reroll=None, once=False)
    if pool.reroll and pool.reroll.among(pool.faces) == pool.faces:
        choose("reroll", "all-reroll", "no-reroll")
        pool = pool._replace(reroll=None, once=False)
    if pool.explode and pool.explode.among(pool.faces) == pool.faces:
        choose("explode", "all-explode", "no-explode")
        pool = pool._replace(explode=None, compound=False)
    if not 1 <= pool.kept <= pool.size:
        choose("keep", "keep-none" if pool.kept < 1 else "keep-more", "keep-all")
        pool = pool._replace(keep=None)
    if pool.keep and pool.adds_dice:
        choose("explode", "keep-explode", "compound")
        pool = pool._replace(compound=True)

    def as_target(key: str) -> Pool:
        choose("count", key, "total")
        tokens.target = pool.success
        return pool._replace(success=None, failure=None)

    if pool.success and not pool.can_show(pool.success):
        pool = as_target("no-success")
    if pool.success and pool.always_shows(pool.success) and not tokens.excuses():
        pool = as_target("all-succeed")
    if pool.tests_one_die and tokens.next.kind in ("+", "-", "*") and not tokens.excuses():
        if tokens.still_has(DIE_LETTERS):
            choose("count", "sum-after-test", "count")
        else:
            pool = as_target("sum-after-test")
    if pool.failure and not pool.can_show(pool.failure):
        choose("count", "no-failure", "no-failures")
        pool = pool._replace(failure=None)
    return pool
