//! Maps the keyboard to the two pads.

use minifb::Key;

use scene::{Pads, Scene};
use sim::State;
use sim::keyboard::KEYS;

pub const KEYS_HELP: &str = "\
First pad:   arrows, Space or X for A, Z for B, Enter for Start, Backspace for Select
Second pad:  W A S D, E for A, Q for B, 2 for Start, 1 for Select
Two players swap keys if the first pad's starts on the left.
P pauses, N goes on one frame, V shows the variables and the rules that fired,
H outlines hit boxes, R restarts, Escape quits.
The scene is loaded again whenever one of its files is saved.";

/// Returns the window's name for one of [`KEYS`].
fn key_of(code: &str) -> Key {
    match code {
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        "Space" => Key::Space,
        "Enter" => Key::Enter,
        "Backspace" => Key::Backspace,
        "KeyA" => Key::A,
        "KeyD" => Key::D,
        "KeyE" => Key::E,
        "KeyQ" => Key::Q,
        "KeyS" => Key::S,
        "KeyW" => Key::W,
        "KeyX" => Key::X,
        "KeyZ" => Key::Z,
        "Digit1" => Key::Key1,
        "Digit2" => Key::Key2,
        _ => unreachable!("the window has no name for the key {code}"),
    }
}

/// Tracks which keys are held. Both masks have a bit for each entry of [`KEYS`].
#[derive(Default)]
pub struct Keyboard {
    down: u16,
    /// These went down while the players' keys were swapped. A key keeps its meaning until it is released.
    swapped: u16,
}

impl Keyboard {
    pub fn pads(&mut self, scene: &Scene, state: &State, is_down: impl Fn(Key) -> bool) -> Pads {
        let held = |keys: &&[&str]| u16::from(keys.iter().any(|code| is_down(key_of(code))));
        let down = (KEYS.iter().rev()).fold(0, |higher, keys| 2 * higher + held(keys));
        let is_swapping = scene.key_swap().is_some_and(|swap| {
            let group = usize::from(state.sprites[swap.slot].group);
            swap.groups.is_none_or(|groups| groups.contains(&group))
        });
        let pressed = down & !std::mem::replace(&mut self.down, down);
        self.swapped = (self.swapped & down) | if is_swapping { pressed } else { 0 };
        Pads((down & !self.swapped) | self.swapped.swap_bytes())
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use sim::{Backend, Simulation};

    /// Returns the buttons that W and Down stand for, after some steps with the key `held` down.
    fn meaning(scene: &Scene, held: Key) -> String {
        let mut simulation = Simulation::new(scene, Backend::Model).unwrap();
        let mut state = simulation.next_frame_with(Pads::default()).unwrap().state;
        let mut keyboard = Keyboard::default();
        let first = keyboard.pads(scene, &state, |key| key == held);
        for _ in 0..3 {
            state = simulation.next_frame_with(first).unwrap().state;
            assert_eq!(keyboard.pads(scene, &state, |key| key == held), first);
        }
        let is_down = |key| [Key::W, Key::Down].contains(&key);
        keyboard.pads(scene, &state, is_down).to_string()
    }

    #[test]
    fn pong_swaps_the_keys_only_for_two_people() {
        let pong = Scene::load("pong").unwrap();
        assert_eq!(meaning(&pong, Key::Left), "down up2");
        assert_eq!(meaning(&pong, Key::Right), "up down2");
    }

    #[test]
    fn the_left_hand_keys_are_for_the_player_on_the_left() {
        for (x, wanted) in [(10, "up down2"), (300, "down up2")] {
            let text = format!(
                "format = 2
                sprite = [
                    {{ position = [{x}, 0], player = true }},
                    {{ position = [100, 0], player = {{ pad = 2 }} }},
                ]"
            );
            let scene = Scene::parse(&text, Path::new("")).unwrap();
            assert_eq!(meaning(&scene, Key::Space), wanted);
        }
    }
}
