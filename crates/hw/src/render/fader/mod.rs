//! The fader is the compositor's last stage. It fades the whole picture towards black or white.
//!
//! The rules set its level through `effect`, in vertical blanking. At power-on it leaves the picture as it is.
//!
//! Latency: two clocks from `under` to `color`. The first keeps the texts and the sums out of one path.

mod channel;

use crate::parts::*;
use cartridge::{BRIGHTNESS_REGISTER, FaderConfig};
use channel::FadeChannel;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Fader {
    pub clock: Signal<In, Clock>,
    pub effect: Signal<In, EffectWrite>,
    /// This ends any fade, so that a message about the flash can be read.
    pub cancel: Signal<In, Bit>,
    pub under: Signal<In, Color>,
    pub color: Signal<Out, Color>,

    register: Param<Bits<5>>,
    setting_mask: Param<Bits<6>>,
    /// Registers power on at 0, so this is stored XORed with the full level of 16.
    setting: DFF<Bits<6>>,
    level: Signal<Local, Bits<5>>,
    red: FadeChannel,
    green: FadeChannel,
    blue: FadeChannel,
    given: DFF<Color>,
    faded: DFF<Color>,
}

impl Fader {
    pub fn new(config: FaderConfig) -> Self {
        Self {
            register: Param::of(BRIGHTNESS_REGISTER),
            setting_mask: index_mask(32 << usize::from(config.whitens)),
            ..Self::default()
        }
    }
}

impl Logic for Fader {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, setting, given, faded);
        self.given.d.next = self.under.val();
        if self.cancel.val() {
            self.setting.d.next = 0.into();
        } else if self.effect.val().write && self.effect.val().register == self.register.val() {
            self.setting.d.next =
                (bit_cast::<6, 28>(self.effect.val().value) ^ 16) & self.setting_mask.val();
        }
        self.level.next = self.setting.q.val().get_bits::<5>(0) ^ 16;

        self.red.given.next = self.given.q.val().red;
        self.red.level.next = self.level.val();
        self.red.whitens.next = self.setting.q.val().get_bit(5);
        self.faded.d.next.red = self.red.faded.val();
        self.green.given.next = self.given.q.val().green;
        self.green.level.next = self.level.val();
        self.green.whitens.next = self.setting.q.val().get_bit(5);
        self.faded.d.next.green = self.green.faded.val();
        self.blue.given.next = self.given.q.val().blue;
        self.blue.level.next = self.level.val();
        self.blue.whitens.next = self.setting.q.val().get_bit(5);
        self.faded.d.next.blue = self.blue.faded.val();
        self.color.next = self.faded.q.val();
    }
}
