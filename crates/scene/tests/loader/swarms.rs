//! Mistakes in swarms are refused.

use crate::shared::project::*;

#[test]
fn mistakes_in_swarms() {
    let project = Project::new();
    project.refuses(
        "[[swarm]]\ncount = 1000000000",
        &[":2: swarm.count:", "1 to 8192"],
    );
    project.refuses(
        &"[[swarm]]\ncount = 4400\n".repeat(2),
        &[":4: swarm.count:", "8800 sprites"],
    );
    project.refuses(
        "[[swarm]]\ncount = 1\nspeed = [2, 1]",
        &[":3: swarm.speed:", "swap"],
    );
    project.refuses("[[swarm]]\ncount = 1\nspeed = [-1, 1]", &["0 or more"]);
    let area = |side| {
        format!("[[swarm]]\ncount = 1\narea = {{ position = [0, 0], size = [{side}, {side}] }}\n")
    };
    project.refuses(&area(15), &[":3: swarm.area:", "no room"]);
    project.refuses(
        &(area(20) + "[map]\nrows = ['#']\ntiles.'#'.solid = true"),
        &["no room"],
    );
}
