// The walker that is at work: the mover's, or the pusher's. Its box has the traits that the world shows.

typedef struct packed {
  logic [2:0] state;
  Arrival arrival;
  Coordinate lead;
  logic vertical;
} Walk;
Walk trip;
Arrival arrival;
Reading meeting;
assign arrival = trip.arrival;
always @* begin
  trip = {travel, dut.motion.terrain.arrival, dut.motion.terrain.walker.lead_q, on_y};
`ifdef HAS_PUSHES
  if (push != 0) trip = {shove, dut.pusher.terrain.arrival, dut.pusher.terrain.walker.lead_q, meeting.vertical};
`endif
end

wire on_a_trip = trip.state != dut.motion.terrain.walker.Travel_Idle;
wire peering = trip.state == dut.motion.terrain.walker.Travel_Look;
wire deciding = trip.state == dut.motion.terrain.walker.Travel_Decide;
wire checking_tiles = trip.state == dut.motion.terrain.walker.Travel_CheckTiles;
`ifdef HAS_PUSHES
wire backward = arrival.shortfall == 0 && push != 0 ? dut.shares.backward : arrival.shortfall[7];
`else
wire backward = arrival.shortfall[7];
`endif
wire [7:0] to_go = backward ? -arrival.shortfall : arrival.shortfall;
wire [6:0] length = trip.vertical ? shown.height : shown.width, breadth = trip.vertical ? shown.width : shown.height;
// The row or column of pixels that the box would enter next.
Pixel here, next_pixels;
assign here = arrival.position;
assign next_pixels = backward ? here - 1 : here + length;
always @* if (deciding || checking_tiles) lemma_lead : assert (to_go != 0 && trip.lead == next_pixels);

`ifdef HAS_WALL_SIZE
localparam CELL = WALL_SIZE;
typedef struct packed {
  logic [1:0] state;
  Coordinate cursor, last;
} Check;
Check movers_check, pushers_check, check;
assign movers_check =
    {dut.motion.terrain.walker.tiles.state_q, dut.motion.terrain.walker.tiles.cursor_q, dut.motion.terrain.walker.tiles.last_q};
`ifdef HAS_PUSHES
assign pushers_check =
    {dut.pusher.terrain.walker.tiles.state_q, dut.pusher.terrain.walker.tiles.cursor_q, dut.pusher.terrain.walker.tiles.last_q};
`else
assign pushers_check = 0;
`endif
assign check = push != 0 ? pushers_check : movers_check;
wire asking = check.state == dut.motion.terrain.walker.tiles.Check_Read;
wire [4:0] into_cell = (backward ? ~next_pixels : next_pixels) % CELL;
always @* begin
  lemma_checks :
  assert ((movers_check.state != 0) == (travel == dut.motion.terrain.walker.Travel_CheckTiles)
          && (pushers_check.state != 0) == (shove == dut.motion.terrain.walker.Travel_CheckTiles)
          && check.state <= dut.motion.terrain.walker.tiles.Check_Judge);
  if (checking_tiles) lemma_crossing : assert (into_cell == 0);
end
`else
localparam CELL = 1;
always @* lemma_no_checks : assert (!checking_tiles);
`endif

wire [3:0] exchanged = exchange + 5 * dut.exchanger.on_y_q;
`ifdef HAS_PUSHES
assign meeting = dut.pusher.reading;
wire [1:0] turn = dut.shares.turns_q;
wire reviewing = push == dut.pusher.steps.Push_Review;
wire in_a_turn = push != 0 && push < dut.pusher.steps.Push_Review;
always @* begin
  if (in_a_turn) lemma_turn : assert (turn != 3);
  else if (push != 0) lemma_turns_taken : assert (turn != 0 && (turn != 1 || (reviewing && !dut.shares.whole_q)));
  if (push == dut.pusher.steps.Push_Launch || shove != 0) lemma_pushed_shown : assert (shows(turn[0] ? contact.b : contact.a));
end
`endif
always @* begin
  if (exchange == 0) lemma_exchange_begins_on_x : assert (!dut.exchanger.on_y_q);
  if (dut.exchanger.stores_q)
    lemma_stores : assert (exchange == dut.exchanger.Exchange_WriteA || exchange == dut.exchanger.Exchange_WriteB);
end
