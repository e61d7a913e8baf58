// This gives the word that holds one nibble of a memory that is made of `count` banks. With `wide`, the banks lie in pairs.
`define WORD_IN_BANKS(word_at, count, wide, nibble) \
  (wide ? word_at({nibble[17] && count > 2, nibble[2]}, nibble[16:3]) : word_at(nibble[17:16] % (1 << $clog2(count)), nibble[15:2]))

// A load from the flash may take several frames. `is_loading` marks the rest of any frame that it disturbs.
`define NOTE_LOADS(count) \
  logic was_loaded = 0; \
  always @(posedge clock) was_loaded <= !between_frames && (was_loaded || dma.write); \
  wire is_loading = count != 0 && was_loaded;
