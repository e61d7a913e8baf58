//! This module recognises walls, ledges, ladders and slopes by their names. LDtk has no such notions, so it
//! follows the words that people use.

use anyhow::Result;

use super::Import;
use crate::MapCell;
use crate::image::Pixels;
use crate::map::compose::{Figure, Point, Solidity};

#[derive(Clone, Copy, PartialEq)]
pub enum Ground {
    Open,
    Solid,
    Ledge,
    Ladder,
    /// The floor has these heights at the left and right sides, in halves of the cell.
    Slope([u8; 2]),
}

const SCENERY: &str = "bg background back backdrop decor decoration shadow no non not";
/// The first row that has one of a name's words decides, so that `ladder_platform` is a ladder.
const WORDS: [(&str, Ground); 4] = [
    ("ladder", Ground::Ladder),
    ("oneway platform ledge", Ground::Ledge),
    ("solid wall collision collider", Ground::Solid),
    (
        "water lava acid spike hazard floor air sky empty coin exit goal trigger",
        Ground::Open,
    ),
];
/// These mean a wall in an IntGrid. As the tags of tiles, they more often say what a floor looks like.
const MATERIALS: &str = "ground terrain block obstacle";

/// Splits a name such as `OneWay_platforms2` into words, in lower case and in the singular.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut follows_small) = (String::new(), false);
    for letter in name.chars() {
        spaced.extend((letter.is_uppercase() && follows_small).then_some(' '));
        spaced.push(if letter.is_alphabetic() {
            letter.to_ascii_lowercase()
        } else {
            ' '
        });
        follows_small = letter.is_lowercase();
    }
    let spaced = spaced.replace("one way", "oneway");
    let singular = |word: &str| word.strip_suffix('s').unwrap_or(word).to_owned();
    spaced.split_whitespace().map(singular).collect()
}

fn has_any(words: &[String], list: &str) -> bool {
    list.split(' ')
        .any(|known| words.iter().any(|word| word == known))
}

impl Ground {
    pub fn is_scenery(name: &str) -> bool {
        has_any(&words(name), SCENERY)
    }

    pub fn of_tag(name: &str) -> Option<Self> {
        let words = words(name);
        let has = |list| has_any(&words, list);
        if has(SCENERY) {
            Some(Self::Open)
        } else if has("rslope") || has("slope") && has("right") {
            Some(Self::Slope([2, 0]))
        } else if has("slope lslope") {
            Some(Self::Slope([0, 2]))
        } else {
            WORDS.iter().find(|row| has(row.0)).map(|row| row.1)
        }
    }

    /// `name` is that of an IntGrid's value, group or layer.
    pub fn of_value(name: &str) -> Option<Self> {
        Self::of_tag(name).or(has_any(&words(name), MATERIALS).then_some(Self::Solid))
    }

    /// Gives a slope the heights that its picture shows, since people disagree on which way a left slope goes.
    pub fn as_drawn(self, picture: &Pixels) -> Self {
        let [width, height] = picture.size;
        let halves = |x: usize| {
            let filled = (0..height).filter(|&y| picture.at(x, y)[3] >= 128).count();
            ((4 * filled + height) / (2 * height)) as u8
        };
        match self {
            Self::Slope(_) if width * height > 0 && halves(0) != halves(width - 1) => {
                Self::Slope([halves(0), halves(width - 1)])
            }
            _ => self,
        }
    }

    pub fn solidity(self) -> Solidity {
        match self {
            Self::Solid => Solidity::Solid,
            Self::Ledge => Solidity::Ledge,
            _ => Solidity::Open,
        }
    }

    /// Makes a cell of `side` pixels into this ground.
    pub fn apply(self, cell: &mut MapCell, side: usize) {
        (cell.solid, cell.ledge, cell.ladder) = (
            self == Self::Solid,
            self == Self::Ledge,
            self == Self::Ladder,
        );
        if let Self::Slope(halves) = self {
            cell.set_slope(halves.map(|it| (usize::from(it) * side / 2) as u8));
        }
    }
}

impl Import<'_, '_> {
    pub(super) fn add_ground(&mut self, ground: Ground, corner: Point, size: Point) -> Result<()> {
        let (walls, budget) = (&mut self.walls, &mut self.context.store.budget);
        let placed = |figure: Figure| figure.moved(|at| [corner[0] + at[0], corner[1] + at[1]]);
        let name = || format!("the cell at ({}, {})", corner[0], corner[1]);
        match ground {
            Ground::Open => Ok(()),
            Ground::Solid | Ground::Ledge => {
                walls.add_box([corner, size], ground.solidity(), name, budget)
            }
            Ground::Ladder => walls.add_ladder(&placed(Figure::rectangle(size)), budget),
            Ground::Slope(halves) => {
                let slope = Figure::slope(size, halves.map(|it| f64::from(it) * size[1] / 2.0));
                walls.add(&placed(slope), Solidity::Solid, name, budget)
            }
        }
    }
}
