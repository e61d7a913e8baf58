//! Compiles the code that keeps variables in a board's flash.
//!
//! A save appends a *record* to a log: a serial number, every kept value, and a checksum. The checksum is written last,
//! so a power cut leaves a record either whole or invalid. At power-on, the valid record with the greatest number wins.
//!
//! The log is a ring of sectors. The first save after power-on, and any that does not fit, erases the next sector,
//! which never holds the newest record. One word is written in a step, so the game never waits for the flash.

use crc::{CRC_32_ISO_HDLC, Crc};

use super::codegen::Flow;
use super::division::divided;
use super::listing::{Label, Rounds};
use super::value::{Arithmetic, Array, Field, TRUE, Value, peripheral};
use super::{Compiler, Routine};
use cartridge::{Op, Port, SAVE_SECTORS, SECTOR_BYTES};
use scene::ONE;

// These are the commands that SPI NOR flash chips have in common.
const PROGRAM: i32 = 0x02;
const READ: i32 = 0x03;
const READ_STATUS: i32 = 0x05;
const ENABLE_WRITE: i32 = 0x06;
const ERASE_SECTOR: i32 = 0x20;
const WAKE: i32 = 0xab;

/// A loop of this many rounds takes over 100 µs, which is long enough for a chip to wake.
const WAKING_ROUNDS: usize = 200;
/// Saves begin at least this many steps apart, and far enough apart that each sector lasts ten minutes between
/// erasures. A sector that is good for 100,000 of those then takes two years of unbroken saving to wear out.
const SHORTEST_PAUSE: usize = 30;
const STEPS_BETWEEN_ERASURES: usize = 10 * 60 * 60;
const WORD_BYTES: usize = 4;
const CHECKSUM_MASK: i32 = 0xff_ffff;

#[derive(Clone, Copy)]
pub struct Log {
    /// This is the address of the first sector, or 0 if there is no flash.
    pub area: Field,
    has_booted: Field,
    record: Array,
    serial: Field,
    /// This is the number of the sector that is being filled, and `room` counts the words that it has left.
    sector: Field,
    room: Field,
    address: Field,
    /// This many words of the record are still to be written.
    unwritten: Field,
    pause: Field,
}

impl Log {
    fn records_in_sector(self) -> usize {
        SECTOR_BYTES / WORD_BYTES / self.record.length
    }

    fn start_of(self, sector: Field) -> Value {
        sector.times(SECTOR_BYTES as i32 * ONE) + self.area
    }

    fn word(self, index: usize) -> Field {
        Field::word(self.record.base + index)
    }

    fn checksum(self) -> Field {
        self.word(self.record.length - 1)
    }
}

fn exchange(byte: impl Into<Value>) -> Value {
    byte.into().apply(Op::Load, peripheral(Port::FlashByte))
}

impl Compiler<'_> {
    pub fn declare_log(&mut self) {
        let values = self.scene.script.kept_values();
        if values > 0 {
            self.log = Some(Log {
                area: self.code.word(0),
                has_booted: self.code.word(0),
                serial: self.code.word(0),
                sector: self.code.word(0),
                room: self.code.word(0),
                address: self.code.word(0),
                unwritten: self.code.word(0),
                pause: self.code.word(0),
                record: self.code.array(&vec![0; values + 2]),
            });
        }
    }

    /// Jumps to the label that it returns, if this is the run before the first step.
    pub fn go_to_boot(&mut self) -> Option<Label> {
        let (log, label) = (self.log?, self.code.label());
        self.code.unless_go(log.has_booted.or(!log.area), label);
        Some(label)
    }

    /// Reads the newest record into the kept variables. No frame limits its time.
    pub fn boot(&mut self, label: Label) {
        let Some(log) = self.log else { return };
        let (sector, left, next) = (
            self.scratch("sector"),
            self.scratch("records"),
            self.code.label(),
        );
        self.code.bind_entry(label);
        self.command(WAKE);
        self.release();
        self.for_indices(WAKING_ROUNDS, |_, _| {});
        self.repeat(Rounds::AtMost(SAVE_SECTORS), |compiler| {
            compiler.code.set(log.address, log.start_of(sector));
            compiler.command_at(READ);
            compiler.repeat_up_to(log.records_in_sector(), left, |compiler| {
                compiler.for_indices(log.record.length, |it, index| {
                    let word = it.receive();
                    it.code.set_element(
                        log.record,
                        Value::from(log.record.length - 1) - index,
                        word,
                    );
                });
                // Nothing is ever written after an invalid record, until its sector has been erased.
                let is_valid = Value::Call(compiler.entry(Routine::Checksum), Vec::new())
                    .equals(log.checksum());
                compiler.code.unless_go(is_valid, next);
                compiler.when(!log.word(0).below(log.serial), |it| {
                    it.code.set(log.serial, log.word(0));
                    it.code.set(log.sector, sector);
                    it.for_kept(log, |_, own, saved| (own, saved));
                });
                TRUE
            });
            compiler.code.bind_label(next);
            compiler.release();
            compiler.code.set(sector, sector + 1);
            sector.below(SAVE_SECTORS)
        });
        self.call(Routine::Snapshot);
        self.code.set(log.has_booted, 1);
        self.code.emit(Op::Halt, Field::plain(1));
    }

    /// Begins a record if a kept value has changed, and writes one word of it.
    pub fn save(&mut self) {
        let Some(log) = self.log else { return };
        let pause = SHORTEST_PAUSE
            .max(STEPS_BETWEEN_ERASURES.div_ceil(SAVE_SECTORS * log.records_in_sector()));
        self.when(log.area, |compiler| {
            compiler.code.set(log.pause, (log.pause - 1).at_least(0));
            let has_changed = Value::Call(compiler.entry(Routine::Snapshot), Vec::new());
            compiler.when((!log.pause).and(!log.unwritten).and(has_changed), |it| {
                it.code
                    .set(log.serial, log.serial + Value::Number(it.scene.resolution));
                it.code.set(log.word(0), log.serial);
                it.call(Routine::Checksum);
                it.code.set(log.checksum(), Value::Accumulator);
                it.code.set(log.unwritten, log.record.length);
                it.code.set(log.pause, pause);
            });
            compiler.when(log.unwritten, |compiler| {
                compiler.command(READ_STATUS);
                let is_busy = compiler.scratch("flash word");
                compiler.code.set(is_busy, exchange(0) & 1);
                compiler.release();
                compiler.when(!is_busy, |it| it.write_or_erase(log));
            });
        });
    }

    fn write_or_erase(&mut self, log: Log) {
        self.command(ENABLE_WRITE);
        self.release();
        let write = |it: &mut Self| {
            it.command_at(PROGRAM);
            it.send(
                log.record
                    .at(Value::from(log.record.length) - log.unwritten),
            );
            it.code.set(log.address, log.address + WORD_BYTES);
            it.code.set(log.unwritten, log.unwritten - 1);
            it.code.set(log.room, log.room - 1);
        };
        self.choose(log.room, write, |it| {
            it.code
                .set(log.sector, (log.sector + 1) & (SAVE_SECTORS - 1));
            it.code.set(log.address, log.start_of(log.sector));
            it.command_at(ERASE_SECTOR);
            it.code
                .set(log.room, log.records_in_sector() * log.record.length);
        });
        self.release();
    }

    fn command(&mut self, command: impl Into<Value>) {
        self.code.emit(Op::SelectFlash, Field::plain(1));
        self.code.load(&exchange(command));
    }

    fn release(&mut self) {
        self.code.emit(Op::SelectFlash, Field::plain(0));
    }

    /// Sends a command, and then the log's address.
    fn command_at(&mut self, command: i32) {
        self.command(command);
        self.call(Routine::FlashAddress);
    }

    pub fn flash_address_routine(&mut self) {
        let Some(Log { address, .. }) = self.log else {
            return;
        };
        for byte in [
            divided(address.into(), 65_536 * ONE),
            divided(address.into(), 256 * ONE),
            address.into(),
        ] {
            self.code.load(&exchange(byte));
        }
    }

    /// Sends a number's four bytes, lowest first.
    fn send(&mut self, value: Value) {
        let word = self.scratch("flash word");
        self.code.set(word, value);
        self.code
            .load(&exchange((word & self.almost(1)).times(256 * ONE)));
        for _ in 0..2 {
            self.code.load(&exchange(word));
            self.code.set(word, divided(word.floor_to(256), 256 * ONE));
        }
        self.code.load(&exchange(word));
    }

    fn receive(&mut self) -> Field {
        let word = self.scratch("flash word");
        self.code.set(word, divided(exchange(0), 256 * ONE));
        self.code.set(word, exchange(0) + word);
        self.code.set(word, exchange(0).times(256 * ONE) + word);
        let signed = ((exchange(0) + 128) & 255) - 128;
        self.code.set(word, signed.times(65_536 * ONE) + word);
        word
    }

    /// Copies between each kept value and its place in the record. `choose` is given the two in that order, and
    /// returns the one to set and then the one to read.
    fn for_kept(&mut self, log: Log, choose: impl Fn(&mut Self, Value, Value) -> (Value, Value)) {
        let copy = |compiler: &mut Self, own, saved| match choose(compiler, own, saved) {
            (Value::Read(word), value) => compiler.code.set(word, value),
            (Value::Element(array, index), value) => {
                compiler.code.set_element(array, *index, value)
            }
            _ => unreachable!("a kept value is in a word or an array"),
        };
        let (script, mut next) = (&self.scene.script, 1);
        for (number, _) in script
            .variables
            .iter()
            .enumerate()
            .filter(|it| it.1.is_kept)
        {
            copy(self, Field::word(number).into(), log.word(next).into());
            next += 1;
        }
        for (number, _) in script.arrays.iter().enumerate().filter(|it| it.1.is_kept) {
            let own = self.arrays[number];
            let saved = Array {
                base: log.record.base + next,
                ..own
            };
            self.for_indices(own.length, |it, index| {
                copy(it, own.at(index), saved.at(index))
            });
            next += own.length;
        }
    }

    /// Copies the kept values into the record, and loads whether any differed.
    pub fn snapshot_routine(&mut self) {
        let (Some(log), differs) = (self.log, self.scratch("differs")) else {
            return;
        };
        self.code.set(differs, 0);
        self.for_kept(log, |compiler, own, saved| {
            compiler.when(!own.clone().equals(saved.clone()), |it| {
                it.code.set(differs, 1)
            });
            (saved, own)
        });
        self.code.load(&differs.into());
    }

    /// Loads the record's checksum. It starts from the scene's names, so that no game takes another's records.
    pub fn checksum_routine(&mut self) {
        let (Some(log), sum, word) = (
            self.log,
            self.scratch("checksum"),
            self.scratch("flash word"),
        ) else {
            return;
        };
        let (scene, mask) = (
            self.scene,
            Value::Number(CHECKSUM_MASK & -self.scene.resolution),
        );
        let variables = scene
            .script
            .variables
            .iter()
            .filter(|it| it.is_kept)
            .map(|it| (&it.name, 1));
        let arrays = scene
            .script
            .arrays
            .iter()
            .filter(|it| it.is_kept)
            .map(|it| (&it.name, it.initial.len()));
        let names = variables
            .chain(arrays)
            .chain(scene.kinds.iter().map(|it| (&it.name, 0)));
        let names: String = names
            .map(|(name, length)| format!("{name} {length} "))
            .collect();
        // An odd start keeps the sum of a record of zeros from being 0.
        let start =
            (Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(names.as_bytes()) % (1 << 20)) as i32 | 1;
        self.code.set(sum, Value::Number(start * scene.resolution));
        self.for_indices(log.record.length - 1, |compiler, index| {
            compiler.code.set(word, log.record.at(index));
            let folded = divided(word.floor_to(65_536), 256 * ONE) + (word & mask.clone());
            compiler
                .code
                .set(sum, (folded + sum.times(33 * ONE)) & mask);
        });
        self.code.load(&sum.into());
    }
}
