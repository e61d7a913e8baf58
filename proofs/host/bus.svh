// This instantiates a hosted engine, and follows its host's accesses. The engine's own state may be anything.
//
//> the host accesses word {#address}, write = {writes}, with {#data}; the reply is {#answer}

(* anyseq *) logic reset, flash_miso;
(* anyseq *) logic [15:0] pads;
(* anyseq *) Request port_request;
Reply port_reply;
wire port_ready, irq;
dut dut (.clock, .reset, .flash_miso, .pads, .port_request, .port_ready, .port_reply, .irq);

wire [17:0] address = port_request.address;
wire [31:0] data = port_request.data, answer = port_reply.data;
wire [3:0] keep_mask = port_request.keep_mask;
wire accesses = port_request.valid && port_ready && !port_request.malformed;
wire writes = accesses && port_request.write, reads = accesses && !port_request.write;

logic [1:0] wrote = 0;
logic has_read = 0;
logic [18:0] last_address = '1;
always @(posedge clock) {wrote, has_read, last_address} <= {wrote[0], writes, reads, port_request.malformed, address};
always @* begin
  if (wrote != 0) outside_the_bus_rests_after_a_write : assume (!port_request.valid);
  if (port_request.valid && keep_mask != 0) outside_the_bus_reads_before_it_writes_a_part : assume (last_address == {1'b0, address});
end

// Tells whether the reply is to a read of this word.
function automatic logic answers(input [17:0] word);
  answers = has_read && last_address == word;
endfunction

// The engine lets the host's writes in at this moment of each frame.
wire frame_due = dut.shadow.frame_due;
