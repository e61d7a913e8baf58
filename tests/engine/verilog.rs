//! Tests what the exported Verilog keeps, and what it leaves out.

use std::process::Command;

use fpga::{Board, Control, Design};
use rust_hdl::prelude::*;
use spritegate::to_verilog;

use crate::common::succeed;
use crate::rig::{scene, sprite};

fn two_boxes() -> String {
    let toml =
        sprite([100., 100.], [1., -0.5], "") + &sprite([120., 100.], [-1., 0.], "color = '#4af'");
    let board = Board::load("icebreaker").unwrap();
    Design::new(&scene(&toml), &board, Control::Buttons)
        .unwrap()
        .verilog
}

#[test]
fn two_boxes_are_a_short_and_commented_design() {
    let verilog = two_boxes();
    let is_code = |line: &&str| !line.trim_start().starts_with("//");
    let lines = verilog.lines().filter(is_code).count();
    assert!(lines < 2400, "{lines} lines");
    for module in verilog.split_terminator("endmodule\n") {
        let (comment, _) = module.split_once("\nmodule ").unwrap();
        assert!(
            comment.contains(", from crates/hw/src/") && comment.trim().lines().count() > 1,
            "{module}"
        );
    }
    for kept in [
        "// Steers and moves every sprite in turn: along X, then along Y. Its animation advances too.\n",
        "  output wire [14:0] heading,  // The velocity after steering and gravity.\n",
        "  // Each colour keeps as many of its top bits as the board has pins for, shifted down to bit 0.\n  output wire [3:0] red,\n",
        "module top__core__engine__system__step__motion (",
        "State_ReadAcross: state_q <= State_ReadAlong;",
        "if (count_q == before_sync) syncing_q <= 1'd1;",
        "wire [14:0] position_pixel = position[22:8];",
    ] {
        assert!(verilog.contains(kept), "{kept}");
    }
    // The scene has no host, no player, no image and no game.
    for dead in ["asset", "host_world", "debouncer", "__animator", "score"] {
        let mut code = verilog.lines().map(|line| line.split("//").next().unwrap());
        assert_eq!(code.find(|line| line.contains(dead)), None);
    }
}

#[derive(LogicInterface, Default)]
#[join = "Giver"]
struct Taker {
    pub data: Signal<In, Bits<8>>,
    pub full: Signal<Out, Bit>,
}

#[derive(LogicInterface, Default)]
#[join = "Taker"]
struct Giver {
    pub data: Signal<Out, Bits<8>>,
    pub full: Signal<In, Bit>,
}

#[derive(LogicBlock, Default)]
struct Incrementer {
    pub from: Taker,
    pub to: Giver,
}

impl Logic for Incrementer {
    #[hdl_gen]
    fn update(&mut self) {
        self.to.data.next = self.from.data.val() + 1;
        self.from.full.next = !self.to.full.val();
    }
}

#[test]
fn links_and_joins_become_plain_connections() {
    #[derive(LogicBlock, Default)]
    struct Chain {
        pub from: Taker,
        pub to: Giver,
        first: Incrementer,
        rest: [Incrementer; 2],
    }
    impl Logic for Chain {
        #[hdl_gen]
        fn update(&mut self) {
            Taker::link(&mut self.from, &mut self.first.from);
            Giver::join(&mut self.first.to, &mut self.rest[0].from);
            for i in 0..1 {
                Giver::link(&mut self.to, &mut self.rest[i + 1].to);
            }
            self.rest[1].from.data.next = self.rest[0].to.data.val();
            self.rest[0].to.full.next = self.rest[1].from.full.val();
        }
    }
    let verilog = to_verilog(&Chain::default(), "chain").unwrap();
    let top = verilog.split("endmodule").next().unwrap();
    assert!(!top.contains("assign"), "{top}");
    let words = top.split_whitespace().collect::<Vec<_>>().join(" ");
    for instance in [
        "first ( .from_data(from_data), .from_full(from_full), .to_data(first_to_data), .to_full(rest_0_from_full));",
        "rest_0 ( .from_data(first_to_data), .from_full(rest_0_from_full), .to_data(rest_0_to_data),",
        ".to_data(to_data), .to_full(to_full));",
    ] {
        assert!(words.contains(instance), "{instance}\n{top}");
    }
}

#[test]
fn a_link_under_a_condition_is_refused() {
    #[derive(LogicBlock, Default)]
    struct Sometimes {
        pub enabled: Signal<In, Bit>,
        pub from: Taker,
        pub to: Giver,
        inner: Incrementer,
    }
    impl Logic for Sometimes {
        #[hdl_gen]
        fn update(&mut self) {
            Giver::link(&mut self.to, &mut self.inner.to);
            self.inner.from.data.next = 0.into();
            self.from.full.next = true;
            if self.enabled.val() {
                Taker::link(&mut self.from, &mut self.inner.from);
            }
        }
    }
    let error = to_verilog(&Sometimes::default(), "sometimes").unwrap_err();
    assert!(
        format!("{error:#}").contains("`inner_from_data` is linked under a condition"),
        "{error:#}"
    );
}

#[test]
fn a_register_input_made_from_itself_is_refused() {
    #[derive(LogicBlock, Default)]
    struct Sticky {
        pub clock: Signal<In, Clock>,
        pub count: Signal<Out, Bits<4>>,
        held: DFF<Bits<4>>,
    }
    impl Logic for Sticky {
        #[hdl_gen]
        fn update(&mut self) {
            dff_setup!(self, clock, held);
            self.held.d.next = self.held.d.val() | 1;
            self.count.next = self.held.q.val();
        }
    }
    let error = to_verilog(&Sticky::default(), "sticky").unwrap_err();
    assert!(
        format!("{error:#}").contains("work it out in a Local"),
        "{error:#}"
    );
}

#[test]
fn hand_written_code_can_name_everything_in_its_block() {
    #[derive(LogicBlock)]
    struct Handmade {
        pub a: Signal<In, Bits<8>>,
        pub sum: Signal<Out, Bits<8>>,
        offset: Constant<Bits<8>>,
        total: Signal<Local, Bits<8>>,
        inner: Incrementer,
    }
    impl Logic for Handmade {
        fn update(&mut self) {}

        fn hdl(&self) -> Verilog {
            let code =
                "handmade__inner inner (.from_data(inner_from_data), .to_data(inner_to_data));
                always @(*) inner_from_data = a;
                always @(*) total = inner_to_data + offset;
                always @(*) sum = total;";
            Verilog::Custom(code.to_owned())
        }
    }
    let block = Handmade {
        a: Signal::default(),
        sum: Signal::default(),
        offset: Constant::new(40.into()),
        total: Signal::default(),
        inner: Incrementer::default(),
    };
    let bench = r#"module bench; reg [7:0] a; handmade dut (.a(a));
        initial begin #1 a = 1; #1 $write("%0d", dut.sum); end endmodule"#;
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("all.v"),
        to_verilog(&block, "handmade").unwrap() + bench,
    )
    .unwrap();
    succeed(Command::new("iverilog").arg("all.v").current_dir(&folder));
    assert_eq!(
        succeed(Command::new("vvp").arg("a.out").current_dir(&folder)),
        "42"
    );
}
