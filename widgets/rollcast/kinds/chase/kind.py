"""The chase's registration."""

from rollcast_rules.kinds.chase import RULES
from rollcast_rules.model.kind import lazy_function

from ...views.scene_kind import SceneKind
from .component import ChaseScene
from .views import chase_controls, chase_graphic, chase_preset
from .wording import ChaseWording, chase_summary

KIND = SceneKind(
    **vars(RULES),
    script=None,
    graphic=chase_graphic,
    pictured=lambda graphic: [
        graphic["fugitive"],
        *graphic["companions"],
        *(each["name"] for each in graphic["pursuers"]),
    ],
    controls=chase_controls,
    preset=chase_preset,
    summary=chase_summary,
    recap=ChaseWording(),
    facts=lazy_function(f"{__package__}.facts", "facts"),
    handle=ChaseScene,
)
