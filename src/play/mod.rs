//! A scene in a window.

mod outline;
mod watch;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use minifb::{Key, KeyRepeat, ScaleMode, Window, WindowOptions};

use crate::hw::Buttons;
use crate::scene::{SCREEN_HEIGHT, SCREEN_WIDTH, Scene};
use crate::sim::input::Presses;
use crate::sim::output::channels;
use crate::sim::{Backend, Simulation};
use watch::Watch;

const FRAME_TIME: Duration = Duration::from_nanos(1_000_000_000 / 60);
const KEEP_INTERVAL: Duration = Duration::from_millis(250);
const RETRY_INTERVAL: Duration = Duration::from_secs(1);

/// Why the scene did not reload.
struct Failure {
    message: String,
    at: Instant,
}

pub struct Session {
    source: PathBuf,
    backend: Backend,
    window: Window,
    outlines: bool,
    watch: Watch,
    scene: Scene,
    simulation: Simulation,
    presses: Presses,
    failure: Option<Failure>,
}

impl Session {
    pub fn open(source: &Path, scene: Scene, backend: Backend, outlines: bool) -> Result<Self> {
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::AspectRatioStretch,
            ..WindowOptions::default()
        };
        let mut window = Window::new(&title(source, ""), SCREEN_WIDTH, SCREEN_HEIGHT, options).map_err(|error| {
            anyhow!(
                "there is no display to open a window on ({error:?}): run this on a desktop with \
                 X11 or XWayland, or use `spritegate sim --gif FILE`"
            )
        })?;
        // Its own limiter sleeps a whole period from each frame's end, and so runs slow.
        window.set_target_fps(0);
        Ok(Self {
            source: source.to_owned(),
            backend,
            window,
            outlines,
            watch: Watch::new(&scene.sources),
            simulation: Simulation::new(&scene, backend)?,
            scene,
            presses: Presses::default(),
            failure: None,
        })
    }

    /// Since the last restart.
    pub fn presses(&self) -> &Presses {
        &self.presses
    }

    /// Plays until the window is closed, handing the presses to `keep` a few times a second.
    pub fn run(&mut self, keep: impl Fn(&Presses) -> Result<()>) -> Result<()> {
        let (mut due, mut kept) = (Instant::now(), Instant::now());
        while self.window.is_open() && !self.is_held(Key::Escape) {
            // The mend may be in a file that the watch has never seen, such as a new image.
            let retry = self
                .failure
                .as_ref()
                .is_some_and(|failure| failure.at.elapsed() >= RETRY_INTERVAL);
            if retry
                || self.watch.has_changed()
                || self.window.is_key_pressed(Key::R, KeyRepeat::No)
            {
                self.restart();
            }
            self.outlines ^= self.window.is_key_pressed(Key::H, KeyRepeat::No);
            self.show_frame()?;
            if kept.elapsed() >= KEEP_INTERVAL {
                keep(&self.presses)?;
                kept = Instant::now();
            }
            due = (due + FRAME_TIME).max(Instant::now());
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
        }
        Ok(())
    }

    fn is_held(&self, key: Key) -> bool {
        self.window.is_key_down(key)
    }

    fn show_frame(&mut self) -> Result<()> {
        let buttons = Buttons {
            up: self.is_held(Key::Up),
            down: self.is_held(Key::Down),
            left: self.is_held(Key::Left),
            right: self.is_held(Key::Right),
        };
        self.presses.push(buttons);
        let mut frame = self.simulation.next_frame(buttons)?;
        if self.outlines {
            outline::draw(&mut frame, &self.scene);
        }
        let packed = |&color: &u16| {
            let [red, green, blue] = channels(color);
            u32::from_be_bytes([0, red, green, blue])
        };
        let buffer: Vec<_> = frame.pixels.iter().map(packed).collect();
        Ok(self
            .window
            .update_with_buffer(&buffer, SCREEN_WIDTH, SCREEN_HEIGHT)?)
    }

    /// A scene that no longer loads leaves the old one playing, until it is mended.
    fn restart(&mut self) {
        let loaded = Scene::load(&self.source)
            .and_then(|scene| Ok((Simulation::new(&scene, self.backend)?, scene)));
        match loaded {
            Ok((simulation, scene)) => {
                self.watch = Watch::new(&scene.sources);
                self.simulation = simulation;
                self.scene = scene;
                self.presses = Presses::default();
                self.failure = None;
                self.window.set_title(&title(&self.source, ""));
            }
            Err(error) => {
                let message = format!("{error:#}");
                if self
                    .failure
                    .as_ref()
                    .is_none_or(|failure| failure.message != message)
                {
                    eprintln!("error: {message}");
                }
                self.failure = Some(Failure {
                    message,
                    at: Instant::now(),
                });
                self.window
                    .set_title(&title(&self.source, " (not reloaded: see the terminal)"));
            }
        }
    }
}

fn title(source: &Path, note: &str) -> String {
    format!("Spritegate: {}{note}", source.display())
}
