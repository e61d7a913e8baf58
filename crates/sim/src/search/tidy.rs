//! Takes needless steps and buttons out of a way to a goal, so that a person can follow it.

use scene::Pads;

/// Tidying stops once it has played this many steps.
const MOST_STEPS: usize = 200_000;

/// `steps_to_goal` says how many of some presses it takes to reach the goal, if they do.
pub fn tidied(
    mut presses: Vec<Pads>,
    steps_to_goal: impl Fn(&[Pads]) -> Option<usize>,
) -> Vec<Pads> {
    let (mut played, mut at) = (0, 0);
    while at < presses.len() && played < MOST_STEPS {
        let pads = presses[at];
        let length = presses[at..].iter().take_while(|&&it| it == pads).count();
        // The stretch is left out, or is cut to one step, or loses a button.
        let shorter = (0..length.min(2)).map(|kept| vec![pads; kept]);
        let simpler = pads
            .bits()
            .map(|bit| vec![Pads(pads.0 & !(1 << bit)); length]);
        let better = shorter.chain(simpler).find_map(|stretch| {
            let mut tried = [&presses[..at], &stretch, &presses[at + length..]].concat();
            played += tried.len();
            tried.truncate(steps_to_goal(&tried)?);
            Some(tried)
        });
        match better {
            Some(better) => presses = better,
            None => at += length,
        }
    }
    presses
}
