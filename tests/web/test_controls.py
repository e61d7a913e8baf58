"""Tests the keys, game pads, the touch screen, and the page's own buttons."""

from itertools import pairwise

import pytest
from game import PHONE, are_alike, model_picture, slowed
from playwright.sync_api import expect

FIRST = ["up", "down", "left", "right", "a", "b", "start", "select"]
BUTTONS = FIRST + [f"{name}2" for name in FIRST]
KEYS = "ArrowUp ArrowDown ArrowLeft ArrowRight Space z Enter Backspace w s a d e q 2 1"

# Each variable counts the steps for which its button was held.
COUNTER = "format = 2\n[variables]\n" + "".join(f"n_{it} = 0\n" for it in BUTTONS)
COUNTER += "".join(
    f'[[rule]]\nwhen = "hold {it}"\ndo = "n_{it} += 1"\n' for it in BUTTONS
)


GAME_PADS = "navigator.getGamepads = () => globalThis.pads ?? [];"


def pad(pressed, axes=(0, 0)):
    return {
        "buttons": [{"pressed": it in pressed} for it in range(17)],
        "axes": list(axes),
    }


def counts(game):
    return dict(zip(BUTTONS, game.last_frame()["step"]["data"]))


def held(game):
    """Returns the buttons that the circuit is given. They show one frame later."""
    # Game pads are polled on a shorter timer.
    game.page.evaluate("new Promise(done => setTimeout(done, 40))")
    game.page.evaluate("document.getElementById('step').click()")
    game.settle()
    before = counts(game)
    game.page.evaluate("document.getElementById('step').click()")
    game.settle()
    return {name for name, count in counts(game).items() if count > before[name]}


@pytest.fixture
def counter(page_of, visit):
    def paused(scene=COUNTER, **options):
        game = visit(page_of(scene), **options)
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
    wanted = {name: 256 * steps for steps, name in enumerate(BUTTONS, 1)}
    assert counts(game) == wanted | {"a": 256 * (5 + 17)}


def test_a_key_is_not_left_down_or_taken_from_the_browser(counter):
    game = counter()
    game.keys.down("ArrowLeft")
    assert held(game) == {"left"}
    game.page.evaluate("dispatchEvent(new Event('blur'))")
    game.keys.down("Control")
    game.keys.down("s")
    assert held(game) == set()


@pytest.mark.parametrize(
    "event",
    ["new MouseEvent('contextmenu')", "new KeyboardEvent('keyup', { key: 'Meta' })"],
)
def test_a_key_whose_release_is_never_reported_does_not_stick(event, counter):
    game = counter()
    game.keys.down("ArrowLeft")
    game.page.evaluate(f"dispatchEvent({event})")
    assert held(game) == set()


def test_steps_stop_when_their_key_is_let_go(counter):
    game = counter(script=slowed(100))
    before = game.last_frame()["number"]
    game.page.evaluate("""for (let count = 0; count < 10; count++) {
        dispatchEvent(new KeyboardEvent("keydown", { code: "KeyN", repeat: count > 0 }));
    }""")
    game.wait_for_frame(before + 1)
    game.page.wait_for_timeout(300)
    assert game.settle() == before + 1
    game.page.evaluate(
        "dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyN', repeat: true }))"
    )
    game.wait_for_frame(before + 2)


TAPS = """format = 2
variables = { taps = 0 }
rule = [{ when = "press a", do = "taps += 1" }]"""


def taps(game):
    game.wait_for_frame(game.last_frame()["number"] + 10)
    return game.last_frame()["step"]["data"][0] / 256


def test_each_of_some_quick_taps_counts_on_a_slow_machine(page_of, visit):
    game = visit(page_of(TAPS), slowed(50))
    game.page.evaluate("""for (let count = 0; count < 3; count++) {
        for (const type of ["keydown", "keyup"]) {
            document.body.dispatchEvent(new KeyboardEvent(type, { code: "KeyX", bubbles: true }));
        }
    }""")
    assert taps(game) == 3


def test_a_tap_on_a_game_pad_counts_though_the_page_is_not_drawn_meanwhile(
    page_of, visit
):
    undrawn = """const request = requestAnimationFrame;
        requestAnimationFrame = (it) => it.name === "refresh" || request(it);"""
    game = visit(page_of(TAPS), GAME_PADS + undrawn)
    game.page.evaluate(
        """async pad => {
        globalThis.pads = [pad];
        await new Promise(done => setTimeout(done, 40));
        globalThis.pads = [];
    }""",
        pad([0]),
    )
    assert taps(game) == 1 and game.page.text_content("#speed") == "Starting…"


def test_a_tap_between_two_frames_counts(page_of, visit):
    game = visit(page_of(COUNTER))
    game.page.evaluate("""for (const type of ["keydown", "keyup"]) {
        document.body.dispatchEvent(new KeyboardEvent(type, { code: "Enter", bubbles: true }));
    }""")
    game.wait_for_frame(game.last_frame()["number"] + 10)
    assert counts(game)["start"] > 0


def test_two_game_pads(counter):
    game = counter(script=GAME_PADS)
    for pads, wanted in [
        ([None, pad([0, 9, 12], [0.1, -0.2])], {"a", "start", "up"}),
        (
            [None, pad([1], [-1, 0.2]), pad([8], [0.7, 0.7])],
            {"b", "left", "select2", "right2", "down2"},
        ),
        ([], set()),
        # A pad keeps its player when the other is unplugged, and a new pad takes the free one.
        ([pad([0]), pad([1])], {"a", "b2"}),
        ([None, pad([1])], {"b2"}),
        ([None, pad([1]), pad([9])], {"start", "b2"}),
    ]:
        game.page.evaluate("pads => { globalThis.pads = pads }", pads)
        assert held(game) == wanted


class Fingers:
    def __init__(self, game):
        self.page = game.page
        self.session = game.page.context.new_cdp_session(game.page)

    def on(self, selector):
        box = self.page.locator(selector).bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def button(self, name):
        return self.on(f"[data-button={name}]")

    def touch(self, kind, *points):
        points = [{"id": finger, **point} for finger, point in enumerate(points)]
        self.session.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points}
        )


def test_two_fingers_press_and_slide(counter):
    game = counter(**PHONE)
    fingers = Fingers(game)
    fingers.touch("touchStart", fingers.button("left"), fingers.button("a"))
    assert held(game) == {"left", "a"}
    corner = {"x": fingers.button("right")["x"], "y": fingers.button("up")["y"]}
    fingers.touch("touchMove", corner, fingers.button("start"))
    assert held(game) == {"up", "right", "start"}
    fingers.touch("touchEnd")
    assert held(game) == set()


def test_the_pages_controls_work_once_a_tap_with_or_without_a_thumb_on_the_pad(counter):
    game = counter(**PHONE)
    fingers, first = Fingers(game), game.last_frame()["number"]
    game.page.tap("#step")
    game.wait_for_frame(first + 1)
    assert game.settle() == first + 1
    thumb = fingers.button("left")
    fingers.touch("touchStart", thumb)

    def tap(selector):
        finger = {**fingers.on(selector), "id": 1}
        fingers.touch("touchStart", thumb, finger)
        fingers.touch("touchEnd", finger)

    tap("#inspect")
    assert game.page.is_visible("#inspector")
    tap("#boxes")
    assert not game.page.is_checked("#boxes")
    tap("#step")
    game.wait_for_frame(first + 2)
    assert held(game) == {"left"}
    tap("#pause")
    expect(game.page.locator("#speed")).to_contain_text("fps")


def test_a_direction_that_is_not_drawn_is_not_pressed(counter):
    scene = """format = 2
        variables = { n_left = 0, n_a = 0 }
        buttons = { a = "up" }
        rule = [{ when = "hold left", do = "n_left += 1" }, { when = "hold a", do = "n_a += 1" }]"""
    game = counter(scene, **PHONE)
    fingers = Fingers(game)
    left = fingers.button("left")
    fingers.touch("touchStart", {**left, "y": left["y"] - 50})
    game.page.evaluate("step.click(), step.click()")
    game.page.wait_for_function("() => frames_seen.at(-1).step.data[0] > 0")
    assert game.last_frame()["step"]["data"][:2] == [256, 0]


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


def test_space_goes_back_to_the_game_however_a_button_got_the_focus(counter):
    def with_the_keyboard():
        game.page.focus("#restart")
        game.keys.press("Enter")

    def with_the_right_button():
        game.page.click("#restart", button="right")

    def in_passing():
        game.page.focus("#restart")
        game.keys.press("ArrowLeft")

    game = counter()
    for focus in [with_the_keyboard, with_the_right_button, in_passing]:
        focus()
        game.keys.down("Space")
        assert held(game) == {"a"}, focus.__name__
        game.keys.up("Space")


def test_restart_after_a_replay_plays(page_of, visit, tmp_path):
    (tmp_path / "keys").write_text("3 none")
    game = visit(page_of("bounce", "--input", tmp_path / "keys"))
    game.page.click("#replay")
    expect(game.page.locator("#speed")).to_have_text("Paused at frame 3")
    game.page.click("#restart")
    expect(game.page.locator("#speed")).to_contain_text("fps")


def bats(game, *keys):
    """Returns how far each of Pong's bats moves while these keys are held."""
    before = game.last_frame()["sprites"]
    for key in keys:
        game.keys.down(key)
    game.step(2)
    for key in keys:
        game.keys.up(key)
    game.step()
    after = game.last_frame()["sprites"]
    return [after[bat]["corner"][1] - before[bat]["corner"][1] for bat in [1, 2]]


def test_in_pong_each_person_has_the_keys_on_their_own_side(page_of, visit):
    game = visit(page_of("pong"))
    game.pause_at_start()
    bats(game, "ArrowRight")
    assert bats(game, "w", "ArrowDown") == [-6, 6]
    moves = [line for line in game.lines("#keys") if "Move" in line]
    assert moves == ["Player 1: MoveWSAD", "Player 2: Move↑↓"]

    game.keys.press("r")
    expect(game.page.locator("#speed")).to_have_text("Paused at frame 0")
    bats(game, "ArrowLeft")
    assert bats(game, "ArrowDown") == [6, 0]
    assert [line for line in game.lines("#keys") if "Move" in line] == ["Move↑↓←→"]


def test_two_players_from_the_start_have_swapped_keys_if_the_first_is_on_the_left(
    counter,
):
    players = """[[sprite]]\nposition = [0, 0]\nplayer = true
        [[sprite]]\nposition = [300, 0]\nplayer = { pad = 2 }"""
    game = counter(COUNTER + players)
    game.keys.down("e")
    game.keys.down("ArrowUp")
    assert held(game) == {"a", "up2"}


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
