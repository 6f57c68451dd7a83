"""The user's config folder, which keeps the overlay's address and the GM's language from one evening to the next."""

from __future__ import annotations

import hashlib
import os
import re
import secrets
from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path

from .browser import DRIVE, IN_BROWSER
from .disk import PRIVATE, write_whole

USUAL_PORT = 7655
OVERLAY_KEY, ACTIONS_KEY, YOUTUBE_KEY = "overlay.key", "actions.key", "youtube.key"
_PORT = "port"


def folder() -> Path:
    chosen = os.environ.get("ROLLCAST_CONFIG_DIR")
    if chosen:
        return Path(chosen).expanduser().absolute()
    return DRIVE / ".rollcast" if IN_BROWSER else user_config_path("rollcast", appauthor=False)


def real_path(path: Path) -> Path:
    """The path as other programs see it. The Microsoft Store's Python keeps its own copy of AppData elsewhere."""
    return Path(os.path.realpath(path))


def name_for(subject: str, journal: Path) -> str:
    """The file that keeps something of one game, apart from it."""
    return f"{subject}-{hashlib.sha256(bytes(journal)).hexdigest()[:16]}.json"


def new_key() -> str:
    return secrets.token_urlsafe(24)


def saved_key(name: str) -> str | None:
    key = read(name)
    if not re.fullmatch(r"[\w-]{22,200}", key, re.ASCII):
        return None
    with suppress(OSError):  # a restored backup may have lost its permissions
        (folder() / name).chmod(PRIVATE)
    return key


def saved_port() -> int:
    port = read(_PORT)
    return int(port) if re.fullmatch(r"[0-9]{1,5}", port) and 0 < int(port) < 65536 else USUAL_PORT


def save_port(port: int) -> None:
    save(_PORT, str(port))


def switched_on(name: str) -> bool:
    """Whether the GM left "share" or "actions" switched on in the dashboard."""
    return read(name) == "on"


def save_switch(name: str, on: bool) -> None:
    save(name, "on" if on else "off")


def save(name: str, content: str) -> Path:
    """Replace a file in one step. It is private to the user from its first byte."""
    path = folder() / name
    if read(name) == content.strip():
        return path
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_whole(path, content.encode("utf-8"), mode=PRIVATE)
    return path


def read(name: str) -> str:
    try:
        return (folder() / name).read_text(encoding="utf-8-sig").strip()
    except (OSError, ValueError):
        return ""
