"""The shape of what a replay's page is sent."""

from __future__ import annotations

from typing import TypedDict

from rollcast_rules.base.fields import Document

from ...views.common import OddsView
from ...views.gm import HistoryView, LogLine, SceneView, Vocabulary
from ...views.roll import TrayGraphic
from ...views.tray import TrayControls


class Named(TypedDict):
    id: str
    name: str


class CurvePoint(TypedDict):
    position: int
    odds: OddsView | None  # None while they are being worked out
    undone: bool


class Stretch(TypedDict):
    first: int
    of: int


class CurveView(TypedDict):
    measure: str
    scene: Named
    points: list[CurvePoint]  # what really happened
    at: int  # the point at which the replay stands, and from which a what-if leaves
    branch: list[OddsView | None]
    skipped: int  # how many of a long what-if's first points are left out
    part: Stretch | None  # set when the points are part of a longer run


class ReplayTab(Named):
    kind: str
    played: bool


class ReplayedTray(TypedDict):
    controls: TrayControls
    graphic: TrayGraphic
    order: Document | None


class ReplayView(TypedDict):
    file: str
    title: str
    notice: str | None
    damage: str | None
    last: int
    chapters: list[int]
    tabs: list[ReplayTab]
    time: str | None
    previous: int | None  # the steps at which the scenes before and after begin
    next: int | None
    replayable: bool
    step: LogLine
    nearby: list[LogLine]
    branch: list[LogLine] | None  # a what-if's latest steps, newest first
    history: HistoryView
    vocabulary: Vocabulary
    scene: SceneView | None
    tray: ReplayedTray | None
    curve: CurveView | None
