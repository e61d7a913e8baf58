/* Bead Run: collect the five beads to open the gate, and leave by the right. Left and Right run,
 * and A or Up jumps. The engine moves, stops, scrolls and draws; this decides what it all means. */

#include "beads.h"
#include "spritegate.h"

#define REG(offset) SPRITEGATE_AT(0x40000000, SPRITEGATE_##offset)
#define LOW_HALF(offset) SPRITEGATE_HALF_AT(0x40000000, SPRITEGATE_##offset)
#define HIGH_HALF(offset) SPRITEGATE_HALF_AT(0x40000002, SPRITEGATE_##offset)
#define FIELD(name, word) SPRITEGATE_GET(SPRITEGATE_##name, word)
#define SCENE(name) SPRITEGATE_ENGINE_##name

enum { UP = 1, LEFT = 4, RIGHT = 8, A = 16 };
enum { RIGHT_EDGE = 1, BOTTOM_EDGE = 3 };
enum { FOX, BEETLE, FIRST_BEAD, BEADS = 5 };
enum { SKY = 2, SKY_WIDTH = 256, LINES_OF_CLOUD = 140 };
/* Speeds are in sixteenths of a pixel. A jump is allowed for a few frames after leaving the ground. */
enum { RUN = 48, JUMP = -84, GRACE = 5, GATE_COLUMN = 38, GATE_TOP = 6, GATE_BOTTOM = 12 };

_Static_assert(BEADS_PALETTE_FIRST >= SCENE(FIRST_FREE_COLOR), "the scene uses these colours");

static const uint16_t bead_places[BEADS][2] = {{80, 196}, {220, 140}, {350, 140}, {482, 140}, {572, 196}};

static volatile uint32_t frames;
static struct {
  uint32_t beads_taken, beads, grace, buttons, look, won;
} game;

void on_interrupt(void) {
  REG(STATUS) = SPRITEGATE_STATUS_VBLANK;
  frames++;
}

static void say(const char *words) {
  for (int at = 0; at < SCENE(TEXT_2_LENGTH); at++) REG(TEXT(SCENE(TEXT_2) + at)) = *words ? *words++ : ' ';
}

static void show_beads(void) { REG(TEXT(SCENE(TEXT_1) + 6)) = '0' + game.beads; }

static void set_gate(uint32_t cell) {
  for (int row = GATE_TOP; row <= GATE_BOTTOM; row++) REG(CELL(row * SCENE(MAP_COLUMNS) + GATE_COLUMN)) = cell;
}

static void place(int sprite, int x, int y, uint32_t velocity, uint32_t shape, uint32_t image) {
  REG(PLACE(sprite)) = spritegate_place(x, y);
  REG(VELOCITY(sprite)) = velocity;
  REG(SHAPE(sprite)) = shape;
  REG(IMAGE(sprite)) = image;
}

static void place_fox(void) {
  game.look = SCENE(IMAGE_OF_FOX_RUN);
  place(FOX, 20, 194, 0, SCENE(SHAPE_OF_FOX), game.look);
}

static void begin(void) {
  const uint32_t bead = spritegate_shape(BEADS_BEAD_WIDTH, BEADS_BEAD_HEIGHT, 0) | spritegate_group(SCENE(GROUP_OF_BEAD));
  game.beads_taken = game.beads = game.won = 0;
  place_fox();
  place(BEETLE, 400, 196, SCENE(VELOCITY_OF_BEETLE), SCENE(SHAPE_OF_BEETLE), SCENE(IMAGE_OF_BEETLE));
  for (int each = 0; each < BEADS; each++)
    place(FIRST_BEAD + each, bead_places[each][0], bead_places[each][1], 0, bead, SCENE(FIRST_FREE_IMAGE_WORD));
  set_gate(SCENE(CELL_OF_GATE));
  show_beads();
  say("");
}

static void take(int sprite) {
  if (game.beads_taken >> sprite & 1) return;
  game.beads_taken |= 1u << sprite;
  REG(SHAPE(sprite)) = 0;
  REG(SOUND) = SCENE(SOUND_CHIME);
  if (++game.beads == BEADS) set_gate(0);
  show_beads();
}

static void hurt(void) {
  REG(SOUND) = SCENE(SOUND_OUCH);
  place_fox();
}

static void win(void) {
  if (game.won++) return;
  REG(SOUND) = SCENE(SOUND_FANFARE);
  say("WELL RUN!");
}

/* The fox is sprite 0, so it is the lower index of any pair. */
static void hear(uint32_t event) {
  if (FIELD(EVENT_SPRITE, event) != FOX) return;
  if (event & SPRITEGATE_EVENT_TILE) {
    int is_below = 16 * FIELD(EVENT_ROW, event) > HIGH_HALF(PLACE(FOX));
    if (event & SPRITEGATE_EVENT_VERTICAL && is_below) game.grace = GRACE;
  } else if (event & SPRITEGATE_EVENT_EDGE) {
    if (FIELD(EVENT_SIDE, event) == BOTTOM_EDGE) hurt();
    if (FIELD(EVENT_SIDE, event) == RIGHT_EDGE) win();
  } else if (FIELD(EVENT_OTHER, event) == BEETLE) {
    hurt();
  } else {
    take(FIELD(EVENT_OTHER, event));
  }
}

static void face(int sprite, uint32_t shape, int speed) {
  if (speed) REG(SHAPE(sprite)) = shape | (speed < 0 ? SPRITEGATE_SHAPE_FLIP_X : 0);
}

/* Each half of VELOCITY is written alone, so that running does not disturb a fall. */
static void steer(void) {
  uint32_t buttons = FIELD(PADS_HELD, REG(PADS)), pressed = buttons & ~game.buttons;
  int speed = (buttons & RIGHT ? RUN : 0) - (buttons & LEFT ? RUN : 0);
  game.buttons = buttons;
  LOW_HALF(VELOCITY(FOX)) = speed;
  face(FOX, SCENE(SHAPE_OF_FOX), speed);
  if (pressed & (A | UP) && game.won) {
    begin();
  } else if (pressed & (A | UP) && game.grace) {
    HIGH_HALF(VELOCITY(FOX)) = JUMP;
    REG(SOUND) = SCENE(SOUND_HOP);
    game.grace = 0;
  }

  uint32_t look = game.grace ? SCENE(IMAGE_OF_FOX_RUN) : SCENE(IMAGE_OF_FOX_LEAP);
  if (look != game.look) REG(IMAGE(FOX)) = game.look = look;
  if (game.grace) game.grace--;
}

/* The top of the sky's plane scrolls by itself, and the rest of it with the camera. */
static void drift_clouds(void) {
  uint32_t with_camera = FIELD(CAMERA_X, REG(CAMERA)) / 4;
  REG(LINE_CHANGE(0)) = spritegate_scroll_x(0, SKY, (with_camera + frames / 4) % SKY_WIDTH);
  REG(LINE_CHANGE(1)) = spritegate_scroll_x(LINES_OF_CLOUD, SKY, with_camera % SKY_WIDTH);
}

int main(void) {
  const uint32_t control = SPRITEGATE_CONTROL_FRESH_ONLY | SPRITEGATE_CONTROL_EDGE_EVENTS;
  for (int at = 0; at < BEADS_PALETTE_WORDS; at++) REG(PALETTE(BEADS_PALETTE_FIRST + at)) = beads_palette[at];
  for (int at = 0; at < BEADS_BEAD_WORDS; at++) REG(IMAGE_DATA(SCENE(FIRST_FREE_IMAGE_WORD) + at)) = beads_bead[at];
  REG(IGNORE(spritegate_pair(SCENE(GROUP_OF_BEETLE), SCENE(GROUP_OF_BEAD)))) = 1;
  begin();
  REG(STATUS) = SPRITEGATE_STATUS_VBLANK;
  REG(IRQ_ENABLE) = SPRITEGATE_IRQ_ENABLE_VBLANK;

  for (;;) {
    for (uint32_t seen = frames; frames == seen;) {
    }
    REG(CONTROL) = control | SPRITEGATE_CONTROL_HOLD;
    drift_clouds();
    for (uint32_t event; (event = REG(EVENT)) != 0; REG(EVENT) = 0) hear(event);
    steer();
    face(BEETLE, SCENE(SHAPE_OF_BEETLE), (int8_t)LOW_HALF(VELOCITY(BEETLE)));
    REG(CAMERA) = spritegate_place(LOW_HALF(PLACE(FOX)) - 120, 0);
    REG(CONTROL) = control;
  }
}
