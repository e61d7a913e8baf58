//! The scoreboard drives the engine's `score` port in a scene that has only roles.
//!
//! It watches the rules store the variables `deaths`, `pickups` and `won`. Each store to one of the two counts
//! adds one to it, so a BCD counter for each can follow. The counts stop at 999, as the variables do.
//!
//! Latency: `score` changes a clock after `commit`.

use crate::parts::*;

/// This is a number of three decimal digits, in BCD.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Digits {
    pub ones: Bits<4>,
    pub tens: Bits<4>,
    pub hundreds: Bits<4>,
}

/// The score counts deaths and pick-ups, and says whether the game is won.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Score {
    pub deaths: Digits,
    pub pickups: Digits,
    pub won: Bit,
}

#[derive(LogicBlock, Default)]
pub struct Scoreboard {
    pub clock: Signal<In, Clock>,
    pub notice: Signal<In, Notice>,
    pub commit: Signal<In, Bit>,
    pub score: Signal<Out, Score>,

    is_used: Param<Bit>,
    /// These are the addresses of the three variables.
    addresses: [Param<Bits<DATA_BITS>>; 3],
    counts: [DFF<Digits>; 2],
    won: DFF<Bit>,
    shown: DFF<Score>,
    stores: Signal<Local, Bit>,
    count: Signal<Local, Digits>,
    counted: Signal<Local, Digits>,
}

impl Scoreboard {
    pub fn new(addresses: Option<[usize; 3]>) -> Self {
        Self {
            is_used: Param::new(addresses.is_some()),
            addresses: addresses.unwrap_or_default().map(Param::of),
            ..Self::default()
        }
    }
}

impl Logic for Scoreboard {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, won, shown);
        self.stores.next = self.is_used.val() && self.notice.val().stores;
        self.count.next = self.counts[0].q.val();
        if self.notice.val().variable == self.addresses[1].val() {
            self.count.next = self.counts[1].q.val();
        }
        self.counted.next = self.count.val();
        if self.count.val().ones != 9 {
            self.counted.next.ones = self.count.val().ones + 1;
        } else if self.count.val().tens != 9 {
            self.counted.next.ones = 0.into();
            self.counted.next.tens = self.count.val().tens + 1;
        } else if self.count.val().hundreds != 9 {
            self.counted.next.ones = 0.into();
            self.counted.next.tens = 0.into();
            self.counted.next.hundreds = self.count.val().hundreds + 1;
        }
        for i in 0..2 {
            self.counts[i].clock.next = self.clock.val();
            self.counts[i].d.next = self.counts[i].q.val();
            if self.stores.val() && self.notice.val().variable == self.addresses[i].val() {
                self.counts[i].d.next = self.counted.val();
            }
        }
        if self.stores.val() && self.notice.val().variable == self.addresses[2].val() {
            self.won.d.next = true;
        }

        if self.commit.val() {
            self.shown.d.next.deaths = self.counts[0].q.val();
            self.shown.d.next.pickups = self.counts[1].q.val();
            self.shown.d.next.won = self.won.q.val();
        }
        self.score.next = self.shown.q.val();
    }
}
