//! This module reads the keys that make a tile a wall, a slope or a ladder, and joins such cells up.

use anyhow::Result;

use super::tile_pool::TilePool;
use crate::keys::map::GROUND;
use crate::value::{Data, Table, Value};
use crate::{MAX_SPRITE_SIZE, Map, MapCell, ONE, TOP_SPEED, spelling};

/// A box on a slope can reach this far into the hill: half the widest sprite, and one move.
const REACH: usize = MAX_SPRITE_SIZE / 2 + (TOP_SPEED / ONE) as usize;

/// This holds what a tile's keys say. Each is `None` if it leaves the cell as it is.
pub struct Ground {
    solid_and_ledge: Option<(bool, bool)>,
    slope: Option<[u8; 2]>,
    ladder: Option<bool>,
}

impl Ground {
    /// `side` is the size of a tile.
    pub fn read(tile: Table, side: usize) -> Result<Self> {
        let solidity = |value: &Value| match value.data {
            Data::Text(_) => value.choice(&[("top", (false, true))]),
            _ => Ok((value.truth()?, false)),
        };
        let height = |pixels: &Value| Ok(pixels.whole(0..=side)? as u8);
        Ok(Self {
            solid_and_ledge: tile.optional("solid", solidity)?,
            slope: tile.optional("slope", |ends| ends.pair(&format!("[0, {side}]"), height))?,
            ladder: tile.optional("ladder", Value::truth)?,
        })
    }

    pub fn apply(&self, cell: &mut MapCell) {
        if let Some((solid, ledge)) = self.solid_and_ledge {
            (cell.solid, cell.ledge, cell.slope) = (solid, ledge, None);
        }
        if let Some(heights) = self.slope {
            cell.set_slope(heights);
        }
        cell.ladder = self.ladder.unwrap_or(cell.ladder);
    }
}

/// Applies `map.kinds`, which gives the keys of a tile to every cell of a kind.
pub fn apply_kinds(kinds: &Value, map: &mut Map, pool: &mut TilePool) -> Result<()> {
    let mut grounds: Vec<_> = pool.kinds.iter().map(|_| None).collect();
    for (name, keys) in kinds.open_table()?.entries {
        let names: Vec<_> = pool.kinds.iter().map(|it| it.name.as_str()).collect();
        let Some(kind) = names.iter().position(|known| known == name) else {
            let offered = pool.offered_names.iter().map(String::as_str);
            let names: Vec<_> = names.into_iter().chain(offered).collect();
            return Err(keys.error(match spelling::closest(name, &names) {
                Some(meant) => format!("no tile is of the kind `{name}`; did you mean `{meant}`?"),
                None => format!(
                    "no tile is of the kind `{name}`; give one that class in Tiled, that name in LDtk, or kind = \"{name}\" in [map.tiles]"
                ),
            }));
        };
        let ground = Ground::read(keys.table(GROUND)?, map.tile_size)?;
        ground.apply(&mut pool.kinds[kind].cell);
        grounds[kind] = Some(ground);
    }
    for cell in &mut map.cells {
        if let Some(ground) = cell.kind.and_then(|kind| grounds[kind].as_ref()) {
            ground.apply(cell);
        }
    }
    Ok(())
}

/// Gives each ladder a top to stand on, and joins slopes to the ground round them.
pub fn join(map: &mut Map) {
    let place = |index: usize| [index % map.columns, index / map.columns].map(|at| at as i32);
    let places: Vec<_> = (0..map.cells.len()).map(place).collect();
    for (index, &[column, row]) in places.iter().enumerate() {
        let is_top = !at(map, [column, row - 1]).ladder;
        let cell = &mut map.cells[index];
        // A ladder that is drawn over a floor leads through it.
        if cell.ladder && cell.slope.is_none() {
            (cell.solid, cell.ledge) = (false, is_top || cell.is_ground());
        }
    }
    let slopes = places.iter().filter(|&&it| at(map, it).slope.is_some());
    let hills = slopes.flat_map(|&slope| [0, 1].map(|side| hill_beside(map, slope, side)));
    let full = map.tile_size as u8;
    for [column, row] in hills.flatten().collect::<Vec<_>>() {
        map.cells[row as usize * map.columns + column as usize].set_slope([full; 2]);
    }
    for (index, &[column, row]) in places.iter().enumerate() {
        let Some(mut slope) = map.cells[index].slope else {
            continue;
        };
        let is_full = |place, side: usize| heights(map, place)[side] == full;
        slope.cliffs = [(0, -1), (1, 1)].map(|(side, step)| {
            slope.heights[side] == full && !is_full([column + step, row], 1 - side)
        });
        slope.overhangs = heights(map, [column, row + 1]) != [full; 2];
        map.cells[index].slope = Some(slope);
    }
}

fn at(map: &Map, [column, row]: [i32; 2]) -> MapCell {
    map.cell(column as usize, row as usize)
}

/// Returns how high a cell is filled at its left and right sides.
fn heights(map: &Map, place: [i32; 2]) -> [u8; 2] {
    let cell = at(map, place);
    let flat = u8::from(cell.solid) * map.tile_size as u8;
    cell.slope.map_or([flat; 2], |slope| slope.heights)
}

/// Returns the solid cells on one `side` of a slope, in which the corner of a walker's box can lie. They must
/// not stop that corner, so they become level slopes. This follows the surface for as long as it is unbroken.
fn hill_beside(map: &Map, [mut column, base]: [i32; 2], side: usize) -> Vec<[i32; 2]> {
    let (mut surface, mut found) = (base, Vec::new());
    for _ in 0..REACH.div_ceil(map.tile_size) {
        let (height, full) = (heights(map, [column, surface])[side], map.tile_size as u8);
        column += 2 * side as i32 - 1;
        // The surface goes on in the same row or, from a corner of the cell, in the next one.
        let up = (height == full).then_some((surface - 1, 0));
        let down = (height == 0).then_some((surface + 1, full));
        let goes_on = |&(row, height): &(i32, u8)| {
            let [own, above] = [row, row - 1].map(|row| heights(map, [column, row]));
            own != [0; 2] && own[1 - side] == height && above[1 - side] == 0
        };
        match [up, Some((surface, height)), down]
            .into_iter()
            .flatten()
            .find(goes_on)
        {
            Some((row, _)) if row <= base => surface = row,
            _ => break,
        }
        let cells = (surface..=base).map(|row| [column, row]);
        found.extend(cells.filter(|&place| at(map, place).solid));
    }
    found
}
