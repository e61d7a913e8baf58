/* Sends two red boxes towards each other. The engine bounces them, and this then turns them green. */

#include "spritegate.h"

#define REG(offset) SPRITEGATE_AT(0x90000000, offset)

/* The CPU starts here. With no calls and no variables in memory, it needs no start-up code. */
__attribute__((section(".text.start"), noreturn)) void _start(void) {
  REG(SPRITEGATE_PALETTE(1)) = 0xf00;
  for (int box = 0; box < 2; box++) {
    REG(SPRITEGATE_POSITION(box)) = spritegate_position(box ? 344 : 280, 232);
    REG(SPRITEGATE_VELOCITY(box)) = spritegate_velocity(box ? -112 : 112, 0);
    REG(SPRITEGATE_SHAPE(box)) = spritegate_shape(16, 16, 1);
  }
  for (;;)
    if (REG(SPRITEGATE_EVENT)) REG(SPRITEGATE_PALETTE(1)) = 0x0f0;
}
