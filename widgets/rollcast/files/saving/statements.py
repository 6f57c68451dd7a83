"""Editing a TOML file's statements until it holds the wanted data."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from itertools import pairwise
from typing import Any

from rollcast_rules.base.fields import Document, Fields, keyword

from .comments import comments_in, is_heading, own_lines
from .layout import Path, Statement, statements_of
from .patching import patched
from .revised import RevisedList, old_key, same
from .values import TABLE_LISTS, key_text, section_text, value_text


def rewritten(source: str, old: Document, new: Document) -> str:
    """`source`, which holds `old`, changed to hold `new`."""
    line_end = max((counts := Counter(re.findall(r"\r\n?|\n", source))), key=counts.__getitem__, default="\n")
    unfinished = source != "" and not source.endswith(("\n", "\r"))
    editor = _Editor(statements_of(source + line_end * unfinished))
    editor.update((), old, new)
    result = editor.text(line_end)
    return result.removesuffix(line_end) if unfinished else result


def has_comments(source: str, table: str) -> bool:
    """Whether there is a comment in a top-level table, or on the line above any part of it."""
    return any(
        comments_in(each.text) or above.kind == "comment"
        for above, each in pairwise([Statement("blank", "", ""), *statements_of(source + "\n")])
        if each.path and keyword(each.path[0]) == table
    )


class _Editor:
    def __init__(self, statements: list[Statement]) -> None:
        # The empty first statement gives lines that belong at the very top something to follow.
        self.statements = [Statement("blank", "", ""), *statements]
        self.order = self.statements  # in which they are written
        self.position = {statement: index for index, statement in enumerate(self.statements)}
        self.under: defaultdict[Path, list[Statement]] = defaultdict(list)
        for statement in statements:
            if statement.kind in ("header", "pair"):
                for length in range(len(statement.path) + 1):
                    self.under[statement.path[:length]].append(statement)

    def update(self, path: Path, old: Any, new: Any) -> None:
        if same(old, new):
            return
        if pair := self._pair(path):
            self._set(pair, old, new)
        elif isinstance(old, dict) and isinstance(new, dict) and (not path or _keeps_order(old, new)):
            self._update_table(path, old, new)
        elif isinstance(old, list) and isinstance(new, RevisedList):
            self._update_tables(path, old, new)
        else:
            self._remove(path, old)
            self._add(path[:-1], str(path[-1]), new)

    def _block(self, path: Path, first: str) -> list[Statement]:
        """An entry's lines, with the comments just above it, up to any heading."""
        block: list[Statement] = []
        for header in (each for each in self.under[path] if each.kind == "header"):
            start = self.position[header]
            above = [each.text for each in self.statements[self.position[self._lead(header)] : start]]
            below_heading = next((count for count, line in enumerate(above[::-1]) if is_heading(line)), len(above))
            start -= below_heading if block or path[-1] else own_lines(above, first, (), first=False)
            while block and self.statements[start - 1].kind == "blank":
                start -= 1
            block += self.statements[start : self.position[self._tail(header)] + 1]
        return block

    def text(self, line_end: str) -> str:
        pieces: list[str] = []
        apart = False  # whether a new section has just ended

        def write(piece: str, *, section: bool = False) -> None:
            nonlocal apart
            if piece:
                if (section or (apart and piece.strip())) and pieces and pieces[-1].strip():
                    pieces.append(line_end)
                pieces.append(piece)
                apart = section

        for statement in self.order:
            for section in statement.sections_before:
                write(section.replace("\n", line_end), section=True)
            changed = statement.replacement
            write(statement.original if changed is None else changed.replace("\n", line_end))
            for pair in statement.pairs_after:
                write(pair.replace("\n", line_end))
            for section in statement.sections_after:
                write(section.replace("\n", line_end), section=True)
        return "".join(pieces)

    def _pair(self, path: Path) -> Statement | None:
        return next((each for each in self.under[path][:1] if each.kind == "pair" and each.path == path), None)

    def _set(self, pair: Statement, old: Any, new: Any, key: str | None = None) -> None:
        before, written = pair.text[: pair.equals + 1], pair.text[pair.equals + 1 : pair.end]
        if key is not None:
            before = f"{pair.indent}{key_text([*_names(pair.path[len(pair.table) : -1]), key])} ="
        strays: list[str] = []
        written = written.replace(written.strip(), patched(written.strip(), old, new, strays, outermost=True), 1)
        pair.replacement = _lines(pair, strays) + before + written + pair.text[pair.end :]

    def _update_table(self, path: Path, old: Document, new: Document) -> None:
        origins = _origins(old, new)
        for key, value in new.items():
            was = origins.get(key)
            if was is None:
                self._add(path, key, value)
            elif was != key and (pair := self._pair((*path, was))):
                self._set(pair, old[was], value, key)
            else:
                self.update((*path, key), old[key], value)
        for key in old:
            if key not in origins.values():
                self._remove((*path, key), old[key])

    def _update_tables(self, path: Path, old: list[Any], new: RevisedList) -> None:
        first = self.under[path][0]
        header = first.text[: first.end].strip()
        # What takes the first entry's place goes below the list's heading.
        sections = (self._lead(first) if 0 in new.origins else first).sections_before
        if (kept := [origin for origin in new.origins if origin is not None]) != sorted(kept):
            # Headings stay put, and so do comments above the list unless they name its first entry.
            blocks = {origin: self._block((*path, origin), _name(old[0])) for origin in kept}
            moved = {blocks[place][0]: blocks[origin] for place, origin in zip(sorted(kept), kept, strict=True)}
            moving = {each for block in blocks.values() for each in block}
            self.order = [each for at in self.order for each in moved.get(at, [] if at in moving else [at])]
            sections = blocks[kept[0]][0].sections_before
        for origin, table in zip(new.origins, new, strict=True):
            if origin is None:
                sections.append(section_text(header, table))
            else:
                self.update((*path, origin), old[origin], table)
                sections = self._tail(self.under[(*path, origin)][-1]).sections_after
        staying = [_name(table) for table in (*new, *(old[index] for index in kept))]
        for index, table in enumerate(old):
            if index not in new.origins:
                self._remove_entry((*path, index), _name(table), staying)

    def _add(self, path: Path, key: str, value: Any) -> None:
        names = _names((*path, key))
        if len(path) <= 1 and key in TABLE_LISTS and isinstance(value, list):
            header = f"[[{key_text(names)}]]"
            self._sections_at(path, key).extend(section_text(header, table) for table in value)
        elif (*path, key) in (("rules",), ("brand",), ("overlay",)):
            self._sections_at(path, key).append(section_text(f"[{key}]", value))
        else:
            self._add_pair(path, key, value)

    def _sections_at(self, path: Path, key: str) -> list[str]:
        """Where new sections go: house rules above the cast, and the cast above the scenes."""
        if path:
            return self._tail(self.under[path][-1]).sections_after
        later = {"rules": ("character", "scene"), "character": ("scene",)}.get(key, ())
        following = [each for each in self.under[()] if each.kind == "header" and each.path[0] in later]
        return self._lead(following[0]).sections_before if following else self.statements[-1].sections_after

    def _add_pair(self, path: Path, key: str, value: Any) -> None:
        written = value_text(value, outermost=True)
        # The table's header and own pairs, or the dotted keys that stand for it.
        own = [each for each in self.under[path] if len(each.table) <= len(path)]
        if own:
            names = (each for each in own if key == "was" and keyword(str(each.path[-1])) == "name")
            last = next(names, own[-1])  # a former name goes under the name
            last.pairs_after.append(f"{last.indent}{key_text(_names((*path[len(last.table) :], key)))} = {written}\n")
        elif not path:
            self.statements[0].pairs_after.append(f"{key_text([key])} = {written}\n")
        else:  # only headers such as [rules.ladder] imply the table, so it gets its own
            header = f"[{key_text(_names(path))}]\n"
            sections = self._lead(self.under[path][0]).sections_before
            if not (sections and sections[0].startswith(header)):
                sections.insert(0, header)
            sections[0] += f"{key_text([key])} = {written}\n"

    def _remove(self, path: Path, old: Any) -> None:
        """A value goes, and its comments stay."""
        if isinstance(old, list) and not self._pair(path):
            self._update_tables(path, old, RevisedList(()))
            return
        for statement in self.under[path]:
            statement.replacement = _lines(statement, comments_in(statement.text))

    def _remove_entry(self, path: Path, name: str, staying: list[str]) -> None:
        """An entry of a list goes with the comments in it, and with those above that are about it alone."""
        header = self.under[path][0]
        for statement in self.under[path]:
            start, end = self.position[self._lead(statement)], self.position[statement]
            if statement is header:
                above = [each.text for each in self.statements[start:end]]
                start = end - own_lines(above, name, staying, first=path[-1] == 0)
            if statement.kind == "header" and self.statements[start - 1].kind == "blank":
                start -= 1
            for each in self.statements[start : end + 1]:
                each.replacement = ""

    def _lead(self, statement: Statement) -> Statement:
        """The first of the comment lines directly above a statement. Those that open the file are the file's own."""
        index = self.position[statement]
        while self.statements[index - 1].kind == "comment":
            index -= 1
        return self.statements[index] if index > 1 else statement

    def _tail(self, statement: Statement) -> Statement:
        """The last line of a statement's section, short of the comments above the next header."""
        last = statement
        following = self.statements[self.position[statement] + 1 :]
        for each in following:
            if each.kind == "header":
                end = self.position[self._lead(each)]
                break
            last = each if each.kind == "pair" else last
        else:
            end = len(self.statements)
        index = self.position[last]
        while index + 1 < end and self.statements[index + 1].kind == "comment":
            index += 1
        return self.statements[index]


def _lines(statement: Statement, comments: list[str]) -> str:
    return "".join(f"{statement.indent}{comment}\n" for comment in comments)


def _name(entry: Document) -> str:
    given = Fields(entry).values
    return str(given.get("name") or given.get("key"))


def _names(path: Path) -> list[str]:
    return [key for key in path if isinstance(key, str)]


def _origins(old: Document, new: Document) -> dict[str, str]:
    """The old key of each key that is not new."""
    renamed = {key: old_key(new, key) for key in new if old_key(new, key) != key}
    return {key: renamed.get(key, key) for key in new if key in renamed or (key in old and key not in renamed.values())}


def _keeps_order(old: Document, new: Document) -> bool:
    """Whether adding the new keys at the end gives the wanted order."""
    origins = _origins(old, new)
    kept = [key for key in old if key in origins.values()]
    return [origins.get(key) for key in new][: len(kept)] == kept
