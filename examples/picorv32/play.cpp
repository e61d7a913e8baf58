// The whole system in Verilator, in an X11 window. The arrow keys and Z play, and Escape quits.

#include <cstdint>
#include <cstdio>
#include <vector>

#include "Vsoc.h"

#include <X11/XKBlib.h>
#include <X11/Xutil.h>

static const int WIDTH = 640, HEIGHT = 480;
static const KeySym BUTTONS[] = {XK_Up, XK_Down, XK_Left, XK_Right, XK_z};

static void tick(Vsoc &soc) {
  for (int level : {0, 1}) {
    soc.clock = level;
    soc.eval();
  }
}

static void draw_frame(Vsoc &soc, std::vector<uint32_t> &pixels) {
  while (!soc.frame_start) tick(soc);
  for (uint32_t &pixel : pixels) {
    while (!soc.visible) tick(soc);
    pixel = 17 * (soc.red << 16 | soc.green << 8 | soc.blue);
    tick(soc);
  }
}

int main() {
  Display *display = XOpenDisplay(nullptr);
  if (!display) return std::fputs("cannot open a window: DISPLAY must name an X server\n", stderr), 1;
  Window window = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, WIDTH, HEIGHT, 0, 0, 0);
  XStoreName(display, window, "Bead Run");
  XSelectInput(display, window, KeyPressMask | KeyReleaseMask);
  XkbSetDetectableAutoRepeat(display, True, nullptr);
  XMapWindow(display, window);
  std::vector<uint32_t> pixels(WIDTH * HEIGHT);
  XImage *image = XCreateImage(display, DefaultVisual(display, DefaultScreen(display)), 24, ZPixmap, 0,
                               reinterpret_cast<char *>(pixels.data()), WIDTH, HEIGHT, 32, 0);

  Vsoc soc;
  soc.reset = 1;
  for (int clock = 0; clock < 4; clock++) tick(soc);
  soc.reset = 0;
  for (unsigned held = 0;;) {
    // A tap counts even if it is over before the next frame.
    unsigned tapped = 0;
    for (XEvent event; XPending(display);) {
      XNextEvent(display, &event);
      if (event.type != KeyPress && event.type != KeyRelease) continue;
      KeySym key = XLookupKeysym(&event.xkey, 0);
      if (key == XK_Escape) return 0;
      for (unsigned button = 0; button < sizeof BUTTONS / sizeof *BUTTONS; button++) {
        if (key != BUTTONS[button]) continue;
        held = event.type == KeyPress ? held | 1u << button : held & ~(1u << button);
        tapped |= held;
      }
    }
    soc.pads = held | tapped;
    draw_frame(soc, pixels);
    XPutImage(display, window, DefaultGC(display, DefaultScreen(display)), image, 0, 0, 0, 0, WIDTH, HEIGHT);
  }
}
