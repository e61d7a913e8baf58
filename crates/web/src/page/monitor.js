// Takes the picture from the sync and colour pins, as a monitor would.

/** @import { Manifest } from "./types.d.ts" */

/**
 * Returns a table of the canvas pixel for every value that a clock's pins can have.
 * @param {Manifest} manifest
 */
export function colorTable({ circuit: { fields: { red, green, blue } } }) {
  const bytes = new Uint8Array(4 << 16).fill(255);
  [red, green, blue].forEach(({ low, width }, channel) => {
    const full = (1 << width) - 1;
    for (let pins = 0; pins < 1 << 16; pins++) {
      bytes[4 * pins + channel] = 255 * ((pins >> low) & full) / full;
    }
  });
  return new Uint32Array(bytes.buffer);
}

/**
 * @param {Uint16Array} pins One frame, from somewhere before its vertical sync.
 * @param {Manifest} manifest
 * @param {Uint32Array} colors This comes from `colorTable`.
 * @param {ImageData} picture
 */
export function readPicture(pins, { circuit, horizontal, vertical }, colors, picture) {
  const pixels = new Uint32Array(picture.data.buffer);
  const { hsync, vsync } = circuit.fields;
  const firstSync = pulseEnd(pins, 1 << hsync.low, pulseEnd(pins, 1 << vsync.low, 0));
  const start = firstSync + (vertical.backPorch - 1) * horizontal.total + horizontal.backPorch;
  const width = horizontal.active;
  for (let y = 0; y < vertical.active; y++) {
    const clock = start + y * horizontal.total;
    for (let x = 0; x < width; x++) pixels[y * width + x] = colors[pins[clock + x]];
  }
}

/**
 * Returns the first clock after the next low pulse on `pin`.
 * @param {Uint16Array} pins
 * @param {number} pin
 * @param {number} clock
 */
function pulseEnd(pins, pin, clock) {
  while (clock < pins.length && (pins[clock] & pin) !== 0) clock++;
  while (clock < pins.length && (pins[clock] & pin) === 0) clock++;
  return clock;
}
