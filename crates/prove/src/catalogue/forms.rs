//! Tells a bench which forms and images the compiler expects each sprite to have. The bench checks that the
//! circuit keeps to them.

use crate::proof::Proof;
use cartridge::{ADDRESS_BITS, Animation, Attributes, INDEX_BITS, Packed, SpritePool};

/// Adds the pool's tables to `proof`, and makes the proof start from the memories' real contents.
pub fn describe(proof: Proof, pool: &SpritePool) -> Proof {
    let most_forms = pool.sprites.iter().map(|it| it.forms().count()).max();
    let most_forms = most_forms.unwrap_or(1);
    // The last sprite is repeated up to a power of two, so that the table's multiplexer tree is small.
    let padded = (pool
        .sprites
        .iter()
        .chain(pool.sprites.last().into_iter().cycle()))
    .take(pool.count().next_power_of_two());
    let forms = padded.enumerate().flat_map(|(index, sprite)| {
        let forms = sprite.forms().collect::<Vec<_>>().into_iter().cycle();
        let entry = move |(number, form): (usize, Attributes)| {
            ((number << INDEX_BITS) | index, form.pack() as usize)
        };
        forms.take(most_forms).enumerate().map(entry)
    });
    let frames = (1..).zip(&pool.animations).flat_map(|(number, animation)| {
        (animation.frames()).map(move |image| {
            (
                (number << ADDRESS_BITS) | image,
                animation.last_tick.index() + 1,
            )
        })
    });
    // Animation 0 is a still image.
    let stills = (pool.slots().map(|sprite| sprite.image.index()))
        .chain(pool.animations.iter().flat_map(Animation::frames))
        .map(|image| (image, 1));
    let is_fixed = |index: &usize| {
        pool.editable.by_host || pool.sprites[*index].forms().any(|form| form.immovable)
    };
    let edited = pool.editable.attrs;
    let resizes = (edited.width | edited.height).any() && !pool.editable.by_host;
    proof
        .left_as_built()
        .with("FORMS", most_forms)
        .with("LARGEST", pool.largest_side())
        .with(
            "FASTEST",
            (cartridge::ONE * pool.longest_move()).min(pool.top_speed()),
        )
        .with("FIRST_FIXED", (0..pool.count()).find(is_fixed).unwrap_or(0))
        .with("FIXED_SPAN", pool.immovable_span())
        .with("RESIZES", resizes.into())
        .with_entries("form_of", forms)
        .with_entries("steps_of_frame", stills.chain(frames))
}
