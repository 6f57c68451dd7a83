"""The check's registration."""

from rollcast_rules.kinds.check import RULES

from ...views.scene_kind import SceneKind
from .component import CheckScene
from .facts import facts
from .views import check_controls, check_graphic, check_preset
from .wording import CheckWording, check_summary

KIND = SceneKind(
    **vars(RULES),
    script=None,
    graphic=check_graphic,
    pictured=lambda graphic: [graphic["who"]],
    controls=check_controls,
    preset=check_preset,
    summary=check_summary,
    recap=CheckWording(),
    facts=facts,
    quick_facts=True,
    handle=CheckScene,
)
