"""Tests the page and the studio in WebKit and Firefox, Safari's requirements, and how browsers are installed."""

import base64
import gzip
import io
import re
from types import SimpleNamespace

import browsers
import drivers
import pytest
from game import are_alike, model_picture, model_trace, picture_at, spritegate
from selenium.webdriver import Keys


@pytest.fixture(scope="module", params=[drivers.webkit, drivers.firefox])
def driver(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as driver:
        yield driver


@pytest.mark.parametrize("source", ["file", "http"])
def test_two_people_play_as_on_the_model(driver, source, page_of, tmp_path):
    page = page_of("pong")
    with browsers.serving(page.parent) as address:
        driver.visit(page.as_uri() if source == "file" else f"{address}/{page.name}")
    driver.wait_for_status("fps")
    for key in "pvr":
        driver.press(key)
    driver.wait_for_status("Paused at frame 0")
    driver.evaluate("document.getElementById('boxes').click()")

    last = 0
    for keys, steps in [([Keys.RIGHT], 2), (["w", Keys.DOWN], 4), ([], 1)]:
        for key in keys:
            driver.down(key)
        for _ in range(steps):
            driver.press("n")
        driver.wait_for_status(f"Paused at frame {(last := last + steps)}")
        for key in keys:
            driver.up(key)

    (tmp_path / "keys").write_text("1 none\n2 right\n4 up down2\n")
    presses = ["--input", tmp_path / "keys"]
    state = model_trace("pong", last, *presses)[-1]
    assert [bat["y"] for bat in state["sprites"][1:3]] == [100, 124]
    variables = [f"{name} = {value:g}" for name, value in state["variables"].items()]
    assert sorted(driver.texts("#variables li")) == sorted(variables)
    picture = picture_at(
        driver.evaluate("document.querySelector('canvas').toDataURL()")
    )
    assert are_alike(picture, model_picture("pong", last, *presses))


def test_a_page_that_was_cut_short_says_so_there_too(driver, page_of, tmp_path):
    whole = page_of("pong").read_bytes()
    (tmp_path / "half.html").write_bytes(whole[: len(whole) // 2])
    driver.visit((tmp_path / "half.html").as_uri())
    assert "incomplete" in driver.texts(".problem")[0]


def test_the_studio_starts_and_plays_there_too(driver, studio_address):
    driver.visit(f"{studio_address}#game=bounce")
    driver.wait_for("#status", "Up to date")
    driver.wait_for("#room", "icebreaker")
    assert "format = 1" in driver.texts(".cm-line")
    assert driver.texts("#budgets")[0] in spritegate("check", "bounce").decode()
    driver.visit("about:blank")


def function_sizes(page):
    packed = re.search(r'"wasm":"(.*?)"', page.read_text(encoding="utf-8"))[1]
    module = io.BytesIO(gzip.decompress(base64.b64decode(packed))[8:])

    def number():
        byte = module.read(1)[0]
        return byte if byte < 128 else byte - 128 + 128 * number()

    code_section = 10
    while number() != code_section:
        module.read(number())
    number()
    return [len(module.read(number())) for _ in range(number())]


@pytest.mark.parametrize("name", ["pong", "platformer", "shooter"])
def test_no_function_is_near_the_size_at_which_safari_stops_optimising(name, page_of):
    sizes = function_sizes(page_of(name))
    assert max(sizes) <= 60_000 < sum(sizes)


def test_sound_is_of_the_type_that_an_iphones_ring_switch_lets_through(page_of, visit):
    safari = "navigator.audioSession = { type: 'auto' };"
    game = visit(page_of("pong"), safari)
    for wanted in ["playback", "ambient", "playback"]:
        assert game.page.evaluate("navigator.audioSession.type") == wanted
        game.keys.press("m")
    # A silent scene leaves other apps' music alone.
    silent = visit(page_of("bounce"), safari)
    assert silent.page.evaluate("navigator.audioSession.type") == "auto"


def test_a_snap_is_passed_over_and_never_installed(tmp_path, monkeypatch):
    def program(name, text):
        (tmp_path / name).write_text(f"#!/bin/sh\n{text}\n")
        (tmp_path / name).chmod(0o755)
        return tmp_path / name

    def installation(is_ubuntu):
        commands = browsers.installation(playwright, is_ubuntu)
        return "\n".join(" ".join(map(str, command)) for command in commands) + "\n"

    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(browsers, "DOWNLOADS", tmp_path / "downloads")
    playwright = SimpleNamespace(executable_path=str(tmp_path / "playwrights"))
    (tmp_path / "chromium").symlink_to(program("snap", ""))
    program("chromium-browser", 'exec /snap/bin/chromium "$@"')
    program("firefox", 'exec /snap/bin/firefox "$@"')

    packages = r"install-packages.sh.* (chromium|firefox\S*)\s"
    assert re.findall(packages, installation(False)) == ["chromium", "firefox-esr"]
    on_ubuntu = installation(True)
    assert re.findall(packages, on_ubuntu) == []
    assert "playwright install" in on_ubuntu and "mozilla.org" in on_ubuntu

    (tmp_path / "downloads/firefox").mkdir(parents=True)
    real = [program("playwrights", ""), program("downloads/firefox/firefox", "")]
    assert [browsers.find_chromium(playwright), browsers.find_firefox()] == real
    assert installation(True) == "\n"
