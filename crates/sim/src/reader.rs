//! Reconstructs each [`Frame`] from the activity on the circuit's ports.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::ports::{LINE_CLOCKS, Pins, Row, Rows, Status};
use super::{Frame, GameState, SpriteState, State, monitor};
use cartridge::{Corner, DATA_BITS, Program};
use hw::Report;
use hw::parts::Notice;
use model::frame::{Names, SAMPLE_GAIN};
use scene::{ONE, Scene};

/// This holds the results of a step. A step runs during the frame before the one that shows it.
#[derive(Clone, Default)]
struct Outcome {
    hits: Vec<[usize; 2]>,
    fired: BTreeSet<usize>,
}

pub struct Reader {
    scene: Scene,
    names: Option<Arc<Names>>,
    /// This gives the kind of each group.
    kinds: Vec<Option<usize>>,
    /// This gives the rule that begins at each program address.
    rules: Vec<Option<usize>>,
    program: Program,
    /// This copy of the rule unit's data memory follows each store. `shown_data` is as it was when the frame began.
    data: Vec<i32>,
    shown_data: Vec<i32>,
    frame: u64,
    shown: Outcome,
    was_busy: bool,

    // These accumulate during the current frame.
    pins: Vec<Pins>,
    sprites: Vec<SpriteState>,
    samples: Vec<i16>,
    outcome: Outcome,
    status: Status,
    camera: Corner,
}

/// Returns the words of the rule unit's data memory at power-on.
pub fn first_data(scene: &Scene, program: &Program) -> Vec<i32> {
    let data = program.data.iter().map(|word| word.to_u32().cast_signed());
    // A scene with nothing to run has no program, but may still have variables.
    let variables = scene.script.variables.iter().skip(program.data.len());
    data.chain(variables.map(|it| it.initial)).collect()
}

impl Reader {
    pub fn new(scene: &Scene, program: Option<&Program>) -> Self {
        let program = program.cloned().unwrap_or_default();
        let mut rules = vec![None; program.instructions.len()];
        for &(address, rule) in &program.rule_starts {
            rules[address] = Some(rule);
        }
        Self {
            scene: scene.clone(),
            names: Names::of(scene),
            kinds: scene.archetypes().into_iter().map(|it| it?.kind).collect(),
            rules,
            frame: 0,
            data: first_data(scene, &program),
            program,
            shown_data: Vec::new(),
            shown: Outcome::default(),
            was_busy: false,
            pins: Vec::new(),
            sprites: Vec::new(),
            samples: Vec::new(),
            outcome: Outcome::default(),
            status: Status::default(),
            camera: Corner::default(),
        }
    }

    /// Takes the rows of exactly one scanline.
    pub fn add_clocks(&mut self, rows: Rows) {
        if rows.are_skipped {
            return rows.iter().for_each(|row| self.add_events(row));
        }
        let start = self.pins.len();
        if start == 0 {
            self.shown = std::mem::take(&mut self.outcome);
            self.shown_data.clone_from(&self.data);
        }
        self.pins.extend(rows.iter().map(Row::pins));
        // Only a step has events, though its last may come a few clocks after `busy` falls.
        let is_busy = monitor::count(&self.pins[start..], Pins::busy) > 0;
        if std::mem::replace(&mut self.was_busy, is_busy) || is_busy {
            rows.iter().for_each(|row| self.add_events(row));
        }
        self.samples.extend(
            rows.iter()
                .nth(LINE_CLOCKS / 2)
                .map(|row| row.sample() * SAMPLE_GAIN),
        );
        if let Some(last) = rows.iter().next_back() {
            (self.status, self.camera) = (last.status(), last.camera());
        }
    }

    fn add_events(&mut self, row: Row) {
        if let Some(report) = row.report() {
            self.add_report(report, row);
        }
        if let Some(hit) = row.hit() {
            self.outcome.hits.push(row.pair(hit));
        }
        if let Some(notice) = row.notice() {
            self.add_notice(notice);
        }
    }

    fn add_report(&mut self, report: Report, row: Row) {
        let (detail, size, velocity) = (row.detail(), row.size(), row.velocity(report));
        let pixel = 1024 * detail.kilopixels.to_u16() + report.pixel.to_u16();
        match self.sprites.last_mut() {
            Some(sprite) if report.vertical => {
                let SpriteState { vy, velocity, .. } =
                    SpriteState::moving_at([sprite.velocity[0], velocity]);
                (sprite.y, sprite.vy, sprite.velocity, sprite.size[1]) =
                    (pixel, vy, velocity, size);
            }
            _ => self.sprites.push(SpriteState {
                x: pixel,
                collected: report.gone,
                absent: detail.absent,
                group: detail.group.to_u8(),
                size: [size, 0],
                ..SpriteState::moving_at([velocity, 0])
            }),
        }
    }

    fn add_notice(&mut self, notice: Notice) {
        self.outcome
            .fired
            .extend(self.rules[notice.address.index()]);
        if let Some(word) = self
            .data
            .get_mut(notice.variable.index())
            .filter(|_| notice.stores)
        {
            *word = notice.value.to_u32().cast_signed();
        }
    }

    pub fn finish_frame(&mut self) -> Result<Frame> {
        let mut sprites = std::mem::take(&mut self.sprites);
        ensure!(
            sprites.len() >= self.scene.sprites.len(),
            "the circuit skipped frame {}",
            self.frame
        );
        sprites.truncate(self.scene.sprites.len());
        let mut shown = std::mem::take(&mut self.shown);
        shown.hits.sort_unstable();

        let (scene, program, data) = (&self.scene, &self.program, &self.shown_data);
        let variables = data[..scene.script.variables.len()].to_vec();
        // With no program, everything keeps its first value.
        let arrays = scene
            .script
            .arrays
            .iter()
            .enumerate()
            .map(|(number, array)| match program.arrays.get(number) {
                Some(&start) => data[start..][..array.initial.len()].to_vec(),
                None => array.initial.clone(),
            });
        let kind_of =
            |sprite: &SpriteState| self.kinds[usize::from(sprite.group)].filter(|_| !sprite.absent);
        let own_variables =
            State::own_variables_of(scene, sprites.iter().map(kind_of), |slot, kind, number| {
                match program.own_variables.get(kind) {
                    Some(addresses) => data[(addresses[number] + slot) % (1 << DATA_BITS)],
                    None => scene.kinds[kind].variables[number].initial,
                }
            });
        let status = self.status;
        let state = State {
            frame: self.frame,
            sprites,
            hits: shown.hits,
            overflow: status.overflow,
            collisions: status.collisions.to_u16(),
            led: status.led,
            audio: status.audio,
            game: GameState::in_variables(scene, &variables),
            camera: [self.camera.x, self.camera.y].map(|at| at.to_u16()),
            level: program
                .level_word
                .map_or(scene.level_number(0), |word| (data[word] / ONE) as usize),
            variables,
            arrays: arrays.collect(),
            own_variables,
            fired: shown.fired.into_iter().collect(),
            names: self.names.clone(),
        };
        let lines = self.pins.chunks(LINE_CLOCKS);
        let frame = Frame {
            state,
            pixels: monitor::picture(&self.pins)?,
            sound: lines.map(|line| line[line.len() / 2].tone()).collect(),
            music: Some(std::mem::take(&mut self.samples))
                .filter(|_| !self.scene.sounds.is_empty()),
            busy_clocks: Some(monitor::count(&self.pins, Pins::busy)),
        };
        self.frame += 1;
        self.pins.clear();
        Ok(frame)
    }
}
