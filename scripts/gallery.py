"""Writes a page for each built-in game, and an index of them, for any static host.

Usage: gallery.py SPRITEGATE FOLDER
"""

import html
import subprocess
import sys
from pathlib import Path
from string import Template

SCRIPTS = Path(__file__).resolve().parent
SCENES = SCRIPTS.parent / "scenes"

# Maps each game to the frame of its winning recording that is used as its thumbnail.
GAMES = {
    "platformer": 420,
    "shooter": 1580,
    "racer": 520,
    "quest": 405,
    "miner": 1300,
    "blocks": 300,
    "asteroids": 1377,
    "breakout": 600,
    "invaders": 400,
    "maze": 300,
    "frogger": 300,
    "pong": 400,
    "gems": 150,
    "hardest": 100,
}


def describe(name: str) -> tuple[str, str]:
    """Reads a game's title and aim from a first line such as `# Title: the aim. More.`"""
    with (SCENES / f"{name}.toml").open(encoding="utf-8") as scene:
        sentence = scene.readline().removeprefix("# ").partition(".")[0]
    title, _, aim = sentence.rpartition(": ")
    return title or name.capitalize(), f"{aim[0].upper()}{aim[1:]}."


def write_game(spritegate: Path, folder: Path, name: str) -> str:
    """Writes a game's page and thumbnail, and returns its entry in the index."""
    title, aim = describe(name)
    recording = SCENES / f"{name}-win.input"
    page = ["web", name, "--title", title, "--out", f"{name}.html"]
    page += ["--gallery", "index.html", "--source", f"studio/index.html#game={name}"]
    picture = ["sim", name, "--engine", "model", "--frames", str(GAMES[name])]
    for command in [page, [*picture, "--png", f"{name}.png"]]:
        subprocess.run(
            [spritegate, *command, "--input", recording], cwd=folder, check=True
        )
    return (
        f'<a href="{name}.html"><img src="{name}.png" width="640" height="480" alt="">'
        f"<h2>{html.escape(title)}</h2><p>{html.escape(aim)}</p></a>"
    )


def write(spritegate: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    games = "\n".join(write_game(spritegate.resolve(), folder, name) for name in GAMES)
    index = Template((SCRIPTS / "gallery.html").read_text(encoding="utf-8"))
    (folder / "index.html").write_text(index.substitute(games=games), encoding="utf-8")


if __name__ == "__main__":
    write(Path(sys.argv[1]), Path(sys.argv[2]))
