// These functions say how the register map lays out the watched word, for what the world holds and for what it is sent.

Slot slot;
Edit edit;
AnimEdit anim_edit;
Position position, new_position;
MotionState motion, new_motion;
Attributes attrs, new_attrs;
AnimState anim, new_anim;
assign {slot, edit, anim_edit} = {dut.shadow.world_slot, dut.shadow.world_edit, dut.shadow.world_anim_edit};
assign {position, motion, attrs, anim} = {dut.shadow.world_position, dut.shadow.world_motion, dut.shadow.world_attrs, dut.shadow.world_anim};
assign {new_position, new_motion, new_attrs, new_anim} = {edit.position, edit.motion, edit.attrs, anim_edit.anim};

function automatic [31:0] shape_of(input Attributes it);
  shape_of = {it.fill[7:4], it.immovable, it.slides, it.flip_y, it.flip_x, it.group[3:0], it.fill[3:0], it.group[5], it.height, it.group[4], it.width};
endfunction

// Returns one half of the word, below the far bits of a position.
function automatic [20:0] half_of_the_world(input vertical);
  logic signed [10:0] sixteenths;
  sixteenths = motion.velocity >> 4;
  case (word)
    0: half_of_the_world = {position.pixel[14:10], 2'd0, position.pixel[9:0], position.fraction[7:4]};
    1: half_of_the_world = {13'd0, 8'(sixteenths < -127 ? -127 : sixteenths > 127 ? 127 : sixteenths)};
    2: half_of_the_world = {5'd0, 16'((attrs.absent ? 0 : shape_of(attrs)) >> 16 * vertical)};
    3: half_of_the_world = {5'd0, vertical ? 16'(anim.anim_id & writable_bits(3) >> 16) : anim.image};
  endcase
endfunction

function automatic logic is_sent_as_written(input vertical);
  logic [15:0] written;
  written = value >> 16 * vertical;
  case (word)
    0: is_sent_as_written = new_position == {5'(far >> 5 * vertical), written[13:0], 4'd0};
    1: is_sent_as_written = new_motion == {motion[$bits(motion)-1:VELOCITY_BITS], {3{written[7]}}, written[7:0], 4'd0};
    2: is_sent_as_written = shape_of(new_attrs) == (value & writable_bits(2)) && new_attrs.absent == (value[6:0] == 0);
    3: is_sent_as_written = {new_anim.anim_id, new_anim.tick, new_anim.image} == {12'((value & writable_bits(3)) >> 16), 8'd0, value[15:0]};
  endcase
endfunction
