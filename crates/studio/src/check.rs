//! Finds a scene's warnings, its budgets, and the boards that have room for it, as `spritegate check` does.

use anyhow::Result;
use serde_json::{Value, json};

use crate::messages::Message;
use compile::{Budget, LayerCache, Plan};
use fpga::{Board, MemoryBudget, Placement};
use scene::{Legend, Scene, Symbol};

/// This part is quick, since it builds no circuit.
pub fn check(scene: &Scene) -> Result<Message> {
    let config = compile::configure(scene)?;
    let legends = scene.legends.iter().map(|it| legend(scene, it));
    Ok(json!({
        "warnings": ([scene.warnings.clone(), compile::warnings(scene)].concat()),
        "rules": config.program.as_ref().map(|it| compile::rule_table(scene, it)),
        "legends": legends.collect::<Value>(),
    })
    .into())
}

pub fn budgets(scene: &Scene) -> Result<Message> {
    let config = compile::configure(scene)?;
    let (memory, clocks) = (
        MemoryBudget::of_config(&config)?,
        Budget::of_scene(scene, &config),
    );
    let budgets = format!("sprites:  {}\n{memory}\n{clocks}", scene.sprites.len());
    Ok(json!({ "budgets": budgets }).into())
}

pub fn fit(scene: &Scene) -> Result<Message> {
    let mut layer_cache = LayerCache::default();
    let config = compile::configure_with(scene, Plan::default(), &mut layer_cache)?;
    let memory = MemoryBudget::of_config(&config)?;
    let boards = Board::shipped_with_room(false, |board| {
        memory.fits(board) || Placement::find_with(scene, board, &mut layer_cache).is_ok()
    })?;
    Ok(json!({ "boards": boards }).into())
}

fn legend(scene: &Scene, legend: &Legend) -> Value {
    let symbol = |symbol: &Symbol| {
        let pictures = symbol
            .pictures(scene)
            .map(|it| json!({ "width": it.width, "pixels": it.pixels }));
        json!({
            "character": symbol.character,
            "kind": symbol.sprite,
            "pictures": pictures.collect::<Value>(),
        })
    };
    json!({
        "line": legend.line,
        "tileSize": legend.tile_size,
        "symbols": legend.symbols.iter().map(symbol).collect::<Value>(),
    })
}
