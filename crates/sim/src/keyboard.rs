//! Lists the keys that stand for the pads' buttons, both in the `play` window and in a page.

/// These are the keys for each button, in the order of the bits of [`scene::Pads`]. Each key is named by its
/// `KeyboardEvent.code` in a browser.
pub const KEYS: [&[&str]; 16] = [
    &["ArrowUp"],
    &["ArrowDown"],
    &["ArrowLeft"],
    &["ArrowRight"],
    &["Space", "KeyX"],
    &["KeyZ"],
    &["Enter"],
    &["Backspace"],
    &["KeyW"],
    &["KeyS"],
    &["KeyA"],
    &["KeyD"],
    &["KeyE"],
    &["KeyQ"],
    &["Digit2"],
    &["Digit1"],
];
