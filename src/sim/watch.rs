//! Picks inner signals by their paths, and gives each a place in the rows.

use anyhow::{Result, bail};
use wildmatch::WildMatch;

use crate::netlist::{Netlist, Part, Role, Shape};
use crate::scene::spelling::closest;

/// The scope that holds everything in a waveform. A pattern may start with it.
pub const TOP_SCOPE: &str = "engine";

#[derive(Default)]
pub struct Watch {
    /// In the order of the hierarchy.
    pub signals: Vec<Watched>,
    pub columns: Vec<Vec<Part>>,
}

/// A signal, or one field of a bundle.
pub struct Watched {
    pub path: Vec<String>,
    pub shape: Shape,
    pub column: usize,
    pub low: usize,
}

struct Candidate {
    path: Vec<String>,
    /// Whatever a pattern may match to pick it: its own path, and that of all that it is part of.
    names: Vec<String>,
    part: Part,
    shape: Shape,
}

impl Watch {
    pub fn new(netlist: &Netlist, patterns: &[String]) -> Result<Self> {
        let mut watch = Self::default();
        if patterns.is_empty() {
            return Ok(watch);
        }
        let candidates = candidates(netlist);
        let mut matchers = Vec::new();
        for pattern in patterns {
            let pattern = pattern.trim();
            let inner = pattern.strip_prefix(&format!("{TOP_SCOPE}."));
            let matcher = WildMatch::new(if pattern == TOP_SCOPE {
                "*"
            } else {
                inner.unwrap_or(pattern)
            });
            if !candidates
                .iter()
                .any(|candidate| candidate.is_picked_by(&matcher))
            {
                bail!(
                    "no signal matches {pattern:?}: {}",
                    remedy(inner.unwrap_or(pattern), &candidates)
                );
            }
            matchers.push(matcher);
        }
        for candidate in candidates {
            // There is one clock, and every waveform has it.
            if candidate.shape != Shape::Clock
                && matchers
                    .iter()
                    .any(|matcher| candidate.is_picked_by(matcher))
            {
                watch.add(candidate);
            }
        }
        Ok(watch)
    }

    fn add(
        &mut self,
        Candidate {
            path, part, shape, ..
        }: Candidate,
    ) {
        let used = |column: &Vec<Part>| column.iter().map(|part| part.2).sum::<usize>();
        if self
            .columns
            .last()
            .is_none_or(|column| used(column) + part.2 > 64)
        {
            self.columns.push(Vec::new());
        }
        let column = self.columns.len() - 1;
        let low = used(&self.columns[column]);
        self.columns[column].push(part);
        self.signals.push(Watched {
            path,
            shape,
            column,
            low,
        });
    }
}

impl Candidate {
    fn is_picked_by(&self, matcher: &WildMatch) -> bool {
        self.names.iter().any(|name| matcher.matches(name))
    }
}

fn candidates(netlist: &Netlist) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for signal in netlist
        .signals()
        .filter(|&signal| netlist[signal].role != Role::Constant)
    {
        let whole = netlist.signal_path(signal);
        // A register is `state` in the Rust, and `state_q` in the Verilog.
        let in_rust = whole
            .strip_suffix("_q")
            .filter(|_| netlist.is_register_output(signal));
        let fields = netlist[signal].shape.fields().into_iter();
        for field in fields.filter(|field| !matches!(field.shape, Shape::Bundle(..))) {
            let path_from = |whole: &str| -> Vec<String> {
                whole
                    .split('.')
                    .chain(field.path.iter().copied())
                    .map(str::to_owned)
                    .collect()
            };
            let paths = [&*whole].into_iter().chain(in_rust).map(path_from);
            let names =
                paths.flat_map(|path| (1..=path.len()).map(move |length| path[..length].join(".")));
            candidates.push(Candidate {
                names: names.collect(),
                path: path_from(&whole),
                part: (signal, field.low, field.shape.width()),
                shape: field.shape.clone(),
            });
        }
    }
    candidates
}

/// Follows the pattern as far as it is right, and says what could come next.
fn remedy(pattern: &str, candidates: &[Candidate]) -> String {
    let (mut known, mut inside) = (String::new(), Vec::new());
    for (depth, word) in pattern.split('.').enumerate() {
        let paths = candidates.iter().map(|candidate| &candidate.path);
        let paths = paths.filter(|path| {
            path.len() > depth && path[..depth].join(".") == known.trim_end_matches('.')
        });
        inside = paths.map(|path| path[depth].as_str()).collect();
        if !inside.contains(&word) {
            if let Some(meant) = closest(word, &inside) {
                return format!("did you mean `{known}{meant}`?");
            }
            break;
        }
        known += &format!("{word}.");
    }
    inside.sort_unstable();
    inside.dedup();
    match known.trim_end_matches('.') {
        "" => format!(
            "the engine has {}; `*{pattern}` looks at every depth",
            inside.join(", ")
        ),
        signal if inside.is_empty() => format!("`{signal}` has no parts: name it alone"),
        block => format!("`{block}` has {}", inside.join(", ")),
    }
}
