//! The rules of docs/architecture.md for the source itself.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::Visit;
use syn::{ItemMod, UseTree};
use walkdir::WalkDir;

const LONGEST_KERNEL: usize = 64;

type Module = Vec<String>;

fn sources() -> Vec<(Module, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let paths = WalkDir::new(&root)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let source = |path: PathBuf| {
        let inside = path.strip_prefix(&root).unwrap().with_extension("");
        let parts = inside.iter().map(|part| part.to_str().unwrap().to_owned());
        let module: Module = parts
            .filter(|part| part != "mod" && part != "lib")
            .collect();
        (module, fs::read_to_string(path).unwrap())
    };
    (paths
        .filter(|path| path.extension().is_some_and(|end| end == "rs"))
        .map(source))
    .filter(|(module, _)| !module.contains(&"tests".to_owned()))
    .collect()
}

/// Every path that a file names outside its tests, as written.
#[derive(Default)]
struct Paths(Vec<Module>);

impl Paths {
    fn add(&mut self, start: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [start, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add(&with(&path.ident), &path.tree),
            UseTree::Group(group) => group.items.iter().for_each(|item| self.add(start, item)),
            UseTree::Name(name) => self.0.push(with(&name.ident)),
            UseTree::Rename(name) => self.0.push(with(&name.ident)),
            UseTree::Glob(_) => self.0.push(start.to_vec()),
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_use_tree(&mut self, tree: &UseTree) {
        self.add(&[], tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(
            path.segments
                .iter()
                .map(|part| part.ident.to_string())
                .collect(),
        );
        syn::visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, module: &ItemMod) {
        if module.ident != "tests" {
            syn::visit::visit_item_mod(self, module);
        }
    }
}

/// Who imports what, with paths counted from the crate's root.
fn imports() -> Vec<(Module, Module)> {
    let mut imports = Vec::new();
    for (module, text) in sources() {
        let mut paths = Paths::default();
        paths.visit_file(&syn::parse_file(&text).unwrap());
        for path in paths.0 {
            let ups = path.iter().take_while(|part| *part == "super").count();
            if path[0] == "crate" {
                imports.push((module.clone(), path[1..].to_vec()));
            } else if ups > 0 && ups <= module.len() {
                let base = &module[..module.len() - ups];
                imports.push((module.clone(), [base, &path[ups..]].concat()));
            }
        }
    }
    assert!(imports.len() > 500);
    imports
}

#[test]
fn the_hardware_imports_nothing_else_of_ours() {
    for (module, path) in imports() {
        if module.first().is_some_and(|top| top == "hw") && !path.is_empty() {
            assert_eq!(path[0], "hw", "{module:?} imports {path:?}");
        }
    }
}

#[test]
fn the_model_takes_only_numbers_and_glyphs_from_the_hardware() {
    const DATA: [&str; 5] = ["Contacts", "GridConfig", "WorkLimit", "configure", "font"];
    let is_of = |path: &Module, top: &str| path.first().is_some_and(|it| it == top);
    let mut taken = 0;
    for (module, path) in imports() {
        if is_of(&module, "model") && (is_of(&path, "hw") || is_of(&path, "layout")) {
            let name = path.last().unwrap();
            let is_data = *name == name.to_uppercase() || DATA.contains(&name.as_str());
            assert!(is_data, "{module:?} imports {path:?}");
            taken += 1;
        }
    }
    assert!(taken > 5);
}

#[test]
fn imports_run_one_way() {
    // An import counts between the two neighbours, files or folders, that hold its ends.
    let mut edges = BTreeSet::new();
    for (module, path) in imports() {
        let shared = module.iter().zip(&path).take_while(|(a, b)| a == b).count();
        if shared < module.len().min(path.len()) {
            edges.insert((module[..=shared].join("::"), path[..=shared].join("::")));
        }
    }
    assert!(edges.contains(&("layout".to_owned(), "hw".to_owned())));
    assert!(!edges.contains(&("sim".to_owned(), "fpga".to_owned())));
    loop {
        let importers: BTreeSet<_> = edges.iter().map(|(from, _)| from.clone()).collect();
        let imported: BTreeSet<_> = edges.iter().map(|(_, to)| to.clone()).collect();
        let before = edges.len();
        edges.retain(|(from, to)| imported.contains(from) && importers.contains(to));
        if edges.len() == before {
            break;
        }
    }
    assert_eq!(edges, BTreeSet::new(), "these run in a circle");
}

#[test]
fn every_kernel_fits_a_screen() {
    let mut kernels = 0;
    for (module, text) in sources()
        .iter()
        .filter(|(module, _)| module.first().is_some_and(|top| top == "hw"))
    {
        for rest in text.split("#[hdl_gen]\n").skip(1) {
            let lines = rest.lines().position(|line| line == "    }").unwrap() + 1;
            assert!(lines <= LONGEST_KERNEL, "{module:?} has {lines} lines");
            kernels += 1;
        }
    }
    assert!(kernels > 50);
}
