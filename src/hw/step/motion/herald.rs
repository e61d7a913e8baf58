//! Tells a host that a tile has stopped a sprite. Combinational.

use crate::hw::parts::*;
use crate::hw::world::{Event, Slot};

#[derive(LogicBlock, Default)]
pub struct Herald {
    pub stopped: Signal<In, Bit>,
    pub slot: Signal<In, Slot>,
    pub column: Signal<In, CellIndex>,
    pub row: Signal<In, CellIndex>,
    pub news: Signal<Out, Event>,

    is_heard: Param<Bit>,
    no_event: Param<Event>,
}

impl Herald {
    pub fn new(is_heard: bool) -> Self {
        Self {
            is_heard: Param::new(is_heard),
            ..Self::default()
        }
    }
}

impl Logic for Herald {
    #[hdl_gen]
    fn update(&mut self) {
        self.news.next = self.no_event.val();
        self.news.next.valid = self.is_heard.val() && self.stopped.val();
        self.news.next.on_tile = true;
        self.news.next.sprite = self.slot.val().sprite;
        self.news.next.vertical = self.slot.val().vertical;
        self.news.next.column = self.column.val();
        self.news.next.row = self.row.val();
    }
}
