//! Configures the placer for a scene that needs one, and gives it a share of the frame.

use super::budget::Budget;
use cartridge::{Cartridge, Placing, Port, Program};
use scene::{Archetype, Scene, Solid};

/// With this many clocks, the placer can search all round several sprites in one step.
const AMPLE_CLOCKS: usize = 100_000;

/// Adds a placer to `config`, if anything can put a sprite in a wall or the program slides sprites.
pub fn configure(scene: &Scene, program: Option<&Program>, config: &mut Cartridge) {
    let mut instructions = program.iter().flat_map(|it| &it.instructions);
    let is_asked = instructions.any(|it| matches!(it.port, Some(Port::Place | Port::Slide)));
    let tile_size = config.assets.walls().map(|walls| walls.tile_size);
    let places_all = scene.may_embed() && tile_size.is_some();
    if !is_asked && !places_all {
        return;
    }
    let archetypes = scene.archetypes();
    let groups = |are_so: &dyn Fn(&Archetype) -> bool| -> u64 {
        let wanted = archetypes.iter().flatten().filter(|it| are_so(it));
        wanted.map(|it| 1 << it.group).sum()
    };
    let of_group = |own: &Option<Archetype>| match own {
        Some(own) if is_asked => groups(&|other| scene.is_stopped_by(own, other)),
        _ => 0,
    };
    let obstacles: Vec<_> = archetypes.iter().map(of_group).collect();
    let all = obstacles.iter().fold(0, |all, these| all | these);
    let may_hold_one = |&slot: &usize| match config.has_host {
        true => all != 0,
        false => (config.pool.sprites[slot].forms()).any(|it| all >> it.group.index() & 1 == 1),
    };
    let slots: Vec<_> = (0..config.pool.count()).filter(may_hold_one).collect();
    config.placing = Some(Placing {
        tile_size,
        places_all,
        obstacles: obstacles.into_iter().map(Into::into).collect(),
        walls: groups(&|it| it.solid == Some(Solid::AllRound)).into(),
        ledges: groups(&|it| it.solid == Some(Solid::OnTop)).into(),
        slots: slots.last().map_or(0..0, |last| slots[0]..last + 1),
        allowance: 0,
    });
    let editable = &mut config.pool.editable;
    editable.ejections = true;
    // The placer tells what a host has done from where a sprite was, and from whether its slot was empty.
    editable.starts |= config.has_host;
    editable.spawns |= config.has_host;
}

/// Gives the placer its allowance. Call it once the program is scheduled, and before the work limit is set.
pub fn allow_time(config: &mut Cartridge) {
    let budget = Budget::of_config(config);
    if let Some(placing) = &mut config.placing {
        placing.allowance = budget.placing_clocks().min(AMPLE_CLOCKS);
    }
}
