#!/usr/bin/env bash
# Builds the command without z3, and has it draw one scene natively and with Verilator.
set -euo pipefail
cd "$(dirname "$0")/.."

for engine in native verilator; do
  cargo run --locked --no-default-features --features speakers -- \
    sim breakout --frames 3 --engine "$engine" --png "out/$engine.png"
done
cmp out/native.png out/verilator.png
