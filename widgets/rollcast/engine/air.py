"""The stage: what the GM has put on air, and how. It is apart from the game, so that undo never changes it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from rollcast_rules.base.errors import PublicRefusal, Refused
from rollcast_rules.base.fields import Document, Fields, Reader, as_number, flag
from rollcast_rules.game.state import Game
from rollcast_rules.model.brand import THEMES, Brand
from rollcast_rules.model.house import HouseRules
from rollcast_rules.model.overlay_settings import LAYOUTS, OVERLAY_SETTINGS
from rollcast_rules.model.screen_card import SHOWN, ScreenCard, read_screen_card
from rollcast_rules.rolls import VISIBILITY
from rollcast_rules.rolls.second_chances import SWITCHES

MOST_ON_AIR = 2
STAGE: dict[str, Reader[Any]] = {
    **OVERLAY_SETTINGS,
    **dict.fromkeys(("blank", "hold", "real_dice", "secret_rolls", "seat_dice", "seat_rolls", *SWITCHES), flag),
    "tray_visibility": VISIBILITY,
}


@dataclass(frozen=True)
class Air:
    scene_ids: tuple[str, ...] = ()
    blank: bool = False
    layout: str = LAYOUTS[0]
    theme: str = THEMES[0]
    sounds: bool = False
    captions: bool = False  # each new result gets one unasked
    language: str | None = None  # None is the GM's own
    # How the GM's next roll is made. Losing one of these to a restart would put that roll on air.
    hold: bool = False
    real_dice: bool = False
    tray_visibility: str = "public"
    secret_rolls: bool = False
    # What the GM lets players do on their phones.
    seat_dice: bool = False
    seat_rolls: bool = False
    # In place of the house rules of these names, until the file changes them.
    pushing: bool | None = None
    luck: bool | None = None
    party_bar: bool = False
    party_pools: tuple[str, ...] = ()  # beside hit points
    card: ScreenCard | None = None  # a copy, so that an edit of the file can't change it
    card_until: float = 0  # when its countdown ends, in Unix time
    scene_titles: bool | None = None  # None in a game from before there were any
    titled: str = ""  # the id of the scene that last came on air with a title
    title_due: bool = False  # it did so behind a blank or a card
    titles_shown: int = 0

    @property
    def covered(self) -> bool:
        """Whether play is out of the audience's sight."""
        return self.blank or bool(self.card and self.card.covers)

    @property
    def card_args(self) -> Document:
        """What `show_card` takes to put the same card up, with its countdown where it is."""
        return self.card.document() | ({"until": self.card_until} if self.card_until else {}) if self.card else {}

    def showing(self, game: Game) -> tuple[str, ...]:
        """Returns the scenes on air. A split scene is shown as its parts, so that undoing the split brings it back."""
        shown = (each for scene_id in self.scene_ids for each in _unsplit(game, scene_id))
        return tuple(dict.fromkeys(shown))[:MOST_ON_AIR]

    def shows(self, game: Game, scene_id: str) -> bool:
        """Returns whether the scene, or a part of it, is on air."""
        return not set(self.showing(game)).isdisjoint(game.with_parts(scene_id))

    def after_change(self, before: Game, after: Game) -> Air:
        """Returns what is left on air. Nothing comes on, but across a split a scene and its parts stand as one."""
        was = self.showing(before)

        def lasts(each: str) -> bool:
            return (
                each in before.scenes and each in after.scenes and before.scenes[each].kind == after.scenes[each].kind
            )

        def was_shown(each: str) -> bool:
            joined = each in before.parts and each not in after.parts and self.shows(before, each)
            split = any(each in after.with_parts(whole) for whole in was if whole not in before.parts)
            return each in was or joined or split

        lasting = tuple(filter(lasts, self.scene_ids))
        air = self if lasting == self.scene_ids else replace(self, scene_ids=lasting)
        showing = air.showing(after)
        allowed = tuple(each for each in showing if was_shown(each) and (each not in was or lasts(each)))
        return air if allowed == showing else replace(self, scene_ids=allowed)

    def rebranded(self, before: Brand, after: Brand) -> Air:
        """Returns the stage under an edited brand, whose new look takes the place of the theme that was picked."""
        if after.look:
            return self if after.look == before.look else replace(self, theme="brand")
        return replace(self, theme=THEMES[0]) if self.theme == "brand" else self

    def allowed(self, rules: HouseRules) -> list[str]:
        """Returns those of "pushing" and "luck" that are switched on."""
        return [key for key in SWITCHES if getattr(rules if getattr(self, key) is None else self, key)]

    def under_rules(self, before: HouseRules, after: HouseRules) -> Air:
        edited: Document = {key: None for key in SWITCHES if getattr(before, key) != getattr(after, key)}
        return replace(self, **edited)

    def next_scene(self, game: Game) -> str:
        """Returns the scene after those on air or, with none on air, the first that is still to be played."""
        order, showing = list(game.scenes), self.showing(game)
        for scene_id in order[max(map(order.index, showing), default=-1) + 1 :]:
            if not game.parts.get(scene_id) and (showing or scene_id in game.held or not game.scenes[scene_id].over):
                return scene_id
        raise Refused("error.last-scene")

    def with_title_cued(self, game: Game) -> Air:
        """Count a title once it can be seen. Any sooner, the count would tell what went on behind the cover."""
        if not self.title_due or self.covered:
            return self
        seen = bool(self.scene_titles) and self.titled in self.showing(game) and not game.scenes[self.titled].secret
        return replace(self, titled=self.titled if seen else "", title_due=False, titles_shown=self.titles_shown + seen)

    def with_card(self, args: object) -> Air:
        content = Fields(args, (*SHOWN, "until")).values
        until = as_number(content.pop("until", None)) or 0
        return replace(self, card=read_screen_card(content), card_until=until)

    def with_settings(self, args: object) -> Air:
        """None leaves a setting as it is, but sets the language back to the GM's own."""
        given = Fields(args, STAGE)
        now: Document = {**vars(self), "language": None}
        return replace(self, **{key: given.get(key, STAGE[key], now[key]) for key in given.values})

    def without_scene(self, game: Game, scene_id: object) -> Air:
        if not isinstance(scene_id, str) or scene_id not in game.scenes:
            raise PublicRefusal("error.scene-gone")
        others = tuple(each for each in self.showing(game) if each not in _unsplit(game, scene_id))
        return self if others == self.showing(game) else replace(self, scene_ids=others)

    def with_scene(self, game: Game, scene_id: str | None, args: object) -> Air:
        beside, on_air = (
            Fields(args, ("beside",)).get("beside", flag, False),
            self.without_scene(game, scene_id) != self,
        )
        if beside and on_air:
            return self
        # With two already on air, the newcomer takes the second one's place.
        air = replace(self, scene_ids=(*self.showing(game)[: beside * (MOST_ON_AIR - 1)], scene_id or ""))
        came = [each for each in air.showing(game) if each not in self.showing(game)]
        titled = air.scene_titles and came and not game.scenes[came[0]].secret
        return replace(air, titled=came[0], title_due=True) if titled else air


def pools_on_offer(game: Game, air: Air) -> list[str]:
    """Returns the pools that any player's character has, and those that the party bar shows already."""
    own = (pool for each in game.cast.values() if each.player for pool in each.pools)
    return list(dict.fromkeys((*own, *air.party_pools)))


def _unsplit(game: Game, scene_id: str) -> Iterator[str]:
    """Yields the scene or, once it is split, its parts."""
    if game.parts.get(scene_id):
        for part in game.parts[scene_id]:
            yield from _unsplit(game, part)
    elif scene_id in game.scenes:
        yield scene_id
