// This names what every bench of the engine's step needs.

localparam WIDTH = 640, H_TOTAL = 800, HEIGHT = 480, V_TOTAL = 525;

`include "engine/ports.svh"

wire go = dut.step.start, busy = dut.step.busy, moving = dut.step.moving;
Slot slot;
Edit edit;
AnimEdit anim_edit;
assign {slot, edit} = {dut.step.world.port_slot, dut.step.world.port_edit};
assign anim_edit = `OR_ZERO(dut.step.world.port_anim_edit);

// A spare bit is a register bit that the exporter takes to be always 0. The exporter leaves out any logic
// that only such a bit would need, so none may ever be set.
always @* no_register_needs_a_spare_bit : assert (!a_spare_bit_is_set);
