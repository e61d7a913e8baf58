"""Tests the studio's editor, its painters, and the game that plays beside them."""

import io

import pytest
from game import are_alike, model_picture, run
from PIL import Image
from playwright.sync_api import expect
from studio_tab import SMALL

MAP = """
[map]
tile_size = 32
rows = ["####", "#", "#..#"]
tiles = { "#" = { color = "#38c", solid = true }, "." = {} }
"""


def test_a_change_plays_as_on_the_model_before_and_after_the_quick_circuit_takes_over(
    open_studio, tmp_path
):
    studio = open_studio()
    studio.game()
    text = studio.scene().replace("#112233", "#503").replace("[0, 2.5]", "[0, -3]")
    studio.write(text)
    folder = studio.save_to(tmp_path)
    assert (folder / "scene.toml").read_text() == text
    game = studio.game()
    number = game.pause()
    assert are_alike(game.picture(), model_picture(folder, number))
    studio.wait_until_compiled()
    studio.game().step(5)
    assert are_alike(game.picture(), model_picture(folder, number + 5))


def test_an_error_and_a_warning_are_the_commands_and_stand_at_their_lines(
    open_studio, tmp_path
):
    studio = open_studio()
    studio.write(SMALL)
    game = studio.game()
    for line, kind in [('bakground = "#000"', "error"), ("variables.x = 0", "warning")]:
        studio.write(f"{SMALL}{line}\n")
        problem = studio[f"#problems .{kind}"]
        expect(problem.locator("button")).to_have_text("scene.toml:4")
        expect(studio[f".cm-lintRange-{kind}"].first).to_be_visible()
        assert "".join(studio[f".cm-lintRange-{kind}"].all_text_contents()) == line
        said = run("check", studio.save_to(tmp_path)).stderr.decode()
        assert f"scene.toml:4: {problem.locator('span').text_content()}" in said
        problem.locator("button").click()
        expect(studio["#scene-editor .cm-activeLine"]).to_have_text(line)
        if kind == "error":
            # The last good version plays on, and cannot be mistaken for this one.
            game.wait_for_frame(game.last_frame()["number"] + 2)
            expect(studio["#status"]).to_contain_text("Error")
            expect(studio["#build"]).to_be_disabled()


def test_keys_values_and_a_rules_words_are_completed_and_coloured(open_studio):
    studio = open_studio()
    for before, typed, wanted in [
        ("", "backg", "background = "),
        ("[kind.bat]\n", "play", "player = "),
        ("response = ", '"ela', '"elastic'),
        ("[[sprite]]\nkind = ", '"he', '"hero'),
        ("[[rule]]\nwhen = ", '"hero h', '"hero hits'),
        ("[sound.hum]\n[[rule]]\ndo = ", '"play h', '"play hum'),
        ("[[rule]]\ndo = ", '"respa', '"respawn'),
    ]:
        studio.write(SMALL + before)
        studio.keys.type(typed)
        option = studio[".cm-tooltip-autocomplete [aria-selected]"]
        expect(option).to_contain_text(wanted.strip('" =').split()[-1])
        option.click()
        assert studio.scene() == SMALL + before + wanted
    color = "it => getComputedStyle(it).color"
    words = ["format", "2", "respawn"]
    spans = [studio[f".cm-line span:text-is('{word}')"] for word in words]
    assert len({span.evaluate(color) for span in spans}) == len(words)


def test_a_list_of_several_lines_can_be_typed_key_by_key(open_studio):
    studio = open_studio("#game=bounce")
    studio.write(SMALL)
    typed = '[[text]]\nposition = [\n0, 0,\n]\ntext = """\nHI"""'
    studio.keys.type(typed)
    assert studio.scene() == SMALL + typed


def test_the_buttons_so_far_are_replayed_on_the_changed_scene(open_studio):
    studio = open_studio()
    studio["#replays"].check()
    studio.write(SMALL)
    game = studio.game()
    game.pause_at_start()
    game.keys.down("ArrowRight")
    game.step(6)
    game.keys.up("ArrowRight")
    game.step(2)

    def left_edge(game):
        return game.picture().getbbox()[0]

    assert left_edge(game) == 100 + 6 * 3
    for speed in [5, 1]:
        studio.write(SMALL.replace("speed = 3", f"speed = {speed}"))
        game = studio.game()
        expect(game.page.locator("#speed")).to_have_text("Paused at frame 9")
        assert left_edge(game) == 100 + 6 * speed


def centre_of(studio, cell, columns):
    side = studio["#paint-canvas"].bounding_box()["width"] / columns
    return {"x": side * (cell[0] + 0.5), "y": side * (cell[1] + 0.5)}


def test_a_new_sprite_is_painted_with_undo_and_shows_in_the_game(open_studio):
    studio = open_studio()
    studio.write(SMALL.replace('size = [16, 16], color = "#fff"', 'image = "me.png"'))
    expect(studio["#problems .error"]).to_contain_text("me.png")
    studio["#new-sprite"].click()
    studio.keys.type("me\n")
    canvas = studio["#paint-canvas"]
    expect(canvas).to_be_focused()

    def painted():
        studio.game()
        image = Image.open(io.BytesIO(studio.files()["me.png"])).convert("RGBA")
        pixels = {(x, y): image.getpixel((x, y)) for x in range(16) for y in range(16)}
        return {place: color[:3] for place, color in pixels.items() if color[3]}

    studio["#palette [title='#ff3333']"].click()
    ends = [centre_of(studio, cell, 16) for cell in [(2, 0), (2, 15)]]
    canvas.drag_to(canvas, source_position=ends[0], target_position=ends[1])
    line = {(2, y): (255, 51, 51) for y in range(16)}
    assert painted() == line

    studio["#palette [title='#ffffff']"].click()
    studio["#tool-fill"].check()
    canvas.click(position=centre_of(studio, (0, 5), 16))
    filled = line | {(x, y): (255, 255, 255) for x in range(2) for y in range(16)}
    assert painted() == filled
    canvas.press("Control+z")
    assert painted() == line
    studio["#redo"].click()
    assert painted() == filled
    game = studio.game()
    game.pause()
    assert game.picture().getbbox() == (100, 100, 103, 116)


def test_a_text_map_is_painted_by_keyboard_in_place_with_undo(open_studio):
    studio = open_studio()
    studio.write(SMALL + MAP)
    expect(studio["#budgets"]).to_contain_text("sprites:  1\n")
    studio.show("Map 1")
    studio["#palette [title='#']"].click()
    for key in ["ArrowDown", "ArrowRight", "ArrowRight", " ", "Shift+ArrowDown"]:
        studio["#paint-canvas"].press(key)
    assert studio.scene() == SMALL + MAP.replace('"#", "#..#"', '"# #", "#.##"')
    # Undo takes back the last stroke, and not what has been typed since.
    studio.show("scene.toml")
    studio.append("# precious")
    studio.show("Map 1")
    studio["#undo"].click()
    assert studio.scene() == SMALL + MAP.replace('"#", "', '"# #", "') + "# precious"


def test_one_finger_paints_and_two_do_not(open_studio):
    studio = open_studio("#game=bounce", has_touch=True)
    studio.write(SMALL + MAP)
    studio.show("Map 1")
    box = studio["#paint-canvas"].bounding_box()
    centres = [centre_of(studio, cell, 4) for cell in [(1, 2), (2, 2)]]
    fingers = [
        {"id": id, "x": box["x"] + it["x"], "y": box["y"] + it["y"]}
        for id, it in enumerate(centres)
    ]
    devtools = studio.page.context.new_cdp_session(studio.page)
    for count, row in [(2, "#..#"), (1, "##.#")]:
        for kind, points in [("touchStart", fingers[:count]), ("touchEnd", [])]:
            touch = {"type": kind, "touchPoints": points}
            devtools.send("Input.dispatchTouchEvent", touch)
        assert studio.scene() == SMALL + MAP.replace("#..#", row)


def test_the_palette_shows_the_colour_that_a_legend_gives_its_sprite(open_studio):
    studio = open_studio("#game=bounce")
    red = 'r.sprite = { kind = "brick", color = "#f00" }'
    studio.write(
        SMALL + "kind.brick = {}" + MAP.replace('"." = {}', f'"." = {{}}, {red}')
    )
    studio.show("Map 1")
    corner = "it => [...it.getContext('2d').getImageData(1, 1, 1, 1).data]"
    swatch = studio["#palette [title='r brick'] canvas"]
    assert swatch.evaluate(corner) == [255, 0, 0, 255]


def test_the_keyboard_alone_reaches_every_part(open_studio):
    studio = open_studio("#game=bounce")
    studio.wait_until_compiled()
    studio.game().keys.press("Escape")
    expect(studio["#scene-editor .cm-content"]).to_be_focused()
    reached = set()
    for _ in range(40):
        studio.keys.press("Tab")
        reached.add(studio.page.evaluate("document.activeElement.id"))
    assert reached >= {
        "open",
        "name",
        "share",
        "add-files",
        "replays",
        "board",
        "build",
    }


@pytest.mark.parametrize("size", [(1366, 768), (1024, 768), (768, 1024)])
def test_the_editor_and_the_game_are_both_in_view(size, open_studio):
    width, height = size
    viewport = {"width": width, "height": height}
    studio = open_studio("#game=bounce", viewport=viewport, has_touch=width < 1200)
    studio.game()
    assert studio.page.evaluate("document.documentElement.scrollWidth") == width
    expect(studio["#stage"]).to_be_in_viewport(ratio=1)
    expect(studio["#scene-editor .cm-line"].nth(5)).to_be_in_viewport()
