//! Tells the studio what is built in: the games, the boards, and the words of the scene language.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use crate::browser_tools::can_build;
use crate::messages::Message;
use fpga::Board;

pub fn catalogue() -> Result<Message> {
    let scene = |name| json!({ "name": name, "aim": scene::built_in_aim(Path::new(name)) });
    let board = |name| {
        let board = Board::load(name)?;
        Ok(json!({
            "name": name,
            "description": board.description,
            "part": board.part.name,
            "canBuild": can_build(&board),
        }))
    };
    let boards: Result<Value> = Board::shipped_names().into_iter().map(board).collect();
    Ok(json!({
        "scenes": scene::built_in_names().into_iter().map(scene).collect::<Value>(),
        "boards": boards?,
        "schema": scene::schema(),
        "vocabulary": scene::vocabulary()?,
    })
    .into())
}

/// Returns the files of a built-in scene, or else of the starter game.
pub fn built_in(name: Option<&str>) -> Result<Message> {
    let files = name.map_or_else(scene::starter_project, scene::built_in_project)?;
    Ok(Message::new(Value::Null, files))
}
