//! Two registers, the pointers, hold the indices of the sprites that a rule works on. A search, the contact
//! queue or an operand loads them, and a command can swap them. Bit 0 of the command's argument selects the
//! one that an instruction uses.
//!
//! The block contains the [`Searcher`] and the contact queue. The queue collects `events` during a step,
//! and `commit` empties it.
//!
//! Latency: a search takes two clocks per slot. A pointer changes one clock after the command's `ends`.

use super::queue::ContactQueue;
use super::searcher::Searcher;
use crate::parts::*;
use crate::step::rules::command::{Command, Reply};
use crate::world::Event;
use cartridge::Program;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct SpritePointers {
    pub clock: Signal<In, Clock>,
    pub command: Command,
    pub operand: Signal<In, Number>,
    pub reply: Signal<Out, Reply>,
    /// This is the sprite index in the pointer that the command selects.
    pub sprite: Signal<Out, SpriteIndex>,
    /// The world must read this sprite, and return its attributes on `attrs` one clock later.
    pub wanted: Signal<Out, SpriteIndex>,
    pub attrs: Signal<In, Attributes>,

    pub commit: Signal<In, Bit>,
    pub events: Signal<In, Event>,
    pub subject: Signal<In, Attributes>,
    pub lost_contact: Signal<Out, Bit>,

    sprite_mask: Param<SpriteIndex>,
    searcher: Searcher,
    queue: ContactQueue,
    first: DFF<SpriteIndex>,
    second: DFF<SpriteIndex>,
    swapped: DFF<Bit>,
    takes_contact: Signal<Local, Bit>,
}

impl SpritePointers {
    pub fn new(sprites: usize, program: &Program) -> Self {
        Self {
            sprite_mask: index_mask(sprites),
            searcher: Searcher::new(sprites, &program.sets),
            queue: ContactQueue::new(sprites, program),
            ..Self::default()
        }
    }
}

impl Logic for SpritePointers {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, first, second, swapped);
        clock!(self, clock, searcher, queue);
        Command::link(&mut self.command, &mut self.searcher.command);

        self.sprite.next = self.first.q.val();
        if self.command.argument.val().get_bit(0) {
            self.sprite.next = self.second.q.val();
        }
        self.searcher.from.next = self.first.q.val();
        self.searcher.attrs.next = self.attrs.val();
        self.wanted.next = self.sprite.val();
        if self.searcher.reply.val().busy {
            self.wanted.next = self.searcher.sprite.val();
        }

        self.takes_contact.next =
            self.command.port.val().first_contact || self.command.port.val().next_contact;
        self.queue.clear.next = self.commit.val();
        self.queue.events.next = self.events.val();
        self.queue.one.next = self.attrs.val().group;
        self.queue.another.next = self.subject.val().group;
        self.queue.take.next = self.command.begins.val() && self.takes_contact.val();
        self.queue.from_start.next = self.command.port.val().first_contact;
        self.lost_contact.next = self.queue.lost.val();

        self.reply.next = self.searcher.reply.val();
        self.reply.next.busy = self.searcher.reply.val().busy || self.queue.busy.val();
        if (self.takes_contact.val() && self.queue.taken.val())
            || (self.command.port.val().fresh && self.queue.pair.val().fresh)
            || (self.command.port.val().swap && !self.swapped.q.val())
        {
            self.reply.next.value = 256.into();
        }

        if self.command.ends.val() {
            if self.command.op.val().first || self.command.op.val().following {
                self.first.d.next = self.searcher.sprite.val();
            } else if self.command.op.val().find || self.command.op.val().find_free {
                self.second.d.next = self.searcher.sprite.val();
            } else if self.command.op.val().load_pointer {
                self.second.d.next =
                    self.operand.val().get_bits::<INDEX_BITS>(8) & self.sprite_mask.val();
            } else if self.takes_contact.val() && self.queue.taken.val() {
                self.first.d.next = self.queue.pair.val().lower;
                self.second.d.next = self.queue.pair.val().higher;
                self.swapped.d.next = false;
            } else if self.command.port.val().swap {
                self.first.d.next = self.second.q.val();
                self.second.d.next = self.first.q.val();
                self.swapped.d.next = true;
            }
        }
    }
}
