"""The system's Chromium, for the tests and the benchmark."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, BrowserType, sync_playwright


def launch(kind: BrowserType, *flags: str) -> Browser:
    path = shutil.which("chromium") or shutil.which("google-chrome")
    if path is None:
        sys.exit("error: there is no Chromium on PATH (Debian: `apt install chromium`)")
    return kind.launch(executable_path=path, args=flags)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield launch(playwright.chromium)
