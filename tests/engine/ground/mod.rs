//! Tests slopes, ladders, and the chasers and hit boxes that depend on the map.

mod chasers;
mod ladders;
mod slopes;
