//! Divides the palette among the planes, so that their pixels take the fewest bits.
//!
//! A plane's pixels index the colours of one *region* of the palette. Planes share a region where they can.

use std::collections::BTreeSet;
use std::ops::Range;

use cartridge::COLOR_INDEX_BITS;
use scene::{Picture, Rgb};

pub struct Regions {
    /// A pixel has this many bits.
    pub depth: usize,
    /// The first region starts at this palette entry. Earlier entries belong to the sprites and the floor.
    first: usize,
    colors: Vec<Vec<Rgb>>,
    /// This gives the region of each plane.
    pub chosen: Vec<usize>,
    backgrounds: Vec<Rgb>,
}

impl Regions {
    /// Chooses the smallest depth that fits in the `free` entries. `planes` must have at most 255 colours between them.
    pub fn new(planes: &[BTreeSet<Rgb>], backgrounds: BTreeSet<Rgb>, free: Range<usize>) -> Self {
        let at_depth = |depth| Self::at_depth(depth, planes, &backgrounds, free.start);
        let fits = |regions: &Self| {
            regions
                .colors
                .iter()
                .all(|it| it.len() < 1 << regions.depth)
                && regions.end() <= free.end
        };
        ([1, 2, 4].into_iter().map(at_depth).find(fits))
            .unwrap_or_else(|| at_depth(COLOR_INDEX_BITS))
    }

    /// Makes one region, whose pixels take whole nibbles.
    pub fn of_nibbles(colors: BTreeSet<Rgb>, first_free: usize) -> Self {
        let depth = if colors.len() < 16 {
            4
        } else {
            COLOR_INDEX_BITS
        };
        Self::at_depth(depth, &[colors], &BTreeSet::new(), first_free)
    }

    fn at_depth(
        depth: usize,
        planes: &[BTreeSet<Rgb>],
        backgrounds: &BTreeSet<Rgb>,
        first_free: usize,
    ) -> Self {
        let mut regions = Self {
            depth,
            first: first_free.next_multiple_of(1 << depth),
            colors: Vec::new(),
            chosen: Vec::new(),
            backgrounds: backgrounds.iter().copied().collect(),
        };
        planes.iter().for_each(|colors| regions.add(colors));
        regions
    }

    fn add(&mut self, colors: &BTreeSet<Rgb>) {
        let lacking = |region: &[Rgb]| -> Vec<_> {
            (colors.iter().copied().filter(|it| !region.contains(it))).collect()
        };
        let has_room = |region: &Vec<Rgb>| region.len() + lacking(region).len() < 1 << self.depth;
        let number = self
            .colors
            .iter()
            .position(has_room)
            .unwrap_or(self.colors.len());
        self.colors
            .resize(self.colors.len().max(number + 1), Vec::new());
        let new = lacking(&self.colors[number]);
        self.colors[number].extend(new);
        self.chosen.push(number);
    }

    pub fn start(&self, region: usize) -> usize {
        self.first + (region << self.depth)
    }

    fn end(&self) -> usize {
        self.start(self.colors.len()) + self.backgrounds.len().saturating_sub(self.colors.len())
    }

    /// Returns a background colour's palette entry. Colour index 0 is transparent, so the first entry of each
    /// region is free to hold a background.
    pub fn background(&self, color: Rgb) -> usize {
        let number = self.backgrounds.partition_point(|&it| it < color);
        self.start(number.min(self.colors.len())) + number.saturating_sub(self.colors.len())
    }

    pub fn color_indices(&self, region: usize, picture: &Picture) -> Vec<u8> {
        let color_index = |color| {
            1 + self.colors[region]
                .iter()
                .take_while(|&&it| it != color)
                .count() as u8
        };
        (picture
            .pixels
            .iter()
            .map(|pixel| pixel.map_or(0, color_index)))
        .collect()
    }

    /// Returns each palette entry in use, with its colour.
    pub fn entries(&self) -> impl Iterator<Item = (usize, Rgb)> {
        let regions = self.colors.iter().enumerate();
        let color_indices = regions
            .flat_map(|(region, colors)| (self.start(region) + 1..).zip(colors.iter().copied()));
        color_indices.chain(
            self.backgrounds
                .iter()
                .map(|&color| (self.background(color), color)),
        )
    }
}
