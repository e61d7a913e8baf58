//! Lists the proof of how the renderer puts a picture together, and tells its bench of the texts and the overlays.

use super::render::of_renderer;
use crate::proof::Proof;
use cartridge::{
    BRIGHTNESS_REGISTER, Cartridge, OverlaySource, Packed, TEXT_ROW_STRIDE, TextConfig,
};
use hw::render::Renderer;

/// A text's window opens this many clocks before the beam gets there.
const WINDOW_LEAD: usize = 3;

pub fn screen(name: &str, config: &Cartridge) -> Proof {
    let claim = "the map, the layers, the sprites, the overlays and the texts are stacked in order, and faded";
    let (assets, latency) = (&config.assets, Renderer::latency(&config.assets));
    let (effects, blenders) = (&assets.effects, &assets.effects.blenders);
    let texts = assets.text_layer.as_ref().map_or(&[][..], |it| &it.texts);
    let sizes = [
        ("LATENCY", latency),
        ("DEPTH", latency + WINDOW_LEAD),
        ("BACKGROUND", assets.background),
        ("BLENDERS", blenders.len()),
        ("TEXTS", texts.len()),
        ("ROW_STRIDE", TEXT_ROW_STRIDE),
        ("BRIGHTNESS_REGISTER", BRIGHTNESS_REGISTER),
    ];
    let options = [
        ("DRAWS", super::drawn::draws(&config.pool)),
        (
            "PLAIN_TILES",
            assets.map.as_ref().is_some_and(|it| it.plain),
        ),
        ("FLOOR", effects.floor.is_some()),
        (
            "TRANSLUCENT_SPRITES",
            effects.slots(OverlaySource::Sprites).count() > 0,
        ),
        ("HIDDEN_TEXTS", texts.iter().any(|it| it.number.is_some())),
        ("LOADS", assets.load_failure.is_some()),
        ("FADES", effects.fader.is_some()),
        ("WHITENS", effects.fader.is_some_and(|it| it.whitens)),
    ];
    let takes = |source| blenders.iter().map(move |it| (it.source == source).into());
    let of_each = |part: fn(&TextConfig) -> usize| texts.iter().map(part);
    of_renderer(name, claim, "screen/bench.sv", config.clone())
        .without_ram_checks()
        .with_all(sizes)
        .with_all(options.map(|(name, is_there)| (name, is_there.into())))
        .with_table("takes_the_floor", takes(OverlaySource::Floor))
        .with_table("takes_the_sprites", takes(OverlaySource::Sprites))
        .with_table(
            "lies_in_front",
            blenders.iter().map(|it| it.is_front.into()),
        )
        .with_table(
            "transparency_of",
            effects.transparencies.iter().map(|it| it.index()),
        )
        .with_table("text_left", of_each(|it| it.position[0]))
        .with_table("text_top", of_each(|it| it.position[1]))
        .with_table("text_scale_bits", of_each(|it| it.scale.ilog2() as usize))
        .with_table("text_start", of_each(|it| it.start))
        .with_table("text_length", of_each(|it| it.length))
        .with_table("text_rows", of_each(|it| it.rows))
        .with_table("text_has_number", of_each(|it| it.number.is_some().into()))
        .with_table("text_number", of_each(|it| it.number.unwrap_or(0)))
        .with_table(
            "text_foreground",
            of_each(|it| it.foreground.pack() as usize),
        )
        .with_table(
            "text_has_background",
            of_each(|it| it.background.is_some().into()),
        )
        .with_table(
            "text_background",
            of_each(|it| it.background.unwrap_or_default().pack() as usize),
        )
        .with_table("text_has_gaps", of_each(|it| it.has_gaps.into()))
        .only_of(&[
            "Background",
            "TileLayer",
            "Compositor",
            "TextLayer",
            "TextAgu",
            "TextWindow",
            "BlendChain",
            "Blender",
            "BlendChannel",
            "Fader",
            "FadeChannel",
        ])
}
