"""The keywords that users type, as types for their editors. What is given is checked by the rules all the same."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

from rollcast_rules.model.attack import Attack
from rollcast_rules.model.character import Character

from .stage import StageControls

Verdict: TypeAlias = Literal["pass", "fail"]
Ending: TypeAlias = Literal["escaped", "caught"]
Side: TypeAlias = Literal["hunters", "quarry"]
Mode: TypeAlias = Literal["foot", "car", "other"]
Modes: TypeAlias = Mode | Mapping[Side, Mode | None]
Tiebreak: TypeAlias = Literal["level", "value"]
Visibility: TypeAlias = Literal["public", "hidden", "silent"]
Difficulty: TypeAlias = int | str  # a number, a rung of the table's ladder, or either with dice
Faces: TypeAlias = Sequence[int | None]  # real dice; one that is None is rolled
Who: TypeAlias = Character | str
Group: TypeAlias = list[str] | Sequence[Character] | tuple[Who, ...]  # a lone name is a sequence too
Drivers: TypeAlias = Who | Sequence[Who] | Mapping[Side, Who | None]


class WidgetOptions(TypedDict, total=False):
    language: Literal["en", "fr", "cs"] | None
    layout: Any
    tooltip: str | None
    tabbable: bool | None
    description: str


class TrayOptions(WidgetOptions, total=False):
    table: StageControls | None  # a `Table`
    theme: Literal["ink", "paper", "neon", "print", "brand"] | None
    controls: bool
    disabled: bool


class ComponentOptions(TrayOptions, total=False):
    name: str | None
    rules: Mapping[str, Any] | None


class _Terms(TypedDict, total=False):
    label: str | None
    secret: bool
    loss: str | None


class _Throw(TypedDict, total=False):
    faces: Faces | Mapping[str, Faces] | None
    loss_faces: Faces | Mapping[str, Faces] | None
    visibility: Visibility
    hold: bool


class AskOptions(_Terms, total=False):
    difficulty_faces: Faces | None
    bonus: int
    modifier: int | str
    stand_in: str | None
    retry: bool
    failures: int | None


class OpposeOptions(_Terms, _Throw, total=False):
    bonus: Mapping[str, int]
    modifier: Mapping[str, int]
    total: Mapping[str, int] | None


class CheckOptions(AskOptions, _Throw, total=False):
    total: int | Mapping[str, int] | None
    ruling: Verdict | Mapping[str, Verdict] | None


class CharacterFields(TypedDict, total=False):
    name: str
    player: bool
    portrait: str | None
    short: str | None
    colour: str | None
    move: int | None
    hp: int | None
    max_hp: int | None
    pace: int | None
    fatigue: int | None
    attributes: Mapping[str, int | None] | None
    skills: Mapping[str, int | None] | None
    percent: Mapping[str, int | None] | None
    pools: Mapping[str, int | None] | None
    max_pools: Mapping[str, int | None] | None
    armour: int | None
    defence: int | None
    attacks: Sequence[Attack | Mapping[str, int | str]] | None


class _Setup(TypedDict, total=False):
    secret: bool | None
    notes: str | None
    show_odds: bool | None


class _Check(_Setup, total=False):
    who: Who
    difficulty: Difficulty
    modifier: int | None
    bonus: int | None
    failures: int | None
    trained_only: bool | None
    stand_in: str | None


class CheckSetup(_Check, total=False):
    skill: str


class CheckFields(CheckSetup, total=False):
    name: str


class CheckWhatIf(_Check, total=False):
    skill: str | int
    task: str
    attribute: int


class LegFields(TypedDict, total=False):
    name: str
    terrain: str
    turns: int
    hazard: int
    exits: Sequence[str]
    end: Ending


class ChaseSetup(_Setup, total=False):
    fugitive: Who
    companions: Sequence[Who] | None
    route: Sequence[LegFields] | None
    pursuers: Mapping[Any, float | None]
    terrain: str
    risk: int | Literal["best"] | None


class ChaseFields(ChaseSetup, total=False):
    name: str


class ChaseWhatIf(ChaseSetup, total=False):
    gaps: Mapping[Any, float]
    fatigue: Mapping[Any, int]
    modifiers: Mapping[Any, int]


class TallySetup(_Setup, total=False):
    hunters: Sequence[Who]
    quarry: Sequence[Who]
    stays: Sequence[Who] | None
    mode: Modes | None
    move: int | Mapping[Side, int | None] | None
    driver: Drivers | None
    players: Side | None
    tiebreak: Tiebreak | None
    hp_cost: int | None
    spending: bool | None
    stunt: int | None
    ties: Literal["best", "concede", "stunt", "spend"] | None
    hp_budget: int | None
    paying: Literal["roller", "anyone"] | None


class TallyFields(TallySetup, total=False):
    name: str
