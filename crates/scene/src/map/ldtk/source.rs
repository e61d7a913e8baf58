//! These types hold the parts of LDtk's JSON that the importer uses, from version 0.7 on.
//!
//! Published types for the whole schema insist on every field of one version, and so refuse older projects.

use std::num::NonZeroU16;

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::map::compose::Point;
use crate::text::excerpt;

/// No number in a level needs to be larger than this, and sums of such numbers cannot overflow.
pub const LARGEST_NUMBER: f64 = (1 << 20) as f64;

#[derive(Deserialize)]
pub struct Root {
    pub defs: Definitions,
    /// A project with several worlds has its levels in `worlds`, and none here.
    #[serde(default)]
    pub levels: Vec<Level>,
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
pub struct World {
    pub identifier: Name,
    pub levels: Vec<Level>,
}

#[derive(Deserialize)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<Tileset>,
    #[serde(default)]
    pub entities: Vec<EntityDefinition>,
    #[serde(default)]
    pub enums: Vec<Enum>,
    #[serde(default, rename = "externalEnums")]
    pub external_enums: Vec<Enum>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    pub identifier: Name,
    #[serde(rename = "__type")]
    pub content: Content,
    pub grid_size: NonZeroU16,
    #[serde(default)]
    pub int_grid_values: Vec<IntGridValue>,
    #[serde(default)]
    pub int_grid_values_groups: Vec<IntGridGroup>,
    #[serde(default)]
    pub parallax_factor_x: Number,
    #[serde(default)]
    pub parallax_factor_y: Number,
    pub parallax_scaling: Option<bool>,
    #[serde(default)]
    pub tile_pivot_x: Share,
    #[serde(default)]
    pub tile_pivot_y: Share,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum Content {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct IntGridValue {
    /// Before version 0.8, the values were numbered by their order.
    pub value: Option<u32>,
    pub identifier: Option<Name>,
    pub color: Color,
    pub tile: Option<TileRectangle>,
    pub group_uid: Option<i64>,
}

#[derive(Deserialize)]
pub struct IntGridGroup {
    pub uid: i64,
    pub identifier: Option<Name>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tileset {
    pub uid: i64,
    pub identifier: Name,
    /// The icons that are built into the editor have no file.
    pub rel_path: Option<String>,
    pub tile_grid_size: NonZeroU16,
    #[serde(default)]
    pub spacing: u16,
    #[serde(default)]
    pub padding: u16,
    #[serde(default, rename = "__cWid")]
    pub columns: u32,
    #[serde(default)]
    pub enum_tags: Vec<Tag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tag {
    pub enum_value_id: Name,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
pub struct Enum {
    pub identifier: Name,
    pub values: Vec<EnumValue>,
}

#[derive(Deserialize)]
pub struct EnumValue {
    pub id: Name,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EntityDefinition {
    pub uid: i64,
    pub width: u32,
    pub height: u32,
    pub color: Color,
    #[serde(default)]
    pub tile_render_mode: Fit,
    /// The borders are at the top, right, bottom and left.
    #[serde(default)]
    pub nine_slice_borders: Vec<u16>,
}

/// This says how an entity's tile is fitted to its size.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize)]
pub enum Fit {
    Cover,
    Repeat,
    Stretch,
    #[serde(alias = "Crop")]
    FullSizeCropped,
    FullSizeUncropped,
    NineSlice,
    #[default]
    #[serde(other)]
    Inside,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    pub identifier: Name,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub color: Option<Color>,
    pub bg_rel_path: Option<String>,
    pub bg_pos: Option<Name>,
    #[serde(default)]
    pub bg_pivot_x: Share,
    #[serde(default)]
    pub bg_pivot_y: Share,
    #[serde(rename = "__bgPos")]
    pub placement: Option<Placement>,
    pub external_rel_path: Option<String>,
    /// The topmost layer is first. A level that has a file of its own has no layers in the project's.
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Placement {
    pub top_left_px: [Number; 2],
    pub scale: [Number; 2],
    pub crop_rect: [Number; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    pub layer_def_uid: i64,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__opacity")]
    pub opacity: Option<Share>,
    #[serde(default, rename = "__pxTotalOffsetX")]
    pub offset_x: Number,
    #[serde(default, rename = "__pxTotalOffsetY")]
    pub offset_y: Number,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub visible: Option<bool>,
    /// The values go by rows, and 0 is empty.
    pub int_grid_csv: Option<Vec<u32>>,
    /// Before version 0.8, only the cells that are not empty were listed.
    #[serde(default)]
    pub int_grid: Option<Vec<ListedCell>>,
    /// In both lists, later tiles lie over earlier ones.
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ListedCell {
    pub coord_id: u32,
    /// This is one less than the value.
    pub v: u16,
}

#[derive(Deserialize)]
pub struct Tile {
    pub px: [Number; 2],
    pub src: [u32; 2],
    #[serde(default, rename = "f")]
    pub flips: u8,
    #[serde(rename = "t")]
    pub id: Option<u32>,
    #[serde(rename = "a")]
    pub opacity: Option<Share>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: Name,
    pub def_uid: i64,
    /// The point `pivot` of the entity is at `px` in its layer.
    pub px: [Number; 2],
    #[serde(default, rename = "__pivot")]
    pub pivot: [Number; 2],
    pub width: Option<u32>,
    pub height: Option<u32>,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRectangle>,
    #[serde(rename = "__smartColor")]
    pub color: Option<Color>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TileRectangle {
    pub tileset_uid: i64,
    #[serde(default)]
    x: u32,
    #[serde(default)]
    y: u32,
    #[serde(default)]
    w: u32,
    #[serde(default)]
    h: u32,
    /// Before version 1.0, the four were one list.
    src_rect: Option<[u32; 4]>,
}

#[derive(Deserialize)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: Name,
    #[serde(rename = "__type")]
    pub type_name: String,
    #[serde(rename = "__value")]
    pub value: Option<Box<RawValue>>,
}

impl TileRectangle {
    /// Returns the corner and the size.
    pub fn area(self) -> [[u32; 2]; 2] {
        let [x, y, width, height] = self.src_rect.unwrap_or([self.x, self.y, self.w, self.h]);
        [[x, y], [width, height]]
    }
}

/// An identifier remembers where it was written, so that a message can give the line.
pub struct Name {
    pub text: String,
    /// This is its address in the text that was parsed.
    pub address: usize,
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = <&RawValue>::deserialize(deserializer)?.get();
        let text: String =
            serde_json::from_str(json).map_err(|_| D::Error::custom("expected a name"))?;
        Ok(Self {
            text: excerpt(&text),
            address: json.as_ptr().addr(),
        })
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f64")]
pub struct Number(pub f64);

impl TryFrom<f64> for Number {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        match number.abs() <= LARGEST_NUMBER {
            true => Ok(Self(number)),
            false => Err(format!("expected a number within ±{LARGEST_NUMBER}")),
        }
    }
}

pub fn point(pair: [Number; 2]) -> Point {
    pair.map(|it| it.0)
}

/// A share is from 0 to 1.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(from = "f64")]
pub struct Share(pub f64);

impl From<f64> for Share {
    fn from(number: f64) -> Self {
        Self(number.clamp(0.0, 1.0))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Color(pub [u8; 3]);

impl TryFrom<String> for Color {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = text.trim().strip_prefix('#').filter(|it| it.len() == 6);
        let number = digits.and_then(|it| u32::from_str_radix(it, 16).ok());
        let [_, color @ ..] = number.ok_or("expected a colour")?.to_be_bytes();
        Ok(Self(color))
    }
}
