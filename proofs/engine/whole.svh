// This instantiates a whole engine. The buttons, the flash, a host and `reset` may do anything.

localparam WIDTH = 640, H_TOTAL = 800, HEIGHT = 480, V_TOTAL = 525;

(* anyseq *) logic reset, flash_miso;
(* anyseq *) logic [3:0] buttons;
(* anyseq *) logic [15:0] pads;
`ifdef HAS_HOST
(* anyseq *) Request port_request;
`endif
dut dut (
`ifdef HAS_HOST
    .port_request, .pads, .flash_miso,
`else
    .buttons,
`ifdef HAS_PADS
    .pads,
`endif
`ifdef HAS_FLASH_PINS
    .flash_miso,
`endif
`endif
    .clock, .reset
);

wire go = dut.step.start, busy = dut.step.busy, moving = dut.step.moving;
Slot slot;
Edit edit;
AnimEdit anim_edit;
assign {slot, edit} = {dut.step.world.port_slot, dut.step.world.port_edit};
assign anim_edit = `OR_ZERO(dut.step.world.port_anim_edit);

// A spare bit is a register bit that the exporter takes to be always 0. The exporter leaves out any logic
// that only such a bit would need, so none may ever be set.
always @* no_register_needs_a_spare_bit : assert (!a_spare_bit_is_set);
