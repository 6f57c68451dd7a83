"""What the audience may know of the verifiable dice. The seed is in it only once it is revealed."""

from __future__ import annotations

from typing import TypedDict

from rollcast_rules.dice.verifiable import Stream
from rollcast_rules.model.scene import Provenance

_LISTED_VOIDS = 3


class StreamView(TypedDict):
    stage: str
    commitment: str
    phrase: str | None
    seed: str | None
    rolls: int
    voids: list[int]  # the latest
    voidCount: int


class ProofMark(TypedDict):
    """Whether the verifiable dice cover a roll."""

    draw: int  # 0 is unverified
    mixed: bool


def stream_view(stream: Stream | None) -> StreamView | None:
    if stream is None:
        return None
    return {
        "stage": stream.stage,
        "commitment": stream.commitment,
        "phrase": stream.phrase,
        "seed": stream.seed.hex() if stream.revealed else None,
        "rolls": stream.rolls,
        "voids": sorted(stream.voids)[-_LISTED_VOIDS:],
        "voidCount": len(stream.voids),
    }


def mark_view(stream: Stream | None, provenance: Provenance | None) -> ProofMark | None:
    """Returns whether the commitment covers a roll, which every roll says while that is on air."""
    if stream is None or provenance is None:
        return None
    # A roll from an earlier run of verifiable dice is not covered by this one.
    draw = max(0, provenance.draw - stream.before)
    if not draw or draw in stream.voids:
        return {"draw": 0, "mixed": False}
    return {"draw": draw, "mixed": provenance.lowest is not None and provenance.lowest <= stream.before}
