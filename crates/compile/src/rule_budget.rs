//! Works out how much the rules may have to do in a step.

use std::fmt;

use cartridge::{Attributes, Cost, Program, SpritePool};
use scene::{Contact, Rule, Scene, Target, Trigger};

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

/// Returns each written rule with its cost, the costliest first.
fn by_cost<'a>(scene: &'a Scene, program: &Program) -> Vec<(&'a Rule, Cost)> {
    let written = scene
        .script
        .rules
        .chunk_by(|a, b| a.number == b.number)
        .map(|cases| &cases[0]);
    let mut costs: Vec<_> = written.zip(program.rule_costs.iter().copied()).collect();
    costs.sort_by_key(|(_, cost)| std::cmp::Reverse(cost.clocks));
    costs
}

/// Returns a line for each of the costliest rules, given that a step may have this many `contacts`.
pub fn costliest(scene: &Scene, program: &Program, contacts: usize) -> String {
    let line = |(rule, cost): (&Rule, Cost)| {
        let remark = match rule.trigger {
            Trigger::Contact(Contact {
                target: Target::Sprite(_),
                ..
            }) if contacts > 1 => format!(
                ", since it may fire for {contacts} contacts; let it set a variable, and do the work in a `step` rule"
            ),
            _ => String::new(),
        };
        format!(
            "\n  `{}` ({}): {} clocks{remark}",
            rule.label(),
            rule.location,
            cost.clocks
        )
    };
    by_cost(scene, program)
        .into_iter()
        .take(3)
        .map(line)
        .collect()
}

/// Returns the table of `check --rules`.
pub fn rule_table(scene: &Scene, program: &Program) -> String {
    let row = |cost: Cost, what: String| {
        format!("{:>9}  {:>12}  {what}\n", cost.clocks, cost.instructions)
    };
    let mut table = "   clocks  instructions  of each rule in a step, at worst\n".to_owned();
    for (rule, cost) in by_cost(scene, program) {
        table += &row(cost, format!("line {}: {}", rule.line(), rule.label()));
    }
    let functions = scene.script.functions.iter().zip(&program.function_costs);
    for (function, &cost) in functions.filter(|(_, cost)| cost.instructions > 0) {
        table += &row(cost, format!("one call of {}", function.name));
    }
    table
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
