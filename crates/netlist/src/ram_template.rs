//! Writes the Verilog of every RAM. `#[hdl_gen]` cannot describe a memory, so this is a hand-written
//! template.

use super::{Memory, Sharing};

/// Some proofs begin from the memories' contents. A deeper one holds only art or a map, and reading it could exhaust yosys.
const DEEPEST_KNOWN: usize = 1 << 15;
/// A run of at least this many equal words is initialised by a loop, which covers up to [`LONGEST_LOOP`]
/// words.
const SHORTEST_LOOP: usize = 8;
/// Loops are kept this short because yosys takes quadratic time over one long `initial`.
const LONGEST_LOOP: usize = 256;
const WORDS_TO_A_LINE: usize = 4;
/// A memory of this many words is initialised by loops over long constants. Verilator would take minutes to compile
/// an assignment for each word.
const LONG_MEMORY: usize = 1 << 14;

/// Returns the body of a module that has the ports of a `Ram`.
pub fn body(memory: &Memory) -> String {
    let mut lines = Vec::new();
    if memory.stored != 0 {
        lines.extend(declarations(memory));
        if memory.is_initialised {
            lines.extend(contents(memory));
        }
        lines.extend(ports(memory));
    }
    lines.push(format!("assign read_data = {};", whole_word(memory)));
    lines.iter().map(|line| format!("  {line}\n")).collect()
}

/// Returns an expression for the full word. It puts the fixed bits back round `word`, which holds the stored
/// ones.
pub fn whole_word(memory: &Memory) -> String {
    let columns = memory.columns();
    if columns.iter().copied().eq(0..memory.width) {
        return "word".to_owned();
    }
    let bits: Vec<_> = (0..memory.width).collect();
    let column = |bit: usize| columns.iter().position(|&stored| stored == bit);
    let runs = bits.chunk_by(|&a, &b| column(a).is_some() == column(b).is_some());
    concatenation(runs.map(|run| match column(run[0]) {
        Some(low) => select("word", low, run.len()),
        None => {
            let value = (memory.fixed() >> run[0]) & super::ones(run.len());
            format!("{}'d{value}", run.len())
        }
    }))
}

fn declarations(memory: &Memory) -> Vec<String> {
    let attributes = match memory.sharing {
        _ if memory.is_bank => r#"ram_style = "huge""#,
        _ if memory.is_sparse && memory.writable => r#"ram_style = "logic""#,
        _ if memory.is_distributed && memory.writable => r#"ram_style = "distributed""#,
        _ if memory.is_distributed || !memory.is_block_ram() => r#"rom_style = "logic""#,
        _ if !memory.writable => r#"rom_style = "block""#,
        Sharing::ReadOld => r#"ram_style = "block""#,
        _ => r#"ram_style = "block", no_rw_check"#,
    };
    let (top, last) = (memory.columns().len() - 1, memory.depth - 1);
    let (stored, width) = (memory.stored.count_ones() as usize, memory.width);
    let notes = [
        (
            stored < width,
            format!("// Only {stored} of a word's {width} bits can vary, and are stored."),
        ),
        (
            stored <= top,
            format!("// From bit {stored} up, `memory` is padding that fills an iCE40's block."),
        ),
    ];
    let notes = notes
        .into_iter()
        .filter_map(|(applies, note)| applies.then_some(note));
    let storage = [
        format!("(* {attributes} *) reg [{top}:0] memory [0:{last}];"),
        format!("reg [{top}:0] word;"),
    ];
    notes.chain(storage).collect()
}

fn contents(memory: &Memory) -> Vec<String> {
    let columns = memory.columns();
    let width = columns.len();
    let packed =
        |word: u128| (columns.iter().rev()).fold(0, |high, bit| (high << 1) | ((word >> bit) & 1));
    let literal = |word: u128| format!("{width}'h{:x}", packed(word));
    let (mut lines, mut address) = (Vec::new(), 0);
    while let words @ [first, ..] = &memory.contents[address..] {
        let run = words.iter().take(LONGEST_LOOP);
        let run = run.take_while(|&word| word == first).count();
        if run >= SHORTEST_LOOP {
            lines.push(format!(
                "initial begin : from_{address} integer i; \
                 for (i = {address}; i < {}; i = i + 1) memory[i] = {}; end",
                address + run,
                literal(*first)
            ));
            address += run;
        } else if memory.contents.len() >= LONG_MEMORY {
            let row = &words[..words.len().min(LONGEST_LOOP)];
            let digits = width.div_ceil(4);
            let text = row
                .iter()
                .rev()
                .map(|&word| format!("{:0digits$x}", packed(word)));
            let (count, stride) = (row.len(), 4 * digits);
            lines.push(format!(
                "localparam FROM_{address} = {}'h{};",
                count * stride,
                text.collect::<String>()
            ));
            lines.push(format!(
                "initial begin : from_{address} integer i; for (i = 0; i < {count}; i = i + 1) \
                 memory[{address} + i] = FROM_{address}[{stride}*i+:{width}]; end"
            ));
            address += count;
        } else {
            let row = &words[..words.len().min(WORDS_TO_A_LINE)];
            let assignments = (address..).zip(row);
            let assignments: String = assignments
                .map(|(address, &word)| format!("memory[{address}] = {}; ", literal(word)))
                .collect();
            lines.push(format!("initial begin {assignments}end"));
            address += row.len();
        }
    }
    // The proofs leave a block RAM's contents open, so that they hold for every scene of the same shape. A
    // ROM that becomes logic keeps its contents, and counts as part of the shape.
    if memory.is_block_ram() {
        let switch = match memory.depth > DEEPEST_KNOWN {
            true => "SPRITEGATE_ANY_LARGE_CONTENTS",
            false => "SPRITEGATE_ANY_CONTENTS",
        };
        lines.insert(
            0,
            format!("`ifndef {switch}  // The proofs leave them open."),
        );
        lines.push("`endif".to_owned());
    }
    lines
}

fn ports(memory: &Memory) -> Vec<String> {
    let top = memory.address_width() - 1;
    let (mut read_at, mut write_at) = (
        format!("read_address[{top}:0]"),
        format!("write_address[{top}:0]"),
    );
    let read = match memory.sharing {
        Sharing::WriteWins if memory.writable => "read && !(|write)",
        _ => "read",
    };
    let mut lines = Vec::new();
    if memory.is_bank {
        lines.push(format!(
            "wire [{top}:0] address = (|write) ? {write_at} : {read_at};"
        ));
        (read_at, write_at) = ("address".to_owned(), "address".to_owned());
    }
    lines.push(format!(
        "always @(posedge clock) if ({read}) word <= memory[{read_at}];"
    ));
    if !memory.writable {
        return lines;
    }
    lines.extend(writes(memory, &format!("memory[{write_at}]")));
    // Only `Apart` needs this check. Where the write wins, no read happens in the same clock.
    if memory.sharing == Sharing::Apart {
        lines.push("`ifdef SPRITEGATE_CHECK_RAMS  // For the proofs.".to_owned());
        lines.push(format!(
            "always @(*) no_word_is_read_while_written: \
             assert (!({read} && (|write) && {read_at} == {write_at}));"
        ));
        lines.push("`endif".to_owned());
    }
    lines
}

fn writes(memory: &Memory, target: &str) -> Vec<String> {
    let columns = memory.columns();
    let is_whole = columns.iter().copied().eq(0..memory.width);
    if memory.lanes > 1 {
        let stored = &columns[..memory.stored.count_ones() as usize];
        let lanes = (0..memory.lanes).step_by(memory.tied_lanes).map(|lane| {
            let mask = (lane..lane + memory.tied_lanes).fold(0, |mask, it| mask | memory.lane(it));
            let is_inside = |bit: &usize| (mask >> bit) & 1 == 1;
            let low = stored.iter().take_while(|bit| !is_inside(bit)).count();
            let bits: Vec<_> = stored.iter().copied().filter(is_inside).collect();
            let runs = bits.chunk_by(|&a, &b| a + 1 == b);
            let data = concatenation(runs.map(|run| select("write_data", run[0], run.len())));
            format!(
                "  if (write[{lane}]) {target}[{low}+:{}] <= {data};",
                bits.len()
            )
        });
        let opening = "always @(posedge clock) begin".to_owned();
        return ([opening].into_iter().chain(lanes))
            .chain(["end".to_owned()])
            .collect();
    }
    let data = if is_whole {
        "write_data".to_owned()
    } else {
        let bits = |run: &[usize]| match memory.width {
            1 => "write_data".to_owned(),
            _ => select("write_data", run[0], run.len()),
        };
        let (stored, padding) = columns.split_at(memory.stored.count_ones() as usize);
        let padding = (!padding.is_empty())
            .then(|| format!("{{{}{{{}}}}}", padding.len(), bits(&padding[..1])));
        concatenation(
            stored
                .chunk_by(|&a, &b| a + 1 == b)
                .map(bits)
                .chain(padding),
        )
    };
    vec![format!(
        "always @(posedge clock) if (write) {target} <= {data};"
    )]
}

fn select(name: &str, low: usize, width: usize) -> String {
    match width {
        1 => format!("{name}[{low}]"),
        _ => format!("{name}[{}:{low}]", low + width - 1),
    }
}

fn concatenation(lowest_first: impl DoubleEndedIterator<Item = String>) -> String {
    format!("{{{}}}", lowest_first.rev().collect::<Vec<_>>().join(", "))
}
