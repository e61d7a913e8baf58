//! Reads and writes input recordings, which have a line for each stretch of steps, such as `12 up right`.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use scene::Pads;
use scene::store::{TextFile, read_text};

#[derive(Clone, Default)]
pub struct Presses {
    stretches: Vec<(u64, Pads)>,
}

impl Presses {
    pub fn load(path: &Path) -> Result<Self> {
        let name = path.display();
        let text = read_text(path, TextFile::Input)?;
        let mut stretches = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            stretches.extend(parse_line(line).with_context(|| format!("{name}:{number}"))?);
        }
        Ok(Self { stretches })
    }

    /// Returns the buttons of step 1, step 2 and so on, for ever. No button is held after the recording ends.
    pub fn steps(&self) -> impl Iterator<Item = Pads> {
        (self.stretches.iter())
            .flat_map(|&(steps, buttons)| (0..steps).map(move |_| buttons))
            .chain(std::iter::repeat(Pads::default()))
    }

    /// Returns the stretches. Each is a number of steps, and the buttons held for them.
    pub fn stretches(&self) -> &[(u64, Pads)] {
        &self.stretches
    }

    /// Returns the number of steps.
    pub fn length(&self) -> usize {
        self.stretches.iter().map(|it| it.0 as usize).sum()
    }

    pub fn push(&mut self, buttons: Pads) {
        match self.stretches.last_mut() {
            Some((steps, held)) if *held == buttons => *steps += 1,
            _ => self.stretches.push((1, buttons)),
        }
    }
}

impl FromIterator<Pads> for Presses {
    fn from_iter<I: IntoIterator<Item = Pads>>(steps: I) -> Self {
        let mut presses = Self::default();
        steps.into_iter().for_each(|pads| presses.push(pads));
        presses
    }
}

fn parse_line(line: &str) -> Result<Option<(u64, Pads)>> {
    let line = line.split('#').next().unwrap_or_default().to_lowercase();
    let words: Vec<_> = line.split_whitespace().collect();
    let Some((count, names)) = words.split_first() else {
        return Ok(None);
    };
    let Ok(steps) = count.parse() else {
        bail!("{count:?} is not a number of steps: write a line like `30 right`");
    };
    ensure!(
        !names.is_empty(),
        "no buttons are named: write `{steps} none` for a pause"
    );
    Ok(Some((steps, names.join(" ").parse()?)))
}

impl fmt::Display for Presses {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for &(steps, held) in &self.stretches {
            writeln!(f, "{steps} {held}")?;
        }
        Ok(())
    }
}
