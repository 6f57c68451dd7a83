"""The open choice of a scene, as data. Buttons, lessons, the dashboard and `choose` all read it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from numbers import Integral

from ..base.errors import Refused, shown
from ..base.fields import Document, slug, unknown
from ..base.text import Phrase, text
from ..dice.faces import Die

# Before a verb's name, this says that it is the kind's own, and not the table's verb of that name.
OWN = "own."


@dataclass(frozen=True)
class Option:
    """One thing to pick: a button with a `label`, which plays the kind's `verb` with `args`.

    A phone shows `note` under the label, so it must hold nothing secret. `chance` goes on the button, and to phones
    while the scene's odds are on air. `dice` are those that it rolls, which are otherwise found by trying the verb out.
    """

    key: str
    label: Phrase
    verb: str
    args: Document = field(default_factory=dict)
    note: Phrase = ""
    chance: float | None = None
    dice: Sequence[Die] | None = None

    @property
    def command(self) -> str:
        """The verb as a command names it, so that none of the table's is taken for it."""
        return OWN + self.verb


ROLL = Option("roll", text("action.roll"), "roll")


@dataclass(frozen=True)
class Choice:
    """The `options` that a scene offers now.

    `what` is a word for the sort of choice, such as "risk". `who` names the character who picks, or is "" for the GM.
    """

    what: str
    who: str
    options: tuple[Option, ...]
    usual: str = ROLL.key  # the key to take when nobody names one
    # Where some are closed: all of them, in their places. A closed one's command refuses, and says why.
    with_closed: tuple[Option, ...] = ()
    chance_of: Phrase = field(default=text("air.chance"))  # what a phone calls the options' odds

    @property
    def listed(self) -> tuple[Option, ...]:
        """The options in their places, the closed ones included."""
        return self.with_closed or self.options

    def option(self, key: object) -> Option:
        """Returns the open option with this key, and refuses any other key. A number may have its sign."""
        found = _find(self.options, key)
        if found is None:
            raise unknown("option", key, (option.key for option in self.options))
        return found

    def named(self, key: object) -> Option | None:
        """Returns the option with this key, open or closed, or None if there is none."""
        return _find(self.listed, key)

    def unasked(self) -> Option:
        """Returns the only option, or else the usual one. It refuses if one has to be named."""
        option = self.options[0] if len(self.options) == 1 else _find(self.options, self.usual)
        if option is None:
            raise self.waiting()
        return option

    def waiting(self) -> Refused:
        """Returns the refusal for a command that has to wait until this choice is made."""
        return Refused("error.choose-first", options=tuple(option.label for option in self.options))


def _find(options: tuple[Option, ...], key: object) -> Option | None:
    if isinstance(key, bool) or not isinstance(key, str | Integral):
        return None
    typed = str(key if isinstance(key, str) else shown(int(key))).replace("−", "-").strip()
    by_slug = {slug(option.key): option for option in options}
    exact = next((option for option in options if option.key == typed), None)
    return exact or by_slug.get(slug(typed)) or by_slug.get(slug(typed.removeprefix("+")))
