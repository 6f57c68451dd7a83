"""What the GM is told of a page that shows the overlay."""

from typing import TypedDict


class Viewer(TypedDict):
    width: int | None  # until the page has said hello
    height: int | None
    obs: bool
    painted: bool
    roll: bool  # one is on its screen: each page fades it by its own setting
    error: str | None
