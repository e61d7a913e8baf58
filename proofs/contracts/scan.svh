// The detector, and the step that gives it records and starts its scans.
module scan_contract #(parameter TRUSTS = "nobody", SPRITES = 1) (
    input clock,
    input Record record,
    input start, resumes, done, claim,
    output logic scanning, has_scanned
);
  initial {scanning, has_scanned} = 0;
  always @(posedge clock) begin
    scanning <= scanning ? !done : start;
    has_scanned <= has_scanned || scanning;
  end

  `PROMISE("step", a_record_is_of_the_cast, !record.valid || record.sprite < SPRITES)
  `PROMISE("step", a_scan_is_left_alone, !scanning || !(start || record.valid))
  `PROMISE("step", only_a_second_scan_resumes, !resumes || has_scanned)
  `PROMISE("detector", only_a_scan_claims_the_port, scanning || !(claim || done))
endmodule
