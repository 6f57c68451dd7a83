"""What the bench's page is sent."""

from __future__ import annotations

from typing import Any, Generic, NotRequired, TypedDict, TypeVar

from rollcast_rules.base.fields import Document
from rollcast_rules.base.text import label, notation, text
from rollcast_rules.model.brand import COLOURS, Brand
from rollcast_rules.model.house import TERRAINS, HouseRules
from rollcast_rules.systems import SYSTEMS, table_system

from ...engine.assets import Assets
from ...engine.solver import Solution
from ...files.kept_files import FORMS
from ...views.brand import BrandView, brand_view
from ...views.common import Graphic, OddsView, PortraitView
from ...views.facts import Facts
from ...views.gm import HistoryView, SceneComponentView, Vocabulary
from ...views.palette import VARIABLES, palette_of, warnings_for
from ...views.prepared import RollButtons
from ...views.screen_card import ScreenCardView

T = TypeVar("T")


class AnswerView(TypedDict, Generic[T]):
    """With neither a value nor a problem, it is still being worked out."""

    value: T | None
    problem: str | None


class ListedScene(TypedDict):
    id: str
    name: str
    kind: str
    secret: bool
    hasOdds: bool  # its kind does
    odds: OddsView | None
    problem: str | None
    was: float | None  # the chance in the saved file, if it differs


class SuggestionView(TypedDict):
    text: str
    odds: OddsView
    cast: bool
    near: bool


class Search(TypedDict):
    number: int
    problem: str | None
    summary: str  # empty until something is found
    reached: bool
    searching: bool
    suggestions: list[SuggestionView]


class OpenScene(TypedDict):
    id: str
    document: Document
    facts: AnswerView[Facts]
    knobs: dict[str, str]
    tuning: Search | None


class SweepRow(TypedDict):
    key: str | int
    label: str
    number: int | None
    numberText: str


class Sweep(TypedDict):
    caption: str
    rowTitle: str
    columnTitle: str
    rows: list[SweepRow]
    columns: list[tuple[int, str]]  # each a value and its label
    layers: dict[str, list[list[OddsView]]]  # for each try, risk or treatment of ties: each row, as far as it has odds
    layerNames: dict[str, str]
    notes: list[list[str]]  # on each cell
    curves: NotRequired[list[list[tuple[float, float]]]]  # for each row of a chase: gaps and their chances
    ties: NotRequired[str]  # these four are a tally's: the layer that its scene assumes
    against: NotRequired[str]
    even: NotRequired[dict[str, float]]  # by layer, the odds of an even match
    evenText: NotRequired[str]


class MapTool(TypedDict):
    """One of the settings that a map is drawn by."""

    name: str
    label: str
    value: str
    choices: list[tuple[str, str]]


class MapSettings(TypedDict):
    tools: dict[str, list[MapTool]]  # by kind; the first says whom the map is for
    starts: dict[str, tuple[str | int, float]]  # by kind, the row and column that are picked at first
    marks: list[tuple[str, int]]  # a name and its column on the check's map


class MapsView(TypedDict):
    maps: MapSettings
    checkSweep: AnswerView[Sweep]
    tallySweep: AnswerView[Sweep]
    chaseSweep: AnswerView[Sweep]


class BenchOddsView(MapsView):
    scenes: list[ListedScene]
    scene: OpenScene | None


class FileState(TypedDict):
    name: str | None
    changed: bool
    outside: str | None  # what has happened to it outside the bench
    problem: str


class BrandPage(TypedDict):
    document: Document
    look: BrandView
    colours: dict[str, str]  # each as it is drawn, whether or not the brand gives it
    problems: dict[str, str]  # by the brand's key


class CardPreview(TypedDict):
    card: ScreenCardView
    problem: str | None  # with its picture


class SystemChoices(TypedDict):
    systems: list[tuple[str, str]]  # each a key and its label
    rungs: dict[str, str]
    levels: list[tuple[str, str]]  # what a rung may stand for, where the ladder has no numbers
    builtInTerrains: list[str]


class OfferedEntry(TypedDict):
    """One entry of another encounter, which can be imported."""

    table: str
    name: str
    document: Document
    known: bool  # this encounter has its like
    needs: list[str]  # the characters who must come along


class EveningRow(RollButtons):
    losses: dict[str, str]  # by roller, what they can expect to lose


class Evening(TypedDict):
    groups: list[tuple[str, list[EveningRow]]]  # a scene's name, and its rolls
    totals: list[tuple[str, list[tuple[str, int]]]]  # each player, with each expected loss and what they have
    rolls: list[Document]
    values: list[tuple[str, str]]  # these two are what a roll's form offers
    difficulties: list[tuple[str, str]]


class BenchView(BenchOddsView):
    portraits: dict[str, PortraitView]
    title: str
    file: FileState
    typedIn: list[str | None] | None  # the verb and id of the form that made the plan
    notice: str | None
    history: HistoryView
    epoch: int
    brand: BrandPage
    samples: list[Graphic]
    vocabulary: Vocabulary
    castIds: list[str]
    castValues: list[str]  # each character in a line or two
    rules: Document
    systemChoices: SystemChoices
    cards: list[Document]
    cardPreviews: dict[str, CardPreview]  # by id
    evening: Evening | None  # while its page is open
    rehearsal: SceneComponentView | None


def answer_view(answer: Solution) -> AnswerView[Any]:
    return {"value": answer.value, "problem": answer.problem}


def system_choices(rules: HouseRules) -> SystemChoices:
    system = table_system(rules)
    levels = [
        (f"{level}{bonus:+d}", f"{label('level', level)}, {system.extra_dice(bonus)}")
        if bonus
        else (level, str(label("level", level)))
        for level in (system.rungs(rules) if rules.levels else ())
        for bonus in range(rules.dice_cap, -rules.dice_cap - 1, -1)
    ]
    return {
        "systems": [("", str(text("prep.no-system"))), *((name, str(notation(name))) for name in SYSTEMS)],
        "rungs": {rung: str(label("rung", rung)) for rung in rules.levels or rules.ladder},
        "levels": levels,
        "builtInTerrains": list(TERRAINS),
    }


def brand_page(brand: Brand, assets: Assets) -> BrandPage:
    palette = palette_of(brand)
    problems = {key: str(warning) for key, warning in warnings_for(palette)}
    for key, name in (("logo", brand.logo), ("font", brand.font)):
        if problem := assets.problem(name, FORMS[key]):
            problems[key] = str(problem)
    return {
        "document": brand.document(),
        "look": brand_view(brand, assets),
        "colours": {key: palette[VARIABLES.get(key, key)] for key in COLOURS},
        "problems": problems,
    }
