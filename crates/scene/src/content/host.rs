//! A host can ask for room in the engine beyond what the scene itself needs.

use super::Scene;

/// These are a host's requirements. Each size is a minimum, so 0 asks for nothing extra.
#[derive(Clone, Copy, Debug, Default)]
pub struct Host {
    /// This count includes the scene's own sprites.
    pub sprites: usize,
    pub groups: usize,
    /// The host gets this many colours for sprites, and as many again for tiles.
    pub colors: usize,
    pub image_words: usize,
    pub tile_words: usize,
    pub line_changes: usize,
    /// The host can turn and zoom sprites, or blend them, even if the scene does not.
    pub turning: bool,
    pub blending: bool,
    /// A frugal engine leaves out SPI bursts and `IGNORE`, so that it fits a board.
    pub is_frugal: bool,
    /// The layout sets this when it finds that the host can be allowed to write the map.
    pub writes_map: bool,
}

impl Host {
    pub fn of(sprites: usize) -> Self {
        Self {
            sprites,
            ..Self::default()
        }
    }
}

impl Scene {
    pub fn host_writes_map(&self) -> bool {
        self.host.is_some_and(|host| host.writes_map)
    }
}
