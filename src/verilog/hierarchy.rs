//! Collects a block's tree of signals, children and kernels.

use rust_hdl::prelude::*;

/// A port, local signal or constant.
#[derive(Clone)]
pub struct Wire {
    /// As kernels spell it: `$` joins the parts of a path.
    pub name: String,
    pub kind: AtomKind,
    pub width: usize,
    pub value: u128,
    pub descriptor: TypeDescriptor,
}

impl Wire {
    pub fn is_input(&self) -> bool {
        self.kind == AtomKind::InputParameter
    }
}

/// One instance of a block.
#[derive(Default)]
pub struct Scope {
    pub name: String,
    pub wires: Vec<Wire>,
    pub children: Vec<Scope>,
    pub code: Verilog,
    /// One of rust-hdl's `DFF`s, which is printed inside its parent.
    pub is_flip_flop: bool,
}

impl Scope {
    pub fn of(block: &dyn Block) -> Self {
        let mut collector = Collector {
            open: vec![Scope::default()],
            namespace: Vec::new(),
        };
        block.accept("top", &mut collector);
        collector.current().children.pop().unwrap_or_default()
    }

    pub fn ports(&self) -> impl Iterator<Item = &Wire> {
        self.wires.iter().filter(|wire| wire.kind.is_parameter())
    }

    pub fn constant(&self, name: &str) -> Option<u128> {
        self.wires
            .iter()
            .find(|wire| wire.kind == AtomKind::Constant && wire.name == name)
            .map(|wire| wire.value)
    }
}

/// The value of a literal, which rust-hdl reveals only by printing it.
pub fn literal_value(literal: &VerilogLiteral) -> u128 {
    let text = format!("{literal:x}");
    let digits = text.rsplit('h').next().unwrap_or_default();
    u128::from_str_radix(digits, 16).expect("signals are unsigned and at most 128 bits wide")
}

struct Collector {
    open: Vec<Scope>,
    namespace: Vec<String>,
}

impl Collector {
    fn current(&mut self) -> &mut Scope {
        self.open.last_mut().expect("the root is never closed")
    }
}

impl Probe for Collector {
    fn visit_start_scope(&mut self, name: &str, node: &dyn Block) {
        let code = node.hdl();
        let is_flip_flop = matches!(code, Verilog::Custom(_))
            && node.timing().iter().any(|timing| timing.name == "dff");
        self.open.push(Scope {
            name: name.to_owned(),
            code,
            is_flip_flop,
            ..Scope::default()
        });
    }

    fn visit_start_namespace(&mut self, name: &str, _node: &dyn Block) {
        self.namespace.push(format!("{name}$"));
    }

    fn visit_atom(&mut self, name: &str, atom: &dyn Atom) {
        let descriptor = atom.descriptor();
        let signed = matches!(descriptor.kind, TypeKind::Signed(_));
        let wire = Wire {
            name: self.namespace.concat() + name,
            kind: atom.kind(),
            width: atom.bits(),
            value: if atom.kind() == AtomKind::Constant && !signed {
                literal_value(&atom.verilog())
            } else {
                0
            },
            descriptor,
        };
        self.current().wires.push(wire);
    }

    fn visit_end_namespace(&mut self, _name: &str, _node: &dyn Block) {
        self.namespace.pop();
    }

    fn visit_end_scope(&mut self, _name: &str, _node: &dyn Block) {
        let finished = self.open.pop().expect("scopes are balanced");
        self.current().children.push(finished);
    }
}
