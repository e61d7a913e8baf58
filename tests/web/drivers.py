"""Drives WebKit and Firefox through one interface. Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

from browsers import find_firefox
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.common.utils import free_port


class Driver:
    def __init__(self, visit, evaluate, keyboard):
        """`keyboard` starts a sequence of key actions."""
        self.visit, self.keyboard = visit, keyboard
        self.evaluate = lambda expression: evaluate(f"return {expression}")

    def down(self, key):
        self.keyboard().key_down(key).perform()

    def up(self, key):
        self.keyboard().key_up(key).perform()

    def press(self, key):
        self.keyboard().key_down(key).key_up(key).perform()

    def texts(self, selector):
        found = f"[...document.querySelectorAll('{selector}')]"
        return self.evaluate(f"{found}.map(it => it.textContent)")

    def wait_for(self, selector, wanted):
        for _ in range(1200):
            if wanted in "".join(self.texts(selector)):
                return
            time.sleep(0.1)
        raise AssertionError(self.texts(f"{selector}, #loading, #problems"))

    def wait_for_status(self, wanted):
        for _ in range(1200):
            status, problem = self.texts("#speed, #problem")
            assert problem == ""
            if status.endswith(wanted):
                return
            time.sleep(0.05)
        raise AssertionError(f"it says {status!r}, and not {wanted!r}")


@contextmanager
def firefox(folder):
    program = find_firefox()
    assert program, "there is no Firefox that is not a snap: run `make browsers`"
    log = str(folder / "log")
    session = Marionette(
        bin=str(program), headless=True, port=free_port(), gecko_log=log
    )
    try:
        session.start_session()
        yield Driver(
            session.navigate,
            session.execute_script,
            lambda: session.actions.sequence("key", "keyboard"),
        )
    finally:
        session.cleanup()


@contextmanager
def webkit(folder):
    program = shutil.which("WebKitWebDriver")
    assert program, "there is no WebKitWebDriver: run `make browsers`"
    # WebKitGTK has no headless mode.
    with display() as name:
        homes = {f"XDG_{it}_HOME": str(folder) for it in ["CACHE", "CONFIG", "DATA"]}
        environment = os.environ | homes | {"DISPLAY": name, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(program, env=environment)
        with webdriver.WebKitGTK(service=service) as session:
            yield Driver(
                session.get,
                session.execute_script,
                lambda: webdriver.ActionChains(session),
            )


@contextmanager
def display():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()
