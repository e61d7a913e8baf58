"""What the page shows round the picture, and how it is sized and paced."""

import re

import pytest
from game import are_alike, model_picture, picture_in
from PIL import Image
from playwright.sync_api import expect

MEETING = """format = 2
scale = 2
response = "ignore"
variables = { score = 0 }
kind.hero = { size = [16, 8], velocity = [4, 0], color = "#f00" }
kind.gem = { size = [32, 8], color = "#0f0", hitbox = { position = [4, 2], size = [8, 4] } }
sprite = [
  { kind = "hero", position = [10, 20] },
  { kind = "gem", position = [28, 20] },
  { kind = "gem", position = [100, 24] },
]
[[rule]]
when = "hero hits gem"
do = "score += 1.5"
"""
CYAN, MAGENTA = (0, 255, 255), (255, 0, 255)


def test_the_inspector_explains_a_contact(page_of, visit):
    page = page_of(MEETING)
    game = visit(page)
    game.pause_at_start()
    game.keys.press("v")
    game.step()
    assert (game.lines("#pairs"), game.lines("#rules")) == ([], [])
    assert game.picture().getpixel((2 * 32, 2 * 22)) == CYAN

    game.step()
    assert game.lines("#pairs") == ["hero 0 and gem 1"]
    assert game.lines("#variables") == ["score = 1.5"]
    assert game.lines("#rules") == ["Line 13: hero hits gem"]
    corners = [(2 * 32, 2 * 22), (2 * 40 - 1, 2 * 26 - 1), (2 * 104, 2 * 26)]
    assert [game.picture().getpixel(at) for at in corners] == [MAGENTA, MAGENTA, CYAN]

    # A row takes a clock for four pixels, and one more.
    assert game.page.text_content("#line-clocks") == "23 of 784 clocks, 3 sprites"
    step = re.fullmatch(
        r"(\d+) of 420,000 clocks", game.page.text_content("#step-clocks")
    )
    quiet = game.frames()[1]["step"]["busyClocks"]
    assert 0 < quiet < int(step[1])

    game.step()
    assert game.lines("#rules") == ["Line 13: hero hits gem, in frame 2"]
    game.page.uncheck("#boxes")
    game.settle()
    assert are_alike(game.picture(), model_picture(page.with_name("scene.toml"), 3))


def test_the_inspector_tells_of_a_line_that_is_too_full(page_of, visit):
    row = "[[sprite]]\nposition = [0, 0]\nsize = [64, 1]\n" * 60
    game = visit(page_of(f'format = 1\nresponse = "none"\n{row}'))
    game.keys.press("v")
    expect(game.page.locator("#overflow")).to_contain_text("Overflow")
    assert game.page.text_content("#line-clocks") == "784 of 784 clocks, 49 sprites"
    assert game.lines("#pairs")[-1] == f"and {60 * 59 // 2 - 50} more"


@pytest.mark.parametrize(
    ("width", "height", "density", "zoom"),
    [
        (1280, 720, 1, 2),
        (1921, 1081, 1, 4),
        (1001, 777, 1.25, 3),
        (360, 740, 3, 3),
        (390, 760, 3, None),
        (800, 360, 2, None),
        (300, 400, 1, None),
    ],
)
def test_pixels_are_sharp_at_any_size(width, height, density, zoom, page_of, visit):
    viewport = {"width": width, "height": height}
    game = visit(page_of("frogger"), viewport=viewport, device_scale_factor=density)
    game.pause()
    box = game.page.locator("canvas").bounding_box()
    edges = [box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]]
    assert min(edges) >= 0 and edges[2] <= width + 0.1 and edges[3] <= height
    assert box["width"] / box["height"] == pytest.approx(4 / 3, abs=0.01)
    page = "document.documentElement"
    assert game.page.evaluate(f"{page}.scrollWidth <= {page}.clientWidth")

    screen, picture = picture_in(game.page.screenshot()), game.picture()
    left, top, right, bottom = [round(it * density) for it in edges]
    inside = screen.crop([left + 3, top + 3, right - 3, bottom - 3])
    assert {it for _, it in inside.getcolors()} <= {it for _, it in picture.getcolors()}
    if zoom:
        wanted = picture.resize((320 * zoom, 240 * zoom), Image.Resampling.NEAREST)
        assert are_alike(screen.crop([left, top, right, bottom]), wanted)


def rate(frames):
    return 1000 * (len(frames) - 1) / (frames[-1]["time"] - frames[0]["time"])


def with_each_frame(statement):
    """A script that has the worker run this in place of reading a frame's lines."""
    patch = f"Reader.prototype.readLine = () => {{}}; Circuit.prototype.runLine = () => {{ {statement} }};"
    return f"""globalThis.Blob = class extends Blob {{
        constructor(parts, options) {{ super([...parts, `{patch}`], options); }}
    }};"""


def test_it_is_never_faster_than_a_monitor_however_little_a_frame_takes(page_of, visit):
    game = visit(page_of("bounce"), with_each_frame(""))
    began = game.page.evaluate("[performance.now(), frames_seen.length]")
    for _ in range(40):
        game.keys.press("p")
    game.wait_for_frame(began[1] + 120)
    ended = game.page.evaluate("[performance.now(), frames_seen.length]")
    # A few may have been on their way at the start.
    assert ended[1] - began[1] <= 60 * (ended[0] - began[0]) / 1000 + 6


def test_a_slow_machine_shows_its_true_speed(page_of, visit):
    dawdle = "for (const end = performance.now() + 0.1; performance.now() < end;);"
    game = visit(page_of("bounce"), with_each_frame(dawdle))
    game.wait_for_frame(30)
    text, frames = game.page.evaluate("[speed.textContent, frames_seen]")
    lately = [it for it in frames if it["time"] > frames[-1]["time"] - 1200]
    shown = int(re.fullmatch(r"(\d+) of 60 fps", text)[1])
    assert shown <= 20 and shown == pytest.approx(rate(lately), abs=3)


def test_a_browser_that_cannot_run_it_says_so(page_of, visit):
    old = with_each_frame("throw new Error('too old')")
    game = visit(page_of("bounce"), old, starts=False)
    expect(game.page.locator("#problem")).to_contain_text("too old")
