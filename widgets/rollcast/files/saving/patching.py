"""Changing a list or an inline table item by item, so that each comment stays beside what it is about."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Any

from ..encounter import STRING
from .comments import comments_in, is_heading
from .layout import keys_of
from .revised import RevisedList, old_key, same
from .values import key_text, value_text

_TOKEN = re.compile(rf"{STRING}|#.*|\s+|[\[\]{{}},]|[^\s\[\]{{}},#\"']+")
_PAIR = re.compile(rf"((?:{STRING}|[^=])+?)(\s*=\s*)(.*)", re.S)


@dataclass
class _Item:
    lead: str  # from the end of the line before, so with any comment lines above it
    body: str
    trail: str = ""  # the rest of its line, without the comma

    @property
    def starts_line(self) -> bool:
        return self.lead.startswith("\n")


def patched(source: str, old: Any, new: Any, strays: list[str], *, outermost: bool = False) -> str:
    """`source`, which says `old`, changed to say `new`. Comments that lose their place are added to `strays`."""
    if same(old, new):
        return source
    if isinstance(old, dict) and isinstance(new, dict):
        return _patched_table(_Brackets(source), old, new, strays)
    if isinstance(old, list) and isinstance(new, RevisedList):
        return _patched_list(_Brackets(source), old, new, strays)
    strays += comments_in(source)
    return value_text(new, outermost=outermost)


class _Brackets:
    """A list or an inline table as its items, between an opening and a closing bracket."""

    def __init__(self, source: str) -> None:
        parts, gap, depth, within = [_Item("", source[0])], "", 0, False
        self.last_comma = False
        for token in _TOKEN.findall(source[1:-1]):
            if not depth and token == ",":
                within, self.last_comma = False, True
            elif not depth and (token.isspace() or token[0] == "#"):
                gap += token
            else:
                if within:
                    parts[-1].body += gap + token
                else:
                    parts.append(_Item(_lead_after(parts[-1], gap), token))
                depth += (token in "[{") - (token in "]}")
                gap, within, self.last_comma = "", True, False
        self.closing = _Item(_lead_after(parts[-1], gap), source[-1])
        self.opening, *self.items = parts
        indents = [item.lead.rpartition("\n")[2] for item in self.items if item.starts_line]
        self._new_line = f"\n{indents[-1] if indents else '    '}"
        self._one_a_line = bool(indents)

    def fresh(self, body: str) -> _Item:
        return _Item(self._new_line if self._one_a_line else " ", body)

    def text(self, items: list[_Item]) -> str:
        if not (items or self.opening.trail.strip() or self.closing.lead.strip()):
            return self.opening.body + self.closing.body
        padding = " " * (self.opening.body == "{")
        first, closing = (
            (self.items[0].lead, self.closing.lead) if self.items else (padding, self.closing.lead or padding)
        )
        text, before = self.opening.body + self.opening.trail, self.opening
        for index, item in enumerate(items):
            lead = item.lead
            if not item.starts_line:
                if "#" in before.trail or (not index and "\n" in first):
                    lead = self._new_line
                else:
                    lead = (lead or " ") if index else first
            text += lead + item.body + "," * (self.last_comma or index < len(items) - 1) + item.trail
            before = item
        return text + (closing if "\n" in closing or "#" not in before.trail else "\n") + self.closing.body


def _lead_after(item: _Item, gap: str) -> str:
    """Gives the item the rest of its line, and returns what is left of the gap."""
    if "\n" not in gap:
        return gap
    item.trail = gap[: gap.index("\n")]
    return gap[len(item.trail) :]


def _patched_list(written: _Brackets, old: list[Any], new: RevisedList, strays: list[str]) -> str:
    kept = {index: replace(written.items[index]) for index in new.origins if index is not None}
    for index, item in enumerate(written.items):
        if index in kept:
            continue
        following = written.items[index + 1 : index + 2]
        if not item.starts_line or (following and not following[0].starts_line):  # the line's comments are shared
            strays += comments_in(item.lead + item.trail)
        else:
            apart = re.split(r"\n\s*\n", item.lead)
            staying = comments_in("\n".join(apart[:-1])) + list(filter(is_heading, comments_in(apart[-1])))
            heir = next((kept[later] for later in sorted(kept) if later > index), None)
            if heir and heir.starts_line:
                indent = heir.lead.rpartition("\n")[2]
                heir.lead = "".join(f"\n{indent}{comment}" for comment in staying) + heir.lead
            else:
                strays += staying
    items = [
        written.fresh(value_text(value))
        if index is None
        else replace(kept[index], body=patched(kept[index].body, old[index], value, strays))
        for index, value in zip(new.origins, new, strict=True)
    ]
    return written.text(items)


def _patched_table(written: _Brackets, old: dict[str, Any], new: dict[str, Any], strays: list[str]) -> str:
    by_key: dict[str, list[_Item]] = {}  # several, where keys are dotted
    for item in written.items:
        by_key.setdefault(keys_of(_parts(item)[0])[0], []).append(item)
    items: list[_Item] = []
    renamed = {old_key(new, key) for key in new if old_key(new, key) != key}
    for key, value in new.items():
        was = old_key(new, key)
        own = [] if was == key and key in renamed else by_key.get(was, [])
        if own and was == key and same(old[was], value):
            items += by_key.pop(was)
        elif own and len(keys_of(_parts(own[0])[0])) == 1:
            spelt, equals, source = _parts(item := by_key.pop(was)[0])
            body = (spelt if was == key else key_text([key])) + equals + patched(source, old[was], value, strays)
            items.append(replace(item, body=body))
        else:
            items.append(written.fresh(f"{key_text([key])} = {value_text(value)}"))
    for left in by_key.values():
        strays += comments_in("\n".join(item.lead + item.body + item.trail for item in left))
    return written.text(items)


def _parts(item: _Item) -> tuple[str, ...]:
    """An inline table's item as its key, its equals sign and its value."""
    found = _PAIR.fullmatch(item.body)
    assert found
    return found.groups()
