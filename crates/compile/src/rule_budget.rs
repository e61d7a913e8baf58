//! Works out how much the rules may have to do in a step.

use std::fmt;

use cartridge::{Attributes, Program, SpritePool};

/// Counts the pairs of slots whose contacts the program may ask for.
pub fn wanted_pairs(program: &Program, pool: &SpritePool) -> usize {
    let wants = |a: Attributes, b: Attributes| {
        (program.contact_masks.get(a.group.index()))
            .is_some_and(|those| those.get_bit(b.group.index()))
    };
    // A host can put any group in any slot.
    let wants_any = pool.editable.by_host && program.contact_masks.iter().any(|those| those.any());
    pool.count_pairs(|a, b| wants_any || wants(a, b))
}

/// This is the rules' part of the report that `check` prints.
pub struct RuleBudget {
    clocks: usize,
    instructions: usize,
    /// This is the limit on contacts in a step, or `None` if no step can exceed it.
    most_contacts: Option<usize>,
}

impl RuleBudget {
    pub fn of(program: &Program, pool: &SpritePool) -> Self {
        Self {
            clocks: program.worst_clocks,
            instructions: program.instructions.len(),
            most_contacts: Some(program.most_contacts)
                .filter(|&most| most < wanted_pairs(program, pool)),
        }
    }

    pub fn can_overflow(&self) -> bool {
        self.most_contacts.is_some()
    }
}

impl fmt::Display for RuleBudget {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "rules:    {} of those clocks, at worst, in {} instructions",
            self.clocks, self.instructions
        )?;
        (self.most_contacts).map_or(Ok(()), |most| {
            write!(f, "\n          they can take {most} contacts in a step")
        })
    }
}
