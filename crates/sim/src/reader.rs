//! Reconstructs each [`Frame`] from the activity on the circuit's ports.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::ports::{LINE_CLOCKS, Pins, Row, Rows, Status};
use super::{Frame, GameState, SpriteState, State, monitor};
use cartridge::{Corner, NUMBER_BITS, Program};
use hw::Report;
use hw::parts::Notice;
use model::frame::{Names, SAMPLE_GAIN};
use scene::{ONE, Scene};

/// This holds the results of a step. A step runs during the frame before the one that shows it.
#[derive(Clone, Default)]
struct Outcome {
    hits: Vec<[usize; 2]>,
    /// If there are several levels, the current level's number follows the variables.
    variables: Vec<i32>,
    fired: BTreeSet<usize>,
}

pub struct Reader {
    scene: Scene,
    names: Option<Arc<Names>>,
    /// This gives the rule that begins at each program address.
    rules: Vec<Option<usize>>,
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

impl Reader {
    pub fn new(scene: &Scene, program: Option<&Program>) -> Self {
        let mut rules = vec![None; program.map_or(0, |program| program.instructions.len())];
        for &(address, rule) in program.iter().flat_map(|program| &program.rule_starts) {
            rules[address] = Some(rule);
        }
        let variables = scene.script.variables.iter().map(|each| each.initial);
        let outcome = Outcome {
            variables: variables
                .chain((scene.levels.len() > 1).then_some(ONE))
                .collect(),
            ..Outcome::default()
        };
        Self {
            scene: scene.clone(),
            names: Names::of(scene),
            rules,
            frame: 0,
            shown: outcome.clone(),
            was_busy: false,
            pins: Vec::new(),
            sprites: Vec::new(),
            samples: Vec::new(),
            outcome,
            status: Status::default(),
            camera: Corner::default(),
        }
    }

    /// Takes the rows of exactly one scanline.
    pub fn add_clocks(&mut self, rows: Rows) {
        let start = self.pins.len();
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
                (sprite.y, sprite.vy, sprite.size[1]) = (pixel, velocity, size)
            }
            _ => self.sprites.push(SpriteState {
                x: pixel,
                vx: velocity,
                collected: report.gone,
                absent: detail.absent,
                group: detail.group.to_u8(),
                size: [size, 0],
                ..SpriteState::default()
            }),
        }
    }

    fn add_notice(&mut self, notice: Notice) {
        self.outcome
            .fired
            .extend(self.rules[notice.address.index()]);
        let variable = self.outcome.variables.get_mut(notice.variable.index());
        if let Some(variable) = variable.filter(|_| notice.stores) {
            let spare = 32 - NUMBER_BITS;
            *variable = (notice.value.index() as i32) << spare >> spare;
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
        let next = Outcome {
            variables: self.outcome.variables.clone(),
            ..Outcome::default()
        };
        let mut shown =
            std::mem::replace(&mut self.shown, std::mem::replace(&mut self.outcome, next));
        shown.hits.sort_unstable();

        let level = shown.variables.split_off(self.scene.script.variables.len());
        let status = self.status;
        let state = State {
            frame: self.frame,
            sprites,
            hits: shown.hits,
            overflow: status.overflow,
            collisions: status.collisions.to_u16(),
            led: status.led,
            audio: status.audio,
            game: GameState::in_variables(&self.scene, &shown.variables),
            camera: [self.camera.x, self.camera.y].map(|at| at.to_u16()),
            level: level.first().map_or(1, |level| (level / ONE) as usize),
            variables: shown.variables,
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
