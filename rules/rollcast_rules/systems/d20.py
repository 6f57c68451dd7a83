"""A d20 and a bonus against a difficulty class (S3, S4). The skills are those of the fifth edition's open rules."""

from __future__ import annotations

from dataclasses import replace

from ..base.frozen import Frozen
from ..base.text import Phrase, text
from ..model.character import Character
from ..model.house import Bonus, HouseRules
from .adding import Adding
from .attempt import Grade
from .difficulty import Difficulty
from .printed import key_on
from .system import Try

_SKILLS = {
    "strength": ("athletics",),
    "dexterity": ("acrobatics", "sleight of hand", "stealth"),
    "constitution": (),
    "intelligence": ("arcana", "history", "investigation", "nature", "religion"),
    "wisdom": ("animal handling", "insight", "medicine", "perception", "survival"),
    "charisma": ("deception", "intimidation", "performance", "persuasion"),
}


class _D20(Adding):
    TERM_WORDS = ("ui.difficulty-class", "ui.advantage")

    def house(self, usual: HouseRules) -> HouseRules:
        skills = Frozen(
            (skill, attribute) for attribute, own in _SKILLS.items() for skill in (*own, f"{attribute} save")
        )
        return replace(super().house(usual), attributes=tuple(_SKILLS), skills=skills)

    def key_on(self, character: Character, task: str) -> str:
        own = key_on(character.skills, self.VALUE_WORDS, self.tasks.get(task, task))
        return own if own in character.skills and task not in character.skills else super().key_on(character, task)

    def value(self, character: Character, key: str, rules: HouseRules) -> Bonus:
        return super().value(character, key, rules) or Bonus(0, key)  # nothing needs training

    def defence(self, character: Character) -> int:
        return 10 + character.attributes.get("dexterity", 0) if character.defence is None else character.defence

    def lands(self, attempt: Try, grade: Grade) -> bool:
        natural = (grade.total or 0) - (attempt.value or 0) - attempt.modifier
        return natural == self.sides or (natural > 1 and bool(grade.passed))

    def level_in_log(self, attempt: Try) -> str | None:
        return "fumble" if self.kept(attempt) == (1,) and attempt.outcome not in ("pass", "won") else None

    def against(self, difficulty: Difficulty) -> Phrase:
        plain, is_class = super().against(difficulty), difficulty.number is not None and not difficulty.rung
        return text("air.difficulty-class", number=plain) if is_class else plain

    def extra_dice(self, bonus: int) -> Phrase:
        named = text("air.advantage" if bonus > 0 else "air.disadvantage")
        return named if abs(bonus) == 1 else super().extra_dice(bonus)


D20 = _D20.of(
    "d20",
    1,
    20,
    ladder={"routine": 5, "easy": 10, "basic": 12, "medium": 15, "high": 20, "nearly-impossible": 30},
    usual_value=3,
    stunt=1,
    mapped=range(-2, 16),
    tasks={
        "running": "athletics",
        "climbing": "athletics",
        "contortion": "acrobatics",
        "lockpicking": "sleight of hand",
    },
    in_vehicles="dexterity",
    quickness="dexterity",
)
