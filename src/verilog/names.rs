//! Verilog identifiers: which are legal, and what each kernel name prints as.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail, ensure};
use rust_hdl::prelude::{AtomKind, TypeDescriptor, TypeKind};

use super::hierarchy::Scope;

/// Verilog's and SystemVerilog's, because Verilator and Icarus may read either.
const KEYWORDS: &str = "accept_on alias always always_comb always_ff always_latch and assert \
    assign assume automatic before begin bind bins binsof bit break buf bufif0 bufif1 byte case \
    casex casez cell chandle checker class clocking cmos config const constraint context continue \
    cover covergroup coverpoint cross deassign default defparam design disable dist do edge else \
    end endcase endchecker endclass endclocking endconfig endfunction endgenerate endgroup \
    endinterface endmodule endpackage endprimitive endprogram endproperty endsequence endspecify \
    endtable endtask enum event eventually expect export extends extern final first_match for \
    force foreach forever fork forkjoin function generate genvar global highz0 highz1 if iff \
    ifnone ignore_bins illegal_bins implements implies import incdir include initial inout input \
    inside instance int integer interconnect interface intersect join join_any join_none large \
    let liblist library local localparam logic longint macromodule matches medium modport module \
    nand negedge nettype new nexttime nmos nor noshowcancelled not notif0 notif1 null or output \
    package packed parameter pmos posedge primitive priority program property protected pull0 \
    pull1 pulldown pullup pulsestyle_ondetect pulsestyle_onevent pure rand randc randcase \
    randsequence rcmos real realtime ref reg reject_on release repeat restrict return rnmos rpmos \
    rtran rtranif0 rtranif1 s_always s_eventually s_nexttime s_until s_until_with scalared \
    sequence shortint shortreal showcancelled signed small soft solve specify specparam static \
    string strong strong0 strong1 struct super supply0 supply1 sync_accept_on sync_reject_on \
    table tagged task this throughout time timeprecision timeunit tran tranif0 tranif1 tri tri0 \
    tri1 triand trior trireg type typedef union unique unique0 unsigned until until_with untyped \
    use uwire var vectored virtual void wait wait_order wand weak weak0 weak1 while wildcard wire \
    with within wor xnor xor";

/// Fails unless `name` can name a Verilog module or signal.
pub fn check_identifier(name: &str) -> Result<()> {
    ensure!(
        name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            && name.len() <= 64,
        "{name:?} is not a Verilog name: use up to 64 letters, digits and underscores, \
         starting with a letter"
    );
    ensure!(
        !KEYWORDS.split(' ').any(|keyword| keyword == name),
        "{name:?} is a Verilog keyword: choose another name"
    );
    Ok(())
}

/// The printed form of a field of `scope`. A `Vec` of one, which is how a block holds an
/// optional part, loses its index.
pub fn printed(scope: &Scope, field: &str) -> String {
    let fields = (scope.wires.iter().map(|wire| &wire.name))
        .chain(scope.children.iter().map(|child| &child.name));
    match field.strip_suffix("$0") {
        Some(stem)
            if !fields
                .into_iter()
                .any(|other| *other == format!("{stem}$1")) =>
        {
            stem.replace('$', "_")
        }
        _ => field.replace('$', "_"),
    }
}

/// What a name in a kernel refers to.
#[derive(Clone)]
pub struct Symbol {
    pub printed: String,
    pub width: usize,
    pub constant: Option<u128>,
    /// The kernel must drive it.
    pub driven: bool,
}

/// Every name that one block's kernel may use.
#[derive(Default)]
pub struct Symbols {
    by_name: HashMap<String, Symbol>,
    /// Kernel names in declaration order.
    pub order: Vec<String>,
    taken: HashSet<String>,
}

impl Symbols {
    pub fn of(scope: &Scope) -> Result<Self> {
        let mut symbols = Self::default();
        for wire in &scope.wires {
            let constant = (wire.kind == AtomKind::Constant).then_some(wire.value);
            let symbol = Symbol {
                printed: printed(scope, &wire.name),
                width: wire.width,
                constant,
                driven: constant.is_none() && !wire.is_input(),
            };
            symbols.add(wire.name.clone(), symbol)?;
            symbols.add_variants(&wire.descriptor, wire.width)?;
        }
        for child in &scope.children {
            let instance = printed(scope, &child.name);
            symbols.reserve(&instance)?;
            for port in child.ports() {
                let symbol = Symbol {
                    printed: format!("{instance}_{}", printed(child, &port.name)),
                    width: port.width,
                    constant: None,
                    driven: port.is_input(),
                };
                symbols.add(format!("{}${}", child.name, port.name), symbol)?;
                symbols.add_variants(&port.descriptor, port.width)?;
            }
        }
        Ok(symbols)
    }

    pub fn get(&self, name: &str) -> Result<&Symbol> {
        match self.by_name.get(name) {
            Some(symbol) => Ok(symbol),
            None => bail!("`{name}` is not a signal; put a Rust constant in a `Constant`"),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Symbol> {
        self.order.iter().map(|name| &self.by_name[name])
    }

    fn reserve(&mut self, printed: &str) -> Result<()> {
        check_identifier(printed)?;
        ensure!(
            self.taken.insert(printed.to_owned()),
            "two things would both be called `{printed}`: rename one"
        );
        Ok(())
    }

    fn add(&mut self, name: String, symbol: Symbol) -> Result<()> {
        self.reserve(&symbol.printed)?;
        self.order.push(name.clone());
        self.by_name.insert(name, symbol);
        Ok(())
    }

    fn add_variants(&mut self, descriptor: &TypeDescriptor, width: usize) -> Result<()> {
        match &descriptor.kind {
            TypeKind::Signed(_) => bail!("`Signed` compares differently in Verilog: use `Bits`"),
            TypeKind::Enum(variants) => {
                for (value, variant) in (0..).zip(variants) {
                    let name = variant.replace("::", "$");
                    if !self.by_name.contains_key(&name) {
                        let symbol = Symbol {
                            printed: name.replace('$', "_"),
                            width,
                            constant: Some(value),
                            driven: false,
                        };
                        self.add(name, symbol)?;
                    }
                }
            }
            TypeKind::Bits(_) | TypeKind::Composite(_) => {}
        }
        Ok(())
    }
}
