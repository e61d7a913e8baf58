//! Checks that whatever one bench takes on trust, another asserts, unless no bench could prove it.

use std::collections::BTreeMap;

use super::proofs;
use crate::bench::Bench;
use crate::workspace::{Source, Workspace};

/// An assumption needs no contract if its label starts with one of these. They mark a fact from outside the
/// circuit, a limit on what the solver picks, and a lemma that the same bench asserts.
const EXCUSED: [&str; 3] = ["outside_", "chosen_", "lemma_"];
/// This is the label of the `assume` in the `PROMISE` macro, which [`unearned_promises`] accounts for.
const TRUSTED: &str = "_trusted";

/// Returns the code of each bench and of all that it includes, without comments.
fn benches() -> BTreeMap<&'static str, String> {
    let workspace = Workspace::new(Source::BuiltIn, &[]).unwrap();
    let code = |text: String| {
        let lines = text.lines().filter_map(|line| line.split("//").next());
        lines.collect::<Vec<_>>().join("\n")
    };
    let read = |proof| code(Bench::read(workspace.path(), proof).unwrap().text);
    let proofs = proofs();
    proofs.iter().map(|it| (it.bench, read(it))).collect()
}

fn last_word(text: &str) -> &str {
    let mut words = text.rsplit(|c: char| !c.is_alphanumeric() && c != '_');
    words.next().unwrap_or_default()
}

/// Returns the label of each assumption, or "" for one that has none.
fn labels(code: &str) -> Vec<&str> {
    let before = code.match_indices("assume").map(|(at, _)| &code[..at]);
    let labels = before.map(|text| text.trim_end().strip_suffix(':').unwrap_or_default());
    labels.map(|text| last_word(text.trim_end())).collect()
}

/// Finds each `KIND_contract #(.TRUSTS("SIDE") …) NAME (`, and returns its kind, its name and the trusted
/// side.
fn contracts(code: &str) -> Vec<([&str; 2], &str)> {
    const OPENING: &str = "_contract #(.TRUSTS(\"";
    let declared = code.matches("_contract #(parameter").count();
    assert_eq!(
        code.matches("_contract").count(),
        declared + code.matches(OPENING).count(),
        "each use of a contract must begin `{OPENING}`"
    );
    let parse = |(at, _)| {
        let (side, rest) = code[at + OPENING.len()..].split_once('"').unwrap();
        let name = last_word(rest.split_once(" (").unwrap().0);
        ([last_word(&code[..at]), name], side)
    };
    code.match_indices(OPENING).map(parse).collect()
}

/// Returns whether every promise of one side of a contract is trusted only up to the previous clock.
fn is_late(code: &str, kind: &str, side: &str) -> bool {
    let module = code
        .split_once(&format!("module {kind}_contract"))
        .and_then(|it| it.1.split_once("endmodule"));
    module.is_some_and(|it| !it.0.contains(&format!("`PROMISE(\"{side}\"")))
}

/// Lists the trusted sides whose promises are not earned. A bench that trusts one side of a contract asserts the promises of
/// all the other sides. But within one clock, it earns them only once all that it trusts itself has been earned.
fn unearned_promises<'a>(benches: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut waiting: Vec<_> = benches
        .into_iter()
        .map(|code| (code, contracts(code)))
        .collect();
    let all: Vec<_> = waiting.iter().flat_map(|it| it.1.clone()).collect();
    let mut earned = Vec::new();
    loop {
        let is_earned = |code, &(contract, side): &([&str; 2], &str), earned: &Vec<_>| {
            let uses = if is_late(code, contract[0], side) {
                &all
            } else {
                earned
            };
            side == "nobody" || uses.iter().any(|it| it.0 == contract && it.1 != side)
        };
        let ready = waiting
            .iter()
            .position(|(code, uses)| uses.iter().all(|it| is_earned(code, it, &earned)));
        let Some(ready) = ready else {
            let left = waiting
                .iter()
                .flat_map(|(code, uses)| uses.iter().filter(|it| !is_earned(code, it, &earned)));
            return left
                .map(|([kind, name], side)| format!("the {side} of {kind}_contract {name}"))
                .collect();
        };
        earned.extend(waiting.remove(ready).1);
    }
}

#[test]
fn every_promise_that_is_trusted_is_asserted_elsewhere() {
    let benches = benches();
    let uses = benches.values().flat_map(|code| contracts(code));
    assert!(uses.filter(|(_, side)| *side != "nobody").count() > 5);
    let unearned = unearned_promises(benches.values().map(String::as_str));
    assert_eq!(unearned, Vec::<String>::new());
}

#[test]
fn a_promise_that_nobody_asserts_is_found() {
    let trusting = r#"bus_contract #(.TRUSTS("host"), .WIDTH(8)) left (.*);"#;
    let elsewhere = r#"bus_contract #(.TRUSTS("nobody")) right (.*);"#;
    let earning = r#"bus_contract #(.TRUSTS("engine")) left (.*);"#;
    assert_eq!(
        unearned_promises([trusting, elsewhere]),
        ["the host of bus_contract left"]
    );
    assert!(unearned_promises([trusting, &earning.replace("engine", "nobody")]).is_empty());
}

#[test]
fn two_benches_may_lean_on_each_other_only_from_one_clock_to_the_next() {
    let module = r#"module bus_contract #(parameter TRUSTS) `PROMISE("host", a) `PROMISE("engine", b) endmodule "#;
    let bench =
        |module: &str, side| format!("{module} bus_contract #(.TRUSTS(\"{side}\")) bus (.*);");
    let unearned = |module: &str| {
        unearned_promises([&*bench(module, "host"), &*bench(module, "engine")]).len()
    };
    assert_eq!(unearned(module), 2);
    assert_eq!(
        unearned(&module.replacen("`PROMISE", "`LATE_PROMISE", 1)),
        0
    );
}

#[test]
fn every_contract_shows_its_parameters() {
    for (path, bytes) in Bench::files() {
        for module in String::from_utf8_lossy(bytes)
            .split("_contract #(parameter TRUSTS = \"nobody\"")
            .skip(1)
        {
            let (declared, _) = module.split_once(')').unwrap();
            let terms = module
                .split_once("`TERMS(")
                .expect(&path)
                .1
                .lines()
                .next()
                .unwrap();
            let mut names = declared
                .split(", ")
                .skip(1)
                .map(|it| it.split(' ').next().unwrap());
            assert!(
                names.all(|name| terms.contains(&format!("({name})"))),
                "{path}"
            );
        }
    }
}

#[test]
fn every_other_assumption_is_of_a_kind_that_nobody_could_earn() {
    assert_eq!(labels("assume (a); if (b) c :\n assume(d);"), ["", "c"]);
    for (bench, code) in benches() {
        for label in labels(&code).into_iter().filter(|&it| it != TRUSTED) {
            let is_excused = EXCUSED.iter().any(|start| label.starts_with(start));
            assert!(is_excused, "{bench} assumes `{label}`: use a contract");
        }
    }
}
