from pathlib import Path

import pytest
from browsers import chromium, launch, serving
from game import ROOT, Game, spritegate
from studio_tab import Studio


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def page_of(tmp_path_factory):
    """Writes a page for a built-in scene or a scene's text, once for all tests."""
    pages = {}

    def write(scene, *options):
        if (scene, options) not in pages:
            folder, name = tmp_path_factory.mktemp("mes jeux à moi"), scene
            if "\n" in scene:
                name = folder / "scene.toml"
                name.write_text(scene, encoding="utf-8")
            spritegate("web", name, "--out", folder / "game.html", *options)
            pages[scene, options] = folder / "game.html"
        return pages[scene, options]

    return write


@pytest.fixture
def visit(browser):
    """Opens a page with no network. An error, or a request for another file, fails the test."""
    opened, problems = [], []

    def visit(path, script="", starts=True, **device):
        host = browser
        # An emulated density rounds the layout, unlike a real one, so a flag sets it too.
        if density := device.get("device_scale_factor"):
            flag = f"--force-device-scale-factor={density}"
            opened.append(host := launch(browser.browser_type, flag))
        opened.append(host.new_context(offline=True, **device))
        page = opened[-1].new_page()
        page.add_init_script(Path(__file__).with_name("spy.js").read_text() + script)
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda it: it.type == "error" and problems.append(it.text))
        own = (path.as_uri(), "blob:", "data:")
        page.on("request", lambda it: it.url.startswith(own) or problems.append(it.url))
        page.goto(path.as_uri())
        game = Game(page)
        if starts:
            game.wait_for_frame(1)
        return game

    yield visit
    for each in reversed(opened):
        each.close()
    assert problems == []


@pytest.fixture(scope="session")
def studio_address():
    assert (ROOT / "out/site/studio/studio.wasm").exists(), "run `make studio`"
    with serving(ROOT / "out/site") as address:
        yield f"{address}/studio/index.html"


@pytest.fixture
def open_studio(browser, studio_address):
    """Opens the studio in a tab. A script's error, or a request to another host, fails the test."""
    profiles, problems = {}, []
    own = (studio_address.removesuffix("index.html"), "blob:", "data:")

    def open_studio(place="", user="me", **device):
        """The tabs of one user share a store."""
        if user not in profiles:
            profile = profiles[user] = browser.new_context(**device)
            profile.add_init_script(path=Path(__file__).with_name("spy.js"))
            profile.on("weberror", lambda it: problems.append(it.error))
            profile.on(
                "request", lambda it: it.url.startswith(own) or problems.append(it.url)
            )
        page = profiles[user].new_page()
        page.goto(studio_address + place)
        return Studio(page)

    yield open_studio
    for profile in profiles.values():
        profile.close()
    assert problems == []
