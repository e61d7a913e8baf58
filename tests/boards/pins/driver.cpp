// Runs the module `board` from power-on. For each byte of button levels on standard input, it
// runs a batch of half clocks, and writes the probed pins after each to standard output.
#include <array>
#include <cstdint>
#include <cstdio>

#include "Vboard.h"

int main() {
  Vboard board;
  std::array<uint32_t, BATCH> samples;
  for (int buttons; (buttons = std::getchar()) != EOF;) {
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
