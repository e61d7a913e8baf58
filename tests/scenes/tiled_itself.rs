//! Random maps, against what Tiled's own `tmxrasterizer` draws, and in the JSON that Tiled writes.

use std::process::Command;

use image::RgbaImage;

use crate::common::succeed;
use crate::project::*;
use crate::random_map::{MARK, RandomMap};

/// Half a step of four bits, and a little for Tiled's rounding as it blends.
const TOLERANCE: u8 = 8 + 3;

fn run(project: &Project, program: &str, arguments: &str) {
    let mut command = Command::new(program);
    command
        .args(arguments.split(' '))
        .current_dir(project.path("."));
    succeed(
        command
            .env("QT_QPA_PLATFORM", "offscreen")
            .env("HOME", project.path("."))
            .env("XDG_RUNTIME_DIR", project.path(".")),
    );
}

/// Where the two first differ.
fn difference(ours: &Picture, theirs: &RgbaImage, [width, height]: [u32; 2]) -> Option<String> {
    let (left, top, _) = theirs
        .enumerate_pixels()
        .find(|(.., pixel)| pixel.0 == MARK)
        .unwrap();
    let mut places = (0..height.min(480)).flat_map(|y| (0..width.min(640)).map(move |x| (x, y)));
    places.find_map(|(x, y)| {
        let [color @ .., alpha] = theirs.get_pixel(left + x, top + y).0;
        let expected = color.map(|it| (u16::from(it) * u16::from(alpha) / 255) as u8);
        let [_, drawn @ ..] = ours.at(x as usize, y as usize).to_be_bytes();
        let differs = drawn
            .iter()
            .zip(expected)
            .any(|(ours, theirs)| ours.abs_diff(theirs) > TOLERANCE);
        differs.then(|| format!("({x}, {y}) is {drawn:?}, and in Tiled {expected:?}"))
    })
}

#[test]
fn random_maps_look_as_they_do_in_tiled() {
    let count = std::env::var("MAPS").map_or(40, |count| count.parse().unwrap());
    let (mut wrong, mut reduced) = (Vec::new(), 0);
    for seed in 0..count {
        let project = Project::new();
        let size = RandomMap::write(&project, seed);
        run(
            &project,
            "tmxrasterizer",
            "--no-smoothing map.tmx tiled.png",
        );
        let theirs = image::open(project.path("tiled.png")).unwrap().into_rgba8();
        let scene = "format = 2\nmap.file = 'map.tmx'";
        let ours = project.picture(scene);
        match difference(&ours, &theirs, size) {
            Some(_) if project.warnings(scene).contains("colours") => reduced += 1,
            Some(difference) => wrong.push(format!("map {seed}: {difference}")),
            None => {}
        }
        if seed % 4 == 0 {
            run(&project, "tiled", "--export-map json map.tmx map.tmj");
            assert!(
                project.picture(&scene.replace("tmx", "tmj")) == ours,
                "map {seed} in JSON"
            );
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(reduced <= count / 10, "{reduced} maps had too many colours");
}

#[test]
fn translucent_layers_and_sprites_look_as_they_do_in_tiled() {
    let project = Project::new();
    let colors = [
        [255, 0, 0, 255],
        [0, 255, 0, 255],
        [0, 0, 255, 255],
        [255, 255, 255, 255],
    ];
    let tiles = RgbaImage::from_fn(64, 16, |x, _| image::Rgba(colors[x as usize / 16]));
    tiles.save(project.path("tiles.png")).unwrap();
    let layer = |keys: &str, cells: &str| {
        format!(
            "<layer name='l' width='4' height='1' {keys}><data encoding='csv'>{cells}</data></layer>"
        )
    };
    let far = layer("opacity='0.5' parallaxx='0.5'", "0,2,2,0");
    let map = format!(
        "<map version='1.8' orientation='orthogonal' width='4' height='1' tilewidth='16' tileheight='16'>\
             <tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='4' columns='4'>\
             <image source='tiles.png' width='64' height='16'/></tileset>{}{far}\
             <objectgroup opacity='0.75'><object id='1' type='ghost' gid='3' x='22' y='16' width='16' height='16'/></objectgroup>{}</map>",
        layer("", "1,1,1,1"),
        layer("opacity='0.25'", "0,0,4,4")
    );
    project.write("map.tmx", map);
    run(
        &project,
        "tmxrasterizer",
        "--no-smoothing map.tmx tiled.png",
    );
    let scene = "format = 2\nkind.ghost = {}\nmap.file = 'map.tmx'";
    let (ours, theirs) = (
        project.picture(scene),
        image::open(project.path("tiled.png")).unwrap().into_rgba8(),
    );
    assert_eq!(project.warnings(scene), "");
    for x in 0..64 {
        let [_, drawn @ ..] = ours.at(x as usize, 8).to_be_bytes();
        // Each of three blends rounds to four bits.
        let is_near = drawn
            .iter()
            .zip(theirs.get_pixel(x, 8).0)
            .all(|(ours, theirs)| ours.abs_diff(theirs) <= 17);
        assert!(
            is_near,
            "{x}: {drawn:?}, and in Tiled {:?}",
            theirs.get_pixel(x, 8)
        );
    }
}
