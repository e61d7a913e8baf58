//! Fits a compiled program into an engine. It makes the fields that the program uses editable, and budgets
//! its time.

use anyhow::{Result, ensure};

use super::budget::Budget;
use super::rule_budget::{costliest, wanted_pairs};
use super::rules::{Compiled, SourceMap};
use cartridge::{Cartridge, Op, Port, Program, SpritePool, timing};
use scene::Scene;

/// The contact FIFO holds at most `MOST_CONTACTS`. If time is short it is cut down, but not below
/// `FEWEST_CONTACTS`.
const MOST_CONTACTS: usize = 256;
const FEWEST_CONTACTS: usize = 16;
/// The renderer starts on the picture this many lines before the end of vblank.
const LINES_AHEAD: usize = 3;

/// Makes the sprite pool store every field that the program writes or reads.
pub fn admit(program: &Program, pool: &mut SpritePool) {
    let instructions = || program.instructions.iter();
    let uses = |ports: &[Port]| {
        instructions().any(|each| each.port.is_some_and(|port| ports.contains(&port)))
    };
    let copies = uses(&[Port::CopySlot, Port::CopyLook]);
    if copies || uses(&[Port::Image]) || instructions().any(|each| each.op == Op::Animate) {
        pool.editable.image = pool.image_mask();
    }
    if copies {
        (pool.editable.pose, pool.editable.style) = (pool.pose_mask(), pool.style_mask());
    }
    let editable = &mut pool.editable;
    (editable.motion, editable.by_rules) = (true, true);
    editable.attrs.absent = copies || uses(&[Port::Absent, Port::Hidden]);
    editable.attrs.hidden = uses(&[Port::Hidden]);
    editable.attrs.flip_x = uses(&[Port::FlipX, Port::Flipped]);
    editable.attrs.flip_y = uses(&[Port::FlipY, Port::Flipped]);
    editable.stops = uses(&[Port::Stop, Port::ByTile, Port::SameStop, Port::Stopped]);
    editable.spawns = uses(&[Port::Gone, Port::FirstMove]);
    editable.placings = uses(&[Port::Placed]);
    editable.starts = instructions()
        .any(|each| matches!(each.port, Some(Port::Near | Port::Far)) && each.operand & 4 != 0);
    pool.allow_for_variants();
}

/// Checks that the program fits in the time available, chooses how many contacts it takes, and adds it to
/// `config`. Call it once the sprites and the broad phase are configured, and before the work limit is set.
pub fn schedule(
    scene: &Scene,
    mut compiled: Compiled,
    config: &mut Cartridge,
) -> Result<SourceMap> {
    let mode = config.mode;
    let lines = mode.vertical.total() - mode.vertical.active - LINES_AHEAD;
    let (sprites, variables) = (config.pool.count(), compiled.program.shared_words);
    let of_host = usize::from(config.has_host) * timing::host_turn(sprites, variables);
    let blanking = lines * mode.horizontal.total() - timing::COPY_SPRITE * sprites - of_host;
    ensure!(
        compiled.showing_clocks() <= blanking,
        "the texts, the map and the layers can take {} clocks to bring up to date, and there are {blanking} \
         between two pictures; keep what the texts count in variables, or use fewer or larger tiles",
        compiled.showing_clocks()
    );

    // The budget must count the host's pass over the variables.
    config.program = Some(Program {
        shared_words: variables,
        ..Program::default()
    });
    let budget = Budget::of_config(config);
    budget.check()?;
    let spare = budget.spare_clocks();
    // The rules get half of the spare time, unless they need more even for the fewest contacts.
    let mut contacts = wanted_pairs(&compiled.program, &config.pool).min(MOST_CONTACTS);
    while contacts > FEWEST_CONTACTS && compiled.step_clocks(contacts) > spare / 2 {
        contacts = (contacts / 2).max(FEWEST_CONTACTS);
    }
    let worst_clocks = compiled.step_clocks(contacts);
    compiled.note_costs(scene, contacts);
    ensure!(
        worst_clocks <= spare,
        "the rules can take {worst_clocks} clocks, and a frame has {spare} left for them; shorten their loops, spread \
         the work over several steps, or lower the `limit` of kinds that have many sprites{}. The costliest are:{}",
        if config.has_host {
            ", or --sprites"
        } else {
            ""
        },
        costliest(scene, &compiled.program, contacts)
    );
    config.program = Some(Program {
        most_contacts: contacts,
        worst_clocks,
        ..compiled.program
    });
    Ok(compiled.map)
}
