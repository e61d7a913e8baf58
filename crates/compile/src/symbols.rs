//! Lists the constants that a host's program needs in order to use the things that a scene names.

use std::path::Path;

use anyhow::Result;

use super::small_map::Tiles;
use super::text::TextLayout;
use super::{LayerCache, Layout, Plan, assemble};
use cartridge::register_map::cell;
use cartridge::{Pose, SpriteConfig, bits_of, sprite_words, words_per_frame};
use scene::{LEVEL, Scene};

/// Each term is a name, written as plain words, and its value.
pub type Terms = Vec<(String, usize)>;

/// Returns the terms, grouped under headings. Their values are the same for every plan.
pub fn symbols(scene: &Scene) -> Result<Vec<(&'static str, Terms)>> {
    let layout = assemble(scene, Plan::default(), &mut LayerCache::default())?;
    let sounds = (scene.sounds.iter().zip(0..)).map(|(it, at)| (format!("sound {}", it.name), at));
    let mut sections = vec![
        ("What the scene leaves free", free(scene, &layout)),
        (
            "Kinds: their words, their group, and the first sprite that is placed as one",
            kinds(scene, &layout),
        ),
        (
            "Images: IMAGE.START of the first frame, and the words from one frame to the next",
            images(&layout),
        ),
        ("Kinds of tile, as words for CELL", tiles(scene)),
        ("Sounds, as words for SOUND", sounds.collect()),
        (
            "Indices in VARIABLE. For those of a kind, add the sprite's index",
            variables(scene, &layout),
        ),
        (
            "Texts, in the order of the file: the index in TEXT of the first character",
            texts(scene)?,
        ),
    ];
    sections.retain(|(_, terms)| !terms.is_empty());
    Ok(sections)
}

fn free(scene: &Scene, Layout { art, .. }: &Layout) -> Terms {
    let mut firsts = vec![
        ("sprite", scene.sprites.len()),
        ("image word", art.images.len()),
        ("color", art.sprite_colors.0.len() + 1),
    ];
    if scene.host_writes_map() {
        firsts.push(("tile", Tiles::of(scene).pictures.len() + 1));
        firsts.push(("tile color", art.tile_colors.0.len() + 1));
    }
    let named = |(what, first)| (format!("first free {what}"), first);
    firsts.into_iter().map(named).collect()
}

fn kinds(scene: &Scene, layout: &Layout) -> Terms {
    let (prefabs, editable) = (&layout.prefabs, layout.config.pool.editable);
    let words = |sprite: &SpriteConfig| sprite_words::of(sprite, editable);
    let mut terms = Vec::new();
    for (number, (kind, made)) in scene.kinds.iter().zip(&prefabs.kinds).enumerate() {
        let (name, [_, velocity, shape, image]) = (&kind.name, words(made));
        terms.extend([
            (format!("velocity of {name}"), velocity),
            (format!("shape of {name}"), shape),
            (format!("image of {name}"), image),
        ]);
        if made.pose != Pose::default() {
            let names = ["turn", "pose"].map(|word| format!("{word} of {name}"));
            terms.extend(names.into_iter().zip(sprite_words::of_pose(made.pose)));
        }
        for animation in kind.pattern.look.animation_names() {
            let playing = prefabs.animation(kind.pattern.group, animation);
            terms.extend(playing.map(|(anim_id, image)| {
                let sprite = SpriteConfig {
                    anim_id: bits_of(anim_id),
                    image: bits_of(image),
                    ..SpriteConfig::default()
                };
                (format!("image of {name} {animation}"), words(&sprite)[3])
            }));
        }
        terms.push((format!("group of {name}"), kind.pattern.group));
        let placed = &scene.sprites[..scene.placed];
        let first = placed.iter().position(|it| it.kind == Some(number));
        terms.extend(first.map(|slot| (format!("sprite of {name}"), slot)));
    }
    terms
}

fn images(layout: &Layout) -> Terms {
    let terms = layout.art.addresses.iter().flat_map(|(sheet, start)| {
        let stem = Path::new(&sheet.name).file_stem().unwrap_or_default();
        let (name, frame) = (stem.to_string_lossy(), &sheet.frames[0]);
        let stride = words_per_frame(frame.width, frame.height);
        [
            (format!("start of {name}"), *start),
            (format!("stride of {name}"), stride),
            (format!("frames of {name}"), sheet.frames.len()),
        ]
    });
    terms.collect()
}

fn tiles(scene: &Scene) -> Terms {
    if !scene.host_writes_map() {
        return Vec::new();
    }
    let tiles = Tiles::of(scene);
    let terms = scene.tile_kinds.iter().map(|kind| {
        let made = tiles.cell(kind.cell);
        let word = cell::TILE.holding(made.tile.index())
            | cell::LEDGE.holding(made.ledge.into())
            | cell::SOLID.holding(made.solid.into())
            | cell::KIND.holding(made.kind.index());
        (format!("cell of {}", kind.name), word)
    });
    terms.collect()
}

fn variables(scene: &Scene, layout: &Layout) -> Terms {
    let Some(program) = &layout.config.program else {
        return Vec::new();
    };
    let shared = scene.script.variables.iter().map(|it| it.name.as_str());
    let shared = shared.chain((scene.levels.len() > 1).then_some(LEVEL));
    let own = scene.kinds.iter().flat_map(|kind| {
        (kind.variables.iter()).map(|it| format!("variable {} of {}", it.name, kind.name))
    });
    (shared.map(|name| format!("variable {name}")).zip(0..))
        .chain(own.zip(program.own_variables.concat()))
        .chain(
            scene
                .script
                .arrays
                .iter()
                .map(|it| format!("variable {}", it.name))
                .zip(program.arrays.iter().copied()),
        )
        .collect()
}

fn texts(scene: &Scene) -> Result<Terms> {
    let text_layout = TextLayout::new(scene)?;
    let terms = (scene.script.texts.iter().enumerate()).flat_map(|(number, text)| {
        [
            (format!("text {}", number + 1), text_layout.start(number)),
            (format!("text {} length", number + 1), text.room()),
        ]
    });
    Ok(terms.collect())
}
