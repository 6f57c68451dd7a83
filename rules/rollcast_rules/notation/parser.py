"""Reading an expression, and finding the fixes for one that is refused."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import islice

from ..errors import shown
from ..text import grouped, text
from . import limits
from .errors import Fix, NotationError
from .expression import Expression
from .pool import Span
from .pool_parser import DIE_LETTERS, SIGNS, read_pool
from .tokens import END, NUMBER, Fault, Tokens
from .tree import Negative, Node, Product, Sum, bounds, negated, pools, span_product, span_sum
from .writing import notation_of

_MOST_FIXES = 8
_MOST_PASSES = 32  # so that a text full of faults is still refused at once


def parse(typed: object) -> Expression:
    if not isinstance(typed, str):
        raise NotationError(text("notation.not-text", value=shown(typed)), "", 0, 0)
    if len(typed) > limits.LENGTH:
        reason = text("notation.too-long", length=len(typed), most=limits.LENGTH)
        raise NotationError(reason, typed, limits.LENGTH, len(typed))
    try:
        root, span = _Parser(typed, {}).whole()
    except Fault as fault:
        raise NotationError(fault.reason, typed, fault.start, fault.end, _fixes(typed, fault)) from None
    return Expression(notation_of(root), *span, root)


def _fixes(typed: str, fault: Fault) -> tuple[Fix, ...]:
    found: dict[str, Fix] = {}
    for fix in islice(_passes(typed, fault, {}), _MOST_PASSES):
        if fix:
            found.setdefault(fix.notation, fix)
    return tuple(found.values())[:_MOST_FIXES]


def _passes(typed: str, fault: Fault, chosen: Mapping[tuple[str, ...], str]) -> Iterator[Fix | None]:
    """Read the text again under each reading of the fault, and of any fault behind it. None is a pass that failed."""
    for reading in fault.readings:
        trying = {**chosen, fault.readings: reading}
        try:
            notation = notation_of(_Parser(typed, trying).whole()[0])
        except Fault as further:
            yield None
            yield from _passes(typed, further, trying)
        else:
            meaning = text("notation.meanings", all=tuple(text(f"notation.fix.{each}") for each in trying.values()))
            yield Fix(notation, meaning) if _parses(notation) else None


def _parses(notation: str) -> bool:
    try:
        _Parser(notation, {}).whole()
    except Fault:
        return False
    return len(notation) <= limits.LENGTH


class _Parser:
    """Each method gives a node with its least and greatest total, so that a limit is refused where it is passed."""

    def __init__(self, typed: str, chosen: Mapping[tuple[str, ...], str]) -> None:
        self.tokens = Tokens(typed, chosen)
        self.dice = 0

    def whole(self) -> tuple[Node, Span]:
        tokens = self.tokens
        if tokens.next.kind == END:
            raise tokens.fault(text("notation.empty"))
        read = self._sum(0)
        if tokens.next.kind in SIGNS:
            start = tokens.take().start
            if tokens.number() is None or tokens.next.kind != END:
                raise tokens.fault(text("notation.compared-total"), start)
            tokens.choose(text("notation.compared-total"), start, "total")
        while tokens.next.kind == ")":
            tokens.choose(text("notation.unopened"), None, "no-bracket")
            tokens.take()
        if tokens.next.kind != END:
            raise tokens.fault(tokens.unexpected())
        return read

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
        if tokens.next.kind == "+":
            tokens.choose(tokens.unexpected(), None, "no-sign")
            tokens.take()
        minus = tokens.skip("-")
        node, (low, high) = self._bracket(depth + 1) if tokens.next.kind == "(" else self._dice_or_number()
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

    def _dice_or_number(self) -> tuple[Node, Span]:
        tokens = self.tokens
        start = tokens.next.start
        number = tokens.number()
        if tokens.next.kind in DIE_LETTERS:
            node = read_pool(tokens, 1 if number is None else number, start)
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
