//! A counterexample is a run that breaks an assertion. This module describes one in words and as a waveform.

use std::collections::BTreeMap;
use std::io;

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use vcd::{TimescaleUnit, Value};
use z3::Model;

use super::bench::Bench;
use super::btor::Goal;
use super::model::values_in;
use super::timeline::{Start, Timeline};

/// This is half a period of the 25 MHz pixel clock.
const HALF_CLOCK_NS: u64 = 20;

/// This holds each wire's width, and its value in each clock.
type Wires = BTreeMap<String, (usize, Vec<UBig>)>;

pub struct Counterexample {
    pub label: String,
    pub location: String,
    pub start: Start,
    pub last_clock: usize,
    wires: Wires,
}

impl Counterexample {
    /// Reads every wire from z3's `model`, up to the clock `last`. Without a model, the result only says
    /// which goal broke.
    pub fn read(timeline: &mut Timeline, model: Option<&Model>, goal: &Goal, last: usize) -> Self {
        timeline.consistency.settled = true;
        let (netlist, mut wires) = (timeline.netlist, Wires::new());
        for (model, clock) in model.iter().cycle().zip(0..=last) {
            let terms = Vec::from_iter(netlist.wires.values().map(|&it| timeline.bits(it, clock)));
            let values = terms.iter().zip(values_in(model, &terms));
            for (name, (term, value)) in netlist.wires.keys().zip(values) {
                let wire = wires.entry(name.clone()).or_default();
                wire.0 = term.get_size() as usize;
                wire.1.push(value);
            }
        }
        Self::new(goal, timeline.start, last, wires)
    }

    pub fn new(goal: &Goal, start: Start, last: usize, wires: Wires) -> Self {
        Self {
            label: goal.label.clone(),
            location: goal.location.clone(),
            start,
            last_clock: last,
            wires,
        }
    }

    /// Returns a wire's value in the last clock.
    pub fn value(&self, wire: &str) -> Option<u64> {
        Some(self.wires.get(wire)?.1.last()? & u64::MAX)
    }

    /// Fills in the bench's `//>` lines. `{wire}` becomes a number, `{-wire}` a signed number, and `{#wire}`
    /// a hexadecimal one. A line is left out if it names a wire that this bench lacks.
    pub fn explanation(&self, bench: &Bench) -> Vec<String> {
        let fill = |line: &str| {
            let mut pieces = line.split('{');
            let mut text = pieces.next()?.to_owned();
            for piece in pieces {
                let (wire, rest) = piece.split_once('}')?;
                text += &(self.formatted(wire)? + rest);
            }
            Some(text)
        };
        bench.explanation().filter_map(fill).collect()
    }

    fn formatted(&self, reference: &str) -> Option<String> {
        let wire = reference.trim_start_matches(['-', '#']);
        let (value, width) = (self.value(wire)?, self.wires[wire].0.min(64));
        Some(match reference.chars().next()? {
            '-' => ((value << (64 - width)).cast_signed() >> (64 - width)).to_string(),
            '#' => format!("{value:0digits$x}", digits = width.div_ceil(4)),
            _ => value.to_string(),
        })
    }

    pub fn vcd(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut writer = vcd::Writer::new(&mut bytes);
        writer.timescale(1, TimescaleUnit::NS)?;
        writer.add_module("bench")?;
        let clock_id = writer.add_wire(1, "clock")?;

        // The solver has no use for clock wires, so their values mean nothing.
        let wires = self
            .wires
            .iter()
            .filter(|(path, _)| !path.ends_with("clock"));
        let mut open = Vec::new();
        let mut traces = Vec::new();
        for (path, (width, values)) in wires {
            let mut scopes: Vec<_> = path.split('.').collect();
            let name = scopes.pop().unwrap_or_default();
            while !scopes.starts_with(&open) {
                open.pop();
                writer.upscope()?;
            }
            for scope in &scopes[open.len()..] {
                writer.add_module(scope)?;
            }
            open = scopes;
            traces.push((writer.add_wire(*width as u32, name)?, *width, values));
        }
        (0..=open.len()).try_for_each(|_| writer.upscope())?;
        writer.enddefinitions()?;

        for clock in 0..=self.last_clock {
            let edge = 2 * HALF_CLOCK_NS * clock as u64;
            writer.timestamp(edge)?;
            writer.change_scalar(clock_id, true)?;
            for (id, width, values) in &traces {
                if clock == 0 || values[clock] != values[clock - 1] {
                    let bit = |index| Value::from(values[clock].bit(index));
                    let bits: Vec<_> = (0..*width).rev().map(bit).collect();
                    writer.change_vector(*id, &bits)?;
                }
            }
            writer.timestamp(edge + HALF_CLOCK_NS)?;
            writer.change_scalar(clock_id, false)?;
        }
        Ok(bytes)
    }
}
