"""Reads a page's tasks and drawing from a Chromium trace."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from playwright.sync_api import Browser, Page

DRAWING = ("UpdateLayoutTree", "Layout", "Paint", "DrawFrame", "FireAnimationFrame")


class Trace(NamedTuple):
    longest: float  # milliseconds, of any task on the page's main thread
    dearest: float  # the same in processor time, which leaves out waiting for a core
    drawing: int  # style, layout, paint and frame events
    redraws: int  # of those, the commonest kind, though a frame has several paints
    seconds: float


def traced(browser: Browser, page: Page, job: Callable[[], object]) -> Trace:
    timeline = "disabled-by-default-devtools.timeline"
    browser.start_tracing(page=page, categories=["devtools.timeline", timeline, f"{timeline}.frame"])
    job()
    events = json.loads(browser.stop_tracing())["traceEvents"]
    started = next(each for each in events if each["name"] == "TracingStartedInBrowser")
    own = [each for each in events if each["pid"] == started["args"]["data"]["frames"][0]["processId"]]
    main = {each["tid"] for each in own if each["name"] == "thread_name" and each["args"]["name"] == "CrRendererMain"}
    tasks = [each for each in own if each["name"] == "RunTask" and each["tid"] in main]
    names = Counter(each["name"] for each in own)
    longest, dearest = (max((each.get(key, 0) for each in tasks), default=0) / 1000 for key in ("dur", "tdur"))
    seconds = (max(each["ts"] for each in tasks) - started["ts"]) / 1e6 if tasks else 0
    redraws = max(names[name] for name in DRAWING if name != "Paint")
    return Trace(longest, dearest, sum(names[name] for name in DRAWING), redraws, seconds)
