//! This module reads `brightness`, and supplies the variables that hold it and the values of named layers.

use anyhow::{Result, ensure};

use super::value::Table;
use super::{
    BRIGHTNESS, BRIGHTNESS_LIMIT, LayerValue, NamedLayer, Scene, Script, Variable, quantity,
};

/// Reads the brightness that the scene starts with, and checks the names of its layers.
pub fn read(scene: &mut Scene, top: Table) -> Result<()> {
    if let Some(value) = top.get(BRIGHTNESS) {
        let script = &mut scene.script;
        let names = (script.variables.iter().chain(&script.constants)).map(|it| &it.name);
        if names
            .chain(script.arrays.iter().map(|it| &it.name))
            .any(|name| name == BRIGHTNESS)
        {
            return Err(value.error("a variable or a constant has this name too; rename that"));
        }
        script.variables.push(Variable {
            initial: quantity::limited(value, BRIGHTNESS_LIMIT)?,
            ..Variable::built_in(BRIGHTNESS)
        });
    }
    let named = scene.named_layers();
    for layer in
        (scene.levels.iter().flat_map(|level| &level.layers)).filter_map(|it| it.named.as_ref())
    {
        let NamedLayer { name, location, .. } = &**layer;
        let mut kinds = (scene.kinds.iter().map(|it| &it.name))
            .chain(scene.tile_kinds.iter().map(|it| &it.name));
        ensure!(
            !kinds.any(|kind| kind == name),
            "{location}: the layer is called `{name}`, and so is a kind; give the layer another `name`"
        );
        for first in named.iter().filter(|it| it.name == *name) {
            ensure!(
                first.start == layer.start,
                "{location}: this `{name}` starts differently from the one at {}, and rules move both together; give \
                 them one `position`, `angle`, `zoom` and `tilt`, or different names",
                first.location
            );
        }
    }
    Ok(())
}

/// Returns the variable that holds a value of a layer, and adds it if it is new.
pub fn variable_for(script: &mut Script, layer: &NamedLayer, value: LayerValue) -> usize {
    let name = layer.variable_name(value);
    script.variable(&name).unwrap_or_else(|| {
        script.variables.push(Variable {
            initial: layer.start[value as usize],
            ..Variable::built_in(&name)
        });
        script.variables.len() - 1
    })
}

/// Gives a host a variable for each value that a named layer can have.
pub fn supply_host(scene: &mut Scene) {
    for layer in scene.named_layers() {
        let is_floor = scene
            .floor()
            .is_some_and(|floor| floor.name() == Some(&layer.name));
        for &value in if is_floor {
            &LayerValue::ALL[..]
        } else {
            &LayerValue::POSITION
        } {
            variable_for(&mut scene.script, &layer, value);
        }
    }
}
