// Runs the module `board` from power-on. For each word of button levels on standard input, it
// runs a batch of half clocks, and writes the probed pins after each to standard output.
#include <array>
#include <cstdint>
#include <cstdio>

#include "Vboard.h"

int main() {
  Vboard board;
  std::array<uint32_t, BATCH> samples;
  for (uint32_t buttons; std::fread(&buttons, sizeof buttons, 1, stdin) == 1;) {
    board.buttons = buttons;
    for (size_t half = 0; half < samples.size(); half++) {
      board.oscillator = half % 2;
      board.eval();
      samples[half] = board.probes;
    }
    std::fwrite(samples.data(), sizeof samples[0], samples.size(), stdout);
    std::fflush(stdout);
  }
}
