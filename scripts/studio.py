"""Builds the studio, as static files for any host.

Usage: studio.py FOLDER
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

ROOT = Path(__file__).resolve().parents[1]
APP = ROOT / "crates/studio/app"
PINS = ROOT / "synth/requirements.txt"
TARGET = "wasm32-unknown-unknown"
# Only nextpnr's database depends on the FPGA. These are the iCE40 parts of the shipped boards.
CHIPS = {"iCE40UP5K": "5k", "iCE40HX1K": "1k"}
# Each pattern picks files from the wheels. Yosys's other families are left out.
COMMON = r"(yosys|nextpnr-ice40|icepack)\.wasm|share/(choices/|ice40/(?!chipdb))?[^/]+"


def output_of(*command: str | Path) -> Any:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout


def module() -> Path:
    """Compiles the crates to WebAssembly, and returns the module's path."""
    build = ["cargo", "build", "--locked", "--package", "spritegate-studio"]
    log = output_of(
        *build, "--target", TARGET, "--message-format=json-render-diagnostics"
    )
    made = [
        it for line in log.splitlines() for it in json.loads(line).get("filenames", [])
    ]
    return next(Path(path) for path in made if path.endswith("studio.wasm"))


def write_tools(folder: Path) -> None:
    """Repacks the pinned tools, so that a build fetches only what its FPGA needs."""
    pins = re.findall(
        r"^yowasp-(?:yosys|nextpnr-ice40)==.*", PINS.read_text(), re.MULTILINE
    )
    wheels = ROOT / "target/wheels" / "+".join(pins)
    if len(list(wheels.glob("*.whl"))) < len(pins):
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
        output_of(*pip, "--dest", wheels, *pins)

    def archive(name: str, pattern: str) -> tuple[str, int]:
        packed = wheels / name
        if (
            not packed.exists()
            or packed.stat().st_mtime < Path(__file__).stat().st_mtime
        ):
            repack(sorted(wheels.glob("*.whl")), pattern, packed)
        shutil.copy(packed, folder)
        return name, packed.stat().st_size

    folder.mkdir()
    common = archive("common.zip", COMMON)
    index = {
        part: [
            common,
            archive(f"chipdb-{chip}.zip", rf"share/ice40/chipdb-{chip}\.bin"),
        ]
        for part, chip in CHIPS.items()
    }
    (folder / "index.json").write_text(json.dumps(index))


def repack(wheels: list[Path], pattern: str, packed: Path) -> None:
    draft = packed.with_suffix(".draft")
    with ZipFile(draft, "w", ZIP_DEFLATED) as archive:
        for wheel in wheels:
            with ZipFile(wheel) as source:
                for name in source.namelist():
                    if re.fullmatch(pattern, path := name.partition("/")[2]):
                        place = f"bin/{path}" if path.endswith(".wasm") else path
                        archive.writestr(place, source.read(name))
    draft.replace(packed)


def notices() -> str:
    """Returns the licences of the other people's code that the studio is built with."""
    modules = json.loads(output_of("deno", "info", "--json", APP / "main.js"))
    folders = {
        name: Path(it["localPath"]) for name, it in modules["npmPackages"].items()
    }
    cargo = ["--locked", "--package", "spritegate-studio", "--target", TARGET]
    tree = output_of(
        "cargo", "tree", *cargo, "--edges", "normal", "--prefix", "none"
    ).decode()
    metadata = ["--locked", "--format-version", "1", "--filter-platform", TARGET]
    for crate in json.loads(output_of("cargo", "metadata", *metadata))["packages"]:
        name = f"{crate['name']} v{crate['version']}"
        if crate["source"] and f"\n{name}" in tree:
            heading = f"{name}, {crate['license']}, with its source on crates.io"
            folders[heading] = Path(crate["manifest_path"]).parent
    text = "The tools are YoWASP's builds of Yosys, nextpnr and IceStorm, under the ISC licence.\n"
    for heading, folder in sorted(folders.items()):
        text += f"\n======== {heading}\n\n"
        for licence in sorted(folder.glob("[Ll][Ii][Cc][Ee][Nn]*")):
            text += licence.read_text(errors="replace") if licence.is_file() else ""
    return text


def write(folder: Path) -> None:
    """Builds the whole studio, and only then puts its files in the folder."""
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch)
        shutil.copy(module(), site)
        for name in ["index.html", "player.html", "style.css"]:
            shutil.copy(APP / name, site)
        bundle = [
            "deno",
            "bundle",
            "--quiet",
            "--frozen",
            "--platform=browser",
            "--format=iife",
        ]
        for entry in [APP / "main.js", APP / "player.js", APP / "workers/worker.js"]:
            output_of(*bundle, "--minify", "--output", site / entry.name, entry)
        write_tools(site / "tools")
        (site / "licences.txt").write_text(notices(), encoding="utf-8")
        folder.mkdir(parents=True, exist_ok=True)
        mode = folder.stat().st_mode
        shutil.copytree(site, folder, dirs_exist_ok=True)
        # A temporary folder is private, and a web server must be able to read its copy.
        folder.chmod(mode)


if __name__ == "__main__":
    write(Path(sys.argv[1]).resolve())
