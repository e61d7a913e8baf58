//! The engine's ports clock by clock, and each sprite's state frame by frame, as a VCD.
//!
//! The model has no clock, so it gives the state alone.

use std::io;

use anyhow::Result;
use vcd::{IdCode, TimescaleUnit, Value, Writer};

use super::Output;
use crate::files::Draft;
use crate::sim::Frame;
use crate::sim::recording::{FRAME_CLOCKS, Recording};

/// A 25 MHz clock, in nanoseconds.
const PERIOD: u64 = 40;

const PORTS: [(&str, u32); 11] = [
    ("clock", 1),
    ("red", 4),
    ("green", 4),
    ("blue", 4),
    ("hsync", 1),
    ("vsync", 1),
    ("tone", 1),
    ("busy", 1),
    ("hit_valid", 1),
    ("hit_a", 10),
    ("hit_b", 10),
];
const STATUS: [(&str, u32); 5] = [
    ("frame", 32),
    ("overflow", 1),
    ("collisions", 16),
    ("led", 1),
    ("audio", 1),
];
const SPRITE: [(&str, u32); 4] = [("x", 10), ("y", 10), ("vx", 8), ("vy", 8)];

struct Wire {
    id: IdCode,
    width: u32,
    value: Option<u64>,
}

pub struct Waveform {
    file: Draft,
    ports: Vec<Wire>,
    state: Vec<Wire>,
    end: u64,
}

impl Waveform {
    pub fn new(file: Draft) -> Self {
        Self {
            file,
            ports: Vec::new(),
            state: Vec::new(),
            end: 0,
        }
    }

    fn declare(&mut self, frame: &Frame) -> io::Result<()> {
        let writer = &mut Writer::new(&mut self.file);
        writer.timescale(1, TimescaleUnit::NS)?;
        writer.add_module("engine")?;
        if frame.recording.is_some() {
            self.ports = declare(writer, &PORTS)?;
        }
        self.state = declare(writer, &STATUS)?;
        for sprite in 0..frame.state.sprites.len() {
            writer.add_module(&format!("sprite{sprite}"))?;
            self.state.extend(declare(writer, &SPRITE)?);
            writer.upscope()?;
        }
        writer.upscope()?;
        writer.enddefinitions()
    }

    fn add_clocks(&mut self, recording: &Recording) -> io::Result<()> {
        let writer = &mut Writer::new(&mut self.file);
        let mut hits = recording.hits.iter().peekable();
        for (clock, pins) in recording.pins.iter().enumerate() {
            let time = self.end + clock as u64 * PERIOD;
            if clock > 0 {
                writer.timestamp(time)?;
            }
            let hit = hits
                .next_if(|hit| hit.0 == clock)
                .map(|hit| hit.1)
                .unwrap_or_default();
            let values = ([1].into_iter())
                .chain([8, 4, 0].map(|shift| u64::from(pins.color() >> shift & 15)))
                .chain(
                    [
                        pins.hsync(),
                        pins.vsync(),
                        pins.tone(),
                        pins.busy(),
                        hit.valid,
                    ]
                    .map(u64::from),
                )
                .chain([hit.a.to_u64(), hit.b.to_u64()]);
            change(writer, &mut self.ports, values)?;
            writer.timestamp(time + PERIOD / 2)?;
            change(writer, &mut self.ports, [0])?;
        }
        Ok(())
    }
}

fn declare(writer: &mut Writer<&mut Draft>, wires: &[(&str, u32)]) -> io::Result<Vec<Wire>> {
    let wire = |&(name, width): &(&str, u32)| {
        let id = writer.add_wire(width, name)?;
        Ok(Wire {
            id,
            width,
            value: None,
        })
    };
    wires.iter().map(wire).collect()
}

fn change(
    writer: &mut Writer<&mut Draft>,
    wires: &mut [Wire],
    values: impl IntoIterator<Item = u64>,
) -> io::Result<()> {
    for (wire, value) in wires.iter_mut().zip(values) {
        if wire.value.replace(value) == Some(value) {
            continue;
        }
        let bit = |place: u32| Value::from(value >> place & 1 == 1);
        match wire.width {
            1 => writer.change_scalar(wire.id, bit(0))?,
            width => {
                writer.change_vector(wire.id, &(0..width).rev().map(bit).collect::<Vec<_>>())?
            }
        }
    }
    Ok(())
}

impl Output for Waveform {
    fn add(&mut self, frame: &Frame) -> Result<()> {
        if self.state.is_empty() {
            self.declare(frame)?;
        }
        let state = &frame.state;
        let status = [
            state.frame,
            state.overflow.into(),
            state.collisions.into(),
            state.led.into(),
            state.audio.into(),
        ];
        let sprites = state.sprites.iter().flat_map(|sprite| {
            let [vx, vy] = [sprite.vx, sprite.vy].map(|v| v.cast_unsigned().into());
            [sprite.x.into(), sprite.y.into(), vx, vy]
        });
        let writer = &mut Writer::new(&mut self.file);
        writer.timestamp(self.end)?;
        change(writer, &mut self.state, status.into_iter().chain(sprites))?;
        if let Some(recording) = &frame.recording {
            self.add_clocks(recording)?;
        }
        self.end += FRAME_CLOCKS as u64 * PERIOD;
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<Draft> {
        Writer::new(&mut self.file).timestamp(self.end)?;
        Ok(self.file)
    }
}
