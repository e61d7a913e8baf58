//! This module decodes Aseprite files. It composites the visible layers of each frame, and reads the tags.
//!
//! The `aseprite_loader` crate only parses the chunks. Its own loader is not used, because it takes no
//! account of tilemaps, hidden groups or the opacity of cels, and trusts every size that a file states.

mod blend;
mod cels;
mod chunks;
mod frame;
mod layers;

use anyhow::{Context, Result, ensure};
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::tags::{AnimationDirection, Tag};
use aseprite_loader::binary::header::parse_header;

use super::{Image, PixelBudget};
use cels::Cels;
use frame::Painter;

const DAMAGED: &str = "it is damaged; save it again in Aseprite";
const MOST_TAGS: usize = 256;

pub fn is_one(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5]) && !bytes.starts_with(b"BM")
}

pub fn decode(bytes: &[u8], pixel_budget: &mut PixelBudget) -> Result<Image> {
    let (rest, header) = parse_header(bytes).ok().context(DAMAGED)?;
    let file = chunks::split(rest, &header).context(DAMAGED)?;
    let frames = &file.frames;
    let chunks = || frames.iter().flat_map(|frame| &frame.chunks);
    let mut image = Image::default();
    let mut painter = Painter {
        layers: layers::read(chunks(), &header, &mut image.caveats)?,
        cels: Cels::new(&header, frames)?,
        size: [header.width.into(), header.height.into()],
        is_before_1_3_5: file.is_before_1_3_5,
        pixel_budget,
    };
    for frame in frames {
        image.frames.push(painter.paint(frame)?);
        image.millis.push(frame.duration.into());
    }
    for chunk in chunks() {
        let Chunk::Tags(chunk) = chunk else { continue };
        ensure!(
            image.tags.len() + chunk.tags.len() <= MOST_TAGS,
            "it has over {MOST_TAGS} tags; remove some"
        );
        for tag in &chunk.tags {
            ensure!(usize::from(*tag.frames.end()) < frames.len(), DAMAGED);
            image.tags.push((tag.name.to_owned(), frame_order(tag)));
            image.caveats.extend((tag.animation_repeat > 0).then(|| {
                format!("the tag {:?} repeats for ever here. Let a rule choose another animation to end it.", tag.name)
            }));
        }
    }
    Ok(image)
}

/// Returns the frames of one loop of a tag, in playing order.
fn frame_order(tag: &Tag) -> Vec<usize> {
    use AnimationDirection::{PingPong, PingPongReverse, Reverse};
    let mut frames: Vec<_> = tag.frames.clone().map(usize::from).collect();
    if matches!(tag.animation_direction, Reverse | PingPongReverse) {
        frames.reverse();
    }
    if let (PingPong | PingPongReverse, [_, inner @ .., _]) = (tag.animation_direction, &frames[..])
    {
        frames = frames.iter().chain(inner.iter().rev()).copied().collect();
    }
    frames
}
