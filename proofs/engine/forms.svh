// Theorem: every sprite has a legal size. In a scene's own engine, it has one of the forms that the
// layout has allowed for.

function automatic Traits traits_of(input SpriteIndex sprite);
  traits_of = dut.step.world.traits.word_at(sprite);
endfunction

function automatic logic has_a_size(input Traits traits);
  has_a_size = traits.width != 0 && traits.height != 0;
endfunction

`ifdef HAS_HOST
function automatic logic may_be(input SpriteIndex sprite, input Traits traits);
  may_be = traits.width <= LARGEST && traits.height <= LARGEST
      && (has_a_size(traits) || (traits.width == 0 && traits.height == 0 && traits.absent));
endfunction
`else
function automatic logic may_be(input SpriteIndex sprite, input Traits traits);
  Traits form;
  may_be = sprite >= SPRITES;
  for (int number = 0; number < FORMS; number++) begin
    form = form_of({8'(number), sprite});
    form.absent = traits.absent;
    if (!KEEPS_LOOKS) {form.fill, form.flip_x, form.flip_y} = 0;
    if (MIRRORED) form.flip_x = traits.flip_x;
    may_be = may_be || traits == form;
  end
endfunction
`endif

// The traits that the world shows are those of this sprite. They are stale if a write came between.
Traits shown;
SpriteIndex shown_sprite;
logic has_shown = 0, is_current = 0;
assign shown = dut.step.world.port_traits;
always @(posedge clock) begin
  is_current <= !edit.write_traits;
  if (!edit.write_traits) {has_shown, shown_sprite} <= {1'b1, slot.sprite};
end
function automatic logic shows(input SpriteIndex sprite);
  shows = is_current && shown_sprite == sprite;
endfunction

(* anyconst *) SpriteIndex watched;
Traits its;
assign its = traits_of(watched);
held_a_clock_ago sprite_in_hand (clock, may_be(slot.sprite, traits_of(slot.sprite)));
sprite_contract #(.TRUSTS("nobody"), .LARGEST(LARGEST)) sprite (watched < SPRITES, its);

Slot copied_slot;
assign copied_slot = dut.copier.was_cursor_q;
always @* begin
`ifdef HAS_PROGRAM
  // The compiler lists what each slot can be remade as.
  if (edit.write_traits && dut.remaker.progress_q != 0)
    outside_known_forms : assume (slot.sprite < SPRITES && may_be(slot.sprite, edit.traits));
`endif
  lemma_forms : assert (may_be(watched, its));
  lemma_shown : assert (has_shown ? may_be(shown_sprite, shown) : !is_current && !busy);
  if (is_current) lemma_current : assert (shown == traits_of(shown_sprite));
  if (dut.copier.was_reading_q || copied_slot.vertical)
    lemma_copied :
    assert (dut.copier.was_reading_q && shows(copied_slot.sprite) && {copied_slot.sprite, copied_slot.vertical} + 14'd1 == copied);
  else if (copier_reads) lemma_first_copied : assert (copied == 0);
  if (round != dut.rounds.Round_Idle) lemma_mover_in_cast : assert (mover < SPRITES);
  if (round == dut.rounds.Round_Idle || round == dut.rounds.Round_Done) lemma_x_first : assert (!on_y);
  else if (round != dut.rounds.Round_ReadAcross) lemma_mover_shown : assert (shows(mover));
end

`ifdef HAS_HOST
// What a host writes is cleaned, and then waits in a memory of its own.
function automatic logic is_clean(input [1:0] word, input Staged staged);
  Traits traits;
  logic [7:0] vx, vy;
  {vx, vy} = {8'(staged.value >> dut.sanitizer.vx_at), 8'(staged.value >> dut.sanitizer.vy_at)};
  traits = 0;
  {traits.width, traits.height} = {7'(staged.value >> dut.sanitizer.width_at), 7'(staged.value >> dut.sanitizer.height_at)};
  traits.absent = 1;
  is_clean = staged.dirty == 0 || (word == dut.sanitizer.shape_word ? may_be(0, traits)
      : word != dut.sanitizer.velocity_word || (!(staged.dirty[0] && vx == 8'h80) && !(staged.dirty[1] && vy == 8'h80)));
endfunction
(* anyconst *) logic [INDEX_BITS+1:0] any_word;
wire [INDEX_BITS+3:0] reconciled = dut.sprites.pass.count_q;
held_a_clock_ago word_in_hand (clock, is_clean(reconciled[3:2], dut.sprites.words.word_at(reconciled / 4)));
always @* begin
  lemma_clean_words : assert (is_clean(any_word[1:0], dut.sprites.words.word_at(any_word)));
  if (reconciled[1:0] != 0)
    lemma_clean_word :
    assert (is_clean(reconciled[3:2], dut.sprites.pass.staged) && dut.sprites.pass.staged == dut.sprites.words.word_at(reconciled / 4));
  if (!has_shown) lemma_host_waits : assert (!dut.sprites.pass.running_q && !dut.sprites.pass.finished_q);
end
`endif
