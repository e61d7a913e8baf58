//! A scene runs right up to each limit, and is refused beyond it.

use crate::project::Project;
use crate::shared::errors::{EVERY_KEY, SPRITE};

#[test]
fn a_sprite_may_touch_a_solid_edge_but_not_cross_it() {
    let project = Project::new();
    assert_eq!(
        project
            .run("[[sprite]]\nposition = [624, 464]", 1)
            .positions(),
        [[624, 464]]
    );
    for position in ["[625, 0]", "[0, 465]", "[-1, 0]", "[700, 0]"] {
        project.refuses(
            &format!("[[sprite]]\nname = \"ball\"\nposition = {position}"),
            &[
                ":3: sprite.position:",
                "\"ball\"",
                "solid edge",
                "0 to 624",
                "edges = \"wrap\"",
            ],
        );
    }
    let wrapping = "edges = \"wrap\"\n[[sprite]]\nposition = ";
    assert_eq!(
        project.run(&format!("{wrapping}[-4, 1023]"), 1).positions(),
        [[1020, 1023]]
    );
    project.refuses(&format!("{wrapping}[1024, 0]"), &["-1023 to 1023"]);
}

#[test]
fn too_many_of_something() {
    let project = Project::new();
    project.refuses(
        &SPRITE.repeat(8193),
        &[":16385:", "8193 sprites", "limit is 8192"],
    );
    let many = |count, key: fn(usize) -> String| {
        (0..count)
            .map(|n| format!("{SPRITE}{}\n", key(n)))
            .collect::<String>()
    };
    let group = |n| format!("group = \"g{n}\"");
    assert_eq!(project.run(&many(64, group), 1).positions().len(), 64);
    project.refuses(
        &many(65, group),
        &[":195: sprite.group:", "65 groups", "limit is 64"],
    );
}

#[test]
fn the_scene_that_the_loaders_tests_damage_is_valid() {
    assert_eq!(Project::new().run(EVERY_KEY, 1).positions().len(), 4);
}
