import random
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollcast_rules.dice.faces import Dice, MoreFaces
from rollcast_rules.dice.notation import NotationError, distribution, mean, parse, roll

PIECES = [*"dkwf%!()+-*<>=r/.x −×0123466", "kh", "kl", "dh", "dl", "ro", "rr", "!!", ">=", "<=", "d6", "2d6", "1000"]


def maybe(*parts):
    return st.just("") | joined(*parts)


def joined(*parts):
    return st.tuples(*(st.sampled_from(p) if isinstance(p, list) else p for p in parts)).map("".join)


compare = joined(["", ">=", "<=", "=", ">"], list("012345"))
pool = joined(
    ["", "2", "3", "5", "30"],
    ["d", "K"],
    ["2", "4", "6", "F", "20"],
    maybe(["ro", "rr"], compare) | maybe(["!", "!!"], maybe(compare)),
    maybe(["k", "kl", "dh", "d"], ["1", "2"]),
    maybe([">=", "<=", "="], list("1237"), maybe(["f"], compare)),
)
grammatical = st.recursive(
    pool | st.sampled_from(["0", "3", "999999999"]),
    lambda inner: joined(inner, ["+", "-", "*", "*-"], inner) | joined(["(", "-("], inner, [")"]),
    max_leaves=4,
)
soup = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


def rolls_in_range_or_is_refused(typed, seed):
    try:
        expression = parse(typed)
    except NotationError as error:
        assert 0 <= error.start <= error.end <= len(typed)
        assert str(error).encode()
        assert all(parse(fix.notation).notation == fix.notation for fix in error.fixes)
        return
    assert parse(expression.notation).root == expression.root
    chance = random.Random(seed)
    result = roll(expression, Dice(lambda sides: chance.randint(1, sides)))
    assert -(2**53) < expression.min <= result.total <= expression.max < 2**53
    assert roll(expression, Dice(faces=result.faces)) == result
    assert sorted(die.face for group in result.groups for die in group.dice) == sorted(result.faces)
    if odds := distribution(expression):
        assert (odds.values[0], odds.values[-1]) == (expression.min, expression.max)
        assert result.total in odds.values
        assert odds.shares.sum() == pytest.approx(1, abs=1e-10)
        scale = max(1, -expression.min, expression.max)
        assert odds.values @ odds.shares == pytest.approx(mean(expression), abs=1e-10 * scale)
        assert 1 <= len(odds.bins(20)) <= 20


@settings(max_examples=250, derandomize=True, deadline=None, database=None)
@given(grammatical, st.integers(0, 999))
def test_expressions(typed, seed):
    rolls_in_range_or_is_refused(typed, seed)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(soup | st.text(st.characters(), max_size=210), st.integers(0, 999))
def test_any_text(typed, seed):
    rolls_in_range_or_is_refused(typed, seed)


@pytest.mark.parametrize("typed", ["3d4ro1kl2", "2d3!!kh1-d2", "2d3!3>=2f1", "2dF!!1>=2", "3d4dh1<=2f4*(d3-2)"])
def test_the_odds_are_those_of_every_way_to_roll(typed):
    expression, totals = parse(typed), Counter()
    ways = [([], Fraction(1))]
    while ways:
        faces, chance = ways.pop()
        try:
            totals[roll(expression, Dice(faces=faces)).total] += chance
        except MoreFaces as more:
            ways += [([*faces, face], chance / len(more.dice[0].faces)) for face in more.dice[0].faces]
    assert dict(distribution(expression).items()) == pytest.approx({t: float(c) for t, c in totals.items()}, rel=1e-12)
