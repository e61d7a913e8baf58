// A design in Verilator, with a monitor on its video and, if WISHBONE or SPI is defined, a master
// on its bus. PADS and SOUND say that it has those ports. It answers each line of standard input with one line; bench.rs is the other end.

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include "Vdesign.h"
#include "spritegate.h"

static const size_t WIDTH = 640, PIXELS = WIDTH * 480;

static Vdesign *top;
static std::string picture(3 * PIXELS, '0');
static size_t pixels_seen = PIXELS;
static unsigned long frames_seen, loud_clocks;

[[noreturn]] static void give_up(const char *why) {
  std::cerr << why << std::endl;
  std::exit(1);
}

static void tick(unsigned long clocks = 1) {
  while (clocks--) {
    top->clock = 0;
    top->eval();
    top->clock = 1;
    top->eval();
#ifdef SOUND
    loud_clocks += top->sample != 0;
#endif
    if (top->frame_start) pixels_seen = 0;
    if (!top->visible && (top->red | top->green | top->blue)) give_up("colour in blanking");
    if (!top->visible || pixels_seen == PIXELS) continue;
    const char *digits = "0123456789abcdef";
    picture[3 * pixels_seen] = digits[top->red];
    picture[3 * pixels_seen + 1] = digits[top->green];
    picture[3 * pixels_seen + 2] = digits[top->blue];
    if (++pixels_seen == PIXELS) frames_seen++;
  }
}

template <typename Condition>
static void tick_until(Condition met) {
  for (long patience = 3 * 420000; !met(); tick())
    if (--patience == 0) give_up("the design hangs");
}

#ifdef WISHBONE
static uint8_t lanes = 0xf;

static void request(bool write, uint32_t offset, uint32_t word) {
  top->wb_cyc_i = top->wb_stb_i = 1;
  top->wb_we_i = write;
  top->wb_adr_i = offset / 4;
  top->wb_sel_i = lanes;
  top->wb_dat_i = word;
}

// The strobe stays high until the clock edge after the answer, and the next request may follow
// with no gap.
static bool access(bool write, uint32_t offset, uint32_t &word) {
  request(write, offset, word);
  top->eval();
  tick_until([] { return top->wb_ack_o || top->wb_err_o; });
  if (top->wb_ack_o && top->wb_err_o) give_up("two answers at once");
  bool done = top->wb_ack_o;
  word = top->wb_dat_o;
  tick();
  if (top->wb_ack_o || top->wb_err_o) give_up("a second answer");
  top->wb_cyc_i = top->wb_stb_i = 0;
  return done;
}

static void cut_short(bool write, uint32_t offset, uint32_t word, unsigned clocks) {
  request(write, offset, word);
  tick(clocks);
  top->wb_cyc_i = top->wb_stb_i = 0;
  tick();
  if (top->wb_ack_o || top->wb_err_o) give_up("an answer to a dropped request");
}
#endif

#ifdef SPI
// At the fastest clock allowed.
static bool exchange_bit(bool bit) {
  top->spi_mosi = bit;
  tick(3);
  bool answer = top->spi_miso;
  top->spi_sck = 1;
  // Some masters sample at the rising edge, and others as late as the falling one.
  for (int clock = 0; clock < 3; clock++) {
    tick();
    if (top->spi_miso != answer) give_up("MISO changes before SCK falls");
  }
  top->spi_sck = 0;
  return answer;
}

static uint8_t exchange(void *, uint8_t byte) {
  for (int bit = 0; bit < 8; bit++) byte = byte << 1 | exchange_bit(byte & 0x80);
  return byte;
}

static void select_chip(void *, int selected) {
  top->spi_cs_n = !selected;
  tick(3);
}

static const spritegate_spi spi = {select_chip, exchange, nullptr};

static bool burst(const std::string &command, uint32_t offset, const std::vector<uint32_t> &words) {
  const std::vector<uint16_t> halves(words.begin(), words.end());
  spritegate_result result =
      command == "halves"    ? spritegate_spi_write_halves(&spi, offset, halves.data(), words.size())
      : command == "sprites" ? spritegate_spi_write_sprites(&spi, offset, words.data(), words.size())
                             : spritegate_spi_write_words(&spi, offset, words.data(), words.size());
  if (result == SPRITEGATE_NO_ANSWER) give_up("no token");
  return result == SPRITEGATE_DONE;
}

static bool access(bool write, uint32_t offset, uint32_t &word) {
  spritegate_result result =
      write ? spritegate_spi_write(&spi, offset, word) : spritegate_spi_read(&spi, offset, &word);
  if (result == SPRITEGATE_NO_ANSWER) give_up("no token");
  return result == SPRITEGATE_DONE;
}

static void cut_short(bool write, uint32_t offset, uint32_t word, unsigned bits) {
  uint64_t stream = uint64_t(write << 23 | offset) << 40 | uint64_t(word) << 8;
  select_chip(nullptr, true);
  for (; bits--; stream <<= 1) exchange_bit(stream >> 63);
  select_chip(nullptr, false);
}
#endif

static std::string obey(const std::string &command, uint32_t a, std::vector<uint32_t> rest) {
  uint32_t b = rest.size() > 0 ? rest[0] : 0, c = rest.size() > 1 ? rest[1] : 0;
  if (command == "run") {
    tick(a);
  } else if (command == "reset") {
    top->reset = 1;
    tick(4);
    top->reset = 0;
    pixels_seen = PIXELS;
  } else if (command == "line") {
    tick_until([a] { return pixels_seen == a * WIDTH + 1; });
  } else if (command == "frame") {
    tick_until([before = frames_seen] { return frames_seen != before; });
    return picture;
  } else if (command == "loud") {
    loud_clocks = 0;
    tick(a);
    return std::to_string(loud_clocks);
#ifdef PADS
  } else if (command == "pads") {
    top->pads = a;
#endif
#ifdef WISHBONE
  } else if (command == "lanes") {
    lanes = a;
#endif
#ifdef SPI
  } else if (command == "words" || command == "halves" || command == "sprites") {
    return burst(command, a, rest) ? "done" : "refused";
#endif
#if defined(WISHBONE) || defined(SPI)
  } else if (command == "read" || command == "write") {
    return access(command == "write", a, b) ? std::to_string(b) : "refused";
  } else if (command == "cut_read" || command == "cut_write") {
    cut_short(command == "cut_write", a, b, c);
  } else if (command == "irq") {
    tick(4);
    return std::to_string(top->irq);
#endif
  } else {
    give_up("unknown command");
  }
  return "";
}

int main() {
  // Whatever lacks an initial value starts as noise.
  Verilated::randReset(2);
  Verilated::randSeed(1);
  top = new Vdesign;
  top->clock = 0;
#ifdef WISHBONE
  top->wb_cyc_i = top->wb_stb_i = 0;
#endif
#ifdef SPI
  top->spi_cs_n = 1;
  top->spi_sck = 0;
#endif
#ifdef PADS
  top->pads = 0;
#endif
  obey("reset", 0, {});

  for (std::string line; std::getline(std::cin, line);) {
    std::string command;
    uint32_t a = 0;
    std::vector<uint32_t> rest;
    std::istringstream words(line);
    words >> command >> a;
    for (uint32_t word; words >> word;) rest.push_back(word);
    std::cout << obey(command, a, rest) << std::endl;
  }
}
