"""Verifiable dice, as the GM starts, feeds and ends them."""

from __future__ import annotations

import json
import os
import secrets
from pathlib import Path

from rollcast_rules.base.errors import Refused, at
from rollcast_rules.base.fields import Document, whole
from rollcast_rules.base.text import in_language, text
from rollcast_rules.dice.verifiable.stream import commitment_to

from ..engine.core import Engine
from ..files.disk import check_new_name, replace_file
from .requests import Requests


class VerifiableDice:
    """Dice that the audience can check. Call `start` and `enter_phrase`, play, then call `reveal` and `export`."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def start(self) -> str:
        """Draw a secret seed and put the commitment to it on air. Returns the commitment."""
        seed = secrets.token_hex(32)
        self._engine.command("commit_seed", args={"seed": seed})
        return commitment_to(bytes.fromhex(seed))

    def enter_phrase(self, phrase: str) -> None:
        """Mix in a phrase that the audience chose after seeing the commitment. It makes public rolls verifiable."""
        if self._engine.history.air.blank and self._engine.history.stream:
            raise Refused("verify.blank")
        self._engine.command("enter_phrase", args={"phrase": phrase})

    def reveal(self) -> None:
        """End the run, and put its seed on air."""
        self._engine.command("reveal_seed")

    def export(self, path: str | os.PathLike[str], run: int | None = None) -> None:
        """Write the proof file, for `rollcast verify`. It never overwrites a file.

        `run` counts the runs that have ended, from 1. Without it, the proof is the latest run's.
        """
        file, content = Path(path).expanduser(), self._proof(run)
        with at(file.name):
            check_new_name(file)
            if os.path.lexists(file):
                raise Refused("verify.exists")
            replace_file(file, content.encode(), None)

    def put_away(self) -> None:
        """Take the revealed seed off the overlay."""
        self._engine.command("put_seed_away")

    def __repr__(self) -> str:
        stream = self._engine.history.stream
        with in_language(self._engine.language):
            if stream is None:
                return str(text("summary.verifiable-off"))
            return str(text(f"summary.verifiable-{stream.stage}", commitment=stream.commitment, count=stream.rolls))

    def _proof(self, run: object) -> str:
        with self._engine.lock:
            stream, proofs = self._engine.history.stream, self._engine.history.proofs
        if stream and not stream.revealed and (run is None or not proofs):
            raise Refused("verify.reveal-first")
        if not proofs:
            raise Refused("verify.not-started")
        with at("run"):
            proof = dict(proofs[-1 if run is None else whole(1, len(proofs))(run) - 1])
        # One roll a line, so that a person can read it.
        rolls = ",\n".join(f"  {json.dumps(roll, ensure_ascii=False)}" for roll in proof.pop("rolls"))
        return f'{json.dumps(proof, indent=1, ensure_ascii=False)[:-2]},\n "rolls": [\n{rolls}\n ]\n}}\n'

    def _requests(self, args: Document) -> Requests:
        def export() -> Document:
            return {"name": "rollcast-proof.json", "content": self._proof(args.get("run")), "type": "application/json"}

        return {
            "start_verifiable": self.start,
            "enter_phrase": lambda: self.enter_phrase(args.get("phrase", "")),
            "export_proof": export,
        }
