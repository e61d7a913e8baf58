/* Walks a red box towards two blue ones. The collision interrupt stops it, and turns the box that
 * it hit green. */

#include "spritegate.h"

#define REG(offset) SPRITEGATE_AT(0x40000000, offset)

enum { WALKER, BYSTANDER, OBSTACLE };
enum { RED = 1, BLUE, GREEN };

static volatile uint32_t frames;
static volatile int blocked;

void on_interrupt(void) {
  if (REG(SPRITEGATE_STATUS) & SPRITEGATE_STATUS_VBLANK) {
    REG(SPRITEGATE_STATUS) = SPRITEGATE_STATUS_VBLANK;
    frames++;
  }
  for (uint32_t event; (event = REG(SPRITEGATE_EVENT)) != 0; REG(SPRITEGATE_EVENT) = 0) {
    if (event & SPRITEGATE_EVENT_TILE) continue;
    uint32_t other = SPRITEGATE_GET(SPRITEGATE_EVENT_OTHER, event);
    REG(SPRITEGATE_SHAPE(other)) = spritegate_shape(16, 16, GREEN);
    blocked = 1;
  }
}

static void place_box(int sprite, int x, int y, unsigned color) {
  REG(SPRITEGATE_POSITION(sprite)) = spritegate_position(x, y);
  REG(SPRITEGATE_SHAPE(sprite)) = spritegate_shape(16, 16, color);
}

int main(void) {
  int x = 100;

  REG(SPRITEGATE_PALETTE(RED)) = 0xf00;
  REG(SPRITEGATE_PALETTE(BLUE)) = 0x00f;
  REG(SPRITEGATE_PALETTE(GREEN)) = 0x0f0;

  /* HOLD makes all three appear in the same frame. */
  REG(SPRITEGATE_CONTROL) = SPRITEGATE_CONTROL_HOLD;
  place_box(WALKER, x, 200, RED);
  place_box(BYSTANDER, 130, 216, BLUE);
  place_box(OBSTACLE, 150, 208, BLUE);
  REG(SPRITEGATE_CONTROL) = SPRITEGATE_CONTROL_DETECT_ONLY | SPRITEGATE_CONTROL_FRESH_ONLY;
  REG(SPRITEGATE_STATUS) = SPRITEGATE_STATUS_VBLANK;
  REG(SPRITEGATE_IRQ_ENABLE) = SPRITEGATE_IRQ_ENABLE_VBLANK | SPRITEGATE_IRQ_ENABLE_EVENT;

  for (uint32_t seen = 0;; seen++) {
    while (frames == seen) {
    }
    if (blocked) continue;
    x += 10;
    REG(SPRITEGATE_POSITION(WALKER)) = spritegate_position(x, 200);
  }
}
