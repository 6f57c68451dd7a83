"""The scenes that the maps are drawn for, and the scenes that a map's cell stands for."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from rollcast_rules.base import limits
from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Document, Fields, fold, metres, one_of, tidy
from rollcast_rules.base.frozen import Frozen
from rollcast_rules.base.text import Phrase, Text, label, text
from rollcast_rules.game.edits import free_name
from rollcast_rules.game.state import Game
from rollcast_rules.kinds.chase import Chase
from rollcast_rules.kinds.tally import Tally
from rollcast_rules.model.character import BONUS, Cast, Character, character_document
from rollcast_rules.model.house import HouseRules
from rollcast_rules.model.scene import Scene
from rollcast_rules.systems import systems_at, table_system

_SPACING = 4  # metres between a pursuer and the double who joins them


class Layer(NamedTuple):
    name: Phrase
    failures: int = 0
    bonus: int = 0


def map_layers(rules: HouseRules) -> dict[str, Layer]:
    """Returns the layers of the check's map: the tries where failures count, and otherwise the extra dice."""
    system = table_system(rules)
    if "failures" in system.OPTIONS:
        return {str(n): Layer(text("prep.try", n=n), failures=n - 1) for n in (1, 2, 3)}
    extra = {key: Layer(system.extra_dice(by), bonus=by) for key, by in (("bonus", 1), ("penalty", -1))}
    return {"plain": Layer(text("prep.check.plain")), **(extra if rules.dice_cap else {})}


def even_tally(rules: HouseRules) -> Tally:
    """An even match, with hit points for every tie."""
    system = table_system(rules, systems_at(rules)[0])
    player, rival = (
        replace(
            system.runner(str(text(f"default-name.{who}")), [system.on_foot], player=who == "player"), move=8, hp=12
        )
        for who in ("player", "quarry")
    )
    given = Fields({"name": "-", "hunters": [player.name], "quarry": [rival.name]})
    return Tally.read(given, _cast(player, rival), rules)


def chase_for_map(game: Game, scene: Scene | None, pursuers: int | None) -> Chase:
    """This chase or a typical one, with only its closest pursuers, or with doubles of the last."""
    if isinstance(scene, Chase):
        fugitive, gaps = scene.character(scene.fugitive), sorted(scene.starting_gaps.items(), key=lambda each: each[1])
        behind = [(scene.character(name), tidy(gap - gaps[0][1])) for name, gap in gaps]
    else:
        system, skills = table_system(game.rules), [way.skill for row in game.rules.obstacles for way in row.ways]
        fugitive = system.runner(free_name(str(text("default-name.fugitive")), game.cast), skills, player=True)
        behind = [(system.runner(free_name(str(text("default-name.pursuer")), game.cast), skills), 0)]
    last = behind[-1][0]
    while len(behind) < (pursuers or 0):
        name = free_name(last.name, {*game.cast, *(fold(each.name) for each, _ in behind)})
        behind.append((replace(last, name=name, player=False), behind[-1][1] + _SPACING))
    behind = behind[:pursuers]
    companions = scene.companions if isinstance(scene, Chase) else ()
    cast = _cast(fugitive, *map(scene.character, companions) if scene else (), *(each for each, _ in behind))
    terrain = max(game.rules.terrains, key=lambda key: game.rules.terrains[key].sight)
    # Only the distances between the pursuers count: the map tries every terrain and head start.
    return Chase(
        name="",
        cast=cast,
        rules=game.rules,
        fugitive=fugitive.name,
        companions=companions,
        starting_gaps=Frozen((each.name, gap) for each, gap in behind),
        starting_terrain=terrain,
        terrain=terrain,
        pursuers=(),
    )


def bonuses(game: Game, skill: str) -> list[tuple[Character, int]]:
    """Everyone who can roll on a skill, the players first."""
    system = table_system(game.rules)
    found = [(each, bonus.value) for each in game.cast.values() if (bonus := system.value(each, skill, game.rules))]
    return sorted(found, key=lambda each: not each[0].player)


def check_of_cell(game: Game, skill: str, given: Fields) -> Document:
    """For whoever is nearest to the cell's skill, with a modifier that makes up the difference."""
    system = table_system(game.rules)
    layers = map_layers(game.rules)
    layer = layers[given.get("try", lambda key: one_of(layers, "pick")(str(key)), next(iter(layers)))]
    rung, wanted = given.need("row", one_of(system.rungs(game.rules), "rung")), given.need("column", BONUS)
    able = bonuses(game, skill)
    if not able:
        raise Refused("prep.error.nobody-able", skill=system.title(skill))
    who, bonus = min(able, key=lambda each: (not each[0].player, abs(each[1] - wanted)))
    name = text("prep.made.check", skill=system.title(skill), rung=label(system.RUNG_WORDS, rung))
    return {
        "name": _scene_name(game, name),
        "kind": "check",
        "who": who.name,
        "skill": skill,
        "difficulty": rung,
        "modifier": wanted - bonus,
        "failures": layer.failures,
        "bonus": layer.bonus,
    }


def chase_of_cell(game: Game, chase: Scene, risk: object, given: Fields) -> tuple[Document, list[Document]]:
    """The scene, and the characters that the cast still lacks for it."""
    terrain, gap = given.need("row", one_of(game.rules.terrains, "terrain")), given.need("column", metres)
    name = text("prep.made.chase", terrain=game.rules.terrain_label(terrain), gap=gap)
    document = chase.document()
    document |= {
        "name": _scene_name(game, name),
        "terrain": terrain,
        "risk": risk,
        "pursuers": {who: tidy(gap + behind) for who, behind in document["pursuers"].items()},
    }
    return document, [character_document(each) for key, each in chase.cast.items() if key not in game.cast]


def _scene_name(game: Game, wanted: Text) -> str:
    return free_name(str(wanted)[: limits.NAME], {fold(scene.name) for scene in game.scenes.values()})


def _cast(*characters: Character) -> Cast:
    return Frozen((fold(each.name), each) for each in characters)
