//! The rule unit runs a game's rules without a CPU. It is a small accumulator machine that executes a
//! program from ROM.
//!
//! The [`Processor`] fetches instructions and does the arithmetic. Everything else is a *peripheral*:
//! sprites, tiles, buttons, text, the view, the divider and the flash. Each peripheral sees every instruction as a
//! [`Command`](command::Command) and returns a [`Reply`](command::Reply), and the replies are ORed
//! together. Synthesis removes a peripheral that the program never uses. The `cartridge` crate's
//! `instruction.rs` lists the instructions.
//!
//! The unit is started twice in each step: before the move, and after the collision responses. It claims
//! the world's port while it runs. In between, it queues the contacts that the program wants.
//!
//! Latency: an instruction takes five clocks, plus any wait for a peripheral or the multiplier.
//! `timing::instruction` gives the bound.

mod alu;
mod buttons;
mod command;
mod control_fsm;
mod decoder;
mod divider;
mod flash_master;
mod lfsr;
mod multiplier;
mod processor;
mod program_counter;
mod sprites;
mod store;
mod text_writer;
mod tiles;
mod view_registers;

pub use decoder::InstructionDecoder;
pub use lfsr::{LFSR_SEED, LFSR_TAPS};
pub use tiles::RouteFinder;

use super::collider::MapQuery;
use super::collision_map::CollisionMapPort;
use super::placer::{PlaceRequest, PlaceStatus};
use crate::parts::*;
use crate::world::WorldPort;
use buttons::ButtonReader;
use cartridge::{Program, SpritePool, WorldBounds};
use command::CommandPort;
use divider::Divider;
use flash_master::FlashMaster;
use processor::Processor;
use sprites::SpriteUnit;
use text_writer::TextWriter;
use tiles::TileUnit;
use view_registers::ViewRegisters;

/// The default rule unit has no program, and must not be started.
#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct RuleUnit {
    pub clock: Signal<In, Clock>,
    /// A pulse runs the program up to its next halt, after which `done` pulses.
    pub start: Signal<In, Bit>,
    pub done: Signal<Out, Bit>,
    /// This is valid with the first `done` of a step. If it is high, the step has no motion and no
    /// contacts.
    pub paused: Signal<Out, Bit>,
    /// This pulses when a step begins. It samples `keys` and empties the contact queue.
    pub commit: Signal<In, Bit>,
    pub keys: Signal<In, Keys>,
    pub taken_keys: Signal<Out, Keys>,
    pub world: WorldPort,
    /// During a pair's event, these are the attributes of the sprite with the higher index. The world's
    /// port returns those of the other sprite.
    pub subject: Signal<In, Attributes>,
    /// Since the last `commit`, the contact queue has overflowed, or the program has found no slot for a sprite.
    pub lost_contact: Signal<Out, Bit>,
    pub effects: Effects,
    pub collision_map: CollisionMapPort,
    // These ports connect to the placer, which has the world's port while it is busy.
    pub place: Signal<Out, PlaceRequest>,
    pub placer: Signal<In, PlaceStatus>,
    pub probe: Signal<In, MapQuery>,
    pub probed: Signal<Out, TileAttributes>,
    pub dma: Signal<In, DmaWrite>,
    // These ports serve a host. A variable that it reads appears on `stored` one clock later.
    pub host_asset: Signal<In, AssetAccess>,
    pub variable: Signal<In, VariableAccess>,
    pub stored: Signal<Out, Number>,
    pub camera: Signal<In, Corner>,
    // These outputs come straight from the [`ViewRegisters`].
    pub scroll: Signal<Out, Scroll>,
    pub effect: Signal<Out, EffectWrite>,
    pub restart: Signal<Out, Bit>,
    pub level: Signal<Out, LevelIndex>,
    pub edge_change: Signal<Out, Corner>,

    has_program: Param<Bit>,
    processor: Processor,
    sprites: SpriteUnit,
    tiles: TileUnit,
    buttons: ButtonReader,
    text_writer: TextWriter,
    view: ViewRegisters,
    divider: Divider,
    flash: FlashMaster,
    overflowed: DFF<Bit>,
    argument: Signal<Local, Bits<OPERAND_BITS>>,
    accumulator: Signal<Local, Number>,
    slide_value: Signal<Local, Number>,
}

impl RuleUnit {
    pub fn new(pool: &SpritePool, bounds: WorldBounds, program: &Program) -> Self {
        Self {
            has_program: Param::new(true),
            processor: Processor::new(program),
            sprites: SpriteUnit::new(pool, bounds, program),
            tiles: TileUnit::new(bounds, program),
            text_writer: TextWriter::new(program),
            divider: Divider::new(program.precision),
            view: ViewRegisters::new(&program.edge_changes),
            ..Self::default()
        }
    }
}

impl Idle for RuleUnit {
    fn is_idle(&self) -> bool {
        self.clock.val().clk
    }

    fn is_called(&self) -> bool {
        self.has_program.val()
    }
}

impl Logic for RuleUnit {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            processor,
            sprites,
            tiles,
            buttons,
            text_writer,
            view
        );
        clock!(self, clock, divider, flash);
        dff_setup!(self, clock, overflowed);
        WorldPort::link(&mut self.world, &mut self.sprites.world);
        CommandPort::join(&mut self.processor.command, &mut self.sprites.command);
        CommandPort::join(&mut self.processor.command, &mut self.tiles.command);
        CommandPort::join(&mut self.processor.command, &mut self.buttons.command);
        CommandPort::join(&mut self.processor.command, &mut self.text_writer.command);
        CommandPort::join(&mut self.processor.command, &mut self.view.command);
        CommandPort::join(&mut self.processor.command, &mut self.divider.command);
        CommandPort::join(&mut self.processor.command, &mut self.flash.command);
        CollisionMapPort::link(&mut self.collision_map, &mut self.tiles.collision_map);

        self.processor.start.next = self.start.val();
        self.processor.dma.next = self.dma.val();
        self.processor.variable.next = self.variable.val();
        self.stored.next = self.processor.stored.val();
        self.done.next = self.processor.done.val();
        self.paused.next = !self.processor.is_zero.val();
        self.effects.notice.next = self.processor.notice.val();
        self.processor.sprite.next = self.sprites.sprite.val();
        self.slide_value.next = 0.into();
        if self.processor.command.port.val().slide && self.placer.val().blocked {
            self.slide_value.next = 256.into();
        }
        self.processor.reply.next.busy = self.sprites.reply.val().busy
            || self.placer.val().busy
            || self.tiles.reply.val().busy
            || self.text_writer.reply.val().busy
            || self.view.reply.val().busy
            || self.divider.reply.val().busy
            || self.flash.reply.val().busy;
        self.processor.reply.next.value = self.sprites.reply.val().value
            | self.tiles.reply.val().value
            | self.buttons.reply.val().value
            | self.text_writer.reply.val().value
            | self.slide_value.val()
            | self.view.reply.val().value
            | self.divider.reply.val().value
            | self.flash.reply.val().value;

        self.sprites.running.next = self.processor.busy.val() && !self.placer.val().busy;
        self.sprites.commit.next = self.commit.val();
        self.sprites.subject.next = self.subject.val();
        self.sprites.operand.next = self.processor.operand.val();
        self.overflowed.d.next = !self.commit.val()
            && (self.overflowed.q.val()
                || (self.processor.command.ends.val() && self.processor.command.op.val().overflow));
        self.lost_contact.next = self.sprites.lost_contact.val() || self.overflowed.q.val();
        self.divider.divisor.next = self.processor.operand.val();
        self.flash.miso.next = self.dma.val().miso;
        self.effects.flash.next = self.flash.lines.val();

        self.tiles.host_asset.next = self.host_asset.val();
        self.tiles.probe.next = self.probe.val();
        self.probed.next = self.tiles.probed.val();
        self.tiles.length.next = self.sprites.length.val();
        self.tiles.out_of_bounds.next = self.sprites.out_of_bounds.val();
        self.effects.repaint.next = self.tiles.repaint.val();

        self.buttons.commit.next = self.commit.val();
        self.buttons.keys.next = self.keys.val();
        self.taken_keys.next = self.buttons.taken.val();
        self.text_writer.carries.next = self.processor.carries.val();
        self.processor.accumulate.next = self.text_writer.accumulate.val();
        self.effects.text_write.next = self.text_writer.text_write.val();

        self.view.is_loading.next = self.dma.val().is_due;
        self.view.camera.next = self.camera.val();
        self.effects.pan.next = self.view.pan.val();
        self.scroll.next = self.view.scroll.val();
        self.effect.next = self.view.effect.val();
        self.restart.next = self.view.restart.val();
        self.level.next = self.view.level.val();
        self.edge_change.next = self.view.edge_change.val();
        self.sprites.edge_change.next = self.edge_change.val();

        self.argument.next = self.processor.command.argument.val();
        self.accumulator.next = self.processor.command.accumulator.val();
        self.place.next.aim =
            self.processor.command.begins.val() && self.processor.command.port.val().aim;
        self.place.next.place =
            self.processor.command.begins.val() && self.processor.command.port.val().place;
        self.place.next.slide =
            self.processor.command.begins.val() && self.processor.command.port.val().slide;
        self.place.next.sprite = self.sprites.sprite.val();
        self.place.next.option = self.argument.val().get_bit(1);
        self.place.next.offset = self.accumulator.val().get_bits::<COORDINATE_BITS>(8);

        self.effects.sound.next.play =
            self.processor.command.begins.val() && self.processor.command.op.val().play;
        self.effects.sound.next.stop =
            self.processor.command.begins.val() && self.processor.command.op.val().silence;
        self.effects.sound.next.sound = self.argument.val().get_bits::<SOUND_BITS>(0);
    }
}
