// This contract covers a host's access to the renderer's memories.
module assets_contract #(parameter TRUSTS = "nobody") (
    input ready,
    input AssetAccess access
);
  `TERMS(32'd0)
  `PROMISE("host", an_access_waits_for_its_turn, ready || !(access.read || access.write))
endmodule
