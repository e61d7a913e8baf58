//! Random Tiled maps that use whatever changes a picture.

use std::fmt::Write;

use fastrand::Rng;

use crate::project::Project;

/// The topmost layer has one pixel of this colour, by which two pictures of a map are lined up.
pub const MARK: [u8; 4] = [255, 0, 255, 255];
const INKS: [[u8; 4]; 6] = [
    [255, 0, 0, 255],
    [0, 170, 0, 255],
    [34, 68, 255, 255],
    [255, 255, 255, 255],
    [0, 0, 0, 0],
    [255, 204, 0, 255],
];
/// Each tileset has this many tiles.
const TILES: u32 = 4;

pub struct RandomMap<'a> {
    project: &'a Project,
    random: Rng,
    grid: [u32; 2],
    /// In tiles.
    corner: [i32; 2],
    size: [u32; 2],
    is_infinite: bool,
    /// Of each tile, by its number less one.
    sizes: Vec<[u32; 2]>,
    images: usize,
    /// Each that is used multiplies the colours.
    veils_left: usize,
}

impl<'a> RandomMap<'a> {
    /// Writes `map.tmx` and its images. Returns its size in pixels.
    pub fn write(project: &'a Project, seed: u64) -> [u32; 2] {
        let mut random = Rng::with_seed(seed);
        let is_infinite = random.u8(..4) == 0;
        let mut map = Self {
            project,
            grid: [(); 2].map(|()| random.choice([8, 16, 16, 24, 32, 12]).unwrap()),
            corner: [(); 2].map(|()| {
                if is_infinite {
                    16 * random.i32(-2..2)
                } else {
                    0
                }
            }),
            size: [(); 2].map(|()| if is_infinite { 16 } else { random.u32(3..10) }),
            is_infinite,
            sizes: Vec::new(),
            images: 0,
            veils_left: 2,
            random,
        };
        let xml = map.map();
        project.write("map.tmx", xml);
        [0, 1].map(|axis| map.size[axis] * map.grid[axis])
    }

    fn one_in(&mut self, odds: u8) -> bool {
        self.random.u8(..odds) == 0
    }

    fn any<T, const N: usize>(&mut self, choices: [T; N]) -> T {
        self.random.choice(choices).unwrap()
    }

    fn map(&mut self) -> String {
        let order = self.any(["right-down", "right-up", "left-down", "left-up"]);
        let ([columns, rows], [width, height]) = (self.size, self.grid);
        let mut xml = format!(
            r#"<map version="1.8" orientation="orthogonal" renderorder="{order}" width="{columns}" height="{rows}" tilewidth="{width}" tileheight="{height}" infinite="{}">"#,
            u8::from(self.is_infinite)
        );
        for _ in 0..self.random.u8(1..4) {
            xml += &self.tileset();
        }
        xml += &self.tiles("");
        xml += &self.layers(0);
        self.project.write_rgba("mark.png", [1, 1], |_, _| MARK);
        let [x, y] = self.origin();
        xml + &format!(
            r#"<imagelayer name="mark" offsetx="{x}" offsety="{y}"><image source="mark.png"/></imagelayer></map>"#
        )
    }

    fn origin(&self) -> [i32; 2] {
        [0, 1].map(|axis| self.corner[axis] * self.grid[axis] as i32)
    }

    fn image(&mut self, size @ [width, height]: [u32; 2]) -> String {
        self.images += 1;
        let format = self.any(["png", "png", "bmp", "gif"]);
        let name = format!("{}.{format}", self.images);
        let mut inks = INKS;
        if name.ends_with("png") && self.veil(8) {
            inks[0][3] = 100;
        }
        let random = &mut self.random;
        self.project
            .write_rgba(&name, size, |_, _| random.choice(inks).unwrap());
        let key = self.any(["", "", r#"trans="ffcc00""#]);
        format!(r#"<image source="{name}" width="{width}" height="{height}" {key}/>"#)
    }

    fn veil(&mut self, odds: u8) -> bool {
        let is_used = self.veils_left > 0 && self.one_in(odds);
        self.veils_left -= usize::from(is_used);
        is_used
    }

    fn tile_size(&mut self) -> [u32; 2] {
        if self.one_in(2) {
            self.grid
        } else {
            [(); 2].map(|()| 8 * self.random.u32(1..6))
        }
    }

    fn tileset(&mut self) -> String {
        let (first, size @ [width, height]) = (self.sizes.len() + 1, self.tile_size());
        let (margin, gap) = (self.any([0, 0, 1, 3]), self.any([0, 0, 1, 2]));
        let anchor = self.any(["unspecified", "topleft", "center", "bottom", "right"]);
        let mut xml = format!(
            r#"<tileset firstgid="{first}" name="t{first}" tilewidth="{width}" tileheight="{height}" margin="{margin}" spacing="{gap}" objectalignment="{anchor}">"#
        );
        if self.one_in(3) {
            let [x, y] = [(); 2].map(|()| self.random.i32(-9..9));
            write!(xml, r#"<tileoffset x="{x}" y="{y}"/>"#).unwrap();
        }
        if self.one_in(3) {
            for id in 0..TILES {
                let size = self.tile_size();
                self.sizes.push(size);
                // Tiled has no transparent colour in a collection.
                let image = self.image(size).replace(r#"trans="ffcc00""#, "");
                write!(xml, r#"<tile id="{id}">{image}</tile>"#).unwrap();
            }
        } else {
            self.sizes.extend([size; TILES as usize]);
            xml += &self.image(size.map(|side| 2 * side + 2 * margin + gap));
        }
        xml + "</tileset>"
    }

    fn layers(&mut self, depth: usize) -> String {
        (0..self.random.u8(1..4))
            .map(|_| self.layer(depth))
            .collect()
    }

    fn layer(&mut self, depth: usize) -> String {
        let kind = self.random.u8(..if depth < 2 { 6 } else { 5 });
        let mut offset = [(); 2].map(|()| {
            if self.one_in(3) {
                self.random.i32(-20..20)
            } else {
                0
            }
        });
        if kind == 4 {
            offset = [0, 1].map(|axis| offset[axis] + self.origin()[axis]);
        }
        let mut keys = format!(r#"offsetx="{}" offsety="{}""#, offset[0], offset[1]);
        if self.veil(4) {
            keys += self.any([
                r#" opacity="0.5""#,
                r#" opacity="0.2""#,
                r#" opacity="0.85""#,
            ]);
        } else if self.veil(5) {
            keys += self.any([r##" tintcolor="#80c040""##, r##" tintcolor="#80ff8080""##]);
        } else if self.one_in(8) {
            keys += r#" visible="0""#;
        }
        match kind {
            0..2 => self.tiles(&keys),
            2..4 => {
                let objects: String = (0..self.random.u8(1..7)).map(|_| self.object()).collect();
                let order = self.any(["index", "topdown"]);
                format!(
                    r#"<objectgroup name="o" draworder="{order}" {keys}>{objects}</objectgroup>"#
                )
            }
            4 => {
                let size = [(); 2].map(|()| self.random.u32(5..70));
                format!(
                    r#"<imagelayer name="i" {keys}>{}</imagelayer>"#,
                    self.image(size)
                )
            }
            _ => format!(
                r#"<group name="g" {keys}>{}</group>"#,
                self.layers(depth + 1)
            ),
        }
    }

    fn number(&mut self) -> u32 {
        self.random.u32(1..=self.sizes.len() as u32)
    }

    fn tiles(&mut self, keys: &str) -> String {
        let ([columns, rows], [x, y]) = (self.size, self.corner);
        let mut cell = |index| match index == 0 || self.one_in(3) {
            true => (self.number() | self.random.u32(..16) << 28).to_string(),
            false => "0".to_owned(),
        };
        let mut cells = (0..columns * rows)
            .map(&mut cell)
            .collect::<Vec<_>>()
            .join(",");
        if self.is_infinite {
            cells = format!(
                r#"<chunk x="{x}" y="{y}" width="{columns}" height="{rows}">{cells}</chunk>"#
            );
        }
        format!(
            r#"<layer name="l" width="{columns}" height="{rows}" {keys}><data encoding="csv">{cells}</data></layer>"#
        )
    }

    fn object(&mut self) -> String {
        let number = self.number();
        let [x, y] = [0, 1].map(|axis| {
            self.origin()[axis]
                + self
                    .random
                    .i32(0..(self.size[axis] * self.grid[axis]) as i32)
        });
        let [width, height] =
            self.sizes[number as usize - 1].map(|side| side * self.any([1, 1, 1, 2, 3]));
        let size = if self.one_in(4) {
            String::new()
        } else {
            format!(r#"width="{width}" height="{height}""#)
        };
        let (flagged, turn) = (
            number | self.random.u32(..4) << 30,
            self.any([0, 0, 90, 180, -90]),
        );
        format!(r#"<object gid="{flagged}" x="{x}" y="{y}" {size} rotation="{turn}"/>"#)
    }
}
