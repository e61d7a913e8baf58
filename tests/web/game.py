"""Helps the tests to run the command, and to drive a page as a player would."""

import base64
import io
import json
import os
import subprocess
from pathlib import Path

from PIL import Image, ImageChops
from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parents[2]
SPRITEGATE = ROOT / os.environ.get("SPRITEGATE", "target/debug/spritegate")
expect.set_options(timeout=60_000)


def run(*arguments):
    command = [SPRITEGATE, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=False)


def spritegate(*arguments):
    done = run(*arguments)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def model(scene, last_frame, output, *more):
    """Returns what the reference model writes for `output`, such as `--png`."""
    frames = ["--frames", last_frame + 1]
    return spritegate("sim", scene, "--engine", "model", *frames, output, "-", *more)


def model_picture(*arguments):
    scene, last_frame, *more = arguments
    return picture_in(model(scene, last_frame, "--png", *more))


def model_trace(scene, last_frame, *more):
    lines = model(scene, last_frame, "--trace", *more).splitlines()
    return [json.loads(line) for line in lines]


def picture_in(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def picture_at(data_url):
    return picture_in(base64.b64decode(data_url.partition(",")[2]))


def are_alike(a, b):
    return a.size == b.size and ImageChops.difference(a, b).getbbox() is None


def with_each_line(statement):
    """Returns a script that makes the worker run `statement` in place of each scanline."""
    return in_worker(
        f"Reader.prototype.readLine = () => {{}}; Circuit.prototype.runLine = () => {{ {statement} }};"
    )


def slowed(milliseconds):
    """Returns a script that makes each frame take this much longer."""
    return in_worker(f"""const {{ nextFrame }} = Reader.prototype;
        Reader.prototype.nextFrame = function (pads) {{
            for (const end = performance.now() + {milliseconds}; performance.now() < end;);
            return nextFrame.call(this, pads);
        }};""")


def in_worker(patch):
    return f"""globalThis.Blob = class extends Blob {{
        constructor(parts, options) {{ super([...parts, `{patch}`], options); }}
    }};"""


PHONE = {
    "viewport": {"width": 390, "height": 760},
    "is_mobile": True,
    "has_touch": True,
}


class Game:
    def __init__(self, page):
        """`page` may also be a frame of one."""
        self.page = page
        self.keys = getattr(page, "page", page).keyboard

    def wait_for_frame(self, number):
        reached = f"() => frames_seen.at(-1)?.number >= {number}"
        self.page.wait_for_function(reached, timeout=300_000)

    def frames(self):
        """Returns all the frames since the last restart."""
        frames = json.loads(self.page.evaluate("JSON.stringify(frames_seen)"))
        return frames[-1 - frames[-1]["number"] :]

    def last_frame(self):
        return self.page.evaluate("frames_seen.at(-1)")

    def settle(self):
        """Waits for a frame that was under way, and for the page to show it."""
        for _ in range(100):
            seen = self.page.evaluate("frames_seen.length")
            self.page.wait_for_timeout(200)
            shown = f"Paused at frame {self.last_frame()['number']}"
            is_shown = self.page.text_content("#speed").endswith(shown)
            if is_shown and self.page.evaluate("frames_seen.length") == seen:
                return self.last_frame()["number"]
        raise AssertionError("it does not pause")

    def pause(self):
        self.keys.press("p")
        return self.settle()

    def pause_at_start(self):
        self.pause()
        self.keys.press("r")
        expect(self.page.locator("#speed")).to_have_text("Paused at frame 0")

    def step(self, frames=1):
        number = self.last_frame()["number"] + frames
        for _ in range(frames):
            self.keys.press("n")
        expect(self.page.locator("#speed")).to_have_text(f"Paused at frame {number}")

    def picture(self):
        return picture_at(
            self.page.evaluate("document.querySelector('canvas').toDataURL()")
        )

    def lines(self, selector):
        return self.page.locator(f"{selector} li").all_text_contents()
