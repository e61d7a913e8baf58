//! Lists the proofs of the synthesiser, of its mixer, and of the block through which it shares the flash.

use crate::proof::Proof;
use cartridge::{Music, SoundControl, Stream, VideoMode};
use hw::flash::FlashStreamer;
use hw::sound::{Mixer, Sound};

pub fn of_scene(music: &Music) -> Proof {
    let saves_hold_it_up = music.stream.as_ref().is_some_and(|it| it.is_shared);
    let parameters = [
        ("WORDS", music.words.len()),
        ("ALL_WORDS", music.words.len().next_power_of_two()),
        ("DIRECT_WORDS", music.program.end.next_power_of_two()),
        ("VARIABLES", music.variables),
        ("ENTRY", music.program.start),
        ("CONTROLS", music.controls.into()),
        ("SOUNDS", music.first_parts.len()),
        ("PARTS", music.parts),
        ("PART_NUMBERS", music.parts.max(2).next_power_of_two()),
        ("LAST_TUNE_PART", music.tune_parts.saturating_sub(1)),
        ("AWAITS_COMMIT", music.uses(SoundControl::Preset).into()),
        (
            "SPACING",
            usize::from(saves_hold_it_up) * (VideoMode::VGA.vertical.total() - 1),
        ),
    ];
    let (claim, own) = (
        "the sound processor does as each instruction says, and each command and turn reaches it",
        music.clone(),
    );
    Proof::new("scene.sound", claim, "sound/synthesiser.sv", move || {
        Sound::new(Some(&own))
    })
    .with_all(parameters)
    .with_table("first_part_of", music.first_parts.clone())
    .only_of(&[
        "Sound",
        "Synthesiser",
        "SoundScheduler",
        "SoundProcessor",
        "SoundRam",
    ])
    .of_the_engines("Sound")
}

pub fn sound() -> Vec<Proof> {
    let claim = "a sample is the sum of each voice's wave times its loudness, clipped";
    let mixer = Proof::new("sound.mixer", claim, "sound/mixer.sv", || {
        Mixer::new(&Music {
            has_triangles: true,
            has_noise: true,
            has_duty: true,
            may_clip: true,
            ..Music::default()
        })
    });
    let claim = "reading samples never disturbs a save or a load, and knows if either disturbs it";
    let streamer = Proof::new("flash.streamer", claim, "flash/streamer.sv", || {
        FlashStreamer::new(Some(&Stream {
            address: 0,
            bytes: Vec::new(),
            is_shared: true,
        }))
    });
    vec![streamer, mixer]
}
