//! Takes a scene to a board's files, as `spritegate export` and `spritegate build` do.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::Result;
use serde_json::json;

use crate::browser_tools::BrowserTools;
use crate::messages::Message;
use fpga::loader::Loader;
use fpga::{Board, Control, Design, Flow};
use scene::Scene;

pub fn export(scene: &Scene, board: &str) -> Result<Message> {
    let board = Board::load(board)?;
    let mut design = Design::new(scene, &board, Control::Buttons)?;
    design.warnings.extend(board.button_warning(scene));
    let body = json!({ "placement": design.placement, "warnings": design.warnings });
    Ok(Message::new(body, design.sources()))
}

pub fn build(scene: &Scene, board: &str, seed: u32) -> Result<Message> {
    let design = Design::new(scene, &Board::load(board)?, Control::Buttons)?;
    let (report, files) = Flow::new(&design.board, BrowserTools)?.build(&design, seed)?;
    let steps = Loader::new(&design.board, false)?.steps(&design, Path::new(""));
    let command =
        |step: &Vec<OsString>| format!("openFPGALoader {}", step.join(OsStr::new(" ")).display());
    let commands: Vec<_> = steps.iter().map(command).collect();
    Ok(Message::new(
        json!({ "report": report.to_string(), "commands": commands }),
        files,
    ))
}
