// Theorem: a write to CAMERA is kept inside the world, and reads back until the engine has been sent it. Each axis that was
// written is sent once, in the next frame that is not held. The solver picks one axis.

(* anyconst *) logic vertical;
Pan pan;
Corner shown;
assign {pan, shown} = {dut.shadow.pan, dut.shadow.corner};
wire signed [15:0] asked = vertical ? data[31:16] : data[15:0];
wire signed [15:0] farthest = vertical ? TRAVEL_Y : TRAVEL_X;
wire pans = pan.write && pan.vertical == vertical;

logic is_unsent = 0;
logic [1:0] began = 0;
logic [15:0] wanted;
always @(posedge clock) begin
  began <= {began[0], frame_due && !control[0]};
  if (began[vertical]) is_unsent <= 0;
  if (writes && address == CAMERA && (vertical ? keep_mask[3:2] : keep_mask[1:0]) != 3)
    {is_unsent, wanted} <= {1'b1, 16'(asked < 0 ? 0 : asked > farthest ? farthest : asked)};
end

always @* begin
  if (answers(CAMERA)) the_camera_reads_back : assert (16'(answer >> 16 * vertical) == (is_unsent ? wanted : vertical ? shown.y : shown.x));
  if (began != 3) each_written_axis_is_sent_once : assert (pans == (is_unsent && began[vertical]) && (!pans || pan.pixel == wanted));
  // Only the host's own turn, in which the engine takes its writes, holds up an access.
  if (port_request.valid && address == CAMERA && !dut.shadow.sprites.busy && !dut.shadow.ending) the_camera_is_ready : assert (port_ready);
  if (is_unsent) an_unsent_camera_is_pending : assert (causes[5]);

  lemma_camera : assert (dut.shadow.camera.dirty_q[vertical] == is_unsent && dut.shadow.camera.panning_q == began);
  if (is_unsent) lemma_wanted : assert (15'(dut.shadow.camera.wanted_q >> 15 * vertical) == wanted);
end
