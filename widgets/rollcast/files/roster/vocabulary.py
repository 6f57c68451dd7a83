"""The words that a roster may use, in English, French and Czech."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

# Heads the names only where nothing is plainly headed so.
MAYBE_NAME = "maybe-name"
# Each of these is in order of preference.
NAMES = ("name", "first-name", MAYBE_NAME, "last-name")
HIT_POINTS = ("hp-now", "hp", "hp-max")

# Each field of the encounter file, or what goes into one, then its headers in each language.
_HEADERS = {
    "name": (
        "name, character, character name, investigator, investigator name, full name",
        "nom, personnage, nom du personnage, investigateur",
        "jméno, postava, jméno postavy, vyšetřovatel",
    ),
    "first-name": ("first name, given name, forename", "prénom", "křestní jméno"),
    "last-name": ("last name, surname, family name", "nom de famille", "příjmení"),
    MAYBE_NAME: (
        "npc, npcs, monster, monsters, creature, creatures, enemy, enemies, who, hero, char name, characters",
        "pnj, monstre, monstres, ennemi, ennemis, qui, héros, personnages",
        "cp, nestvůra, tvor, nepřítel, kdo, hrdina, postavy",
    ),
    "hp-now": (
        "current hp, hp current, current hit points, hit points current, cur hp, curr hp, hp cur, hp curr, hp now, "
        "hp left, hp remaining, remaining hp, current health",
        "pv actuels, pv actuel, pv restants, pv courants, points de vie actuels, points de vie restants",
        "aktuální životy, životy aktuální, zbývající životy, současné životy",
    ),
    "hp-max": (
        "max hp, hp max, maximum hp, hp maximum, max hit points, hit points max, maximum hit points, "
        "hit points maximum, total hp, hp total, starting hp, max health",
        "pv max, max pv, pv maximum, pv totaux, points de vie max, points de vie maximum",
        "max životy, životy max, maximální životy, maximum životů, max životů",
    ),
    "player": (
        "player, pc, is player, player name, player's name, played by, pc/npc",
        "joueur, joueuse, pj, nom du joueur, joué par, pj/pnj",
        "hráč, hráčka, jméno hráče",
    ),
    "move": ("move, mov, movement, move rate, movement rate", "mouvement, mvt, déplacement", "pohyb, pohyblivost"),
    "hp": ("hp, hit points, health", "pv, pdv, points de vie, point de vie", "životy, body života, výdrž, žt"),
    "pools.sanity": (
        "sanity, san, sanity points, current sanity, sanity current, current san, san current",
        "santé mentale, sm, san actuelle, santé mentale actuelle",
        "příčetnost, aktuální příčetnost",
    ),
    "max_pools.sanity": (
        "max sanity, sanity max, maximum sanity, max san, san max",
        "santé mentale max, santé mentale maximum, sm max",
        "max příčetnost, příčetnost max, maximální příčetnost",
    ),
    "pools.luck": ("luck, luck points, current luck, luck current", "chance, points de chance", "štěstí"),
    "max_pools.luck": ("max luck, luck max, maximum luck", "chance max", "max štěstí, štěstí max"),
    "pools.magic": (
        "mp, magic points, current mp, mp current",
        "pm, points de magie, pm actuels",
        "body magie, magenergie",
    ),
    "max_pools.magic": (
        "max mp, mp max, maximum mp, max magic points, magic points max",
        "pm max, points de magie max",
        "max body magie, body magie max",
    ),
    "pace": ("pace", "allure", "tempo"),
    "fatigue": ("fatigue, fatigue points", "fatigue, points de fatigue", "únava, body únavy"),
    "percent.con": ("con, constitution", "con, constitution", "odolnost, odl, kondice, konstituce"),
    "percent.drive": (
        "drive, drive auto, drive automobile, drive car, driving",
        "conduite, conduite auto, conduite automobile, conduire, conduire auto, conduire automobile",
        "řízení, řízení auta, řízení automobilu",
    ),
    "percent.pilot": ("pilot, piloting", "pilotage, pilote, piloter", "pilotáž, pilotování"),
    "attributes.agility": ("agility, agi", "agilité", "obratnost, obr"),
    "attributes.strength": ("strength, str", "force, for", "síla, síl"),
    "attributes.senses": ("senses", "sens", "smysly"),
    "attributes.intelligence": ("intelligence, int", "intelligence, int", "inteligence, int"),
    "attributes.charisma": ("charisma, cha", "charisme, cha", "charisma, char"),
    "attributes.dexterity": ("dexterity, dex", "dextérité, dex", "zručnost, zrč"),
    "skills.acrobatics": ("acrobatics", "acrobatie, acrobaties", "akrobacie"),
    "skills.woodcraft": ("woodcraft", "survie", "zálesáctví"),
    "skills.erudition": ("erudition", "érudition", "sečtělost"),
    "skills.negotiation": ("negotiation", "négociation", "vyjednávání"),
    "skills.crafts": ("crafts, craft", "artisanat", "řemesla, řemeslo"),
    "skills.smithing": ("smithing", "forge", "kovářství"),
    "skills.running": ("running, run", "course", "běh, běhání"),
    "skills.contortion": ("contortion", "contorsion", "ohebnost, protahování"),
    "skills.climbing": ("climbing, climb", "escalade, grimper", "šplh, šplhání, lezení"),
    "skills.lockpicking": ("lockpicking", "crochetage", "odemykání, odemykání zámků, otevírání zámků, páčení zámků"),
    # Often numbers, and never a bonus to 2d6.
    "unused": (
        "id, no, number, index, age, year, level, xp, notes, note, comment, comments, remark, remarks, "
        "occupation, attacks, weapon, weapons, attaques, armes, útoky, zbraně, "
        "starting sanity, starting san, starting luck, siz, size, pow, app, edu, build, db, damage bonus",
        "n°, numéro, âge, année, niveau, remarques, commentaire, profession, tai, taille, pou, carrure, impact",
        "č, číslo, věk, rok, úroveň, poznámka, poznámky, povolání",
    ),
}


def bare(word: str) -> str:
    """Letters and digits only, so that "Jméno:", "JMENO" and "jméno" are one word."""
    return "".join(letter for letter in unicodedata.normalize("NFKD", word[:200]).casefold() if letter.isalnum())


def _words(listing: str) -> frozenset[str]:
    return frozenset(bare(word) for word in listing.split(","))


_INDEX = {word: field for field, listings in _HEADERS.items() for word in _words(",".join(listings))}
_UNIT = re.compile(r"[(\[][^()\[\]]*[)\]]")

# On a d100 sheet, these headers are characteristics.
CHARACTERISTIC_OF = {
    word: key
    for key, words in {
        "str": "str, strength, for, force",
        "siz": "siz, size, tai, taille",
        "dex": "dex, dexterity, dextérité",
        "app": "app, appearance, apparence",
        "int": "int, intelligence",
        "pow": "pow, power, pou, pouvoir",
        "edu": "edu, education",
    }.items()
    for word in _words(words)
}

_SHORT = {f"attributes.{key}": key[:3] for key in ("strength", "dexterity", "intelligence", "charisma")}
_SHORT |= {"percent.con": "con", "attributes.agility": "dex"}
_WISDOM = _words("wis, wisdom, sag, sagesse, moudrost, mdr")

YES = _words("yes, y, true, 1, x, pc, player, oui, o, vrai, pj, joueur, ano, a, pravda, hráč")
NO = _words("no, n, false, 0, non, faux, ne, nepravda")
_NON_PLAYER = _words(
    "npc, npcs, non player, non-player character, gm, dm, gmpc, dmpc, game master, dungeon master, keeper, referee, "
    "narrator, storyteller, nobody, no one, enemy, enemies, foe, hostile, villain, opponent, adversary, monster, "
    "creature, boss, minion, neutral, friendly, extra, "
    "pnj, non joueur, mj, md, mdj, maître du jeu, meneur, meneuse, meneur de jeu, gardien, gardienne, conteur, "
    "personne, aucun, ennemi, ennemie, adversaire, monstre, allié, alliée, neutre, figurant, "
    "cp, nehráč, cizí postava, vypravěč, strážce, pán jeskyně, nikdo, nepřítel, protivník, nestvůra, příšera, spojenec"
)
_NAME_WORDS = _words("name, names, nom, noms, jméno, jména, název")
_PLAYER_WORDS = _words("player, players, joueur, joueurs, joueuse, hráče, hráčky, hráčů")
TOTALS = _words("total, totals, grand total, subtotal, sum, average, totaux, somme, moyenne, celkem, součet, průměr")


@lru_cache(maxsize=4096)
def _known(written: str) -> str | None:
    if field := _INDEX.get(bare(written)) or _INDEX.get(bare(_UNIT.sub("", written))):
        return field
    words = {bare(word) for word in re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=Name)|[_/-]", " ", written).split()}
    if len(words) > 4 or not words & _NAME_WORDS or re.search("[,;|\t]", written):
        return None
    return "player" if words & _PLAYER_WORDS else MAYBE_NAME


def known_header(written: str) -> str | None:
    """The field that a header means. A unit in brackets, as in "Pace (m)", doesn't count."""
    return _known(written[:200])


def characteristic_of(written: str) -> str | None:
    """Returns the short key of a header that names a characteristic or an ability, such as "dex"."""
    key, field = bare(written), known_header(written) or ""
    return "wis" if key in _WISDOM else CHARACTERISTIC_OF.get(key) or _SHORT.get(field)


def is_non_player(cell: str) -> bool:
    """Also with a remark, as in "NPC (ally)" or "Enemy 2". Alone, "Ally" is a role only in small letters."""
    return cell == "ally" or any(bare(part) in _NON_PLAYER for part in (cell, *re.split(r"[ (/,:]", cell[:200])[:1]))
