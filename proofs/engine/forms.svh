// Theorem: every sprite has a legal size. In an engine that is built for one scene, each sprite also has one
// of the forms (the sets of attributes) that the compiler has allowed for it.

function automatic Attributes attrs_of(input SpriteIndex sprite);
  attrs_of = dut.step.world.attrs.word_at(sprite);
endfunction

function automatic logic has_a_size(input Attributes attrs);
  has_a_size = attrs.width != 0 && attrs.height != 0;
endfunction

`ifdef HAS_HOST
function automatic logic may_be(input SpriteIndex sprite, input Attributes attrs);
  may_be = attrs.width <= LARGEST && attrs.height <= LARGEST
      && (has_a_size(attrs) || (attrs.width == 0 && attrs.height == 0 && attrs.absent));
endfunction
`else
function automatic logic may_be(input SpriteIndex sprite, input Attributes attrs);
  Attributes form;
  may_be = sprite >= SPRITES;
  for (int number = 0; number < FORMS; number++) begin
    form = form_of({8'(number), sprite});
    form.absent = attrs.absent;
    if (!KEEPS_LOOKS) {form.fill, form.flip_x, form.flip_y} = 0;
    if (MIRRORED) form.flip_x = attrs.flip_x;
    if (FLIPPED) form.flip_y = attrs.flip_y;
    if (HIDES) form.hidden = attrs.hidden;
    may_be = may_be || attrs == form;
  end
endfunction
`endif

// `shown` is the attributes that the world's port returns, and they belong to `shown_sprite`. They are stale
// if attributes have been written since they were read.
Attributes shown;
SpriteIndex shown_sprite;
logic has_shown = 0, is_current = 0;
assign shown = dut.step.world.port_attrs;
always @(posedge clock) begin
  is_current <= !edit.write_attrs;
  if (!edit.write_attrs) {has_shown, shown_sprite} <= {1'b1, slot.sprite};
end
function automatic logic shows(input SpriteIndex sprite);
  shows = is_current && shown_sprite == sprite;
endfunction

(* anyconst *) SpriteIndex watched;
Attributes its;
assign its = attrs_of(watched);
held_a_clock_ago current_sprite (clock, may_be(slot.sprite, attrs_of(slot.sprite)));
sprite_contract #(.TRUSTS("nobody"), .LARGEST(LARGEST)) sprite (watched < SPRITES, its);

Slot copied_slot;
assign copied_slot = dut.sprite_dma.was_cursor_q;
always @* begin
`ifdef HAS_PROGRAM
  // The compiler lists every form that a spawn can copy into each slot.
  if (edit.write_attrs && dut.spawner.progress_q != 0)
    outside_known_forms : assume (slot.sprite < SPRITES && may_be(slot.sprite, edit.attrs));
`endif
  lemma_forms : assert (may_be(watched, its));
  lemma_shown : assert (has_shown ? may_be(shown_sprite, shown) : !is_current && !busy && !booting);
  if (is_current) lemma_current : assert (shown == attrs_of(shown_sprite));
  if (dut.sprite_dma.was_reading_q || copied_slot.vertical)
    lemma_copied :
    assert (dut.sprite_dma.was_reading_q && shows(copied_slot.sprite) && {copied_slot.sprite, copied_slot.vertical} + 15'd1 == copied);
  else if (sprite_dma_reads) lemma_first_copied : assert (copied == 0);
  if (round != dut.motion_fsm.State_Idle) lemma_mover_in_pool : assert (mover < SPRITES);
  if (round == dut.motion_fsm.State_Idle || round == dut.motion_fsm.State_Done) lemma_x_first : assert (!on_y);
  else if (round != dut.motion_fsm.State_ReadAcross) lemma_mover_shown : assert (shows(mover));
end

`ifdef HAS_HOST
// A word that a host writes is sanitised, and then waits in the shadow registers' RAM.
function automatic logic is_clean(input [1:0] word, input ShadowWord shadow);
  Attributes attrs;
  logic [7:0] vx, vy;
  {vx, vy} = {8'(shadow.value >> dut.word_update.vx_at), 8'(shadow.value >> dut.word_update.vy_at)};
  attrs = 0;
  {attrs.width, attrs.height} = {7'(shadow.value >> dut.word_update.width_at), 7'(shadow.value >> dut.word_update.height_at)};
  attrs.absent = 1;
  is_clean = shadow.dirty == 0 || (word == dut.word_update.shape_word ? may_be(0, attrs)
      : word != dut.word_update.velocity_word || (!(shadow.dirty[0] && vx == 8'h80) && !(shadow.dirty[1] && vy == 8'h80)));
endfunction
(* anyconst *) logic [INDEX_BITS+1:0] any_word;
wire [INDEX_BITS+3:0] reconciled = dut.sprites.sync.count_q;
held_a_clock_ago current_word (clock, is_clean(reconciled[3:2], dut.sprites.words.word_at(reconciled / 4)));
always @* begin
  lemma_clean_words : assert (is_clean(any_word[1:0], dut.sprites.words.word_at(any_word)));
  if (reconciled[1:0] != 0)
    lemma_clean_word :
    assert (is_clean(reconciled[3:2], dut.sprites.sync.shadow) && dut.sprites.sync.shadow == dut.sprites.words.word_at(reconciled / 4));
  if (!has_shown) lemma_host_waits : assert (!dut.sprites.sync.running_q && !dut.sprites.sync.finished_q);
end
`endif
