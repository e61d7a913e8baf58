//! Mistakes in Tiled maps are refused, but no property or class of another engine is one.

use scene::{Look, ONE, Role, Scene, Solid};

use crate::shared::project::*;
use crate::shared::tiled::{edited, scene};

#[test]
fn a_damaged_object_gives_the_maps_line() {
    edited("objects.tmx", "x=\"112\"", "x=\"NaN\"").refuses(
        &scene("objects.tmx"),
        &["objects.tmx:26: object:", "must be a number"],
    );
}

const SCENE: &str = "format = 2\nmap.file = 'm.tmx'\n";

/// The map has 4×2 cells of 16 pixels, with a solid floor. `tiles` goes in its tileset, and `layers` on line 4.
fn project(tiles: &str, layers: &str) -> Project {
    let project = Project::new();
    project.write_image("tiles.png", [32, 16], |_, _| RED);
    let solid = properties(&["name='solid' value='true'"]);
    project.write(
        "m.tmx",
        format!(
            "<map orientation='orthogonal' width='4' height='2' tilewidth='16' tileheight='16'>
            <tileset firstgid='1' name='t' tilewidth='16' tileheight='16'><image source='tiles.png'/>{tiles}</tileset>
            <layer name='floor'>{solid}<data encoding='csv'>0,0,0,0,1,1,1,1</data></layer>
            {layers}</map>"
        ),
    );
    project
}

fn properties(each: &[&str]) -> String {
    let each: String = each.iter().map(|it| format!("<property {it}/>")).collect();
    format!("<properties>{each}</properties>")
}

fn object(attributes: &str, each: &[&str]) -> String {
    format!("<object {attributes}>{}</object>", properties(each))
}

fn with_objects(objects: &str, more: &str) -> Scene {
    project("", &format!("<objectgroup>{objects}</objectgroup>")).load(&format!("{SCENE}{more}"))
}

#[test]
fn no_value_of_any_property_stops_a_map() {
    let names = "color colour image on_wall group groups immovable role velocity gravity on_edge faces vx vy \
                 speed flip solid one_way front ladder slope type";
    let values = [
        "value='north, 99'",
        "type='int' value='980'",
        "type='float' value='0.0001'",
        "type='bool' value='true'",
        "type='color' value='#ff102030'",
        "type='file' value='m.tmx'",
        "type='object' value='3'",
        "value='hazard'",
    ];
    for name in names.split(' ') {
        for value in values {
            let own = properties(&[&format!("name='{name}' {value}")]);
            let objects = [
                "gid='2' x='100' y='100'",
                "x='130' y='100' width='8' height='8'",
                "x='0' y='200' width='300' height='8'",
                "type='player' x='160' y='100'",
                "type='bat' x='190' y='100'",
            ]
            .map(|attributes| format!("<object {attributes}>{own}</object>"));
            let cells = "<data encoding='csv'>2,0,0,0,0,0,0,0</data>";
            let layers = format!(
                "<group>{own}<layer>{own}{cells}</layer><layer parallaxx='0.5'>{own}{cells}</layer></group>\
                 <objectgroup>{own}{}</objectgroup>",
                objects.concat()
            );
            let tile = format!(
                "{own}<tile id='1'>{own}<objectgroup><object width='16' height='16'>{own}</object></objectgroup></tile>"
            );
            let scene = project(&tile, &layers).load(&format!("{SCENE}kind.bat = {{}}"));
            assert!(scene.has_player(), "{name} {value}");
            assert!(
                scene.sprites.iter().any(|it| it.kind == Some(0)),
                "{name} {value}"
            );
        }
    }
}

#[test]
fn a_property_that_is_ignored_is_named_and_the_others_still_count() {
    for (property, warning) in [
        (
            "name='color' value='#00f'",
            "`color` is ignored: a tile object shows its tile",
        ),
        (
            "name='gravity' value='980'",
            "`gravity` is ignored: 980.0 is too fast",
        ),
        (
            "name='gravty' value='1'",
            "`gravty` is ignored: did you mean `gravity`?",
        ),
        (
            "name='role' value='merchant'",
            "`role` is ignored: \"merchant\" is not one of",
        ),
        ("name='flip' value='true'", "X and Y keys"),
        ("name='velocity' value='3'", "`vx` and `vy`"),
        ("name='speed' value='3'", "for the class `player`"),
        ("name='solid' value='granite'", "neither true nor false"),
    ] {
        let sprite = object("gid='1' x='99' y='99'", &[property, "name='vx' value='2'"]);
        let scene = with_objects(&sprite.repeat(2), "");
        assert_eq!(scene.warnings.len(), 1, "{:?}", scene.warnings);
        assert_mentions(&scene.warnings[0], &["m.tmx:4: ", warning]);
        let sprite = &scene.sprites[0];
        assert_eq!((sprite.velocity, sprite.behaviour.gravity), ([512, 0], 0));
        assert!(matches!(sprite.look, Look::Image { .. }));
    }
    let scenery = object("gid='1' x='99' y='99'", &["name='color' value='teal'"]);
    assert!(with_objects(&scenery, "").sprites.is_empty());

    let tile = format!(
        "<tile id='0'>{}</tile>",
        properties(&["name='slope' value='0, 99'"])
    );
    let warnings = project(&tile, "").load(SCENE).warnings.concat();
    assert_mentions(&warnings, &["tile 0", "two heights from 0 to 16"]);
}

#[test]
fn a_solid_object_is_a_solid_sprite_unless_it_has_a_role() {
    let solid = ["name='solid' value='true'"];
    let objects = object("type='crate' x='99'", &solid) + &object("type='player' x='200'", &solid);
    let scene = with_objects(&objects, "kind.crate = {}");
    let solids: Vec<_> = scene.sprites.iter().map(|it| it.solid).collect();
    assert_eq!(solids, [None, Some(Solid::AllRound)]);
}

#[test]
fn classes_that_make_no_game_do_not_stop_a_map() {
    let player = "<object type='player' x='100' y='50'/>";
    let goal = "<object type='goal' x='0' y='0' width='9' height='9'/>";
    let hazard = "<object type='hazard' x='200' y='50'/>";
    // Each case gives the sprites that are left, and whether it is a game.
    for (objects, sprites, is_game, warning) in [
        (goal.to_owned(), 0, false, "exactly one player"),
        (hazard.to_owned(), 1, false, "is a plain sprite"),
        ([player, goal, goal].concat(), 1, false, "has only one"),
        (
            [player, player, hazard].concat(),
            2,
            true,
            "this player is left out",
        ),
        (
            player.to_owned() + &goal.replace("x='0'", "x='-5'"),
            1,
            false,
            "inside the world",
        ),
        (
            hazard.replace("/>", " width='200' height='8'/>"),
            0,
            false,
            "200×8",
        ),
        (
            player.replace("x='100' y='50'", "x='8' y='16'"),
            1,
            false,
            "moved to (8, 0)",
        ),
        (player.replace("100", "-9000"), 1, false, "moved to (0, 50)"),
    ] {
        let scene = with_objects(&objects, "");
        assert_eq!(
            (scene.sprites.len(), scene.is_game()),
            (sprites, is_game),
            "{objects}"
        );
        assert_mentions(&scene.warnings.concat(), &["m.tmx:4: ", warning]);
    }
    let flag = "<object type='goal' gid='1' x='32' y='16'/>";
    let area = with_objects(&[player, flag].concat(), "").goal.unwrap();
    assert_eq!((area.position, area.size), ([32, 0], [16, 16]));

    let project = project("", &format!("<objectgroup>{player}{goal}</objectgroup>"));
    let levels = project.load(&format!("{SCENE}level = [{{}}, {{}}]"));
    assert!(levels.goal.is_none() && levels.has_player());
    assert!(
        project
            .load("format = 2\nlayer = [{ file = 'm.tmx' }]")
            .sprites
            .is_empty()
    );
}

#[test]
fn a_tileset_may_have_more_classes_than_there_can_be_kinds() {
    let tiles: String = (0..300)
        .map(|id| format!("<tile id='{id}' type='c{id}'/>"))
        .collect();
    let layers = (0..38).map(|layer| {
        let cells: Vec<_> = (1..=8).map(|it| (8 * layer + it).to_string()).collect();
        format!(
            "<layer><data encoding='csv'>{}</data></layer>",
            cells.join(",")
        )
    });
    let project = project(&tiles, &layers.collect::<String>());
    project.write_image("tiles.png", [320, 320], |_, _| RED);
    let scene = project.load(&format!("{SCENE}map.kinds.c299.solid = true"));
    assert!(scene.map().unwrap().cell(3, 0).solid);
}

#[test]
fn an_object_that_is_named_as_a_kind_is_one() {
    let objects = "<object name='bat' x='100'/><object name='bat' type='enemy' x='130' y='1'/>\
        <object name='bat' type='rat' x='160' y='2'/><object name='rat' type='player' x='190' y='3'/>\
        <object name='bat' type='hazard' x='220' y='4'/>";
    let scene = with_objects(objects, "kind = { bat.color = '#f00', rat = {} }");
    let kinds: Vec<_> = scene.sprites.iter().rev().map(|it| it.kind).collect();
    assert_eq!(kinds[..4], [0, 0, 1, 1].map(Some));
    assert!(scene.sprites[1].behaviour.player.is_some());
    assert_eq!(scene.sprites[0].role, Some(Role::Hazard));

    let project = project(
        "",
        "<objectgroup><object name='bat' x='100'/></objectgroup>",
    );
    let old = project.load("map.file = 'm.tmx'\nkind.bat.color = '#f00'");
    assert_eq!(old.sprites[0].look, Look::Fill(0xf00));
}

#[test]
fn an_objects_numbers_are_its_variables() {
    let tile = properties(&["name='Health' value='4'", "name='Speed' value='1'"]);
    let own = [
        "name='Speed' type='float' value='90.5'",
        "name='frame' value='3'",
    ];
    let objects =
        object("gid='2' x='99' y='99'", &own) + &object("type='bat' x='200' y='200'", &[]);
    let scene = project(
        &format!("<tile id='1' type='bat'>{tile}</tile>"),
        &format!("<objectgroup>{objects}</objectgroup>"),
    )
    .load(&format!(
        "{SCENE}kind.bat.variables.health = 2\nvariables.frame = 0
        rule = [{{ when = 'step', for = 'bat', do = 'bat.health += bat.speed' }}]"
    ));
    let values = |slot| [0, 1].map(|number| scene.initial_value(0, slot, 0, number));
    assert_eq!(
        [values(0), values(1)],
        [[2 * ONE, 0], [4 * ONE, 181 * ONE / 2]]
    );
    assert_eq!(
        (scene.kinds[0].variables.len(), &scene.warnings[..]),
        (2, &[][..])
    );
}

#[test]
fn a_sprite_in_the_scene_has_only_its_kinds_variables() {
    let sprite =
        |keys| format!("kind.bat.variables.health = 2\nsprite = [{{ position = [0, 0], {keys} }}]");
    let project = Project::new();
    project.refuses(
        &sprite("kind = 'bat', variables.helth = 1"),
        &[":2:", "did you mean `health`"],
    );
    project.refuses(&sprite("variables.health = 1"), &["give it a `kind`"]);
}
