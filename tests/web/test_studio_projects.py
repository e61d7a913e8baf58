"""Tests that the studio never loses work, and how projects come in and go out."""

import base64
import io
import shutil
import zipfile

import pytest
from game import ROOT, are_alike, model_picture, spritegate
from PIL import Image
from playwright.sync_api import Dialog, Error, expect
from studio_tab import SMALL

MARKUP = "</script><img src=x onerror=alert(1)><b>&amp;"
DROP = """files => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    document.querySelector(".cm-content").dispatchEvent(drop);
}"""


def link_to(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return "#link=" + base64.urlsafe_b64encode(packed.getvalue()).decode().rstrip("=")


def test_work_survives_a_reload_and_a_crash(open_studio):
    studio = open_studio("#game=bounce")
    assert studio.projects() == []
    studio.write(f"{SMALL}# één")
    studio.wait_until_saved()
    studio.reload()
    assert studio.scene() == f"{SMALL}# één"
    studio.append(" = not even TOML\n[")
    studio.wait_until_saved()
    with studio.page.expect_event("crash"), pytest.raises(Error):
        studio.page.goto("chrome://crash")
    again = open_studio()
    assert again.scene() == f"{SMALL}# één = not even TOML\n["
    assert again.projects() == ["bounce"]


def test_typing_survives_a_reload_that_comes_before_its_save(open_studio):
    studio = open_studio("#game=bounce")
    studio.write(SMALL)
    studio.wait_until_saved()
    studio.page.evaluate("IDBDatabase.prototype.transaction = () => null; 0")
    studio.append("# last words")
    expect(studio["#saved"]).to_have_text("Not saved")
    studio.page.on("dialog", lambda it: it.accept())
    studio.reload()
    studio.wait_until_saved()
    assert open_studio().scene() == f"{SMALL}# last words"


def test_a_second_tab_follows_the_first_and_a_clash_keeps_both(open_studio):
    first = open_studio("#game=bounce")
    first.write(SMALL)
    first.wait_until_saved()
    second = open_studio()
    first.append("# one")
    expect(second["#scene-editor"]).to_contain_text("# one")

    # The second tab now misses the news, as one that is frozen does.
    first.page.evaluate("BroadcastChannel.prototype.postMessage = () => {}; 0")
    first.append(" two")
    first.wait_until_saved()
    second.append(" three")
    expect(second["#notice"]).to_contain_text("bounce 2")
    for tab, ending in [(first, "# one two"), (second, "# one three")]:
        tab.reload()
        assert tab.scene() == SMALL + ending


def test_a_full_store_is_reported_and_the_work_can_still_be_kept(
    open_studio, studio_address, tmp_path
):
    studio = open_studio("#game=bounce")
    devtools = studio.page.context.new_cdp_session(studio.page)
    origin = {"origin": studio_address.removesuffix("/studio/index.html")}
    devtools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    Image.effect_noise((1000, 1000), 99).save(tmp_path / "noise.png")
    studio.add(tmp_path / "noise.png")
    expect(studio["#unsaved"]).to_contain_text("store is full")
    noise = (tmp_path / "noise.png").read_bytes()
    assert studio.unzipped("#rescue")["noise.png"] == noise

    devtools.send("Storage.overrideQuotaForOrigin", origin)
    studio["#save-again"].click()
    studio.wait_until_saved()
    studio.reload()
    assert studio.files()["noise.png"] == noise


def test_a_link_gives_a_copy_and_never_replaces_the_users_own(open_studio):
    sender = open_studio("#game=gems", user="sender")
    sender.append("# theirs")
    sender["#share"].click()
    link = sender["#link"].input_value()
    sender.keys.press("Escape")
    sent = {name: it for name, it in sender.files().items() if ".input" not in name}

    studio = open_studio("#game=gems")
    studio.append("# mine")
    studio.wait_until_saved()
    own = studio.page.url
    studio.page.goto(link)
    expect(studio["#saved"]).to_contain_text("first change")
    assert studio.files() == sent
    studio.append(", changed")
    studio.wait_until_saved()
    assert studio.projects() == ["gems 2", "gems"]
    studio.page.goto(own)
    expect(studio["#name"]).to_have_value("gems")
    assert studio.scene().endswith("# mine")


def test_a_bad_link_is_explained_and_the_open_project_stays(
    open_studio, studio_address
):
    studio = open_studio(link_to({"mine/scene.toml": SMALL}))
    for place, complaint in [
        (link_to({"scene.toml": SMALL})[:-40], "cut short"),
        (link_to({"scene.toml": SMALL, "../up": ""}), "outside its folder"),
        (link_to({"notes.txt": ""}), "no scene"),
        ("#project=1-2", "not in this browser"),
        ("#game=bonce", "bounce"),
    ]:
        studio.page.goto(studio_address + place)
        expect(studio["#notice"]).to_contain_text(complaint)
        assert studio.scene() == SMALL


def test_whatever_a_link_holds_stays_text(open_studio):
    name = MARKUP.replace("/", "")
    scene = f"format = 2\nsprite = [{{ name = '{MARKUP}', position = [9, 9] }}]\n"
    studio = open_studio(link_to({f"{name}/scene.toml": scene, f"{name}/{name}": name}))
    game = studio.game()
    game.keys.press("v")
    game.pause()
    studio.append(f"'{MARKUP}' = 1")
    expect(studio["#problems"]).to_contain_text(MARKUP)
    studio.show(name)
    expect(studio["#other-editor"]).to_contain_text(name)
    assert studio.projects() == [name]
    for document in [studio.page, game.page]:
        assert document.locator("img[src=x], b:not(#home b)").count() == 0
    # The game's frame has an origin of its own, so it could not reach the store in any case.
    assert game.page.evaluate("origin") == "null"


def test_a_folder_comes_in_and_goes_out_whole_and_as_a_page(
    open_studio, visit, tmp_path
):
    folder = tmp_path / "mes gemmes"
    spritegate("new", folder, "--from", "gems")
    files = [it for it in folder.rglob("*") if it.is_file()]
    files = {str(it.relative_to(folder)): it.read_bytes() for it in files}
    (folder / ".DS_Store").write_text("x")
    studio = open_studio("#game=bounce")
    studio["#pick-folder"].set_input_files(folder)
    expect(studio["#name"]).to_have_value("mes gemmes")
    assert studio.files() == files

    page = studio.download("#get-page")
    assert page == spritegate("web", folder, "--out", "-")
    (tmp_path / "game.html").write_bytes(page)
    game = visit(tmp_path / "game.html")
    number = game.pause()
    assert are_alike(game.picture(), model_picture(folder, number))

    other = open_studio("#game=bounce", user="other")
    other.add(shutil.make_archive(folder, "zip", tmp_path, folder.name))
    expect(other["#name"]).to_have_value("mes gemmes")
    assert other.files() == files


def test_dropped_files_join_the_project_and_replace_nothing_unasked(open_studio):
    studio = open_studio("#game=bounce")
    studio.write(f'{SMALL}sound.pips.file = "pips.wav"\n')
    expect(studio["#problems .error"]).to_contain_text("pips.wav")
    sound = (ROOT / "scenes/racer-pips.wav").read_bytes()
    dropped = [["pips.wav", list(sound)], ["settings.toml", list(b"zoom = 2")]]
    studio.page.evaluate(DROP, dropped)
    expect(studio["#problems .error"]).to_have_count(0)
    for answer, contents in [(Dialog.dismiss, sound), (Dialog.accept, b"\0")]:
        studio.page.once("dialog", lambda it, *, answer=answer: answer(it))
        with studio.page.expect_event("dialog"):
            studio.page.evaluate(DROP, [["Pips.WAV", [0]]])
        assert studio.files()["pips.wav"] == contents
    studio.show("pips.wav")
    for answer, count in [(Dialog.dismiss, 3), (Dialog.accept, 2)]:
        studio.page.once("dialog", lambda it, *, answer=answer: answer(it))
        studio["#remove-file"].click()
        assert len(studio.files()) == count


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_scene_from_windows_opens(encoding, open_studio, tmp_path):
    text = f"{SMALL}# déjà vu"
    (tmp_path / "Game.TOML").write_text(text, encoding=encoding, newline="\r\n")
    studio = open_studio("#game=bounce")
    studio.add(tmp_path / "Game.TOML")
    expect(studio["#name"]).to_have_value("Game")
    studio.game()
    studio.append("!")
    assert studio.scene() == f"{text}!"
