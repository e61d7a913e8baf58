//! Walks through every axis of every sprite, so that the renderer can copy the finished step.
//!
//! The renderer draws from its copy while the next step changes the original.
//!
//! Latency: two clocks a sprite. `reported` trails `slot` by the one clock that a RAM takes.

use crate::hw::parts::*;

#[derive(LogicBlock, Default)]
pub struct Publisher {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub busy: Signal<Out, Bit>,
    pub done: Signal<Out, Bit>,

    pub slot: Signal<Out, Slot>,
    pub reporting: Signal<Out, Bit>,
    pub reported: Signal<Out, Slot>,

    last_sprite: Param<SpriteIndex>,
    sprite_mask: Param<SpriteIndex>,
    reading: DFF<Bit>,
    cursor: DFF<Slot>,
    was_reading: DFF<Bit>,
    was_cursor: DFF<Slot>,
}

impl Publisher {
    pub fn new(sprites: usize) -> Self {
        Self {
            last_sprite: Param::of(sprites - 1),
            sprite_mask: index_mask(sprites),
            ..Self::default()
        }
    }
}

impl Logic for Publisher {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, reading, cursor, was_reading, was_cursor);
        if self.reading.q.val() {
            self.cursor.d.next.vertical = !self.cursor.q.val().vertical;
            if self.cursor.q.val().vertical {
                self.cursor.d.next.sprite =
                    (self.cursor.q.val().sprite + 1) & self.sprite_mask.val();
                self.reading.d.next = self.cursor.q.val().sprite != self.last_sprite.val();
            }
        } else {
            self.cursor.d.next.sprite = 0.into();
            self.reading.d.next = self.start.val();
        }
        self.was_reading.d.next = self.reading.q.val();
        self.was_cursor.d.next = self.cursor.q.val();

        self.busy.next = self.reading.q.val() || self.was_reading.q.val();
        self.done.next = self.was_reading.q.val() && !self.reading.q.val();
        self.slot.next = self.cursor.q.val();
        self.reporting.next = self.was_reading.q.val();
        self.reported.next = self.was_cursor.q.val();
    }
}
