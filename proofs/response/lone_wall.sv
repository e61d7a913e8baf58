// This is bench.sv in a world whose only immovable sprite is the pair's own, so that lone_wall.svh can say what a swept
// move finds. The induction spans a whole query.
//
//! induction 13
`define LONE_WALL
`include "response/bench.sv"
