//! Tests that the exported Verilog is clean in three tools, is small, and does what its options say.

use std::fs;
use std::path::Path;

use crate::common::succeed;
use crate::tools::{core, icarus, program, succeed_silently, work_folder, yosys};

/// These are each core's options and top module.
const CORES: [(&str, &str); 15] = [
    ("aabb", "aabb_collision"),
    (
        "aabb --width 1 --height 900 --space plane --name thin",
        "thin",
    ),
    ("aabb --bits 1 --name tiny", "tiny"),
    ("aabb --sized --name sized", "sized"),
    ("aabb --sized --bits 4 --name narrow", "narrow"),
    ("aabb --sized --bits 31 --space plane --name wide", "wide"),
    ("swept", "swept_collision"),
    ("vga", "vga_generator"),
    ("vga --mode 1280x720 --latency 3 --name hd", "hd"),
    ("tile", "tile_collider"),
    ("tile --tile-size 32 --edges wrap --name roamer", "roamer"),
    ("tmds", "tmds_encoder"),
    (
        "engine --bus wishbone --sprites 32 --scene bounce",
        "spritegate_engine",
    ),
    ("engine --bus spi --sprites 1 --name least", "least"),
    ("engine --bus wishbone --sprites 1024 --name most", "most"),
];

/// Returns the direction, range and name of each port that the opening comment lists.
fn commented_ports(verilog: &str) -> Vec<[&str; 3]> {
    let comment = verilog.lines().map_while(|line| line.strip_prefix("//"));
    let ports = comment.skip_while(|line| *line != " Ports:").skip(1);
    (ports.take_while(|line| !line.is_empty()))
        .map(
            |line| match line.split_whitespace().collect::<Vec<_>>()[..] {
                [direction, range, name, _, ..] if range.starts_with('[') => {
                    [direction, range, name]
                }
                [direction, name, _, ..] => [direction, "", name],
                _ => panic!("`{line}` says nothing about its port"),
            },
        )
        .collect()
}

fn lint(folder: &Path, files: &str, top: &str) {
    succeed_silently(&mut program(
        folder,
        &format!("iverilog -g2005 -t null -s {top} {files}"),
    ));
    succeed_silently(&mut program(
        folder,
        &format!("verilator --lint-only {files}"),
    ));
}

/// The combined design is wired from the comments alone, so they must be true.
#[test]
#[ignore = "slow: `make replays` runs it"]
fn every_core_is_clean_alone_and_in_one_design() {
    let folder = work_folder("lint");
    let (mut ports, mut instances, mut files) = (Vec::new(), String::new(), "all.v".to_owned());
    for (options, top) in CORES {
        let file = format!("{top}.v");
        succeed(&mut core(&folder, &format!("{options} --out {file}")));
        lint(&folder, &file, top);

        let verilog = fs::read_to_string(folder.join(&file)).unwrap();
        assert!(verilog.contains("\n// Parameters"));
        let mut connections = Vec::new();
        for [direction, range, name] in commented_ports(&verilog) {
            ports.push(format!("{direction} wire {range} {top}_{name}"));
            connections.push(format!(".{name}({top}_{name})"));
        }
        instances += &format!("{top} the_{top} ({});\n", connections.join(", "));
        files += &format!(" {file}");
    }
    let all = format!(
        "module all ({});\n{instances}endmodule\n",
        ports.join(",\n")
    );
    fs::write(folder.join("all.v"), all).unwrap();
    lint(&folder, &files, "all");
    let script = format!("read_verilog {files}; hierarchy -check -top all; proc; check -assert");
    succeed_silently(&mut yosys(&folder, &script));
}

#[test]
fn detector_options_reach_the_circuit() {
    let folder = work_folder("aabb");
    // The ports are in the documented order: ax, ay, bx, by.
    let hit = |options: &str, inputs: &str| {
        succeed(&mut core(
            &folder,
            format!("aabb --out design.v {options}").trim_end(),
        ));
        let bench = format!(
            "module bench; wire hit; aabb_collision boxes ({inputs}); initial #1 $write(hit); endmodule"
        );
        icarus(&folder, &bench)
    };
    for (options, inputs, expected) in [
        ("", "1010, 0, 1012, 0", "1"),
        ("", "1020, 0, 4, 0", "1"),
        ("", "0, 0, 15, 15", "1"),
        ("", "0, 0, 16, 0", "0"),
        ("--space plane", "1010, 0, 1012, 0", "1"),
        ("--space plane", "1020, 0, 4, 0", "0"),
        ("--bits 11", "1020, 0, 4, 0", "0"),
        ("--bits 20", "1048572, 0, 4, 0", "1"),
        ("--width 5 --height 70", "0, 0, 4, 69", "1"),
        ("--width 5 --height 70", "0, 0, 5, 0", "0"),
        ("--width 5 --height 70", "0, 0, 0, 70", "0"),
    ] {
        assert_eq!(
            hit(options, &format!("{inputs}, hit")),
            expected,
            "{options}: {inputs}"
        );
    }
    for (width, expected) in [(0, "0"), (100, "0"), (101, "1")] {
        let inputs = format!(
            ".ax(0), .ay(0), .aw({width}), .ah(1), .bx(100), .by(0), .bw(1), .bh(1), .hit(hit)"
        );
        assert_eq!(hit("--sized", &inputs), expected, "width {width}");
    }
}

#[test]
fn each_video_mode_has_its_line_timing() {
    let folder = work_folder("vga");
    let bench = r#"module bench;
        reg clock = 0;
        wire hsync, visible;
        integer clocks, shown = 0, high = 0;
        vga_generator vga (.clock(clock), .reset(1'b0), .color(12'd0), .hsync(hsync), .visible(visible));
        task tick; begin #1 clock = 1; #1 clock = 0; end endtask
        initial begin
          while (visible !== 1) tick;
          for (clocks = 0; visible; clocks = clocks + 1) begin shown = shown + 1; high = high + hsync; tick; end
          for (clocks = clocks; !visible; clocks = clocks + 1) begin high = high + hsync; tick; end
          $write("%0d of %0d, sync high for %0d", shown, clocks, high);
        end
    endmodule"#;
    for (mode, expected) in [
        ("640x480", "640 of 800, sync high for 704"),
        ("800x600@60", "800 of 1056, sync high for 128"),
        ("1280x720", "1280 of 1650, sync high for 40"),
    ] {
        succeed(&mut core(
            &folder,
            &format!("vga --mode {mode} --out design.v"),
        ));
        assert_eq!(icarus(&folder, bench), expected);
    }
}

#[test]
fn the_tile_collider_stops_flush_at_the_users_map() {
    let folder = work_folder("tile");
    let bench = r#"module bench;
        reg clock = 0, start = 1, solid = 0;
        wire done, read, by_tile;
        wire [9:0] position;
        wire [6:0] column, row;
        tile_collider mover (
          .clock(clock), .start(start), .from(10'd100), .distance(-8'd110), .vertical(1'b0),
          .length(7'd8), .across(10'd30), .breadth(7'd8), .done(done), .position(position),
          .blocked_by_tile(by_tile), .map_read(read), .map_column(column), .map_row(row), .map_solid(solid));
        always @(posedge clock) solid <= read && column == 1 && row == 2;
        initial begin
          while (done !== 1) begin #1 clock = 1; #1 clock = 0; start = 0; end
          $write("%0d %0d", position, by_tile);
        end
    endmodule"#;
    for (options, expected) in [
        ("--tile-size 16", "32 1"),
        ("--tile-size 8", "0 0"),
        ("--tile-size 32 --edges wrap", "1014 0"),
    ] {
        succeed(&mut core(
            &folder,
            &format!("tile {options} --out design.v"),
        ));
        assert_eq!(icarus(&folder, bench), expected, "{options}");
    }
}

#[test]
fn the_swept_core_finds_a_crossing_at_the_seam_and_not_a_near_miss() {
    let folder = work_folder("swept");
    succeed(&mut core(&folder, "swept --out design.v"));
    for (row, expected) in [(100, "1 1"), (102, "0 0")] {
        let bench = format!(
            r#"module bench;
            reg clock = 0, start = 1;
            wire done, hit, crossed;
            swept_collision boxes (
              .clock(clock), .start(start), .done(done), .hit(hit), .crossed(crossed),
              .ax(10'd1010), .ay(10'd100), .aw(7'd2), .ah(7'd2), .adx(7'd30), .ady(7'd0),
              .bx(10'd9), .by(10'd{row}), .bw(7'd1), .bh(7'd1), .bdx(-7'd20), .bdy(7'd0));
            initial begin
              while (done !== 1) begin #1 clock = 1; #1 clock = 0; start = 0; end
              #1 clock = 1;
              #1 $write("%0d %0d", hit, crossed);
            end
            endmodule"#
        );
        assert_eq!(icarus(&folder, &bench), expected);
    }
}
