"""The scene that follows a catch, such as a fight."""

from __future__ import annotations

from rollcast_rules.base.errors import PublicRefusal
from rollcast_rules.base.fields import fold
from rollcast_rules.base.limits import NAME
from rollcast_rules.base.text import in_language, text
from rollcast_rules.game.edits import free_name
from rollcast_rules.kinds.registry import kind_named

from ..engine.core import Engine
from ..views.scene_kind import kind_of


def add_after_catch(engine: Engine, scene_id: str | None, kind: object) -> str:
    """Add a scene of this kind for those who were in the catch, unless it is under way already. Returns its id.

    It is as secret as the scene that it follows, and takes its place if that is on air.
    """
    game, own = engine.game, kind_of(kind_named(kind).name)
    if (scene := game.scenes.get(scene_id or "")) is None:
        raise PublicRefusal("error.scene-gone")
    if not (own.after_catch and (caught := scene.confrontation())) or scene_id in game.held:
        raise PublicRefusal("kinds.no-catch", scene=scene.name)
    with in_language(engine.overlay_language):
        name = str(text("kinds.after-catch", kind=text(f"kind.{own.name}"), scene=scene.name))[:NAME]
    taken, name = {fold(each.name): each for each in game.scenes.values()}, name.strip()
    if not (earlier := taken.get(fold(name))) or earlier.kind != own.name or earlier.over:
        name = free_name(name, taken)
        common = {"name": name, "kind": own.name, "secret": scene.secret, "show_odds": scene.show_odds}
        engine.command("add_scene_after", args={"after": scene.name, "scene": own.after_catch(caught) | common})
    added, on_air = engine.game.find(name), engine.on_air
    if scene_id in on_air:
        if len(on_air) > 1:
            engine.command("take_off_air", scene_id)
        engine.command("put_on_air", added, {"beside": len(on_air) > 1})
    return added
