// Theorem: a sprite's register reads back what the host wrote to it, made legal. The world is sent each half that was
// written once, in the next frame that is not held, and is sent nothing else. Any other half takes the world's value.
//
// The solver picks one word of one sprite: POSITION, VELOCITY, SHAPE or IMAGE. PLACE is another view of the first.
//
//! induction 4
//> word {word} of sprite {sprite} is {#value}, and the halves {unsent} are unsent
`include "bundles.svh"
module bench (input clock);
  `include "circuit.svh"
  `include "host/bus.svh"

  (* anyconst *) SpriteIndex sprite;
  (* anyconst *) logic [1:0] word;
  always @* chosen_sprite : assume (sprite < SPRITES);
  wire [17:0] own_address = POSITION + {sprite, word}, place_address = PLACE + sprite;
  wire as_place = address == place_address && word == 0;

  // `far` has the bits of a position's two axes that POSITION has no room for.
  logic [31:0] value;
  logic [9:0] far;
  logic [1:0] unsent;
  wire [31:0] place = {1'b0, far[9:5], value[29:20], 1'b0, far[4:0], value[13:4]};

  function automatic [6:0] size(input [6:0] asked);
    size = asked > 64 ? 64 : asked;
  endfunction
  function automatic [15:0] speed(input [7:0] asked);
    speed = asked == 128 ? 129 : asked;
  endfunction
  logic [31:0] merged, legal;
  wire [1:0] touched = {keep_mask[3:2] != 3, keep_mask[1:0] != 3};
  always @* begin
    for (int part = 0; part < 4; part++) merged[8*part+:8] = !keep_mask[part] ? data[8*part+:8] : as_place ? place[8*part+:8] : value[8*part+:8];
    case (word)
      0: legal = !as_place ? merged & 32'h3fff_3fff : {2'd0, merged[25:16], touched[1] ? 4'd0 : value[19:16], 2'd0, merged[9:0], touched[0] ? 4'd0 : value[3:0]};
      1: legal = {speed(merged[23:16]), speed(merged[7:0])};
      2: legal = merged & writable_bits(2) & ~32'h7f7f | (merged[6:0] != 0 && merged[14:8] != 0 ? {size(merged[14:8]), 1'b0, size(merged[6:0])} : 0);
      3: legal = merged & writable_bits(3);
    endcase
  end

  `include "host/sprite_words.svh"

  // In its turn, the word's X is read from the world and then written, and then its Y.
  wire syncing = dut.shadow.sprites.busy;
  wire [16:0] count = dut.shadow.sprites.sync.count_q;
  wire has_its_turn = syncing && count / 4 == {sprite, word}, on_y = count[1];
  wire is_unsent = word < 2 ? unsent[on_y] : unsent != 0, is_refreshed = !is_unsent && (word < 2 || RULES);
  wire [20:0] half = is_refreshed ? half_of_the_world(on_y) : on_y ? {far[9:5], value[31:16]} : {far[4:0], value[15:0]};
  logic [20:0] x_half;
  logic is_held, has_begun = 0;
  logic [63:0] old_views;
  ShadowWord stored;
  assign stored = dut.shadow.sprites.words.word_at({sprite, word});
  always @(posedge clock) begin
    {has_begun, old_views} <= {1'b1, place, value};
    if (!syncing) is_held <= dut.shadow.hold;
    if (writes && (address == own_address || as_place)) begin
      {value, unsent} <= {legal, unsent | touched};
      if (touched[0]) far[4:0] <= as_place ? merged[14:10] & (WRAP_SIZE - 1) >> 10 : 0;
      if (touched[1]) far[9:5] <= as_place ? merged[30:26] & (WRAP_SIZE - 1) >> 10 : 0;
    end
    if (has_its_turn && count[1:0] == 1) x_half <= half;
    if (has_its_turn && count[1:0] == 3) {far, value, unsent} <= {half[20:16], x_half[20:16], half[15:0], x_half[15:0], is_held ? unsent : 2'd0};
  end

  wire [3:0] edits = {anim_edit.write, edit.write_attrs, edit.write_motion, edit.write_position};
  always @* begin
    if (!has_begun) chosen_to_start_as_stored : assume ({far, unsent, value} == stored && unsent == 0);
    // engine/memories.sv shows that the world holds only what a host or the scene can put there.
    if (has_its_turn) outside_the_world_holds_legal_sprites : assume (dut.shadow.sprites.words.word_at.can_hold({half[20:16], 7'd0, on_y ? {half[15:0], 16'd0} : 32'(half[15:0])}));

    if (answers(own_address)) a_word_reads_back : assert (answer == old_views[31:0]);
    if (answers(place_address) && word == 0) a_place_reads_back : assert (answer == old_views[63:32]);
    if (has_its_turn) its_own_slot_is_addressed : assert (dut.shadow.world_claim && slot.sprite == sprite && slot.vertical == on_y && !slot.at_start);
    if (slot.sprite == sprite) only_the_hosts_write_is_sent : assert (edits[word] == (has_its_turn && count[0] && is_unsent && !is_held));
    if (has_its_turn && edits[word]) the_written_value_is_sent : assert (is_sent_as_written(on_y));
    if (dut.shadow.sprites.done && !is_held) no_write_is_left_behind : assert (unsent == 0);
    if (unsent != 0 && !syncing) an_unsent_word_is_pending : assert (dut.shadow.pending);
    a_write_is_sent : cover (has_its_turn && edits[word]);

    lemma_stored : assert ({far, unsent, value} == stored);
    if (syncing) lemma_pass : assert (count < 16 * SPRITES && dut.shadow.sprites.sync.held_q == is_held && !dut.shadow.sprites.done);
    else lemma_rest : assert (count == 0);
    if (syncing && !is_held && count / 4 > {sprite, word}) lemma_sent : assert (unsent == 0);
    if (unsent != 0 && (!syncing || is_held)) lemma_pending : assert (dut.shadow.sprites.any_dirty_q);
  end
endmodule
