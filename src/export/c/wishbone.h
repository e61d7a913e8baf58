/* The register at `offset` of an engine mapped at `base`, to read or to assign. */
#define SPRITEGATE_AT(base, offset) (*(volatile uint32_t *)((uintptr_t)(base) + (offset)))
