"""Translates Python's view types to TypeScript, and prints each file's text as JSON for build.mjs.

It reads the source and imports none of it, so any Python 3.11 will do.
"""

import ast
import json
import posixpath
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = {"rollcast": ROOT / "widgets" / "rollcast", "rollcast_rules": ROOT / "rules" / "rollcast_rules"}

# Every TypedDict of these modules goes to FOLDER/view.ts. One from elsewhere goes with the first that uses it.
FOLDERS = {
    "base": ("views.common", "engine.verifiable", "views.brand", "views.vote", "views.audience"),
    "ui": (
        "views.choice",
        "views.prepared",
        "views.gm",
        "server.overlay",
        "server.phones.phone_server",
        "files.roster_upload",
    ),
    "kinds/added": ("views.scene_kind",),
    "rolls": ("views.dial", "views.roll", "views.roll_preview", "views.tray", "notebook.tray"),
    "kinds/check": ("kinds.check.views",),
    "kinds/chase": ("kinds.chase.views",),
    "kinds/tally": ("kinds.tally.views",),
    "kinds/story": ("kinds.story",),
    "kinds/fight": ("kinds.fight.views",),
    "apps/dashboard": (
        "apps.dashboard",
        "views.game",
        "views.stage",
        "apps.next_week",
        "server.phones.seats",
        "server.chat.link",
        "apps.vote.voting",
    ),
    "pages/phone": (
        "views.seat",
        "apps.lesson.room.learner_phones",
        "apps.lesson.room.tryout",
    ),
    "apps/prep": ("apps.prep.view",),
    "apps/lesson": (
        "apps.lesson.page",
        "apps.lesson.view",
        "apps.lesson.charts",
        "apps.lesson.sample",
        "apps.lesson.handouts",
        "apps.lesson.room.view",
    ),
    "apps/replay": ("apps.replay.view",),
}
MOVED = {"DieView": "ui", "Document": "ui", "Panel": "ui", "VoterView": "pages/phone"}
MOVED |= dict.fromkeys(("CheckGraphic",), "rolls")
# In Python, the rules have taken these names.
SHORTENED = (
    "Address",
    "Answer",
    "Chart",
    "D100",
    "Attempt",
    "Audience",
    "Fix",
    "History",
    "LogEntry",
    "Odds",
    "Outlook",
    "Question",
)
SHORTENED += ("Reason", "Round", "Sample", "Stream", "Team", "TrayRoll", "Turn")
SHORTENED += ("Length", "Pursuer", "Roll", "Terrain")
RENAMED = {f"{name}View": name for name in SHORTENED} | {"Document": "Fields"}
PLAIN = {"str": "string", "int": "number", "float": "number", "bool": "boolean", "object": "unknown", "Any": "unknown"}


class Definition(NamedTuple):
    module: str
    name: str


def path_of(module: str) -> Path:
    package, *parts = module.split(".")
    path = PACKAGES[package].joinpath(*parts)
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


@cache
def lines_of(module: str) -> list[str]:
    return path_of(module).read_text(encoding="utf-8").split("\n")


@cache
def names_in(module: str) -> dict[str, ast.ClassDef | ast.expr | Definition]:
    """A module's classes, its aliases, and where its imports from our packages come from."""
    names: dict[str, ast.ClassDef | ast.expr | Definition] = {}
    package = module.split(".") + ["__init__"] * (path_of(module).name == "__init__.py")
    for node in ast.parse("\n".join(lines_of(module))).body:
        match node:
            case ast.ClassDef():
                names[node.name] = node
            case ast.AnnAssign(target=ast.Name(name), value=ast.expr() as value):
                names[name] = value
            case ast.Assign(targets=[ast.Name(name)]):
                names[name] = node.value
            case ast.ImportFrom():
                source = ".".join(filter(None, [*package[: -node.level], node.module]))
                if source.split(".")[0] in PACKAGES:
                    names |= {each.asname or each.name: Definition(source, each.name) for each in node.names}
    return names


def find(module: str, name: str) -> tuple[Definition, ast.ClassDef | ast.expr | None]:
    found = names_in(module).get(name)
    return find(*found) if isinstance(found, Definition) else (Definition(module, name), found)


def is_typed_dict(module: str, name: str) -> bool:
    (module, name), node = find(module, name)
    bases = [ast.unparse(base).partition("[")[0] for base in node.bases] if isinstance(node, ast.ClassDef) else []
    return any(base == "TypedDict" or is_typed_dict(module, base) for base in bases)


class Translation:
    def __init__(self) -> None:
        self.declared: dict[str, dict[str, str]] = defaultdict(dict)  # by folder, then by name
        self.imported: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self.placed: dict[Definition, str] = {}
        self.homes = {f"rollcast.{module}": folder for folder, modules in FOLDERS.items() for module in modules}
        for module, folder in self.homes.items():
            for name, node in names_in(module).items():
                if isinstance(node, ast.ClassDef) and is_typed_dict(module, name):
                    self.named(module, name, MOVED.get(name, folder))

    def named(self, module: str, name: str, user: str) -> str:
        """Declares a type where it belongs, and imports it into the folder that uses it."""
        definition, node = find(module, name)
        if isinstance(node, ast.Call):  # a TypeVar
            return name
        if node is None or (isinstance(node, ast.ClassDef) and not is_typed_dict(*definition)):
            sys.exit(f"{path_of(module)}: a view can't hold {name}. Use plain data or a TypedDict.")
        name = RENAMED.get(definition.name, definition.name)
        if definition not in self.placed:
            folder = self.placed[definition] = MOVED.get(definition.name) or self.homes.get(definition.module, user)
            if name in self.declared[folder]:
                sys.exit(f"{path_of(definition.module)}: {folder}/view.ts already has a {name}. Rename one of them.")
            self.declared[folder][name] = ""
            self.declared[folder][name] = self.declaration(name, node, definition.module, folder)
        if self.placed[definition] != user:
            self.imported[user][self.placed[definition]].add(name)
        return name

    def declaration(self, name: str, node: ast.ClassDef | ast.expr, module: str, folder: str) -> str:
        if not isinstance(node, ast.ClassDef):
            return f"export type {name} = {self.type(node, module, folder)};"
        bases = [self.type(base, module, folder) for base in node.bases if ast.unparse(base) != "TypedDict"]
        generic = "".join(base for base in bases if base.startswith("<"))
        parents = ", ".join(base for base in bases if not base.startswith("<"))
        lines = [f"/** {about} */"] if (about := ast.get_docstring(node)) else []
        lines.append(f"export type {name}{generic} = {parents.replace(', ', ' & ') + ' & ' if parents else ''}{{")
        for field in node.body:
            if isinstance(field, ast.AnnAssign):
                if comment := lines_of(module)[field.lineno - 1].partition("  # ")[2]:
                    lines.append(f"  /** {comment} */")
                optional = "?" if node.keywords or ast.unparse(field.annotation).startswith("NotRequired") else ""
                lines.append(f"  {ast.unparse(field.target)}{optional}: {self.type(field.annotation, module, folder)};")
        return "\n".join([*lines, "};"])

    def type(self, node: ast.expr, module: str, folder: str) -> str:
        match node:
            case ast.Constant(value):
                return json.dumps(value)
            case ast.Name(name):
                return PLAIN.get(name) or self.named(module, name, folder)
            case ast.BinOp(left, ast.BitOr(), right):
                parts = (self.type(left, module, folder), self.type(right, module, folder))
                return " | ".join(dict.fromkeys(parts))
            case ast.Subscript(ast.Name(outer), inner):
                given = inner.elts if isinstance(inner, ast.Tuple) else [inner]
                args = [self.type(each, module, folder) for each in given]
                if outer in ("list", "Sequence"):
                    return f"({args[0]})[]" if " | " in args[0] else f"{args[0]}[]"
                if outer in ("Literal", "NotRequired"):
                    return " | ".join(args)
                if outer == "tuple":
                    return f"[{', '.join(args)}]"
                known = {"dict": "Record", "Mapping": "Record", "Generic": ""}
                return f"{known[outer] if outer in known else self.named(module, outer, folder)}<{', '.join(args)}>"
        sys.exit(f"{path_of(module)}:{node.lineno}: {ast.unparse(node)} has no TypeScript form.")

    def text(self, folder: str) -> str:
        head = [f"// Generated by build.mjs from the TypedDicts of {', '.join(FOLDERS[folder])}. Edit those."]
        for other, names in sorted(self.imported[folder].items()):
            source = posixpath.relpath(other, folder)
            head.append(f'import type {{ {", ".join(sorted(names))} }} from "{source}/view";')
        return "\n\n".join(["\n".join(head), *self.declared[folder].values()]) + "\n"


if __name__ == "__main__":
    translation = Translation()
    json.dump({f"src/{folder}/view.ts": translation.text(folder) for folder in FOLDERS}, sys.stdout)
