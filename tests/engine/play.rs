//! Tests `spritegate play` in a real window under Xvfb, with real key presses.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::common::{fail, spritegate, succeed};
use crate::rig::{player, write_png};
use crate::sim_command::read_png;

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Desktop<'a> {
    _server: Running,
    display: String,
    folder: &'a Path,
}

impl<'a> Desktop<'a> {
    fn new(folder: &'a Path) -> Self {
        let arguments = "-displayfd 1 -screen 0 640x480x24 -nolisten tcp -noreset".split(' ');
        let server = Command::new("Xvfb")
            .args(arguments)
            .stdout(Stdio::piped())
            .spawn();
        let mut server = Running(server.expect("Xvfb is needed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap())
            .read_line(&mut number)
            .unwrap();
        let display = format!(":{}", number.trim());
        Self {
            _server: server,
            display,
            folder,
        }
    }

    fn run(&self, line: &str) {
        let (program, arguments) = line.split_once(' ').unwrap();
        succeed(
            Command::new(program)
                .args(arguments.split(' '))
                .env("DISPLAY", &self.display)
                .current_dir(self.folder),
        );
    }

    fn wait_for(&self, color: [u8; 3], wanted: impl Fn(usize) -> bool) {
        self.wait_on_row(100, color, wanted);
    }

    /// Takes screenshots until `wanted` accepts the position of the leftmost pixel of `color` on a row.
    fn wait_on_row(&self, row: usize, color: [u8; 3], wanted: impl Fn(usize) -> bool) {
        for _ in 0..600 {
            self.run("import -silent -window root PNG24:screen.png");
            let (_, data) = read_png(&self.folder.join("screen.png"));
            if data
                .chunks(3)
                .skip(row * 640)
                .take(640)
                .position(|pixel| pixel == color)
                .is_some_and(&wanted)
            {
                return;
            }
            std::thread::sleep(Duration::from_millis(100));
        }
        panic!("the window never showed {color:?} in the right place");
    }
}

const RED: [u8; 3] = [255, 0, 0];
const OUTLINE: [u8; 3] = [0, 255, 255];

fn play_with(engine: &str, reloads: bool) {
    let folder = tempfile::tempdir().unwrap();
    let save = |text: &str| {
        fs::write(folder.path().join("s.toml"), format!("format = 1\n{text}")).unwrap()
    };
    save(&player([500, 100], 4.));
    let desktop = Desktop::new(folder.path());
    let mut command = spritegate();
    command.args(["play", "s.toml", "--record", "keys", "--engine", engine]);
    let mut game = Running(
        command
            .env("DISPLAY", &desktop.display)
            .current_dir(folder.path())
            .spawn()
            .unwrap(),
    );
    desktop.wait_for(RED, |x| x == 500);

    if reloads {
        // The scene names an image before that file exists.
        save("[[sprite]]\nposition = [540, 100]\nplayer = { speed = 4 }\nimage = 'hero.png'");
        std::thread::sleep(Duration::from_millis(600));
        write_png(&folder.path().join("hero.png"), [16, 16], |_, _| {
            Some(0xf00)
        });
        desktop.wait_for(RED, |x| x == 540);
    }

    desktop.run("xdotool mousemove 320 240 keydown Right");
    desktop.wait_for(RED, |x| x == 624);
    desktop.run("xdotool keyup Right keydown h");
    desktop.wait_for(OUTLINE, |x| x == 624);
    desktop.run("xdotool keyup h keydown Escape");
    assert!(game.0.wait().unwrap().success());

    let keys = fs::read_to_string(folder.path().join("keys")).unwrap();
    let steps: u32 = keys
        .lines()
        .map(|line| line.split(' ').next().unwrap().parse::<u32>().unwrap())
        .sum();
    let replay = format!(
        "sim s.toml --engine model --input keys --trace - --frames {}",
        steps + 1
    );
    let trace = succeed(
        spritegate()
            .args(replay.split(' '))
            .current_dir(folder.path()),
    );
    assert!(
        trace.lines().last().unwrap().contains(r#""x":624,"y":100"#),
        "{keys}"
    );
}

#[test]
fn the_model_steers_outlines_reloads_and_records() {
    play_with("model", true);
}

#[test]
fn the_circuit_plays_too() {
    play_with("native", true);
}

const TWO_PADS: &str = "format = 2
variables.presses = 0
sound.beep = { notes = 'A4', loop = true }
rule = [{ when = 'press a', do = ['presses += 1', 'play beep'] }]
sprite = [
    { position = [400, 100], velocity = [1, 0], color = '#f00', on_wall = 'stop' },
    { position = [300, 100], color = '#0f0', player = { speed = 7, pad = 2 } },
]
response = 'ignore'";

/// Plays with the sound device that `alsa` describes, and returns the folder and any complaints.
fn play_with_two_pads(alsa: &str) -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("s.toml"), TWO_PADS).unwrap();
    fs::write(folder.path().join("alsa.conf"), alsa).unwrap();
    let desktop = Desktop::new(folder.path());
    let mut game = Running(
        spritegate()
            .args(["play", "s.toml", "--record", "keys", "--paused"])
            .env("DISPLAY", &desktop.display)
            .env("ALSA_CONFIG_PATH", folder.path().join("alsa.conf"))
            .current_dir(folder.path())
            .stderr(fs::File::create(folder.path().join("errors")).unwrap())
            .spawn()
            .unwrap(),
    );
    let strike = |key: &str| {
        desktop.run(&format!(
            "xdotool keydown {key} sleep 0.15 keyup {key} sleep 0.15"
        ))
    };
    desktop.wait_for(RED, |x| x == 400);
    desktop.run("xdotool mousemove 320 240 keydown space");
    for x in 401..=402 {
        strike("n");
        desktop.wait_for(RED, |at| at == x);
    }

    // The rule has just fired, and so is listed in yellow.
    let has_yellow = || {
        desktop.run("import -silent -window root PNG24:screen.png");
        let (_, data) = read_png(&folder.path().join("screen.png"));
        data.chunks(3).any(|pixel| pixel == [255, 255, 0])
    };
    assert!(!has_yellow());
    strike("v");
    assert!((0..100).any(|_| has_yellow()));

    strike("p");
    desktop.run("xdotool keyup space keydown a");
    desktop.wait_for([0, 255, 0], |x| x == 0);
    desktop.run("xdotool keyup a keydown Escape");
    assert!(game.0.wait().unwrap().success());
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let keys = read("keys");
    assert!(keys.contains(" a\n") && keys.contains(" left2\n"), "{keys}");
    let errors = read("errors");
    (folder, errors)
}

#[test]
fn it_pauses_steps_shows_rules_and_records_both_pads_with_no_speakers() {
    let (_, errors) = play_with_two_pads("");
    assert!(errors.contains("playing without sound"), "{errors}");
}

#[test]
fn sound_reaches_the_speakers() {
    // This sound device writes everything but silence to a file.
    let (folder, errors) = play_with_two_pads(
        r#"pcm.default { type file slave.pcm { type null } file "|tr -d '\\000' > heard" }"#,
    );
    assert_eq!(errors, "");
    assert!(fs::metadata(folder.path().join("heard")).unwrap().len() > 10_000);
}

#[test]
fn without_a_display_it_says_so() {
    let error = fail(
        spritegate()
            .args(["play", "bounce"])
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY"),
    );
    assert!(
        error.contains("no display") && error.contains("sim --gif"),
        "{error}"
    );
}

#[test]
fn an_error_shows_in_the_window_and_the_presses_are_replayed_after_it() {
    let folder = tempfile::tempdir().unwrap();
    let save = |color: &str| {
        let text = format!(
            "format = 2\nvariables.far.keep = true\nkind.hero = {{ player.speed = 8, color = '{color}' }}\n\
             sprite = [{{ kind = 'hero', position = [500, 100] }}]\ntext = [{{ position = [0, 0], text = '{{far}}' }}]\n\
             rule = [{{ when = 'step', for = 'hero', do = 'far = max(far, hero.x)' }}]"
        );
        fs::write(folder.path().join("s.toml"), text).unwrap();
    };
    save("#f00");
    let (desktop, mut command) = (Desktop::new(folder.path()), spritegate());
    command
        .args(["play", "s.toml", "--replay"])
        .env("DISPLAY", &desktop.display);
    let mut game = Running(command.current_dir(folder.path()).spawn().unwrap());
    desktop.wait_for(RED, |x| x == 500);
    desktop.run("xdotool mousemove 320 240 keydown Right");
    desktop.wait_for(RED, |x| x == 624);
    desktop.run("xdotool keyup Right");

    save("no colour");
    desktop.wait_on_row(470, [255, 102, 102], |_| true);
    save("#0f0");
    desktop.wait_for([0, 255, 0], |x| x == 624);
    desktop.run("xdotool keydown Escape");
    assert!(game.0.wait().unwrap().success());
    assert!(
        fs::read_to_string(folder.path().join("s.save"))
            .unwrap()
            .contains("far = 624")
    );
}
