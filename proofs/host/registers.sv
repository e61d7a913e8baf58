// Theorem: an access is refused exactly if the register map has no such word, or it is read only. A refused read gives 0.
// CONTROL, IRQ_ENABLE and PADS read back what was written. STATUS remembers each cause until it is cleared, and drives `irq`.
// DETECT_ONLY reaches the step at a frame boundary. The included files cover the events and the camera.
//
//! induction 3
`include "bundles.svh"
module bench (input clock);
  `include "circuit.svh"
  `include "host/bus.svh"

  logic is_there, was_allowed, has_accessed = 0;
  always @* begin
    is_there = 0;
    for (int row = 0; row < REGISTERS; row++)
      if (18'(first_word(row)) <= address && address < 19'(first_word(row) + words_of(row)) && (is_writable(row) || !port_request.write)) is_there = 1;
  end

  // From bit 0 up, STATUS has VBLANK, EVENT, EVENTS_LOST, OVERLOAD, REFUSED and PENDING.
  localparam [5:0] STICKY = 6'b011101;
  logic [3:0] control = 0;
  logic [1:0] irq_enable = 0;
  logic [5:0] status = 0;
  logic [15:0] frames = 0, pressed = 0;
  logic is_raised = 0, only_detects = 0;
  wire is_lost, is_waiting;
  wire [5:0] causes = {dut.shadow.pending, port_reply.refused, dut.system.overflow, is_lost, is_waiting, dut.shadow.go};
  wire [5:0] cleared = writes && address == STATUS && !keep_mask[0] ? data : 0;
  always @(posedge clock) begin
    {has_accessed, was_allowed} <= {port_request.valid && port_ready, is_there && !port_request.malformed};
    if (writes && address == CONTROL) control <= data;
    if (frame_due) only_detects <= control[1];
    if (writes && address == IRQ_ENABLE) irq_enable <= data;
    if (writes && address == PADS) pressed <= data >> 16;
    {status, frames, is_raised} <= {(status & STICKY & ~cleared) | causes, 16'(frames + dut.shadow.go), (status & irq_enable) != 0};
    if (reset) {control, irq_enable, status, frames, pressed, is_raised} <= 0;
  end

  always @* begin
    if (has_accessed) only_what_the_map_lacks_is_refused : assert (port_reply.refused == !was_allowed);
    if (has_accessed && !was_allowed) a_refused_access_gives_nothing : assert (answer == 0);
    if (address <= PADS) a_plain_register_never_waits : assert (port_ready);
    if (answers(ID)) it_says_what_it_is : assert (answer == 32'h5347_0001);
    if (answers(CONTROL)) control_reads_back : assert (answer == control);
    if (answers(IRQ_ENABLE)) irq_enable_reads_back : assert (answer == irq_enable);
    if (answers(STATUS)) status_remembers_its_causes : assert (answer == status);
    if (answers(FRAME)) frames_are_counted : assert (answer == frames);
    if (answers(PADS)) pads_reads_the_buttons : assert (answer == {pressed, pads | pressed});
    the_engine_hears_the_buttons : assert (`IS(dut.system.keys, pads | pressed));
    an_enabled_flag_interrupts : assert (irq == is_raised);
    hold_holds_the_writes : assert (dut.shadow.hold == control[0]);
    detect_only_begins_with_a_frame : assert (dut.system.step.moving == !only_detects);
    an_interrupt_is_cleared : cover (irq && status[1:0] == 0);

    lemma_registers :
    assert (dut.registers.control_q == control && dut.registers.irq_enable_q == irq_enable && dut.registers.status.flags_q == status
        && dut.registers.frames_q == frames && dut.io_regs.pressed_q == pressed);
  end

  `include "host/events.svh"
  `include "host/camera.svh"
endmodule
