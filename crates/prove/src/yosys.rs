//! Runs yosys from a process in which other threads are using z3.

use std::path::Path;

use anyhow::{Context, Result, anyhow};

use platform::files::write_scratch;
use platform::tools::Tool;

const OUT_OF_MEMORY: &str = "it crashed, most likely for lack of memory: if the scene has a very large map, give a --board that loads it from flash";

/// Runs a script in `folder`. If that fails, the inner error is what yosys said.
pub fn run(folder: &Path, script: &str) -> Result<Result<(), String>> {
    let output = Tool::Yosys
        .command()?
        .args(["-q", "-s", script])
        .current_dir(folder)
        .output()
        .context("cannot run yosys: try `spritegate tools --install`")?;
    let complaint = || match String::from_utf8_lossy(&output.stderr) {
        // The WebAssembly build has 4 GB, and leaves only a traceback when that is used up.
        text if text.contains("thrown Wasm exception") => OUT_OF_MEMORY.to_owned(),
        text => text.trim_end().to_owned(),
    };
    Ok(output.status.success().then_some(()).ok_or_else(complaint))
}

/// Runs a script that reads `verilog` from `dut.v`, and returns what it writes to `out`. It works inside `folder`.
pub fn on_text(folder: &Path, verilog: &str, script: &str) -> Result<String> {
    let scratch = tempfile::tempdir_in(folder)?;
    write_scratch(&scratch.path().join("dut.v"), verilog)?;
    write_scratch(&scratch.path().join("script.ys"), script)?;
    run(scratch.path(), "script.ys")?.map_err(|complaint| anyhow!("yosys failed:\n{complaint}"))?;
    Ok(std::fs::read_to_string(scratch.path().join("out"))?)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;
    use std::{fs, thread};

    use z3::ast::BV;
    use z3::{Context, Params, SatResult, Solver};

    use super::*;

    #[test]
    fn it_does_not_wait_for_another_threads_query() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("nothing.ys"), "").unwrap();
        // This query keeps z3 busy, because proving that products distribute over sums is far beyond a SAT
        // solver.
        let [a, b, c] = ["a", "b", "c"].map(|name| BV::new_const(name, 64));
        let solver = z3::Tactic::new("bit-blast").and_then(&z3::Tactic::new("sat"));
        let solver: Solver = solver.solver();
        solver.assert((&a * (&b + &c)).eq(&a * &b + &a * &c).not());
        let mut params = Params::new();
        params.set_u32("timeout", 120_000);
        solver.set_params(&params);

        let context = Context::thread_local();
        let (query, began) = (context.handle(), std::time::Instant::now());
        thread::scope(|scope| {
            scope.spawn(|| {
                thread::sleep(Duration::from_millis(500));
                run(folder.path(), "nothing.ys").unwrap().unwrap();
                query.interrupt();
            });
            assert_eq!(solver.check(), SatResult::Unknown);
        });
        let ran_for = began.elapsed().as_secs_f32();
        assert!((0.5..119.0).contains(&ran_for), "{ran_for} s");
    }
}
