// This contract covers what the renderer's tables hold for any one sprite. `render/legal.svh` says what is legal.
module tables_contract #(parameter TRUSTS = "nobody") (input is_legal);
  `TERMS(32'd0)
  `PROMISE("world", the_tables_are_legal, is_legal)
endmodule

// This contract covers the rules' edits to the renderer's map.
module repaint_contract #(parameter TRUSTS = "nobody") (input AssetAccess repaint);
  `TERMS(32'd0)
  `PROMISE("rules", a_repaint_only_writes, !repaint.read)
endmodule
