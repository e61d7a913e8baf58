"""Tests that a page's picture, state and sound match the reference model's."""

import io
import wave
from array import array

import pytest
from game import ROOT, are_alike, model, model_picture, model_trace

QUICK = ["gems"]
WINNERS = sorted(path.name[:-10] for path in ROOT.glob("scenes/*-win.input"))
GAMES = QUICK + [
    pytest.param(name, marks=pytest.mark.slow) for name in WINNERS if name not in QUICK
]
PICTURES = 5

# This scene covers what the quick game lacks, such as two levels and over 1,024 pixels.
WORLD = """
format = 2
variables = { debt = 0 }
camera = { follow = "hero" }
kind.hero = { size = [8, 8], velocity = [7, 0], color = "#f80" }
kind.post = { size = [12, 12], color = "#08f" }
level = [
  { map = { tile_size = 32, rows = ["WALL"], tiles.w = { color = "#444" } }, sprite = [
    { kind = "hero", position = [1100, 100] }, { kind = "post", position = [1150, 100] }] },
  { map = { tile_size = 32, rows = ["WALL"], tiles.w = { color = "#484" } }, sprite = [
    { kind = "hero", position = [1500, 200] }] },
]
rule = [{ when = "hero hits post", do = ["debt -= 2.5", "goto 2"] }]
""".replace("WALL", "w " * 32)


def assert_agrees(game, trace):
    manifest = game.page.evaluate("JSON.parse(manifest.textContent)")
    wrap_size = manifest["wrapSize"]
    for frame, line in zip(game.frames(), trace, strict=True):
        assert frame["number"] == line["frame"]
        assert frame["step"]["pairs"] == line["hits"]
        assert frame["overflow"] == line["overflow"]
        assert frame["camera"] == list(line.get("camera", {"x": 0, "y": 0}).values())
        for sprite, entry in zip(frame["sprites"], line["sprites"], strict=True):
            assert sprite["absent"] == ("absent" in entry or "collected" in entry)
            if not sprite["absent"]:
                assert sprite["corner"] == [entry[axis] % wrap_size for axis in "xy"]
                assert sprite["form"]["kind"] == entry.get("kind")
        shown = {"level": 1}
        for it in manifest["variables"]:
            words = frame["step"]["data"][it["address"] :][: it["length"] or 1]
            values = [word / 256 for word in words]
            shown[it["name"]] = values if it["length"] else values[0]
        tallies = {it: line[it] for it in ["deaths", "pickups", "won"] if it in line}
        wanted = {"level": line.get("level", 1), **line.get("variables", {}), **tallies}
        assert {name: shown[name] for name in wanted} == wanted


def assert_sounds_alike(game, wav):
    with wave.open(io.BytesIO(wav)) as sound:
        wanted = array("h", sound.readframes(sound.getnframes()))
    heard = ",".join(frame["samples"] for frame in game.frames()).split(",")
    assert any(wanted) and array("h", map(int, heard)) == wanted


@pytest.mark.parametrize("name", GAMES)
def test_a_winning_recording_replays_as_on_the_model(name, page_of, visit):
    recording = ROOT / f"scenes/{name}-win.input"
    words = [line.split("#")[0].split() for line in recording.read_text().splitlines()]
    last, presses = sum(int(line[0]) for line in words if line), ["--input", recording]
    game = visit(page_of(name, *presses))
    game.pause_at_start()
    game.page.click("#replay")

    for part in range(1, PICTURES):
        game.wait_for_frame(last * part // (PICTURES + 1))
        number = game.pause()
        assert are_alike(game.picture(), model_picture(name, number, *presses)), number
        game.keys.press("p")
    game.wait_for_frame(last)
    assert game.settle() == last
    assert are_alike(game.picture(), model_picture(name, last, *presses))
    assert not are_alike(game.picture(), model_picture(name, last))
    assert_agrees(game, model_trace(name, last, *presses))

    if game.page.is_visible("#mute"):
        assert_sounds_alike(game, model(name, last, "--wav", *presses))


def test_a_sample_that_no_board_could_hold_on_its_chip(page_of, visit, tmp_path):
    with wave.open(str(tmp_path / "long.wav"), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(array("h", range(-20000, 20000, 1000)).tobytes() * 200 * 60)
    page = page_of(f"""format = 2
        sound.long.file = '{tmp_path / "long.wav"}'
        sound.siren = {{ notes = "A5:9", vibrato = 2 }}
        rule = [{{ when = "start", do = ["play long", "play siren"] }}]""")
    game = visit(page)
    game.wait_for_frame(6)
    last = game.pause()
    assert_sounds_alike(game, model(page.with_name("scene.toml"), last, "--wav"))


def test_levels_large_worlds_and_negative_numbers(page_of, visit):
    page = page_of(WORLD)
    game, scene = visit(page), page.with_name("scene.toml")
    game.wait_for_frame(20)
    last = game.pause()
    trace = model_trace(scene, last)
    assert (trace[-1]["level"], trace[-1]["variables"]) == (2, {"debt": -2.5})
    assert_agrees(game, trace)
    assert are_alike(game.picture(), model_picture(scene, last))


@pytest.mark.parametrize("name", ["swarm-8192", "format = 1\n", "format = 2\n"])
def test_the_most_sprites_and_none(name, page_of, visit):
    page = page_of(name)
    game, scene = visit(page), page.with_name("scene.toml") if "\n" in name else name
    game.wait_for_frame(3)
    last = game.pause()
    assert_agrees(game, model_trace(scene, last))
    assert are_alike(game.picture(), model_picture(scene, last))
