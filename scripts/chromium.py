"""The system's Chromium, for the tests and the benchmark."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright


@contextmanager
def chromium() -> Iterator[Browser]:
    path = shutil.which("chromium") or shutil.which("google-chrome")
    if path is None:
        sys.exit("error: there is no Chromium on PATH (Debian: `apt install chromium`)")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)
