/* One image from address 0, zeros included, so the start-up code has nothing to copy or clear. */
SECTIONS {
  .image 0 : { *(.vectors) *(.text* .*rodata* .*data* .*bss*) }
}
