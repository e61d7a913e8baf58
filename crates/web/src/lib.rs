//! Builds one self-contained HTML page that plays a scene's circuit.
//!
//! ```text
//! netlist ─► circuit ─► WebAssembly ─┐          ┌─ worker: circuit.js ─► reader.js
//!                                    ├─► page ──┤
//! scene ───────────────► manifest ───┘          └─ window: controls, screen, speakers, inspector
//! ```

mod circuit;
mod link;
mod manifest;

use anyhow::Result;
use quick_xml::escape::escape;
use serde::Serialize;

use circuit::Trainee;
pub use link::Link;
use manifest::Manifest;
use scene::Scene;
use sim::input::Presses;

/// In both lists, each module comes after those that it imports.
const WORKER: [&str; 4] = [
    include_str!("page/circuit.js"),
    include_str!("page/reader.js"),
    include_str!("page/presses.js"),
    include_str!("page/worker.js"),
];
const WINDOW: [&str; 14] = [
    include_str!("page/dom.js"),
    include_str!("page/buttons.js"),
    include_str!("page/touch.js"),
    include_str!("page/gamepads.js"),
    include_str!("page/hints.js"),
    include_str!("page/controls.js"),
    include_str!("page/toolbar.js"),
    include_str!("page/monitor.js"),
    include_str!("page/screen.js"),
    include_str!("page/speakers.js"),
    include_str!("page/speedometer.js"),
    include_str!("page/inspector.js"),
    include_str!("page/saves.js"),
    include_str!("page/main.js"),
];

/// Holds what a page tells the player about its game.
#[derive(Serialize)]
pub struct About {
    #[serde(skip)]
    pub title: String,
    pub aim: Option<String>,
    /// The page links back to this gallery.
    pub gallery: Option<Link>,
    /// The page links to the game's source here.
    pub source: Option<Link>,
}

/// Returns the page's HTML. With a `recording`, the page also has a button that replays it.
pub fn page(scene: &Scene, about: &About, recording: Option<&Presses>) -> Result<String> {
    let config = compile::configure(scene)?;
    let mut trainee = Trainee::new(&config)?;
    trainee.practise(scene.used_buttons())?;
    html(
        about,
        &Manifest::new(scene, about, &config, trainee.circuit()?, recording),
    )
}

/// Gives `show` a page as soon as there can be one. Then it finishes the training, and returns a quicker module
/// of the same circuit, which that page can take up as it plays.
pub fn early_page(
    scene: &Scene,
    about: &About,
    show: impl FnOnce(String) -> Result<()>,
) -> Result<String> {
    let config = compile::configure(scene)?;
    let mut trainee = Trainee::new(&config)?;
    show(html(
        about,
        &Manifest::new(scene, about, &config, trainee.circuit()?, None),
    )?)?;
    trainee.practise(scene.used_buttons())?;
    trainee.module()
}

fn html(about: &About, manifest: &Manifest) -> Result<String> {
    Ok(format!(
        include_str!("page/page.html"),
        title = escape(&about.title),
        guard = include_str!("page/guard.js"),
        style = include_str!("page/style.css"),
        // Escaping `<` stops a name in the scene from closing the element that holds the manifest.
        manifest = serde_json::to_string(manifest)?.replace('<', "\\u003c"),
        worker = script(&WORKER),
        window = script(&WINDOW),
    ))
}

/// Joins modules into one script, since a page opened from a file cannot import any.
fn script(modules: &[&str]) -> String {
    let lines = modules.iter().flat_map(|module| module.lines());
    let kept = lines.filter(|line| !line.starts_with("import "));
    kept.flat_map(|line| [line.trim_start_matches("export "), "\n"])
        .collect()
}
