//! Groups, rules, and what a game needs.

use serde_json::{Value, json};

use crate::project::*;

const PLAYER: &str = "[[sprite]]\nposition = [0, 0]\nplayer = true\n";
const GOAL: &str = "[goal]\nposition = [600, 400]\nsize = [8, 8]\n";

/// Two sprites meet head on. Gives the hits of that step, and the first one's speed after it.
fn meet(first: &str, second: &str, more: &str) -> (Value, f64) {
    let scene = format!(
        "[[sprite]]\nposition = [100, 100]\nvelocity = [1, 0]\n{first}\n\
         [[sprite]]\nposition = [116, 100]\nvelocity = [-2, 0]\n{second}\n{more}"
    );
    let run = Project::new().run(&scene, 2);
    (run.last()["hits"].clone(), run.velocities()[0][0])
}

#[test]
fn a_rule_overrides_the_scenes_response_either_way_round() {
    let rule =
        |between, response| format!("[[rule]]\nbetween = {between}\nresponse = \"{response}\"");
    let ball = "group = \"balls\"";
    assert_eq!(meet(ball, "", ""), (json!([[0, 1]]), -2.0));
    for between in ["['balls', 'default']", "['default', 'balls']"] {
        assert_eq!(
            meet(ball, "", &rule(between, "reverse")),
            (json!([[0, 1]]), -1.0)
        );
        assert_eq!(
            meet(ball, "", &rule(between, "none")),
            (json!([[0, 1]]), 1.0)
        );
        assert_eq!(meet(ball, "", &rule(between, "ignore")), (json!([]), 1.0));
    }
    assert_eq!(
        meet(ball, "", &rule("['balls', 'balls']", "ignore")),
        (json!([[0, 1]]), -2.0)
    );
}

#[test]
fn hazards_and_pickups_are_touched_but_ignore_each_other() {
    let [hazard, pickup] = ["role = \"hazard\"", "role = \"pickup\""];
    assert_eq!(meet(hazard, "", PLAYER), (json!([[0, 1]]), 1.0));
    assert_eq!(meet(hazard, hazard, PLAYER), (json!([]), 1.0));
    assert_eq!(meet(hazard, pickup, PLAYER), (json!([]), 1.0));
    let rule = "[[rule]]\nbetween = ['hazard', 'hazard']\nresponse = 'elastic'";
    assert_eq!(
        meet(hazard, hazard, &format!("{PLAYER}{rule}")),
        (json!([[0, 1]]), -2.0)
    );
}

#[test]
fn mistakes_in_rules() {
    let project = Project::new();
    let sprite = format!("{PLAYER}group = \"balls\"\n");
    let rule = |group| format!("[[rule]]\nbetween = ['balls', '{group}']\nresponse = 'none'\n");
    project.refuses(
        &(sprite.clone() + &rule("ball")),
        &[":6: rule.between:", "did you mean `balls`"],
    );
    project.refuses(
        &(sprite + &rule("balls").repeat(2)),
        &[":9: rule.between:", "line 6 already"],
    );
}

#[test]
fn mistakes_in_games() {
    let project = Project::new();
    project.refuses(GOAL, &[":1: goal:", "need a player"]);
    project.refuses(
        "[[sprite]]\nposition = [0, 0]\nrole = 'hazard'",
        &["need a player"],
    );
    project.refuses(
        &format!("{PLAYER}{PLAYER}{GOAL}"),
        &[":4: sprite:", "second player"],
    );
    project.refuses(
        &format!("{PLAYER}role = 'pickup'"),
        &[":4: sprite.role:", "cannot be"],
    );
    project.refuses(
        &format!("{PLAYER}{}", GOAL.replace("600", "636")),
        &[":4: goal:", "past the edge"],
    );
    project.refuses(
        &format!("{PLAYER}[[swarm]]\ncount = 1000\nrole = 'pickup'"),
        &["at most 999 pick-ups"],
    );

    let counter = "[[counter]]\nshows = 'deaths'\nposition = [600, 0]\n";
    project.refuses(
        &format!("{PLAYER}{counter}"),
        &[":4: counter:", "nothing to count"],
    );
    project.refuses(
        &format!("{PLAYER}{GOAL}{counter}"),
        &[":9: counter.position:", "x up to 592"],
    );
    project.refuses(
        &format!("{PLAYER}{GOAL}{counter}scale = 3"),
        &["1, 2, 4 or 8"],
    );
}
