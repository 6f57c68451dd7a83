"""TOML text for values: written afresh, or patched inside what the GM wrote."""

from __future__ import annotations

import tomllib
from collections.abc import Sequence
from typing import Any

import tomlkit
from tomlkit.items import Array, InlineTable, Item

from .revised import RevisedList, old_key, same

# Lists that are written as [[tables]].
TABLE_LISTS = ("character", "scene", "obstacle")
_WIDTH = 100


def key_text(path: Sequence[str]) -> str:
    return ".".join(tomlkit.key(key).as_string() for key in path)


def value_text(value: Any, *, outermost: bool = False) -> str:
    if isinstance(value, dict):
        return _braced([f"{key_text([key])} = {value_text(item)}" for key, item in value.items()])
    if isinstance(value, list):
        items = [value_text(item) for item in value]
        if outermost and len(", ".join(items)) > _WIDTH:
            return "[\n" + "".join(f"    {item},\n" for item in items) + "]"
        return f"[{', '.join(items)}]"
    if not isinstance(value, str):
        return str(tomlkit.item(value).as_string())
    if outermost and "\n" in value and _says(lines := tomlkit.string(value, multiline=True).as_string(), value):
        return lines
    return tomlkit.string(value).as_string()


def section_text(header: str, table: dict[str, Any]) -> str:
    """A [table] or [[table]] with its values, and then any [[tables]] of its own."""
    lists = {key: items for key, items in table.items() if header == "[rules]" and key in TABLE_LISTS}
    pairs = [f"{key_text([key])} = {value_text(table[key], outermost=True)}\n" for key in table if key not in lists]
    sections = [f"{header}\n{''.join(pairs)}"] if pairs or not lists else []
    sections += [section_text(f"[[rules.{key}]]", item) for key, items in lists.items() for item in items]
    return "\n".join(sections)


def patched(source: str, old: Any, new: Any) -> str:
    """`source`, which says `old`, changed to say `new`."""
    if not isinstance(new, dict | list):
        return value_text(new, outermost=True)
    result = _patched(tomlkit.value(source), old, new)
    return result if _says(result, new) else value_text(new, outermost=True)


def _patched(item: Item, old: Any, new: Any) -> str:
    if same(old, new):
        return item.as_string()
    if isinstance(item, InlineTable) and isinstance(new, dict):
        return _patched_table(item, old, new)
    if isinstance(item, Array) and isinstance(new, RevisedList):
        return _patched_array(item, old, new)
    return value_text(new)


def _patched_table(table: InlineTable, old: dict[str, Any], new: dict[str, Any]) -> str:
    body = {key.key: (key, item) for key, item in table.value.body if key and not key.is_dotted()}
    pairs = []
    for key, value in new.items():
        was = old_key(new, key)
        if was in body:
            spelt = body[was][0].as_string().strip() if was == key else key_text([key])
            pairs.append(f"{spelt} = {_patched(body[was][1], old[was], value)}")
        else:
            pairs.append(f"{key_text([key])} = {value_text(value)}")
    return _braced(pairs)


def _patched_array(array: Array, old: list[Any], new: RevisedList) -> str:
    for origin, value in zip(new.origins, new, strict=True):
        if origin is not None and not same(old[origin], value):
            array[origin] = tomlkit.value(_patched(array.item(origin), old[origin], value))
    for index in reversed(range(len(old))):
        if index not in new.origins:
            del array[index]
    for index, origin in enumerate(new.origins):
        if origin is None:
            array.insert(index, tomlkit.value(value_text(new[index])))
    return array.as_string()


def _braced(pairs: list[str]) -> str:
    return f"{{ {', '.join(pairs)} }}" if pairs else "{}"


def _says(source: str, value: object) -> bool:
    try:
        return same(tomllib.loads(f"value = {source}")["value"], value)
    except tomllib.TOMLDecodeError:
        return False
