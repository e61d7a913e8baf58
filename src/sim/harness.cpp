// Clocks the Verilated engine a frame at a time, and passes its ports on without interpreting them.
//
// In:  a byte for each frame: the buttons.
// Out: 16 bits of pins for each clock; then, as 64-bit words, the reports and the hits, each list
//      after its length, a hit after its clock; then overflow, led, audio, collisions and score.
#include <cstdint>
#include <cstdio>
#include <vector>

#include "Vengine.h"

static void tick(Vengine& engine) {
    engine.clock = 0;
    engine.eval();
    engine.clock = 1;
    engine.eval();
}

template <typename T> static void send(const std::vector<T>& words) {
    std::fwrite(words.data(), sizeof(T), words.size(), stdout);
}

int main() {
    Vengine engine;
    engine.reset = 1;
    tick(engine);
    engine.reset = 0;

    std::vector<uint16_t> pins(FRAME_CLOCKS);
    for (int buttons; (buttons = std::getchar()) != EOF;) {
        std::vector<uint64_t> reports, hits;
        engine.buttons = buttons;
        for (uint64_t clock = 0; clock < FRAME_CLOCKS; clock++) {
            tick(engine);
            pins[clock] = engine.blue | engine.green << 4 | engine.red << 8 | engine.hsync << 12 |
                          engine.vsync << 13 | engine.tone << 14 | engine.busy << 15;
            if (engine.report & 1) reports.push_back(engine.report);
            if (engine.hit & 1) hits.insert(hits.end(), {clock, engine.hit});
        }
        send(pins);
        send<uint64_t>({reports.size()});
        send(reports);
        send<uint64_t>({hits.size() / 2});
        send(hits);
        send<uint64_t>({engine.overflow, engine.led, engine.audio, engine.collisions, engine.score});
        std::fflush(stdout);
    }
    engine.final();
}
