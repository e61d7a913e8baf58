//! Lists the proofs of the synthesiser's mixer, and of the block through which it shares the flash.

use crate::proof::Proof;
use cartridge::{Music, Stream};
use hw::flash::FlashStreamer;
use hw::sound::Mixer;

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
