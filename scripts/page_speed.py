"""Prints how many frames a second a page could run if it did not wait, and Chromium's version.

Usage: page_speed.py PAGE.html
"""

import sys
from pathlib import Path

from chromium import chromium

# The browser is still compiling during these.
WARM_UP_MILLISECONDS = 2000
TIMED_MILLISECONDS = 5000

LISTEN = """
globalThis.efforts = [];
globalThis.Worker = class extends Worker {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => efforts.push(data.milliseconds));
  }
};
"""


def main() -> None:
    with chromium() as browser:
        page = browser.new_page()
        page.add_init_script(LISTEN)
        page.goto(Path(sys.argv[1]).resolve().as_uri())
        page.wait_for_timeout(WARM_UP_MILLISECONDS)
        page.evaluate("efforts.length = 0")
        page.wait_for_timeout(TIMED_MILLISECONDS)
        efforts: list[float] = page.evaluate("efforts")
        print(1000 * len(efforts) / sum(efforts), browser.version)


if __name__ == "__main__":
    main()
