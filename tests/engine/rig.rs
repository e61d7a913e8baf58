//! Runs scenes in several ways, and checks each run against the reference model as it goes.

use std::path::Path;

use compile::{Plan, configure};
use hw::step::Step;
use spritegate::Scene;
use spritegate::hw::Buttons;
use spritegate::sim::{Backend, Frame, Pads, Simulation, State};

pub(crate) use crate::tick::tick;

/// This is implemented by the buttons of one step: either four directions, or all the buttons of two pads.
pub trait Held: Copy {
    fn pads(self) -> Pads;
}

impl Held for Pads {
    fn pads(self) -> Pads {
        self
    }
}

impl Held for Buttons {
    fn pads(self) -> Pads {
        sim::pads_of(self)
    }
}

pub fn scene(toml: &str) -> Scene {
    scene_in(toml, Path::new("."))
}

pub fn scene_in(toml: &str, folder: &Path) -> Scene {
    Scene::parse(&format!("format = 1\n{toml}"), folder)
        .unwrap_or_else(|error| panic!("{error:#}\n{toml}"))
}

/// Loads a scene of format 2.
pub fn game(toml: &str) -> Scene {
    game_in(toml, Path::new("."))
}

pub fn game_in(toml: &str, folder: &Path) -> Scene {
    Scene::parse(&format!("format = 2\n{toml}"), folder)
        .unwrap_or_else(|error| panic!("{error:#}\n{toml}"))
}

/// Parses a recording. Its lines may also be separated by commas.
pub fn pads(recording: &str) -> Vec<Pads> {
    let stretch = |line: &str| {
        let (steps, held) = line.trim().split_once(' ').unwrap();
        vec![held.parse().unwrap(); steps.parse().unwrap()]
    };
    recording
        .trim()
        .split([',', '\n'])
        .flat_map(stretch)
        .collect()
}

/// Returns the states of a game on the circuit, from frame 0. The recording's last step is not shown.
pub fn play(toml: &str, recording: &str) -> Vec<State> {
    let (scene, presses) = (game(toml), pads(recording));
    each_frame(&scene, Backend::Native, &presses)
        .map(|frame| frame.state)
        .collect()
}

pub fn values(states: &[State], variable: &str) -> Vec<f64> {
    states
        .iter()
        .map(|state| state.variable(variable).unwrap())
        .collect()
}

/// Returns a `[[sprite]]` table. `extra` holds more keys, separated by semicolons.
pub fn sprite(position: [f64; 2], velocity: [f64; 2], extra: &str) -> String {
    let extra = extra.replace("; ", "\n");
    let color = if extra.contains("image") || extra.contains("color") {
        ""
    } else {
        "color = '#fff'"
    };
    format!("[[sprite]]\nposition = {position:?}\nvelocity = {velocity:?}\n{color}\n{extra}\n")
}

pub fn player(position: [u32; 2], speed: f64) -> String {
    format!("[[sprite]]\nposition = {position:?}\ncolor = '#f00'\nplayer = {{ speed = {speed} }}\n")
}

/// Parses `text`, which has a letter for each button that is down.
pub fn buttons(text: &str) -> Buttons {
    let [up, down, left, right] = ['u', 'd', 'l', 'r'].map(|letter| text.contains(letter));
    Buttons {
        up,
        down,
        left,
        right,
    }
}

pub fn idle(frames: usize) -> Vec<Buttons> {
    vec![Buttons::default(); frames]
}

/// Returns one frame's state for each of `presses`, from the model alone.
pub fn model(scene: &Scene, presses: &[impl Held]) -> Vec<State> {
    let mut model = Simulation::new(scene, Backend::Model).unwrap();
    presses
        .iter()
        .map(|&held| model.next_frame_with(held.pads()).unwrap().state)
        .collect()
}

/// Returns one state for each of `presses`, from the circuit's `Step` block. It runs in rust-hdl's simulator,
/// and does not wait for the video.
pub fn physics(scene: &Scene, presses: &[Buttons]) -> Vec<State> {
    let expected = model(scene, presses);
    let mut circuit = Step::new(&configure(scene).unwrap());
    circuit.moving.next = true;
    let (mut hits, mut collisions) = (Vec::new(), 0);
    for (state, &held) in expected.iter().zip(presses) {
        let at = format!("frame {}", state.frame);
        hits.sort_unstable();
        assert_eq!(std::mem::take(&mut hits), state.hits, "{at}");
        assert_eq!(collisions, state.collisions, "{at}");

        let mut axes = Vec::new();
        circuit.keys.next = [held.up, held.down, held.left, held.right]
            .into_iter()
            .rev()
            .fold(0, |higher, down| 2 * higher + u64::from(down))
            .into();
        circuit.start.next = true;
        while circuit.start.next || circuit.busy.val() {
            tick!(circuit);
            circuit.start.next = false;
            let (axis_record, event) = (circuit.axis_record.val(), circuit.events.val());
            if axis_record.valid {
                axes.push((
                    axis_record.pixel.to_u16(),
                    axis_record.velocity.to_u16().cast_signed() << 1 >> 1,
                    circuit.committed.val().attrs.absent,
                ));
            }
            if event.valid {
                hits.push([event.sprite.index(), event.other.index()]);
                collisions += u16::from(event.fresh);
            }
        }
        axes.truncate(2 * state.sprites.len());
        let wanted = (state.sprites.iter()).flat_map(|s| {
            [
                (s.x, s.velocity[0], s.collected),
                (s.y, s.velocity[1], s.collected),
            ]
        });
        assert_eq!(axes, wanted.collect::<Vec<_>>(), "{at}");
    }
    expected
}

/// Returns whole frames of the circuit.
pub fn frames(scene: &Scene, backend: Backend, presses: &[impl Held]) -> Vec<Frame> {
    each_frame(scene, backend, presses).collect()
}

pub fn each_frame(
    scene: &Scene,
    backend: Backend,
    presses: &[impl Held],
) -> impl Iterator<Item = Frame> {
    beside_model(scene, Simulation::new(scene, backend).unwrap(), presses)
}

/// Runs the circuit in the native simulator, with the memories where `plan` puts them.
pub fn each_planned_frame(
    scene: &Scene,
    plan: Plan,
    presses: &[impl Held],
) -> impl Iterator<Item = Frame> {
    beside_model(scene, Simulation::planned(scene, plan).unwrap(), presses)
}

pub fn beside_model<P: Held>(
    scene: &Scene,
    mut circuit: Simulation,
    presses: &[P],
) -> impl Iterator<Item = Frame> + use<P> {
    let mut model = Simulation::new(scene, Backend::Model).unwrap();
    let next = move |held: Pads| {
        let (frame, expected) = (
            circuit.next_frame_with(held).unwrap(),
            model.next_frame_with(held).unwrap(),
        );
        let at = format!("frame {}", expected.state.frame);
        assert_eq!(frame.state, expected.state, "{at}");
        let wrong = (0..640 * 480).find(|&index| frame.pixels[index] != expected.pixels[index]);
        assert_eq!(
            wrong.map(|index| (index % 640, index / 640)),
            None,
            "{at}: a pixel differs"
        );
        assert!(frame.sound == expected.sound, "{at}: the tone differs");
        assert!(
            frame.samples() == expected.samples(),
            "{at}: the sound differs"
        );
        frame
    };
    Vec::from(presses).into_iter().map(P::pads).map(next)
}

/// Writes an image in which `pixel` gives each `0xRGB` colour, or `None` for transparent.
pub fn write_png(
    path: &Path,
    [width, height]: [usize; 2],
    pixel: impl Fn(usize, usize) -> Option<u16>,
) {
    let rgba = |index: usize| match pixel(index % width, index / width) {
        Some(color) => {
            [color >> 8, color >> 4 & 15, color & 15, 15].map(|channel| channel as u8 * 17)
        }
        None => [0; 4],
    };
    let mut encoder = png::Encoder::new(
        std::fs::File::create(path).unwrap(),
        width as u32,
        height as u32,
    );
    encoder.set_color(png::ColorType::Rgba);
    let data: Vec<_> = (0..width * height).flat_map(rgba).collect();
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&data)
        .unwrap();
}
