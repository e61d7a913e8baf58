//! Compiles a scene for the hardware. It lays out the memories, chooses the broad phase and checks the clock
//! budget.

mod art;
mod blending;
mod budget;
mod camera;
mod flash_image;
mod hosting;
mod layers;
mod lines;
mod music;
mod nibbles;
mod placing;
mod planes;
mod poses;
mod program;
mod reach;
mod rule_budget;
mod rules;
mod shadow_map;
mod small_map;
mod sprites;
mod symbols;
mod text;
mod warnings;

use anyhow::Result;

use art::Art;
pub use art::Palette;
pub use budget::Budget;
use cartridge::{
    Assets, Cartridge, Color, Contacts, FaderConfig, GridConfig, KeyAlias, PictureEffects,
    Precision, ResponseFlags, ResponseMatrix, VideoMode, WorldBounds, bits_of,
};
pub use flash_image::{Plan, Target};
pub use hosting::hosted;
pub use layers::LayerCache;
pub use rule_budget::rule_table;
pub use rules::{LoopCode, LoopPurpose, Own, OwnArray, RESTART, RuleCode, SourceMap};
use scene::{BroadPhase, Response, Rgb, Scene, Solid};
use sprites::Prefabs;
pub use symbols::symbols;
use text::TextLayout;
pub use warnings::warnings;

// The loader and the circuit cannot see each other, and must agree on these.
const _: () = assert!(scene::ONE as usize == cartridge::ONE);
const _: () = assert!(scene::WORLD_MARGIN == cartridge::WORLD_MARGIN);
const _: () = assert!(scene::TOP_SPEED as usize == cartridge::TOP_SPEED);
const _: () = assert!(scene::FARTHEST_WAY_OUT as usize == cartridge::FARTHEST_WAY_OUT);
const _: () = assert!(scene::MAX_SPAN == cartridge::LARGEST_SPAN);

/// Up to this many sprites, testing every pair takes under a third of a frame, and less logic than a grid.
const MOST_SPRITES_WITHOUT_GRID: usize = 512;

/// Compiles a scene with all its memories in block RAM.
pub fn configure(scene: &Scene) -> Result<Cartridge> {
    configure_as(scene, Plan::default())
}

/// Compiles a scene with its memories where `plan` puts them. The plan changes neither the program nor any
/// budget.
pub fn configure_as(scene: &Scene, plan: Plan) -> Result<Cartridge> {
    configure_with(scene, plan, &mut LayerCache::default())
}

/// Works like [`configure_as`], but takes a cache, which saves time when several plans are tried on one
/// scene.
pub fn configure_with(
    scene: &Scene,
    plan: Plan,
    layer_cache: &mut LayerCache,
) -> Result<Cartridge> {
    Ok(assemble(scene, plan, layer_cache)?.config)
}

/// Compiles a scene, and returns where its rules have gone. That is the same for every plan.
pub fn source_map(scene: &Scene) -> Result<SourceMap> {
    Ok(assemble(scene, Plan::default(), &mut LayerCache::default())?.source_map)
}

/// A layout is a cartridge, together with the locations of the scene's images, prefabs and variables in it.
struct Layout {
    config: Cartridge,
    art: Art,
    prefabs: Prefabs,
    source_map: SourceMap,
}

fn assemble(scene: &Scene, plan: Plan, layer_cache: &mut LayerCache) -> Result<Layout> {
    let mut art = Art::new(scene);
    let (mut config, prefabs) = lay_out(scene, &mut art, plan, layer_cache)?;
    let text_layout = TextLayout::new(scene)?;
    config.assets.text_layer = text_layout.text_layer();
    let compile = || rules::compile(scene, &prefabs, &text_layout);
    let mut compiled = scene.has_program.then(compile).transpose()?;
    if let Some(compiled) = &mut compiled {
        compiled.program.shadow_map = shadow_map::configure(scene, config.assets.map.as_ref());
        program::admit(&compiled.program, &mut config.pool);
    }
    if scene.host.is_some() {
        config.admit_host();
    }
    placing::configure(scene, compiled.as_ref().map(|it| &it.program), &mut config);
    choose_search(scene, &mut config);
    let source_map = compiled.map(|it| program::schedule(scene, it, &mut config));
    let source_map = source_map.transpose()?.unwrap_or_default();
    placing::allow_time(&mut config);
    flash_image::allocate_banks(scene, plan, &mut config);
    let samples_at = plan
        .streams
        .then(|| flash_image::end_of_assets(&config, plan.target));
    config.music = music::configure(&scene.sounds, &config, samples_at, plan.saves)?;
    if plan.saves {
        flash_image::allocate_save_area(&mut config, plan.target)?;
    }
    Ok(Layout {
        config: with_work_limit(config)?,
        art,
        prefabs,
        source_map,
    })
}

fn lay_out(
    scene: &Scene,
    art: &mut Art,
    plan: Plan,
    layer_cache: &mut LayerCache,
) -> Result<(Cartridge, Prefabs)> {
    let host = scene.host.unwrap_or_default();
    let (pool, prefabs) = sprites::pool(scene, scene.sprites.len().max(host.sprites).max(1), art)?;
    let is_compacted = plan.compact && scene.map().is_some() && !host.writes_map;
    let is_small = small_map::suffices(scene) && !is_compacted;
    let has_map = is_small || host.writes_map;
    let map = has_map.then(|| art.add_map(scene)).flatten();
    let entries = (1 + usize::from(has_map)) << art.color_depth();
    let (floor, colors) = layer_cache
        .floor(scene, entries)?
        .map(|it| (it.config, it.colors))
        .unzip();
    let mut colors = colors.unwrap_or_default();
    let entries = colors.last().map_or(entries, |(entry, _)| entry + 1);
    let layer_data = (!is_small).then(|| layer_cache.get(scene, entries, plan.layers));
    let layer_data = layer_data.transpose()?;
    colors.extend(layer_data.iter().flat_map(|it| &it.colors));
    let palette = art.palette(has_map, &colors);
    let (layers, collision_map) = layer_data.map(|it| (it.layers, it.collision_map)).unzip();
    let key_aliases = scene.key_aliases.iter().map(|alias| KeyAlias {
        chord: bits_of(alias.chord.0.into()),
        meaning: bits_of(alias.meaning.0.into()),
    });
    let config = Cartridge {
        mode: VideoMode::VGA,
        bounds: WorldBounds {
            size: scene.extent.wrap_size,
            edges: scene.solid_edges.then_some(scene.extent.world),
        },
        pool,
        assets: Assets {
            palette: art.palette_memory(&palette),
            images: art.images(),
            image_allocation: None,
            pipelined: lines::need_pipelining(scene),
            is_uncrowded: lines::are_uncrowded(scene),
            color_depth: art.color_depth(),
            background: usize::from(has_map) << art.color_depth(),
            map,
            layers,
            collision_map: collision_map.flatten().filter(|_| !has_map),
            load_failure: None,
            text_layer: None,
            scale: scene.scale,
            view: camera::view(scene),
            line_changes: host.line_changes.min(1) * host.line_changes.next_power_of_two(),
            effects: PictureEffects {
                blenders: blending::blenders(scene),
                transparencies: palette
                    .iter()
                    .map(|&it| bits_of(scene::transparency(it)))
                    .collect(),
                floor,
                fader: scene.script.brightness().map(|_| FaderConfig {
                    whitens: scene.may_whiten(),
                }),
            },
        },
        contacts: Contacts {
            responses: responses(scene),
            pixel_exact: scene.pixel_exact,
            turned: poses::contacts(scene),
            has_crossings: scene.has_crossings,
            walls_first: false,
            obstacle_queries: false,
            grid: None,
            work_limit: None,
            in_spram: plan.contacts,
            has_filter: scene.host.is_some() && !host.is_frugal,
        },
        program: None,
        placing: None,
        music: None,
        key_aliases: scene.is_extended.then(|| key_aliases.collect()),
        has_host: false,
        is_frugal: host.is_frugal,
        flash_image: None,
    };
    Ok((config, prefabs))
}

/// Chooses how the broad phase searches for pairs. This runs late, because it depends on the rest of
/// `config`.
fn choose_search(scene: &Scene, config: &mut Cartridge) {
    config.contacts.allow_for_immovables(&config.pool);
    config.contacts.grid = grid(scene, config);
}

pub fn with_work_limit(mut config: Cartridge) -> Result<Cartridge> {
    let budget = Budget::of_config(&config);
    budget.check()?;
    config.contacts.work_limit = budget.work_limit();
    Ok(config)
}

fn precision(scene: &Scene) -> Precision {
    if scene.resolution == scene::SIXTEENTH {
        Precision::Sixteenths
    } else {
        Precision::Full
    }
}

fn color(rgb: Rgb) -> Color {
    let rgb = usize::from(rgb);
    Color {
        red: bits_of(rgb >> 8),
        green: bits_of(rgb >> 4),
        blue: bits_of(rgb),
    }
}

fn responses(scene: &Scene) -> ResponseMatrix {
    let flags = |response: Option<Response>| ResponseFlags {
        one_way: false,
        collides: response.is_some(),
        responds: response.is_some_and(|response| response != Response::None),
        reverse: response == Some(Response::Reverse),
        elastic: response == Some(Response::Elastic),
        push_out: response == Some(Response::PushOut),
        rollback: response == Some(Response::Rollback),
    };
    // Spare group numbers act as the first group, so that they add no logic.
    let groups = scene.responses.len();
    let wanted = groups.max(scene.host.unwrap_or_default().groups);
    let padded = || (0..wanted.next_power_of_two()).map(|g| if g < groups { g } else { 0 });
    let (archetypes, solved) = (scene.archetypes(), scene.solved_responses());
    let is_ledge = |group: usize| {
        archetypes[group]
            .as_ref()
            .is_some_and(|it| it.solid == Some(Solid::OnTop))
    };
    let between = |a: usize, b: usize| {
        let flags = flags(solved[a][b]);
        ResponseFlags {
            one_way: flags.responds && (is_ledge(a) || is_ledge(b)),
            ..flags
        }
    };
    let row = |a: usize| padded().map(|b| between(a, b)).collect();
    ResponseMatrix(padded().map(row).collect())
}

fn grid(scene: &Scene, config: &Cartridge) -> Option<GridConfig> {
    let many = config.pool.count() > MOST_SPRITES_WITHOUT_GRID;
    if !scene
        .broad_phase
        .map_or(many, |method| method == BroadPhase::Grid)
    {
        return None;
    }
    // The grid has a bin for every sprite or two, so that a search has few candidates. Up to 2,048 sprites,
    // it must also be small enough for a UP5K.
    let (side, smallest_cell) = match config.pool.count() {
        few if few <= MOST_SPRITES_WITHOUT_GRID => (16, 32),
        ..=1024 => (32, 16),
        1025..=2048 => (32, 8),
        2049..=4096 => (64, 8),
        _ => (128, 4),
    };
    let reach = usize::from(config.contacts.has_crossings) * config.pool.longest_move();
    let largest = config.contacts.largest_side(&config.pool) + reach;
    let cell_size = largest.next_power_of_two().max(smallest_cell);
    let side = side.min(config.bounds.size / cell_size);
    Some(GridConfig {
        cell_size,
        side,
        skips_absent: config.has_host || scene.has_program,
        in_spram: config.contacts.in_spram,
    })
}
