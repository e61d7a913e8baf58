"""Prints the seconds from a change in the studio to its first frame, and to its Verilog.

Each is the median of several changes.
Usage: studio_speed.py STUDIO_FOLDER SCENE
"""

import sys
import time
from statistics import median

from browsers import chromium, serving

CHANGES = 5
MILLISECONDS_AT_MOST = 300_000


def main() -> None:
    with serving(sys.argv[1]) as address, chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(MILLISECONDS_AT_MOST)
        page.goto(f"{address}/#game={sys.argv[2]}")
        to_frame, to_verilog = [], []
        for _ in range(CHANGES):
            # The list of boards is the last thing to be made.
            page.wait_for_selector("#room:not(:empty)")
            page.focus("#scene-editor .cm-content")
            start = time.monotonic()
            page.keyboard.press("Enter")
            page.evaluate(until("#status.playing"))
            to_frame.append(time.monotonic() - start)
            page.evaluate(until("#get-sources:enabled"))
            to_verilog.append(time.monotonic() - start)
        print(median(to_frame), median(to_verilog))


def until(selector: str) -> str:
    """Returns a script that waits for an element. Playwright's own waits look only twice a second."""
    return f"""async () => {{
        while (!document.querySelector("{selector}")) await new Promise(requestAnimationFrame);
    }}"""


if __name__ == "__main__":
    main()
