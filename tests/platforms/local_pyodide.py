"""Makes a Pyodide for the site's test, from npm's runtime and PyPI's wheels: python local_pyodide.py FOLDER.

It stands in for Pyodide's full archive. It has no Pillow, since PyPI has no such wheel.
"""

import hashlib
import json
import subprocess
import sys
import tarfile
from pathlib import Path

VERSION = "314.0.8"
PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14", "--only-binary", ":all:")
PINNED = {"numpy": "2.6.0rc1"}  # the first on PyPI for this platform; the others are as in Pyodide's own list


def make(folder):
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["npm", "pack", "--silent", f"pyodide@{VERSION}"], cwd=folder, check=True)
    with tarfile.open(folder / f"pyodide-{VERSION}.tgz") as archive:
        for member in archive:
            (folder / Path(member.name).name).write_bytes(archive.extractfile(member).read())
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    packages, names = lock["packages"], ["micropip", "ipython", "jedi", "numpy"]
    for name in names:
        names += [each for each in (own.replace("_", "-") for own in packages[name]["depends"]) if each not in names]
    versions = {name: PINNED.get(name, packages[name]["version"]) for name in names}
    wanted = [f"{name}=={version}" for name, version in versions.items()]
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest", folder]
    subprocess.run([*pip, *PLATFORM, *wanted], check=True)
    for name, version in versions.items():
        wheel = next(folder.glob(f"{name.replace('-', '_')}-{version}-*.whl"))
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        packages[name] |= {"version": version, "file_name": wheel.name, "sha256": digest}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))


if __name__ == "__main__":
    make(Path(sys.argv[1]))
