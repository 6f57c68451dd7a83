"""The house values, which an encounter file can change under `[rules]`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise

from ..base import limits
from ..base.errors import PublicRefusal, Refused, at, shown, suggestion
from ..base.fields import (
    Document,
    Fields,
    Reader,
    flag,
    keyword,
    list_of,
    name,
    one_of,
    slug,
    table_of,
    whole,
    without_defaults,
)
from ..base.frozen import Frozen
from ..base.text import Phrase, label, text
from .character import AMOUNT, BONUS, FATIGUE, Cast, Character
from .obstacles import OBSTACLES, Obstacle, obstacle_document, read_obstacles

IMPOSSIBLE = "impossible"
NEEDS_TRAINING = "needs-training"
ATTRIBUTES = ("agility", "strength", "senses", "intelligence", "charisma", "dexterity")
LADDER = Frozen({"routine": 6, "easy": 9, "basic": 12, "medium": 15, "high": 18, "nearly-impossible": 27})
SKILLS = Frozen(
    {
        "acrobatics": "agility",
        "woodcraft": "senses",
        "erudition": "intelligence",
        "negotiation": "charisma",
        "crafts": "dexterity",
        "smithing": NEEDS_TRAINING,
        "running": "agility",
        "contortion": "agility",
        "climbing": "strength",
        "lockpicking": NEEDS_TRAINING,
    }
)
TIEBREAKS = ("level", "value")
TIEBREAK = one_of(TIEBREAKS, "tiebreak")
HP_COST = whole(1, limits.BONUS)


@dataclass(frozen=True)
class Terrain:
    sight: int
    scenery: str  # the built-in terrain whose backdrop it borrows
    name: str | None = None


_SIGHT = {"alley": 20, "shopping-street": 35, "street": 50, "avenue": 80, "park": 100}
TERRAINS = Frozen({key: Terrain(sight, key) for key, sight in _SIGHT.items()})


@dataclass(frozen=True)
class Bonus:
    """What a character adds to 2d6, and the skill or attribute that it comes from."""

    value: int
    source: str


@dataclass(frozen=True)
class HouseRules:
    """The house values in force at a table: the file's `[rules]`, and the usual ones for what it leaves out."""

    system: str | None = None  # with none, checks and chases are on 2d6, and tallies on the d100 (S1)
    ladder: Frozen[int] = LADDER
    levels: Frozen[str] = field(default_factory=Frozen)  # a d100 table's ladder, such as "hard" or "regular+1"
    attributes: tuple[str, ...] = ATTRIBUTES
    skills: Frozen[str] = SKILLS
    terrains: Frozen[Terrain] = TERRAINS
    obstacles: tuple[Obstacle, ...] = OBSTACLES
    pace: int = 25
    fatigue: int = 5
    percent: Frozen[int] = field(default_factory=lambda: Frozen({"drive": 20, "pilot": 1}))
    tiebreak: str = "level"
    dice_per_point: int = 1
    dice_cap: int = 2
    hp_cost: int = 1
    spending: bool = True
    stunt: int = 50
    pushing: bool = True
    luck: bool = True  # it may be spent on a failed roll
    # No file sets this: a game keeps the revision that it began with. In the first, a scene or an asked roll kept its
    # own copy of a pool, nobody was down, and the d100 was `FIRST_D100`.
    revision: int = 2
    edition: int = field(default=0, repr=False)  # which registration of an added system these values come from

    def bonus(self, character: Character, skill: str, *, trained_only: bool = False) -> Bonus | None:
        """Returns the skill, or the attribute that stands in for it, or None without the needed training (C5, C6)."""
        if skill in character.skills:
            return Bonus(character.skills[skill], skill)
        if skill in self.attributes or (skill in character.attributes and skill not in self.skills):
            return Bonus(character.attributes.get(skill, 0), skill)
        attribute = self.skills.get(skill, NEEDS_TRAINING)
        if trained_only or attribute == NEEDS_TRAINING:
            return None
        return Bonus(character.attributes.get(attribute, 0), attribute)

    def pace_of(self, character: Character) -> int:
        """Returns the metres that a character runs in a turn."""
        return self.pace if character.pace is None else character.pace

    def fatigue_of(self, character: Character) -> int:
        """Returns the fatigue points that a character starts a chase with."""
        return self.fatigue if character.fatigue is None else character.fatigue

    def extra_dice(self, lead: int) -> int:
        """Returns the bonus dice for a lead in Movement. Below 0, they are penalty dice (T2)."""
        return max(-self.dice_cap, min(self.dice_cap, lead * self.dice_per_point))

    def obstacle_at(self, total: int) -> Obstacle:
        """Returns the obstacle for a total. One that is off the table takes its first or last row."""
        return next(row for row in self.obstacles if min(total, self.obstacles[-1].high) <= row.high)

    def terrain_label(self, key: str) -> Phrase:
        """Returns a terrain's name, for a reader."""
        return self.terrains[key].name or label("terrain", key)

    def known_skills(self, cast: Cast) -> list[str]:
        """Returns all that a check can be on: the skills and attributes of the rules and of the cast."""
        own = (key for character in cast.values() for key in (*character.skills, *character.attributes))
        return list(dict.fromkeys((*self.skills, *self.attributes, *own)))

    def attribute_in(self, cast: Cast) -> Reader[str]:
        """Returns a reader of the name of an attribute that the rules or this cast have."""

        def read(value: object) -> str:
            own = (key for character in cast.values() for key in character.attributes)
            return one_of(dict.fromkeys((*self.attributes, *own)), "attribute")(value)

        return read

    def is_down(self, character: Character) -> bool:
        """Returns whether they are at 0 hit points, which leaves them out of "everyone" and of a tally's team."""
        return character.hp == 0 and self.revision > 1


_PLAIN: dict[str, Reader[object]] = {
    "pace": AMOUNT,
    "fatigue": FATIGUE,
    "tiebreak": TIEBREAK,
    "dice_per_point": whole(0, limits.EXTRA_DICE),
    "dice_cap": whole(0, limits.EXTRA_DICE),
    "hp_cost": HP_COST,
    "spending": flag,
    "stunt": BONUS,
    "pushing": flag,
    "luck": flag,
}
USUAL = HouseRules()


def read_rules(raw: object, cast: Cast, usual: HouseRules | None = None) -> HouseRules:
    """`usual` fills in what `raw` leaves out. A stored game keeps those that it began with."""
    usual = usual or USUAL
    given = Fields(raw, ("system", "ladder", "attributes", "skills", "terrains", "obstacle", "percent", *_PLAIN))
    declared = given.get("attributes", list_of(keyword, limits.VALUES), ())
    attributes = tuple(
        dict.fromkeys((*usual.attributes, *declared, *(key for c in cast.values() for key in c.attributes)))
    )
    stand_in = one_of((*attributes, NEEDS_TRAINING), "attribute")
    skills = usual.skills | given.get("skills", table_of(keyword, stand_in, limits.VALUES), Frozen[str]())
    plain: Document = {key: given.get(key, read, getattr(usual, key)) for key, read in _PLAIN.items()}
    if usual.levels:
        rungs = table_of(one_of(usual.levels, "rung"), name, limits.VALUES)
        plain["levels"] = usual.levels | given.get("ladder", rungs, Frozen[str]())
    else:
        plain["ladder"] = given.get("ladder", partial(_read_ladder, usual=usual.ladder), usual.ladder)
    rules = replace(
        usual,
        attributes=tuple(key for key in attributes if key not in skills),
        skills=skills,
        terrains=given.get("terrains", lambda raw: _read_terrains(raw, usual.terrains), usual.terrains),
        obstacles=given.get("obstacle", read_obstacles, usual.obstacles),
        percent=usual.percent | given.get("percent", table_of(keyword, AMOUNT, limits.VALUES), Frozen[int]()),
        **plain,
    )
    for row in rules.obstacles:
        for way in (each for each in row.ways if each.skill not in SKILLS and not rules.levels):
            if way.skill not in (known := rules.known_skills(cast)):
                with at("obstacle"), at(text("unit.quoted", value=row.label)):
                    raise PublicRefusal("error.unknown-skill", value=shown(way.skill), fix=suggestion(way.skill, known))
    return rules


def _read_ladder(raw: object, usual: Frozen[int]) -> Frozen[int]:
    ladder = usual | table_of(one_of(usual, "rung"), BONUS, limits.VALUES)(raw)
    for lower, upper in pairwise(sorted(usual, key=usual.__getitem__)):  # an added system's numbers may run downwards
        if usual[lower] < usual[upper] and ladder[lower] >= ladder[upper]:
            raise Refused("error.ladder-order", lower=lower, low=ladder[lower], upper=upper, high=ladder[upper])
    return ladder


def usual_scenery(terrain: str, sight: int) -> str:
    """The backdrop of a terrain that names none: its own, or that of the built-in terrain nearest in sight."""
    return terrain if terrain in _SIGHT else min(_SIGHT, key=lambda other: abs(_SIGHT[other] - sight))


def _read_terrains(raw: object, usual: Frozen[Terrain]) -> Frozen[Terrain]:
    terrains = dict(usual)
    for key, value in table_of(lambda written: slug(name(written)), lambda value: value, limits.VALUES)(raw).items():
        with at(key):
            given = Fields(value if isinstance(value, Mapping) else {"sight": value}, ("sight", "scenery", "name"))
            kept = key in usual and given.values.get("sight") is None
            sight = usual[key].sight if kept else given.need("sight", whole(2, limits.METRES))
            scenery = given.get("scenery", one_of(TERRAINS, "terrain"), usual_scenery(key, sight))
            terrains[key] = Terrain(sight, scenery, given.get("name", name, None))
    return Frozen(terrains)


def rules_document(rules: HouseRules, usual: HouseRules = USUAL) -> Document:
    """Every house value in force, in the encounter file's fields. The `usual` attributes need no declaring."""
    return {
        **({"system": rules.system} if rules.system else {}),
        **{key: getattr(rules, key) for key in _PLAIN},
        "attributes": [key for key in rules.attributes if key not in usual.attributes],
        "percent": dict(rules.percent),
        "ladder": dict(rules.levels or rules.ladder),
        "skills": dict(rules.skills),
        "terrains": {
            key: {field: value for field, value in vars(terrain).items() if value is not None}
            for key, terrain in rules.terrains.items()
        },
        "obstacle": [obstacle_document(row) for row in rules.obstacles],
    }


def usual_record() -> Document:
    """Today's built-in values in full, for a journal: nothing is left to go without saying."""
    rows = [
        obstacle_document(row) | {"ways": [without_defaults(vars(way), {}) for way in row.ways]}
        for row in USUAL.obstacles
    ]
    return rules_document(USUAL) | {"attributes": list(USUAL.attributes), "obstacle": rows}
