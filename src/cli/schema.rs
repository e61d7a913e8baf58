//! `spritegate schema` prints the JSON Schema of a scene file.

use anyhow::Result;

/// `new` writes the schema to a file of this name, beside the scene.
pub const FILE: &str = "scene.schema.json";

pub fn text() -> String {
    format!("{:#}\n", scene::schema())
}

pub fn run() -> Result<()> {
    print!("{}", text());
    Ok(())
}
