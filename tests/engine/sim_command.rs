//! Tests `spritegate sim` as a user runs it.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::common::{fail, spritegate, succeed};
use crate::rig::{player, sprite};

pub fn sim(folder: &Path, arguments: &str) -> Command {
    let mut command = spritegate();
    command
        .current_dir(folder)
        .arg("sim")
        .args(arguments.split(' '));
    command
}

pub fn folder_with(scene: &str) -> tempfile::TempDir {
    let folder = tempfile::Builder::new()
        .prefix("mes scènes ")
        .tempdir()
        .unwrap();
    fs::write(folder.path().join("s.toml"), format!("format = 1\n{scene}")).unwrap();
    folder
}

pub fn read_png(path: &Path) -> (png::OutputInfo, Vec<u8>) {
    let mut reader = png::Decoder::new(std::io::Cursor::new(fs::read(path).unwrap()))
        .read_info()
        .unwrap();
    let mut data = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut data).unwrap(), data)
}

#[test]
fn the_native_engine_needs_no_tools_and_writes_every_output() {
    let folder = folder_with(
        &(sprite([100., 100.], [1., -0.5], "color = '#f80'") + &sprite([116., 100.], [0., 0.], "")),
    );
    let at = |name: &str| folder.path().join(name);
    let outputs = "--png out/a.png --gif a.gif --trace a.jsonl --vcd a.vcd --wav a.wav";
    succeed(
        sim(folder.path(), &format!("s.toml --frames 2 {outputs}"))
            .env("PATH", "")
            .env("SPRITEGATE_CACHE", at("cache")),
    );

    let trace = fs::read_to_string(at("a.jsonl")).unwrap();
    assert_eq!(
        trace.lines().nth(1).unwrap(),
        r#"{"frame":1,"sprites":[{"x":101,"y":99,"vx":0,"vy":-0.5},{"x":116,"y":100,"vx":1,"vy":0}],"hits":[[0,1]],"overflow":false,"collisions":1,"led":true,"audio":true}"#
    );

    let (info, data) = read_png(&at("out/a.png"));
    assert_eq!((info.width, info.height), (640, 480));
    assert_eq!(data[3 * (99 * 640 + 100)..][..6], [0, 0, 0, 0xff, 0x88, 0]);

    let gif = gif::DecodeOptions::new()
        .read_info(fs::File::open(at("a.gif")).unwrap())
        .unwrap();
    assert_eq!(gif.into_iter().count(), 2);

    let samples: Vec<i16> = hound::WavReader::open(at("a.wav"))
        .unwrap()
        .samples()
        .map(Result::unwrap)
        .collect();
    let rises = |frame: &[i16]| frame.windows(2).filter(|pair| pair[1] > pair[0]).count();
    assert_eq!(samples.chunks(525).map(rises).collect::<Vec<_>>(), [0, 17]);

    let mut parser = vcd::Parser::new(std::io::BufReader::new(
        fs::File::open(at("a.vcd")).unwrap(),
    ));
    let hsync = parser
        .parse_header()
        .unwrap()
        .find_var(&["engine", "hsync"])
        .unwrap()
        .code;
    let pulses = parser.filter(|command| {
        *command.as_ref().unwrap() == vcd::Command::ChangeScalar(hsync, vcd::Value::V0)
    });
    assert_eq!(pulses.count(), 2 * 525);
}

#[test]
fn the_first_line_of_an_input_file_governs_step_one() {
    let folder = folder_with(&player([100, 100], 2.));
    let text = "2 right\r\n\r\n# a comment\r\n1  Up\tleft \r\n1 none\r\n1 down";
    let utf16: Vec<u8> = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf16] {
        fs::write(folder.path().join("keys"), bytes).unwrap();
        let trace = succeed(&mut sim(
            folder.path(),
            "s.toml --engine model --frames 7 --input keys --trace -",
        ));
        let place = |line: &str| {
            let sprite = &serde_json::from_str::<serde_json::Value>(line).unwrap()["sprites"][0];
            [&sprite["x"], &sprite["y"]].map(|at| at.as_u64().unwrap())
        };
        let path: Vec<_> = trace.lines().map(place).collect();
        assert_eq!(
            path,
            [
                [100, 100],
                [102, 100],
                [104, 100],
                [102, 98],
                [102, 98],
                [102, 100],
                [102, 100]
            ]
        );
    }
}

#[test]
fn a_refused_run_says_why_and_writes_nothing() {
    let folder = folder_with(&player([100, 100], 2.));
    fs::write(folder.path().join("typo"), "1 up\n3 rihgt\n").unwrap();
    fs::write(folder.path().join("swapped"), "up 3\n").unwrap();
    let cases = [
        ("--input typo", "typo:2: \"rihgt\" is not a button"),
        (
            "--input swapped",
            "swapped:1: \"up\" is not a number of steps",
        ),
        ("--input missing", "cannot read the input file missing"),
        ("--frames 0", "0 is not in 1..="),
        ("--gif .", "is a folder"),
        ("--gif typo/a.gif", "cannot write"),
        ("--gif a.png", "already read or written"),
        ("--trace ./s.toml", "already read or written"),
        ("--engine verilator", "verilator"),
    ];
    for (arguments, reason) in cases {
        let error =
            fail(sim(folder.path(), &format!("s.toml --png a.png {arguments}")).env("PATH", ""));
        assert!(error.contains(reason), "{arguments}: {error}");
        assert_eq!(
            fs::read_dir(folder.path()).unwrap().count(),
            3,
            "{arguments}"
        );
    }
}

#[test]
fn a_terminal_shows_progress_on_every_engine() {
    let folder = folder_with(&player([100, 100], 2.));
    for engine in ["native", "verilator", "model", "rust-hdl"] {
        // `script` gives the command a terminal. When that hangs up, the command must end, even under
        // `nohup`.
        let line = format!(
            "exec env --default-signal \"$SPRITEGATE\" sim s.toml --frames 900000 --engine {engine}"
        );
        let mut terminal = Command::new("script")
            .args(["--quiet", "--command", &line, "/dev/null"])
            .env("SPRITEGATE", spritegate().get_program())
            .env("TERM", "xterm")
            .current_dir(folder.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("`script` is needed");
        let screen = BufReader::new(terminal.stdout.take().unwrap()).split(b'\r');
        let updates = screen.map(|line| String::from_utf8_lossy(&line.unwrap()).into_owned());
        let bars = updates
            .filter(|line| line.contains(" of 900000, "))
            .take(3)
            .count();
        terminal.kill().and_then(|()| terminal.wait()).unwrap();
        assert_eq!(bars, 3, "{engine}");
    }
}

#[test]
fn a_run_that_is_killed_leaves_the_old_file_and_nothing_else() {
    let folder = folder_with(&player([100, 100], 2.));
    fs::write(folder.path().join("a.jsonl"), "old").unwrap();
    let mut run = sim(
        folder.path(),
        "s.toml --frames 1000000 --engine model --trace a.jsonl",
    )
    .spawn()
    .unwrap();
    std::thread::sleep(std::time::Duration::from_millis(500));
    run.kill().and_then(|()| run.wait()).unwrap();
    assert_eq!(
        fs::read_to_string(folder.path().join("a.jsonl")).unwrap(),
        "old"
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

fn check(scene: &str) -> String {
    let folder = folder_with(scene);
    crate::rig::write_png(&folder.path().join("clear.png"), [4, 4], |_, _| None);
    let output = spritegate()
        .arg("check")
        .arg(folder.path().join("s.toml"))
        .output()
        .unwrap();
    assert!(output.status.success());
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn check_warns_of_what_would_surprise_and_not_of_its_near_miss() {
    let paddle = |response: &str| {
        format!("response = '{response}'\n")
            + &sprite([0., 0.], [1., 0.], "immovable = true")
            + &sprite([50., 0.], [0., 0.], "")
    };
    let hazard = |x: f64| player([100, 100], 1.) + &sprite([x, 100.], [0., 0.], "role = 'hazard'");
    let look = |keys: &str| sprite([0., 0.], [0., 0.], keys);
    let cases = [
        (
            paddle("reverse"),
            paddle("elastic"),
            "can run through sprite 1",
        ),
        (hazard(85.), hazard(84.), "starts on sprite 1"),
        (
            look("image = 'clear.png'"),
            look(""),
            "clear.png is invisible",
        ),
    ];
    for (surprising, harmless, warning) in cases {
        assert!(check(&surprising).contains(warning), "{warning}");
        let report = check(&harmless);
        // A paddle may have to stop at a sprite that it squeezes, which takes the placer.
        let overflows = !report.contains("overflow: impossible") && !report.contains("placing:");
        assert!(!report.contains("warning") && !overflows, "{report}");
    }
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(fail(spritegate().arg("boards").stdout(writer)), "");
}

#[test]
fn a_full_standard_output_is_an_error_and_no_file_is_left() {
    let folder = folder_with(&player([100, 100], 2.));
    let full = || fs::File::options().write(true).open("/dev/full").unwrap();
    assert!(fail(spritegate().arg("boards").stdout(full())).contains("No space left"));
    for trace in ["-", "/dev/full"] {
        let mut run = sim(
            folder.path(),
            &format!("s.toml --engine model --frames 1 --png a.png --trace {trace}"),
        );
        assert!(fail(run.stdout(full())).contains("No space left"));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_trace_takes_its_turn_in_a_redirected_output() {
    let folder = folder_with(&player([100, 100], 2.));
    for name in ["-", "/dev/stdout"] {
        let mut log = fs::File::create(folder.path().join("log")).unwrap();
        writeln!(log, "before").unwrap();
        let mut run = sim(
            folder.path(),
            &format!("s.toml --engine model --frames 1 --trace {name}"),
        );
        succeed(run.stdout(log.try_clone().unwrap()));
        writeln!(log, "after").unwrap();
        let text = fs::read_to_string(folder.path().join("log")).unwrap();
        assert!(
            text.starts_with("before\n{\"frame\":0,") && text.ends_with("}\nafter\n"),
            "{text}"
        );
    }
}

#[test]
fn a_game_starts_where_it_is_told_and_keeps_what_it_saves() {
    let folder = folder_with(
        "variables = { lives = 3, row = [1, 2], best = { keep = true } }
        level = [{}, {}]
        rule = [{ when = 'start', do = 'best += lives * level' }]",
    );
    let run = |options: &str| {
        sim(
            folder.path(),
            &format!("s.toml --frames 2 --trace - {options}"),
        )
    };
    let trace = succeed(&mut run(
        "--level 2 --set lives=2*2 --set row[1]=9 --save a.save --board icebreaker --engine native",
    ));
    assert!(
        trace.contains(r#""best":8"#) && trace.contains(r#""row":[1,9]"#),
        "{trace}"
    );
    assert!(succeed(&mut run("--engine model")).contains(r#""best":3"#));
    assert!(succeed(&mut run("--engine model --save a.save")).contains(r#""best":11"#));

    fs::write(folder.path().join("bad.save"), "best: 3").unwrap();
    for (options, remedy) in [
        ("--level 3", "from 1 to 2"),
        ("--set live=1", "did you mean `lives`"),
        ("--set row[2]=1", "from 0 to 1"),
        ("--save bad.save", "delete it to start afresh"),
        ("--save s.toml", "not a saved game"),
        ("--board icebreaker --engine model", "--engine native"),
    ] {
        let error = fail(&mut run(options));
        assert!(error.contains(remedy), "{error}");
    }
    assert_eq!(
        fs::read(folder.path().join("bad.save")).unwrap(),
        b"best: 3"
    );
}
