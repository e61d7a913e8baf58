//! These labels say what a memory holds, in a user's words. `spritegate check` adds up the block RAMs that
//! share one.

pub const SPRITES: &str = "sprites";
pub const DRAWN_SPRITES: &str = "sprites, as they are drawn";
pub const SPRITE_IMAGES: &str = "sprite images";
pub const PIXEL_MASKS: &str = "sprite images, for pixel collisions";
pub const LINE_BUFFERS: &str = "the line being drawn";
pub const COMPOSITOR: &str = "colours, texts and their font";
pub const RASTER_EFFECTS: &str = "raster effects";
pub const TILE_IMAGES: &str = "tile images";
pub const MAP: &str = "the map";
pub const LAYERS: &str = "tiles and layers";
pub const FLOOR: &str = "the floor";
pub const WALLS: &str = "the map's walls";
pub const COLLISION_MAP: &str = "the map's walls and kinds";
pub const SHADOW_MAP: &str = "the map, for the rules";
pub const ROUTES: &str = "chasers' shortest ways";
pub const DETECTOR: &str = "the search for collisions";
pub const ANIMATIONS_AND_RESPONSES: &str = "animations and responses";
pub const RULES: &str = "rules";
pub const WIDE_RULES: &str = "the bits of the rules that SPRAM is too narrow for";
pub const VARIABLES: &str = "variables";
pub const CONTACT_FIFO: &str = "contacts for the rules";
pub const SOUNDS: &str = "sounds";
pub const HOST: &str = "the host's registers";
pub const SPI_BURSTS: &str = "SPI bursts";
