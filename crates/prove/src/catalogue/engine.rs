//! Lists the proofs of whole engines. The engine is either a hosted one, which can hold any scene, or one
//! that is built for a single scene.

use super::{drawn, forms, groups, motion, of_engine, pair_costs, pairs, shapes, step};
use crate::proof::Proof;
use cartridge::Cartridge;
use compile::with_work_limit;
use hw::Engine;
use hw::host::HostedEngine;
use hw::render::Renderer;
use hw::world::{MotionRam, keeps_looks};

/// The integration bench has theorems about these blocks. It only requires the others to keep to their turns.
const INTEGRATION_BLOCKS: [&str; 13] = [
    "System",
    "Keymap",
    "VideoOut",
    "Step",
    "Sequencer",
    "WorldArbiter",
    "ArbiterStage",
    "SpriteDma",
    "HitboxOffset",
    "CameraTransform",
    "TurnedBounds",
    "ImmovableRange",
    "HitIndicator",
];

pub fn hosted() -> Vec<Proof> {
    let config = with_work_limit(shapes::everything()).expect("its moves fit a frame");
    let mut proofs = theorems("engine", &config);
    proofs[0].name = "engine.hosted".to_owned();
    proofs[0].fault_share = 4;
    proofs[1].is_long = true;
    proofs[2].is_long = true;
    // The `memories` proof is dropped, because nothing is pruned from an engine that can hold any scene.
    proofs.pop();
    let posed = with_work_limit(shapes::blending(shapes::turning(shapes::hosted(16))));
    let mut turned = theorems("engine", &posed.expect("its moves fit a frame")).remove(0);
    turned.name = "engine.turned".to_owned();
    proofs.push(turned.long());
    proofs
}

pub fn of_scene(config: &Cartridge) -> Vec<Proof> {
    let mut proofs = theorems("scene", config);
    proofs[0].name = "scene.engine".to_owned();
    let claim = "each RAM returns what was last written to it";
    let rams = whole("scene.rams", claim, "engine/rams.sv", config);
    proofs.push(rams.without_ram_checks().only_of(&[]));
    proofs
}

fn theorems(family: &str, config: &Cartridge) -> Vec<Proof> {
    let proof = |name, claim, bench| whole(&format!("{family}.{name}"), claim, bench, config);
    let of_its_pool = |name, claim, bench| forms::describe(proof(name, claim, bench), &config.pool);
    let integration = "each finished step is committed whole, and the stages take turns";
    let in_time = "every step ends within its frame";
    let walls =
        "no rule or host leaves a sprite in a wall, and no move, push or rollback takes one in";
    let memories = "sizes and speeds stay legal, and no bit that a RAM leaves out is needed";
    // That the sprite lists are never read while written takes the renderer's own lemmas, if it makes several passes.
    let checks_lists = drawn::draws(&config.pool) && config.pool.depth_count() == 1;
    let aliases = config.key_aliases.as_deref().unwrap_or_default();
    let integration = Proof {
        unchecked_ram: (!checks_lists).then_some("sprite_renderer__lists"),
        ..proof("integration", integration, "engine/integration.sv")
    };
    vec![
        integration
            .with("CHECKS_LISTS", checks_lists.into())
            .with("CHORDS", aliases.len())
            .with_table("chord", aliases.iter().map(|it| it.chord.index()))
            .with_table("meaning", aliases.iter().map(|it| it.meaning.index()))
            .only_of(&INTEGRATION_BLOCKS),
        pair_costs::describe(of_its_pool("in-time", in_time, "engine/in_time.sv"), config)
            .only_of(&[]),
        of_its_pool("walls", walls, "engine/walls.sv").only_of(&[]),
        of_its_pool("memories", memories, "engine/memories.sv").only_of(&[]),
    ]
}

fn whole(name: &str, claim: &str, bench: &'static str, config: &Cartridge) -> Proof {
    let proof = match config.has_host {
        true => of_engine(name, claim, bench, config.clone(), |config| {
            HostedEngine::new(config, 0)
        }),
        false => of_engine(name, claim, bench, config.clone(), Engine::from_config),
    };
    drawn::describe(
        groups::describe(
            proof
                .with_all(parts(config))
                .with_all([
                    motion::contract_parameter(config),
                    step::contract_parameter(config),
                ])
                .with_all(pairs::contract_parameters(config)),
            &config.pool,
        ),
        config,
    )
}

/// Returns the parameters that tell a bench the engine's sizes and which optional parts it has.
fn parts(config: &Cartridge) -> Vec<(&'static str, usize)> {
    let (assets, contacts, editable) = (&config.assets, &config.contacts, config.pool.editable);
    let [view_width, view_height] = assets.view.map(|view| view.size).unwrap_or_default();
    let [camera_x, camera_y] = assets.view.map(|view| view.corner).unwrap_or_default();
    let responses = &contacts.responses;
    let responds = responses.uses(|it| it.responds);
    let mut all_params = config
        .pool
        .behaviour
        .iter()
        .flat_map(|behaviour| behaviour.params);
    let shadow_map = config.program.as_ref().map(|program| &program.shadow_map);
    let edited = shadow_map.filter(|shadow_map| shadow_map.is_edited && !shadow_map.is_remote);
    let sizes = [
        ("VIEW_WIDTH", view_width),
        ("VIEW_HEIGHT", view_height),
        ("CAMERA_X", camera_x),
        ("CAMERA_Y", camera_y),
        ("GROUPS", responses.groups()),
        ("GRID_SIDE", contacts.grid.map_or(0, |grid| grid.side)),
        ("WALL_SIZE", assets.walls().map_or(0, |it| it.tile_size)),
        (
            "GLYPHS",
            assets.text_layer.as_ref().map_or(0, |it| it.glyphs.len()),
        ),
        ("LATENCY", Renderer::latency(assets)),
        ("CHOSEN_IMAGE_BITS", chosen_image_bits(config)),
        (
            "ATTR_TABLE_SIZE",
            edited.map_or(0, |shadow_map| shadow_map.attr_table.len()),
        ),
    ];
    let options = [
        ("HOST", config.has_host),
        ("PADS", config.key_aliases.is_some()),
        ("FLASH", config.flash_image.is_some()),
        ("SAVES", config.saves()),
        ("FLASH_PINS", config.uses_flash()),
        ("PROGRAM", config.program.is_some()),
        (
            "SHARED_WALLS",
            config.shares_walls() && assets.map.is_some(),
        ),
        ("PLACER", config.placing.is_some()),
        (
            "PLACES_ALL",
            config.placing.as_ref().is_some_and(|it| it.places_all),
        ),
        ("GAME", config.program.is_some() || config.placing.is_some()),
        ("CROSSINGS", contacts.has_crossings),
        ("FAST", config.pool.is_fast),
        ("PIXEL_EXACT", contacts.pixel_exact),
        ("TURNED_CONTACTS", contacts.turned.is_some()),
        ("RESPONDS", responds),
        ("PUSHES", responses.uses(|it| it.push_out)),
        ("SWAPS", responses.uses(|it| it.responds && !it.reverse)),
        ("REVERSES", responses.uses(|it| it.reverse)),
        ("ROLLBACK", responses.uses(|it| it.rollback)),
        (
            "GOES_BACK",
            responses
                .uses(|it| it.rollback || (contacts.has_crossings && it.responds && !it.push_out)),
        ),
        ("OBSTACLE_QUERIES", contacts.obstacle_queries),
        ("WALLS_FIRST", contacts.walls_first),
        (
            "STARTS_APART",
            MotionRam::keeps_starts_apart(&config.pool, contacts),
        ),
        ("PROBES_AHEAD", all_params.any(|params| params.probes_ahead)),
        (
            "COLLISION_MAP",
            assets.walls().is_some_and(|it| it.small.is_none()),
        ),
        (
            "KEEPS_LOOKS",
            keeps_looks(&config.pool, contacts.pixel_exact),
        ),
        ("MIRRORED", editable.attrs.flip_x),
        ("FLIPPED", editable.attrs.flip_y),
        ("HIDES", editable.attrs.hidden),
        ("PAIRS", config.has_host || responses.uses(|it| it.collides)),
        ("NOTES_STOPS", editable.stops),
        ("NOTES_SPAWNS", editable.spawns),
        (
            "TYPED_TEXT",
            assets.text_layer.as_ref().is_some_and(|it| it.is_dynamic),
        ),
        ("IMAGES_IN_SPRAM", assets.image_allocation.is_some()),
    ];
    let options = options.map(|(name, is_there)| (name, is_there.into()));
    [&sizes[..], &options].concat()
}

/// Returns the address bits that a picture can have, or 0 if no rule chooses one.
fn chosen_image_bits(config: &Cartridge) -> usize {
    let mut instructions = config.program.iter().flat_map(|it| &it.instructions);
    let chooses = instructions.any(|it| it.port == Some(cartridge::Port::Image));
    usize::from(chooses) * config.pool.editable.image.index()
}
