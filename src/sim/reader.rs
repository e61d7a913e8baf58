//! Reads each [`Frame`] from what the circuit's ports did.

use anyhow::{Result, ensure};

use super::ports::{LINE_CLOCKS, Pins, Rows, Status};
use super::{Frame, GameState, SpriteState, State, monitor};
use crate::hw::{Digits, Report};
use crate::scene::Scene;

#[derive(Default)]
pub struct Reader {
    sprites: usize,
    is_game: bool,
    frame: u64,
    /// A step runs during the frame before the one that shows it.
    shown_hits: Vec<[usize; 2]>,

    // Of the frame so far.
    pins: Vec<Pins>,
    reports: Vec<Report>,
    hits: Vec<[usize; 2]>,
    status: Status,
}

impl Reader {
    pub fn new(scene: &Scene) -> Self {
        Self {
            sprites: scene.sprites.len(),
            is_game: scene.is_game(),
            ..Self::default()
        }
    }

    pub fn add_clocks(&mut self, rows: Rows) {
        self.pins.extend(rows.iter().map(|row| {
            if let Some(report) = row.report() {
                self.reports.push(report);
            }
            if let Some(hit) = row.hit() {
                self.hits.push([hit.a.index(), hit.b.index()]);
            }
            row.pins()
        }));
        self.status = rows
            .iter()
            .next_back()
            .map_or(self.status, |row| row.status());
    }

    pub fn finish_frame(&mut self) -> Result<Frame> {
        let axes = self.reports.chunks_exact(2).take(self.sprites);
        let sprites: Vec<_> = axes.map(|axes| sprite_state(axes[0], axes[1])).collect();
        ensure!(
            sprites.len() == self.sprites,
            "the circuit skipped frame {}",
            self.frame
        );
        self.hits.sort_unstable();
        let status = self.status;
        let state = State {
            frame: self.frame,
            sprites,
            hits: std::mem::replace(&mut self.shown_hits, std::mem::take(&mut self.hits)),
            overflow: status.overflow,
            collisions: status.collisions.to_u16(),
            led: status.led,
            audio: status.audio,
            game: self.is_game.then(|| GameState {
                deaths: number(status.score.deaths),
                pickups: number(status.score.pickups),
                won: status.score.won,
            }),
        };
        let lines = self.pins.chunks(LINE_CLOCKS);
        let frame = Frame {
            state,
            pixels: monitor::picture(&self.pins)?,
            sound: lines.map(|line| line[line.len() / 2].tone()).collect(),
            busy_clocks: Some(monitor::count(&self.pins, Pins::busy)),
        };
        self.frame += 1;
        self.pins.clear();
        self.reports.clear();
        Ok(frame)
    }
}

fn sprite_state(x: Report, y: Report) -> SpriteState {
    SpriteState {
        x: x.pixel.to_u16(),
        y: y.pixel.to_u16(),
        vx: x.velocity.to_u8().cast_signed(),
        vy: y.velocity.to_u8().cast_signed(),
        collected: y.gone,
    }
}

fn number(digits: Digits) -> u16 {
    100 * digits.hundreds.to_u16() + 10 * digits.tens.to_u16() + digits.ones.to_u16()
}
