"""A stranger's verb reads a text and a list and changes any pool, with nothing but `rollcast.kit`."""

from dataclasses import dataclass, replace

import pytest

from rollcast import Refused, SceneKind, Table, register
from rollcast.kit import (
    Choice,
    Line,
    Option,
    PoolChange,
    PublicRefusal,
    Result,
    Scene,
    Step,
    Verb,
    list_of,
    member_of,
    one_of,
    plain_die,
    prose,
    read_common,
)
from support.evening import Page, state

CHANT = {"words": "Ia <b>ia</b>", "hearers": ["alice", "Bob"]}


@dataclass(frozen=True, kw_only=True)
class Rite(Scene):
    kind, SETUP, outcome = "rite", {"pool": "sanity"}, None
    pool: str
    words: str = ""
    chants: int = 0

    @classmethod
    def read(cls, given, cast, rules):
        return cls(**read_common(given), cast=cast, rules=rules, pool=given.get("pool", prose(40), "sanity"))

    @property
    def choice(self):
        return Choice("way", "", tuple(Option(key, key, key, CHANT) for key in ("chant", "hush", "flee")))


def chant(rite, given, dice):
    words, hearers = given.need("words", prose(40)), given.need("hearers", list_of(member_of(rite.cast), 6))
    (face,) = dice.take([plain_die(6)])
    changes = [PoolChange(who, pool, by) for who in hearers for pool, by in ((rite.pool, -face), ("hp", -1))]
    line = Line(words, results=(Result(hearers[0], words, face, None),))
    return Step(replace(rite, words=words, chants=rite.chants + 1), line, pools=changes)


def refusing(refusal):
    def verb(rite, given, dice):
        raise refusal("rite.no", pool=rite.pool)

    return verb


@pytest.fixture
def rite(own_kinds, table):
    register(
        SceneKind(
            scene=Rite,
            verbs={
                "chant": chant,
                "whisper": Verb(lambda rite, given, _: Step(replace(rite, words="psst"), Line("psst")), result=False),
                "hush": refusing(Refused),
                "flee": refusing(PublicRefusal),
            },
            graphic=lambda rite, *, secret, **_: {} if secret else {"words": rite.words, "step": rite.chants},
            text={"en": {"rite.no": "Not with that {pool}."}},
        )
    )
    table.change_character("Alice", pools={"sanity": 50})
    table.change_character("Bob", pools={"sanity": 3})
    table.party_bar, table.party_pools = True, ["sanity"]
    scene = table.add_scene("The rite", "rite")
    scene.put_on_air()
    return scene


def true(table):
    return [(each.hp, each.pools["sanity"]) for each in map(table.character, ("Alice", "Bob"))]


def told(table):
    players = {each.name: each for each in table._engine.aired.players.values()}
    return [(players[who].hp, players[who].pools["sanity"]) for who in ("Alice", "Bob")]


BEFORE, AFTER = [(11, 50), (13, 3)], [(10, 46), (12, 0)]


def test_it_changes_pools_as_one_step_that_outlasts_a_restart(docks, table, rite):
    rite.choose("chant", faces=[4])
    assert (true(table), told(table), table.audience()["scenes"][0]["words"]) == (AFTER, AFTER, CHANT["words"])
    table.undo()
    assert true(table) == told(table) == BEFORE
    table.redo()
    before = state(table)
    table.close()
    with Table.open(docks) as again:
        assert (state(again), true(again)) == (before, AFTER)
        again.undo()
        assert true(again) == told(again) == BEFORE


def test_a_held_change_waits_for_reveal_and_a_verb_without_a_result_is_not_held(docks, table, rite):
    page = Page(table)
    page.do("set_stage", {"hold": True})
    page.do("whisper", scene="the rite")
    seen = table.audience()
    assert seen["scenes"][0]["words"] == "psst"
    rite.choose("chant", faces=[4])
    assert (true(table), table.audience(), table.log()) == (AFTER, seen, [])
    table.close()
    with Table.open(docks) as again:
        assert told(again) == BEFORE
        again["The rite"].reveal()
        assert (told(again), [row["total"] for row in again.log()]) == (AFTER, [4])


def test_a_secret_scenes_change_waits_for_the_gm(table, rite):
    rite.secret = True
    seen = table.audience()
    rite.choose("chant", faces=[4])
    assert (true(table), table.audience(), table.log()) == (AFTER, seen, [])
    table.update_party_bar()
    assert told(table) == AFTER


def test_a_secret_scenes_refusal_is_masked_unless_it_is_public(table, rite):
    rite.secret = True
    with pytest.raises(Refused, match="may be a secret"):
        rite.choose("hush")
    assert "Not with that sanity" in Page(table).notices["refusal"]
    with pytest.raises(Refused, match="Not with that sanity"):
        rite.choose("flee")


@pytest.mark.parametrize(
    ("wrong", "complaint"),
    [({"words": 7}, "text"), ({"hearers": 7}, "list"), ({"hearers": ["Alice", "Bruno"]}, "sanity")],
)
def test_a_wrong_argument_or_pool_changes_nothing(table, rite, wrong, complaint):
    before = state(table)
    assert complaint in Page(table).ask("chant", CHANT | wrong, scene="the rite")["error"].lower()
    assert state(table) == before


def test_a_noun_without_a_text_is_shown_as_it_was_given():
    with pytest.raises(Refused, match='No candle "blue"'):
        one_of(["red"], "candle")("blue")
