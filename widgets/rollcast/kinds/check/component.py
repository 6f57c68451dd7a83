"""A check as users hold it: as a table's scene, and as the difficulty dial."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Unpack

from rollcast_rules.base import limits
from rollcast_rules.base.errors import Refused, at
from rollcast_rules.base.fields import Document, Fields, as_number, fold, keyword, whole, without_defaults
from rollcast_rules.base.frozen import Frozen
from rollcast_rules.dice.faces import Dice
from rollcast_rules.game.state import Game
from rollcast_rules.kinds.check import Check
from rollcast_rules.kinds.check.verbs import set_failures
from rollcast_rules.model.character import BONUS, Character, changed_character, character_document
from rollcast_rules.model.house import NEEDS_TRAINING
from rollcast_rules.systems import systems_at, table_system

from ...notebook.component import default_name
from ...notebook.keywords import CheckFields, CheckWhatIf, ComponentOptions, Difficulty, Faces, Verdict
from ...notebook.scene import SceneComponent, SceneHandle, as_character, setting
from ...notebook.traits import GameTrait
from ...notebook.tuning import Odds

# What a dial calls its skill and attribute when it is given only numbers.
_SKILL, _ATTRIBUTE = "skill", "attribute"


def _table_of(check: Check) -> str:
    table = check.system.table_of(check.character(check.who), check.sheet_key, check.rules)
    return "skills" if table == "attributes" else table


class CheckScene(SceneHandle):
    """A check of a table.

    You can set `who` tries which `task`, their values for the `skill` and its `attribute`, the `difficulty`, the
    `modifier`, the extra dice in `bonus`, their `failures` so far, whether the task is `trained_only`, and an attribute
    to `stand_in` for the skill. `total` is that of the latest roll.
    """

    _scene: Check
    _SUPPOSABLE = ("task", "attribute")

    outcome: GameTrait[Verdict | None]
    who: GameTrait[str] = setting("who")
    task: GameTrait[str] = GameTrait(lambda self: self._scene.skill, lambda self, value: self.change(skill=value))
    skill: GameTrait[int | None] = GameTrait(
        lambda self: getattr(self._character, _table_of(self._scene)).get(self._scene.sheet_key),
        lambda self, value: self._set_bonus(_table_of(self._scene), self._scene.sheet_key, value),
    )
    attribute: GameTrait[int | None] = GameTrait(
        lambda self: self._character.attributes.get(self._scene.attribute),
        lambda self, value: self._set_bonus("attributes", self._scene.attribute, value),
    )
    difficulty: GameTrait[int | str] = setting("difficulty", lambda check: check.difficulty.written)
    modifier: GameTrait[int] = setting("modifier")
    bonus: GameTrait[int] = setting("bonus")
    trained_only: GameTrait[bool] = setting("trained_only")
    stand_in: GameTrait[str | None] = setting("stand_in")
    failures: GameTrait[int] = setting("count", lambda check: check.failures, "set_failures")
    chance: GameTrait[float] = GameTrait(lambda self: self._scene.next_try.chance)
    total: GameTrait[int | None] = GameTrait(lambda self: self._scene.last.total if self._scene.last else None)

    def roll(
        self,
        *,
        faces: Faces | None = None,
        difficulty_faces: Faces | None = None,
        total: int | None = None,
        stand_in: str | None = None,
        hold: bool = False,
    ) -> None:
        """Roll, or retry after a failure. Real dice go in `faces`: on 2d6, a pair and one more for each failure.

        In their place, `total` is what the player tells: their dice and bonus, to which the modifier is added.
        `stand_in` names an attribute to roll on, for this try alone.
        """
        args = without_defaults({"total": total, "stand_in": stand_in}, {})
        self._do("roll", args, hold, faces=faces, difficulty_faces=difficulty_faces)

    def rule(self, outcome: Verdict, *, hold: bool = False) -> None:
        """Give the GM's verdict on the latest try, even a held one, or with no roll if there has been none."""
        self._do("rule", {"outcome": outcome}, hold)

    def push(self, *, faces: Faces | None = None, hold: bool = False) -> None:
        """Roll a failed d100 once more."""
        self._do("push_check", {}, hold, faces=faces)

    def spend_luck(self, *, hold: bool = False) -> None:
        """Lower a failed d100 to the number that was needed, and take the difference from the roller's Luck."""
        self._do("spend_luck", {}, hold)

    def fresh_roll(self) -> None:
        """Forget the failures so far, because conditions have changed."""
        self._do("fresh_roll")

    def change(self, **fields: Unpack[CheckFields]) -> None:  # type: ignore[override]
        """Edit who, skill, difficulty, modifier, bonus, failures, trained_only, name, secret, notes, show_odds."""
        super().change(**fields)

    def odds(self, **what_if: Unpack[CheckWhatIf]) -> Odds:  # type: ignore[override]
        """Returns the chance to pass this try, or as it would be with other fields: `odds(difficulty="high")`."""
        return super().odds(**what_if)

    def _supposing(self, game: Game, what_if: Document) -> Any:
        # `skill` is a name in the set-up and a bonus as a trait, so it may be either.
        bonus = what_if.pop("skill") if as_number(what_if.get("skill")) is not None else None
        attribute, failures = what_if.pop("attribute", None), what_if.pop("failures", None)
        if "task" in what_if:
            what_if["skill"] = what_if.pop("task")
        check = super()._supposing(game, what_if)
        who = check.character(check.who)
        if bonus is not None:
            with at("skill"):
                changes = {_table_of(check): {check.sheet_key: check.system.read_value(bonus)}, "by_key": True}
                who = changed_character(who, changes)
        if attribute is not None:
            if check.attribute is None:
                raise Refused("error.no-attribute", skill=check.skill)
            with at("attribute"):
                who = replace(who, attributes={**who.attributes, check.attribute: BONUS(attribute)})
        check = check.with_cast({fold(who.name): who})
        if failures is None:
            return check
        with at("failures"):
            count = whole(0, limits.FAILURES)(failures)
        return set_failures(check, Fields({"count": count}), Dice()).scene

    @property
    def _character(self) -> Character:
        return self._scene.character(self._scene.who)

    def _set_bonus(self, group: str, key: str | None, value: object) -> None:
        if key is None:
            raise Refused("error.no-attribute", skill=self._scene.skill)
        self._engine.command("change_character", args={"who": self._scene.who, group: {key: value}, "by_key": True})


class DifficultyDial(SceneComponent, CheckScene):
    """A check on its own: `DifficultyDial(skill=7, difficulty="medium")`. Its `value` is the number to reach.

    `skill` and `attribute` are bonuses, and `task` names the skill. Without a skill, the attribute stands in. With
    `system="d100"`, `skill` is a percent value. `bonus` counts extra dice, such as advantage on a d20.
    """

    _KEYWORDS = Frozen({"skill": ("task",)})
    value: GameTrait[int | None] = GameTrait(
        lambda self: self._scene.next_try.needed, lambda self, number: self._turn_to(number)
    )

    def __init__(
        self,
        *,
        skill: int | None = None,
        difficulty: Difficulty | None = None,
        attribute: int | None = None,
        modifier: int = 0,
        bonus: int = 0,
        failures: int = 0,
        trained_only: bool = False,
        secret: bool = False,
        who: Character | str | None = None,
        task: str = _SKILL,
        system: str | None = None,
        **options: Unpack[ComponentOptions],
    ) -> None:
        if isinstance(existing := self._existing(), Check):
            who, task = who or existing.who, self._typed.get("task", existing.skill)
        with at("task"):
            task = keyword(task)
        usual, engine = self._house_rules(), self._table_engine
        dice, (percent, _) = table_system(usual), systems_at(usual)
        character = as_character(who or default_name("default-name.player", options), player=True)
        if engine and not isinstance(who, Character):
            character = engine.game.cast.get(fold(character.name), character)
        if engine and task not in character.skills and percent.key_on(character, task) in percent.sheet(character):
            dice = percent  # at any table
        key, rules, values = dice.key_on(character, task), self._rules_document(), Document()
        stand_in = key if key in usual.attributes else usual.skills.get(key, _ATTRIBUTE)
        table = "pools" if dice == percent and key in character.pools else dice.SHEET
        if skill is None and attribute is None and task == _SKILL and not dice.added and not dice.sheet(character):
            skill = dice.usual_value
        if engine and skill is None and task == _SKILL and key not in getattr(character, table):
            skill, attribute = attribute or 0, None  # a table's rules have no attribute to stand in for it
        if skill is not None:
            with at("skill"):
                values[table] = {key: dice.read_value(skill)}
        if attribute is not None and stand_in != NEEDS_TRAINING:
            with at("attribute"):
                if table != "skills":
                    raise Refused("rolls.no-stand-in")
                values["attributes"] = {stand_in: BONUS(attribute)}
        character = changed_character(character, {**values, "by_key": True})
        if stand_in == _ATTRIBUTE and table == "skills" and key not in (*character.percent, *character.pools):
            rules |= {"attributes": [*usual.attributes, _ATTRIBUTE], "skills": {**usual.skills, key: _ATTRIBUTE}}
        if difficulty is None:
            difficulty = "medium" if dice.added else dice.basic(usual).written
        scene = {
            "kind": "check",
            "who": character.name,
            "skill": task,
            "difficulty": difficulty,
            "modifier": modifier,
            "bonus": bonus,
            "failures": failures,
            "trained_only": trained_only,
            "secret": secret,
        }
        stated = character_document(character) if isinstance(who, Character) else values
        self._set_up([character], scene, options, rules, {fold(character.name): stated})

    def _turn_to(self, number: int | None) -> None:
        check = self._scene
        stops = {} if check.system.added else check.system.scale(check.next_try, check.rules).stops
        rung = next((rung for rung, (_, needed) in stops.items() if needed == number), number)
        self._do("turn_dial", {"to": "impossible" if number is None else rung})
