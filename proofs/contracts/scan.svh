// This contract is between the detector and the step, which sends it records and starts its scans.
module scan_contract #(parameter TRUSTS = "nobody", SPRITES = 1) (
    input clock,
    input Record record,
    input Pass pass,
    input start, done, claim,
    output logic scanning, has_scanned
);
  `TERMS(32'(SPRITES))
  initial {scanning, has_scanned} = 0;
  logic was_scanning = 0;
  logic [1:0] purpose;
  always @(posedge clock) begin
    scanning <= scanning ? !done : start;
    {was_scanning, has_scanned, purpose} <= {scanning, has_scanned || scanning, pass.walls, pass.others};
  end

  `PROMISE("step", a_record_is_in_the_pool, !record.valid || record.sprite < SPRITES)
  `PROMISE("step", a_scan_is_left_alone, !scanning || !(start || record.valid))
  `PROMISE("step", a_scan_keeps_its_purpose, !(scanning && was_scanning) || {pass.walls, pass.others} == purpose)
  `PROMISE("step", only_a_second_scan_resumes, !pass.resumes || has_scanned)
  `PROMISE("detector", only_a_scan_claims_the_port, scanning || !(claim || done))
endmodule
