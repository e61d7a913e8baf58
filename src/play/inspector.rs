//! Draws a panel over the picture that lists the variables and the rules that have fired, on as many pages as they need.

use std::collections::BTreeMap;

use super::lettering::{self, Edge, LINES, Line, wrapped};
use model::frame::as_number;
use scene::Scene;
use sim::State;

const PLAIN: u16 = 0xfff;
const JUST_FIRED: u16 = 0xff0;
const EARLIER: u16 = 0x9ab;

#[derive(Default)]
pub struct Inspector {
    /// Maps the number of each rule that has fired to the last frame in which it did.
    last_fired: BTreeMap<usize, u64>,
}

impl Inspector {
    pub fn note(&mut self, state: &State) {
        (self.last_fired).extend(state.fired.iter().map(|&rule| (rule, state.frame)));
    }

    /// Draws a page, counted from 0, or the last one if there are no longer that many.
    pub fn draw(&self, pixels: &mut [u16], state: &State, scene: &Scene, page: usize) {
        let pages = self.pages(state, scene);
        lettering::draw(pixels, &pages[page.min(pages.len() - 1)], Edge::Top);
    }

    pub fn pages(&self, state: &State, scene: &Scene) -> Vec<Vec<Line>> {
        let mut lines: Vec<_> = (values(state, scene).flat_map(|it| wrapped(&it, PLAIN))).collect();
        for (&number, &frame) in &self.last_fired {
            let rule = scene.script.rules.iter().find(|rule| rule.number == number);
            let Some(text) = rule.map(|rule| format!("line {}: {}", rule.line(), rule.label()))
            else {
                continue;
            };
            lines.extend(match state.frame - frame {
                0 => wrapped(&text, JUST_FIRED),
                _ => wrapped(&format!("{text}, in frame {frame}"), EARLIER),
            });
        }
        let count = lines.len().div_ceil(LINES - 1).max(1);
        let page = |page: usize| {
            let heading = match count {
                1 => format!("frame {}", state.frame),
                _ => format!(
                    "frame {}, page {} of {count}: V turns it",
                    state.frame,
                    page + 1
                ),
            };
            let lines = lines.iter().skip(page * (LINES - 1)).take(LINES - 1);
            [(heading, PLAIN)]
                .into_iter()
                .chain(lines.cloned())
                .collect()
        };
        (0..count).map(page).collect()
    }
}

/// Describes each variable, each array, and the variables of each sprite that has any.
fn values<'a>(state: &'a State, scene: &'a Scene) -> impl Iterator<Item = String> + 'a {
    let equation = |(name, value): (&str, i32)| format!("{name} = {}", as_number(value));
    let variables = scene.script.variables.iter().zip(&state.variables);
    let arrays = state.named_arrays().map(|(name, values)| {
        let values: Vec<_> = values.iter().map(|&it| as_number(it).to_string()).collect();
        format!("{name} = [{}]", values.join(", "))
    });
    let own = state.own_variables.keys().map(move |&sprite| {
        let own: Vec<_> = state.declared_of(sprite).map(equation).collect();
        format!(
            "{} {sprite}: {}",
            state.kind(sprite).unwrap_or("sprite"),
            own.join(", ")
        )
    });
    variables
        .map(move |(it, &value)| equation((&it.name, value)))
        .chain(arrays)
        .chain(own)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use sim::{Backend, Pads, Simulation};

    #[test]
    fn every_value_is_on_some_page() {
        let variables: String = (0..100).map(|it| format!("v{it} = {it}\n")).collect();
        let text = format!(
            "format = 2\nsprite = [{{ kind = 'bat', position = [0, 0] }}]\nkind.bat.variables.health = 2\n\
             [variables]\nrow = {{ length = 200, value = 7 }}\n{variables}"
        );
        let scene = Scene::parse(&text, Path::new(".")).unwrap();
        let frame = Simulation::new(&scene, Backend::Model)
            .unwrap()
            .next_frame_with(Pads::default());
        let pages = Inspector::default().pages(&frame.unwrap().state, &scene);
        assert!(pages.len() == 3 && pages.iter().all(|page| page.len() <= LINES));
        let lines: Vec<_> = pages.concat().into_iter().map(|line| line.0).collect();
        assert!((0..100).all(|it| lines.contains(&format!("v{it} = {it}"))));
        assert!(lines.contains(&"bat 0: health = 2".to_owned()));
        let of_row = lines
            .iter()
            .filter(|line| line.contains("7,") || line.ends_with("7]"));
        assert_eq!(
            of_row.map(|line| line.matches('7').count()).sum::<usize>(),
            200
        );
    }
}
