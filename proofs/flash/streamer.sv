// Theorem: the streamer never gets in the way of a save or a load, and the sound processor always learns if one has
// got in the way of its read.
//
// The flash sees the rule unit's lines as they are, from two clocks after it selects the chip. The chip is
// deselected between any two masters' commands. There are no assumptions: any master may do anything at any time.
//
//! induction 3
//> the processor wants the flash: {is_wanted}; it has it: {has_flash}; another may have used it: {was_disturbed}
`include "bundles.svh"
module bench (
    input clock,
    input StreamRequest request,
    input FlashLines saving,
    input data, may_load
);
  `include "circuit.svh"

  StreamStatus status;
  FlashLines lines;
  dut dut (.*);

  wire has_flash = dut.selected_q;
  wire save_has_flash = lines.selects && !has_flash;
  logic [1:0] was_saving = 0;
  logic had_flash = 0, save_had_flash = 0, was_loading = 0, is_wanted = 0, was_disturbed = 0;
  logic [4:0] clocks = 0;
  always @(posedge clock) begin
    {was_saving, was_loading} <= {was_saving[0], saving.selects, may_load};
    {had_flash, save_had_flash} <= {has_flash, save_has_flash};
    was_disturbed <= saving.selects || may_load || (was_disturbed && !request.begins);
    // A read that begins again does not count what it asked for before.
    if (request.releases || (request.begins && status.was_interrupted)) is_wanted <= 0;
    else if (request.selects) is_wanted <= 1;
    clocks <= !request.exchanges || request.advances ? 0 : clocks + (clocks < 16);
  end

  always @* begin
    if (saving.selects && was_saving == 2'b11) a_save_has_the_lines : assert (lines == saving);
    if (save_has_flash) nothing_else_selects_the_chip : assert (saving.selects);
    if (was_loading) a_load_has_the_lines : assert (!has_flash);
    the_chip_is_deselected_between_masters : assert (!(had_flash && save_has_flash) && !(save_had_flash && has_flash));
    if (was_disturbed) the_processor_is_told : assert (status.was_interrupted);
    if (!status.was_interrupted) an_undisturbed_read_has_the_chip : assert (has_flash == is_wanted);
    if (has_flash) its_bits_are_on_the_lines : assert (lines.selects && lines.mosi == data && lines.sck == status.shifts);
    a_byte_is_eight_pulses : assert (clocks <= 16 && status.shifts == clocks[0] && status.has_exchanged == (clocks == 16));

    lemma_state : assert (dut.was_saving_q == was_saving && dut.clocks_q == clocks && !(has_flash && status.was_interrupted));

    a_byte_is_read : cover (has_flash && status.has_exchanged);
    a_save_cuts_a_read_short : cover (had_flash && was_saving == 2'b01);
  end
endmodule
