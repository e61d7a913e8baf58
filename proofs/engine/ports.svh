// This instantiates a whole engine. The buttons, the flash, a host and `reset` may do anything.

(* anyseq *) logic reset, flash_miso;
(* anyseq *) logic [3:0] buttons;
(* anyseq *) logic [15:0] pads;
`ifdef HAS_HOST
(* anyseq *) Request port_request;
`endif
dut dut (
`ifdef HAS_HOST
    .port_request, .pads, .flash_miso,
`else
    .buttons,
`ifdef HAS_PADS
    .pads,
`endif
`ifdef HAS_FLASH_PINS
    .flash_miso,
`endif
`endif
    .clock, .reset
);
