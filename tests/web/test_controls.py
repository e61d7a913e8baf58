"""Keys, game pads, fingers, and the page's own buttons."""

from itertools import pairwise

import pytest
from game import are_alike, model_picture
from playwright.sync_api import expect

FIRST = ["up", "down", "left", "right", "a", "b", "start", "select"]
BUTTONS = FIRST + [f"{name}2" for name in FIRST]
KEYS = "ArrowUp ArrowDown ArrowLeft ArrowRight Space z Enter Backspace w s a d e q 2 1"

# Each variable counts the steps for which its button was held.
COUNTER = "format = 2\n[variables]\n" + "".join(f"n_{it} = 0\n" for it in BUTTONS)
COUNTER += "".join(
    f'[[rule]]\nwhen = "hold {it}"\ndo = "n_{it} += 1"\n' for it in BUTTONS
)

PHONE = {
    "viewport": {"width": 390, "height": 760},
    "device_scale_factor": 3,
    "is_mobile": True,
    "has_touch": True,
}


def counts(game):
    return dict(zip(BUTTONS, game.last_frame()["step"]["variables"]))


def held(game):
    """What the circuit is being told, which shows in the frame after."""
    game.page.evaluate("new Promise(requestAnimationFrame)")
    game.page.evaluate("document.getElementById('step').click()")
    game.settle()
    before = counts(game)
    game.page.evaluate("document.getElementById('step').click()")
    game.settle()
    return {name for name, count in counts(game).items() if count > before[name]}


@pytest.fixture
def counter(page_of, visit):
    def paused(**options):
        game = visit(page_of(COUNTER), **options)
        game.page.click("#pause")
        game.settle()
        return game

    return paused


def test_each_key_is_its_button(counter):
    game = counter()
    for steps, key in enumerate([*KEYS.split(), "x"], 1):
        game.keys.down(key)
        game.step(steps)
        game.keys.up(key)
    game.step()
    wanted = {name: 16 * steps for steps, name in enumerate(BUTTONS, 1)}
    assert counts(game) == wanted | {"a": 16 * (5 + 17)}


def test_a_key_is_not_left_down_or_taken_from_the_browser(counter):
    game = counter()
    game.keys.down("ArrowLeft")
    assert held(game) == {"left"}
    game.page.evaluate("dispatchEvent(new Event('blur'))")
    game.keys.down("Control")
    game.keys.down("s")
    assert held(game) == set()


def test_a_tap_between_two_frames_counts(page_of, visit):
    game = visit(page_of(COUNTER))
    game.page.evaluate("""for (const type of ["keydown", "keyup"]) {
        document.body.dispatchEvent(new KeyboardEvent(type, { code: "Enter", bubbles: true }));
    }""")
    game.wait_for_frame(game.last_frame()["number"] + 10)
    assert counts(game)["start"] > 0


def test_two_game_pads(counter):
    game = counter(script="navigator.getGamepads = () => globalThis.pads ?? [];")

    def pad(pressed, axes):
        return {
            "buttons": [{"pressed": it in pressed} for it in range(17)],
            "axes": axes,
        }

    for pads, wanted in [
        ([None, pad([0, 9, 12], [0.1, -0.2])], {"a", "start", "up"}),
        (
            [pad([1], [-1, 0.2]), pad([8], [0.7, 0.7])],
            {"b", "left", "select2", "right2", "down2"},
        ),
        ([], set()),
    ]:
        game.page.evaluate("pads => { globalThis.pads = pads }", pads)
        assert held(game) == wanted


def test_two_fingers_press_and_slide(counter):
    game = counter(**PHONE)
    session = game.page.context.new_cdp_session(game.page)

    def middle(name):
        box = game.page.locator(f"[data-button={name}]").bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def touch(kind, *points):
        points = [{**point, "id": finger} for finger, point in enumerate(points)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        return held(game)

    assert touch("touchStart", middle("left"), middle("a")) == {"left", "a"}
    corner = {"x": middle("right")["x"], "y": middle("up")["y"]}
    assert touch("touchMove", corner, middle("start")) == {"up", "right", "start"}
    assert touch("touchEnd") == set()


def test_only_the_buttons_that_a_game_uses_are_shown(page_of, visit):
    scene = """format = 2
        variables = { shots = 0 }
        sprite = [{ position = [0, 0], player = { speed = 1, axis = "x" } }]
        rule = [{ when = "press a", do = "shots += 1" }, { when = "press b2", do = "restart" }]"""
    game = visit(page_of(scene))
    assert game.lines("#keys") == ["Move←→", "A buttonSpaceX", "Player 2: B buttonQ"]
    assert game.page.is_visible("#keys") and not game.page.is_visible("#touch")
    phone = visit(page_of(scene), **PHONE).page
    assert phone.locator("[data-button]:visible").all_text_contents() == ["←", "→", "A"]
    assert not phone.is_visible("#keys")


def test_pause_step_and_restart(page_of, visit):
    game = visit(page_of("bounce"))
    game.wait_for_frame(5)
    number = game.pause()
    game.page.click("#step")
    assert game.settle() == number + 1
    assert are_alike(game.picture(), model_picture("bounce", number + 1))
    # Space is for the game, though a button was clicked last.
    game.keys.press("Space")
    assert game.settle() == number + 1
    game.page.click("#restart")
    assert game.settle() == 0
    assert are_alike(game.picture(), model_picture("bounce", 0))
    game.page.focus("#pause")
    game.keys.press("Enter")
    game.wait_for_frame(5)


def test_full_screen(page_of, visit):
    game = visit(page_of("bounce"))
    game.keys.press("f")
    expect(game.page.locator(":fullscreen")).to_have_count(1)
    game.page.click("#full-screen")
    expect(game.page.locator(":fullscreen")).to_have_count(0)


def test_sound_starts_with_a_key_and_can_be_muted(page_of, visit):
    scene = """format = 2
        sound.hum = { notes = "C4", loop = true }
        rule = [{ when = "start", do = "play hum" }]"""
    game = visit(page_of(scene))
    game.keys.press("x")
    game.page.wait_for_function(
        "() => sounds_played.filter(it => it.peak > 0).length > 30"
    )
    game.keys.press("m")
    sounds = game.page.evaluate("sounds_played")
    gaps = [b["time"] - a["time"] - a["seconds"] for a, b in pairwise(sounds)]
    assert min(gaps) > -1e-6 and sorted(gaps)[len(gaps) // 2] < 1e-6
    game.wait_for_frame(game.last_frame()["number"] + 10)
    assert game.page.evaluate("sounds_played.length") == len(sounds)
