//! Tests sound on the circuit by its spectrum. The rig also compares every sample with the model's.

use std::fs;

use compile::{Plan, configure, configure_as};
use spritegate::Scene;
use spritegate::sim::{Backend, Frame, Pads, Simulation};

use crate::audio::*;
use crate::random_game::{RandomGame, random_pads};
use crate::rig::{each_planned_frame, frames, game, game_in, pads};

fn streaming() -> Plan {
    Plan {
        streams: true,
        ..Plan::default()
    }
}

fn run(scene: &Scene, presses: &str) -> Vec<Frame> {
    frames(scene, Backend::Native, &pads(presses))
}

fn with_files(toml: &str, files: &[(&str, Vec<u8>)]) -> Scene {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    game_in(toml, folder.path())
}

fn tone(name: &'static str, hertz: f64, seconds: f64) -> (&'static str, Vec<u8>) {
    (name, wav(22_050, seconds, sine(hertz)))
}

/// Returns the strongest frequency within an octave of `near`, as a key.
fn key_heard(frames: &[Frame], near: u8) -> f64 {
    let (samples, keys) = (heard(frames), (-120..=120).map(|it| f64::from(it) / 10.0));
    let strength = |step: &f64| amplitude(&samples, hertz(near) * (step / 12.0).exp2()) as u64;
    f64::from(near) + keys.max_by_key(strength).unwrap()
}

fn peak(frame: &Frame) -> i16 {
    // A frame's first scanlines still have the loudness of the frame before.
    frame.samples()[50..]
        .iter()
        .map(|it| it.saturating_abs())
        .max()
        .unwrap()
}

#[test]
fn eight_voices_sound_at_once_and_an_effect_leaves_the_music_playing() {
    let names = ["C5", "D5", "E5", "F5", "G5", "A5", "B5"];
    let effect = |note| format!("sound.{note} = {{ notes = '{note}:2', volume = 4 }}\n");
    let toml = names.map(effect).concat()
        + &format!(
            "sound.late = {{ notes = 'C6:4', volume = 4 }}
            sound.music = {{ notes = 'A4', wave = 'triangle', loop = true }}
            rule = [
                {{ when = 'start', do = {:?} }},
                {{ when = 'start', do = ['play late', 'play music'] }},
                {{ when = 'press b', do = 'stop music' }},
            ]",
            names.map(|it| format!("play {it}"))
        );
    let frames = run(&game(&toml), "26 none, 3 b");
    let keys = [69, 72, 74, 76, 77, 79, 81, 83, 84];
    let sounding = |range: std::ops::Range<usize>| -> Vec<u8> {
        let samples = heard(&frames[range]);
        (keys
            .into_iter()
            .filter(|&key| amplitude(&samples, hertz(key)) > 1200.0))
        .collect()
    };
    assert_eq!(sounding(1..13), keys[..8]);
    assert_eq!(sounding(13..25), [69, 84], "the ninth has waited");
    assert_eq!([0, 28].map(|frame| peak(&frames[frame])), [0, 0]);
}

#[test]
fn two_samples_play_beside_six_parts_and_a_third_takes_the_voice_of_one_that_does_not_loop() {
    let chord = [48, 53, 57, 62, 66, 71].map(|key| note(0, key, 0, 4 * BEAT));
    let scene = with_files(
        "sound.chord = { file = 'chord.mid', volume = 3 }
        sound.engine = { file = 'engine.wav', loop = true, volume = 4 }
        sound.horn = { file = 'horn.wav', volume = 4 }
        sound.bell = { file = 'bell.wav', volume = 4 }
        rule = [
            { when = 'start', do = ['play chord', 'play engine', 'play horn'] },
            { when = 'press a', do = 'play bell' },
            { when = 'press b', do = ['stop chord', 'stop engine'] },
        ]",
        &[
            ("chord.mid", midi(vec![chord.concat()])),
            tone("engine.wav", 1000.0, 0.02),
            tone("horn.wav", 1600.0, 1.0),
            tone("bell.wav", 2300.0, 0.2),
        ],
    );
    let frames = run(&scene, "12 none, 14 a, 3 b");
    let wanted = [48, 53, 57, 62, 66, 71].map(hertz);
    let sounding = |range: std::ops::Range<usize>| {
        let samples = heard(&frames[range]);
        assert!(wanted.iter().all(|&it| amplitude(&samples, it) > 900.0));
        [1000.0, 1600.0, 2300.0].map(|it| amplitude(&samples, it) > 6000.0)
    };
    assert_eq!(sounding(1..13), [true, true, false]);
    assert_eq!(sounding(13..25), [true, false, true]);
    assert_eq!(peak(&frames[28]), 0);
}

#[test]
fn the_keys_of_a_note_shape_its_loudness_harmonics_and_pitch() {
    let scene = game(
        "sound.swell = { notes = 'A5:2', volume = 12, envelope = { attack = 2, decay = 3, sustain = 0.5, release = 3 } }
        sound.thin = { notes = 'A4', duty = 0.25 }
        sound.dive = { notes = 'A6:3', slide = -60 }
        sound.sing = { notes = 'A6:5', vibrato = { depth = 2, rate = 5, delay = 3 } }
        rule = [
            { when = 'start', do = 'play swell' },
            { when = 'press a', do = 'play thin' },
            { when = 'press b', do = 'play dive' },
            { when = 'press up', do = ['stop dive', 'play sing'] },
        ]",
    );
    let frames = run(&scene, "13 none, 7 a, 12 b, 28 up");
    let loudness: Vec<_> = frames[1..14].iter().map(|it| peak(it) / 15 / 32).collect();
    assert_eq!(loudness, [4, 8, 12, 10, 8, 6, 6, 6, 6, 6, 6, 3, 0]);

    // The harmonics of a pulse that is high for a quarter of the time are |sin(nπ/4)| / n.
    let thin = heard(&frames[14..20]);
    for (harmonic, expected) in [(2.0, 0.707), (3.0, 0.333), (4.0, 0.0)] {
        let share = amplitude(&thin, 440.0 * harmonic) / amplitude(&thin, 440.0);
        assert!((share - expected).abs() < 0.02, "{harmonic}: {share}");
    }

    let sung = [
        (0, 93.0),
        (3, 93.0),
        (6, 95.0),
        (12, 91.0),
        (18, 95.0),
        (24, 91.0),
    ];
    let dived = [(0, 93.0), (5, 88.0), (11, 82.0)];
    for (start, keys) in [(21, &dived[..]), (33, &sung[..])] {
        for &(age, key) in keys {
            let found = key_heard(&frames[start + age..][..1], 90);
            assert!((found - key).abs() < 0.15, "{found} at {start} + {age}");
        }
    }
}

/// Returns the frames in which a scene's sound comes out of silence.
fn onsets(frames: impl Iterator<Item = Frame>) -> Vec<usize> {
    let sounds: Vec<_> = frames.map(|it| peak(&it) > 0).collect();
    (1..sounds.len())
        .filter(|&at| sounds[at] && !sounds[at - 1])
        .collect()
}

/// A beat at 280 is 12.857 frames. Each loop strikes on the beat, so one that drifted would add onsets.
#[test]
fn loops_of_different_lengths_keep_exact_time() {
    let beats = |count| "C5:1/4 -:3/4 ".repeat(count);
    let drums = (0..5).flat_map(|beat| note(9, 42, beat * BEAT, 1));
    let scene = with_files(
        &format!(
            "sound.eight = {{ notes = '{}', tempo = 280, loop = true }}
            sound.three = {{ notes = '{}', tempo = 280, loop = true }}
            sound.seven = {{ notes = '{}', tempo = 280, loop = true }}
            sound.half = {{ notes = 'G4:1/8 -:7/8', tempo = 140, loop = true }}
            sound.five = {{ file = 'five.mid', loop = true }}
            rule = [{{ when = 'start', do = ['play eight', 'play three', 'play seven', 'play half', 'play five'] }}]",
            beats(8),
            beats(3),
            beats(7)
        ),
        &[("five.mid", midi(vec![vec![tempo(0, 280.0)], drums.collect()]))],
    );
    let on_time = |beats| -> Vec<_> {
        let frame = |beat| 1 + (f64::from(beat) * 3600.0 / 280.0).round() as usize;
        (0..beats).map(frame).collect()
    };
    assert_eq!(onsets(run(&scene, "110 none").into_iter()), on_time(9));
    let mut model = Simulation::new(&scene, Backend::Model).unwrap();
    let frames = (0..2700).map(|_| model.next_frame_with(Pads::default()).unwrap());
    assert_eq!(onsets(frames), on_time(210));
}

#[test]
fn repeated_phrases_are_stored_once_and_played_in_order() {
    let (verse, chorus) = ("C5 E5 G5 E5 - D5 F5 A5 ", "G4 B4 D5 B4 G5 - ");
    let song = [verse, "C7 ", verse, chorus, chorus, "B6 A6 ", verse].concat();
    let scene = |rounds| {
        game(&format!(
            "sound.once = {{ notes = '{song}', tempo = 3600 }}
            sound.again = {{ notes = '{}', tempo = 3600, wave = 'triangle', loop = true }}
            rule = [{{ when = 'start', do = ['play once', 'play again'] }}, {{ when = 'press a', do = 'stop again' }}]",
            song.repeat(rounds)
        ))
    };
    let words = |rounds| {
        configure(&scene(rounds))
            .unwrap()
            .music
            .unwrap()
            .words
            .len()
    };
    assert!(words(21) < words(1) + 20 * 39 / 5, "{}", words(21));
    let frames = run(&scene(2), "82 none, 3 a");
    assert_eq!([80, 84].map(|at| peak(&frames[at]) > 0), [true, false]);
}

#[test]
fn random_sounds_are_those_of_the_model_from_the_chip_and_from_the_flash() {
    let (mut streamed, mut heard) = (0, 0);
    for seed in 0..6 {
        let (scene, text) = RandomGame::concert(seed);
        let plan = [Plan::default(), streaming()][seed as usize % 2];
        println!("{text}");
        let presses = random_pads(seed, 24);
        let frames = each_planned_frame(&scene, plan, &presses);
        heard += frames.filter(|it| peak(it) > 0).count();
        streamed += usize::from(configure_as(&scene, plan).unwrap().stream().is_some());
    }
    assert!(streamed > 1 && heard > 60, "{streamed}, {heard}");
}

/// The long sample puts the short one across a page of the memory, and across one of the flash.
#[test]
fn a_sample_plays_on_into_the_next_page() {
    for plan in [Plan::default(), streaming()] {
        let scene = |padding: f64| {
            with_files(
                "sound = { long.file = 'long.wav', short.file = 'short.wav' }
                rule = [{ when = 'start', do = 'play short' }]",
                &[
                    ("long.wav", wav(15_750, padding / 15_750.0, |_| 0.0)),
                    ("short.wav", wav(15_750, 1000.0 / 15_750.0, sine(700.0))),
                ],
            )
        };
        // The short sample has 250 words, and should start 100 before word 32,768.
        let music = configure(&scene(131_072.0)).unwrap().music.unwrap();
        let before = usize::from(!plan.streams) * (music.words.len() - 32_768 - 250);
        let scene = scene(4.0 * (32_668 - before) as f64);
        let frames: Vec<_> = each_planned_frame(&scene, plan, &pads("5 none")).collect();
        assert!(amplitude(&heard(&frames[3..4]), 700.0) > 15_000.0);
    }
}

fn game_with_everything(keeps: bool) -> Scene {
    with_files(
        &format!(
            "variables.best = {{ value = 5, keep = {keeps} }}
            sound.engine = {{ file = 'engine.wav', loop = true }}
            sound.beat = {{ notes = 'C7 -:3', tempo = 3600, loop = true, volume = 15 }}
            rule = [
                {{ when = 'start', if = 'level == 1', do = ['play engine', 'play beat'] }},
                {{ when = 'press a', do = 'best += 1' }},
                {{ when = 'press b', do = 'goto 2' }},
            ]
            level = [
                {{ map = {{ rows = ['x'], tiles.x.color = '#f00' }} }},
                {{ map = {{ rows = [' x'], tiles.x.color = '#f00' }} }},
            ]"
        ),
        &[tone("engine.wav", 450.0, 4.0 / 60.0)],
    )
}

#[test]
fn samples_share_the_flash_with_the_levels() {
    let plan = Plan {
        compact: true,
        layers: true,
        ..streaming()
    };
    let scene = game_with_everything(false);
    assert!(
        configure_as(&scene, plan)
            .unwrap()
            .flash_image
            .unwrap()
            .reloads
    );
    let frames: Vec<_> = each_planned_frame(&scene, plan, &pads("3 none, 5 b")).collect();
    assert_eq!(frames[7].state.level(), 2);
    assert!(amplitude(&heard(&frames[6..]), 450.0) > 15_000.0);
}

/// The flash answers no read while it saves. The sound then holds its level, and goes on from where it was.
#[test]
fn a_save_delays_the_sound_but_spoils_neither() {
    let plan = Plan {
        compact: true,
        layers: true,
        saves: true,
        ..streaming()
    };
    let scene = game_with_everything(true);
    let play = |mut simulation: Simulation, presses: &str| {
        let mut next = |held| simulation.next_frame_with(held).unwrap();
        let frames: Vec<_> = pads(presses).into_iter().map(&mut next).collect();
        (frames, simulation)
    };
    // The level is loaded while the flash is being erased.
    let presses = "2 none, 1 a, 1 b, 16 none";
    let (frames, circuit) = play(Simulation::planned(&scene, plan).unwrap(), presses);
    let (expected, _) = play(Simulation::new(&scene, Backend::Model).unwrap(), presses);
    assert!(
        frames
            .iter()
            .zip(&expected)
            .all(|it| it.0.state == it.1.state)
    );
    let [mut found, mut expected] = [frames, expected].map(|it| heard(&it));
    assert!(found != expected);
    found.dedup();
    expected.dedup();
    let strayed = found.iter().zip(&expected).position(|it| it.0 != it.1);
    assert_eq!(strayed, None);
    assert!(found.len() > expected.len() * 3 / 4);

    let contents = circuit.flash().unwrap().contents.clone();
    let again = Simulation::with_flash(&scene, plan, contents).unwrap();
    assert_eq!(play(again, "1 none").0[0].state.variable("best"), Some(6.0));
}

/// This scene has the most parts and every feature, and all its sounds start in one step.
#[test]
fn the_most_sounds_start_together_and_keep_up() {
    let sound = |number: usize| {
        let note = |at: usize| format!("{}{} ", ["C", "F#", "A"][at % 3], 2 + (at + number) % 7);
        let notes: String = (0..21).map(note).collect();
        let (wave, loops) = (["square", "triangle", "noise"][number % 3], number > 24);
        let keys = "tempo = 1100, volume = 15, vibrato = 1, envelope = { attack = 1, release = 1 }";
        format!(
            "sound.s{number} = {{ notes = '{notes}', wave = '{wave}', loop = {loops}, {keys} }}\n"
        )
    };
    let plays: Vec<_> = (0..32).map(|number| format!("play s{number}")).collect();
    let chord = [50, 55, 60, 64, 69].map(|key| note(0, key, 0, BEAT / 4));
    let scene = with_files(
        &format!(
            "{}sound.s28 = {{ file = 'chord.mid' }}
            sound.s29 = {{ file = 'chord.mid' }}
            sound.s30 = {{ file = 'a.wav', volume = 15 }}
            sound.s31 = {{ file = 'a.wav', volume = 15, loop = true }}
            variables.best = {{ value = 0, keep = true }}
            rule = [{{ when = 'start', do = {plays:?} }}, {{ when = 'press a', do = 'best += 1' }}]",
            (0..28).map(sound).collect::<String>()
        ),
        &[("chord.mid", midi(vec![chord.concat()])), tone("a.wav", 300.0, 0.1)],
    );
    let plan = Plan {
        saves: true,
        ..streaming()
    };
    assert_eq!(configure_as(&scene, plan).unwrap().music.unwrap().parts, 40);
    let frames: Vec<_> = each_planned_frame(&scene, plan, &pads("14 none")).collect();
    assert!(frames[1..].iter().all(|it| peak(it) > 0));
    assert!(heard(&frames).contains(&(1023 * 32)), "it is clipped");
}

/// The samples fill a memory that is long enough to be written as constants in the Verilog.
#[test]
#[ignore = "slow: `make replays` runs it"]
fn verilator_plays_a_long_sample_and_a_tune() {
    let scene = with_files(
        "sound = { tune.file = 'a.mid', long.file = 'long.wav', short.file = 'short.wav' }
        rule = [{ when = 'start', do = ['play tune', 'play long', 'play short'] }]",
        &[
            ("a.mid", midi(vec![note(0, 69, 0, BEAT).to_vec()])),
            tone("long.wav", 1000.0, 8.0),
            tone("short.wav", 1600.0, 0.2),
        ],
    );
    let samples = heard(&frames(&scene, Backend::Verilator, &pads("7 none"))[1..]);
    assert!(
        [440.0, 1000.0, 1600.0]
            .iter()
            .all(|&it| amplitude(&samples, it) > 3000.0)
    );
}
