/* The registers of spritegate_engine.
 * Written by `spritegate core` 0.1.0. Licence: MIT OR Apache-2.0. */

#ifndef SPRITEGATE_ENGINE_SIZES
#define SPRITEGATE_ENGINE_SIZES

#define SPRITEGATE_ENGINE_SPRITES 4
#define SPRITEGATE_ENGINE_GROUPS 1
#define SPRITEGATE_ENGINE_EVENTS 256
#define SPRITEGATE_ENGINE_IMAGE_WORDS 1024
#define SPRITEGATE_ENGINE_TILE_WORDS 512
#define SPRITEGATE_ENGINE_TILE_SIZE 16
#define SPRITEGATE_ENGINE_MAP_COLUMNS 64
#define SPRITEGATE_ENGINE_MAP_ROWS 32

#endif

#ifndef SPRITEGATE_REGISTER_MAP
#define SPRITEGATE_REGISTER_MAP

#include <stdint.h>

#define SPRITEGATE_SPAN UINT32_C(0x100000) /* Bytes of address space. */
#define SPRITEGATE_SIGNATURE UINT32_C(0x53470001) /* What ID reads as. */

/* A register is a byte offset. A field is a mask, and has a _SHIFT. */

/* Tells that the engine is there. Read only. */
#define SPRITEGATE_ID UINT32_C(0x0)
#define SPRITEGATE_ID_VERSION UINT32_C(0xffff) /* 1, for this register map. */
#define SPRITEGATE_ID_VERSION_SHIFT 0
#define SPRITEGATE_ID_MAGIC UINT32_C(0xffff0000) /* 0x5347. */
#define SPRITEGATE_ID_MAGIC_SHIFT 16

/* How the engine runs. 0 after reset. */
#define SPRITEGATE_CONTROL UINT32_C(0x4)
#define SPRITEGATE_CONTROL_HOLD UINT32_C(0x1) /* Sprite writes wait, however many frames pass, until this is cleared. */
#define SPRITEGATE_CONTROL_HOLD_SHIFT 0
#define SPRITEGATE_CONTROL_DETECT_ONLY UINT32_C(0x2) /* From the next frame boundary, nothing moves or responds. Pairs are still reported. */
#define SPRITEGATE_CONTROL_DETECT_ONLY_SHIFT 1
#define SPRITEGATE_CONTROL_FRESH_ONLY UINT32_C(0x4) /* Queue a pair only in the first step of its contact. */
#define SPRITEGATE_CONTROL_FRESH_ONLY_SHIFT 2

/* What has happened. Write 1 to clear a sticky bit. */
#define SPRITEGATE_STATUS UINT32_C(0x8)
#define SPRITEGATE_STATUS_VBLANK UINT32_C(0x1) /* Sticky: a frame boundary has passed. */
#define SPRITEGATE_STATUS_VBLANK_SHIFT 0
#define SPRITEGATE_STATUS_EVENT UINT32_C(0x2) /* The event queue is not empty. */
#define SPRITEGATE_STATUS_EVENT_SHIFT 1
#define SPRITEGATE_STATUS_EVENTS_LOST UINT32_C(0x4) /* Sticky: the queue was full, and newer events were dropped. */
#define SPRITEGATE_STATUS_EVENTS_LOST_SHIFT 2
#define SPRITEGATE_STATUS_OVERLOAD UINT32_C(0x8) /* Sticky: a line or a step had more work than its budget. */
#define SPRITEGATE_STATUS_OVERLOAD_SHIFT 3
#define SPRITEGATE_STATUS_REFUSED UINT32_C(0x10) /* Sticky: a bus access was refused. */
#define SPRITEGATE_STATUS_REFUSED_SHIFT 4
#define SPRITEGATE_STATUS_PENDING UINT32_C(0x20) /* Sprite writes are waiting for a frame boundary. */
#define SPRITEGATE_STATUS_PENDING_SHIFT 5

/* Which STATUS bits drive `irq`. 0 after reset. */
#define SPRITEGATE_IRQ_ENABLE UINT32_C(0xc)
#define SPRITEGATE_IRQ_ENABLE_VBLANK UINT32_C(0x1) /* Interrupt while STATUS.VBLANK is set. */
#define SPRITEGATE_IRQ_ENABLE_VBLANK_SHIFT 0
#define SPRITEGATE_IRQ_ENABLE_EVENT UINT32_C(0x2) /* Interrupt while STATUS.EVENT is set. */
#define SPRITEGATE_IRQ_ENABLE_EVENT_SHIFT 1

/* A clock in frames. Read only. */
#define SPRITEGATE_FRAME UINT32_C(0x10)
#define SPRITEGATE_FRAME_COUNT UINT32_C(0xffff) /* Frame boundaries since reset. */
#define SPRITEGATE_FRAME_COUNT_SHIFT 0

/* The oldest event, or 0. Reading leaves it; writing any value removes it. */
#define SPRITEGATE_EVENT UINT32_C(0x14)
#define SPRITEGATE_EVENT_SPRITE UINT32_C(0x3ff) /* The lower index of a pair, or the sprite that a tile stopped. */
#define SPRITEGATE_EVENT_SPRITE_SHIFT 0
#define SPRITEGATE_EVENT_OTHER UINT32_C(0xffc00) /* Pair: the higher index. */
#define SPRITEGATE_EVENT_OTHER_SHIFT 10
#define SPRITEGATE_EVENT_COLUMN UINT32_C(0x1fc00) /* Tile: the cell's column. */
#define SPRITEGATE_EVENT_COLUMN_SHIFT 10
#define SPRITEGATE_EVENT_ROW UINT32_C(0xfe0000) /* Tile: the cell's row. */
#define SPRITEGATE_EVENT_ROW_SHIFT 17
#define SPRITEGATE_EVENT_FRESH UINT32_C(0x1000000) /* Pair: they did not collide in the step before. */
#define SPRITEGATE_EVENT_FRESH_SHIFT 24
#define SPRITEGATE_EVENT_VERTICAL UINT32_C(0x1000000) /* Tile: it stopped the move along Y, not X. */
#define SPRITEGATE_EVENT_VERTICAL_SHIFT 24
#define SPRITEGATE_EVENT_TILE UINT32_C(0x40000000) /* 1 for a sprite against a tile, 0 for a pair of sprites. */
#define SPRITEGATE_EVENT_TILE_SHIFT 30
#define SPRITEGATE_EVENT_VALID UINT32_C(0x80000000) /* There is an event. */
#define SPRITEGATE_EVENT_VALID_SHIFT 31

/* Colours: 1 to 15 for sprites, 16 the background, 17 to 31 for tiles. */
#define SPRITEGATE_PALETTE(index) (UINT32_C(0x1000) + 4 * (uint32_t)(index))
#define SPRITEGATE_PALETTE_BLUE UINT32_C(0xf) /* 0 to 15. */
#define SPRITEGATE_PALETTE_BLUE_SHIFT 0
#define SPRITEGATE_PALETTE_GREEN UINT32_C(0xf0) /* 0 to 15. */
#define SPRITEGATE_PALETTE_GREEN_SHIFT 4
#define SPRITEGATE_PALETTE_RED UINT32_C(0xf00) /* 0 to 15. */
#define SPRITEGATE_PALETTE_RED_SHIFT 8

/* A sprite's top left corner. */
#define SPRITEGATE_POSITION(index) (UINT32_C(0x4000) + 16 * (uint32_t)(index))
#define SPRITEGATE_POSITION_X UINT32_C(0x3fff) /* In sixteenths of a pixel. */
#define SPRITEGATE_POSITION_X_SHIFT 0
#define SPRITEGATE_POSITION_Y UINT32_C(0x3fff0000) /* In sixteenths of a pixel. */
#define SPRITEGATE_POSITION_Y_SHIFT 16

/* A sprite's move in each step. */
#define SPRITEGATE_VELOCITY(index) (UINT32_C(0x4004) + 16 * (uint32_t)(index))
#define SPRITEGATE_VELOCITY_X UINT32_C(0xff) /* In sixteenths of a pixel, two's complement. -128 becomes -127. */
#define SPRITEGATE_VELOCITY_X_SHIFT 0
#define SPRITEGATE_VELOCITY_Y UINT32_C(0xff0000) /* Likewise. */
#define SPRITEGATE_VELOCITY_Y_SHIFT 16

/* A sprite's size and behaviour. 0 for an absent sprite. */
#define SPRITEGATE_SHAPE(index) (UINT32_C(0x4008) + 16 * (uint32_t)(index))
#define SPRITEGATE_SHAPE_WIDTH UINT32_C(0x7f) /* In pixels. More than 64 becomes 64. If either size is 0, both become 0. */
#define SPRITEGATE_SHAPE_WIDTH_SHIFT 0
#define SPRITEGATE_SHAPE_HEIGHT UINT32_C(0x7f00) /* Likewise. */
#define SPRITEGATE_SHAPE_HEIGHT_SHIFT 8
#define SPRITEGATE_SHAPE_FILL UINT32_C(0xf0000) /* The palette entry of a filled box, or 0 to show IMAGE. */
#define SPRITEGATE_SHAPE_FILL_SHIFT 16
#define SPRITEGATE_SHAPE_GROUP UINT32_C(0xf00000) /* Its collision group, counted from 0 in the order that the scene first uses them. */
#define SPRITEGATE_SHAPE_GROUP_SHIFT 20
#define SPRITEGATE_SHAPE_FLIP_X UINT32_C(0x1000000) /* Mirror the image from left to right. */
#define SPRITEGATE_SHAPE_FLIP_X_SHIFT 24
#define SPRITEGATE_SHAPE_FLIP_Y UINT32_C(0x2000000) /* Mirror the image from top to bottom. */
#define SPRITEGATE_SHAPE_FLIP_Y_SHIFT 25
#define SPRITEGATE_SHAPE_SLIDES UINT32_C(0x4000000) /* Slide along walls instead of bouncing. */
#define SPRITEGATE_SHAPE_SLIDES_SHIFT 26
#define SPRITEGATE_SHAPE_IMMOVABLE UINT32_C(0x8000000) /* Other sprites bounce off it. */
#define SPRITEGATE_SHAPE_IMMOVABLE_SHIFT 27

/* A sprite's picture. Writing it ends the scene's animation. */
#define SPRITEGATE_IMAGE(index) (UINT32_C(0x400c) + 16 * (uint32_t)(index))
#define SPRITEGATE_IMAGE_START UINT32_C(0xffff) /* The index in IMAGE_DATA of its first word. */
#define SPRITEGATE_IMAGE_START_SHIFT 0

/* The tile map, in reading order. */
#define SPRITEGATE_CELL(index) (UINT32_C(0x10000) + 4 * (uint32_t)(index))
#define SPRITEGATE_CELL_TILE UINT32_C(0x3ff) /* Which tile of TILE_DATA it shows. Tile 0 starts out empty. */
#define SPRITEGATE_CELL_TILE_SHIFT 0
#define SPRITEGATE_CELL_SOLID UINT32_C(0x8000) /* It stops sprites. */
#define SPRITEGATE_CELL_SOLID_SHIFT 15

/* Sprite pictures. */
#define SPRITEGATE_IMAGE_DATA(index) (UINT32_C(0x40000) + 4 * (uint32_t)(index))
#define SPRITEGATE_IMAGE_DATA_PIXELS UINT32_C(0xffff) /* Four palette entries, the leftmost in the lowest bits. 0 is transparent. */
#define SPRITEGATE_IMAGE_DATA_PIXELS_SHIFT 0

/* Tile pictures. */
#define SPRITEGATE_TILE_DATA(index) (UINT32_C(0x80000) + 4 * (uint32_t)(index))
#define SPRITEGATE_TILE_DATA_PIXELS UINT32_C(0xffff) /* Four palette entries less 16, the leftmost in the lowest bits. 0 is the background. */
#define SPRITEGATE_TILE_DATA_PIXELS_SHIFT 0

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

#endif

#ifndef SPRITEGATE_WISHBONE_ACCESS
#define SPRITEGATE_WISHBONE_ACCESS

/* The register at `offset` of an engine mapped at `base`, to read or to assign. */
#define SPRITEGATE_AT(base, offset) (*(volatile uint32_t *)((uintptr_t)(base) + (offset)))

#endif
