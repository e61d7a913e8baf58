//! Mistakes in format 2: rules that are damaged at random, and the warnings of `check`.

use std::path::Path;

use compile::configure;
use fastrand::Rng;
use spritegate::Scene;

use crate::project::{Project, assert_mentions};
use crate::shared::language::{GAME, with_rule};

#[test]
fn each_limit_is_allowed_and_one_more_is_not() {
    let numbered = |count, line: &str| -> String {
        (0..count)
            .map(|n| line.replace('#', &format!("{n}")))
            .collect()
    };
    let scenes: [(usize, &dyn Fn(usize) -> String); 9] = [
        (32, &|n| numbered(n, "kind.k# = {}\n")),
        (128, &|n| numbered(n, "function.f#.do = 'return 1'\n")),
        (254, &|n| {
            format!("variables.v = {{ length = {n}, keep = true }}")
        }),
        (16, &|n| {
            format!(
                "rule = [{{ when = 'step', do = '''{}{}''' }}]",
                "if paused\n".repeat(n),
                "end\n".repeat(n)
            )
        }),
        (1024, &|n| numbered(n, "variables.v# = 0\n")),
        (32, &|n| numbered(n, "kind.k.variables.v# = 0\n")),
        (1024, &|n| {
            numbered(n, "[[rule]]\nwhen = 'step'\ndo = 'paused = #'\n")
        }),
        (48, &|n| {
            numbered(n, "[[text]]\nposition = [#, 0]\ntext = 'x'\n")
        }),
        (16, &|n| {
            format!(
                "rule = [{{ when = 'step', do = 'paused = {}1{}' }}]",
                "(".repeat(n),
                ")".repeat(n)
            )
        }),
    ];
    for (limit, scene) in scenes {
        let [allowed, too_many] = [limit, limit + 1].map(|n| format!("format = 2\n{}", scene(n)));
        Project::new().run(&allowed, 2);
        Project::new().refuses(&too_many, &["game.toml:", &format!("at most {limit}")]);
    }
    let map = |format, columns, rows| {
        format!(
            "format = {format}\nmap.rows = {:?}",
            vec![" ".repeat(columns); rows]
        )
    };
    Project::new().run(&map(2, 2048, 32), 1);
    Project::new().refuses(&map(2, 2049, 1), &["16384 pixels"]);
    Project::new().refuses(&map(2, 1025, 513), &["2048×1024", "1048576 cells"]);
    Project::new().run(&map(1, 129, 1), 1);
    let long = format!("score = {}1", "-".repeat(100_000));
    Project::new().refuses(&with_rule("step", &long), &["the limit is 500"]);
}

#[test]
fn any_rule_is_compiled_or_refused_with_a_line() {
    let words: Vec<_> = "ball brick ghost coin score other new paused camera wall left top . . x vy \
        health age hits touches from above or and not ( ) ) , = += -= == < * / - + 0 1 2 0.5 .5 1e9 \
        131072 99999999999999999999 remove respawn becomes shows spawn at play blip stop restart goto \
        count( random( solid( min( abs( every step start press a if else end for in .. let i return break row [ ] % *= tile( \
        empty twice( sin( say \"x{score}\" frame \n \n # é \u{0} ! {"
        .split(' ')
        .collect();
    let seeds = [
        [
            "step",
            "row [ score ] % 2 == twice( 1 )",
            "let k = 1 \n for i in 0 .. 3 \n if tile( i , k ) == coin \n break \n else \n row [ i ] *= k \n end \n end",
        ],
        [
            "ball hits brick or coin from above",
            "count( coin ) > 1 and not ball . x",
            "remove other",
        ],
        [
            "every 2",
            "solid( 1 , score ) or random( 2 )",
            "spawn brick at ball . x * 2 , - 1",
        ],
        [
            "press a or start",
            "min( score , 1 ) == paused",
            "ball . vy += ( score + 1 ) / 2",
        ],
    ];
    let scene = GAME.replace("score = 0", "score = 0, row = [1, 2]")
        + "function.twice = { takes = 'n', do = 'return 2 * n' }\n";
    let (mut rng, mut compiled) = (Rng::with_seed(13), 0);
    for _ in 0..6000 {
        let mut parts = rng
            .choice(seeds)
            .unwrap()
            .map(|text| text.split(' ').collect::<Vec<_>>());
        for _ in 0..rng.usize(1..4) {
            let part = &mut parts[rng.usize(..3)];
            let start = rng.usize(..=part.len());
            let end = part.len().min(start + rng.usize(..2));
            part.splice(
                start..end,
                rng.choice(&words).copied().filter(|_| rng.u8(..5) > 0),
            );
        }
        let [when, condition, action] = parts.map(|part| serde_json::json!(part.join(" ")));
        let toml = format!("{scene}[[rule]]\nwhen = {when}\nif = {condition}\ndo = {action}\n");
        match Scene::parse(&toml, Path::new(".")) {
            Ok(scene) => compiled += usize::from(configure(&scene).is_ok()),
            Err(error) => assert!(error.to_string().starts_with("scene:1"), "{error}\n{toml}"),
        }
    }
    assert!(compiled > 200, "{compiled}");
}

#[test]
fn the_costliest_rule_is_named_by_the_error_and_comes_first_in_the_table() {
    let scene = |rounds| {
        format!(
            "format = 2\nvariables.n = 0\nrule = [\n{{ when = 'step', do = 'n += 1' }},\n\
             {{ name = 'sum', when = 'every 9', do = ['for i in 0..{rounds}', 'n += i * n', 'end'] }}]"
        )
    };
    let project = Project::new();
    project.write("game.toml", scene(60_000));
    let error = crate::common::fail(&mut project.command(&["check", "game.toml"]));
    assert_mentions(&error, &["The costliest are:\n  `sum` (game.toml:5"]);
    project.write("game.toml", scene(100));
    let report = crate::common::succeed(&mut project.command(&["check", "game.toml", "--rules"]));
    let (_, table) = report.split_once("instructions  of each rule").unwrap();
    let rows: Vec<_> = table.lines().skip(1).take(2).collect();
    assert!(
        rows[0].ends_with("line 5: sum") && rows[1].ends_with("line 4: step"),
        "{table}"
    );
}

fn warnings(toml: &str, more: &[&str]) -> String {
    let project = Project::new();
    project.write("game.toml", toml);
    let output = project
        .command(&["check", "game.toml"])
        .args(more)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn check_warns_of_rules_that_can_never_fire() {
    for (rule, reason) in [
        ("when = 'ball hits ghost'", "never a `ghost`"),
        ("when = 'ball hits ball'", "only one `ball`"),
        ("when = 'brick hits brick'", "neither of them ever moves"),
        ("when = 'ball hits key'", "never has that tile"),
        ("when = 'ball hits wall'", "no tile is solid"),
        ("when = 'brick hits top'", "never moves along Y"),
        (
            "when = 'step'\nif = 'score == 3 and ball.x'",
            "always false",
        ),
        ("when = 'coin_taker hits coin'", "never a `coin_taker`"),
        ("when = 'ball touches bottom'", "line 13 has removed"),
    ] {
        let earlier = "[[rule]]\nwhen = 'ball hits bottom'\ndo = ['score = 5', 'remove ball']";
        let scene = format!(
            "{GAME}kind.coin_taker = {{}}\nresponse = 'none'\n{earlier}\n[[rule]]\n{rule}\ndo = 'play blip'"
        );
        assert_mentions(
            &warnings(&scene, &[]),
            &["game.toml:16:", "can never fire", reason],
        );
    }
    let chain = "rule = [
        { when = 'ghost hits key', do = 'score = 3' },
        { when = 'ball hits coin', do = ['coin becomes key', 'spawn ghost at 0, 0'] },
        { when = 'step', for = 'brick', if = 'score == 3 and brick.health', do = 'play blip' },
    ]";
    assert_eq!(warnings(&format!("{GAME}{chain}"), &[]), "");
    let ledges = with_rule("ball hits wall", "restart").replace("kind = 'coin'", "solid = 'top'");
    assert!(!warnings(&ledges, &[]).contains("never fire"));
}

#[test]
fn check_warns_of_what_is_never_used_or_cannot_be_played() {
    let unused = warnings(&with_rule("ball hits brick", "score += 1"), &[]);
    assert_mentions(
        &unused,
        &[
            ":2: nothing reads `score`",
            ":4: nothing reads `health`",
            ":6: nothing plays `blip`",
        ],
    );
    let dash = with_rule("press a", "ball.vx = 5").replace("velocity = [1, 1]", "player = true");
    assert_mentions(&warnings(&dash, &[]), &[":11: the buttons set `ball.vx`"]);
    assert_mentions(
        &warnings(&with_rule("step", "camera.x += 1"), &[]),
        &["cannot move"],
    );
    let wide = GAME.replace("rows = 'o'", &format!("rows = '{}'", "o".repeat(81)));
    assert_mentions(&warnings(&wide, &[]), &["nothing moves the camera"]);
    let pair = |second| {
        format!(
            "sprite = [{{ position = [0, 0], player = true }}, {{ position = [50, 0], {second} }}]\n"
        )
    };
    assert_mentions(&warnings(&pair("role = 'pickup'"), &[]), &["no [goal]"]);
    assert_mentions(
        &warnings(&pair("player = true"), &[]),
        &["sprites 0 and 1", "one pad"],
    );

    let two_pads = format!("format = 2\n{}", pair("player = { pad = 2, axis = 'y' }"));
    assert_eq!(warnings(&two_pads, &["--board", "icebreaker-gamepad"]), "");
    let board = ["--board", "icebreaker"];
    assert_mentions(&warnings(&two_pads, &board), &["no button for `up2 down2`"]);
    let key_aliases = "buttons = { up2 = 'left', down2 = 'left+right' }";
    assert_eq!(warnings(&(two_pads + key_aliases), &board), "");
}

#[test]
fn check_counts_only_sprites_that_can_share_a_line_and_names_memories_plainly() {
    let line = |velocity: &str| {
        let project = Project::new();
        let rows = ["bbbbbbbbbbbbbbbbbbbb"; 15];
        project.write(
            "game.toml",
            format!(
                "format = 2\nkind.brick = {{ immovable = true, velocity = {velocity} }}\n\
                 map = {{ tile_size = 32, rows = {rows:?}, tiles.b.sprite = 'brick' }}"
            ),
        );
        crate::common::succeed(&mut project.command(&["check", "game.toml"]))
    };
    assert_mentions(&line("[1, 0]"), &["line:     100 of 784"]);
    assert_mentions(&line("[0, 1]"), &["line:     1200 of 784", "share a line"]);

    let report = crate::common::succeed(&mut Project::new().command(&["check", "invaders"]));
    assert_mentions(&report, &[": sprite images\n", ": rules\n", "rules:    "]);
    assert!(
        !report.contains('.') && !report.contains("host"),
        "{report}"
    );
}
