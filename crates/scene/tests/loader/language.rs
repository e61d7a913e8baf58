//! An error in a rule of format 2 names the word at fault.

use crate::shared::language::{GAME, with_rule};
use crate::shared::project::*;

#[test]
fn an_error_gives_the_line_the_word_and_what_was_meant() {
    let project = Project::new();
    for (when, word, meant) in [
        ("bal hits brick", "bal", "ball"),
        ("ball hit brick", "hit", "hits"),
        ("ball hits botom", "botom", "bottom"),
        ("ball hits brick from abov", "abov", "above"),
        ("press strat", "strat", "start"),
        ("evry 5", "evry", "every"),
    ] {
        let parts = [
            "game.toml:11:",
            &format!("`{word}`"),
            &format!("did you mean `{meant}`"),
        ];
        project.refuses(&with_rule(when, "restart"), &parts);
    }
    for (action, word, meant) in [
        ("scor += 1", "scor", "score"),
        ("remov brick", "remov", "remove"),
        ("play blp", "blp", "blip"),
        ("brick.helth -= 1", "helth", "health"),
        ("score = randm(3)", "randm", "random"),
        ("score = 1 && 2", "&&", "and"),
        ("score = score = 1", "=", "=="),
        ("score\u{a0}= 2 – 1", "–", "-"),
        ("brick become ball", "become", "becomes"),
    ] {
        let parts = [
            "game.toml:12:",
            &format!("`{word}`"),
            &format!("did you mean `{meant}`"),
        ];
        project.refuses(&with_rule("ball hits brick", action), &parts);
    }
}

#[test]
fn what_the_engine_cannot_do_is_refused_with_a_remedy() {
    let project = Project::new();
    for (action, remedy) in [
        ("score = 0.001", "1/256"),
        ("score = 9000000", "±8388607"),
        ("if score", "add an `end`"),
        ("end", "no `if` or `for` is open"),
        ("for i in 0..score", "min(n, 64)"),
        ("while score < 3", "no `while`"),
        ("let coin = 1", "in use already"),
        ("break", "use `return`"),
        ("score[0] = 1", "not an array"),
        ("let score = 1", "in use already"),
        ("score = (1", "expected `)`"),
        ("score = score ^ 2", "no such operator"),
        ("score = 1 < score < 3", "do not chain"),
        ("score = random(1, 6)", "1 + random(6)"),
        ("remove brick", "for = \"brick\""),
        ("ghost.x = 1", "never a `ghost`"),
        ("new.x = 1", "put `spawn` before"),
        ("remove other", "name a kind"),
        ("ball.age = 0", "not set"),
        ("goto 2", "no level `2`"),
    ] {
        project.refuses(&with_rule("step", action), &["game.toml:12:", remedy]);
    }
    for (line, remedy) in [
        (
            "text = [{ position = [0, 0], text = 'é' }]",
            "printable ASCII",
        ),
        (
            "text = [{ position = [0, 0], text = '{scor}' }]",
            "did you mean `score`",
        ),
        ("text = [{ position = [630, 0], text = 'far' }]", "runs off"),
        ("sound.bad.notes = 'C5 H2'", "`H2` is not a note"),
        ("buttons.a = 'lft+up'", "did you mean `left`"),
        ("function.f.do = 'return f()'", "would call itself"),
        ("scale = 3", "1, 2 or 4"),
        ("camera.follow = 'bal'", "did you mean `ball`"),
        ("camera.position = [8, 0]", "keep x up to 0"),
        ("kind.big.scale = 2", "top of the file"),
        ("kind.hero.player.jump = 3", "gravity"),
        ("kind.cat.chase.kind = 'bal'", "did you mean `ball`"),
    ] {
        project.refuses(&format!("{GAME}{line}"), &["game.toml:10:", remedy]);
    }
}

#[test]
fn an_error_in_a_block_gives_its_own_line() {
    for (opening, line) in [("'''\n", 17), ("\"\"\"\r\n", 17), ("'''", 16)] {
        let block = "# a comment\nif score\n  score = 1 +\n    2\n  scor = 3\nend";
        let rule = format!(
            "[[rule]]\nwhen = 'step'\ndo = {opening}{block}\n{}",
            &opening[..3]
        );
        Project::new().refuses(
            &format!("{GAME}{rule}"),
            &[&format!("game.toml:{line}:"), "`scor`"],
        );
    }
}
