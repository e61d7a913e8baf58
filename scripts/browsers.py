"""Finds Chromium and Firefox for the tests and the benchmark, and serves them pages.

Run as a script, it installs whichever is missing.

Ubuntu's packages of both are stubs for snaps, which do not run in a container and cannot read the
tests' temporary files. So on Ubuntu each is downloaded, unless a real one is on PATH.
"""

import platform
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from playwright.sync_api import Browser, BrowserType, sync_playwright

SCRIPTS = Path(__file__).resolve().parent
DOWNLOADS = SCRIPTS.parent / "target/browsers"
MOZILLA = "https://download.mozilla.org/?product=firefox-esr-latest-ssl&lang=en-US&os="


def is_snap(program: Path) -> bool:
    """Returns whether the program is a link to `snap`, or a script that starts a snap."""
    with program.open("rb") as file:
        start = file.read(8192)
    return program.name == "snap" or (start.startswith(b"#!") and b"/snap/" in start)


def find(*names: str | Path) -> Path | None:
    programs = (Path(path).resolve() for path in map(shutil.which, names) if path)
    return next((program for program in programs if not is_snap(program)), None)


def find_chromium(kind: BrowserType) -> Path | None:
    return find("chromium", "chromium-browser", "google-chrome", kind.executable_path)


def find_firefox() -> Path | None:
    return find("firefox-esr", "firefox", DOWNLOADS / "firefox/firefox")


def launch(kind: BrowserType, *flags: str) -> Browser:
    path = find_chromium(kind)
    if path is None:
        sys.exit("error: there is no Chromium that is not a snap: run `make browsers`")
    return kind.launch(executable_path=path, args=flags)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield launch(playwright.chromium)


@contextmanager
def serving(
    folder: str | Path, kind: type[SimpleHTTPRequestHandler] = SimpleHTTPRequestHandler
) -> Iterator[str]:
    """Serves a folder over HTTP on this machine, and yields its address."""
    handler = partial(kind, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def installation(kind: BrowserType, is_ubuntu: bool) -> Iterator[list[str | Path]]:
    """Yields the commands that install whichever browser is missing."""
    apt = SCRIPTS / "install-packages.sh"
    if find_chromium(kind) is None:
        own = ["playwright", "install", "--with-deps", "--no-shell", "chromium"]
        yield [sys.executable, "-m", *own] if is_ubuntu else [apt, "chromium"]
    if find_firefox() is not None:
        return
    if not is_ubuntu:
        yield [apt, "firefox-esr"]
        return
    system = "linux64-aarch64" if platform.machine() == "aarch64" else "linux64"
    archive = DOWNLOADS / "firefox.tar.xz"
    # Firefox's other libraries come with WebKit and ALSA, which the tests need anyway.
    yield [apt, "ca-certificates", "curl", "xz-utils", "libx11-xcb1"]
    yield ["curl", "-fsSL", "--create-dirs", "--output", archive, MOZILLA + system]
    yield ["tar", "--extract", "--file", archive, "--directory", DOWNLOADS]


def main() -> None:
    release = platform.freedesktop_os_release() if sys.platform == "linux" else {}
    family = f"{release.get('ID')} {release.get('ID_LIKE')}".split()
    with sync_playwright() as playwright:
        for command in installation(playwright.chromium, "ubuntu" in family):
            subprocess.run(command, check=True)


if __name__ == "__main__":
    main()
