//! WAV and MIDI files as people save them, judged by what the model then plays.

use spritegate::Scene;
use spritegate::sim::{Backend, Frame, Pads, Simulation};

use crate::audio::*;
use crate::project::*;

const PLAY: &str = "format = 2\nrule = [{ when = 'start', do = 'play it' }]\n";
/// A sample's loudest level is this, at the default volume.
const PEAK: f64 = 8.0 * 64.0 * 32.0;

fn scene_with(keys: &str) -> String {
    format!("{PLAY}[sound.it]\nfile = 'sound'\n{keys}")
}

fn load(file: &[u8], keys: &str) -> Scene {
    let project = Project::new();
    project.write("sound", file);
    Scene::parse(&scene_with(keys), project.folder.path()).unwrap_or_else(|it| panic!("{it:#}"))
}

/// Returns the frames from the one in which the sound starts.
fn play(scene: &Scene, frames: usize) -> Vec<Frame> {
    let mut model = Simulation::new(scene, Backend::Model).unwrap();
    let frames = (0..=frames).map(|_| model.next_frame_with(Pads::default()).unwrap());
    frames.skip(1).collect()
}

/// Returns the amplitude of a sine wave with the same power.
fn overall_amplitude(samples: &[i16]) -> f64 {
    let energy: f64 = samples.iter().map(|&it| f64::from(it).powi(2)).sum();
    (2.0 * energy / samples.len() as f64).sqrt()
}

/// Returns a tenth of a second of A4, with each level written by `encode`.
fn levels<T: IntoIterator<Item = u8>>(rate: u32, encode: impl FnMut(f64) -> T) -> Vec<u8> {
    let times = (0..rate / 10).map(|at| f64::from(at) / f64::from(rate));
    times.map(sine(440.0)).flat_map(encode).collect()
}

fn integer(level: f64, bytes: usize) -> Vec<u8> {
    ((level * 2e9) as i32).to_le_bytes()[4 - bytes..].to_vec()
}

fn plain(format: Vec<u8>, data: &[u8]) -> Vec<u8> {
    riff(&[chunk("fmt ", &format), chunk("data", data)])
}

pub fn extensible(channels: u16) -> Vec<u8> {
    let header = format(0xfffe, channels, 48_000, [3 * channels, 24]);
    let guid = b"\x01\0\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71";
    let data = levels(48_000, |it| integer(it, 3).repeat(channels.into()));
    plain(
        [&header[..], &[22, 0, 24, 0, 0, 0, 0, 0], guid].concat(),
        &data,
    )
}

/// Each block starts from a level in its header. Its codes are 0 and 8 in turn, which stay there.
pub fn ima_adpcm() -> Vec<u8> {
    let block = |level| [integer(level, 2), vec![0, 0], vec![0x80; 4]].concat();
    let header = [format(0x11, 1, 9 * 16_000, [8, 4]), vec![2, 0, 9, 0]].concat();
    plain(header, &levels(16_000, block))
}

/// Its blocks hold their levels likewise, in two channels. The last one is cut short.
pub fn ms_adpcm() -> Vec<u8> {
    let block = |level| {
        [
            vec![0, 0, 16, 0, 16, 0],
            integer(level, 2).repeat(4),
            vec![0; 2],
        ]
        .concat()
    };
    let header = [format(2, 2, 4 * 16_000, [16, 4]), vec![32, 0], vec![0; 32]].concat();
    let data = levels(16_000, block);
    plain(header, &data[..data.len() - 1])
}

fn mu_law(level: f64) -> [u8; 1] {
    let size = (level.abs() * 32_000.0) as u32 + 132;
    let exponent = size.ilog2() - 7;
    [!(u32::from(level < 0.0) << 7 | exponent << 4 | size >> (exponent + 3) & 15) as u8]
}

fn wav_files() -> Vec<(&'static str, Vec<u8>)> {
    let pcm = |rate, bytes: u16, bits| {
        let data = levels(rate, |it| integer(it, bytes.into()));
        plain(format(1, 1, rate, [bytes, bits]), &data)
    };
    let header = chunk("fmt ", &format(1, 1, 22_050, [2, 16]));
    let data = chunk("data", &levels(22_050, |it| integer(it, 2)));
    let with_lengths = |length: [u8; 4]| {
        let mut file = riff(&[header.clone(), data.clone()]);
        file[4..8].copy_from_slice(&length);
        file[40..44].copy_from_slice(&length);
        file
    };
    let (odd, list) = (
        chunk("bext", b"odd"),
        chunk("LIST", b"INFOINAM\xff\xff\0\0"),
    );
    let unsigned = levels(11_025, |it| [(128.0 + 127.0 * it) as u8]);
    let left = levels(44_100, |it| [integer(it, 2), vec![0; 2]].concat());
    let floats = levels(96_000, |it| (3.0 * it as f32).to_le_bytes());
    let doubles = levels(32_000, f64::to_le_bytes);
    vec![
        ("8 bits", plain(format(1, 1, 11_025, [1, 8]), &unsigned)),
        ("12 bits", pcm(8000, 2, 12)),
        ("the engine's rate", pcm(15_750, 2, 16)),
        ("24 bits", pcm(192_000, 3, 24)),
        ("24 bits in 32", pcm(48_000, 4, 24)),
        ("32 bits", pcm(44_101, 4, 32)),
        ("quiet", wav(44_100, 0.1, |it| sine(440.0)(it) / 10.0)),
        ("left only", plain(format(1, 2, 44_100, [4, 16]), &left)),
        ("loud floats", plain(format(3, 1, 96_000, [4, 32]), &floats)),
        ("doubles", plain(format(3, 1, 32_000, [8, 64]), &doubles)),
        (
            "µ-law",
            plain(format(7, 1, 8000, [1, 8]), &levels(8000, mu_law)),
        ),
        ("extensible", extensible(6)),
        ("many channels", extensible(40)),
        ("IMA ADPCM", ima_adpcm()),
        ("Microsoft ADPCM", ms_adpcm()),
        (
            "odd chunks",
            riff(&[
                odd.clone(),
                header.clone(),
                list.clone(),
                data.clone(),
                list,
            ]),
        ),
        (
            "no padding",
            riff(&[header.clone(), odd[..11].to_vec(), data.clone()]),
        ),
        ("format last", riff(&[data.clone(), header.clone()])),
        ("from a pipe", with_lengths([0xff; 4])),
        ("never closed", with_lengths([0; 4])),
        (
            "cut short",
            riff(&[header.clone(), data.clone()])[..4449].to_vec(),
        ),
        ("RF64", [b"RF64", &with_lengths([0xff; 4])[4..]].concat()),
    ]
}

#[test]
fn any_ordinary_wav_file_plays_at_its_pitch_for_its_length() {
    for (name, file) in wav_files() {
        let samples = heard(&play(&load(&file, ""), 7));
        let (tone, all) = (
            amplitude(&samples[..3150], 440.0),
            overall_amplitude(&samples[..3150]),
        );
        assert!((0.9..1.02).contains(&(tone / PEAK)), "{name}: {tone}");
        assert!(
            (all / tone - 1.0).abs() < 0.01,
            "{name}: {all} beside {tone}"
        );
        let length = samples.iter().rposition(|&it| it != 0).unwrap();
        assert!(length.abs_diff(3150) < 10, "{name}: {length}");
    }
}

#[test]
fn compression_keeps_noise_far_below_a_tone_and_nothing_aliases() {
    // Each frequency has a whole number of periods in the loop, whose seam is therefore measured too.
    let played = |hertz| {
        let scene = load(&wav(44_100, 0.1, sine(hertz)), "loop = true");
        heard(&play(&scene, 13)[1..])
    };
    for (hertz, decibels) in [(220.0, 36.0), (1000.0, 24.0), (3000.0, 14.0)] {
        let samples = played(hertz);
        let (tone, all) = (amplitude(&samples, hertz), overall_amplitude(&samples));
        let found = -10.0 * ((all / tone).powi(2) - 1.0).abs().log10();
        println!("{hertz} Hz: {found:.1} dB");
        assert!(
            found > decibels && tone > 0.8 * PEAK,
            "{hertz} Hz: {found} dB, at {tone}"
        );
    }
    assert!(overall_amplitude(&played(10_000.0)) < PEAK / 100.0);
}

/// Returns those of `keys` that sound in these frames.
fn sounding(frames: &[Frame], keys: &[u8]) -> Vec<u8> {
    let samples = heard(frames);
    let is_heard = |&key: &u8| amplitude(&samples, hertz(key)) > 2000.0;
    keys.iter().copied().filter(is_heard).collect()
}

pub fn band() -> Vec<u8> {
    let named = |name: &str, notes: Vec<[Event; 2]>| {
        let name = [&[0xff, 3, name.len() as u8], name.as_bytes()].concat();
        [vec![(0, name)], notes.concat()].concat()
    };
    let beats = |channel, keys: &[u8]| -> Vec<_> {
        let each = |beat| {
            keys.iter()
                .map(move |&key| note(channel, key, beat * BEAT, BEAT))
        };
        (0..4).flat_map(each).collect()
    };
    midi(vec![
        vec![tempo(0, 240.0)],
        named("Organ", beats(2, &[57, 60, 64, 67, 71])),
        named("Flute", beats(0, &[81])),
        named("Unison", beats(4, &[81])),
        named("Bass", beats(1, &[41])),
        named("Kit", beats(9, &[38, 42])),
        named("Triangle", vec![note(3, 100, BEAT, 4)]),
    ])
}

#[test]
fn a_midi_file_keeps_its_melody_bass_and_drums_and_says_what_it_leaves_out() {
    let keys = [41, 57, 64, 67, 71, 81];
    let scene = load(&band(), "voices = 3");
    let frames = play(&scene, 15);
    assert_eq!(sounding(&frames[8..], &keys), [41, 81]);
    // Only the drum has anything between the harmonics of those two.
    let hiss = |frames: &[Frame]| {
        let between = (0..20).map(|it| amplitude(&heard(frames), 1200.0 + 50.0 * f64::from(it)));
        between.sum::<f64>()
    };
    assert!(hiss(&frames[..3]) > 4.0 * hiss(&frames[9..12]));
    let losses = "leaves out all of `Organ` (channel 3), 4 of the 8 notes of `Kit` (channel 10), all of `Triangle`";
    assert_mentions(&scene.warnings.concat(), &["sound: ", "3 `voices`", losses]);
    assert_eq!(sounding(&play(&load(&band(), ""), 15)[8..], &keys), keys);
}

#[test]
fn a_midi_file_follows_its_tempo_changes_and_its_pedal() {
    let pedal = |tick, value| (tick, vec![0xb0, 64, value]);
    let scale = [(72, BEAT), (76, BEAT), (79, BEAT), (84, 1)]
        .into_iter()
        .zip(0..);
    let mut notes: Vec<_> =
        (scale.flat_map(|((key, ticks), at)| note(0, key, at * BEAT, ticks))).collect();
    notes.extend([pedal(3 * BEAT, 127), pedal(4 * BEAT, 0)]);
    let file = midi(vec![vec![tempo(0, 600.0), tempo(2 * BEAT, 300.0)], notes]);
    let wrapped = chunk("RIFF", &[b"RMID", &chunk("data", &file)[..]].concat());
    for (file, keys, frames_a_beat) in [(&file, "", 6), (&wrapped, "tempo = 1200", 3)] {
        let scene = load(file, keys);
        assert_eq!(scene.warnings, [""; 0]);
        let frames = play(&scene, 7 * frames_a_beat);
        let beats = frames
            .chunks(frames_a_beat)
            .map(|it| sounding(it, &[72, 76, 79, 84]));
        let expected: [&[u8]; 7] = [&[72], &[76], &[79], &[79], &[84], &[84], &[]];
        assert_eq!(beats.collect::<Vec<_>>(), expected);
    }
}

/// The tempo comes after the first note, in a later track, and the last note ends a tick late.
#[test]
fn a_midi_loop_ends_on_its_beat() {
    let notes = [note(0, 72, 0, BEAT), note(0, 79, BEAT, BEAT + 1)].concat();
    let scene = load(
        &midi(vec![notes, vec![tempo(0, 90.0)]]),
        "loop = true\ntempo = 600",
    );
    let frames = play(&scene, 24);
    let beats: Vec<_> = frames.chunks(6).map(|it| sounding(it, &[72, 79])).collect();
    assert_eq!(beats, [[72], [79], [72], [79]]);
}

#[test]
fn a_melody_that_passes_between_instruments_needs_one_voice() {
    let tracks = (0..12).map(|it| note(it % 9, 60 + it, u32::from(it) * BEAT, BEAT).to_vec());
    let scene = load(&midi(tracks.collect()), "voices = 1\ntempo = 900");
    assert_eq!(scene.warnings, [""; 0]);
    assert_eq!(sounding(&play(&scene, 48)[44..], &[60, 71]), [71]);
}

#[test]
fn a_file_that_cannot_be_played_is_refused_with_its_cause() {
    let (project, tone) = (Project::new(), wav(8000, 0.1, sine(440.0)));
    let mut too_fast = band();
    too_fast[12] = 0x80;
    let cases: [(&[u8], &str, &str); _] = [
        (b"hello", "", "unknown format"),
        (b"", "", "it is empty"),
        (b"OggS\0\x02", "", "an Ogg file; export it"),
        (&tone[..30], "", "does not give its format"),
        (&tone[..44], "", "holds no sound"),
        (
            &plain(format(0x55, 1, 8000, [1, 0]), &[0; 9]),
            "",
            "compressed in a way",
        ),
        (
            &plain(format(1, 0, 8000, [2, 16]), &[0; 9]),
            "",
            "0 channels",
        ),
        (&plain(format(1, 1, 1, [2, 16]), &[0; 9]), "", "at 1 Hz"),
        (
            &plain(format(0x11, 2, 8000, [3, 4]), &[0; 9]),
            "",
            "not supported",
        ),
        (
            &plain(format(1, 1, 1000, [1, 8]), &[0; 241_000]),
            "",
            "240 seconds in all",
        ),
        (&tone, "vibrato = 1", "plays as it was recorded"),
        (&tone, "notes = 'C4'", "either `notes` or a `file`"),
        (&midi(vec![vec![tempo(0, 90.0)]]), "", "no notes"),
        (
            &midi(vec![note(0, 60, 0xfff_ffff, 1).to_vec()]),
            "",
            "30 minutes",
        ),
        (&band()[..9], "", "damaged"),
        (&too_fast, "", "damaged"),
        (&band(), "voices = 9", "from 1 to 8"),
        (&band(), "duty = 25", "from 0.125 to 0.875"),
        (&band(), "envelope = [1, 2, 0.5, 3]", "as in { attack ="),
    ];
    for (file, keys, problem) in cases {
        project.write("sound", file);
        project.refuses(&scene_with(keys), &["game.toml:", "sound.it.", problem]);
    }
}

#[test]
fn long_samples_go_to_the_flash_of_a_board_that_has_one() {
    let project = Project::new();
    project.write("game.toml", scene_with(""));
    let check = |board| {
        project
            .command(&["check", "game.toml", "--board", board])
            .output()
            .unwrap()
    };
    let said = |board| String::from_utf8(check(board).stdout).unwrap();
    project.write("sound", wav(8000, 0.2, sine(440.0)));
    assert!(said("icebreaker").contains("board:") && !said("icebreaker").contains("samples:"));

    project.write("sound", wav(8000, 4.0, sine(440.0)));
    assert_mentions(
        &said("icebreaker"),
        &["samples:  31500 bytes of top.bin from 0x20000"],
    );
    let refusal = String::from_utf8(check("go-board").stderr).unwrap();
    assert_mentions(
        &refusal,
        &["for sounds", "its board file has no `flash_pins`"],
    );
}
