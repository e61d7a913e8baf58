//! Selects inner signals by their paths, and gives each a position in the rows.

use anyhow::{Result, bail};
use wildmatch::WildMatch;

use netlist::{Netlist, Part, Role, Shape};
use scene::spelling::closest;

/// This scope holds everything in a waveform.
pub const TOP_SCOPE: &str = "engine";
/// A pattern may start with the engine's path in a waveform, or in a board's Verilog.
const ENGINE_PATHS: [&str; 3] = [TOP_SCOPE, "core.engine", "top.core.engine"];

#[derive(Default)]
pub struct Watch {
    /// The signals are in the order of the hierarchy.
    pub signals: Vec<Watched>,
    pub columns: Vec<Vec<Part>>,
}

/// This is a watched signal, or one field of a watched bundle.
pub struct Watched {
    pub path: Vec<String>,
    pub shape: Shape,
    pub column: usize,
    pub low: usize,
}

struct Candidate {
    path: Vec<String>,
    /// A pattern selects the signal by matching any of these: its own path, or that of a block or bundle that
    /// holds it.
    names: Vec<String>,
    /// This is the path as the Rust source spells it. It is empty if the signal is not worth suggesting.
    in_rust: Vec<String>,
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
            let inner = inside_engine(pattern.trim());
            if !picks_any(inner, &candidates) {
                bail!(
                    "no signal matches {pattern:?}: {}",
                    remedy(inner, &candidates)
                );
            }
            matchers.push(WildMatch::new(inner));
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

fn inside_engine(pattern: &str) -> &str {
    let inner = |path: &&str| match pattern.strip_prefix(path)? {
        "" => Some("*"),
        rest => rest.strip_prefix('.'),
    };
    ENGINE_PATHS.iter().find_map(inner).unwrap_or(pattern)
}

fn picks_any(pattern: &str, candidates: &[Candidate]) -> bool {
    let matcher = WildMatch::new(pattern);
    candidates
        .iter()
        .any(|candidate| candidate.is_picked_by(&matcher))
}

fn candidates(netlist: &Netlist) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for id in netlist
        .signals()
        .filter(|&id| netlist[id].role != Role::Constant)
    {
        let (signal, in_verilog) = (&netlist[id], netlist.signal_path(id));
        let owner = netlist.path(signal.owner);
        // A register is `state` or `state.q` in the Rust, and `state_q` in the Verilog.
        let in_full = [&owner[..], &[&signal.name]].concat().join(".");
        let usual = match netlist.is_register_output(id) {
            true => Some(owner.join(".")),
            false => (in_full == in_verilog).then(|| in_full.clone()),
        };
        let blocks: Vec<_> = in_verilog
            .match_indices('.')
            .map(|(end, _)| &in_verilog[..end])
            .collect();
        for field in signal
            .shape
            .fields()
            .into_iter()
            .filter(|field| !matches!(field.shape, Shape::Bundle(..)))
        {
            let path_from = |whole: &String| {
                whole
                    .split('.')
                    .chain(field.path.iter().copied())
                    .map(str::to_owned)
                    .collect()
            };
            let mut names: Vec<_> = blocks.iter().map(|&block| block.to_owned()).collect();
            for whole in [&in_verilog, &in_full].into_iter().chain(&usual) {
                let part = |depth| [&[whole.as_str()], &field.path[..depth]].concat();
                names.extend(
                    (0..=field.path.len())
                        .flat_map(|depth| [".", "_"].map(|joint| part(depth).join(joint))),
                );
            }
            candidates.push(Candidate {
                path: path_from(&in_verilog),
                names,
                in_rust: usual.as_ref().map(path_from).unwrap_or_default(),
                part: (id, field.low, field.shape.width()),
                shape: field.shape.clone(),
            });
        }
    }
    candidates
}

/// Returns advice for a pattern that matches nothing. It follows the pattern as far as it is right, and says
/// what could come next.
fn remedy(pattern: &str, candidates: &[Candidate]) -> String {
    if picks_any(&format!("*.{pattern}"), candidates) {
        return format!("it is inside a block, so write `*.{pattern}`");
    }
    let words: Vec<_> = pattern.split('.').collect();
    let is_right = |&count: &usize| picks_any(&words[..count].join("."), candidates);
    let right = (1..words.len()).take_while(is_right).count();
    let known = words[..right].join(".");
    let matcher = WildMatch::new(&known);
    let mut next: Vec<_> = (candidates.iter().map(|candidate| &candidate.in_rust))
        .flat_map(|path| (0..path.len()).map(move |depth| (path, depth)))
        .filter(|&(path, depth)| matcher.matches(&path[..depth].join(".")))
        .map(|(path, depth)| path[depth].as_str())
        .collect();
    next.sort_unstable();
    next.dedup();
    match closest(words[right], &next) {
        Some(meant) => format!(
            "did you mean `{}`?",
            [&words[..right], &[meant]].concat().join(".")
        ),
        None if next.is_empty() => format!("`{known}` has no parts: name it alone"),
        None if right == 0 => format!(
            "the sprites' state is always there, and the engine has {}",
            next.join(", ")
        ),
        None => format!("`{known}` has {}", next.join(", ")),
    }
}
