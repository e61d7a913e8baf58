//! This multiplexer lets both the rules and a host move the camera and send sound commands. A host may send
//! a sound command only while `host_may_sound` is high, so the two never clash. It is combinational.

use super::parts::*;

#[derive(LogicBlock, Default)]
pub struct CommandMux {
    /// The two pans never come at once. The rules move the camera during a step, and a host between steps.
    pub rules_pan: Signal<In, Pan>,
    pub host_pan: Signal<In, Pan>,
    pub pan: Signal<Out, Pan>,

    pub rules_sound: Signal<In, SoundCommand>,
    pub host_may_sound: Signal<Out, Bit>,
    pub host_sound: Signal<In, SoundCommand>,
    pub sound: Signal<Out, SoundCommand>,
}

impl Logic for CommandMux {
    #[hdl_gen]
    fn update(&mut self) {
        self.pan.next = self.rules_pan.val();
        if self.host_pan.val().write {
            self.pan.next = self.host_pan.val();
        }

        self.host_may_sound.next = !(self.rules_sound.val().play || self.rules_sound.val().stop);
        self.sound.next = self.rules_sound.val();
        if self.host_sound.val().play || self.host_sound.val().stop {
            self.sound.next = self.host_sound.val();
        }
    }
}
