// Theorem: the loader wakes the flash, and puts each byte of the level's segment where it belongs. The words
// fill the banks in turn, each once and from row 0 up, and a word's high byte comes first in the flash. Steps
// may start only after the last word, and only if the segment's checksum is right.
//
//! induction 3
//> word {words_done} of the segment at {#segment} goes to row {row} of bank {bank} as {#word}
//> the flash has {#watched_byte} at {#watched_address}
`include "bundles.svh"
`include "contracts/promise.svh"
`include "contracts/steady.svh"
module bench (
    input clock,
    input blanking, noise,
    input LayerControl layer_control
);
  `include "circuit.svh"

  wire flash_cs_n, flash_sck, flash_mosi, flash_miso, holds_the_steps;
  DmaWrite dma;
  wire wanted = dma.is_due;
  // The rule unit has the pins only while it saves, and the game loads nothing then.
  dut dut (.saving(3'd0), .wanted(holds_the_steps), .*);
  `include "flash/chip.svh"

  wire fetching = dut.reader.busy || dut.checking_q;
  wire [4:0] level;
  steady_contract #(.TRUSTS("sender"), .WIDTH(5)) level_to_load (clock, fetching, layer_control.level, level);
  // The engine never starts a level that has no segment of its own.
  wire [4:0] number = level % (1 << $clog2(SEGMENTS));
  wire [23:0] segment = segment_address(number);

  function automatic [16:0] words_before(input [2:0] bank);
    words_before = 0;
    for (int earlier = 0; earlier < BANKS; earlier++) if (earlier < bank) words_before += words_in_bank(earlier);
  endfunction

  // Adds a word to a CRC-16. That is the remainder of the bits so far, starting from 0xffff, after division
  // by x^16 + x^12 + x^5 + 1.
  function automatic [15:0] divided(input [15:0] remainder, input [15:0] word);
    divided = remainder ^ word;
    for (int bit_index = 0; bit_index < 16; bit_index++) divided = 17'({divided, 1'b0} ^ (divided[15] ? 17'h11021 : 17'h0));
  endfunction

  wire [1:0] bank = dma.bank;
  wire [13:0] row = dma.row;
  wire [15:0] word = dma.word;
  logic [16:0] words_done = 0;
  logic [15:0] checksum;
  logic was_wanted = 1, was_fetching = 0, was_due = 0;
  always @(posedge clock) begin
    {was_wanted, was_fetching, was_due} <= {wanted, fetching, blanking && wanted};
    if (!fetching) {words_done, checksum} <= {17'd0, 16'hffff};
    else if (dma.write) {words_done, checksum} <= {17'(words_done + 1), divided(checksum, word)};
  end
  logic has_booted = 0;
  always @(posedge clock) if (layer_control.has_booted) has_booted <= 1;
  wire [23:0] due_address = segment + 2 * words_done;

  always @* begin
    if (dma.write) begin
      words_fill_the_banks_in_order :
      assert (bank < BANKS && row < words_in_bank(bank) && words_before(bank) + row == words_done);
      if (due_address == watched_address) the_first_byte_is_the_high_one : assert (word[15:8] == watched_byte);
      if (due_address + 24'd1 == watched_address) the_second_byte_is_the_low_one : assert (word[7:0] == watched_byte);
      no_step_runs_meanwhile : assert (holds_the_steps);
    end
    steps_wait_for_the_level_and_the_save : assert (holds_the_steps == (wanted || (SAVES && !has_booted)));
    lemma_booted : assert (`IS(dut.has_booted_q, has_booted));
    if (was_wanted && !wanted)
      only_a_whole_sound_segment_is_used : assert (words_done == words_before(BANKS) && checksum == segment_checksum(number));
    if (!was_fetching) a_fetch_begins_with_the_next_blanking : assert (fetching == was_due);
    if (woken && !awake) the_flash_has_time_to_wake : assert (flash_cs_n);

    a_watched_byte_arrives : cover (dma.write && due_address == watched_address && watched_byte == 8'h5a);
    a_segment_is_accepted : cover (was_wanted && !wanted);
  end

  `include "flash/lemmas.svh"
endmodule
