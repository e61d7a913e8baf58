// Theorem: no sprite is ever inside a wall, unless it passes walls, is crushed, or its step has overflowed. No
// move takes a sprite past a solid edge.
//
// The solver picks a sprite, and either the edges or one cell of the map. If the sprite is clear of that
// obstacle when a step's moves begin, it is still clear after every move, push and rollback. The cell counts
// as a wall until the engine has read it from the map and found that it is not solid. engine/turns.svh shows
// that at all other times only the rules, the placer or a host edit the world, and engine/placing.svh that the
// placer leaves the sprite clear after them. An engine whose rules only restore sprites has no placer.
//
//! induction 3
//> sprite {watched} is at ({its_x}, {its_y}), and the step in stage {stage}
//> it must keep inside the edges: {about_edges}; else out of the cell at ({wall_column}, {wall_row})
`include "bundles.svh"
`include "common/for_all.svh"
`include "contracts/promise.svh"
`include "contracts/sprite.svh"
`include "contracts/search.svh"

module bench (input clock);
  `include "circuit.svh"
  `include "common/boxes.svh"
  `include "engine/whole.svh"
  `include "pairs/scan_states.svh"
  `include "engine/turn_lemmas.svh"
  `include "engine/forms.svh"
  `include "engine/speeds.svh"
  `include "pairs/order_lemmas.svh"
`ifdef HAS_GRID_SIDE
  `include "pairs/grid_timing.svh"
`else
  `include "pairs/all_pairs_timing.svh"
`endif
  `include "engine/candidates.svh"
  `include "engine/sweep.svh"

  function automatic Pixel position_of(input [INDEX_BITS:0] axis, input at_start);
    Position position;
    position = dut.motion_ram.positions.word_at(axis | (at_start ? dut.motion_ram.second_half : 0));
`ifdef HAS_STARTS_APART
    if (at_start) position = dut.motion_ram.starts.word_at(axis);
`endif
    position_of = position.pixel;
  endfunction
  Pixel its_x, its_y;
  assign {its_x, its_y} = {position_of({watched, 1'b0}, 0), position_of({watched, 1'b1}, 0)};

  // A level may be smaller than the world bounds, in which case `edge_change` moves the right and bottom
  // edges.
  Corner edge_change;
  assign edge_change = dut.motion.collider.map_edge_change;
  function automatic logic is_inside(input vertical, input Pixel start);
    Pixel last;
    last = (vertical ? BOTTOM_EDGE ^ edge_change.y : RIGHT_EDGE ^ edge_change.x) - 1;
    is_inside = !SOLID_EDGES || passes_edge({its.group, vertical})
        || 17'(start) + (vertical ? its.height : its.width) <= 17'(last) + 1;
  endfunction

  (* anyconst *) logic about_edges;
  (* anyconst *) CellNumber wall_column, wall_row;
  always @* chosen_cell : assume (wall_column < CELLS_ROUND && wall_row < CELLS_ROUND);
  function automatic logic is_clear(input Pixel x, input Pixel y);
    is_clear = about_edges ? is_inside(0, x) && is_inside(1, y)
        : WALL_SIZE == 0 || passes_walls({its.group, 1'b0}) || !(overlap(x, its.width, wall_column * CELL, cell_size(wall_column)) && overlap(y, its.height, wall_row * CELL, cell_size(wall_row)));
  endfunction

`ifdef HAS_WALL_SIZE
  // `query` is the running tile sweep's read of the map, and `is_solid` is the result, which comes a clock
  // later.
  MapQuery query;
  logic is_solid, asked = 0;
  always @* begin
    {query, is_solid} = {dut.motion.collider.row, dut.motion.collider.column, dut.motion.collider.sweep.map_read, dut.motion.collider.blocks};
`ifdef HAS_PUSHES
    if (push != 0)
      {query, is_solid} = {dut.position_solver.collider.row, dut.position_solver.collider.column, dut.position_solver.collider.sweep.map_read, dut.position_solver.collider.blocks};
`endif
  end
  wire names_the_wall = query.column == wall_column && query.row == wall_row;
  always @(posedge clock) asked <= query.read && names_the_wall;
  wire proves_open = !about_edges && asked && !is_solid;
`else
  wire proves_open = 0;
`endif

  wire in_motion = busy && !committing && !in_the_game;
  logic began_clear = 0;
  always @(posedge clock)
    if (dut.motion.start) began_clear <= watched < SPRITES && is_clear(its_x, its_y);
    else began_clear <= began_clear && in_motion && !proves_open;

  // A rollback writes X five clocks before Y. The position in between need not be clear, so the theorem waits
  // for the rollback to end.
  Plan plan;
`ifdef HAS_GOES_BACK
  assign plan = dut.velocity_solver.plan;
`else
  assign plan = 0;
`endif
  wire rolling_back = velocity_state != 0 && (plan.a_goes_back || plan.b_goes_back);

  always @* begin
    if (began_clear && !rolling_back) a_sprite_stays_clear : assert (is_clear(its_x, its_y));
`ifdef HAS_COLLISION_MAP
    if (query.read) the_collision_map_hears_the_question : assert (dut.collision_map.query == query);
    if (asked && dut.collision_map.rules_tile_attrs >> 10 & 1) the_sweep_hears_of_a_wall : assert (is_solid);
`endif
    a_clear_sprite_is_moved : cover (began_clear && slot.sprite == watched && edit.write_position);
  end

  `include "engine/wall_lemmas.svh"
`ifdef HAS_PLACES_ALL
  `include "engine/placing.svh"
`endif
endmodule
