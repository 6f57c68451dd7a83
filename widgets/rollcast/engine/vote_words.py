"""What a viewer may type to vote. But for mentions and emoji, the whole message must name one option."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import count

from rollcast_rules.base.text import CATALOGUE, LANGUAGES, Text, in_language, text
from rollcast_rules.model.choice import Option

_LONGEST_MESSAGE, _LONGEST_SHOWN = 160, 16
_BLANKS = "\u2800\u115f\u1160"  # a Braille pattern and Hangul fillers, which are not white space to Python
_AS_TYPED = str.maketrans(
    dict.fromkeys("−–—‐➖", "-")
    | dict.fromkeys(_BLANKS, " ")
    | dict.fromkeys("❓❔", "?")
    | {"➕": "+", "’": "'", "œ": "oe", "æ": "ae"}
)
_NUMBER = re.compile(r"(?:\+|(-))? ?([0-9]+)")
_COMMAND = re.compile(r"! ?(?:vote )?")
# Accents, keycaps, and the invisible characters that chat clients add to get a repeated message through.
_UNSEEN = ("Mn", "Me", "Cf", "Cn")
# Whom a message is addressed to, YouTube's :named-emoji:, and the blocks of Unicode that hold the other emoji.
_DECORATION = re.compile(r"(?<!\S)@\S+|:[a-z_][\w-]+:|[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]")


def plain_form(typed: str) -> str:
    if not typed.isascii():
        letters = unicodedata.normalize("NFKD", typed.casefold()).translate(_AS_TYPED)
        typed = "".join(each for each in letters if unicodedata.category(each) not in _UNSEEN)
    typed = " ".join(typed.casefold().split())
    if command := _COMMAND.match(typed):
        typed = typed[command.end() :]
    typed = typed.rstrip("!. ")
    if number := _NUMBER.fullmatch(typed):
        return (number[1] or "") + number[2]
    return re.sub(r"(?<=\w)[-_](?=\w)", " ", typed)


class VoteWords:
    """Every language's words count, so the overlay's may change during a vote."""

    def __init__(self, options: Sequence[Option]) -> None:
        names = {option.key: {language: _names(option, language) for language in LANGUAGES} for option in options}
        forms = {key: {plain_form(name) for each in own.values() for name in each} for key, own in names.items()}
        claims = Counter(form for own in forms.values() for form in own)
        self._keys = {form: key for key, own in forms.items() for form in own if form and claims[form] == 1}
        self.shown: dict[str, dict[str, str]] = {}  # by key, then by language
        spare = (str(number) for number in count(1) if str(number) not in claims)
        for key, own in names.items():
            words = {language: next(filter(self._can_show, each), "") for language, each in own.items()}
            number = "" if all(words.values()) else next(spare)
            if number:
                self._keys[number] = key
            self.shown[key] = {language: word or number for language, word in words.items()}

    def read(self, message: str) -> str | None:
        """Returns the key of the option that a message votes for."""
        if len(message) > _LONGEST_MESSAGE:
            return None
        typed = plain_form(message)  # as it stands first, since an option's own name may hold an emoji
        if typed not in self._keys and _DECORATION.search(message):
            typed = plain_form(_DECORATION.sub(" ", message.translate(_AS_TYPED)))
        return self._keys.get(typed)

    def _can_show(self, name: str) -> bool:
        typable = not any(unicodedata.category(each) == "Sm" for each in name.lstrip("+−"))  # such as an arrow
        return typable and len(name) <= _LONGEST_SHOWN and plain_form(name) in self._keys


def _names(option: Option, language: str) -> list[str]:
    """Returns an option's names. The best one to show comes first."""
    word = f"vote.word-{option.key}"
    ours = isinstance(option.label, Text) and option.label.key in (f"way.{option.key}", f"air.{option.key}")
    with in_language(language):
        return [*([str(text(word))] if ours and word in CATALOGUE else []), str(option.label), option.key]
