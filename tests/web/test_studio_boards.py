"""Compares what the studio makes for a board with what the command makes."""

import gallery
import pytest
from game import spritegate
from playwright.sync_api import expect

LONG = 1_800_000


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def files_in(folder):
    return {it.name: it.read_bytes() for it in folder.iterdir() if it.name[0] != "."}


@pytest.mark.parametrize("name", ["bounce", slow("platformer")])
def test_a_build_gives_the_commands_bitstream(name, open_studio, tmp_path):
    studio = open_studio(f"#game={name}")
    fetched = []
    studio.page.context.on("request", lambda it: fetched.append(it.url))
    studio.wait_until_compiled()
    studio.game().pause()
    assert not any("/tools/" in url for url in fetched)

    studio["#build"].click()
    expect(studio["#build-stage"]).to_contain_text("Synthesising")
    studio["#cancel"].click()
    expect(studio["#progress"]).to_be_hidden()
    expect(studio["#built"]).to_be_hidden()

    studio["#build"].click()
    expect(studio["#progress"]).to_be_hidden(timeout=LONG)
    assert studio["#build-error"].text_content() == ""
    assert any("/tools/" in url for url in fetched)
    said = spritegate("build", name, "--board", "icebreaker", "--out", tmp_path)
    assert studio["#report"].text_content().strip() in said.decode()
    # Every file that the commands load can be downloaded.
    loads = studio["#load-commands"].text_content().splitlines()
    assert loads[-1].startswith("openFPGALoader") and loads[-1].endswith(" top.bin")
    for file in [load.split()[-1] for load in loads]:
        assert (
            studio.download(f"text=Download {file}") == (tmp_path / file).read_bytes()
        )
    expect(studio["#outdated"]).to_be_hidden()
    studio.append("\n")
    expect(studio["#outdated"]).to_be_visible()


def test_tools_that_cannot_be_fetched_are_reported(open_studio):
    studio = open_studio("#game=bounce")
    studio.page.context.route("**/tools/*.zip", lambda it: it.fulfill(status=503))
    studio["#build"].click()
    expect(studio["#build-error"]).to_contain_text("Check the connection")
    expect(studio["#build"]).to_be_enabled()


@pytest.mark.parametrize(
    ("name", "board"),
    [
        ("pong", "tangnano-9k"),
        slow("swarm-8192", "ulx3s-85f"),
        *[slow(name, "icebreaker") for name in gallery.GAMES],
    ],
)
def test_the_budgets_verilog_and_pins_are_the_commands(
    name, board, open_studio, tmp_path
):
    studio = open_studio(f"#game={name}")
    studio.game().pause()
    studio["#board"].select_option(board)
    expect(studio["#room"]).to_be_visible(timeout=LONG)
    *budgets, boards = spritegate("check", name).decode().splitlines()
    assert studio["#budgets"].text_content().splitlines() == budgets
    assert studio["#room"].text_content().endswith(boards.partition(" on ")[2] + ".")
    placed = spritegate("check", name, "--board", board).decode()
    assert studio["#placement"].text_content().splitlines()[0] in placed
    assert studio["#build"].is_visible() == (board == "icebreaker")

    folder = studio.save_to(tmp_path / "game")
    spritegate("export", folder, "--board", board, "--out", tmp_path / "out")
    assert studio.unzipped("#get-sources") == files_in(tmp_path / "out")
    studio.show("top.v")
    first_line = (tmp_path / "out/top.v").read_text().partition("\n")[0]
    expect(studio["#other-editor .cm-line"].first).to_have_text(first_line)


def test_a_board_that_is_too_small_says_what_to_cut(open_studio):
    studio = open_studio("#game=pong")
    studio["#board"].select_option("go-board")
    expect(studio["#board option:checked"]).to_contain_text("too small")
    expect(studio["#placement"]).to_contain_text("block RAM")
    expect(studio["#build"]).to_be_disabled()
