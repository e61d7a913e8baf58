"""Tests what the page shows round the picture, and how it is sized and paced."""

import re
import threading
from http.server import SimpleHTTPRequestHandler
from itertools import combinations

import pytest
from browsers import serving
from game import (
    PHONE,
    ROOT,
    are_alike,
    model_picture,
    picture_in,
    slowed,
    with_each_line,
)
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

    # A sprite's row takes one clock for every four pixels, plus one.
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


REFILLED = """format = 2
scale = 2
response = "ignore"
kind.rock = { size = [8, 8], color = "#0f0", limit = 1 }
sprite = [{ kind = "rock", position = [20, 20], size = [32, 32] }]
rule = [
  { when = "start", for = "rock", do = "remove rock" },
  { when = "every 2", do = "spawn rock at 100, 100" },
]
"""


def test_a_box_has_the_size_of_the_sprite_that_is_in_its_slot_now(page_of, visit):
    game = visit(page_of(REFILLED))
    game.pause_at_start()
    game.keys.press("v")
    for _ in range(4):
        game.step()
    boxes = [it["size"] for it in game.frames()[-1]["sprites"] if not it["absent"]]
    assert boxes == [[8, 8]]
    assert game.picture().getpixel((2 * 108 - 1, 2 * 108 - 1)) == CYAN


NAMED = """format = 2
response = "none"
kind.ball = { name = "Ball" }
level = [
  { sprite = [{ name = "Ann", position = [0, 0] }, { kind = "ball", position = [8, 0] }] },
  { sprite = [{ name = "Bob", position = [0, 0] }, { kind = "ball", name = "<b>Red", position = [8, 0] }] },
]
rule = [{ when = "press a", do = "goto 2" }]
"""


def test_the_inspector_calls_sprites_by_their_names_in_each_level(page_of, visit):
    game = visit(page_of(NAMED))
    game.pause_at_start()
    game.keys.press("v")
    game.keys.down("x")
    game.step(2)
    assert game.lines("#variables") == ["level = 2"]
    assert game.lines("#pairs") == ["Ann (sprite 0) and Ball (ball 1)"]
    game.step(2)
    assert game.lines("#pairs") == ["Bob (sprite 0) and <b>Red (ball 1)"]
    assert len(game.last_frame()["sprites"]) == 2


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
        (1280, 570, 1, 2),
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


def assert_nothing_is_covered_or_cut_off(page, width, height):
    """Returns the picture's width."""
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate(
        "new Promise(it => requestAnimationFrame(() => requestAnimationFrame(it)))"
    )
    parts = page.locator("canvas, #speed, #aim, a, h1, button, [data-button], #keys")
    boxes = parts.locator("visible=true").evaluate_all("""parts => parts.map(it => ({
        ...it.getBoundingClientRect().toJSON(),
        name: it.id || it.textContent,
        isCut: it.id === "speed" && it.scrollWidth > it.clientWidth,
    }))""")
    for box in boxes:
        is_inside = box["right"] <= width + 0.1 and box["bottom"] <= height + 0.1
        assert is_inside and min(box["x"], box["y"]) >= 0 and not box["isCut"], (
            width,
            box,
        )
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert min(across, down) < 0.5, (width, a["name"], b["name"])
    return page.locator("canvas").bounding_box()["width"]


def test_a_phone_has_room_for_everything_either_way_up(page_of, visit):
    recording = ROOT / "scenes/maze-win.input"
    game = visit(page_of("maze", "--input", recording), **PHONE, device_scale_factor=2)
    game.page.tap("#replay")
    game.page.tap("#pause")
    game.settle()
    for size in [
        (568, 320),
        (568, 270),
        (667, 331),
        (740, 360),
        (1024, 700),
        (320, 500),
    ]:
        assert assert_nothing_is_covered_or_cut_off(game.page, *size) >= 240


def test_a_low_window_keeps_a_large_picture(page_of, visit):
    game = visit(page_of("pong"))
    game.pause()
    for height, least in [(570, 640), (530, 640), (480, 560)]:
        assert assert_nothing_is_covered_or_cut_off(game.page, 1280, height) >= least


def rate(frames):
    return 1000 * (len(frames) - 1) / (frames[-1]["time"] - frames[0]["time"])


def test_it_is_never_faster_than_a_monitor_however_little_a_frame_takes(page_of, visit):
    game = visit(page_of("bounce"), with_each_line(""))
    began = game.page.evaluate("[performance.now(), frames_seen.length]")
    for _ in range(40):
        game.keys.press("p")
    game.wait_for_frame(began[1] + 120)
    ended = game.page.evaluate("[performance.now(), frames_seen.length]")
    # A few frames may have been in transit at the start.
    assert ended[1] - began[1] <= 60 * (ended[0] - began[0]) / 1000 + 6


def test_a_slow_machine_shows_its_true_speed(page_of, visit):
    dawdle = "for (const end = performance.now() + 0.1; performance.now() < end;);"
    game = visit(page_of("bounce"), with_each_line(dawdle))
    game.wait_for_frame(30)
    text, frames = game.page.evaluate("[speed.textContent, frames_seen]")
    lately = [it for it in frames if it["time"] > frames[-1]["time"] - 1200]
    shown = int(re.fullmatch(r"(\d+) of 60 fps", text)[1])
    assert shown <= 20 and shown == pytest.approx(rate(lately), abs=3)


def test_no_speed_is_shown_before_it_is_measured(page_of, visit):
    listen = """globalThis.said = new Set();
        new MutationObserver(() => said.add(document.getElementById("speed")?.textContent ?? ""))
            .observe(document, { childList: true, subtree: true });"""
    game = visit(page_of("bounce"), slowed(60) + listen)
    for _ in range(2):
        expect(game.page.locator("#speed")).to_contain_text("of 60 fps")
        game.pause()
        game.keys.press("p")
    assert "60 fps" not in game.page.evaluate("[...said]")


def test_a_page_that_was_cut_short_or_damaged_says_so(page_of, browser, tmp_path):
    whole = page_of("bounce").read_bytes()
    places = [
        b"</title>",
        b"</style>",
        b"</nav>",
        b'"reset"',
        b"class Player",
        b"class Display",
    ]
    pages = [(whole[: whole.index(place)], "incomplete") for place in places]
    pages += [(whole.replace(place, b"\0"), "damaged") for place in places[3::2]]
    page = browser.new_page()
    for number, (text, wanted) in enumerate(pages):
        (tmp_path / f"{number}.html").write_bytes(text)
        page.goto((tmp_path / f"{number}.html").as_uri())
        assert wanted in page.inner_text("body"), number
    page.close()


@pytest.mark.parametrize("breaks", [True, False])
def test_a_download_that_stops_says_so_until_the_rest_comes(breaks, page_of, browser):
    path, goes_on = page_of("bounce"), threading.Event()

    class Halting(SimpleHTTPRequestHandler):
        def copyfile(self, source, output):
            output.write(source.read(path.stat().st_size // 2))
            if goes_on.wait(120) and not breaks:
                output.write(source.read())

    page = browser.new_page()
    page.clock.install()
    with serving(path.parent, Halting) as address:
        page.goto(f"{address}/{path.name}", wait_until="commit")
        expect(page.locator("h1")).to_be_visible()
        if breaks:
            goes_on.set()
        page.clock.fast_forward(5000)
        expect(page.get_by_role("alert")).to_contain_text("incomplete")
        if not breaks:
            goes_on.set()
            expect(page.locator("#speed")).to_contain_text("fps")
            expect(page.get_by_role("alert")).to_have_count(0)
    page.close()


def test_a_browser_that_cannot_run_it_says_so(page_of, visit):
    old = with_each_line("throw new Error('too old')")
    game = visit(page_of("bounce"), old, starts=False)
    expect(game.page.locator("#problem")).to_contain_text("too old")


KEEPING = """format = 2
variables = { best = { value = -2.5, keep = true }, row = [1, 2] }
kind.bat.variables.health = 7000000
sprite = [{ kind = "bat", position = [0, 0] }]
rule = [{ when = "start", do = ["best -= 1", "row[1] = best"] }]
"""


def test_a_kept_variable_outlives_a_restart_and_the_page(page_of, visit):
    game = visit(page_of(KEEPING))
    game.pause_at_start()
    game.step()
    game.page.reload()
    game.wait_for_frame(1)
    game.keys.press("v")
    lines = ["best = -5.5", "row = [1, -5.5]", "bat 0: health = 7000000"]
    expect(game.page.locator("#variables li")).to_have_text(lines)
