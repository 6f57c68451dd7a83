"""The tally's registration."""

from rollcast_rules.kinds.tally import RULES

from ...views.scene_kind import SceneKind
from .component import TallyScene
from .facts import facts
from .views import tally_controls, tally_graphic
from .wording import TallyWording, tally_summary

KIND = SceneKind(
    **vars(RULES),
    script=None,
    graphic=tally_graphic,
    pictured=lambda graphic: [*graphic["hunters"]["pictured"], *graphic["quarry"]["pictured"]],
    controls=tally_controls,
    summary=tally_summary,
    recap=TallyWording(),
    facts=facts,
    quick_facts=True,
    handle=TallyScene,
)
