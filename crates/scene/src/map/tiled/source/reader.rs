//! The reader opens the files of a map, and caches the tilesets and templates that it has read.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};

use super::node::Node;
use super::numbering::Numbering;
use super::{Object, Tileset, json, xml};
use crate::files::folder_of;
use crate::store::Store;
use crate::text;

pub struct Reader<'a> {
    pub store: &'a mut Store,
    pub tilesets: Vec<Tileset>,
    /// These two maps cache the files that have been read. `None` marks a file that is still being read.
    pub tileset_files: HashMap<PathBuf, Option<u32>>,
    pub templates: HashMap<PathBuf, Option<Object>>,
    /// This counts the templates that are open, one inside another.
    pub depth: usize,
    pub layers: usize,
    /// Along each axis, this is 1 if tiles are drawn in ascending order, and -1 if in descending order.
    pub order: [i32; 2],
    /// These are the least and the greatest coordinates of any painted tile, along each axis.
    pub painted: Option<[[i32; 2]; 2]>,
}

/// This holds the context in which the nodes of one file are read.
pub struct File {
    pub folder: Rc<Path>,
    pub numbering: Numbering,
}

/// Parses a file and returns its outermost element, which must be named `root`.
pub fn open(path: &Path, root: &str, store: &mut Store) -> Result<Node> {
    let (bytes, name) = (store.read_asset(path)?, path.to_string_lossy().into());
    let cannot_read = || format!("cannot read {name}");
    let text = text::decode(&bytes).with_context(cannot_read)?;
    let node = match text.trim_start().starts_with('{') {
        true => json::parse(&text, root, &name, &mut store.budget)?,
        false => xml::parse(&text, &name, &mut store.budget)?,
    };
    ensure!(
        node.name == root,
        node.error(format!("this is not a Tiled {root}; name a file that is"))
    );
    Ok(node)
}

impl Reader<'_> {
    /// Reads the tilesets of a map or a template.
    pub fn file(&mut self, root: &Node, path: &Path) -> Result<File> {
        let folder = folder_of(path).into();
        Ok(File {
            numbering: self.numbering(root, &folder)?,
            folder,
        })
    }
}
