//! What format 2 takes from a Tiled map beyond its tiles.

use serde_json::json;

use crate::project::*;

const SCENE: &str = "format = 2\nresponse = 'ignore'\nmap.file = 'level.tmx'\n";

/// A map of 64×2 cells. Its tiles are red, green and blue, and the blue one turns red after two steps.
fn project(layers: &str) -> Project {
    let project = Project::new();
    project.write_image("tiles.png", [48, 16], |x, _| {
        [RED, GREEN, BLUE][x as usize / 16]
    });
    project.write(
        "level.tmx",
        format!(
            r#"<map version="1.10" orientation="orthogonal" width="64" height="2" tilewidth="16" tileheight="16">
             <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="3" columns="3">
              <image source="tiles.png" width="48" height="16"/>
              <tile id="1" type="coin"/>
              <tile id="2"><animation><frame tileid="2" duration="33"/><frame tileid="0" duration="17"/></animation></tile>
             </tileset>{layers}</map>"#
        ),
    );
    project
}

/// A layer that starts with these tiles.
fn tiles(attributes: &str, first: &[u8]) -> String {
    let cells: Vec<_> = (0..128)
        .map(|at| first.get(at).unwrap_or(&0).to_string())
        .collect();
    let cells = cells.join(",");
    format!(
        r#"<layer name="l" width="64" height="2" {attributes}><data encoding="csv">{cells}</data></layer>"#
    )
}

fn objects(objects: &str) -> String {
    format!(r#"<objectgroup name="o" draworder="index">{objects}</objectgroup>"#)
}

fn sprite(x: usize, color: &str) -> String {
    format!(
        r#"<object x="{x}" y="0" width="16" height="16"><properties><property name="color" value="{color}"/></properties></object>"#
    )
}

/// The colours of the top line, on the circuit, in the last of `frames`.
fn top_line<const N: usize>(
    project: &Project,
    more: &str,
    frames: usize,
    at: [usize; N],
) -> [u32; N] {
    project.write("game.toml", format!("{SCENE}{more}"));
    let picture = project.simulate("game.toml", "native", frames, &[]).picture;
    at.map(|x| picture.at(x, 0))
}

#[test]
fn everything_is_stacked_as_in_tiled() {
    let sprites = objects(&(sprite(8, "#fff") + &sprite(20, "#00f")));
    let project = project(&(tiles("", &[1, 1, 1]) + &sprites + &tiles("", &[0, 0, 2])));
    assert_eq!(
        top_line(&project, "", 1, [7, 8, 20, 32]),
        [RED, WHITE, BLUE, GREEN]
    );
}

#[test]
fn layers_have_offsets_and_parallax_through_their_groups() {
    let sky = r#"<imagelayer name="s" parallaxx="0" repeatx="1"><image source="tiles.png" width="48" height="16"/></imagelayer>"#;
    let inner = tiles(r#"offsetx="100" parallaxx="0.5""#, &[2]);
    let project = project(&format!(
        r#"{sky}<group offsetx="3" parallaxx="0.5">{inner}</group>"#
    ));
    let line = top_line(
        &project,
        "camera.position = [10, 0]",
        1,
        [100, 101, 32, 624],
    );
    assert_eq!(line, [RED, GREEN, BLUE, RED]);
}

#[test]
fn tiles_are_animated_with_each_frames_own_time() {
    let project = project(&tiles("", &[3]));
    let colors = [1, 2, 3, 4].map(|frames| top_line(&project, "", frames, [0])[0]);
    assert_eq!(colors, [BLUE, BLUE, RED, BLUE]);
}

#[test]
fn a_removed_tile_leaves_what_other_layers_show_in_its_cell() {
    let project = project(&(tiles("", &[0, 1]) + &tiles("", &[0, 2, 2])));
    let eater = "kind.eater = { size = [4, 4] }
        sprite = [{ kind = 'eater', position = [20, 8] }]
        rule = [{ when = 'eater touches coin', do = 'remove coin' }]";
    assert_eq!(top_line(&project, eater, 1, [16, 32]), [GREEN, GREEN]);
    assert_eq!(top_line(&project, eater, 2, [16, 32]), [RED, GREEN]);
}

#[test]
fn objects_with_no_part_to_play_are_markers_walls_and_scenery() {
    let project = project(&objects(
        r#"<object x="0" y="0" width="9" height="9"><ellipse/></object>
        <object x="64" y="0" width="32" height="32"><properties><property name="solid" type="bool" value="true"/></properties></object>
        <object gid="1" x="203" y="100" width="150" height="100"/>"#,
    ));
    let runner = "sprite = [{ position = [20, 8], velocity = [7, 0], on_wall = 'stop' }]";
    let line = top_line(&project, runner, 1, [4, 70, 202, 203, 352, 353]);
    assert_eq!(line, [BLACK, BLACK, BLACK, RED, RED, BLACK]);
    let run = project.run(&format!("{SCENE}{runner}"), 9);
    assert_eq!(
        run.last()["sprites"],
        json!([{ "x": 48, "y": 8, "vx": 0, "vy": 0 }])
    );
}
