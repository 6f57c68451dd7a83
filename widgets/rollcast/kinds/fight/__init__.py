"""The fight: a turn order with blows (R5), and no combat engine. It uses only `rollcast.kit`."""

import json
from pathlib import Path

from rollcast import kit

from .state import MOST_FIGHTERS, Fight
from .verbs import VERBS
from .views import FightWording, controls, facts, graphic, summary

HERE = Path(__file__).parent

FIGHT = kit.SceneKind(
    scene=Fight,
    verbs=VERBS,
    graphic=graphic,
    controls=controls,
    pictured=lambda view: [each["name"] for each in view["fighters"]],
    summary=summary,
    recap=FightWording(),
    facts=facts,
    preset=lambda cast, _rules: {"fighters": [each.name for each in cast.values() if each.player][:MOST_FIGHTERS]},
    after_catch=lambda caught: {"fighters": list(caught.present), "late": list(caught.late)},
    text=json.loads((HERE / "text.json").read_text("utf-8")),
    script=HERE.parent.parent / "static" / "kinds" / "fight.js",
    styles=HERE.parent.parent / "static" / "kinds" / "fight.css",
)
