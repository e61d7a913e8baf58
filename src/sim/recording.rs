//! What a circuit's ports did for one frame, and how a [`Frame`] is read from that.

use anyhow::{Result, ensure};

use super::{Frame, GameState, SpriteState, State, monitor};
use crate::hw::{Buttons, Digits, Hit, Report, Score, VideoMode};
use crate::scene::Scene;

pub const FRAME_CLOCKS: usize = VideoMode::VGA.frame_clocks();

/// An [`Engine`](crate::hw::Engine) in some simulator, just out of reset.
pub trait Circuit {
    /// Runs from the start of one vertical blanking to the next.
    fn run_frame(&mut self, buttons: Buttons) -> Result<Recording>;
}

/// The ports that matter in every clock: colour in the low twelve bits, then the four flags.
#[derive(Clone, Copy, PartialEq)]
pub struct Pins(pub u16);

impl Pins {
    pub fn new(color: u16, hsync: bool, vsync: bool, tone: bool, busy: bool) -> Self {
        let flags = [busy, tone, vsync, hsync].into_iter();
        Self(flags.fold(0, |high, flag| (high << 1) | u16::from(flag)) << 12 | color)
    }

    fn flag(self, place: u16) -> bool {
        (self.0 >> (12 + place)) & 1 == 1
    }

    pub fn color(self) -> u16 {
        self.0 & 0xfff
    }

    pub fn hsync(self) -> bool {
        self.flag(0)
    }

    pub fn vsync(self) -> bool {
        self.flag(1)
    }

    pub fn tone(self) -> bool {
        self.flag(2)
    }

    pub fn busy(self) -> bool {
        self.flag(3)
    }
}

/// The ports that hold for a frame, as they are at its end.
#[derive(Default)]
pub struct Status {
    pub overflow: bool,
    pub led: bool,
    pub audio: bool,
    pub collisions: u16,
    pub score: Score,
}

#[derive(Default)]
pub struct Recording {
    pub pins: Vec<Pins>,
    pub reports: Vec<Report>,
    /// With the clock of each.
    pub hits: Vec<(usize, Hit)>,
    pub status: Status,
}

pub struct Reader {
    sprites: usize,
    is_game: bool,
    frame: u64,
    /// A step runs during the frame before the one that shows it.
    coming_hits: Vec<[usize; 2]>,
}

impl Reader {
    pub fn new(scene: &Scene) -> Self {
        Self {
            sprites: scene.sprites.len(),
            is_game: scene.is_game(),
            frame: 0,
            coming_hits: Vec::new(),
        }
    }

    pub fn read(&mut self, recording: Recording) -> Result<Frame> {
        let axes = recording.reports.chunks_exact(2).take(self.sprites);
        let sprites: Vec<_> = axes.map(|axes| sprite_state(axes[0], axes[1])).collect();
        ensure!(
            sprites.len() == self.sprites,
            "the circuit skipped frame {}",
            self.frame
        );
        let mut hits: Vec<_> = (recording.hits.iter())
            .map(|(_, hit)| [hit.a.index(), hit.b.index()])
            .collect();
        hits.sort_unstable();
        let status = &recording.status;
        let state = State {
            frame: self.frame,
            sprites,
            hits: std::mem::replace(&mut self.coming_hits, hits),
            overflow: status.overflow,
            collisions: status.collisions,
            led: status.led,
            audio: status.audio,
            game: self.is_game.then(|| GameState {
                deaths: number(status.score.deaths),
                pickups: number(status.score.pickups),
                won: status.score.won,
            }),
        };
        self.frame += 1;
        let lines = recording.pins.chunks(VideoMode::VGA.horizontal.total());
        Ok(Frame {
            state,
            pixels: monitor::picture(&recording.pins)?,
            sound: lines.map(|line| line[line.len() / 2].tone()).collect(),
            recording: Some(recording),
        })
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
