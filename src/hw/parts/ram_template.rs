//! The Verilog behind every RAM. `#[hdl_gen]` cannot describe a memory, so this is written out.

use rust_hdl::prelude::{Verilog, Wrapper};

use super::Sharing;

/// A ROM of up to this many bits is cheaper as logic than as a block RAM.
const LARGEST_LOGIC_ROM: usize = 640;

#[derive(Default)]
pub struct RamTemplate {
    contents: Vec<u128>,
    width: usize,
    writable: bool,
    /// The bits of a word that can vary, lowest first, then any padding. Only these are stored.
    stored: Vec<usize>,
    pub sharing: Sharing,
    /// If above 1, `write` has a bit for each of this many equal parts of a word.
    pub lanes: usize,
}

impl RamTemplate {
    pub fn new(contents: Vec<u128>, width: usize, writable: u128) -> Self {
        let varying = (contents.iter()).fold(writable, |bits, word| bits | (word ^ contents[0]));
        let mut template = Self {
            stored: (0..width).filter(|bit| (varying >> bit) & 1 == 1).collect(),
            contents,
            width,
            writable: writable != 0,
            ..Self::default()
        };
        template.fill_blocks();
        template
    }

    /// Repeats a stored bit until words are as wide as whole iCE40 block RAMs. Yosys 0.71 spoils the
    /// initial contents of a block that is only partly defined, and users run their own scripts.
    fn fill_blocks(&mut self) {
        let block = (4096 / self.contents.len()).min(16);
        if self.block_width() > 0 && block > 1 && self.contents.iter().any(|&word| word != 0) {
            let width = self.stored.len().next_multiple_of(block);
            self.stored.resize(width, self.stored[0]);
        }
    }

    fn stores_whole_words(&self) -> bool {
        self.stored.iter().copied().eq(0..self.width)
    }

    pub fn is_writable(&self) -> bool {
        self.writable
    }

    /// Bits of each word that block RAM holds.
    pub fn block_width(&self) -> usize {
        let is_logic =
            !self.writable && self.contents.len() * self.stored.len() <= LARGEST_LOGIC_ROM;
        if is_logic { 0 } else { self.stored.len() }
    }

    pub fn verilog(&self) -> Verilog {
        let mut lines = Vec::new();
        if !self.stored.is_empty() {
            lines.extend(self.declarations());
            lines.extend(self.ports());
        }
        let bit = |bit: usize| match self.stored.iter().position(|&stored| stored == bit) {
            Some(place) => format!("word[{place}]"),
            None => format!("1'b{}", (self.contents[0] >> bit) & 1),
        };
        let data = if self.stores_whole_words() {
            "word".to_owned()
        } else {
            concatenation((0..self.width).map(bit))
        };
        lines.push(format!("assign read_data = {data};"));
        Verilog::Wrapper(Wrapper {
            code: lines.iter().map(|line| format!("  {line}\n")).collect(),
            cores: String::new(),
        })
    }

    fn declarations(&self) -> Vec<String> {
        let width = self.stored.len();
        let attributes = match (self.block_width(), self.sharing) {
            (0, _) => r#"rom_style = "logic""#,
            _ if !self.writable => r#"rom_style = "block""#,
            (_, Sharing::ReadOld) => r#"ram_style = "block""#,
            _ => r#"ram_style = "block", no_rw_check"#,
        };
        let (top, last) = (width - 1, self.contents.len() - 1);
        let mut lines = vec![
            format!("(* {attributes} *) reg [{top}:0] memory [0:{last}];"),
            format!("reg [{top}:0] word;"),
        ];
        // Yosys takes quadratic time over one long `initial`.
        for (row, words) in self.contents.chunks(4).enumerate() {
            let assignments = words.iter().enumerate().map(|(column, word)| {
                let packed = (self.stored.iter().rev())
                    .fold(0, |high, bit| (high << 1) | ((word >> bit) & 1));
                format!("memory[{}] = {width}'h{packed:x}; ", row * 4 + column)
            });
            lines.push(format!(
                "initial begin {}end",
                assignments.collect::<String>()
            ));
        }
        lines
    }

    fn ports(&self) -> Vec<String> {
        let top = self.contents.len().ilog2() - 1;
        let (read_at, write_at) = (
            format!("read_address[{top}:0]"),
            format!("write_address[{top}:0]"),
        );
        let read = match self.sharing {
            Sharing::WriteWins if self.writable => "read && !(|write)",
            _ => "read",
        };
        let mut lines = vec![format!(
            "always @(posedge clock) if ({read}) word <= memory[{read_at}];"
        )];
        if !self.writable {
            return lines;
        }
        if self.lanes > 1 {
            let size = self.width / self.lanes;
            lines.push("always @(posedge clock) begin".to_owned());
            lines.extend((0..self.lanes).map(|lane| {
                let part = format!("[{}+:{size}]", lane * size);
                format!("  if (write[{lane}]) memory[{write_at}]{part} <= write_data{part};")
            }));
            lines.push("end".to_owned());
        } else {
            let data = if self.stores_whole_words() {
                "write_data".to_owned()
            } else {
                concatenation(self.stored.iter().map(|bit| format!("write_data[{bit}]")))
            };
            lines.push(format!(
                "always @(posedge clock) if (write) memory[{write_at}] <= {data};"
            ));
        }
        if self.sharing != Sharing::ReadOld {
            lines.push("`ifdef SPRITEGATE_CHECK_RAMS".to_owned());
            lines.push(format!(
                "always @(*) no_word_is_read_while_written: \
                 assert (!({read} && (|write) && {read_at} == {write_at}));"
            ));
            lines.push("`endif".to_owned());
        }
        lines
    }
}

fn concatenation(lowest_first: impl DoubleEndedIterator<Item = String>) -> String {
    format!("{{{}}}", lowest_first.rev().collect::<Vec<_>>().join(", "))
}
