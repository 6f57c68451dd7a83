"""The video's clock."""

from __future__ import annotations

import math
import re
from datetime import datetime, time, timedelta

from rollcast_rules.base.errors import Refused, shown
from rollcast_rules.base.text import Phrase, text

_OFFSET = re.compile(r"([+-])(\d{1,5}(?::[0-5]\d){0,2})", re.ASCII)
_TIME_OF_DAY = re.compile(r"(\d{1,2}):(\d\d)(?::(\d\d))?", re.ASCII)


def stamp(seconds: float) -> str:
    """As video sites read it: 0:00, 12:05, 1:02:03."""
    minutes, rest = divmod(abs(math.floor(seconds)), 60)
    written = f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    return "−" + written if seconds < 0 else written


def dated(moment: datetime) -> Phrase:
    year, month, day, clock = f"{moment:%Y %m %d %H:%M:%S}".split()
    return text("recap.date", year=year, month=month, day=day, time=clock)


def video_start(start: str, first: datetime) -> datetime:
    """When the video began, given that the first scene came on air at `first`."""
    typed = start.strip().replace("−", "-")
    try:
        if offset := _OFFSET.fullmatch(typed):
            seconds = sum(int(part) * 60**place for place, part in enumerate(reversed(offset[2].split(":"))))
            return first - timedelta(seconds=seconds if offset[1] == "+" else -seconds)
        if clock := _TIME_OF_DAY.fullmatch(typed):
            of_day = time(int(clock[1]), int(clock[2]), int(clock[3] or 0), tzinfo=first.tzinfo)
            same_day = datetime.combine(first.date(), of_day)
            # The nearest such time, since an evening can run past midnight.
            return min((same_day + timedelta(days) for days in (-1, 0, 1)), key=lambda each: abs(each - first))
        moment = datetime.fromisoformat(typed)
    except ValueError:
        raise Refused("recap.error.start", value=shown(start)) from None
    return moment if moment.tzinfo else moment.replace(tzinfo=first.tzinfo)
