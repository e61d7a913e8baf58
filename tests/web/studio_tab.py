"""Drives a tab of the studio as a user would."""

import io
import zipfile

from game import Game
from playwright.sync_api import expect

# This scene compiles quickly.
SMALL = """format = 2
kind.hero = { size = [16, 16], color = "#fff", player = { speed = 3 } }
sprite = [{ kind = "hero", position = [100, 100] }]
"""


class Studio:
    def __init__(self, page):
        self.page = page
        self.keys = page.keyboard
        self.wait_for_start()

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def wait_for_start(self):
        expect(self["#loading"]).to_have_count(0)

    def reload(self):
        self.page.reload()
        self.wait_for_start()

    def show(self, name):
        """Opens a file or a map from the list."""
        self["nav"].get_by_role("button", name=name, exact=True).click()
        expect(self["#view-name"]).to_have_text(name)

    def focus_editor(self):
        self["#scene-editor .cm-content"].focus()
        expect(self["#scene-editor .cm-focused"]).to_be_visible()

    def write(self, text):
        """Replaces the whole scene."""
        self.focus_editor()
        self.keys.press("Control+a")
        self.keys.insert_text(text)

    def append(self, text):
        self.focus_editor()
        self.keys.press("Control+End")
        self.keys.insert_text(text)

    def add(self, *paths):
        self["#pick-files"].set_input_files(paths)

    def wait_until_saved(self):
        expect(self["#saved"]).to_have_text("Saved in this browser")

    def wait_until_compiled(self):
        """Waits until the quick circuit is playing, and the chosen board's files are made."""
        expect(self["#get-sources"]).to_be_enabled()

    def game(self):
        """Waits for the newest circuit to play, and gives it the keyboard."""
        expect(self["#status"]).to_have_text("Up to date")
        self.keys.press("Control+Enter")
        frame = self["#stage iframe"].element_handle().content_frame()
        frame.wait_for_function("() => document.hasFocus()")
        return Game(frame)

    def download(self, selector):
        with self.page.expect_download() as download:
            self[selector].click()
        return download.value.path().read_bytes()

    def unzipped(self, selector):
        """Returns the files of the folder that a button downloads."""
        with zipfile.ZipFile(io.BytesIO(self.download(selector))) as archive:
            return {it.partition("/")[2]: archive.read(it) for it in archive.namelist()}

    def files(self):
        return self.unzipped("#get-folder")

    def scene(self):
        return self.files()["scene.toml"].decode()

    def save_to(self, folder):
        for name, contents in self.files().items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(contents)
        return folder

    def projects(self):
        self["#open"].click()
        expect(self["#library"]).to_be_visible()
        names = self["#own-projects strong"].all_text_contents()
        self.keys.press("Escape")
        return names
