"""Who may do what. Only the GM gives free commands: anyone else answers an open choice, by its token."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rollcast_rules.base.errors import BadRequest, Stale
from rollcast_rules.dice.faces import Die

from .aired import Aired
from .offers import Offer, after_failure, asked_of, in_place_of_retry, in_scenes, on_sheet


class Actor(NamedTuple):
    """Who acts, or who looks."""

    role: Literal["gm", "seat", "vote", "audience"]
    character: str = ""  # a seat's, by id

    def __str__(self) -> str:
        return f"{self.role}:{self.character}" if self.character else self.role


GM, VOTE, AUDIENCE = Actor("gm"), Actor("vote"), Actor("audience")
DRAWN_VOTE = Actor("vote", "draw")  # the GM, picking one of a vote's leaders


@dataclass(frozen=True)
class Command:
    verb: str
    scene_id: str | None = None
    args: Mapping[str, object] | None = None
    faces: Mapping[str, object] | None = None  # real dice, by handful
    hold: object = False
    merge: bool = False


@dataclass(frozen=True)
class Answer:
    token: str
    key: object
    faces: object = None  # the player's own real dice


def open_choices(aired: Aired, actor: Actor, language: str = "en") -> list[Offer]:
    """Returns what this actor may answer now. `language` is the overlay's, for the label of a roll."""
    character = aired.players.get(actor.character)
    if actor.role in ("gm", "vote"):
        return list(in_scenes(aired))
    if actor.role != "seat" or character is None or aired.covered:
        return []
    own = [in_place_of_retry(aired, actor.character, e) for e in in_scenes(aired) if e.choice.who == character.name]
    sheet = on_sheet(aired, actor.character, language) if aired.seat_rolls else None
    return [*own, *filter(None, (asked_of(aired, actor.character), after_failure(aired, actor.character), sheet))]


def waited_for(aired: Aired) -> set[str]:
    """Returns the names of those whose turn it is."""
    return {*(each.choice.who for each in in_scenes(aired)), *(each.attempt.who for each in aired.asks)}


def permitted(aired: Callable[[], Aired], actor: Actor, request: Command | Answer, language: str) -> Command:
    """Returns the command that a request comes to, if this actor may give it now."""
    if isinstance(request, Command) and actor == GM:
        return request
    if isinstance(request, Command) or (request.faces is not None and not (actor.role == "seat" and aired().seat_dice)):
        raise BadRequest("error.audience-only" if actor.role == "audience" else "error.not-allowed")
    for offer in open_choices(aired(), actor, language):
        if offer.token == request.token:
            option = offer.choice.option(request.key)
            faces = {"faces": None if request.faces is None else _among(offer.dice(option), request.faces)}
            verb, scene_id = (option.command, offer.scene.id) if offer.scene else (option.verb, None)
            return Command(verb, scene_id, option.args, faces)
    raise Stale("error.stale")


def _among(dice: Sequence[Die | None], own_faces: object) -> list[object]:
    """Returns a player's faces in their places. The other dice are left to be rolled."""
    count = sum(die is not None for die in dice)
    if not isinstance(own_faces, list) or len(own_faces) != count:
        raise BadRequest("seats.own-dice", count=count)
    faces = iter(own_faces)
    return [next(faces) if die else None for die in dice]
