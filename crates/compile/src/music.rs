//! Compiles the scene's sounds into tables of notes.

use cartridge::{Music, Note, Tune, bits_of};
use scene::{Sound, Wave};

pub fn configure(sounds: &[Sound]) -> Option<Music> {
    let written = sounds.iter().flat_map(|sound| &sound.notes);
    let mut increments: Vec<_> = written
        .map(|note| note.phase_increment)
        .chain([0])
        .collect();
    increments.sort_unstable();
    increments.dedup();

    let mut music = Music::default();
    for sound in sounds {
        music.tunes.push(Tune {
            start: bits_of(music.notes.len()),
            triangle: sound.wave == Wave::Triangle,
            noise: sound.wave == Wave::Noise,
            volume: bits_of(sound.volume),
            loops: sound.loops,
            fades: sound.fades,
        });
        music
            .notes
            .extend((1..).zip(&sound.notes).map(|(count, note)| Note {
                pitch: bits_of(
                    increments.partition_point(|&increment| increment < note.phase_increment),
                ),
                last_frame: bits_of(note.frames - 1),
                ends_tune: count == sound.notes.len(),
            }));
    }
    music.phase_increments = (increments
        .into_iter()
        .map(|increment| bits_of(increment.into())))
    .collect();
    (!sounds.is_empty()).then_some(music)
}
