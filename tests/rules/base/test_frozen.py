"""The mapping that scenes and sheets hold."""

import copy
import pickle

import pytest

from rollcast_rules.base.frozen import Frozen


@pytest.mark.parametrize(
    ("method", "args"),
    [
        ("__setitem__", ("a", 2)),
        ("__delitem__", ("a",)),
        ("clear", ()),
        ("pop", ("a",)),
        ("popitem", ()),
        ("setdefault", ("b", 2)),
        ("update", ({"a": 2},)),
    ],
)
def test_it_cannot_be_changed(method, args):
    frozen = Frozen({"a": 1})
    with pytest.raises(TypeError, match="Make a copy"):
        getattr(frozen, method)(*args)
    assert frozen == {"a": 1}


def test_adding_to_it_makes_another():
    changed = original = Frozen({"a": 1})
    changed |= {"b": 2}
    assert {original, changed} == {Frozen({"a": 1}), Frozen({"b": 2, "a": 1})}


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_a_copy_is_frozen_too(copied):
    assert {copied(Frozen({"a": 1}))} == {Frozen({"a": 1})}
