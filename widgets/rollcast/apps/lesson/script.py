"""Reading a lesson file: an encounter, and the steps that are played on it."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from rollcast_rules.base.errors import Refused, at, shown
from rollcast_rules.base.fields import Fields, fold, list_of, name, one_of, prose, whole
from rollcast_rules.base.frozen import Frozen
from rollcast_rules.base.text import text
from rollcast_rules.game.encounter import FIELDS, Encounter, read_encounter
from rollcast_rules.game.state import Game
from rollcast_rules.kinds.odds import has_odds

from ...files.encounter import decode, parse_toml, read_bytes, source_of, tell_in_cell
from .actions import ActionRunner, Beat
from .charts import CHARTS
from .questions import ASKS, ROLLER_ASKS, has_best, question_of
from .step import LessonStep
from .wording import BLANK, Wording, wording

VERSION = 1
HOUR = ("check", "chase", "tally")  # the workshop itself
SHIPPED = (*HOUR, "d100", "d20")
MOST_STEPS = 60
_OWN_FIELDS = ("version", "title", "minutes", "goal", "tips", "step")
_STEP_FIELDS = ("scene", "part", "title", "text", "play", "ask", "question", "within", "then", "answer", "chart")
_TITLE, _TEXT = wording(name), wording(prose(2000))
_USUAL_CHARTS = {"best": "choices"} | dict.fromkeys(ROLLER_ASKS, "sides")


@dataclass(frozen=True)
class Script:
    title: Wording
    minutes: int | None
    goal: Wording
    tips: Wording
    steps: tuple[LessonStep, ...]
    scene_names: tuple[Wording, ...]
    encounter: Encounter

    def translated(self, game: Game) -> Game:
        """The game with its scenes named in the current language."""
        names = {each.first: str(each) for each in self.scene_names}

        def own(written: str) -> str:
            whole_name, colon, part = written.rpartition(": ")
            return names.get(written) or names.get(whole_name, whole_name) + colon + part

        return replace(game, scenes=Frozen((key, replace(s, name=own(s.name))) for key, s in game.scenes.items()))


def lesson_path(lesson: str | os.PathLike[str]) -> Path:
    if not isinstance(lesson, str | os.PathLike):
        raise Refused("lesson.error.which", value=shown(lesson), shipped=SHIPPED)
    path = Path(lesson).expanduser()
    if isinstance(lesson, str) and re.fullmatch(r"[^./\\]*", lesson):
        if fold(lesson) in SHIPPED:
            return Path(__file__).parent / "shipped" / f"{fold(lesson)}.toml"
        if not path.is_file():
            raise Refused("lesson.error.which", value=shown(lesson), shipped=SHIPPED)
    return path.resolve()


def is_lesson(path: Path) -> bool:
    """Whether the file has what only a lesson can have. Any other is an encounter."""
    data = read_bytes(path)
    with at(path.name):
        return any(fold(key) in ("step", "minutes", "goal", "tips") for key in parse_toml(decode(data)))


def load_script(path: Path) -> Script:
    return parse_script(read_bytes(path), path.name)


def parse_script(data: bytes, file_name: str) -> Script:
    source, guess = source_of(data, file_name)
    if guess:
        tell_in_cell(guess)
    with at(file_name):
        given = Fields(parse_toml(source))
        if (version := given.get("version", whole(1, 1_000_000), 1)) > VERSION:
            raise Refused("error.newer-file", version=version, known=VERSION)
        given.allow(dict.fromkeys((*_OWN_FIELDS, *FIELDS)))
        encounter = {key: value for key, value in given.values.items() if key not in _OWN_FIELDS}
        names: list[Wording] = []
        if isinstance(encounter.get("scene"), list):
            encounter["scene"] = [_with_one_name(scene, names) for scene in encounter["scene"]]
        start = read_encounter(encounter)
        return Script(
            given.get("title", _TITLE, None) or _TITLE(Path(file_name).stem[:60]),
            given.get("minutes", whole(1, 600), None),
            given.get("goal", _TEXT, Wording()),
            given.get("tips", _TEXT, Wording()),
            _read_steps(given, Game.of(start), names),
            tuple(names),
            start,
        )


def _with_one_name(scene: object, names: list[Wording]) -> object:
    """The scene as an encounter file has it. Its name in each language goes into `names`."""
    keys = [key for key in scene if fold(key) == "name"] if isinstance(scene, Mapping) else []
    if not isinstance(scene, Mapping) or not keys or not isinstance(scene[keys[0]], Mapping):
        return scene
    with at("scene"), at("name"):
        names.append(_TITLE(scene[keys[0]]))
    return {**scene, keys[0]: names[-1].first}


def _read_steps(given: Fields, game: Game, names: list[Wording]) -> tuple[LessonStep, ...]:
    if isinstance(given.values.get("step"), Mapping):
        raise Refused("error.single-brackets", key="step")
    listed = given.get("step", list_of(lambda item: item, MOST_STEPS), ())
    if not listed:
        raise Refused("lesson.error.no-steps")
    aliases = {fold(each): words.first for words in names for each in words.values()}
    player, steps, scene_id = ActionRunner(game), [], next(iter(game.scenes), None)
    for number, raw in enumerate(listed, 1):
        with at(text("lesson.place.step", number=number)):
            fields = Fields(raw, _STEP_FIELDS)
            scene_id = fields.get("scene", lambda v: game.find(aliases.get(fold(name(v)), v)), scene_id)
            shown_id = scene_id
            if "part" in fields.values:
                parts = player.game.parts.get(scene_id or "", ())
                if not parts:
                    raise Refused("lesson.error.no-parts")
                shown_id = parts[fields.need("part", whole(1, len(parts))) - 1]
            steps.append(_read_step(fields, player, shown_id))
    return tuple(steps)


def _read_step(given: Fields, player: ActionRunner, scene_id: str | None) -> LessonStep:
    def play(actions: object) -> Beat:
        return player.play([actions] if isinstance(actions, Mapping) else list_of(lambda a: a, 100)(actions), scene_id)

    before, ask = given.get("play", play, Beat(player.game)), given.get("ask", one_of(ASKS, "question"), None)
    step = LessonStep(
        given.get("title", _TITLE, Wording()),
        given.get("text", _TEXT, Wording()),
        given.get("question", _TEXT, Wording()),
        given.get("answer", _TEXT, Wording()),
        scene_id,
        ask,
        given.get("within", whole(0, 50), 1 if ask == "best" else 5),
        given.get("chart", one_of(CHARTS, "chart"), _USUAL_CHARTS.get(ask or "")),
        before,
        given.get("then", play, before),
    )
    if ask in ("chance", "best") and step.scene and not has_odds(step.scene):
        raise Refused("kinds.no-odds", scene=step.scene.name)
    if ask and not question_of(step):
        raise Refused(f"lesson.error.ask-{ask.rpartition('-')[2]}")
    if not ask and step.question.first:
        raise Refused("lesson.error.no-ask", choices=ASKS)
    if step.chart and not CHARTS[step.chart](step):
        raise Refused("lesson.error.chart", chart=step.chart, needs=text(f"lesson.needs.{step.chart}"))
    _refuse_empty_blanks(step)
    return step


def _refuse_empty_blanks(step: LessonStep) -> None:
    """Learners would read the blank itself."""
    priced = step.scene is not None and has_odds(step.scene) and not getattr(step.scene, "split_into", ())
    known = {"chance": priced, "best": priced and has_best(step)}
    for field in ("text", "question", "answer"):
        for found in BLANK.finditer(" ".join(getattr(step, field).values())):
            if not known.get(found[1]):
                with at(field):
                    raise Refused("lesson.error.blank", blank=found[0][:40])
