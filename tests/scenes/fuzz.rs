//! Damages a good file of each format at random. The command must give a result or a refusal, in
//! 500 MB. `make fuzz` runs the long one, and also holds each file to 2 s.

use std::fs;
use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::project::*;
use crate::shared::{ldtk, nes};
use crate::{art, aseprite, sound_files, tiled_files};

const NUMBERS: [&str; 16] = [
    "0",
    "1",
    "-1",
    "7",
    "255",
    "256",
    "1023",
    "4096",
    "16384",
    "65535",
    "1048576",
    "2147483648",
    "4294967295",
    "99999999999999999999",
    "0.001",
    "1e308",
];

/// Of a processor's time, for one file. Unless asked for less, it only stops a hang.
pub fn seconds() -> u32 {
    setting("SECONDS_A_FILE").unwrap_or(20) as u32
}

fn setting(name: &str) -> Option<u64> {
    let text = std::env::var(name).ok().filter(|text| !text.is_empty())?;
    Some(
        text.parse()
            .unwrap_or_else(|_| panic!("{name}={text}: give a whole number")),
    )
}

struct Sample {
    /// The file to damage.
    file: &'static str,
    scene: String,
    command: &'static str,
}

/// A folder of good files, and the scene and the command that read each.
fn samples() -> (Project, Vec<Sample>) {
    let project = crate::shared::tiled::project();
    project.write_image("tiles.png", [48, 16], |x, y| x % 4 * 0x44 + y % 2 * RED);
    for name in ["a.png", "a.bmp", "a.jpg"] {
        project.write_rgba(name, [16, 16], |x, y| {
            [x as u8 * 16, 0, y as u8 / 8 * 99, 255]
        });
    }
    let indexed = encode([4, 1], &[0b0001_1011], |png| {
        png.set_color(png::ColorType::Indexed);
        png.set_depth(png::BitDepth::Two);
        png.set_palette(vec![99; 12]);
        png.set_trns(vec![0]);
        png.set_animated(1, 0).unwrap();
    });
    let board =
        include_str!("../../boards/icebreaker.toml").replace("../constraints/icebreaker", "pins");
    let ecp5 = include_str!("../../boards/ulx3s-25f.toml").replace("../constraints/ulx3s", "pins");
    let mut world = ldtk::tagged(
        ldtk::world(&[ldtk::rich_level(), ldtk::rich_level()]),
        &[("Slope", ldtk::SLOPE)],
    );
    world["levels"][1]["layerInstances"].take();
    world["levels"][1]["externalRelPath"] = "w/start.ldtkl".into();
    let files: [(_, Vec<u8>); _] = [
        ("indexed.png", indexed),
        ("a.gif", art::animated_gif()),
        ("tagged.ase", aseprite::tagged()),
        ("indexed.ase", aseprite::indexed()),
        ("tilemap.ase", aseprite::tilemap(0)),
        ("groups.ase", aseprite::groups(true)),
        ("w.ldtk", format!("{world:#}").into()),
        ("w/start.ldtkl", format!("{:#}", ldtk::rich_level()).into()),
        ("tiles.chr", nes::patterns()),
        // Most of the damage should fall on the headers.
        ("pcm.wav", sound_files::extensible(2)[..120].into()),
        ("ima.wav", sound_files::ima_adpcm()[..96].into()),
        ("ms.wav", sound_files::ms_adpcm()[..140].into()),
        ("band.mid", sound_files::band()),
        ("level.pal", nes::PALETTE.into()),
        ("level.rle", nes::packed_nametable()),
        (
            "old.json",
            tiled_files::OLD_JSON.replace("red", "#f00").into(),
        ),
        ("keys.input", "2 right\n# on\n1 up a2\n".into()),
        ("board.toml", board.into()),
        ("ecp5.toml", ecp5.into()),
        (
            "pins.pcf",
            include_str!("../../constraints/icebreaker.pcf").into(),
        ),
        (
            "pins.lpf",
            include_str!("../../constraints/ulx3s.lpf").into(),
        ),
    ];
    for (name, bytes) in files {
        project.write(name, bytes);
    }
    let sample = |file, scene: String| Sample {
        file,
        scene,
        command: "check game.toml",
    };
    let image = |file| {
        sample(
            file,
            format!("format = 2\nsprite = [{{ position = [0, 0], image = '{file}' }}]"),
        )
    };
    let map = |file, map: &str| sample(file, format!("format = 2\nmap.file = '{map}'"));
    let other = |file, command| Sample {
        command,
        ..sample(file, "format = 1".into())
    };
    let mut samples = vec![
        map("maps/spaced.tsx", "maps/csv.tmx"),
        map("maps/lamp.tx", "maps/rich.tmx"),
        sample("w.ldtk", ldtk::RICH_SCENE.into()),
        sample(
            "w/start.ldtkl",
            "format = 2\nlevels = 'w.ldtk'\nkind.bat = {}".into(),
        ),
        sample("maps/objects.tmx", "map.file = 'maps/objects.tmx'".into()),
        sample(
            "game.toml",
            include_str!("../../scenes/starter/scene.toml").into(),
        ),
        sample("game.toml", include_str!("tiled/rich.toml").into()),
        other(
            "keys.input",
            "sim game.toml --engine model --frames 4 --input keys.input",
        ),
        other("board.toml", "check game.toml --board board.toml"),
        other("pins.pcf", "check game.toml --board board.toml"),
        other("pins.lpf", "check game.toml --board ecp5.toml"),
    ];
    samples.extend(
        [
            "a.png",
            "indexed.png",
            "a.bmp",
            "a.jpg",
            "a.gif",
            "tagged.ase",
            "indexed.ase",
            "tilemap.ase",
            "groups.ase",
        ]
        .map(image),
    );
    samples
        .extend(["tiles.chr", "level.pal", "level.rle"].map(|file| sample(file, nes::MAP.into())));
    samples.extend(["pcm.wav", "ima.wav", "ms.wav", "band.mid"].map(|file| {
        let scene = format!("format = 2\nsound.it = {{ file = '{file}', loop = true }}");
        sample(file, scene)
    }));
    let maps = [
        "maps/xml.tmx",
        "maps/gzip.tmx",
        "maps/zstd.tmx",
        "maps/rich.tmx",
        "maps/rich.tmj",
        "old.json",
    ];
    samples.extend(maps.map(|file| map(file, file)));
    (project, samples)
}

/// Gives each chunk the checksum that it should have, so that the damage is not caught at the door.
pub fn repair_png(file: &mut [u8]) {
    let mut rest = file.get_mut(8..).unwrap_or_default();
    while let Some(length) = rest
        .first_chunk()
        .map(|it| u32::from_be_bytes(*it) as usize)
        && let Some(chunk) = rest.split_off_mut(..length + 12)
    {
        let (body, sum) = chunk[4..].split_at_mut(length + 4);
        sum.copy_from_slice(
            &crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC)
                .checksum(body)
                .to_be_bytes(),
        );
    }
}

fn damage(file: &mut Vec<u8>, random: &mut Rng) {
    if file.is_empty() {
        return;
    }
    let is_text = str::from_utf8(file).is_ok() && !file.contains(&0);
    let at = random.usize(..file.len());
    let run = |from: usize, belongs: fn(&u8) -> bool| {
        let start = from + file[from..].iter().take_while(|it| !belongs(it)).count();
        start..start + file[start..].iter().take_while(|it| belongs(it)).count()
    };
    let stretch = at..file.len().min(at + random.usize(1..40));
    let (place, new) = match (random.u8(..10), is_text) {
        (0, _) => (stretch, Vec::new()),
        (1, _) => (
            at..at,
            file[stretch].repeat(random.choice([1, 2, 300]).unwrap()),
        ),
        (2, _) | (3..6, false) => (at..at + 1, vec![random.u8(..)]),
        (_, false) => {
            let count = random.usize(1..5).min(file.len() - at);
            (
                at..at + count,
                vec![random.choice([0, 1, 0x0f, 0x7f, 0x80, 0xff]).unwrap(); count],
            )
        }
        (3, true) => {
            let line = run(run(at, |it| *it == b'\n').end, |it| *it != b'\n');
            (
                line.clone(),
                [&file[line], b"\n"]
                    .concat()
                    .repeat(random.choice([0, 2, 300]).unwrap()),
            )
        }
        (4, true) => (
            run(at, u8::is_ascii_alphabetic),
            file[run(random.usize(..file.len()), u8::is_ascii_alphabetic)].into(),
        ),
        (_, true) => (
            run(at, u8::is_ascii_digit),
            random.choice(NUMBERS).unwrap().into(),
        ),
    };
    file.splice(place, new);
}

/// Each seed damages one file. Returns how many were accepted, and how many refused.
fn fuzz(seeds: impl Iterator<Item = u64>) -> [usize; 2] {
    let ((project, samples), mut counts, mut failures) = (samples(), [0; 2], Vec::new());
    for seed in seeds {
        let (sample, mut random) = (
            &samples[seed as usize % samples.len()],
            Rng::with_seed(seed),
        );
        project.write("game.toml", &sample.scene);
        let good = fs::read(project.path(sample.file)).unwrap();
        let mut bad = good.clone();
        (0..random.u8(1..4)).for_each(|_| damage(&mut bad, &mut random));
        if sample.file.ends_with(".png") {
            repair_png(&mut bad);
        }
        project.write(sample.file, &bad);
        match project.confined(&sample.command.split(' ').collect::<Vec<_>>(), seconds()) {
            Ok(verdict) => counts[usize::from(verdict != Verdict::Accepted)] += 1,
            Err(problem) => {
                let kept = format!(
                    "{}/{seed}-{}",
                    env!("CARGO_TARGET_TMPDIR"),
                    sample.file.replace('/', "-")
                );
                fs::write(&kept, bad).unwrap();
                failures.push(format!("SEED={seed} makes {kept}: {problem}"));
            }
        }
        project.write(sample.file, good);
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    counts
}

#[test]
fn every_sample_is_good_until_it_is_damaged() {
    let (project, samples) = samples();
    for sample in samples {
        project.write("game.toml", &sample.scene);
        let verdict = project.confined(&sample.command.split(' ').collect::<Vec<_>>(), seconds());
        assert_eq!(verdict, Ok(Verdict::Accepted), "{}", sample.file);
    }
}

#[test]
fn a_few_damaged_files_of_each_format() {
    let [accepted, refused] = fuzz(0..250);
    assert!(
        accepted > 25 && refused > 25,
        "{accepted} were accepted, and {refused} refused"
    );
}

#[test]
#[ignore = "`make fuzz` runs it"]
fn as_long_as_asked() {
    let end = Instant::now() + Duration::from_mins(setting("MINUTES").unwrap_or(5));
    let first = setting("SEED").unwrap_or(0);
    let [accepted, refused] =
        fuzz((first..).take_while(|&seed| seed == first || Instant::now() < end));
    println!("From seed {first}, {accepted} damaged files were accepted, and {refused} refused.");
}
