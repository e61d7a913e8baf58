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
         SPRITEGATE_PUT(SPRITEGATE_SHAPE_FILL, fill) |
         SPRITEGATE_PUT(SPRITEGATE_SHAPE_FILL_HIGH, fill >> 4);
}

/* To OR with a SHAPE; and the group that a SHAPE has. */
static inline uint32_t spritegate_group(unsigned group) {
  return SPRITEGATE_PUT(SPRITEGATE_SHAPE_GROUP, group) |
         SPRITEGATE_PUT(SPRITEGATE_SHAPE_GROUP_16, group >> 4) |
         SPRITEGATE_PUT(SPRITEGATE_SHAPE_GROUP_32, group >> 5);
}
static inline uint32_t spritegate_group_of(uint32_t shape) {
  return SPRITEGATE_GET(SPRITEGATE_SHAPE_GROUP, shape) |
         SPRITEGATE_GET(SPRITEGATE_SHAPE_GROUP_16, shape) << 4 |
         SPRITEGATE_GET(SPRITEGATE_SHAPE_GROUP_32, shape) << 5;
}

/* The sine of an angle in 16ths of a degree, times 256, divided by a zoom in 256ths. It rounds as the rules do. */
static inline int32_t spritegate_sine(int32_t angle, int32_t zoom) {
  int32_t turn = (angle % 5760 + 5760) % 5760, half = turn % 2880, product = half * (2880 - half) / 256;
  int32_t size = 16384 * product / (40500 - product) * 256 / zoom;
  return ((turn == half ? size : -size) + 16392) / 16 - 1024;
}

/* For TURN, from a clockwise angle in 16ths of a degree, and a zoom in 256ths, from 64 to 1024. */
static inline uint32_t spritegate_turn(int32_t angle, int32_t zoom) {
  return SPRITEGATE_PUT(SPRITEGATE_TURN_COSINE, spritegate_sine(angle % 5760 + 1440, zoom)) |
         SPRITEGATE_PUT(SPRITEGATE_TURN_SINE, spritegate_sine(angle, zoom));
}

/* For POSE: the box round a sprite of this size and this TURN. It is 0 if that leaves the sprite as it is. */
static inline uint32_t spritegate_span(uint32_t turn, int32_t width, int32_t height) {
  int32_t cosine = (int32_t)(turn & 0xfff), sine = (int32_t)(turn >> 16), norm, x, y;
  if (cosine >= 2048) cosine = 4096 - cosine;
  if (sine >= 2048) sine = 4096 - sine;
  norm = (cosine * cosine + sine * sine) / 16;
  if (turn == 256 || norm == 0) return 0;
  x = 16 * (width * cosine + height * sine) / norm;
  y = 16 * (height * cosine + width * sine) / norm;
  x += x == 0;
  y += y == 0;
  return SPRITEGATE_PUT(SPRITEGATE_POSE_SPAN_X, x + (x + width) % 2) |
         SPRITEGATE_PUT(SPRITEGATE_POSE_SPAN_Y, y + (y + height) % 2);
}

/* For PLACE or CAMERA, from whole pixels. */
static inline uint32_t spritegate_place(int x, int y) {
  return SPRITEGATE_PUT(SPRITEGATE_CAMERA_X, x) | SPRITEGATE_PUT(SPRITEGATE_CAMERA_Y, y);
}

/* The index in IGNORE of two groups. */
static inline unsigned spritegate_pair(unsigned one, unsigned another) { return 64 * one + another; }

/* For LINE_CHANGE: from `line` down, `plane` has moved by `pixels`, or `entry` has `color`. */
static inline uint32_t spritegate_scroll_x(unsigned line, unsigned plane, uint32_t pixels) {
  return SPRITEGATE_PUT(SPRITEGATE_LINE_CHANGE_LINE, line) |
         SPRITEGATE_PUT(SPRITEGATE_LINE_CHANGE_PLANE, plane) |
         SPRITEGATE_PUT(SPRITEGATE_LINE_CHANGE_PIXELS, pixels);
}
static inline uint32_t spritegate_scroll_y(unsigned line, unsigned plane, uint32_t pixels) {
  return spritegate_scroll_x(line, plane, pixels) | SPRITEGATE_LINE_CHANGE_VERTICAL;
}
static inline uint32_t spritegate_recolor(unsigned line, unsigned entry, unsigned color) {
  return SPRITEGATE_PUT(SPRITEGATE_LINE_CHANGE_LINE, line) | SPRITEGATE_LINE_CHANGE_RECOLOR |
         SPRITEGATE_PUT(SPRITEGATE_LINE_CHANGE_ENTRY, entry) |
         SPRITEGATE_PUT(SPRITEGATE_LINE_CHANGE_COLOR, color);
}

/* The words of IMAGE_DATA from one row of an image to the next: a power of two. */
static inline unsigned spritegate_words_per_row(unsigned width) {
  unsigned words = 1;
  while (4 * words < width) words *= 2;
  return words;
}
