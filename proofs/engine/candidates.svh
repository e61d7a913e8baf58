// This counts the candidates in the broad phase's current search. The grid's promises about them are trusted
// here, and proved in pairs/.

logic [INDEX_BITS:0] candidates;
always @(posedge clock) candidates <= launching ? 0 : candidates + candidate.valid;
`ifdef HAS_GRID_SIDE
search_contract #(.TRUSTS("grid")) search (
    .subject, .offers(candidate.valid), .candidate(candidate.sprite), .count(14'(candidates + candidate.valid)), .is_counted(searching));
`endif
