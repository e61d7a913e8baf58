//! Reads, writes and checks pin constraints, in the syntax of the FPGA's family.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::family::{Electrics, FAMILIES, Family, Statement};
use hw::board::Wiring;
use scene::spelling;

pub struct Assignment {
    pub port: String,
    pub pin: String,
    /// These are known only for an entry in a board file's `[pins]`.
    pub electrics: Electrics,
    pub line: usize,
}

pub struct PinFile {
    family: &'static dyn Family,
    /// The assignments' line numbers refer to this file.
    source: PathBuf,
    text: String,
    assignments: Vec<Assignment>,
    /// If the text constrains the clocks, this is any frequency that it gives the port `clock`, and the line.
    clock_mhz: Option<(Option<f64>, usize)>,
}

impl PinFile {
    /// Finds the pins and the clock in `text`. All else in it is left to nextpnr.
    pub fn parse(family: &'static dyn Family, source: &Path, text: String) -> Result<Self> {
        let (mut assignments, mut clock_mhz) = (Vec::new(), None);
        for (line, statement) in statements(family, &text) {
            let words: Vec<_> = statement.iter().map(String::as_str).collect();
            match family.read_statement(&words) {
                Some(Statement::Pin { port, pin }) => assignments.push(Assignment {
                    port: port.to_owned(),
                    pin: pin.to_owned(),
                    electrics: Electrics::default(),
                    line,
                }),
                Some(Statement::Clock { mhz }) => {
                    clock_mhz = Some((mhz.map(|it| it.parse().unwrap_or(f64::NAN)), line));
                }
                // Any family's keyword counts, so that a file for another FPGA is noticed.
                None => ensure!(
                    (FAMILIES.iter()).all(|any| words.first() != Some(&any.spec().pin_keyword)),
                    "{}:{line}: on this FPGA, a pin is written as `{}`",
                    source.display(),
                    family.pin_location("PORT", "PIN")
                ),
            }
        }
        Ok(Self {
            family,
            source: source.to_owned(),
            text,
            assignments,
            clock_mhz,
        })
    }

    /// Writes the constraints for the pins of a board file.
    pub fn compose(
        family: &'static dyn Family,
        source: &Path,
        assignments: Vec<Assignment>,
    ) -> Self {
        let lines =
            (assignments.iter()).map(|it| family.pin_constraints(&it.port, &it.pin, it.electrics));
        Self {
            family,
            source: source.to_owned(),
            text: lines.collect(),
            assignments,
            clock_mhz: None,
        }
    }

    pub fn ports(&self) -> Vec<String> {
        self.assignments.iter().map(|a| a.port.clone()).collect()
    }

    /// Returns each port with its pin.
    pub fn pins(&self) -> Vec<(String, String)> {
        (self
            .assignments
            .iter()
            .map(|it| (it.port.clone(), it.pin.clone())))
        .collect()
    }

    /// Fails unless the top module's ports and the pins match one to one.
    pub fn check(&self, wiring: &Wiring) -> Result<()> {
        let source = self.source.display();
        let ports = wiring.ports();
        let known: Vec<_> = ports
            .iter()
            .map(String::as_str)
            .chain(Wiring::optional_signals())
            .collect();
        for (
            index,
            Assignment {
                port, pin, line, ..
            },
        ) in self.assignments.iter().enumerate()
        {
            ensure!(
                ports.contains(port),
                "{source}:{line}: there is no port `{port}`{}: this board's are {}; any board can \
                 add {}",
                spelling::hint(spelling::closest(port, &known)),
                ports.join(", "),
                Wiring::optional_signals().join(", ")
            );
            for earlier in &self.assignments[..index] {
                ensure!(
                    earlier.port != *port,
                    "{source}:{line}: `{port}` has a pin already, on line {}: remove one",
                    earlier.line
                );
                ensure!(
                    !is_same_pin(&earlier.pin, pin),
                    "{source}:{line}: pin {pin} is used twice, by `{}` and `{port}`: give each \
                     port a pin of its own",
                    earlier.port
                );
            }
        }
        let has_no_pin = |port: &String| self.assignments.iter().all(|a| a.port != *port);
        let missing: Vec<_> = ports.into_iter().filter(has_no_pin).collect();
        ensure!(
            missing.is_empty(),
            "{source}: there is no pin for `{}`: every port needs one",
            missing.join("`, `")
        );
        Ok(())
    }

    /// Returns the text, and makes sure that it constrains the clocks.
    pub fn text_with_clock(self, mhz: f64) -> Result<String> {
        match self.clock_mhz {
            Some((stated, _)) if stated.is_none_or(|it| it == mhz) => Ok(self.text),
            Some((_, line)) => bail!(
                "{}:{line}: the board file has `clock_mhz = {mhz}`: make the two agree",
                self.source.display()
            ),
            None => Ok(format!(
                "{}\n{}\n",
                self.text,
                self.family.clock_constraint(mhz)
            )),
        }
    }
}

pub fn is_same_pin(a: &str, b: &str) -> bool {
    (a.trim_start_matches('0')).eq_ignore_ascii_case(b.trim_start_matches('0'))
}

/// Returns the words of each statement, with the line that it ends on.
fn statements(family: &dyn Family, text: &str) -> Vec<(usize, Vec<String>)> {
    let (mut statements, mut words) = (Vec::new(), Vec::new());
    for (line, text) in (1..).zip(text.lines()) {
        let code = ["#", "//"].iter().fold(text, |code, comment| {
            code.split_once(comment).map_or(code, |(before, _)| before)
        });
        let line_end = family.spec().line_ends_statement.then_some(";");
        for word in code.replace(';', " ; ").split_whitespace().chain(line_end) {
            match word {
                ";" => statements.push((line, std::mem::take(&mut words))),
                _ => words.push(word.trim_matches('"').to_owned()),
            }
        }
    }
    statements
}
