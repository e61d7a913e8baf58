// The selector's probes.

// Its verdict on the sprite that it has just tested, and the words that it has fetched.
typedef struct packed {
  logic found;
  logic [5:0] row;
  logic [4:0] clocks;
  Crown top;
  Traits shape;
} Probe;

`ifdef HAS_EIGHT_PROBES
Probe probe_0, probe_1, probe_2, probe_3, probe_4, probe_5, probe_6, probe_7;
assign probe_0 = {|dut.probes_0.flag, dut.probes_0.row, dut.probes_0.cost,
    dut.probes_0.tops.read_data, dut.probes_0.shapes.traits};
assign probe_1 = {|dut.probes_1.flag, dut.probes_1.row, dut.probes_1.cost,
    dut.probes_1.tops.read_data, dut.probes_1.shapes.traits};
assign probe_2 = {|dut.probes_2.flag, dut.probes_2.row, dut.probes_2.cost,
    dut.probes_2.tops.read_data, dut.probes_2.shapes.traits};
assign probe_3 = {|dut.probes_3.flag, dut.probes_3.row, dut.probes_3.cost,
    dut.probes_3.tops.read_data, dut.probes_3.shapes.traits};
assign probe_4 = {|dut.probes_4.flag, dut.probes_4.row, dut.probes_4.cost,
    dut.probes_4.tops.read_data, dut.probes_4.shapes.traits};
assign probe_5 = {|dut.probes_5.flag, dut.probes_5.row, dut.probes_5.cost,
    dut.probes_5.tops.read_data, dut.probes_5.shapes.traits};
assign probe_6 = {|dut.probes_6.flag, dut.probes_6.row, dut.probes_6.cost,
    dut.probes_6.tops.read_data, dut.probes_6.shapes.traits};
assign probe_7 = {|dut.probes_7.flag, dut.probes_7.row, dut.probes_7.cost,
    dut.probes_7.tops.read_data, dut.probes_7.shapes.traits};
`define EVERY_PROBE(holds) (holds(0, probe_0) && holds(1, probe_1) && holds(2, probe_2) && holds(3, probe_3) \
    && holds(4, probe_4) && holds(5, probe_5) && holds(6, probe_6) && holds(7, probe_7))
`elsif HAS_TWO_PROBES
Probe probe_0, probe_1;
assign probe_0 = {|dut.probes_0.flag, dut.probes_0.row, dut.probes_0.cost,
    dut.probes_0.tops.read_data, dut.probes_0.shapes.traits};
assign probe_1 = {|dut.probes_1.flag, dut.probes_1.row, dut.probes_1.cost,
    dut.probes_1.tops.read_data, dut.probes_1.shapes.traits};
`define EVERY_PROBE(holds) (holds(0, probe_0) && holds(1, probe_1))
`else
Probe probe_0;
assign probe_0 = {|dut.probes.flag, dut.probes.row, dut.probes.cost,
    dut.probes.tops.read_data, dut.probes.shapes.traits};
`define EVERY_PROBE(holds) (holds(0, probe_0))
`endif
