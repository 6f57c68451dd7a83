"""The words that a roster may use, in English, French and Czech."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple

LANGUAGES = ("en", "fr", "cs")

# Each field of the encounter file, then its headers in each of LANGUAGES.
_HEADERS = {
    "name": (
        "name, character, character name, investigator, investigator name, full name",
        "nom, personnage, nom du personnage, investigateur",
        "jméno, postava, jméno postavy, vyšetřovatel",
    ),
    "player": ("player, pc, is player, player name", "joueur, joueuse, pj, nom du joueur", "hráč, hráčka, jméno hráče"),
    "move": ("move, mov, movement, move rate, movement rate", "mouvement, mvt, déplacement", "pohyb, pohyblivost"),
    "hp": ("hp, hit points, health", "pv, pdv, points de vie, point de vie", "životy, body života, výdrž, žt"),
    "pace": ("pace", "allure", "tempo"),
    "fatigue": ("fatigue, fatigue points", "fatigue, points de fatigue", "únava, body únavy"),
    "percent.con": ("con, constitution", "con, constitution", "odolnost, odl, kondice, konstituce"),
    "percent.drive": (
        "drive, drive auto, driving",
        "conduite, conduite auto",
        "řízení, řízení auta, řízení automobilu",
    ),
    "percent.pilot": ("pilot, piloting", "pilotage, pilote", "pilotáž, pilotování"),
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
        "id, no, number, index, age, year, level, xp, notes, note, comment, comments, occupation, "
        "sanity, san, siz, size, pow, app, edu, mp, magic points, build, max hp, hp max",
        "n°, numéro, âge, année, niveau, notes, remarques, profession, santé mentale, tai, taille, pou, pm, pv max",
        "č, číslo, věk, rok, úroveň, poznámka, poznámky, povolání, příčetnost",
    ),
}


class Header(NamedTuple):
    field: str
    languages: frozenset[str]


def bare(word: str) -> str:
    """Letters and digits only, so that "Jméno:", "JMENO" and "jméno" are one word."""
    return "".join(letter for letter in unicodedata.normalize("NFKD", word[:200]).casefold() if letter.isalnum())


def _words(listing: str) -> frozenset[str]:
    return frozenset(bare(word) for word in listing.split(","))


def _index() -> dict[str, Header]:
    index: dict[str, Header] = {}
    for field, listings in _HEADERS.items():
        for language, listing in zip(LANGUAGES, listings, strict=True):
            for word in _words(listing):
                index[word] = Header(field, (index[word].languages if word in index else frozenset()) | {language})
    return index


_INDEX = _index()
_UNIT = re.compile(r"[(\[][^()\[\]]*[)\]]")

YES = _words("yes, y, true, 1, x, pc, player, oui, o, vrai, pj, joueur, ano, a, pravda, hráč")
NO = _words("no, n, false, 0, non, faux, ne, nepravda")
NON_PLAYER = _words("npc, gm, keeper, pnj, mj, gardien, cp, nehráč")
TOTALS = _words("total, totals, grand total, subtotal, sum, average, totaux, somme, moyenne, celkem, součet, průměr")


def known_header(written: str) -> Header | None:
    """What a header means. A unit in brackets, as in "Pace (m)", doesn't count."""
    return _INDEX.get(bare(written)) or _INDEX.get(bare(_UNIT.sub("", written[:200])))
