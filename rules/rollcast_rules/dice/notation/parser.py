"""Reading an expression, and finding the fixes for one that is refused."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice

from ...base.errors import shown
from ...base.text import grouped, text
from . import limits
from .errors import Fix, NotationError
from .expression import Expression
from .pool import Compare, Pool, Span
from .pool_parser import DIE_LETTERS, SIGNS, read_pool, read_sign
from .tokens import END, NUMBER, Tokens, trailing_words
from .tree import Negative, Node, Product, Sum, bounds, negated, pools, span_product, span_sum
from .writing import notation_of

_MOST_FIXES = 8
_MOST_PASSES = 32  # so that a text full of faults is still refused at once
_CZECH_DIE = re.compile(r"((?:^|[-+*(−×])[\s\d]*)k(?=[\d%f(])", re.IGNORECASE)  # after a die's sides, k is "keep"


def with_d_for_k(dice: str) -> str:
    return _CZECH_DIE.sub(r"\1d", dice)


def parse(typed: object, *, stored: bool = False) -> Expression:
    """What is `stored` in a journal or a file may hold a count that is refused when typed, such as 3d6<=11."""
    if not isinstance(typed, str):
        raise NotationError(text("notation.not-text", value=shown(typed)), "", 0, 0)
    if len(typed) > limits.LENGTH:
        reason = text("notation.too-long", length=len(typed), most=limits.LENGTH)
        raise NotationError(reason, typed, limits.LENGTH, len(typed))
    parser = _Parser(typed, {}, stored)
    try:
        root, span = parser.whole()
    except NotationError as fault:
        fault.fixes = _fixes(typed, fault)
        raise _with_label(typed) or fault from None
    # Brackets would make an excused expression pass when it is rolled again.
    return Expression(notation_of(root, bracket_tests=not parser.tokens.excused), *span, root)


def _with_label(typed: str) -> NotationError | None:
    """The refusal of dice that words follow, which offers those as the label."""
    start = trailing_words(typed)
    if start is None:
        return None
    dice, label = typed[:start].rstrip().rstrip(",:;"), typed[start:].lstrip("#").strip()
    labelled = text("notation.fix.label", label=shown(label))
    try:
        fix = Fix(notation_of(_Parser(dice, {}).whole()[0]), labelled, label=label)
    except NotationError as fault:
        if fault.start >= len(dice.rstrip()):  # the word stands where a number should, as in 1d20 + str
            return None
        fixes = tuple(
            replace(each, meaning=text("notation.meanings", all=(each.meaning, labelled)), label=label)
            for each in _fixes(dice, fault)
        )
        return NotationError(fault.reason, typed, fault.start, fault.end, fixes)
    return NotationError(text("notation.words"), typed, start, len(typed.rstrip()), (fix,))


def _fixes(typed: str, fault: NotationError) -> tuple[Fix, ...]:
    found: dict[tuple[str, str | None], Fix] = {}
    for fix in islice(_passes(typed, fault, {}), _MOST_PASSES):
        if fix:
            found.setdefault((fix.notation, fix.target), fix)
    return tuple(found.values())[:_MOST_FIXES]


def _passes(typed: str, fault: NotationError, chosen: Mapping[tuple[str, ...], str]) -> Iterator[Fix | None]:
    """Read the text again under each reading of the fault, and of any fault behind it. None is a pass that failed."""
    for reading in fault.readings:
        trying = {**chosen, fault.readings: reading}
        parser = _Parser(typed, trying)
        try:
            notation = notation_of(parser.whole()[0])
        except NotationError as further:
            yield None
            yield from _passes(typed, further, trying)
        else:
            meanings = tuple(text(f"notation.fix.{each}") for each in dict.fromkeys(trying.values()))
            target = str(parser.target) if parser.target else None
            yield Fix(notation, text("notation.meanings", all=meanings), target) if _parses(notation) else None


def _parses(notation: str) -> bool:
    try:
        _Parser(notation, {}).whole()
    except NotationError:
        return False
    return len(notation) <= limits.LENGTH


class _Parser:
    """Each method gives a node with its least and greatest total, so that a limit is refused where it is passed."""

    def __init__(self, typed: str, chosen: Mapping[tuple[str, ...], str], stored: bool = False) -> None:
        self.tokens = Tokens(typed, chosen, stored)
        self.dice = 0
        self.target: Compare | None = None  # of a pass that reads a comparison as the total's
        self._factors = 0
        self._counts = False  # whether an earlier term counts dice
        self._number_read: int | None = None  # the first factor of a target's arithmetic

    def whole(self) -> tuple[Node, Span]:
        tokens = self.tokens
        if tokens.next.kind == END:
            raise tokens.fault(text("notation.empty"))
        read = self._sum(0)
        if tokens.next.kind in SIGNS:
            self._compared_total()
        while tokens.next.kind == ")":
            tokens.choose(text("notation.unopened"), None, "no-bracket")
            tokens.take()
        if tokens.next.kind != END:
            raise tokens.fault(tokens.unexpected())
        return read

    def _compared_total(self) -> None:
        tokens, reason = self.tokens, text("notation.compared-total")
        sign = tokens.take()
        minus, number = tokens.skip("-"), tokens.number()
        if number is None:
            raise tokens.fault(reason, sign.start)
        tokens.choose(reason, sign.start, "total")
        value = self._constant(-number if minus else number, 0)
        self.target = read_sign(tokens, sign.kind, value, sign.start)

    def _constant(self, first: int, depth: int) -> int:
        """A target's number, with the arithmetic that follows it."""
        start, dice, self._number_read = self.tokens.next.start, self.dice, first
        _, (value, _) = self._sum(depth)
        if self.dice != dice or self.target or self.tokens.still_has(("+", "-", "*", *SIGNS)):
            raise self.tokens.fault(text("notation.compared-total"), start)
        return value

    def _term(self, size: int, start: int, depth: int) -> Node:
        tokens, first = self.tokens, self._factors == 1
        node = read_pool(tokens, size, start)
        if isinstance(node, Pool) and node.success:
            # In 5+1d20>=15, the 5 is not meant as five successes.
            ends_sum = node.tests_one_die and not (first or depth or self._counts) and tokens.next.kind == END
            if ends_sum and not tokens.excuses():
                tokens.choose(text("notation.sum-before-test"), start, "total")
                tokens.target, node = node.success, node._replace(success=None)
            self._counts = True
        if compare := tokens.target:
            tokens.target = None
            self.target = compare._replace(value=self._constant(compare.value, depth))
        return node

    def _sum(self, depth: int) -> tuple[Node, Span]:
        tokens = self.tokens
        start = tokens.next.start
        first, span = self._product(depth)
        parts = [first]
        while tokens.next.kind in ("+", "-", NUMBER):
            if tokens.next.kind == NUMBER:
                tokens.choose(text("notation.no-operator"), None, "add")
            minus = tokens.next.kind != NUMBER and tokens.take().kind == "-"
            if self._dangling():
                break
            part, (low, high) = self._product(depth)
            parts.append(negated(part) if minus else part)
            span = self._safe(span_sum(span, (-high, -low) if minus else (low, high)), start)
        return Sum(tuple(parts)) if len(parts) > 1 else first, span

    def _product(self, depth: int) -> tuple[Node, Span]:
        tokens = self.tokens
        start = tokens.next.start
        first, span = self._factor(depth)
        parts = [first]
        while tokens.next.kind in ("*", "x", "("):
            if tokens.next.kind != "*":
                reason = tokens.unexpected() if tokens.next.kind == "x" else text("notation.no-operator")
                tokens.choose(reason, None, "multiply")
            if tokens.next.kind != "(" and tokens.take().kind == "*" and self._dangling():
                break
            part, part_span = self._factor(depth)
            parts.append(part)
            span = self._safe(span_product(span, part_span), start)
        if len(parts) == 1:
            return first, span
        product = Product(tuple(part.part if isinstance(part, Negative) else part for part in parts))
        return Negative(product) if sum(isinstance(part, Negative) for part in parts) % 2 else product, span

    def _factor(self, depth: int) -> tuple[Node, Span]:
        tokens = self.tokens
        if (read := self._number_read) is not None:
            self._number_read = None
            return read, (read, read)
        self._factors += 1
        if tokens.next.kind == "+":
            tokens.choose(tokens.unexpected(), None, "no-sign")
            tokens.take()
        minus = tokens.skip("-")
        node, (low, high) = self._bracket(depth + 1) if tokens.next.kind == "(" else self._dice_or_number(depth)
        return (negated(node), (-high, -low)) if minus else (node, (low, high))

    def _bracket(self, depth: int) -> tuple[Node, Span]:
        tokens = self.tokens
        if depth > limits.NESTING:
            raise tokens.fault(text("notation.nesting", most=limits.NESTING))
        opening = tokens.take()
        read = self._sum(depth)
        if tokens.next.kind == END:
            tokens.choose(text("notation.unclosed"), opening.start, "close")
        elif not tokens.skip(")"):
            raise tokens.fault(tokens.unexpected())
        return read

    def _dice_or_number(self, depth: int) -> tuple[Node, Span]:
        tokens = self.tokens
        start = tokens.next.start
        number = tokens.number()
        if tokens.next.kind in DIE_LETTERS:
            node = self._term(1 if number is None else number, start, depth)
            self.dice += sum(pool.size for pool in pools(node))
            if self.dice > limits.DICE:
                raise tokens.fault(text("notation.dice", most=limits.DICE), start)
            return node, bounds(node)
        if number is None:
            raise tokens.fault(text("notation.unfinished") if tokens.next.kind == END else tokens.unexpected())
        return number, self._safe((number, number), start)

    def _dangling(self) -> bool:
        return self.tokens.next.kind == END and bool(self.tokens.choose(text("notation.unfinished"), None, "no-sign"))

    def _safe(self, span: Span, start: int) -> Span:
        if max(-span[0], span[1]) > limits.TOTAL:
            raise self.tokens.fault(text("notation.too-large", most=grouped(limits.TOTAL)), start)
        return span
