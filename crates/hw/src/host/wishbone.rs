//! This block is a Wishbone B4 classic target, with 32-bit data, 8-bit granularity and word addresses.
//!
//! It passes each bus cycle to the register map through `port`. Every request gets exactly one response,
//! `wb_ack_o` or `wb_err_o`, for one clock. If the master drops `wb_cyc_i` or `wb_stb_i` first, there is no
//! response, and the access has happened either completely or not at all.
//!
//! A write to part of a word is a read-modify-write, which is safe because reads have no side effects.
//!
//! Latency: two wait states, or four for a partial write, plus one for each clock in which `ready` is low.

use super::byte_merge::ByteMerge;
use super::port::{BusPort, HostAddress, Request, Word};
use crate::parts::*;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Phase {
    Idle,
    Fetch,
    Merge,
    Request,
    Acknowledge,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct WishboneTarget {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,

    pub wb_cyc_i: Signal<In, Bit>,
    pub wb_stb_i: Signal<In, Bit>,
    pub wb_we_i: Signal<In, Bit>,
    pub wb_adr_i: Signal<In, HostAddress>,
    /// These select the bytes to write. A write that selects none is refused, and a read ignores them.
    pub wb_sel_i: Signal<In, Bits<4>>,
    pub wb_dat_i: Signal<In, Word>,
    pub wb_dat_o: Signal<Out, Word>,
    pub wb_ack_o: Signal<Out, Bit>,
    pub wb_err_o: Signal<Out, Bit>,

    pub port: BusPort,

    merge: ByteMerge,
    phase: DFF<Phase>,
    /// The request is registered so that the master's address logic and the decoder are not in one timing
    /// path.
    latched: DFF<Request>,
    addressed: Signal<Local, Bit>,
    acknowledging: Signal<Local, Bit>,
}

impl Logic for WishboneTarget {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, phase, latched);
        self.addressed.next = self.wb_cyc_i.val() && self.wb_stb_i.val() && !self.reset.val();
        self.merge.written.next = self.latched.q.val().data;
        self.merge.old.next = self.port.reply.val().data;
        self.merge.keep_mask.next = self.latched.q.val().keep_mask;

        match self.phase.q.val() {
            Phase::Idle => {
                self.latched.d.next.write = self.wb_we_i.val();
                self.latched.d.next.malformed = self.wb_we_i.val() && !self.wb_sel_i.val().any();
                self.latched.d.next.keep_mask = !self.wb_sel_i.val();
                self.latched.d.next.address = self.wb_adr_i.val();
                self.latched.d.next.data = self.wb_dat_i.val();
                self.phase.d.next = Phase::Fetch;
                if !self.wb_we_i.val() || self.wb_sel_i.val().all() {
                    self.latched.d.next.keep_mask = 0.into();
                    self.phase.d.next = Phase::Request;
                }
            }
            Phase::Fetch => {
                if self.port.ready.val() {
                    self.phase.d.next = Phase::Merge;
                }
            }
            Phase::Merge => {
                self.latched.d.next.data = self.merge.word.val();
                self.phase.d.next = Phase::Request;
            }
            Phase::Request => {
                if self.port.ready.val() {
                    self.phase.d.next = Phase::Acknowledge;
                }
            }
            _ => self.phase.d.next = Phase::Idle,
        }
        if !self.addressed.val() {
            self.phase.d.next = Phase::Idle;
        }
        self.port.request.next = self.latched.q.val();
        self.port.request.next.valid = self.addressed.val()
            && (self.phase.q.val() == Phase::Fetch || self.phase.q.val() == Phase::Request);
        self.port.request.next.write =
            self.latched.q.val().write && self.phase.q.val() != Phase::Fetch;

        self.acknowledging.next = self.addressed.val() && self.phase.q.val() == Phase::Acknowledge;
        self.wb_ack_o.next = self.acknowledging.val() && !self.port.reply.val().refused;
        self.wb_err_o.next = self.acknowledging.val() && self.port.reply.val().refused;
        self.wb_dat_o.next = self.port.reply.val().data;
    }
}
