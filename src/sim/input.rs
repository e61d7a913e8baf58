//! Input recordings: a line for each stretch of steps, such as `12 up right`.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::hw::Buttons;
use crate::scene::text;

const LARGEST_FILE: u64 = 16 << 20;

#[derive(Default)]
pub struct Presses {
    stretches: Vec<(u64, Buttons)>,
}

impl Presses {
    pub fn load(path: &Path) -> Result<Self> {
        let name = path.display();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read the input file {name}: check the path"))?;
        ensure!(
            bytes.len() as u64 <= LARGEST_FILE,
            "{name} is over 16 MiB: is it an input recording?"
        );
        let mut stretches = Vec::new();
        let text =
            text::decode(&bytes).with_context(|| format!("cannot read the input file {name}"))?;
        for (number, line) in (1..).zip(text.lines()) {
            stretches.extend(parse_line(line).with_context(|| format!("{name}:{number}"))?);
        }
        Ok(Self { stretches })
    }

    /// The buttons of step 1, step 2 and so on, for ever.
    pub fn steps(&self) -> impl Iterator<Item = Buttons> {
        (self.stretches.iter())
            .flat_map(|&(steps, buttons)| (0..steps).map(move |_| buttons))
            .chain(std::iter::repeat(Buttons::default()))
    }

    pub fn push(&mut self, buttons: Buttons) {
        match self.stretches.last_mut() {
            Some((steps, held)) if *held == buttons => *steps += 1,
            _ => self.stretches.push((1, buttons)),
        }
    }
}

fn parse_line(line: &str) -> Result<Option<(u64, Buttons)>> {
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
    let mut buttons = Buttons::default();
    for &name in names {
        match name {
            "up" => buttons.up = true,
            "down" => buttons.down = true,
            "left" => buttons.left = true,
            "right" => buttons.right = true,
            "none" => ensure!(
                names.len() == 1,
                "`none` must stand alone: remove it or the rest"
            ),
            _ => bail!("{name:?} is not a button: use up, down, left, right or none"),
        }
    }
    Ok(Some((steps, buttons)))
}

impl fmt::Display for Presses {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for &(steps, held) in &self.stretches {
            let names = [
                (held.up, " up"),
                (held.down, " down"),
                (held.left, " left"),
                (held.right, " right"),
                (held == Buttons::default(), " none"),
            ];
            let names: String = names
                .iter()
                .filter(|name| name.0)
                .map(|name| name.1)
                .collect();
            writeln!(f, "{steps}{names}")?;
        }
        Ok(())
    }
}
