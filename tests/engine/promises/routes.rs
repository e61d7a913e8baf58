//! Hunts for a chaser with `route = "shortest"` that takes a longer way than it need, or never arrives.

use super::Trial;

const CELLS: [usize; 2] = [17, 13];

/// Returns how many cells a square of `side` cells must go from `start` to cover `goal`, by relaxing every cell
/// until nothing changes.
fn distance(
    walls: &[Vec<bool>],
    side: usize,
    start: [usize; 2],
    goal: [usize; 2],
) -> Option<usize> {
    let is_open = |[x, y]: [usize; 2]| {
        (0..side * side).all(|it| {
            walls
                .get(y + it / side)
                .and_then(|row| row.get(x + it % side))
                == Some(&false)
        })
    };
    let mut reached = vec![start];
    for steps in 0..CELLS[0] * CELLS[1] {
        let covers = |cell: &[usize; 2]| {
            (0..2).all(|axis| (cell[axis]..cell[axis] + side).contains(&goal[axis]))
        };
        if reached.iter().any(covers) {
            return Some(steps);
        }
        let neighbours = |&[x, y]: &[usize; 2]| [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]];
        reached = reached
            .iter()
            .flat_map(neighbours)
            .filter(|&it| is_open(it))
            .collect();
        reached.sort_unstable();
        reached.dedup();
    }
    None
}

pub fn a_chaser_takes_a_shortest_way(trial: &mut Trial) -> usize {
    let (tile, side) = (trial.pick(&[8, 12, 16]), trial.pick(&[1, 1, 2]));
    let [start, goal] = [(); 2].map(|()| CELLS.map(|cells| trial.rng.usize(1..cells - side)));
    let rock = trial.rng.u8(10..40) / (side * side) as u8;
    let mut is_wall = |cell: [usize; 2]| {
        let is_under = |corner: [usize; 2]| {
            (0..2).all(|axis| (corner[axis]..corner[axis] + side).contains(&cell[axis]))
        };
        (0..2).any(|axis| cell[axis].is_multiple_of(CELLS[axis] - 1))
            || (trial.rng.u8(..100) < rock && !is_under(start) && !is_under(goal))
    };
    let walls: Vec<Vec<_>> = (0..CELLS[1])
        .map(|y| (0..CELLS[0]).map(|x| is_wall([x, y])).collect())
        .collect();
    let Some(cells) = distance(&walls, side, start, goal) else {
        return 0;
    };
    let rows: Vec<String> = (walls.iter())
        .map(|row| row.iter().map(|&it| if it { '#' } else { ' ' }).collect())
        .collect();
    let (size, [from, to]) = (
        side * tile,
        [start, goal].map(|cell| cell.map(|at| at * tile)),
    );
    let toml = format!(
        "response = 'none'
        kind.cat = {{ size = [{size}, {size}], chase = {{ kind = 'mouse', speed = 4, route = 'shortest' }} }}
        kind.mouse.size = [{tile}, {tile}]
        sprite = [{{ kind = 'cat', position = {from:?} }}, {{ kind = 'mouse', position = {to:?} }}]
        map = {{ tile_size = {tile}, rows = {rows:?}, tiles.'#'.solid = true }}"
    );
    let frames = cells * tile / 4 + 2;
    let states = trial.play(toml, frames);
    assert!(
        states.iter().any(|it| !it.hits.is_empty()),
        "the way is {cells} cells long"
    );
    // A way counts if it has to lead round something.
    let straight: usize = (0..2).map(|axis| start[axis].abs_diff(goal[axis])).sum();
    usize::from(cells > straight)
}

#[test]
fn chasers_take_shortest_ways() {
    super::briefly("routes", 5);
}
