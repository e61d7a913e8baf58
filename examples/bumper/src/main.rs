//! A design of one's own, from two of Spritegate's blocks: a box that crosses the screen, and is
//! red while it overlaps a fixed one. It is simulated, then printed by rust-hdl's own generator.

use rust_hdl::prelude::*;
use spritegate::hw::{Aabb, Space, Vga, VideoMode};

#[derive(LogicBlock)]
struct Bumper {
    pub clock: Signal<In, Clock>,
    /// Moves the box a pixel to the right.
    pub step: Signal<In, Bit>,
    pub touching: Signal<Out, Bit>,

    pub red: Signal<Out, Bits<4>>,
    pub green: Signal<Out, Bits<4>>,
    pub blue: Signal<Out, Bits<4>>,
    pub hsync: Signal<Out, Bit>,
    pub vsync: Signal<Out, Bit>,

    vga: Vga,
    contact: Aabb<10>,
    x: DFF<Bits<10>>,
    /// How far the beam is from the box's corner.
    right: Signal<Local, Bits<12>>,
    down: Signal<Local, Bits<12>>,
}

impl Default for Bumper {
    fn default() -> Self {
        Self {
            clock: Signal::default(),
            step: Signal::default(),
            touching: Signal::default(),
            red: Signal::default(),
            green: Signal::default(),
            blue: Signal::default(),
            hsync: Signal::default(),
            vsync: Signal::default(),
            vga: Vga::new(VideoMode::VGA, 0),
            contact: Aabb::new(16, 16, Space::Wrap),
            x: DFF::default(),
            right: Signal::default(),
            down: Signal::default(),
        }
    }
}

impl Logic for Bumper {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, x);
        clock!(self, clock, vga);
        self.x.d.next = self.x.q.val() + self.step.val();

        self.contact.ax.next = self.x.q.val();
        self.contact.ay.next = 232.into();
        self.contact.bx.next = 300.into();
        self.contact.by.next = 240.into();
        self.touching.next = self.contact.hit.val();

        // Differences go through a Local: compared directly, Verilog would widen them.
        self.right.next = self.vga.x.val() - bit_cast::<12, 10>(self.x.q.val());
        self.down.next = self.vga.y.val() - 232;
        self.vga.reset.next = false;
        self.vga.color.next.red = 0.into();
        self.vga.color.next.green = 0.into();
        self.vga.color.next.blue = 4.into();
        if self.right.val() < 16 && self.down.val() < 16 {
            if self.touching.val() {
                self.vga.color.next.red = 15.into();
            } else {
                self.vga.color.next.green = 15.into();
            }
        }
        self.red.next = self.vga.red.val();
        self.green.next = self.vga.green.val();
        self.blue.next = self.vga.blue.val();
        self.hsync.next = self.vga.hsync.val();
        self.vsync.next = self.vga.vsync.val();
    }
}

fn main() {
    let mut bumper = Bumper::default();
    bumper.connect_all();
    bumper.step.next = true;

    let mut touching = Vec::new();
    for x in 0..640 {
        bumper.clock.next = Clock { clk: false };
        assert!(simulate(&mut bumper, 100), "the logic must settle");
        if bumper.touching.val() {
            touching.push(x);
        }
        bumper.clock.next = Clock { clk: true };
        assert!(simulate(&mut bumper, 100), "the logic must settle");
    }
    if let [first, .., last] = touching[..] {
        println!("// The boxes overlap from x = {first} to x = {last}.");
    }
    println!("{}", generate_verilog(&bumper));
}
