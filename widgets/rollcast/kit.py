"""What a new kind of scene is built from. See docs/reference/kinds.md."""

from rollcast_rules.base.errors import PublicRefusal, Refused
from rollcast_rules.base.fields import Fields, flag, list_of, one_of, prose, whole
from rollcast_rules.base.frozen import Frozen
from rollcast_rules.base.text import Phrase, Text, notation, text
from rollcast_rules.dice.faces import Dice, Die, plain_die
from rollcast_rules.model.attack import Attack
from rollcast_rules.model.character import Cast, Character, member_of, members_of, only
from rollcast_rules.model.choice import Choice, Option
from rollcast_rules.model.house import HouseRules
from rollcast_rules.model.knob import Setting
from rollcast_rules.model.scene import (
    Confrontation,
    Line,
    PoolChange,
    Reason,
    Result,
    Scene,
    Source,
    Step,
    Verb,
    read_common,
)
from rollcast_rules.systems import DiceSystem, Grade, Try, system_of

from .views.common import ThrowView, throw_view
from .views.recap_wording import Chance, Outcome, RecapWording
from .views.scene_kind import SceneKind

__all__ = [
    "Attack",
    "Cast",
    "Chance",
    "Character",
    "Choice",
    "Confrontation",
    "Dice",
    "DiceSystem",
    "Die",
    "Fields",
    "Frozen",
    "Grade",
    "HouseRules",
    "Line",
    "Option",
    "Outcome",
    "Phrase",
    "PoolChange",
    "PublicRefusal",
    "Reason",
    "RecapWording",
    "Refused",
    "Result",
    "Scene",
    "SceneKind",
    "Setting",
    "Source",
    "Step",
    "Text",
    "ThrowView",
    "Try",
    "Verb",
    "flag",
    "list_of",
    "member_of",
    "members_of",
    "notation",
    "one_of",
    "only",
    "plain_die",
    "prose",
    "read_common",
    "system_of",
    "text",
    "throw_view",
    "whole",
]
