// Theorem: each instruction does what the `cartridge` crate's `music.rs` says. One that uses memory takes two clocks, and
// any other takes one, unless it waits. Storing a command holds the processor for a clock.

localparam LOAD = 0, FETCH = 1, TAKE_COMMAND = 2, ADD = 3, AND = 4, MIX = 5, CLEAR_COMMAND = 6, STORE = 7;
localparam JUMP = 8, IF_ZERO = 9, IF_NEGATIVE = 10, UNLESS_NEGATIVE = 11, UNLESS_TURN = 12, NEXT_PART = 13, IF_INTERRUPTED = 14, CONTROL = 15;

typedef struct packed {logic exchange, release_flash, select_flash, begin_read, rotate, preset, set_page, set_part, first_part, await_line;} Controls;

// While `is_decoding`, `word` is an instruction. Otherwise it is the operand of `pending`. The processor starts as if it
// had just stored a word.
logic is_decoding = 0, entered_an_eighth = 0;
logic [3:0] pending = STORE;
logic [10:0] next_at = ENTRY;
logic [15:0] accumulator = 0;
logic [5:0] part = 0, page = 0;
logic [4:0] exchange_clocks = 0;

wire [3:0] op = word[15:12];
wire [10:0] named = (word[10:0] + (word[11] ? part : 6'd0)) % DIRECT_WORDS;
wire [20:0] fetched = {page, accumulator[14:0]} % ALL_WORDS, its_command = {part, !bank};
wire [15:0] sum = accumulator + word;
Controls controls;
StreamStatus flash_status;
StreamRequest flash_request;
assign controls = is_decoding && op == CONTROL ? word[9:0] & CONTROLS : 0;
assign {flash_status, flash_request} = {dut.sequencer.flash_status, dut.sequencer.flash_request};

wire is_mixing = !is_decoding && pending == MIX;
wire goes_on = !is_commanded && !(controls.await_line && !line_is_due) && !(controls.exchange && exchange_clocks < 16) && !(is_mixing && dut.mixer.busy);
assign {begins_line, ends_turn} = {goes_on && controls.await_line, goes_on && controls.first_part};

logic jumps;
logic [20:0] wanted;
always @* begin
  case (op)
    JUMP: jumps = 1;
    IF_ZERO: jumps = accumulator == 0;
    IF_NEGATIVE: jumps = $signed(accumulator) < 0;
    UNLESS_NEGATIVE: jumps = $signed(accumulator) >= 0;
    UNLESS_TURN: jumps = !has_turn;
    NEXT_PART: jumps = part != LAST_TUNE_PART;
    IF_INTERRUPTED: jumps = flash_status.was_interrupted;
    default: jumps = 0;
  endcase
  wanted = next_at;
  if (is_decoding)
    case (op)
      FETCH: wanted = fetched;
      TAKE_COMMAND, CLEAR_COMMAND: wanted = its_command;
      LOAD, ADD, AND, MIX, STORE: wanted = named;
      default: if (jumps) wanted = named;
    endcase
end
wire uses_memory = is_decoding && op < JUMP;
wire is_loading = !is_decoding && pending <= TAKE_COMMAND;

always @(posedge clock) begin
  exchange_clocks <= !controls.exchange || goes_on ? 0 : exchange_clocks + (exchange_clocks < 16);
  if (exchange_clocks[0]) accumulator <= {accumulator[14:0], miso};
  if (goes_on) begin
    {is_decoding, pending} <= {!uses_memory, op};
    if (!uses_memory) next_at <= (wanted + 1) % DIRECT_WORDS;
    if (!is_decoding)
      case (pending)
        LOAD, FETCH, TAKE_COMMAND: {accumulator, entered_an_eighth} <= {word, 1'b0};
        ADD: {accumulator, entered_an_eighth} <= {sum, sum[15:13] != word[15:13]};
        AND: accumulator <= accumulator & word;
        MIX: accumulator[15] <= dut.mixer.top_of_phase;
      endcase
    if (controls.rotate) accumulator <= {accumulator[14:0], accumulator[15]};
    if (is_decoding && op == NEXT_PART) part <= (part + 1) % PART_NUMBERS;
    if (controls.set_part) part <= accumulator[0];
    if (controls.first_part) part <= 0;
    if (controls.await_line) part <= turn;
    if (is_decoding && op == FETCH) page <= 0;
    if (controls.set_page) page <= accumulator[5:0];
  end
end

wire stores = is_decoding && (op == STORE || op == CLEAR_COMMAND);
always @* begin
  if (!is_commanded) begin
    it_uses_the_memory_as_it_should : assert ({reads, writes} == {goes_on && !stores, stores});
    if (goes_on) it_addresses_the_right_word : assert (address == wanted);
    if (stores && op == STORE) the_accumulator_is_stored : assert (written == accumulator);
    if (stores && op == CLEAR_COMMAND) a_command_is_cleared : assert (!written[0] && !written[15]);
  end
  if (!is_loading) the_accumulator_is_right : assert (dut.sequencer.accumulator == accumulator);
  the_mixer_is_told : assert ({dut.mixer.start, dut.mixer.presets, dut.mixer.begins_line} == {goes_on && is_mixing, controls.preset, begins_line});
  if (is_mixing || controls.preset) the_mixer_gets_the_phase : assert (dut.mixer.phase == accumulator);
  if (is_mixing) the_mixer_gets_the_voice : assert (dut.mixer.voice == word && `IS(dut.mixer.enters_eighth, entered_an_eighth));
  if (dut.sequencer.flash_request.is_kept)
    the_flash_is_told : assert (flash_request[3:0] == {controls.exchange, controls.release_flash, controls.select_flash, controls.begin_read});

  lemma_control :
  assert (dut.sequencer.decoding_q == is_decoding && (is_decoding || pending < JUMP) && dut.sequencer.adds_q == (!is_decoding && pending <= ADD)
          && dut.sequencer.ands_q == (!is_decoding && pending == AND) && dut.sequencer.awaits_mixer_q == is_mixing);
  lemma_registers :
  assert ((dut.sequencer.counter_q ^ ENTRY) == next_at && next_at < DIRECT_WORDS && `IS(dut.sequencer.part_q, part) && part < PART_NUMBERS
          && `IS(dut.sequencer.page_q, page) && `IS(dut.sequencer.has_entered_eighth_q, entered_an_eighth));
  if (is_loading) lemma_cleared : assert (dut.sequencer.accumulator == 0);
  lemma_exchange : assert (`IS(dut.streamer.clocks_q, exchange_clocks) && exchange_clocks <= (controls.exchange ? 16 : 0));

  a_voice_is_mixed : cover (goes_on && is_mixing);
  a_jump_is_taken : cover (goes_on && is_decoding && jumps);
end
