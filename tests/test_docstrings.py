"""Every public name says what it does, and what it returns."""

import inspect
import re
from functools import cached_property
from importlib import import_module
from typing import is_typeddict

import pytest

import rollcast
import rollcast_rules
from rollcast import kit
from rollcast.engine.results import ResultRow
from rollcast.notebook.choice import OpenChoice
from rollcast.notebook.traits import GameTrait
from rollcast.notebook.tuning import Suggestion
from rollcast.notebook.why import Reason

MODULES = (rollcast, kit, rollcast_rules)
# The handles that come by way of a trait, a sequence or a callback, and so are in no return type.
ALSO = (OpenChoice, Reason, ResultRow, Suggestion)


def is_ours(thing):
    return getattr(thing, "__module__", "").startswith("rollcast")


def own_docstring(thing):
    """A dataclass or a named tuple makes one up from its signature."""
    written = (thing.__doc__ or "").strip()
    return "" if written.startswith(f"{thing.__name__}(") else written


def members_of(owner):
    """Yields each public member that no library defines, as the list of its definitions from the nearest on."""
    for name in (each for each in dir(owner) if not each.startswith("_")):
        bases = [base for base in owner.__mro__ if name in vars(base)]
        if all(map(is_ours, bases)):
            yield name, [vars(base)[name] for base in bases]


def function_of(member):
    return getattr(member, "fget", None) or getattr(member, "func", None) or getattr(member, "__func__", member)


def methods_of(owner):
    """Yields each method and property, with its docstring or the one that it inherits."""
    for _, definitions in members_of(owner):
        functions = [each for each in map(function_of, definitions) if inspect.isfunction(each)]
        if functions and functions[0].__name__ != "<lambda>":
            yield functions[0], next((each.__doc__ for each in functions if each.__doc__), "")


def handles_from(function):
    """Yields the classes of the widgets' package that a function says it returns."""
    for name in re.findall(r"\b[A-Z]\w+", str(function.__annotations__.get("return"))):
        module = inspect.unwrap(function).__globals__
        found = module.get(name) or imported_for_types(module, name)
        if inspect.isclass(found) and found.__module__.startswith("rollcast.") and not is_typeddict(found):
            yield found


def imported_for_types(module, name):
    source = inspect.getsource(import_module(module["__name__"]))
    found = re.search(rf"^ +from (\S+) import .*\b{name}\b", source, re.MULTILINE)
    return found and getattr(import_module(found[1], module["__package__"]), name)


@pytest.fixture(scope="module")
def public():
    """Each public class and function, with its docstring."""
    waiting = [*ALSO, *(getattr(module, name) for module in MODULES for name in module.__all__)]
    found = {}
    while waiting:
        thing = waiting.pop()
        if thing in found or not (inspect.isclass(thing) or inspect.isfunction(thing)):
            continue
        own = {thing: own_docstring(thing)} | dict(methods_of(thing) if inspect.isclass(thing) else ())
        waiting += [handle for each in own if inspect.isfunction(each) for handle in handles_from(each)]
        found |= own
    return found


def test_the_handles_are_found(public):
    assert {"Overlay", "Seats", "Vote", "Bench", "CheckResult", "DiceOdds"} <= {each.__name__ for each in public}


def test_every_public_name_has_a_docstring(public):
    assert sorted(f"{each.__module__}.{each.__qualname__}" for each, written in public.items() if not written) == []


def test_a_function_that_returns_something_says_what(public):
    members = (each[0] for owner in filter(inspect.isclass, public) for _, each in members_of(owner))
    properties = {function_of(each) for each in members if isinstance(each, property | cached_property)}
    silent = [
        f"{each.__module__}.{each.__qualname__}"
        for each, written in public.items()
        if inspect.isfunction(each) and each not in properties and written
        if str(each.__annotations__.get("return")) != "None" and not re.search("[Rr]eturn|Yields", written)
    ]
    assert sorted(silent) == []


def test_every_trait_is_explained_by_its_class(public):
    unexplained = [
        f"{owner.__name__}.{name}"
        for owner in filter(inspect.isclass, public)
        for name, definitions in members_of(owner)
        if isinstance(definitions[0], GameTrait) and name != "language"  # every widget has that
        if not any(f"`{name}`" in (base.__doc__ or "") for base in owner.__mro__)
    ]
    assert sorted(unexplained) == []
