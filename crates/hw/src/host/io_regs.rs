//! This block holds the host registers that act at once, without waiting for a frame boundary.
//!
//! `PADS` reads the game pads and presses keys. `SOUND` starts or stops a sound, and holds `ready` low until
//! `may_sound`. `IGNORE` sets which pairs of groups do not collide.
//!
//! Latency: `data` follows `request` by one clock, and is 0 if `target` selected none of these registers. The
//! table of pairs is symmetric, so a write to `IGNORE` goes out on `filter` twice: at once, and a clock later
//! with the groups swapped.

use super::decoder::Target;
use super::port::{HostAddress, Request, Word};
use crate::host::port::At;
use crate::parts::*;
use crate::step::IgnoredPairs;
use cartridge::Contacts;
use cartridge::register_map::{pads, sound};

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct IoRegs {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub request: Signal<In, Request>,
    pub target: Signal<In, Target>,
    pub ready: Signal<Out, Bit>,
    pub data: Signal<Out, Word>,

    pub pads: Signal<In, Keys>,
    pub keys: Signal<Out, Keys>,
    pub may_sound: Signal<In, Bit>,
    pub sound: Signal<Out, SoundCommand>,
    pub filter: Signal<Out, FilterWrite>,

    press_at: At,
    stop_at: At,
    /// This copy of the engine's table lets the host read `IGNORE` back.
    ignored: IgnoredPairs,
    pressed: DFF<Keys>,
    reversed: DFF<FilterWrite>,
    selected: DFF<Target>,
    writing: Signal<Local, Bit>,
    written: Signal<Local, Word>,
    address: Signal<Local, HostAddress>,
    asked: Signal<Local, FilterWrite>,
    sounding: Signal<Local, Bit>,
}

impl IoRegs {
    pub fn new(contacts: &Contacts) -> Self {
        Self {
            press_at: At::of(pads::PRESS.low),
            stop_at: At::of(sound::STOP.low),
            ignored: IgnoredPairs::new(contacts, label::HOST),
            ..Self::default()
        }
    }
}

impl Logic for IoRegs {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, pressed, reversed, selected);
        clock!(self, clock, ignored);
        self.selected.d.next = self.target.val();
        self.writing.next = self.request.val().valid && self.request.val().write;
        self.written.next = self.request.val().data;

        if self.reset.val() {
            self.pressed.d.next = 0.into();
        } else if self.writing.val() && self.target.val().pads {
            self.pressed.d.next = self
                .written
                .val()
                .get_bits::<16>(self.press_at.val().index());
        }
        self.keys.next = self.pads.val() | self.pressed.q.val();

        self.ready.next = self.may_sound.val() || !self.target.val().sound;
        self.sounding.next = self.writing.val() && self.target.val().sound && self.may_sound.val();
        self.sound.next.sound = self.written.val().get_bits::<SOUND_BITS>(0);
        self.sound.next.stop =
            self.sounding.val() && self.written.val().get_bit(self.stop_at.val().index());
        self.sound.next.play =
            self.sounding.val() && !self.written.val().get_bit(self.stop_at.val().index());

        self.address.next = self.request.val().address;
        self.asked.next.write = self.writing.val() && self.target.val().ignores;
        self.asked.next.one = self.address.val().get_bits::<GROUP_BITS>(6);
        self.asked.next.another = self.address.val().get_bits::<GROUP_BITS>(0);
        self.asked.next.ignored = self.written.val().get_bit(0);
        self.reversed.d.next = self.asked.val();
        self.reversed.d.next.one = self.asked.val().another;
        self.reversed.d.next.another = self.asked.val().one;
        self.filter.next = self.asked.val();
        if self.reversed.q.val().write {
            self.filter.next = self.reversed.q.val();
        }
        self.ignored.filter.next = self.filter.val();
        self.ignored.read.next = true;
        self.ignored.one.next = self.asked.val().one;
        self.ignored.another.next = self.asked.val().another;

        self.data.next = 0.into();
        if self.selected.q.val().pads {
            self.data.next = bit_cast::<32, 16>(self.keys.val())
                | (bit_cast::<32, 16>(self.pressed.q.val()) << self.press_at.val());
        } else if self.selected.q.val().ignores && self.ignored.ignored.val() {
            self.data.next = 1.into();
        }
    }
}
