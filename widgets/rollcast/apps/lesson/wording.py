"""A teacher's text, in one language or several."""

import re
from collections.abc import Callable, Mapping

from rollcast_rules.base.errors import Refused
from rollcast_rules.base.fields import Reader, one_of, table_of
from rollcast_rules.base.text import LANGUAGES, current_language

BLANK = re.compile(r"\{(\w+)\}")
Filler = Callable[[str], str | None]  # gives what stands for a blank, by its name


class Wording(dict[str, str]):
    """The text by language. The first stands in for any that is missing."""

    @property
    def first(self) -> str:
        return next(iter(self.values()), "")

    def __str__(self) -> str:
        return self.get(current_language(), self.first)

    def filled_in(self, fill: Filler) -> str:
        """Returns the text with its {blanks} filled in. Any other braces are the teacher's own, and stay."""
        return BLANK.sub(lambda found: (found[1] in ("chance", "best") and fill(found[1])) or found[0], str(self))

    def paragraphs(self, fill: Filler) -> list[str]:
        parts = re.split(r"\n\s*\n", self.filled_in(fill))
        return [re.sub(r"[ \t]*\n[ \t]*", " ", part.strip()) for part in parts if part.strip()]


def wording(read: Reader[str]) -> Reader[Wording]:
    def read_any(value: object) -> Wording:
        given = value if isinstance(value, Mapping) else {LANGUAGES[0]: read(value)}
        if not given:
            raise Refused("error.empty-name")
        return Wording(table_of(one_of(LANGUAGES, "language"), read, 50)(given))

    return read_any
