"""Wheels for the browser, packed from what is installed here. So a site is built without a network."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Mapping
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from wheel.wheelfile import WheelFile

import rollcast_rules

# Pyodide or its Jupyter kernel brings these.
_BROUGHT = ("numpy", "ipython", "traitlets", "widgetsnbextension")
# Some packages are installed with compiled modules, beside the Python sources that do the same.
_COMPILED = (".pyc", ".so", ".pyd", ".dll", ".dylib")
_OWN_PACKAGES = Path(__file__).parents[2], Path(rollcast_rules.__file__).parent
_WHEEL = b"Wheel-Version: 1.0\nGenerator: rollcast\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def pack_rollcast(folder: Path, python_version: str) -> list[Path]:
    """rollcast, and all that it needs in a browser with this Python."""
    browser = {"sys_platform": "emscripten", "platform_system": "Emscripten", "os_name": "posix", "extra": ""}
    browser |= {"python_version": python_version, "python_full_version": f"{python_version}.0"}
    names, wheels = ["rollcast"], []
    for name in names:
        package = metadata.distribution(name)
        for need in map(Requirement, package.requires or ()):
            needed = canonicalize_name(need.name)
            if needed not in (*names, *_BROUGHT) and (need.marker is None or need.marker.evaluate(browser)):
                names.append(needed)
        files = dict(_installed_files(package)) | (dict(_own_files()) if name == "rollcast" else {})
        about = package.read_text("METADATA") or ""
        wheels.append(_pack(folder, name.replace("-", "_"), package.version, about, files))
    return wheels


def pack_home(folder: Path, files: Mapping[str, bytes]) -> Path:
    """A site's files, for a kernel that can't reach JupyterLite's drive. That one works in its home folder."""
    name, version = "rollcast_site_files", "0"
    about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
    at_home = {f"{name}-{version}.data/data/home/pyodide/{path}": data for path, data in files.items()}
    return _pack(folder, name, version, about, at_home)


def _installed_files(package: metadata.Distribution) -> Iterator[tuple[str, bytes]]:
    for file in package.files or ():
        if file.parts[0].endswith(".dist-info"):
            # The rest tells of this computer, such as the folder that the package came from.
            wanted = "licen" in file.as_posix().lower() or file.name == "entry_points.txt"  # the story and the fight
        else:
            wanted = file.parts[0] != ".." and file.suffix not in (*_COMPILED, ".pth")
        if wanted:
            yield file.as_posix(), file.read_binary()


def _own_files() -> Iterator[tuple[str, bytes]]:
    """An editable install lists none of them."""
    for package in _OWN_PACKAGES:
        for file in package.rglob("*"):
            if file.is_file() and file.suffix not in _COMPILED:
                yield file.relative_to(package.parent).as_posix(), file.read_bytes()


def _pack(folder: Path, name: str, version: str, about: str, files: Mapping[str, bytes]) -> Path:
    own = f"{name}-{version}.dist-info"
    # An installer may spell the folder otherwise, and a wheel has only one.
    entries = {
        f"{own}/{path.partition('/')[2]}" if ".dist-info/" in path else path: data for path, data in files.items()
    }
    entries |= {f"{own}/METADATA": about.encode(), f"{own}/WHEEL": _WHEEL}
    # The build tag follows the content, so that no browser takes last week's from its cache.
    digest = hashlib.sha256(repr(sorted(entries.items())).encode()).hexdigest()
    wheel = folder / f"{name}-{version}-0{digest[:8]}-py3-none-any.whl"
    folder.mkdir(parents=True, exist_ok=True)
    with WheelFile(wheel, "w") as archive:
        for path, data in entries.items():
            archive.writestr(path, data)
    return wheel
