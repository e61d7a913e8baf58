//! Plays a scene in a window, and reloads it when its files change.

mod game;
mod inspector;
mod keys;
mod lettering;
mod outline;
mod setup;
#[cfg(feature = "speakers")]
mod speakers;
mod watch;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use minifb::{Key, KeyRepeat, ScaleMode, Window, WindowOptions};

use game::Game;
pub use game::Overlays;
pub use keys::KEYS_HELP;
use keys::Keyboard;
use lettering::{Edge, wrapped};
use scene::{SCREEN_HEIGHT, SCREEN_WIDTH, Scene};
pub use setup::Setup;
use sim::input::Presses;
use sim::output::channels;
use watch::Watch;

const FRAME_TIME: Duration = Duration::from_nanos(1_000_000_000 / 60);
const KEEP_INTERVAL: Duration = Duration::from_millis(250);
const RETRY_INTERVAL: Duration = Duration::from_secs(1);
const WARNING_TIME: Duration = Duration::from_secs(8);
const ERROR_COLOR: u16 = 0xf66;
const WARNING_COLOR: u16 = 0xfc4;

/// A listener receives each frame's audio samples.
type Listener = Box<dyn Fn(&[i16])>;

/// Records why and when the scene failed to reload.
struct Failure {
    message: String,
    at: Instant,
}

pub struct Session {
    pub is_paused: bool,
    pub is_muted: bool,
    setup: Setup,
    window: Window,
    keyboard: Keyboard,
    overlays: Overlays,
    watch: Watch,
    game: Game,
    /// The speakers are opened only once a scene has sounds to play.
    listener: Option<Listener>,
    failure: Option<Failure>,
    /// The scene's warnings show for a while after it is loaded.
    warnings: Vec<String>,
    loaded: Instant,
}

impl Session {
    pub fn open(mut setup: Setup, scene: Scene, overlays: Overlays) -> Result<Self> {
        let game = setup.game(scene, None)?;
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::AspectRatioStretch,
            ..WindowOptions::default()
        };
        let mut window = Window::new(
            &title(&setup.source, ""),
            SCREEN_WIDTH,
            SCREEN_HEIGHT,
            options,
        )
        .map_err(|error| {
            anyhow!(
                "there is no display to open a window on ({error:?}): run this on a desktop with \
                     X11 or XWayland, or use `spritegate sim --gif FILE`"
            )
        })?;
        // minifb's frame limiter sleeps a whole period from each frame's end, and so runs slow.
        window.set_target_fps(0);
        Ok(Self {
            is_paused: false,
            is_muted: false,
            setup,
            window,
            keyboard: Keyboard::default(),
            overlays,
            watch: Watch::new(&game.scene.sources),
            warnings: warnings(&game.scene),
            loaded: Instant::now(),
            game,
            listener: None,
            failure: None,
        })
    }

    /// Returns the presses since the last restart.
    pub fn presses(&self) -> &Presses {
        &self.game.presses
    }

    /// Returns the files that the scene in play was read from.
    pub fn sources(&self) -> &[PathBuf] {
        &self.game.scene.sources
    }

    /// Plays until the window is closed. It calls `keep` a few times a second, to save the presses.
    pub fn run(&mut self, keep: impl Fn(&Self) -> Result<()>) -> Result<()> {
        let (mut due, mut kept) = (Instant::now(), Instant::now());
        self.retitle();
        while self.window.is_open() && !self.window.is_key_down(Key::Escape) {
            self.handle_keys()?;
            self.show()?;
            if kept.elapsed() >= KEEP_INTERVAL {
                keep(self)?;
                self.setup.save(&self.game)?;
                kept = Instant::now();
            }
            due = (due + FRAME_TIME).max(Instant::now());
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
        }
        self.setup.save(&self.game)
    }

    fn was_pressed(&self, key: Key) -> bool {
        self.window.is_key_pressed(key, KeyRepeat::No)
    }

    fn handle_keys(&mut self) -> Result<()> {
        // A failed load is retried, since the fix may be in a file that is not watched, such as a new image.
        let retry = (self.failure.as_ref()).is_some_and(|it| it.at.elapsed() >= RETRY_INTERVAL);
        let starts_again = self.was_pressed(Key::R);
        if retry || self.watch.has_changed() || starts_again {
            self.setup.save(&self.game)?;
            self.restart(self.setup.replays && !starts_again);
        }
        self.overlays.outlines ^= self.was_pressed(Key::H);
        if self.was_pressed(Key::V) {
            self.overlays.inspector = self.game.next_page(self.overlays.inspector);
        }
        let steps = self.window.is_key_pressed(Key::N, KeyRepeat::Yes);
        if steps || self.was_pressed(Key::P) {
            self.is_paused = steps || !self.is_paused;
            self.retitle();
        }
        if steps || !self.is_paused {
            let (scene, state) = (&self.game.scene, self.game.state());
            let pads = self
                .keyboard
                .pads(scene, state, |key| self.window.is_key_down(key));
            let samples = self.game.advance(pads)?.samples();
            if !self.is_muted && !self.game.scene.sounds.is_empty() {
                self.listener.get_or_insert_with(speakers_or_silence)(&samples);
            }
        }
        Ok(())
    }

    fn show(&mut self) -> Result<()> {
        let packed = |color: u16| {
            let [red, green, blue] = channels(color);
            u32::from_be_bytes([0, red, green, blue])
        };
        let mut picture = self.game.picture(self.overlays);
        let notes = match &self.failure {
            Some(failure) => wrapped(&format!("error: {}", failure.message), ERROR_COLOR),
            None if !self.game.broken_promises.is_empty() => {
                wrapped(&self.game.broken_promises.join("\n"), ERROR_COLOR)
            }
            None if self.loaded.elapsed() < WARNING_TIME => {
                wrapped(&self.warnings.join("\n"), WARNING_COLOR)
            }
            None => Vec::new(),
        };
        let notes: Vec<_> = notes
            .into_iter()
            .filter(|line| !line.0.is_empty())
            .collect();
        lettering::draw(&mut picture, &notes, Edge::Bottom);
        let buffer: Vec<_> = picture.into_iter().map(packed).collect();
        Ok((self.window).update_with_buffer(&buffer, SCREEN_WIDTH, SCREEN_HEIGHT)?)
    }

    /// Reloads the scene and starts it again. If it fails to load, the old one plays on until it is fixed.
    fn restart(&mut self, replays: bool) {
        let earlier = replays.then_some(&self.game);
        match Scene::load(&self.setup.source).and_then(|scene| self.setup.game(scene, earlier)) {
            Ok(game) => {
                self.watch = Watch::new(&game.scene.sources);
                (self.warnings, self.loaded) = (warnings(&game.scene), Instant::now());
                self.game = game;
                self.failure = None;
            }
            Err(error) => {
                let message = format!("{error:#}");
                if (self.failure.as_ref()).is_none_or(|failure| failure.message != message) {
                    eprintln!("error: {message}");
                }
                self.failure = Some(Failure {
                    message,
                    at: Instant::now(),
                });
            }
        }
        self.retitle();
    }

    fn retitle(&mut self) {
        let note = match (&self.failure, self.is_paused) {
            (Some(_), _) => " (not reloaded: see the terminal)",
            (None, true) => " (paused: P goes on, N steps)",
            (None, false) => "",
        };
        self.window.set_title(&title(&self.setup.source, note));
    }
}

fn warnings(scene: &Scene) -> Vec<String> {
    let all = [scene.warnings.clone(), compile::warnings(scene)].concat();
    all.iter().map(|it| format!("warning: {it}")).collect()
}

fn title(source: &Path, note: &str) -> String {
    format!("Spritegate: {}{note}", source.display())
}

fn speakers_or_silence() -> Listener {
    #[cfg(feature = "speakers")]
    let problem = match speakers::Speakers::open() {
        Ok(speakers) => return Box::new(move |samples| speakers.play(samples)),
        Err(error) => format!("{error:#}"),
    };
    #[cfg(not(feature = "speakers"))]
    let problem = "this spritegate was built without the feature `speakers`";
    eprintln!("warning: playing without sound: {problem}");
    Box::new(|_| {})
}
