//! This module imports one level of an LDtk project.
//!
//! ```text
//! project ─► layers ─┬─► tiles, IntGrid ─┬─► canvas ─► stack ─┬─► compose
//!                    │                   └─► walls ───────────┘
//!                    └─► entities ─► sprites
//! ```

mod background;
mod canvas;
mod entities;
mod entity_look;
mod fields;
mod ground;
mod int_grid;
mod kinds;
mod layers;
mod project;
mod source;
mod stamps;
mod tiles;

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result};
use num_integer::gcd;

use super::compose::{CellSize, Composer, RgbaClips, Stack, Walls};
use super::{LoadContext, LoadedMap, MAX_TILE_ID, SMALLEST_TILE, SolidIds, tile_size};
use crate::files::folder_of;
use crate::image::nearest_color;
use crate::load_budget::Task;
use crate::value::{Table, Value};
use project::File;
pub use project::Project;
use source::{Content, Level};
use stamps::Stamps;

const SAVE_AGAIN: &str = "open it in LDtk and save it again";

/// This holds the state of a level's import, which goes through the layers from the bottom up.
struct Import<'a, 'scene> {
    context: &'a mut LoadContext<'scene>,
    project: &'a Project,
    path: &'a Path,
    /// This is the file that holds the level's layers.
    file: &'a File,
    level: &'a Level,
    /// These are the keys of the scene's `[map]`.
    keys: Table<'a>,
    /// This is set if the scene says which numbers are solid.
    solid_ids: Option<SolidIds>,
    stamps: Stamps,
    /// This holds the RGBA clip of each way that an entity has been drawn.
    looks: HashMap<entity_look::Look, usize>,
    rgba_clips: RgbaClips,
    stack: Stack,
    walls: Walls,
}

fn open(path: &Path, context: &mut LoadContext) -> Result<Rc<Project>> {
    if !context.ldtk_projects.contains_key(path) {
        let project = Project::open(path, context.store)?;
        (context.ldtk_projects).insert(path.to_owned(), project.into());
    }
    Ok(context.ldtk_projects[path].clone())
}

pub fn count_levels(path: &Path, context: &mut LoadContext) -> Result<usize> {
    Ok(open(path, context)?.count())
}

pub fn read(
    keys: Table,
    file: &Value,
    path: &Path,
    context: &mut LoadContext,
) -> Result<LoadedMap> {
    keys.forbid(
        &["tileset"],
        "an LDtk project names its own tilesets; remove this",
    )?;
    let project = open(path, context).map_err(|error| file.error(error))?;
    let search = context.store.budget.spend(project.count(), Task::Element);
    search.map_err(|error| file.error(error))?;
    let listed = project.level(keys.get("level"))?;
    let in_level = |error: anyhow::Error| {
        file.error(format!(
            "{}, level {:?}: {error:#}",
            path.display(),
            listed.identifier.text
        ))
    };
    let external = match (listed.layer_instances.as_deref(), &listed.external_rel_path) {
        (None | Some([]), Some(name)) => {
            let parsed = File::parse::<Level>(&folder_of(path).join(name), context.store);
            Some(parsed.map_err(in_level)?)
        }
        _ => None,
    };
    let (level_file, level) =
        (external.as_ref()).map_or((&project.file, listed), |it| (&it.0, &it.1));

    let grid = grid(&project);
    let given = keys.optional("tile_size", |key| match tile_size(keys)? {
        side if CellSize::suits(side, [grid; 2]) => Ok(side),
        _ => Err(key.error(format!(
            "the LDtk project has a grid of {grid} pixels; remove this"
        ))),
    })?;
    let shape = [level.px_wid, level.px_hei].map(|side| (side as usize).div_ceil(grid));
    let size = CellSize::new(given, [grid; 2], shape).map_err(in_level)?;
    int_grid::check_solid_ids(keys, &project, context)?;
    let states_walls = keys.get("solid").or(keys.get("solid_from")).is_some();
    let import = Import {
        context,
        project: &project,
        path,
        file: level_file,
        level,
        keys,
        solid_ids: Some(SolidIds::read(keys, MAX_TILE_ID)?).filter(|_| states_walls),
        stamps: Stamps::default(),
        looks: HashMap::new(),
        rgba_clips: RgbaClips::default(),
        stack: Stack::default(),
        walls: Walls::new(size.world, size.side),
    };
    import.run(size).map_err(in_level)
}

/// Returns the grid that the walls lie on. It is the same for every level, as a scene's cells must be.
fn grid(project: &Project) -> usize {
    let common = |contents: &[Content]| {
        let layers = project
            .layers
            .iter()
            .filter(|it| contents.contains(&it.content));
        layers.map(|it| usize::from(it.grid_size.get())).reduce(gcd)
    };
    (common(&[Content::IntGrid]).or(common(&[Content::Tiles, Content::AutoLayer])))
        .unwrap_or(SMALLEST_TILE)
}

impl Import<'_, '_> {
    fn run(mut self, size: CellSize) -> Result<LoadedMap> {
        let layers = self.level.layer_instances.as_ref();
        let layers = layers.with_context(|| format!("it has no layers; {SAVE_AGAIN}"))?;
        self.add_background().context("its background image")?;
        for layer in layers.iter().rev() {
            let definition = self.project.layer(layer.layer_def_uid)?;
            (self.add_layer(layer, definition))
                .with_context(|| format!("layer {:?}", definition.identifier.text))?;
        }
        let composer = Composer {
            context: self.context,
            path: self.path,
            editor: "LDtk",
            rgba_clips: &mut self.rgba_clips,
            stack: &mut self.stack,
            walls: &mut self.walls,
        };
        let loaded = composer.finish(size, self.level.color.map(|it| nearest_color(it.0)))?;
        if let Some(map) = loaded
            .map
            .as_ref()
            .filter(|_| !self.context.is_only_picture)
        {
            self.complete_kinds(map.tile_size)?;
            self.warn_if_no_walls()?;
        }
        Ok(loaded)
    }

    fn size(&self) -> [usize; 2] {
        [self.level.px_wid, self.level.px_hei].map(|side| side as usize)
    }

    fn warn(&mut self, warning: String) {
        self.context.warn(self.path, warning);
    }
}
