//! This peripheral of the rule unit controls what is in view. It holds the number of the current level, and
//! turns the program's stores into writes to the camera (`pan`), to the planes' scroll offsets (`scroll`), and to
//! the floor and the brightness (`effect`). The program can also read `camera` through it.
//!
//! `restart` pulses when the program sets the level, which then waits while `is_loading` is high. The level is 0 at power-on.
//!
//! Latency: `pan`, `scroll`, `effect` and `restart` come in the clock of the command's `begins`. `level` and
//! `edge_change` change one clock later.

use super::command::{Command, Reply};
use crate::parts::*;
use cartridge::FLOOR_BITS;

#[derive(LogicBlock, Default)]
pub struct ViewRegisters {
    pub clock: Signal<In, Clock>,
    pub command: Command,
    pub camera: Signal<In, Corner>,
    pub is_loading: Signal<In, Bit>,
    pub reply: Signal<Out, Reply>,
    pub pan: Signal<Out, Pan>,
    pub scroll: Signal<Out, Scroll>,
    pub effect: Signal<Out, EffectWrite>,
    pub restart: Signal<Out, Bit>,
    pub level: Signal<Out, LevelIndex>,
    /// This is the current level's width and height, XORed with those of the world.
    pub edge_change: Signal<Out, Corner>,

    level_mask: Param<LevelIndex>,
    edge_changes: Lookup<Corner, LEVEL_BITS>,
    current_level: DFF<LevelIndex>,
}

impl ViewRegisters {
    /// `edge_changes` has one entry for each level.
    pub fn new(edge_changes: &[Corner]) -> Self {
        Self {
            level_mask: index_mask(edge_changes.len()),
            edge_changes: Lookup::listing(edge_changes.iter().copied()),
            ..Self::default()
        }
    }
}

impl Logic for ViewRegisters {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, current_level);
        self.pan.next.write = self.command.begins.val() && self.command.port.val().pan;
        self.pan.next.vertical = self.command.argument.val().get_bit(1);
        self.pan.next.pixel = self
            .command
            .accumulator
            .val()
            .get_bits::<COORDINATE_BITS>(8);

        self.reply.next.busy = self.command.port.val().level && self.is_loading.val();
        self.reply.next.value = 0.into();
        if self.command.port.val().view && self.command.argument.val().get_bit(1) {
            self.reply.next.value =
                bit_cast::<NUMBER_BITS, COORDINATE_BITS>(self.camera.val().y) << 8;
        } else if self.command.port.val().view {
            self.reply.next.value =
                bit_cast::<NUMBER_BITS, COORDINATE_BITS>(self.camera.val().x) << 8;
        }

        self.scroll.next.write = self.command.begins.val() && self.command.port.val().scroll;
        self.scroll.next.vertical = self.command.argument.val().get_bit(0);
        self.scroll.next.plane = self.command.argument.val().get_bits::<3>(1);
        self.scroll.next.pixels = self.command.accumulator.val().get_bits::<SCROLL_BITS>(8);

        self.effect.next.write = self.command.begins.val() && self.command.op.val().effect;
        self.effect.next.register = self.command.argument.val().get_bits::<5>(0);
        self.effect.next.value = self.command.accumulator.val().get_bits::<FLOOR_BITS>(4);

        self.restart.next = self.command.begins.val() && self.command.port.val().level;
        if self.restart.val() {
            self.current_level.d.next =
                self.command.accumulator.val().get_bits::<LEVEL_BITS>(8) & self.level_mask.val();
        }
        self.level.next = self.current_level.q.val();
        self.edge_changes.key.next = self.current_level.q.val();
        self.edge_change.next = self.edge_changes.value.val();
    }
}
