//! This module reads objects and their templates.

use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, ensure};

use super::node::{Node, number};
use super::properties::{class, properties};
use super::reader::{File, Reader, open};
use super::{Object, Point, SAVE_AGAIN, Shape};
use crate::load_budget::Task;
use crate::map::object_keys;
use crate::text::excerpt;

/// This limits how deeply templates nest. A template may have a tileset, whose collision shapes
/// have templates.
const MOST_OPEN_TEMPLATES: usize = 4;
const LOOP: &str = "templates that use templates are not supported; detach the inner one";

impl Reader<'_> {
    pub fn objects(&mut self, group: &Node, file: &File) -> Result<Vec<Object>> {
        group
            .each("object")
            .map(|node| self.object(node, file))
            .collect()
    }

    fn object(&mut self, node: &Node, file: &File) -> Result<Object> {
        let location = object_keys::location(&node.file, node.line);
        let mut base = match node.get("template") {
            Some(name) => self
                .template(&file.folder.join(name))
                .map_err(|error| node.error(error))?,
            None => Object {
                location: location.clone(),
                name: Rc::default(),
                class: Rc::default(),
                position: [0.0; 2],
                size: [0.0; 2],
                rotation: 0.0,
                opacity: 1.0,
                visible: true,
                shape: Shape::Rectangle,
                tile: None,
                properties: Vec::new(),
            },
        };
        base.properties.extend(properties(node, file));
        let tile = node.id("gid")?.map(|number| file.numbering.placed(number));
        Ok(Object {
            location,
            name: node
                .get("name")
                .map_or(base.name, |name| excerpt(name).into()),
            class: class(node).unwrap_or(base.class),
            position: node.numbers(["x", "y"], [0.0; 2])?,
            size: node.numbers(["width", "height"], base.size)?,
            rotation: node.number("rotation", base.rotation)?,
            opacity: node.number("opacity", base.opacity)?.clamp(0.0, 1.0),
            visible: node.truth("visible", base.visible),
            shape: node
                .children
                .iter()
                .find_map(|it| shape(it).transpose())
                .transpose()?
                .unwrap_or(base.shape),
            tile: tile
                .unwrap_or(Ok(base.tile))
                .map_err(|error| node.error(error))?,
            properties: base.properties,
        })
    }

    fn template(&mut self, path: &Path) -> Result<Object> {
        if !self.templates.contains_key(path) {
            ensure!(self.depth < MOST_OPEN_TEMPLATES, LOOP);
            self.depth += 1;
            self.templates.insert(path.to_owned(), None);
            let root = open(path, "template", self.store)?;
            let node = root
                .child("object")
                .with_context(|| root.error(format!("it has no object; {SAVE_AGAIN}")))?;
            ensure!(node.get("template").is_none(), node.error(LOOP));
            let file = self.file(&root, path)?;
            let object = self.object(node, &file)?;
            self.templates.insert(path.to_owned(), Some(object));
            self.depth -= 1;
        }
        let object = self.templates[path].as_ref().context(LOOP)?;
        self.store
            .budget
            .spend(object.properties.len(), Task::Element)?;
        Ok(object.clone())
    }
}

fn shape(node: &Node) -> Result<Option<Shape>> {
    let points = || -> Result<Rc<[Point]>> {
        let point = |pair: &str| {
            pair.split_once(',')
                .and_then(|(x, y)| Some([number(x)?, number(y)?]))
        };
        let points = node.parsed("points", "pairs of numbers", |text| {
            text.split_whitespace().map(point).collect()
        })?;
        Ok(points.unwrap_or_default())
    };
    Ok(Some(match node.name.as_str() {
        "ellipse" => Shape::Ellipse,
        "capsule" => Shape::Capsule,
        "point" => Shape::Point,
        "text" => Shape::Text,
        "polygon" => Shape::Polygon(points()?),
        "polyline" => Shape::Polyline(points()?),
        _ => return Ok(None),
    }))
}
