//! Stops a query to z3 at a deadline.
//!
//! z3's own `timeout` must not be used. In 4.8.12, which Debian and Ubuntu ship, it deadlocks if it expires just before
//! a tactic starts a timer of its own: <https://github.com/Z3Prover/z3/pull/5371>.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use z3::ast::Bool;
use z3::{Context, SatResult, Solver};

/// z3 forgets an interrupt that comes as a query begins, so the interrupt is repeated.
const REPEAT: Duration = Duration::from_millis(10);

/// Checks `solver` under `assumptions`. The result is unknown if there is none by `deadline`.
pub fn check_by(deadline: Instant, solver: &Solver, assumptions: &[Bool]) -> SatResult {
    let Some(mut patience) = deadline.checked_duration_since(Instant::now()) else {
        return SatResult::Unknown;
    };
    let context = Context::thread_local();
    let (query, (running, ended)) = (context.handle(), mpsc::channel::<()>());
    let outcome = thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(patience) == Err(RecvTimeoutError::Timeout) {
                query.interrupt();
                patience = REPEAT;
            }
        });
        let outcome = solver.check_assumptions(assumptions);
        drop(running);
        outcome
    });
    if Instant::now() < deadline {
        return outcome;
    }
    // An interrupt that came after the answer would cancel whatever z3 does next. An empty query uses it up.
    Solver::new().check();
    SatResult::Unknown
}

#[cfg(test)]
mod tests {
    use z3::ast::{Ast, Int};

    use super::*;

    /// Asks for `count` different numbers below `count - 1`. There are none, and z3 is slow to see it.
    fn pigeonholes(count: i64) -> Solver {
        let solver = Solver::new();
        let pigeons: Vec<_> = (0..count).map(|_| Int::fresh_const("pigeon")).collect();
        for (index, pigeon) in pigeons.iter().enumerate() {
            solver.assert(pigeon.ge(0) & pigeon.lt(count - 1));
            for other in &pigeons[..index] {
                solver.assert(pigeon.lt(other) | pigeon.gt(other));
            }
        }
        solver
    }

    #[test]
    fn a_query_stops_wherever_its_deadline_falls_and_the_next_is_unharmed() {
        let (done, outcome) = mpsc::channel();
        thread::spawn(move || {
            for tenths in 0..150 {
                let solver = pigeonholes(24);
                let deadline = Instant::now() + Duration::from_micros(100 * tenths);
                assert_eq!(check_by(deadline, &solver, &[]), SatResult::Unknown);
                assert_eq!((Int::from_i64(1) + 1i64).simplify().as_i64(), Some(2));
            }
            let later = Instant::now() + Duration::from_secs(100);
            done.send(check_by(later, &pigeonholes(3), &[])).unwrap();
        });
        let outcome = outcome.recv_timeout(Duration::from_secs(200));
        assert_eq!(outcome, Ok(SatResult::Unsat));
    }
}
