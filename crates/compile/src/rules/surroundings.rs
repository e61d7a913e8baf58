//! Compiles the rules for a sprite that meets a wall, an edge or a tile.

use super::codegen::Flow;
use super::groups::Groups;
use super::listing::{Label, Rounds};
use super::owned::Own;
use super::slopes::SLOPE;
use super::source_map::LoopPurpose;
use super::value::{Arithmetic, FALSE, Field, Pointer, TRUE, Value, peripheral};
use super::{Compiler, Routine};
use cartridge::{Op, Port};
use scene::{Contact, MapCell, Name, Rule, Target};

const SPRITE: Pointer = Pointer::First;

impl<'a> Compiler<'a> {
    fn tile_rules(&self, kind: usize) -> Vec<(&'a Rule, Contact, usize)> {
        let of_tile = |(rule, contact): (&'a Rule, Contact)| match contact.target {
            Target::Tile(tile) if contact.kind == kind => Some((rule, contact, tile)),
            _ => None,
        };
        (self.contact_rules().into_iter().filter_map(of_tile)).collect()
    }

    pub fn surroundings(&mut self) {
        let mut rules = self.contact_rules();
        rules.retain(|(_, contact)| !matches!(contact.target, Target::Sprite(_)));
        let is_ruled = |kind: &usize| rules.iter().any(|(_, contact)| contact.kind == *kind);
        let kinds = self.partition_by(Groups::MAX, |it| {
            it.kind
                .filter(|kind| is_ruled(kind) && !it.behaviour.is_fixed)
        });
        let all = kinds.iter().map(|(_, groups)| groups).sum();
        let start = self.code.listing.address();
        self.for_each(all, |compiler| {
            compiler.map_loop(LoopPurpose::MeetsTheMap, None, None);
            let next = compiler.code.label();
            compiler.code.unless_go(!SPRITE.port(Port::Gone), next);
            let mut untried = all;
            for &(kind, groups) in &kinds {
                let is_one = compiler.among(SPRITE, groups, untried);
                untried &= !groups;
                compiler.when(is_one, |compiler| {
                    compiler.surroundings_of(kind, &rules, next);
                    if untried != 0 {
                        compiler.code.jump(next);
                    }
                });
            }
            compiler.code.bind_label(next);
        });
        self.map.map_rules = start..self.code.listing.address();
    }

    fn surroundings_of(&mut self, kind: usize, rules: &[(&'a Rule, Contact)], gone: Label) {
        let groups = self.of_kind(kind);
        self.bindings = vec![(Name::Subject, SPRITE)];
        for contact in self.scene.script.tile_hits(kind) {
            let touching = self.own(SPRITE, Own::Touching(contact));
            self.code.set(touching, (touching - 1).at_least(0));
        }
        self.crushed_in_wall(groups, gone);
        for axis in 0..2 {
            for &(rule, contact) in rules.iter().filter(|(_, contact)| contact.kind == kind) {
                let applies = self.is_stopped(contact, axis);
                self.when(applies, |compiler| {
                    compiler.rule(rule);
                    if compiler.may_end_contact(rule) {
                        compiler.code.unless_go(!SPRITE.port(Port::Gone), gone);
                    }
                });
            }
            self.cells_in_the_way(kind, axis, gone);
        }
        // A sprite that passes walls meets them as it does any other tile.
        let passing = groups & self.groups(|archetype| archetype.behaviour.passes_walls);
        if self.may_meet(kind, |cell| passing != 0 || !cell.is_ground()) {
            let passes = self.among(SPRITE, passing, groups);
            for axis in 0..2 {
                self.code
                    .set(SPRITE.along(axis, Port::Span), SPRITE.span(axis)[0]);
            }
            self.each_cell(kind, None, (!peripheral(Port::CellWall)).or(passes), gone);
        }
        self.bindings.clear();
    }

    /// Tests whether the contact is with a wall or an edge, and takes place along `axis`.
    fn is_stopped(&mut self, contact: Contact, axis: usize) -> Value {
        let flag = |port| SPRITE.along(axis, port);
        let going = |sign: i32| match sign {
            1 => flag(Port::Stop).above(0),
            _ => flag(Port::Stop).below(0),
        };
        let is_new = if contact.once {
            !flag(Port::SameStop)
        } else {
            TRUE
        };
        match (contact.target, contact.from) {
            (Target::Wall, None) => flag(Port::ByTile).and(is_new),
            (Target::Wall, Some(from)) if from.axis == axis => {
                flag(Port::ByTile).and(going(-from.sign)).and(is_new)
            }
            (Target::Edge(edge), from)
                if edge.axis == axis && from.is_none_or(|from| from == edge.opposite()) =>
            {
                let groups = self.of_kind(contact.kind);
                let passing =
                    self.groups(|archetype| !self.scene.confines(&archetype.behaviour, axis));
                let stopped = going(edge.sign).and(!flag(Port::ByTile)).and(is_new);
                let passes = self.among(SPRITE, passing, groups);
                let crosses = self.is_crossing(edge, contact.once, groups);
                (passes.clone().and(crosses)).or((!passes).and(stopped))
            }
            _ => FALSE,
        }
    }

    /// Returns whether a rule for `kind` names a tile whose cell can satisfy `is_so`.
    fn may_meet(&self, kind: usize, is_so: impl Fn(MapCell) -> bool) -> bool {
        let rules = self.tile_rules(kind);
        let is_named = |cell: &MapCell| rules.iter().any(|rule| Some(rule.2) == cell.kind);
        self.scene.possible_cells().filter(is_named).any(is_so)
    }

    /// Runs the tile rules for the cells that stopped the move along `axis`.
    fn cells_in_the_way(&mut self, kind: usize, axis: usize, gone: Label) {
        if !self.may_meet(kind, |cell| cell.is_ground() && (axis == 1 || !cell.ledge)) {
            return;
        }
        let (stop, wall) = (SPRITE.along(axis, Port::Stop), peripheral(Port::CellWall));
        self.when(SPRITE.along(axis, Port::ByTile), |compiler| {
            let [near, far] = SPRITE.span(axis);
            compiler.choose(
                stop.above(0),
                |compiler| compiler.code.load(&far.into()),
                |compiler| compiler.code.load(&(near - 1)),
            );
            compiler
                .code
                .emit(Op::Store, SPRITE.along(axis, Port::Line));
            // The move along X came before the move along Y.
            let across = [SPRITE.span_at_start(1), SPRITE.span(0)][axis][0];
            compiler
                .code
                .set(SPRITE.along(1 - axis, Port::Span), across);
            let mut blocks = wall.equals(1);
            if compiler.may_meet(kind, |cell| cell.slope.is_some()) {
                blocks = blocks.or(wall.equals(SLOPE));
            }
            if axis == 1 && compiler.may_meet(kind, |cell| cell.ledge) {
                blocks = blocks.or(wall.and(stop.above(0)));
            }
            compiler.each_cell(kind, Some(axis), blocks, gone);
        });
    }

    /// Returns the most cells that a sprite of `groups` can cover along one axis.
    pub fn cells_across(&self, groups: Groups) -> usize {
        let side = self.tile_size();
        let sizes = self
            .archetypes_of(self.sharing_slots(groups))
            .map(|archetype| archetype.longest_side);
        cartridge::timing::grid_lines(sizes.max().unwrap_or(1) - 1, side) + 1
    }

    /// Runs the tile rules for each cell of the area that `counts`. The area is a line across `axis`, or else a box.
    fn each_cell(&mut self, kind: usize, axis: Option<usize>, counts: Value, gone: Label) {
        let dimensions = if axis.is_some() { 1 } else { 2 };
        let cells = self.cells_across(self.of_kind(kind)).pow(dimensions);
        let may_go = (self.tile_rules(kind).iter()).any(|rule| self.may_end_contact(rule.0));
        self.code.emit(Op::Load, peripheral(Port::FirstCell));
        self.repeat(Rounds::AtMost(cells), |compiler| {
            compiler.map_loop(LoopPurpose::Cells(kind, axis), None, None);
            compiler.when(peripheral(Port::CellKind).and(counts), |compiler| {
                compiler.call(Routine::Cell(kind));
                if may_go {
                    compiler.code.unless_go(!SPRITE.port(Port::Gone), gone);
                }
            });
            peripheral(Port::NextCell).into()
        });
    }

    /// Generates the routine that runs the tile rules of `kind` for the cell under the cursor.
    pub fn cell_routine(&mut self, kind: usize) {
        let rules = self.tile_rules(kind);
        let size = self.tile_size();
        let corner = |axis| SPRITE.along(axis, Port::CellCorner);
        let met = self.scratch("tile");
        self.code.set(met, peripheral(Port::CellKind));
        if rules.iter().any(|rule| rule.1.from.is_some()) {
            self.find_side([0, 1].map(|axis| [corner(axis).into(), corner(axis) + size]));
        }
        let end = self.code.label();
        self.bindings = vec![(Name::Subject, SPRITE)];
        for (rule, contact, tile) in rules {
            self.when(met.equals(tile + 1), |compiler| {
                let is_new = match contact.once {
                    true => !compiler.own(SPRITE, Own::Touching(contact)),
                    false => TRUE,
                };
                compiler.contact_rule(rule, contact, is_new);
                if compiler.may_end_contact(rule) {
                    compiler.code.unless_go(!SPRITE.port(Port::Gone), end);
                }
            });
        }
        self.bindings.clear();
        for contact in self.scene.script.tile_hits(kind) {
            if let Target::Tile(tile) = contact.target {
                self.when(met.equals(tile + 1), |it| it.note_contact(contact, met));
            }
        }
        self.code.bind_label(end);
    }

    /// Notes that the sprite is in `contact` with the cell under the cursor, whose kind was `met`. If a rule has
    /// changed the cell, the contact is over instead.
    fn note_contact(&mut self, contact: Contact, met: Field) {
        let touching = self.own(SPRITE, Own::Touching(contact));
        // A sprite can be stopped by a kind of wall on one side, and then hit it on another.
        let is_this_contact = contact.from.map_or(TRUE, |side| {
            (!peripheral(Port::CellWall)).or(self.came_from(side))
        });
        // The word counts down in each step, so it is still not 0 in the next one.
        self.when(is_this_contact, |it| it.code.set(touching, 2));
        if self.scene.script.paints() {
            let is_changed = !peripheral(Port::CellKind).equals(met);
            self.when(is_changed, |it| it.code.set(touching, 0));
        }
    }

    /// Asks the peripheral `question` about the first pointer's box, as if its corner were at `corner`.
    /// The answer is left in the accumulator.
    pub fn probe(&mut self, question: Port, corner: [Value; 2], groups: Groups) -> Value {
        for (axis, at) in corner.into_iter().enumerate() {
            self.code.set(SPRITE.along(axis, Port::Span), at);
        }
        let cells = self.cells_across(groups).pow(2);
        self.code.emit_over(Op::Load, peripheral(question), cells);
        Value::Accumulator
    }
}
