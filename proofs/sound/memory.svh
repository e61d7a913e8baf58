// Theorem: the processor reads the word that it addresses, from the RAM or from the ROM that follows it. A write to a
// variable changes that word and no other.

function automatic [15:0] word_at(input [15:0] at);
  word_at = (at & dut.ram.rom_bit) != 0 ? dut.ram.more_words.word_at(at) : dut.ram.words.word_at(at);
endfunction

wire [20:0] address = dut.ram.address;
wire [15:0] word = dut.ram.data, written = dut.ram.write_data;
wire writes = dut.ram.write, reads = dut.ram.read && !writes;

(* anyconst *) logic [15:0] watched;
always @* chosen_word : assume (watched < WORDS);

// These say what the last read should have given, and what the watched word should now be.
logic has_read = 0, is_known = 0;
logic [15:0] due, kept;
always @(posedge clock) begin
  if (reads) {has_read, due} <= {address == watched, word_at(watched)};
  is_known <= !writes || address < VARIABLES;
  kept <= writes && address == watched ? written : word_at(watched);
end

always @* begin
  if (has_read) a_read_gives_its_word : assert (word == due);
  if (is_known) only_a_write_changes_a_word : assert (word_at(watched) == kept);
end
