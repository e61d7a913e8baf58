/* A field's value in a word, and a word's worth of one field. */
#define SPRITEGATE_GET(field, word) (((uint32_t)(word) & field) >> field##_SHIFT)
#define SPRITEGATE_PUT(field, value) (((uint32_t)(value) << field##_SHIFT) & field)

/* For POSITION, from whole pixels. Negative ones wrap, as the screen does. */
static inline uint32_t spritegate_position(int x, int y) {
  return SPRITEGATE_PUT(SPRITEGATE_POSITION_X, (uint32_t)x * 16) |
         SPRITEGATE_PUT(SPRITEGATE_POSITION_Y, (uint32_t)y * 16);
}

/* For VELOCITY, from sixteenths of a pixel a frame, -127 to 127. */
static inline uint32_t spritegate_velocity(int x, int y) {
  return SPRITEGATE_PUT(SPRITEGATE_VELOCITY_X, x) | SPRITEGATE_PUT(SPRITEGATE_VELOCITY_Y, y);
}

/* For SHAPE: a box of palette entry `fill`, or an image if that is 0. */
static inline uint32_t spritegate_shape(unsigned width, unsigned height, unsigned fill) {
  return SPRITEGATE_PUT(SPRITEGATE_SHAPE_WIDTH, width) |
         SPRITEGATE_PUT(SPRITEGATE_SHAPE_HEIGHT, height) |
         SPRITEGATE_PUT(SPRITEGATE_SHAPE_FILL, fill);
}

/* The words of IMAGE_DATA from one row of an image to the next: a power of two. */
static inline unsigned spritegate_words_per_row(unsigned width) {
  unsigned words = 1;
  while (4 * words < width) words *= 2;
  return words;
}
