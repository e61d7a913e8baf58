// The rule unit with any program in its ROM, and the instruction that it has in hand.
//
//> the instruction at {here} has verb {verb} and argument {argument}
//> the accumulator is {-accumulator} and the operand {-operand}, in sixteenths

(* anyseq *) logic start, publish;
(* anyseq *) logic [15:0] keys;
(* anyseq *) Place any_place;
(* anyseq *) Flight any_flight;
(* anyseq *) Traits any_traits, subject;
(* anyseq *) Delivery delivery;
(* anyseq *) Coordinate world_across;
(* anyseq *) Playhead world_playhead;
(* anyseq *) Event world_event;
(* anyseq *) Corner camera;
Place world_place;
Flight world_flight;
Traits world_traits;
Slot world_slot;
Edit world_edit;
Notice notice;
SoundOrder sound;
wire done, paused, world_claim, lost_contact;
dut dut (
    .clock, .start, .done, .publish, .keys, .subject, .delivery, .lost_contact, .ground_sort('0), .ground_busy(1'b0),
    .world_claim, .world_slot, .world_edit, .world_place, .world_across, .world_flight, .world_traits,
    .world_playhead, .world_event, .effects_notice(notice), .camera, .host_asset('0), .variable('0),
    .paused, .effects_sound(sound)
);

wire [13:0] here = notice.address;
wire ends = notice.valid;
wire signed [21:0] accumulator = notice.value, operand = dut.processor.operand;

Word instruction;
Ops op;
Sources source;
Ports port;
assign instruction = dut.processor.decoder.words.banks.word_at(here);
wire [6:0] verb = instruction.verb;
wire [13:0] argument = instruction.argument;
assign op = op_of(verb);
assign source = source_of(verb);
assign port = source.device ? 64'd1 << argument[9:4] : 0;
wire [INDEX_BITS-1:0] first_hand = dut.sprites.hands.first_q, second_hand = dut.sprites.hands.second_q;
wire [INDEX_BITS-1:0] named = argument[0] ? second_hand : first_hand;

wire [2:0] cycle = dut.processor.stride.state_q;
wire taking = cycle == dut.processor.stride.Cycle_Take;
wire multiplying = cycle == dut.processor.stride.Cycle_Multiply;
wire [4:0] clocks_left = dut.processor.multiplier.clocks_left_q;
wire begins = cycle == dut.processor.stride.Cycle_Begin;
wire in_hand = begins || taking || ends;

always @* begin
  outside_known_verb : assume (verb < VERBS);

  lemma_cycle : assert (cycle <= dut.processor.stride.Cycle_Multiply && multiplying == (clocks_left != 0) && clocks_left <= 23);
  lemma_fetched : assert (dut.processor.decoder.fetched_q == (cycle == dut.processor.stride.Cycle_Decode));
  if (in_hand)
    lemma_decoded :
    assert (dut.processor.decoder.op == op && dut.processor.decoder.source == source
        && dut.processor.decoder.port == port && dut.processor.decoder.argument == argument);
end

function automatic int nearest(input longint wanted, input int least, input int greatest);
  nearest = wanted < least ? least : wanted > greatest ? greatest : wanted;
endfunction
