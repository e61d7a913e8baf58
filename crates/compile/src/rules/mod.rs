//! Compiles a scene's rules, texts and behaviour into a program for the rule unit.
//!
//! [`Compiler::program`] sets the order of a step. `value`, `codegen` and `listing` know nothing of scenes.
//! Each other file generates the code for one part of the game.

mod actions;
mod behaviour;
mod camera;
mod carrying;
mod chasing;
mod climbing;
mod codegen;
mod contacts;
mod division;
mod edges;
mod effects;
mod expressions;
mod functions;
mod gaps;
mod grid;
mod groups;
mod jumping;
mod levels;
mod listing;
mod owned;
mod placing;
mod posing;
mod properties;
mod routes;
mod saving;
mod scrolling;
mod slopes;
mod source_map;
mod speeches;
mod squeezing;
mod statements;
mod steering;
mod surroundings;
mod texts;
mod tiles;
mod triggers;
mod value;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};

use super::sprites::Prefabs;
use super::text::TextLayout;
use cartridge::{
    BLOCK_RAM_WORDS, Corner, Cost, DATA_BITS, Instruction, OPERAND_BITS, Op, Program, Source,
    bits_of,
};
use codegen::{Codegen, Flow};
use groups::{Groups, only};
pub use levels::RESTART;
use listing::{Label, Listing};
pub use owned::{Own, OwnArray};
use saving::Log;
use scene::{Action, Archetype, Body, Expr, Level, Name, ONE, PAUSED, Scene, TALLIES};
pub use source_map::{LoopCode, LoopPurpose, RuleCode, SourceMap};
use speeches::Talk;
use statements::{Exits, OpenBlock};
use value::{Arithmetic, Array, FALSE, Field, Pointer, Value};

/// This is a compiled program for which the number of contacts per step is still to be chosen.
pub struct Compiled {
    pub program: Program,
    pub map: SourceMap,
    listing: Listing,
    /// `shown` is the address at which the picture is up to date, and `end` is that of the step's last
    /// instruction.
    shown: Option<usize>,
    end: usize,
}

impl Compiled {
    /// Returns the most clocks that the program takes in a step with this many contacts.
    pub fn step_clocks(&self, contacts: usize) -> usize {
        self.listing.timing(contacts).longest(0, self.end)
    }

    /// Fills in what each rule and function may cost in such a step. Their sum can exceed the step's, since it counts
    /// rules that exclude each other.
    pub fn note_costs(&mut self, scene: &Scene, contacts: usize) {
        let mut timing = self.listing.timing(contacts);
        let (repeats, most) = (timing.repeats(self.end), timing.longest(0, self.end));
        let Program {
            rule_costs,
            function_costs,
            ..
        } = &mut self.program;
        *rule_costs = vec![Cost::default(); scene.script.written_rules];
        *function_costs = vec![Cost::default(); scene.script.functions.len()];
        let rules = (self.map.rules.iter())
            .map(|it| (Owner::Rule(scene.script.rules[it.rule].number), &it.span));
        let functions = self.map.functions.iter();
        let spans = rules.chain(functions.map(|(&number, span)| (Owner::Function(number), span)));
        for (owner, span) in spans.filter(|(_, span)| !span.is_empty()) {
            let cost = match owner {
                Owner::Rule(number) => rule_costs.get_mut(number),
                Owner::Function(number) => function_costs.get_mut(number),
            };
            let Some(cost) = cost else { continue };
            // The span may begin with a loop of its own, but it never ends inside one.
            let runs = match owner {
                Owner::Rule(_) => repeats[span.start].min(repeats[span.end]),
                Owner::Function(_) => 1,
            };
            let clocks = timing
                .longest_up_to(span.start, span.end)
                .saturating_mul(runs);
            cost.clocks = cost.clocks.saturating_add(clocks).min(most);
            cost.instructions += span.len();
        }
    }

    /// Returns the most clocks that updating the texts and the map takes.
    pub fn showing_clocks(&self) -> usize {
        (self.shown).map_or(0, |last| self.listing.timing(0).longest(0, last))
    }
}

/// This says whose code a span of the program is.
#[derive(Clone, Copy)]
enum Owner {
    Rule(usize),
    Function(usize),
}

/// Calls only go forward, so each routine comes after all those that call it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Routine {
    /// This routine runs the `start` rule at this index.
    Start(usize),
    /// This routine runs the tile rules of the given kind of sprite.
    Cell(usize),
    /// This routine pushes a sprite out of a pusher's way, or crushes it.
    Squeeze,
    /// This routine runs the rules for a sprite that is crushed.
    Crushed,
    /// This routine tests whether the sprites in the two pointers overlap.
    Overlap,
    /// This routine moves a rider after its carrier.
    Follow,
    Maze,
    /// This routine finds the surface of the slope that a sprite's feet are in.
    Surface,
    Side,
    Function(Reverse<usize>),
    SetTile,
    /// This routine works out the pose of the sprite in the first pointer or, if the flag is set, the second.
    Pose(bool),
    Sine,
    Quotient,
    Remainder,
    Snapshot,
    Checksum,
    FlashAddress,
    /// This comes last, because it sets words that any other routine may allocate.
    LevelWords,
}

struct Compiler<'a> {
    scene: &'a Scene,
    prefabs: &'a Prefabs,
    archetypes: &'a [Archetype],
    text_layout: &'a TextLayout<'a>,
    may_embed: bool,
    /// This gives the groups that each slot can hold.
    slot_groups: Vec<Groups>,

    code: Codegen,
    routines: BTreeMap<Routine, Label>,
    arrays: Vec<Array>,
    own_arrays: Vec<OwnArray>,
    scratch: BTreeMap<&'static str, Field>,
    /// If there are several levels, this word holds the current one, counted from 1.
    level: Option<Field>,
    /// These words are set whenever a level begins. Each is listed with its value in every level.
    level_words: Vec<(Field, Vec<i32>)>,
    /// These are the `level_words` that nothing else changes, keyed by their values.
    level_constants: BTreeMap<Vec<i32>, Field>,
    tile_counts: BTreeMap<usize, Field>,
    camera: [Option<Field>; 2],
    /// These words hold what is shown of the camera's position. They are its own, unless it keeps a phase.
    view_corner: [Option<Field>; 2],
    talk: Option<Talk>,
    log: Option<Log>,
    contact_masks: Vec<Groups>,
    rule_starts: Vec<(usize, usize)>,
    map: SourceMap,
    /// These `for` statements may spawn sprites of their own kinds.
    spawning_loops: Vec<&'a Action>,
    frames: BTreeMap<(Option<usize>, usize), Field>,

    // These describe the rule or the function that is being compiled.
    function: Option<usize>,
    body: Option<&'a Body>,
    bindings: Vec<(Name, Pointer)>,
    words_in_use: usize,
    /// These parts of a loop's limits have been worked out already.
    shared: Vec<(Expr, Value)>,
    blocks: Vec<OpenBlock>,
    exits: Option<Exits>,
}

impl Flow for Compiler<'_> {
    fn codegen(&mut self) -> &mut Codegen {
        &mut self.code
    }
}

pub fn compile(scene: &Scene, prefabs: &Prefabs, text_layout: &TextLayout) -> Result<Compiled> {
    let groups_of =
        |sprite| (scene.forms_of(sprite)).fold(0, |groups, form| groups | only(form.group));
    let mut slot_groups: Vec<_> = scene.sprites.iter().map(groups_of).collect();
    if scene.host.is_some() {
        slot_groups.resize(prefabs.slots, Groups::MAX);
    }
    let archetypes: Vec<_> = scene.archetypes().into_iter().flatten().collect();
    let mut compiler = Compiler {
        scene,
        prefabs,
        archetypes: &archetypes,
        slot_groups,
        code: Codegen::default(),
        routines: BTreeMap::new(),
        arrays: Vec::new(),
        scratch: BTreeMap::new(),
        level: None,
        level_words: Vec::new(),
        level_constants: BTreeMap::new(),
        tile_counts: BTreeMap::new(),
        camera: [None; 2],
        bindings: Vec::new(),
        contact_masks: vec![0; scene.responses.len()],
        rule_starts: Vec::new(),
        text_layout,
        may_embed: scene.may_embed(),
        own_arrays: Vec::new(),
        view_corner: [None; 2],
        talk: None,
        log: None,
        map: SourceMap::default(),
        spawning_loops: Vec::new(),
        frames: BTreeMap::new(),
        function: None,
        body: None,
        words_in_use: 0,
        shared: Vec::new(),
        blocks: Vec::new(),
        exits: None,
    };
    compiler.code.listing.sorts_contacts = scene.has_crossings;
    let own_variables = compiler.allocate_variables();
    let shared_words = compiler.code.data.len() * usize::from(scene.host.is_some());
    compiler.allocate_the_rest();
    let (shown, end) = compiler.program();
    compiler.finish_map();

    let Codegen {
        listing,
        mut data,
        sets,
        ..
    } = compiler.code;
    let instructions = without_literals(listing.instructions(), &mut data);
    let instructions = narrowed(instructions, data.len());
    ensure!(
        instructions.len() <= 1 << OPERAND_BITS,
        "the rules come to {} instructions, and the engine can hold {}; put what repeats in a function or a loop, or shorten what is said",
        instructions.len(),
        1 << OPERAND_BITS
    );
    ensure!(
        data.len() <= 1 << DATA_BITS,
        "the variables, with a copy for each sprite, come to {}, and the engine can hold {}; give \
         the kinds fewer `variables`, or a lower `limit`",
        data.len(),
        1 << DATA_BITS
    );
    let edge_change = |level: &Level| {
        let [x, y] =
            [0, 1].map(|axis| bits_of(level.extent.world[axis] ^ scene.extent.world[axis]));
        Corner { x, y }
    };
    let program = Program {
        edge_changes: scene.levels.iter().map(edge_change).collect(),
        instructions,
        sorts_contacts: scene.has_crossings,
        call_depth: listing.call_depth(),
        data: data.iter().map(|&word| bits_of(word as usize)).collect(),
        precision: crate::precision(scene),
        arrays: compiler.arrays.iter().map(|it| it.base).collect(),
        own_variables,
        level_word: compiler.level.map(|it| it.operand),
        camera_words: compiler.camera.map(|word| word.map(|it| it.operand)),
        tile_counts: (compiler.tile_counts.iter())
            .map(|(&kind, word)| (kind, word.operand))
            .collect(),
        save_word: compiler.log.map(|it| it.area.operand),
        sets,
        contact_masks: compiler.contact_masks.into_iter().map(Into::into).collect(),
        rule_starts: compiler.rule_starts,
        shared_words,
        tallies: (scene.script.is_only_roles)
            .then(|| TALLIES.map(|name| scene.script.variable(name).unwrap_or_default())),
        numerals: [text_layout.padding(), b'0', b'-']
            .map(|character| bits_of(text_layout.glyph(character))),
        ..Program::default()
    };
    Ok(Compiled {
        program,
        map: compiler.map,
        listing,
        shown,
        end,
    })
}

/// Moves the program's literals to `data`, if its block RAMs have room to spare. The rule unit then needs no logic
/// for them.
fn without_literals(mut instructions: Vec<Instruction>, data: &mut Vec<i32>) -> Vec<Instruction> {
    let is_literal = |it: &Instruction| it.source == Some(Source::Literal);
    let literals = instructions.iter().filter(|it| is_literal(it));
    let literals: BTreeSet<_> = literals.map(|it| it.operand).collect();
    if data.is_empty() || data.len() + literals.len() > BLOCK_RAM_WORDS {
        return instructions;
    }
    for instruction in instructions.iter_mut().filter(|it| is_literal(it)) {
        instruction.source = Some(Source::Data);
        instruction.operand = data.len() + literals.range(..instruction.operand).count();
    }
    data.extend(literals.iter().map(|&literal| literal as i32 * ONE));
    instructions
}

/// Trims the addresses of per-sprite words. They wrap at the data memory's size, so the program need not hold
/// the higher bits.
fn narrowed(mut instructions: Vec<Instruction>, data: usize) -> Vec<Instruction> {
    for instruction in &mut instructions {
        if instruction.source == Some(Source::Own) {
            instruction.operand %= 2 * data.next_power_of_two();
        }
    }
    instructions
}

impl Compiler<'_> {
    /// Returns the scratch word called `name`. It starts as 0, and every use of the name gets the same word.
    fn scratch(&mut self, name: &'static str) -> Field {
        *(self.scratch.entry(name)).or_insert_with(|| self.code.word(0))
    }

    /// Returns the label of a routine, which is then added to the program.
    fn entry(&mut self, routine: Routine) -> Label {
        *(self.routines.entry(routine)).or_insert_with(|| self.code.label())
    }

    fn call(&mut self, routine: Routine) {
        let label = self.entry(routine);
        self.code.call(label);
    }

    /// Allocates the scene's variables, and returns the base addresses of the kinds' per-sprite variables.
    fn allocate_variables(&mut self) -> Vec<Vec<usize>> {
        let scene = self.scene;
        for variable in &scene.script.variables {
            self.code.word(variable.initial);
        }
        self.level =
            (scene.levels.len() > 1).then(|| self.code.word(scene.level_number(0) as i32 * ONE));
        let mut bases = vec![Vec::new(); scene.kinds.len()];
        for (kind, declared) in scene.kinds.iter().enumerate() {
            for (number, own) in declared.variables.iter().enumerate() {
                self.declare(Own::Variable(kind, number), self.of_kind(kind), own.initial);
                bases[kind].extend(self.own_arrays.last().map(|it| it.base));
            }
        }
        self.arrays = scene
            .script
            .arrays
            .iter()
            .map(|it| self.code.array(&it.initial))
            .collect();
        bases
    }

    fn allocate_the_rest(&mut self) {
        let scene = self.scene;
        let jumpers = self.players(|player| player.jump.is_some());
        let wall_jumpers = self.players(|player| player.wall_jump.is_some());
        let mut hidden = vec![
            (Own::Carrier, self.passengers()),
            (Own::Anchor(0), self.passengers()),
            (Own::Anchor(1), self.passengers()),
            (Own::Crushed, self.crushable()),
            (Own::Footing, self.walkers()),
            (Own::Wedged, self.walkers()),
            (Own::Climbing, self.climbers()),
            (
                Own::ExtraGravity,
                self.groups(|it| it.behaviour.has_own_gravity),
            ),
            (Own::AirJumps, self.players(|player| player.air_jumps > 0)),
            (Own::WallTime, wall_jumpers),
            (Own::Unsteered, wall_jumpers),
        ];
        hidden.extend([Own::CoyoteTime, Own::JumpBuffer, Own::Rising].map(|what| (what, jumpers)));
        hidden.extend([0, 1].map(|axis| (Own::LastPlace(axis), self.carried_out(axis))));
        for kind in 0..scene.kinds.len() {
            let contacts = scene.script.tile_hits(kind).into_iter();
            hidden.extend(contacts.map(|it| (Own::Touching(it), self.of_kind(kind))));
        }
        for (what, groups) in hidden.into_iter().filter(|(_, groups)| *groups != 0) {
            self.declare(what, groups, 0);
        }
        self.declare_starts();
        self.declare_camera();
        self.declare_spawn_marks();
        self.declare_tile_counts();
        self.declare_talk();
        self.declare_log();
    }

    /// Generates the whole program. Returns the addresses at which the picture is up to date and the step is
    /// over.
    fn program(&mut self) -> (Option<usize>, usize) {
        let script = &self.scene.script;
        let paused = (script.variable(PAUSED)).map_or(FALSE, |number| Field::word(number).into());

        let boot = self.go_to_boot();
        self.read_host_camera();
        self.show_map();
        self.scroll_planes();
        self.show_floor();
        self.show_brightness();
        self.texts();
        self.show_speech();
        let shown = self.code.listing.address();
        if script.uses_random() {
            // Advance the LFSR in every step, so that random numbers depend on when the player acts.
            self.code.load(&Value::Random(FALSE.into()));
        }
        self.read_on();
        self.when(!self.is_talking(), |compiler| {
            compiler.ages();
            compiler.when(!paused.clone(), Self::prepare_moves);
        });
        self.code.load(&self.is_talking().or(paused.clone()));
        self.code.emit(Op::Halt, Field::plain(0));

        self.when(!self.is_talking(), |compiler| compiler.finish_step(paused));
        self.save();
        let end = self.code.listing.address();
        self.code.emit(Op::Halt, Field::plain(1));
        if let Some(label) = boot {
            self.boot(label);
        }

        while let Some((routine, label)) = self.routines.pop_first() {
            self.code.bind_entry(label);
            if routine > Routine::Side {
                self.code.use_new_temporaries();
            }
            match routine {
                Routine::Start(index) => self.rule(&script.rules[index]),
                Routine::Function(Reverse(function)) => self.function_routine(function),
                Routine::SetTile => self.set_tile_routine(),
                Routine::Pose(is_second) => self.pose_routine(is_second),
                Routine::Sine => self.sine_routine(),
                Routine::Quotient => self.quotient_routine(),
                Routine::Remainder => self.remainder_routine(),
                Routine::Snapshot => self.snapshot_routine(),
                Routine::Checksum => self.checksum_routine(),
                Routine::FlashAddress => self.flash_address_routine(),
                Routine::Cell(kind) => self.cell_routine(kind),
                Routine::Squeeze => self.squeeze_routine(),
                Routine::Crushed => self.crushed_routine(),
                Routine::Overlap => self.overlap_routine(),
                Routine::Follow => self.follow_routine(),
                Routine::Maze => self.maze_routine(),
                Routine::Surface => self.surface_routine(),
                Routine::Side => self.side_routine(),
                Routine::LevelWords => self.restore_level_words(),
            }
            self.code.emit(Op::Return, Field::plain(0));
        }
        ((shown > 0).then_some(shown), end)
    }

    fn prepare_moves(&mut self) {
        self.jumps();
        self.steer();
        self.add_extra_gravity();
        self.hold_riders();
        self.gaps();
        self.chases();
    }

    fn finish_step(&mut self, paused: Value) {
        self.when(!paused.clone(), |compiler| {
            compiler.follow_slopes();
            compiler.carry();
            compiler.surroundings();
            compiler.pair_rules();
            compiler.edges();
        });
        self.map.timed_rules = self.mapped(Self::timed_rules);
        self.when(!paused, Self::push_after_rules);
        self.carry_after_rules();
        self.start_over();
        self.faces();
        self.lift_out_of_slopes();
        self.clear_empty_slots();
        self.aim_camera();
    }
}
