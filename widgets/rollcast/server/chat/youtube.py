"""A live video's chat, by YouTube's Data API: https://developers.google.com/youtube/v3/live/docs/liveChatMessages/list"""

from __future__ import annotations

import asyncio
import json
import math
import re
from contextlib import closing
from datetime import datetime
from email.utils import parsedate_to_datetime
from time import monotonic, time
from typing import Any
from urllib.parse import urlencode

from tornado.simple_httpclient import SimpleAsyncHTTPClient

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.text import text

from ...engine.core import Engine
from ...files import config
from .link import ChatLink, Dropped

LEAST_INTERVAL = 1.0  # seconds, whatever the server allows
_USUAL_INTERVAL_MS, _PATIENCE, _GLANCE = 5000, 15, 0.1
_PAGE = 2000  # messages
_LAST_READING = 5  # seconds allowed for it, beyond the waits before two tries
_VIDEO = re.compile(
    r"(?:(?:https?://)?(?:\w+\.)?(?:youtu\.be/|youtube\.com/(?:live/|shorts/|video/|embed/|\w+\?(?:\S*&)?v=)))?"
    r"([\w-]{11})(?:[/?&#]\S*)?",
    re.ASCII,
)
# By the reason in an error. None of these gets better with another try.
_FINAL = {
    "quotaExceeded": "vote.quota",
    "dailyLimitExceeded": "vote.quota",
    "liveChatEnded": "vote.chat-ended",
    "liveChatNotFound": "vote.chat-ended",
    "liveChatDisabled": "vote.chat-ended",
}
_PASSING = ("rateLimitExceeded", "userRateLimitExceeded", "pageTokenInvalid")


class YouTube(ChatLink):
    """Each request spends some of a small daily quota, so the chat is read only while a vote is open."""

    SERVICE, REAL_ADDRESS = "youtube", "https://www.googleapis.com/youtube/v3"

    def __init__(self, engine: Engine, video: object, address: str | None) -> None:
        found = _VIDEO.fullmatch(video.strip()) if isinstance(video, str) else None
        if found is None:
            raise Refused("vote.not-video")
        super().__init__(engine, found[1], address)
        # These outlast a failed request, so that the next try loses no vote and comes no sooner than was asked.
        self._page: str | None = None
        self._interval, self._due = 0.0, 0.0
        self._read_until = math.inf  # while there is no chat, there is nothing to wait for
        self._clock_ahead = 0.0  # seconds by which YouTube's clock is ahead of this computer's

    def owes_votes(self, until: float) -> bool:
        in_time = time() < until + 2 * self._interval + _LAST_READING
        return self.state != "stopped" and self._read_until < until and in_time

    async def _listen(self) -> None:
        chat = await self._find_chat()
        self._read_until = 0.0
        while True:
            await asyncio.sleep(self._due - monotonic())
            ballot = self._engine.ballot
            if ballot is None or ballot.stage != "open":
                self._page = None
                self._connected()
                await asyncio.sleep(_GLANCE)
                continue
            await self._read_page(chat)
            self._connected()

    async def _find_chat(self) -> str:
        videos = (await self._get("videos", part="liveStreamingDetails", id=self.source)).get("items")
        details = videos[0].get("liveStreamingDetails") if videos else None
        if not details:
            raise Refused("vote.not-live")
        if "actualEndTime" in details:
            raise Refused("vote.chat-ended")
        if "activeLiveChatId" not in details:
            raise Dropped(text("vote.no-chat-yet"))
        return str(details["activeLiveChatId"])

    async def _read_page(self, chat: str) -> None:
        after, asked_at = {"pageToken": self._page} if self._page else {}, time()
        try:
            page = await self._get("liveChat/messages", liveChatId=chat, part="snippet", maxResults=_PAGE, **after)
            self._interval = max(LEAST_INTERVAL, float(page.get("pollingIntervalMillis", _USUAL_INTERVAL_MS)) / 1000)
        finally:
            self._due = monotonic() + self._interval
        self._page = page["nextPageToken"] if "offlineAt" not in page else None
        for item in (items := page.get("items", ())):
            said = item.get("snippet", {})
            voter, typed = said.get("authorChannelId"), said.get("textMessageDetails", {}).get("messageText")
            message = typed or said.get("superChatDetails", {}).get("userComment")
            if not (isinstance(voter, str) and isinstance(message, str)):
                continue
            if "publishedAt" in said:
                self._hear(voter, message, datetime.fromisoformat(said["publishedAt"]).timestamp() - self._clock_ahead)
            elif after:  # a first page is the chat's history
                self._hear(voter, message)
        if len(items) < _PAGE:
            self._read_until = asked_at
        if "offlineAt" in page:
            raise Refused("vote.chat-ended")

    async def _get(self, resource: str, **query: object) -> Any:
        asked_at = time()
        with closing(SimpleAsyncHTTPClient(force_instance=True)) as client:
            response = await client.fetch(
                f"{self.address.rstrip('/')}/{resource}?{urlencode(query)}",
                # Not in the address, which could end up in a log.
                headers={"X-Goog-Api-Key": config.saved_key(config.YOUTUBE_KEY) or ""},
                follow_redirects=False,
                raise_error=False,
                request_timeout=_PATIENCE,
                ssl_options=self._tls,
            )
        if "Date" in response.headers:  # in whole seconds, so the clocks are taken to agree unless they can't
            date = parsedate_to_datetime(response.headers["Date"]).timestamp()
            self._clock_ahead = min(max(self._clock_ahead, date - time()), date + 1 - asked_at)
        answer = json.loads(response.body)
        if response.code == 200:
            return answer
        reason = next((each.get("reason") for each in answer["error"].get("errors", ())), "")
        if reason in _FINAL:
            raise Refused(_FINAL[reason])
        if reason == "pageTokenInvalid":
            self._page = None
        if response.code in (400, 401, 403) and reason not in _PASSING:
            raise Refused("vote.key-refused")
        raise Dropped
