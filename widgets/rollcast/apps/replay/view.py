"""The shape of what a replay's page is sent."""

from __future__ import annotations

from typing import TypedDict

from rollcast_rules.base.fields import Document

from ...views.common import OddsView
from ...views.gm import HistoryView, LogLine, SceneView, Vocabulary
from ...views.roll import TrayGraphic
from ...views.tray import TrayControls


class CurvePoint(TypedDict):
    position: int
    odds: OddsView | None  # None while they are being worked out
    undone: bool


class CurveView(TypedDict):
    measure: str
    sceneId: str
    name: str
    points: list[CurvePoint]  # what really happened
    at: int  # the point at which the replay stands, and from which a what-if leaves
    branch: list[OddsView | None]


class ReplayTab(TypedDict):
    id: str
    name: str
    kind: str
    played: bool


class ReplayedTray(TypedDict):
    controls: TrayControls
    graphic: TrayGraphic
    order: Document | None


class ReplayView(TypedDict):
    title: str
    notice: str  # or else the file's name
    damage: str | None
    last: int
    chapters: list[int]  # the steps at which play moves to another scene
    tabs: list[ReplayTab]
    time: str | None
    replayable: bool
    step: LogLine
    nearby: list[LogLine]
    branch: list[LogLine] | None  # a what-if's latest steps, newest first
    history: HistoryView
    vocabulary: Vocabulary
    scene: SceneView | None
    tray: ReplayedTray | None
    curve: CurveView | None
