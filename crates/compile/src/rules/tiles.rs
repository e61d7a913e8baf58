//! Compiles the statements that change a cell of the map, and keeps count of the tiles that rules count.

use super::value::{Arithmetic, Field, Value, peripheral};
use super::{Compiler, Routine};
use cartridge::Port;
use scene::{EMPTY, Expr, ONE, tile_value};

impl Compiler<'_> {
    /// Allocates a word for each kind of tile that a rule or a text counts.
    pub fn declare_tile_counts(&mut self) {
        let scene = self.scene;
        for term in scene.script.terms() {
            if let &Expr::CountTiles(kind) = term
                && !self.tile_counts.contains_key(&kind)
            {
                let word = self.level_word(|number| {
                    let cells = scene.levels[number].map.iter().flat_map(|map| &map.cells);
                    cells.filter(|cell| cell.kind == Some(kind)).count() as i32 * ONE
                });
                self.tile_counts.insert(kind, word);
            }
        }
    }

    fn recount(&mut self, old: Field, new: &Value) {
        for (&kind, &count) in &self.tile_counts {
            let counted = Value::Number(tile_value(kind));
            let gain = match new {
                Value::Number(_) => i32::from(*new == counted).into(),
                _ => new.clone().equals(counted.clone()),
            };
            self.code.set(count, count - old.equals(counted) + gain);
        }
    }

    /// Changes the cell under the cursor.
    pub fn paint(&mut self, kind: Option<usize>) {
        let new = Value::Number(kind.map_or(EMPTY, tile_value));
        self.recount(peripheral(Port::CellKind), &new);
        self.code.set(peripheral(Port::CellAttrs), new);
    }

    fn tile_words(&mut self) -> [Field; 3] {
        ["column", "row", "new tile"].map(|name| self.scratch(name))
    }

    pub fn set_tile(&mut self, [column, row]: &[Expr; 2], value: &Expr) {
        let values = [column, row, value].map(|it| self.value(it));
        let call = Value::Call(
            self.entry(Routine::SetTile),
            self.tile_words().into_iter().zip(values).collect(),
        );
        self.code.load(&call);
    }

    pub fn set_tile_routine(&mut self) {
        let ([column, row, new], old, end) = (
            self.tile_words(),
            self.scratch("old tile"),
            self.code.label(),
        );
        let (levels, tile) = (&self.scene.levels, self.tile_size());
        let [columns, rows] = [0, 1]
            .map(|axis| self.by_level(|level| levels[level].extent.world[axis].div_ceil(tile)));
        let is_inside = (!column.at_most(row).at_most(new).below(0))
            .and(column.below(columns))
            .and(row.below(rows));
        self.code.unless_go(
            is_inside.and(new.below(self.scene.tile_kinds.len() + 1)),
            end,
        );
        self.code.set(
            old,
            Value::Probe(
                [Port::Column, Port::Tile],
                [column.into(), row.into()].into(),
            ),
        );
        self.code.unless_go(!old.below(0), end);
        if !self.tile_counts.is_empty() {
            self.code.set(new, new.floor_to(1));
            self.recount(old, &new.into());
        }
        self.code.set(peripheral(Port::NewTile), new);
        self.code.bind_label(end);
    }
}
