//! The manifest holds all that a page's scripts know about their scene. `page/types.d.ts` declares the same
//! structure for them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::About;
use super::circuit::Circuit;
use cartridge::{Cartridge, DATA_BITS, LineLimits, Program, VideoMode};
use scene::{KeySwap, Level, Scene, Sprite, TALLIES};
use sim::input::Presses;
use sim::keyboard::KEYS;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Manifest<'a> {
    #[serde(flatten)]
    about: &'a About,
    circuit: Circuit,
    horizontal: Timing,
    vertical: Timing,
    /// The blitter may paint for this many clocks of each scanline.
    paint_clocks: usize,
    /// The sprite evaluator counts down from this. It is less than that in an engine built for uncrowded scanlines.
    first_room: usize,
    scale: usize,
    /// Coordinates wrap at this value.
    wrap_size: usize,
    /// This mask has a bit for each button that the scene uses.
    buttons: u16,
    key_swap: Option<KeySwap>,
    /// These are the codes of the keys for each of the pads' bits.
    keys: [&'static [&'static str]; 16],
    has_sounds: bool,
    /// Each slot lists the form that its sprite starts in, and then those that it can take.
    slots: Vec<Vec<Form<'a>>>,
    /// Each level maps slots to names, for the sprites whose names do not come from their kind.
    names: Vec<BTreeMap<usize, &'a str>>,
    /// The rule unit's data memory starts with these words, which count 256ths.
    data: Vec<i32>,
    variables: Vec<Variable<'a>>,
    /// Each group lists the variables of its sprites, with the addresses of those in slot 0.
    own_variables: Vec<Vec<Variable<'a>>>,
    /// Addresses wrap at this size.
    data_size: usize,
    /// This word holds the number of the level, if there are several.
    level_word: Option<usize>,
    /// The game starts in the level of this number, which is the first of `names`.
    first_level: usize,
    /// The page stores the kept variables under this name.
    save_name: String,
    rules: Vec<Rule>,
    /// Each entry is a number of steps, and the buttons that are held for them.
    recording: Option<Vec<(u64, u16)>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Timing {
    active: usize,
    back_porch: usize,
    total: usize,
}

#[derive(Serialize)]
struct Form<'a> {
    group: usize,
    kind: Option<&'a str>,
    /// This is the name that the sprite gets from its kind.
    name: Option<&'a str>,
    /// This is the offset from the image's corner to the hit box's.
    inset: [usize; 2],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Variable<'a> {
    name: &'a str,
    address: usize,
    /// This is `None` unless the variable is an array.
    length: Option<usize>,
    is_kept: bool,
}

#[derive(Serialize)]
struct Rule {
    /// This is the address of the first instruction of the rule's actions.
    address: usize,
    line: String,
    when: String,
}

impl<'a> Manifest<'a> {
    pub fn new(
        scene: &'a Scene,
        about: &'a About,
        config: &Cartridge,
        circuit: Circuit,
        recording: Option<&Presses>,
    ) -> Self {
        let VideoMode {
            horizontal,
            vertical,
        } = config.mode;
        let [horizontal, vertical] = [horizontal, vertical].map(|timing| Timing {
            active: timing.active,
            back_porch: timing.back_porch,
            total: timing.total(),
        });
        let form = |sprite: &Sprite| Form {
            group: sprite.group,
            kind: (sprite.kind).and_then(|kind| scene.kinds[kind].label.as_deref()),
            name: name_from_kind(scene, sprite),
            inset: [0, 1].map(|axis| sprite.inset(axis)),
        };
        let program = &config.program.clone().unwrap_or_default();
        let forms = |slot| scene.forms_of(slot).map(form).collect();
        let stretches = |presses: &Presses| {
            let stretches = presses.stretches().iter();
            stretches.map(|&(steps, pads)| (steps, pads.0)).collect()
        };
        Self {
            about,
            circuit,
            horizontal,
            vertical,
            paint_clocks: LineLimits::of(config.mode, config.assets.pipelined).clocks,
            first_room: config.assets.line_limits(config.mode).clocks,
            scale: scene.scale,
            wrap_size: scene.extent.wrap_size,
            buttons: scene.used_buttons().0,
            key_swap: scene.key_swap(),
            keys: KEYS,
            has_sounds: !scene.sounds.is_empty(),
            slots: scene.sprites.iter().map(forms).collect(),
            names: scene.levels.iter().map(|it| own_names(scene, it)).collect(),
            data: sim::first_data(scene, program),
            variables: variables(scene, program),
            own_variables: own_variables(scene, program),
            data_size: 1 << DATA_BITS,
            level_word: program.level_word,
            first_level: scene.level_number(0),
            save_name: format!("spritegate {}", about.title),
            rules: rules(scene, config),
            recording: recording.map(stretches),
        }
    }
}

fn name_from_kind<'a>(scene: &'a Scene, sprite: &Sprite) -> Option<&'a str> {
    scene.kinds[sprite.kind?].pattern.name.as_deref()
}

fn own_names<'a>(scene: &Scene, level: &'a Level) -> BTreeMap<usize, &'a str> {
    let names = level.names.iter().enumerate();
    (names.filter_map(|(slot, name)| Some((slot, name.as_deref()?))))
        .filter(|&(slot, name)| Some(name) != name_from_kind(scene, &scene.sprites[slot]))
        .collect()
}

fn variables<'a>(scene: &'a Scene, program: &Program) -> Vec<Variable<'a>> {
    let is_tally = |name: &str| scene.is_game() && TALLIES.contains(&name);
    let plain = (scene.script.variables.iter().enumerate())
        .filter(|(_, it)| it.declared.is_some() || is_tally(&it.name))
        .map(|(address, it)| Variable {
            name: &it.name,
            address,
            length: None,
            is_kept: it.is_kept,
        });
    let level = program.level_word.map(|address| Variable {
        name: "level",
        address,
        length: None,
        is_kept: false,
    });
    let arrays = (scene.script.arrays.iter().zip(&program.arrays))
        .filter(|(it, _)| it.declared.is_some())
        .map(|(it, &address)| Variable {
            name: &it.name,
            address,
            length: Some(it.initial.len()),
            is_kept: it.is_kept,
        });
    plain.chain(level).chain(arrays).collect()
}

fn own_variables<'a>(scene: &'a Scene, program: &Program) -> Vec<Vec<Variable<'a>>> {
    let of_kind = |kind: usize| {
        let addresses = program.own_variables.get(kind).into_iter().flatten();
        (scene.kinds[kind].variables.iter().zip(addresses))
            .filter(|(it, _)| it.declared.is_some())
            .map(|(it, &address)| Variable {
                name: &it.name,
                address,
                length: None,
                is_kept: false,
            })
            .collect()
    };
    let kinds = scene.archetypes().into_iter().map(|group| group?.kind);
    kinds
        .map(|kind| kind.map(of_kind).unwrap_or_default())
        .collect()
}

fn rules(scene: &Scene, config: &Cartridge) -> Vec<Rule> {
    let mut starts: Vec<_> = (config.program.iter().flat_map(|it| &it.rule_starts)).collect();
    starts.sort_by_key(|(_, number)| number);
    let rule = |&(address, number): &(usize, usize)| {
        let rule = (scene.script.rules.iter()).find(|rule| rule.number == number)?;
        Some(Rule {
            address,
            line: rule.line().to_string(),
            when: rule.label().to_owned(),
        })
    };
    starts.into_iter().filter_map(rule).collect()
}
