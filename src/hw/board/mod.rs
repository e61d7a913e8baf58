//! The shell that puts an engine on a board.
