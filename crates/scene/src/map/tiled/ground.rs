//! This module recognises slopes and ladders in a Tiled map. Tiled has no such notions, so it follows the
//! conventions of other engines.

use std::rc::Rc;

use super::properties::{find, switch};
use super::source::Property;
use crate::map::compose::Figure;
use crate::value::Data;

/// Returns whether the class, or a `type` property as older maps have it, is `word`.
pub fn is_called(word: &str, class: &str, properties: &[Rc<Property>]) -> bool {
    let is_it = |name: &str| name.trim().eq_ignore_ascii_case(word);
    is_it(class) || matches!(find(properties, "type"), Some(Data::Text(name)) if is_it(name))
}

/// Returns whether a tile, an object or a layer is a ladder. `name` is its class, or the layer's name.
pub fn is_ladder(name: &str, properties: &[Rc<Property>]) -> bool {
    let is_named = ["ladder", "ladders"].map(|word| is_called(word, name, properties));
    switch(properties, "ladder").unwrap_or(is_named.contains(&true))
}

/// Returns the outline of the slope that a tile's class or `slope` property gives it, in the tile's own pixels.
pub fn slope(class: &str, properties: &[Rc<Property>], size: [usize; 2]) -> Option<Figure> {
    let size @ [_, height] = size.map(|side| side as f64);
    let heights = match stated_slope(properties).and_then(|text| heights(text, height)) {
        Some(heights) => heights,
        None if is_called("lslope", class, properties) => [0.0, height],
        None if is_called("rslope", class, properties) => [height, 0.0],
        None => return None,
    };
    Some(Figure::slope(size, heights))
}

/// Returns the `slope` property, if it looks like a pair of heights.
pub fn stated_slope(properties: &[Rc<Property>]) -> Option<&str> {
    match find(properties, "slope")? {
        Data::Text(text) if text.contains(',') => Some(text),
        _ => None,
    }
}

fn heights(text: &str, most: f64) -> Option<[f64; 2]> {
    let (left, right) = text.trim_matches(['[', ']', ' ']).split_once(',')?;
    let height = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|it| (0.0..=most).contains(it))
    };
    Some([height(left)?, height(right)?])
}
