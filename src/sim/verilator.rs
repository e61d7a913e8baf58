//! The exported Verilog, run by Verilator in a child process. `harness.cpp` has the protocol.

use std::io::{self, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result};
use rust_hdl::prelude::Bits;

use super::recording::{Circuit, FRAME_CLOCKS, Pins, Recording, Status};
use super::verilator_build::executable_for;
use crate::hw::parts::bits_of;
use crate::hw::{Buttons, Digits, Engine, Hit, Report, Score};
use crate::verilog::to_verilog;

pub struct Verilated {
    child: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
}

impl Verilated {
    pub fn new(engine: &Engine) -> Result<Self> {
        let program = executable_for(&to_verilog(engine, "engine")?)?;
        let mut child = Command::new(&program)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| {
                format!("cannot run {}: delete it, and try again", program.display())
            })?;
        Ok(Self {
            requests: child.stdin.take().context("no pipe to the simulation")?,
            replies: BufReader::new(child.stdout.take().context("no pipe from the simulation")?),
            child,
        })
    }

    fn word(&mut self) -> io::Result<Fields> {
        let mut bytes = [0; 8];
        self.replies.read_exact(&mut bytes)?;
        Ok(Fields(u64::from_ne_bytes(bytes)))
    }

    fn exchange(&mut self, buttons: Buttons) -> io::Result<Recording> {
        self.requests
            .write_all(&[Bits::<4>::from(buttons).to_u8()])?;
        let mut bytes = vec![0; 2 * FRAME_CLOCKS];
        self.replies.read_exact(&mut bytes)?;
        let pins = bytes
            .as_chunks()
            .0
            .iter()
            .map(|&pair| Pins(u16::from_ne_bytes(pair)));
        let mut recording = Recording {
            pins: pins.collect(),
            ..Recording::default()
        };
        for _ in 0..self.word()?.0 {
            recording.reports.push(self.word()?.report());
        }
        for _ in 0..self.word()?.0 {
            recording
                .hits
                .push((self.word()?.0 as usize, self.word()?.hit()));
        }
        recording.status = Status {
            overflow: self.word()?.bit(),
            led: self.word()?.bit(),
            audio: self.word()?.bit(),
            collisions: self.word()?.0 as u16,
            score: self.word()?.score(),
        };
        Ok(recording)
    }
}

impl Circuit for Verilated {
    fn run_frame(&mut self, buttons: Buttons) -> Result<Recording> {
        self.exchange(buttons)
            .context("the Verilator simulation stopped")
    }
}

impl Drop for Verilated {
    fn drop(&mut self) {
        // Either fails only if the child has already gone.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// A port's bits, from which a bundle's fields are taken in the order of their declaration.
struct Fields(u64);

impl Fields {
    fn take<const N: usize>(&mut self) -> Bits<N> {
        let field = bits_of(self.0 as usize);
        self.0 >>= N;
        field
    }

    fn bit(&mut self) -> bool {
        self.take::<1>().any()
    }

    fn report(mut self) -> Report {
        Report {
            valid: self.bit(),
            vertical: self.bit(),
            sprite: self.take(),
            pixel: self.take(),
            velocity: self.take(),
            gone: self.bit(),
            image: self.take(),
        }
    }

    fn hit(mut self) -> Hit {
        Hit {
            valid: self.bit(),
            a: self.take(),
            b: self.take(),
            fresh: self.bit(),
        }
    }

    fn digits(&mut self) -> Digits {
        Digits {
            ones: self.take(),
            tens: self.take(),
            hundreds: self.take(),
        }
    }

    fn score(mut self) -> Score {
        Score {
            deaths: self.digits(),
            pickups: self.digits(),
            won: self.bit(),
        }
    }
}
