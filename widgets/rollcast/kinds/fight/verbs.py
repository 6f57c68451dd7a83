"""What can be done in a fight. Each verb is also a method of `table["name"]`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from rollcast import kit
from rollcast.kit import Dice, Fields, Line, Reason, Step, text

from .blow import Blow, Side
from .state import Fight

TAG_LENGTH = 24
_DAMAGE = kit.whole(0, 99_999)


def _named(fight: Fight, given: Fields, *more: str) -> str:
    fight.refuse_if_over()
    given.allow(("who", *more))
    return given.need("who", _in_order(fight))


def _in_order(fight: Fight) -> Callable[[object], str]:
    return kit.member_of(kit.only(fight.cast, *fight.order))


def roll_order(fight: Fight, given: Fields, dice: Dice) -> Step:
    """Roll for everyone who has no place in the order yet."""
    fight.refuse_if_over()
    given.allow(())
    if not fight.unplaced:
        raise kit.PublicRefusal("fight.order-known")
    tries = [fight.for_order(name) for name in fight.unplaced]
    tries = fight.system.throw([replace(each, value=each.value or 0) for each in tries], dice)
    after = replace(fight, rolled=fight.rolled | {each.who: each.total or 0 for each in tries})
    return Step(after, Line(text("fight.order", who=after.order), tuple(each.system.account(each) for each in tries)))


def strike(fight: Fight, given: Fields, dice: Dice) -> Step:
    """Strike at `target`. `attack`, `reply` and `who` default to the first, the target's usual and whose turn it is."""
    fight.refuse_if_over()
    given.allow(("target", "attack", "reply", "who"))
    who, target = given.get("who", _in_order(fight), fight.turn), given.need("target", _in_order(fight))
    if fight.unplaced or who == target:
        raise kit.PublicRefusal("fight.order-first" if fight.unplaced else "fight.same", who=who)
    own, other = fight.fighter(who), fight.fighter(target)
    attack = own.attacks[given.get("attack", _key_of(own.attacks, "attack"), next(iter(own.attacks)))]
    reply = given.get("reply", _key_of(other.replies, "reply"), fight.reply_of(target))
    if given.values.get("reply") and other.replies[reply] and other.system != own.system:
        raise kit.Refused("fight.other-dice", who=target)
    blow = own.blow(attack, other, reply, fight.bonus)
    blow.sides[0].attempt.refuse_unless_possible()
    blow = blow.rolled(dice.take(blow.dice))
    if (winner := blow.winner) and winner.attack and blow.hurt:
        armour = fight.character(blow.hurt).armour or 0
        blow = replace(blow, armour=armour, damage=max(0, winner.attack.total(winner.damage_faces) - armour))
    return _dealt(replace(fight, at=fight.turn, bonus=0, struck=True, blows=fight.blows + 1), blow)


def _key_of(known: dict[str, kit.Attack] | dict[str, Side | None], what: str) -> Callable[[object], str]:
    def read(value: object) -> str:
        try:
            return kit.one_of(known, what)(value)
        except kit.PublicRefusal as refusal:  # it lists what a fighter has, which may be a secret
            raise kit.Refused("fight.refused", reason=refusal.reason) from None

    return read


def set_damage(fight: Fight, given: Fields, dice: Dice) -> Step:
    """Change what the latest blow costs to `amount`."""
    given.allow(("amount",))
    if fight.last is None or fight.last.hurt is None:
        raise kit.Refused("fight.nobody-hurt")
    return _dealt(fight, replace(fight.last, damage=given.need("amount", _DAMAGE), changed=True))


def _dealt(fight: Fight, blow: Blow) -> Step:
    """Returns the step that takes a blow's damage, less what it has taken already."""
    pools = []
    if (hurt := blow.hurt) and (hp := fight.character(hurt).hp) is not None:
        taken = min(hp + blow.taken, blow.damage)
        blow, pools = replace(blow, taken=taken), [kit.PoolChange(hurt, "hp", blow.taken - taken)]
    own, said = blow.sides[0], verdict(blow)
    details = [each.attempt.system.account(each.attempt) for each in blow.sides]
    if (winner := blow.winner) and winner.attack and not blow.changed:
        details.append(text("fight.damage", dice=winner.attack.total(winner.damage_faces), armour=blow.armour))
    source: kit.Source = "table" if blow.changed else "house"
    line = Line(
        text("fight.strikes", who=own.attempt.who, attack=own.title, target=blow.target),
        (*details, said),
        mark="pass" if own.succeeded else "fail",
        tag=text("fight.round-tag", n=fight.round),
        why=(
            Reason(said, source, Reason(said, source)),
            *(each.attempt.system.why_grade(each.attempt) for each in blow.sides),
        ),
        results=tuple(_results(blow)),
        amends=blow.changed,
        tells_pools=True,
    )
    if not fight.struck:  # the blow has left the screen, and only the hit points change
        line = replace(line, why=(), results=(), amends=False)
    return Step(replace(fight, last=blow), line, pools)


def _results(blow: Blow) -> Iterator[kit.Result]:
    """A side passes if it succeeds in this blow, which its own dice alone do not say."""
    for side, chance in zip(blow.sides, blow.chances, strict=True):
        own, outcome = side.attempt.result(side.title), "pass" if side.succeeded else "fail"
        public, target = own.public and replace(own.public, outcome=outcome), None if blow.sides[1:] else own.target
        yield replace(own, outcome=outcome, chance=chance, target=target, public=public)


def verdict(blow: Blow) -> kit.Text:
    if blow.hurt:
        return text("fight.hurt", who=blow.hurt, count=blow.damage)
    return text("fight.dodged", who=blow.target) if blow.sides[-1].succeeded else text("fight.missed")


def next_turn(fight: Fight, given: Fields, dice: Dice) -> Step:
    """Pass the turn to the next who is not skipped, or to `who`. Only going round the order begins a new round."""
    fight.refuse_if_over()
    given.allow(("who",))
    if fight.unplaced:
        raise kit.PublicRefusal("fight.order-first")
    who = given.get("who", _in_order(fight), "")
    to = who or next((name for name in fight.after(fight.turn) if name not in fight.skipped), fight.turn)
    new_round = not who and fight.order.index(to) <= fight.order.index(fight.turn)
    after = replace(fight, at=to, round=fight.round + new_round, struck=False, bonus=0)
    return Step(after, Line(text("fight.turn", who=to), tag=text("fight.round-tag", n=after.round)))


def move(fight: Fight, given: Fields, dice: Dice) -> Step:
    """Put `who` at `place` in the order, counted from 1."""
    who = _named(fight, given, "place")
    order = [name for name in fight.order if name != who]
    order.insert(given.need("place", kit.whole(1, len(fight.order))) - 1, who)
    return Step(replace(fight, moved=tuple(order)), Line(text("fight.order", who=tuple(order))))


def join(fight: Fight, given: Fields, dice: Dice) -> Step:
    """Bring `who`, one of those who are late, into the order."""
    fight.refuse_if_over()
    given.allow(("who",))
    who = given.need("who", kit.member_of(kit.only(fight.cast, *(n for n in fight.late if n not in fight.order))))
    return Step(replace(fight, joined=(*fight.joined, who)), Line(text("fight.joins", who=who)))


def skip(fight: Fight, given: Fields, dice: Dice) -> Step:
    """Pass `who` over from now on or, with `skipped=False`, no longer."""
    who, skipped = _named(fight, given, "skipped"), given.get("skipped", kit.flag, True)
    after = replace(fight, skipped=(*(name for name in fight.skipped if name != who), *[who] * skipped))
    return Step(after, Line(text("fight.skips" if skipped else "fight.back", who=who)))


def tag(fight: Fight, given: Fields, dice: Dice) -> Step:
    """Show viewers a few `words` under `who`, such as "prone". Without any, the tag goes."""
    who, words = _named(fight, given, "words"), " ".join(given.get("words", kit.prose(TAG_LENGTH), "").split())
    tags = fight.tags | {who: words} if words else fight.tags.without(who)
    return Step(replace(fight, tags=tags), Line(text("fight.tagged", who=who, words=words or "–")))


def set_reply(fight: Fight, given: Fields, dice: Dice) -> Step:
    """Set how `who` meets blows from now on: their `reply` is "dodge", "none" or the name of one of their attacks."""
    who = _named(fight, given, "reply")
    reply = given.need("reply", _key_of(replies := fight.fighter(who).replies, "reply"))
    said = text("fight.tagged", who=who, words=side.title if (side := replies[reply]) else text("fight.no-reply"))
    return Step(replace(fight, replies=fight.replies | {who: reply}), Line(said))


def set_bonus(fight: Fight, given: Fields, dice: Dice) -> Step:
    """Give the next blow of this turn a `count` of bonus dice or, below 0, of penalty dice."""
    fight.refuse_if_over()
    given.allow(("count",))
    count = given.need("count", kit.whole(-fight.rules.dice_cap, fight.rules.dice_cap))
    return Step(replace(fight, bonus=count), Line(text("fight.tagged", who=text("fight.bonus"), words=count)))


def end(fight: Fight, given: Fields, dice: Dice) -> Step:
    """End the fight."""
    fight.refuse_if_over()
    given.allow(())
    return Step(replace(fight, ended=True, last=None, struck=False), Line(text("fight.over")))


VERBS = {
    "roll_order": kit.Verb(roll_order),
    "strike": kit.Verb(strike),
    "set_damage": kit.Verb(set_damage, result=False, while_held=True),
    **{
        each.__name__: kit.Verb(each, result=False)
        for each in (next_turn, move, join, skip, tag, set_reply, set_bonus, end)
    },
}
