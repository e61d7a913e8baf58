//! Boards and the FPGA tools.
