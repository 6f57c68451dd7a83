"""A check in words, from its graphic alone: for screen readers, saved notebooks and the recap."""

from __future__ import annotations

from collections.abc import Iterator

from rollcast_rules.base.text import Phrase, figure, notation, signed, text

from ...views.common import label_phrase
from ...views.dial import DialView, RollView
from ...views.recap_wording import Chance, Outcome, RecapWording, tell_dice
from ...views.summary import with_chance
from .views import CheckGraphic


def check_summary(check: CheckGraphic) -> Iterator[Phrase]:
    dial, roll, next_try = check["dial"], check["roll"], check["nextTry"] or 1
    chance, retrying = dial["chance"] if dial and not check["blocked"] else None, not check["over"] and next_try > 1
    yield text("summary.check", attempt=with_chance(_terms(check), None if roll or retrying else chance))
    yield from _progress(check)
    if retrying:
        yield text("summary.next-try", attempt=with_chance(text("air.try", n=next_try), chance))


def _terms(check: CheckGraphic) -> Phrase:
    """Returns such as "2d6 + 7 against Medium (15)"."""
    if check["blocked"]:
        return text(f"air.{check['blocked']}")
    adds, dial, system = check["adds"], check["dial"], check["system"]
    added = [adds["bonus"], adds["modifier"]] if adds else []
    terms = (f"{signed(each)[0]} {abs(each)}" for each in added if each and system["added"])
    dice: Phrase = " ".join([str(notation(system["name"])), *terms])
    value = figure(sum(added)) if added and not system["added"] else ""
    if notes := tuple(each for each in (value, check["extra"]) if each):
        dice = text("recap.with", result=dice, detail=notes)
    if dial is None:
        return text("summary.against-secret", dice=dice)
    rung = next((system["rungs"][key] for key, place in dial["stops"].items() if place == dial["needle"]), None)
    target = text("odds.rung", rung=label_phrase(rung), number=dial["target"] or 0) if rung else dial["target"] or 0
    return text("summary.against", dice=dice, target=notation(dial["unrolled"]) if dial["unrolled"] else target)


def _progress(check: CheckGraphic) -> Iterator[Phrase]:
    if roll := check["roll"]:
        key, verdict = "recap.check.ruled-" if roll["ruled"] else "spoken.", roll["verdict"]
        told = [] if roll["basis"] == "ruling" else [_dice(check, roll)]
        told += [text(key + ("passes" if verdict == "pass" else "fails"), who=check["who"])] if verdict else []
        yield " ".join(map(str, told))


def _dice(check: CheckGraphic, roll: RollView) -> Phrase:
    parts: list[Phrase] = (
        [text("recap.check.told")] if roll["basis"] == "told" else tell_dice(roll["dice"], roll["accent"])
    )
    if roll["extra"]:
        parts.append(roll["extra"])
    elif roll["tries"] > 1 and check["system"]["added"] > 1:
        parts.append(text("recap.check.worst-of", count=roll["tries"]))
    if roll["total"] is not None:
        total, target = text("recap.check.total", total=roll["total"]), roll["dial"] and roll["dial"]["target"]
        parts.append(total if target is None else text("recap.check.against", total=total, target=target))
    return text("recap.check.roll", who=check["who"], skill=label_phrase(check["skill"]), parts=tuple(parts))


class CheckWording(RecapWording[CheckGraphic]):
    def progress(self, graphic: CheckGraphic) -> list[Phrase]:
        return [*_progress(graphic)]

    def chance(self, graphic: CheckGraphic) -> Chance | None:
        """The odds are those of one try, so its verdict takes them to all or nothing."""
        roll, chance = graphic["roll"], _on(graphic["dial"])
        return Chance(float(roll["verdict"] == "pass")) if chance and roll and roll["verdict"] else chance

    def chance_before(self, before: CheckGraphic, after: CheckGraphic) -> Chance | None:
        """A ruling or Luck starts from the verdict that it overturns."""
        overturned = before["step"] == after["step"] and self.outcome(before)
        return _on(after["roll"]["dial"]) if after["roll"] and not overturned else self.chance(before)

    def measure(self, graphic: CheckGraphic) -> Phrase:
        return text("recap.check.measure")

    def outcome(self, graphic: CheckGraphic) -> Outcome | None:
        verdict = graphic["roll"] and graphic["roll"]["verdict"]
        return Outcome(text(f"outcome.{verdict}"), verdict) if verdict else None


def _on(dial: DialView | None) -> Chance | None:
    return Chance(dial["chance"]) if dial and dial["chance"] is not None else None
