"""Tests `spritegate web`, and the gallery that is made with it."""

import random

import gallery
import pytest
from browsers import serving
from game import SPRITEGATE, are_alike, model_picture, run, spritegate
from PIL import Image
from playwright.sync_api import expect

MARKUP = "</title></script><!--<script>{title}<img src=x onerror=alert(1)>&amp;\"'"


def test_a_scenes_words_stay_text(tmp_path, visit):
    scene = tmp_path / "<b>&lt;.toml"
    scene.write_text(f"""format = 2
        text = [{{ position = [0, 0], text = "</script><b>" }}]
        sprite = [{{ name = '''{MARKUP} ''', position = [50, 50] }}]""")
    for options, title in [
        ([], "<b>&lt;"),
        (["--title", MARKUP, "--aim", MARKUP, "--gallery", f"./{MARKUP}"], MARKUP),
    ]:
        spritegate("web", scene, "--out", tmp_path / "game.html", *options)
        game = visit(tmp_path / "game.html")
        game.keys.press("v")
        game.pause()
        assert game.page.title() == game.page.text_content("h1") == title
        assert game.page.locator("img, b").count() == 0
        assert game.page.text_content("#aim") == (MARKUP if options else "")
        assert game.page.is_visible("#gallery") == bool(options)
    assert game.page.get_attribute("#gallery", "href") == f"./{MARKUP}"


@pytest.mark.parametrize(
    "link", ["javascript:alert(1)", " Java\tScript:alert(1)//", "data:text/html,x", ""]
)
@pytest.mark.parametrize("option", ["--gallery", "--source"])
def test_a_link_that_could_run_code_is_refused(option, link):
    done = run("web", "bounce", "--out", "-", option, link)
    assert done.stdout == b"" and b"starts with https://" in done.stderr


def test_a_built_in_game_says_its_aim(page_of, visit):
    page = visit(page_of("pong")).page
    assert "First to five points." in page.inner_text("body")


def test_a_project_is_named_after_its_folder_and_gives_the_same_page_again(tmp_path):
    project = tmp_path / "my.game"
    spritegate("new", project)
    pages = [
        spritegate("web", it, "--out", "-") for it in [project, project / "scene.toml"]
    ]
    assert b"<title>my.game</title>" in pages[0] and pages[0] == pages[1]
    assert str(tmp_path).encode() not in pages[0]


def test_a_page_with_a_large_noisy_picture_is_under_3_mb(tmp_path, visit):
    noise = Image.frombytes("P", (640, 480), random.Random(1).randbytes(640 * 480))
    noise.putpalette(
        [17 * part for it in range(256) for part in (it % 15, it // 16, 5)]
    )
    noise.save(tmp_path / "noise.png")
    scene, page = tmp_path / "scene.toml", tmp_path / "game.html"
    scene.write_text('format = 2\nlayer = [{ image = "noise.png" }]')
    spritegate("web", scene, "--out", page)
    assert 300_000 < page.stat().st_size < 3_000_000
    game = visit(page)
    game.pause()
    assert are_alike(game.picture(), model_picture(scene, 0))


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["bonce", "--out", "game.html"], "did you mean"),
        (["scene.toml", "--out", "scene.toml"], "choose another name"),
        (["scene.toml", "--out", "keys", "--input", "keys"], "choose another name"),
        (["scene.toml", "--out", "game.html", "--input", "scene.toml"], "scene.toml:1"),
        (["scene.toml", "--out", "."], "give a file name"),
    ],
)
def test_a_mistake_writes_nothing(arguments, complaint, tmp_path, monkeypatch):
    files = {"scene.toml": "format = 2", "keys": "3 left"}
    monkeypatch.chdir(tmp_path)
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    done = run("web", *arguments)
    assert done.returncode == 1 and complaint in done.stderr.decode()
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


@pytest.mark.slow
def test_the_gallery_plays_from_a_folder_of_a_static_host(tmp_path, browser):
    gallery.write(SPRITEGATE, tmp_path / "games")
    with serving(tmp_path) as address:
        page = browser.new_page()
        page.goto(f"{address}/games/")
        widths = page.evaluate("[...document.images].map(it => it.naturalWidth)")
        assert widths == [640] * len(gallery.GAMES)
        for title in page.locator("h2").all_text_contents():
            aim = page.text_content(f"h2:text-is('{title}') + p")
            page.click(f"h2:text-is('{title}')")
            expect(page.locator("#speed")).to_contain_text("fps")
            assert (page.title(), page.text_content("#aim")) == (title, aim)
            name = page.url.removesuffix(".html").rpartition("/")[2]
            source = page.get_attribute("#source", "href")
            assert source == f"studio/index.html#game={name}"
            page.click("#gallery")
            page.wait_for_url(f"{address}/games/index.html")
        page.close()
    assert max(it.stat().st_size for it in tmp_path.glob("games/*.html")) < 3_000_000
