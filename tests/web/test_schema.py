"""Tests `spritegate schema` with a validator such as editors use."""

import json
import re

import pytest
import tomli
from game import ROOT, run, spritegate
from jsonschema import Draft4Validator


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(spritegate("schema"))
    Draft4Validator.check_schema(schema)
    return Draft4Validator(schema)


def test_every_built_in_scene_and_every_example_in_the_manual_is_valid(validator):
    scenes = [it.read_text(encoding="utf-8") for it in ROOT.glob("scenes/**/*.toml")]
    for page in ROOT.glob("docs/*.md"):
        text = page.read_text(encoding="utf-8")
        blocks = re.findall(r"```toml\n(.*?)```", text, re.DOTALL)
        scenes += [it for it in blocks if re.search("^format = ", it, re.MULTILINE)]
    assert len(scenes) > 40
    for scene in scenes:
        validator.validate(tomli.loads(scene))


@pytest.mark.parametrize(
    "mistake",
    [
        'bakground = "#000"',
        'background = "red"',
        'response = "bouncy"',
        "kind.bat.size = [8]",
        "kind.bat.player.sped = 2",
        "sprite = [{ position = 3 }]",
        'rule = [{ when = "step", then = "restart" }]',
        "map = { rows = ['#'], tiles.'#'.solid = 3 }",
    ],
)
def test_the_schema_and_the_loader_refuse_the_same_mistake(
    mistake, validator, tmp_path
):
    scene = f"format = 2\n{mistake}"
    (tmp_path / "scene.toml").write_text(scene)
    assert b"scene.toml:2" in run("check", tmp_path).stderr
    assert not validator.is_valid(tomli.loads(scene))


def test_a_new_project_points_an_editor_to_the_schema(tmp_path):
    spritegate("new", tmp_path)
    first_line = (tmp_path / "scene.toml").read_text(encoding="utf-8").splitlines()[0]
    schema = tmp_path / first_line.removeprefix("#:schema ")
    assert schema.read_bytes() == spritegate("schema")
