//! What a Tiled map holds, gathered from the bottom up.

use anyhow::{Result, ensure};
use tiled::{ImageLayer, Orientation};

use super::layers::Setting;
use super::tiles;
use crate::scene::map::canvas::Canvas;
use crate::scene::map::{Chart, Object, Studio, TILE_SIZES};
use crate::scene::value::Value;
use crate::scene::{Layer, MAX_SPRITES, Patch};

pub struct Stack {
    pub canvas: Canvas,
    /// Of the Tiled layer in hand.
    pub setting: Setting,
    pub goals: Vec<Value>,
    /// Each with its `front` property. A sprite ends one, and begins the next.
    layers: Vec<(Layer, Option<bool>)>,
    /// Those from here on lie above every sprite.
    above_sprites: Option<usize>,
    /// In groups, each of which covers those before it.
    sprites: Vec<Vec<Object>>,
    sprite_count: usize,
}

impl Stack {
    pub fn new(source: &tiled::Map, studio: &Studio) -> Result<Self> {
        ensure!(
            source.orientation == Orientation::Orthogonal,
            "{} maps are not supported; use an orthogonal one",
            source.orientation
        );
        let side = source.tile_width as usize;
        ensure!(
            TILE_SIZES.contains(&side) && source.tile_height == source.tile_width,
            "tiles of {side}×{} are not supported; use 8×8, 16×16 or 32×32",
            source.tile_height
        );
        Ok(Self {
            canvas: Canvas::new(
                side,
                [source.width as usize, source.height as usize],
                studio,
            )?,
            setting: Setting::new(studio.kinds.is_some()),
            goals: Vec::new(),
            layers: Vec::new(),
            above_sprites: None,
            sprites: Vec::new(),
            sprite_count: 0,
        })
    }

    pub fn begin_layer(&mut self, setting: Setting) {
        self.setting = setting;
        let layer = Layer {
            parallax: setting.parallax,
            ..Layer::default()
        };
        self.layers.push((layer, setting.front));
    }

    /// Its corner counts from that of the layer in hand.
    pub fn add_patch(&mut self, mut patch: Patch) {
        patch.corner = [0, 1].map(|axis| patch.corner[axis] + self.setting.offset[axis]);
        if let Some((layer, _)) = self.layers.last_mut() {
            layer.patches.push(patch);
        }
    }

    pub fn add_image(&mut self, layer: &ImageLayer, studio: &mut Studio) -> Result<()> {
        let Some(source) = layer.image.as_ref().filter(|_| self.setting.visible) else {
            return Ok(());
        };
        let picture = tiles::whole_image(source, studio.store)?;
        let period = [
            layer.repeat_x.then_some(picture.width),
            layer.repeat_y.then_some(picture.height),
        ];
        if let (Some(reel), Some((own, _))) =
            (studio.easel.add(picture.into()), self.layers.last_mut())
        {
            own.period = period;
            self.add_patch(Patch::new([0, 0], reel));
        }
        Ok(())
    }

    /// They cover all so far, and not each other.
    pub fn add_sprites(&mut self, sprites: Vec<Object>) -> Result<()> {
        if sprites.is_empty() {
            return Ok(());
        }
        self.sprite_count += sprites.len();
        ensure!(
            self.sprite_count <= MAX_SPRITES,
            "a scene has at most {MAX_SPRITES} sprites; use fewer"
        );
        ensure!(
            self.setting.moves_with_map(),
            "sprites move with the map; put them in a layer with no parallax"
        );
        self.sprites.push(sprites);
        self.above_sprites = Some(self.layers.len());
        self.begin_layer(self.setting);
        Ok(())
    }

    pub fn finish(mut self, studio: &Studio) -> Result<Chart> {
        // The lowest index is drawn on top. Format 1 takes sprites in the order of the file.
        if studio.kinds.is_some() {
            self.sprites.reverse();
        }
        let mut chart = Chart {
            objects: self.sprites.into_iter().flatten().collect(),
            goals: self.goals,
            ..self.canvas.finish(studio)?.into()
        };
        let map = std::mem::take(&mut chart.layers);
        for (number, (layer, front)) in self.layers.into_iter().enumerate() {
            let front = front.unwrap_or(self.above_sprites.is_some_and(|first| number >= first));
            chart.layers.push(Layer { front, ..layer });
        }
        chart.layers.extend(map);
        Ok(chart)
    }
}
