// In each RAM that can be read and written at once, the RAM template asserts that no word is read in the
// clock that writes it. Those RAMs are the renderer's sprite lists and line buffers, and a host's event FIFO.
// These lemmas show why that holds.

localparam LIST_SIZE = SPRITES > 256 ? 256 : 1 << $clog2(SPRITES);
wire [8:0] listed = dut.sprite_renderer.evaluator.listed_q;
wire choosing = dut.sprite_renderer.evaluator.search.scanning_q;
wire fetched = dut.sprite_renderer.evaluator.search.fetched_q, offered = dut.sprite_renderer.evaluator.search.pending;
wire [INDEX_BITS:0] looked_at = choosing ? dut.sprite_renderer.evaluator.search.entry_q : SPRITES;

always @* begin
`ifdef HAS_CHECKS_LISTS
  lemma_lists_fit : assert (listed <= LIST_SIZE && dut.sprite_renderer.unread_q <= LIST_SIZE);
  // With up to 256 sprites, a list has room for the whole pool. It cannot overflow, because the evaluator
  // goes through the pool once per line.
  if (SPRITES <= 256)
    lemma_each_is_listed_once :
    assert (looked_at + choosing <= SPRITES && 10'(listed) + fetched + offered <= looked_at && (!choosing || x <= looked_at));
`endif
`ifdef HAS_HOST
  lemma_events_fit :
  assert (((dut.events.entries.added_q - dut.events.entries.taken_q) & dut.events.entries.count_mask)
      <= dut.events.entries.depth);
`endif
end
