//! This module resolves the names in rules. Some belong to the whole scene, and some are bound
//! within one rule.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::functions::Sources;
use super::unknown;
use crate::value::{Location, Table, Value};
use crate::{
    AGE, ANY_VALUE, BRIGHTNESS, Bounds, EMPTY, Expr, Kind, Known, LEVEL, Name, NamedLayer, PAUSED,
    Place, Scene, Script, Sound, Sprite, TOP_SPEED, TileKind, Variable, WALL, Who, kinds,
    tile_value,
};

pub struct Names<'a> {
    /// `paused` is added to the script's variables when it is first named, as `age` is to a kind's.
    pub script: &'a mut Script,
    pub kinds: &'a mut [Kind],
    pub sprites: &'a [Sprite],
    pub tile_kinds: &'a [TileKind],
    pub layers: Vec<Arc<NamedLayer>>,
    pub has_map: bool,
    pub levels: usize,
    /// Each of these kinds has a sprite with a value of this name. It becomes a variable when a rule names it.
    given_values: BTreeSet<(usize, &'a str)>,
    pub sounds: &'a [Sound],
    pub(super) sources: Sources<'a>,
    /// This counts the statements read so far.
    pub(super) statements: usize,
    /// These kinds were named where no sprite of the kind was bound, so the limit of each must be 1.
    pub singletons: Vec<(usize, Location)>,
}

#[derive(Clone, Copy)]
pub enum Binding {
    /// The number is the sprite's kind.
    Sprite(Who, usize),
    Tile(usize),
}

/// This is a name that `let`, `for` or `takes` has declared.
pub struct Local {
    pub name: String,
    pub number: usize,
    pub can_be_set: bool,
}

/// A scope holds the names that are bound within one rule, function or text.
pub struct Scope<'a, 'n> {
    pub names: &'a mut Names<'n>,
    /// This is the location of the text that is being read.
    pub location: Location,
    /// This is set if the rule lists several things to hit.
    pub has_alternatives: bool,
    pub is_function: bool,
    /// A built-in function sees none of the scene's names.
    pub is_built_in: bool,
    /// The current statement is inside this many loops.
    pub loops: usize,
    /// Some statement of the body assigns to each of these names.
    pub assigned: BTreeSet<String>,
    /// These are the bounds of each `return` so far.
    pub results: Vec<Bounds>,
    pub most_locals: usize,
    /// The spawns of these sprites may have found no slot, and have then not ended the rule.
    pub doubtful: Vec<Who>,
    /// Where `before` is allowed, this collects its arguments.
    pub earlier: Option<Vec<Expr>>,
    /// Each local that is in use has its bounds here. The current block's come last, from `first_own`.
    bounds: Vec<Bounds>,
    first_own: usize,
    locals: Vec<Local>,
    /// If a name is bound more than once, its last binding wins.
    bindings: Vec<(String, Binding)>,
}

/// This is what a block gives back to the one round it.
pub struct Outer {
    first_own: usize,
    bindings: Vec<(String, Binding)>,
}

fn implicit(variables: &mut Vec<Variable>, name: &str) -> usize {
    let known = variables.iter().position(|known| known.name == name);
    known.unwrap_or_else(|| {
        variables.push(Variable::built_in(name));
        variables.len() - 1
    })
}

impl<'a> Names<'a> {
    pub fn new(scene: &'a mut Scene, top: Table<'a>) -> Result<Self> {
        let starts =
            (scene.levels.iter()).flat_map(|level| level.starts.iter().zip(&scene.sprites));
        let placed = starts.filter_map(|(start, sprite)| Some((sprite.kind?, start.as_ref()?)));
        let given_values =
            placed.flat_map(|(kind, start)| start.variables.0.iter().map(move |it| (kind, &*it.0)));
        Ok(Self {
            given_values: given_values.collect(),
            has_map: scene.map().is_some(),
            levels: scene.levels.len(),
            layers: scene.named_layers(),
            script: &mut scene.script,
            kinds: &mut scene.kinds,
            sprites: &scene.sprites,
            tile_kinds: &scene.tile_kinds,
            sounds: &scene.sounds,
            sources: Sources::new(top)?,
            statements: 0,
            singletons: Vec::new(),
        })
    }

    pub fn kind_names(&self) -> Vec<&str> {
        self.kinds.iter().map(|kind| kind.name.as_str()).collect()
    }

    pub fn tile_names(&self) -> Vec<&str> {
        self.tile_kinds
            .iter()
            .map(|kind| kind.name.as_str())
            .collect()
    }

    pub fn kind(&self, name: &str) -> Result<usize> {
        let names = self.kind_names();
        let number = names.iter().position(|known| *known == name);
        number.ok_or_else(|| {
            unknown(
                "a kind of sprite",
                name,
                &names,
                &format!("add [kind.{name}]"),
            )
        })
    }

    pub fn tile_kind(&self, name: &str) -> Result<usize> {
        let names = self.tile_names();
        let number = names.iter().position(|known| *known == name);
        number.ok_or_else(|| unknown("a kind of tile", name, &names, "give a tile a `kind`"))
    }

    pub fn array(&self, name: &str) -> Result<usize> {
        let names: Vec<_> = self.script.arrays.iter().map(|it| &it.name).collect();
        let number = names.iter().position(|known| *known == name);
        number.ok_or_else(|| {
            unknown(
                "an array",
                name,
                &names,
                &format!("add {name} = {{ length = 10 }} to [variables]"),
            )
        })
    }

    /// Resolves a bare name that is no local. The scene's own names come before the built-in ones.
    fn value(&mut self, name: &str, locals: &[Local]) -> Result<Expr> {
        if let Some(constant) = self.script.constants.iter().find(|it| it.name == name) {
            return Ok(Expr::Number(constant.initial));
        }
        if self.array(name).is_ok() {
            bail!("`{name}` is an array; choose one of its values, as in `{name}[0]`");
        }
        if name == PAUSED || self.script.variable(name).is_some() {
            return Ok(Expr::Read(Place::Variable(implicit(
                &mut self.script.variables,
                name,
            ))));
        }
        match (name, self.tile_kind(name)) {
            (LEVEL, _) => return Ok(Expr::Level),
            (_, Ok(kind)) => return Ok(Expr::Number(tile_value(kind))),
            ("empty", _) => return Ok(Expr::Number(EMPTY)),
            ("wall", _) => return Ok(Expr::Number(WALL)),
            (BRIGHTNESS, _) => {
                return Ok(Expr::Read(Place::Variable(implicit(
                    &mut self.script.variables,
                    name,
                ))));
            }
            _ => {}
        }
        if self.kind(name).is_ok() {
            bail!("`{name}` is a kind, and has no value; write `{name}.x`, or `count({name})`");
        }
        if self.layers.iter().any(|it| it.name == name) {
            bail!("`{name}` is a layer, and has no value; write `{name}.x`");
        }
        let declared = self
            .script
            .variables
            .iter()
            .chain(&self.script.constants)
            .map(|it| it.name.as_str());
        let own = locals.iter().map(|it| it.name.as_str());
        let known: Vec<_> = declared
            .chain(own)
            .chain([PAUSED, LEVEL, BRIGHTNESS])
            .chain(self.tile_names())
            .collect();
        let declare = format!("add {name} = 0 to [variables]");
        match crate::spelling::closest(name, &known) {
            Some(_) => Err(unknown("a variable", name, &known, &declare)),
            None => bail!("`{name}` is not a variable; {declare}"),
        }
    }

    /// Returns the number of a variable of the kind `number`. `others` are the other names that could have been meant.
    pub fn own_variable(&mut self, number: usize, name: &str, others: &[&str]) -> Result<usize> {
        // Editors capitalise the names of their fields.
        let given = (self.given_values.iter()).filter(|it| it.0 == number);
        let given = given.map(|it| {
            Some(name)
                .filter(|_| it.1.eq_ignore_ascii_case(name))
                .unwrap_or(it.1)
        });
        let given = given.filter(|name| !others.contains(name));
        let kind = &self.kinds[number];
        let own = (kind.variables.iter().map(|known| known.name.as_str())).chain(given);
        let known: Vec<_> = own
            .clone()
            .chain(kinds::FIELDS)
            .chain(others.iter().copied())
            .collect();
        if name != AGE && !own.clone().any(|known| known == name) {
            return Err(unknown(
                &format!("a value of `{}`", kind.name),
                name,
                &known,
                "",
            ));
        }
        Ok(implicit(&mut self.kinds[number].variables, name))
    }
}

impl<'a, 'n> Scope<'a, 'n> {
    pub fn new(names: &'a mut Names<'n>, location: Location) -> Self {
        Self {
            names,
            location,
            has_alternatives: false,
            is_function: false,
            is_built_in: false,
            loops: 0,
            assigned: BTreeSet::new(),
            results: Vec::new(),
            most_locals: 0,
            doubtful: Vec::new(),
            earlier: None,
            bounds: Vec::new(),
            first_own: 0,
            locals: Vec::new(),
            bindings: Vec::new(),
        }
    }

    pub fn known(&self) -> Known<'_> {
        Known {
            top_speed: TOP_SPEED,
            locals: &self.bounds,
            functions: &self.names.script.functions,
        }
    }

    pub fn open_block(&mut self) -> Outer {
        Outer {
            first_own: std::mem::replace(&mut self.first_own, self.bounds.len()),
            bindings: self.bindings.clone(),
        }
    }

    /// Forgets the names of the block, and frees its locals for others.
    pub fn close_block(&mut self, outer: Outer) {
        let first = self.first_own;
        self.bounds.truncate(first);
        self.locals.retain(|it| it.number < first);
        self.doubtful
            .retain(|it| matches!(it.name, Name::New(local) if local < first));
        (self.first_own, self.bindings) = (outer.first_own, outer.bindings);
    }

    pub fn new_local(&mut self, bounds: Bounds) -> usize {
        self.bounds.push(bounds);
        self.most_locals = self.most_locals.max(self.bounds.len());
        self.bounds.len() - 1
    }

    pub fn local(&self, name: &str) -> Option<&Local> {
        self.locals.iter().find(|it| it.name == name)
    }

    /// Declares a local that starts within `bounds`. It stays so unless the body assigns to it.
    pub fn declare(&mut self, name: &str, bounds: Bounds, can_be_set: bool) -> Result<usize> {
        let script = &*self.names.script;
        let is_global = script
            .variables
            .iter()
            .chain(&script.constants)
            .any(|it| it.name == name)
            || self.names.array(name).is_ok()
            || self.names.tile_kind(name).is_ok();
        ensure!(
            self.local(name).is_none() && (self.is_built_in || !is_global),
            "`{name}` is in use already; choose another name, or set it with `{name} = …`"
        );
        ensure!(
            !kinds::KEYWORDS.contains(&name),
            "`{name}` is a word of the rules; choose another name"
        );
        let varies = can_be_set && self.assigned.contains(name);
        let number = self.new_local(if varies { ANY_VALUE } else { bounds });
        self.locals.push(Local {
            name: name.to_owned(),
            number,
            can_be_set,
        });
        Ok(number)
    }

    pub fn declare_parameter(&mut self, name: &Value) -> Result<usize> {
        kinds::check_name(name.text()?, name)?;
        self.declare(name.text()?, ANY_VALUE, true)
            .map_err(|error| name.error(error))
    }

    pub fn value(&mut self, name: &str) -> Result<Expr> {
        match self.local(name) {
            Some(local) => Ok(Expr::Read(Place::Local(local.number))),
            None if self.is_built_in && name == "RESOLUTION" => Ok(Expr::Resolution),
            None if self.bindings.iter().any(|it| {
                it.0 == name
                    && matches!(
                        it.1,
                        Binding::Sprite(
                            Who {
                                name: Name::Looped(_),
                                ..
                            },
                            _
                        )
                    )
            }) =>
            {
                self.names.value(name, &self.locals).map_err(|_| {
                    anyhow::anyhow!("`{name}` is a sprite, and has no value; write `{name}.x`")
                })
            }
            None => self.names.value(name, &self.locals),
        }
    }

    /// Returns the layer called `name`, unless a loop has given that name to a sprite.
    pub fn layer(&self, name: &str) -> Option<Arc<NamedLayer>> {
        let is_bound = self.bindings.iter().any(|it| it.0 == name);
        self.names
            .layers
            .iter()
            .find(|it| it.name == name && !is_bound)
            .cloned()
    }

    /// Gives the sprite of a `for` statement its name.
    pub fn bind_name(&mut self, name: &str, binding: Binding) -> Result<()> {
        ensure!(
            !kinds::KEYWORDS.contains(&name),
            "`{name}` is a word of the rules; choose another name"
        );
        self.bindings.push((name.to_owned(), binding));
        Ok(())
    }

    /// Binds the name of `binding`'s kind to `binding`, and also `word` if there is one.
    pub fn bind(&mut self, binding: Binding, word: Option<&str>) {
        let name = match binding {
            Binding::Sprite(_, kind) => &self.names.kinds[kind].name,
            Binding::Tile(kind) => &self.names.tile_kinds[kind].name,
        };
        let names = [name.as_str()].into_iter().chain(word);
        self.bindings
            .extend(names.map(|name| (name.to_owned(), binding)));
    }

    /// Works like [`Self::bind`], but the kind's name keeps any binding that it already has.
    pub fn bind_also(&mut self, binding: Binding, word: &str) {
        self.bindings.retain(|(name, _)| name != word);
        let earlier = std::mem::take(&mut self.bindings);
        self.bind(binding, Some(word));
        self.bindings.extend(earlier);
    }

    /// Binds the names of a sprite that is being spawned, in place of those of the one before. It takes over that
    /// one's local if both are spawned in the same block.
    pub fn bind_new(&mut self, kind: usize) -> Who {
        let local_of = |binding: &Binding| match binding {
            Binding::Sprite(
                Who {
                    name: Name::New(local),
                    ..
                },
                _,
            ) => Some(*local),
            _ => None,
        };
        let earlier = self
            .bindings
            .iter()
            .filter_map(|it| local_of(&it.1))
            .find(|&it| it >= self.first_own);
        let name = Name::New(earlier.unwrap_or_else(|| self.new_local(ANY_VALUE)));
        let own = &self.names.kinds[kind].name;
        self.bindings
            .retain(|(word, it)| local_of(it).is_none_or(|it| it < self.first_own && word != own));
        self.doubtful.retain(|it| it.name != name);
        self.bind_also(Binding::Sprite(Who { name, kind }, kind), "new");
        Who { name, kind }
    }

    pub fn resolve(&mut self, name: &str) -> Result<Binding> {
        if let Some((_, binding)) = self.bindings.iter().rev().find(|(known, _)| known == name) {
            return Ok(*binding);
        }
        let or_other = match self.has_alternatives {
            true => "; whichever of the list was hit is called `other`",
            false => "",
        };
        match name {
            "other" => bail!(
                "`other` is the sprite or tile that was hit, and this rule has none; name a kind"
            ),
            "new" => bail!(
                "`new` is what an earlier action has spawned; put `spawn` before this, in the same block"
            ),
            _ if self.names.tile_kind(name).is_ok() => {
                bail!(
                    "`{name}` is a kind of tile, and only a rule for hitting one can name it{or_other}"
                )
            }
            _ if self.layer(name).is_some() => bail!(
                "`{name}` is a layer, and not a sprite; set `{name}.x` and `{name}.y` to move it"
            ),
            _ => {}
        }
        let mut known = self.names.kind_names();
        known.extend(self.names.layers.iter().map(|it| it.name.as_str()));
        known.extend(self.bindings.iter().map(|(name, _)| name.as_str()));
        known.sort_unstable();
        known.dedup();
        let kind = (self.names.kind(name).ok())
            .ok_or_else(|| unknown("a kind", name, &known, &format!("add [kind.{name}]")))?;
        self.names.singletons.push((kind, self.location.clone()));
        Ok(Binding::Sprite(
            Who {
                name: Name::Only,
                kind,
            },
            kind,
        ))
    }
}
