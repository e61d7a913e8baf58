// This is an HDMI receiver. It tells the periods apart by their symbols, and says how each may end.

wire [9:0] blue = symbols.blue, green = symbols.green, red = symbols.red;

// These two decoders give the bits that a symbol stands for, under a top bit that is high if it is of their kind.
function automatic [2:0] control(input [9:0] symbol);
  case (symbol)
    10'b1101010100: control = 3'b1_00;
    10'b0010101011: control = 3'b1_01;
    10'b0101010100: control = 3'b1_10;
    10'b1010101011: control = 3'b1_11;
    default: control = 0;
  endcase
endfunction

function automatic [4:0] terc4(input [9:0] symbol);
  case (symbol)
    10'b1010011100: terc4 = 5'b1_0000;
    10'b1001100011: terc4 = 5'b1_0001;
    10'b1011100100: terc4 = 5'b1_0010;
    10'b1011100010: terc4 = 5'b1_0011;
    10'b0101110001: terc4 = 5'b1_0100;
    10'b0100011110: terc4 = 5'b1_0101;
    10'b0110001110: terc4 = 5'b1_0110;
    10'b0100111100: terc4 = 5'b1_0111;
    10'b1011001100: terc4 = 5'b1_1000;
    10'b0100111001: terc4 = 5'b1_1001;
    10'b0110011100: terc4 = 5'b1_1010;
    10'b1011000110: terc4 = 5'b1_1011;
    10'b1010001110: terc4 = 5'b1_1100;
    10'b1001110001: terc4 = 5'b1_1101;
    10'b0101100011: terc4 = 5'b1_1110;
    10'b1011000011: terc4 = 5'b1_1111;
    default: terc4 = 0;
  endcase
endfunction

function automatic [7:0] pixel(input [9:0] symbol);
  logic [7:0] upright;
  upright = symbol[9] ? ~symbol[7:0] : symbol[7:0];
  pixel = {upright[7:1] ^ upright[6:0] ^ {7{!symbol[8]}}, upright[0]};
endfunction

wire [2:0] blue_control = control(blue), green_control = control(green), red_control = control(red);
wire [4:0] blue_terc4 = terc4(blue), green_terc4 = terc4(green), red_terc4 = terc4(red);
wire [1:0] syncs = blue_control[2] ? blue_control[1:0] : blue_terc4[1:0];

localparam CONTROL = 0, VIDEO_PREAMBLE = 1, VIDEO_GUARD = 2, PIXELS = 3;
localparam ISLAND_PREAMBLE = 4, LEADING_GUARD = 5, PACKET = 6, TRAILING_GUARD = 7, NONSENSE = 8;
localparam GUARD = 10'b0100110011, VIDEO_GUARD_OUTER = 10'b1011001100;

// `length` counts the clocks of the last period, up to 32. The receiver starts in a long control period.
logic [3:0] last_period = CONTROL;
logic [5:0] length = 32;

// Pixels can look like any other symbols but control symbols, so only those end them.
logic [3:0] period;
always @*
  if (blue_control[2])
    case ({green_control, red_control})
      6'b1_00_1_00: period = CONTROL;
      6'b1_01_1_00: period = VIDEO_PREAMBLE;
      6'b1_01_1_01: period = ISLAND_PREAMBLE;
      default: period = NONSENSE;
    endcase
  else if (last_period == PIXELS || (last_period == VIDEO_GUARD && length == 2)) period = PIXELS;
  else if ({blue, green, red} == {VIDEO_GUARD_OUTER, GUARD, VIDEO_GUARD_OUTER}) period = VIDEO_GUARD;
  else if (blue_terc4[4:2] == 3'b111 && green == GUARD && red == GUARD)
    period = last_period == PACKET || last_period == TRAILING_GUARD ? TRAILING_GUARD : LEADING_GUARD;
  else if (blue_terc4[4] && green_terc4[4] && red_terc4[4]) period = PACKET;
  else period = NONSENSE;

always @(posedge clock)
  if (filled[4]) begin
    last_period <= period;
    length <= period != last_period ? 1 : length + (length < 32);
  end

// A control period lasts at least 12 clocks, of which the last 8 are a preamble.
logic may_end;
logic [5:0] longest;
always @*
  case (last_period)
    CONTROL: {longest, may_end} = {6'd63, length >= 4 && (period == VIDEO_PREAMBLE || period == ISLAND_PREAMBLE)};
    VIDEO_PREAMBLE: {longest, may_end} = {6'd8, length == 8 && period == VIDEO_GUARD};
    VIDEO_GUARD: {longest, may_end} = {6'd2, length == 2 && period == PIXELS};
    PIXELS: {longest, may_end} = {6'd63, period == CONTROL};
    ISLAND_PREAMBLE: {longest, may_end} = {6'd8, length == 8 && period == LEADING_GUARD};
    LEADING_GUARD: {longest, may_end} = {6'd2, length == 2 && period == PACKET};
    PACKET: {longest, may_end} = {6'd32, length == 32 && period == TRAILING_GUARD};
    TRAILING_GUARD: {longest, may_end} = {6'd2, length == 2 && period == CONTROL};
    default: {longest, may_end} = 0;
  endcase
