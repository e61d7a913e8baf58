//! Hunts for a walker that leaves the line of a hill, or catches on it.

use super::Trial;

/// Draws an unbroken floor of random slopes across the screen. Returns its rows and legend, and its height above
/// the map's bottom at each side of a cell.
fn landscape(trial: &mut Trial, tile: usize) -> (String, Vec<usize>) {
    let (columns, rows) = (640 / tile, 320 / tile);
    let mut heights = vec![2 * tile];
    while heights.len() <= columns {
        let last = heights[heights.len() - 1];
        let rises = last == tile || (last < 200 && trial.rng.bool());
        // The line stays within one cell of each column.
        let room = tile
            - if rises {
                last % tile
            } else {
                (tile - last % tile) % tile
            };
        let part = trial.rng.usize(..=room);
        let change = trial.pick(&[0, room, room, room, part]);
        heights.push(if rises { last + change } else { last - change });
    }
    let mut legend = vec![[0, 0], [tile, tile]];
    let mut symbol = |column: usize, row: usize| {
        let bottom = (rows - 1 - row) * tile;
        let ends = [0, 1].map(|side| heights[column + side].saturating_sub(bottom).min(tile));
        if !legend.contains(&ends) {
            legend.push(ends);
        }
        char::from_u32(0x100 + legend.iter().position(|&it| it == ends).unwrap() as u32).unwrap()
    };
    let lines: Vec<String> = (0..rows)
        .map(|row| (0..columns).map(|column| symbol(column, row)).collect())
        .collect();
    let mut toml = format!("[map]\ntile_size = {tile}\nrows = {lines:?}\n");
    for (symbol, ends) in ('\u{100}'..).zip(legend) {
        toml += &match ends == [tile; 2] {
            true => format!("tiles.'{symbol}'.solid = true\n"),
            false => format!("tiles.'{symbol}'.slope = {ends:?}\n"),
        };
    }
    (toml, heights)
}

pub fn a_walker_keeps_to_the_line(trial: &mut Trial) -> usize {
    let tile = trial.pick(&[8, 16, 32, 10, 20, 40, 64]);
    let (map, heights) = landscape(trial, tile);
    let size = [trial.rng.usize(1..=64), trial.rng.usize(8..=64)];
    let speed = f64::from(trial.rng.u32(4..=16 * 32)) / trial.pick(&[16.0, 64.0]);
    let speed = (16.0 * speed).ceil() / 16.0;
    let start = trial.rng.usize(..640 - size[0]);
    let toml = format!(
        "variables.ground = 0
        kind.walker = {{ size = {size:?}, gravity = 1, velocity = [{speed}, 0], on_wall = ['bounce', 'stop'] }}
        sprite = [{{ kind = 'walker', position = [{start}, 0] }}]
        rule = [{{ when = 'step', do = 'ground = walker.on_ground' }}]
        {map}"
    );
    let states = trial.play(toml, 120);
    let landing = states
        .iter()
        .position(|it| it.variable("ground") == Some(1.0));
    let mut on_slopes = 0;
    for pair in states[landing.expect("it lands")..].windows(2) {
        let (before, now, frame) = (&pair[0].sprites[0], &pair[1].sprites[0], pair[1].frame);
        let middle = usize::from(now.x) + size[0] / 2;
        let [left, right] = [0, 1].map(|side| heights[middle / tile + side] as f64);
        let line = left + (right - left) * (middle % tile) as f64 / tile as f64;
        let feet = (320 - usize::from(now.y) - size[1]) as f64;
        assert!(
            (feet - line).abs() <= 0.5,
            "frame {frame}: {feet} is off {line}"
        );
        assert_eq!(pair[1].variable("ground"), Some(1.0), "frame {frame}");
        let is_at_edge = now.x == 0 || usize::from(now.x) + size[0] == 640;
        let gone = f64::from(now.x) - f64::from(before.x);
        let is_steady = now.vx == before.vx && (gone - f64::from(now.vx) / 16.0).abs() < 1.0;
        assert!(is_steady || is_at_edge, "frame {frame}: it caught");
        on_slopes += usize::from(left != right);
    }
    on_slopes
}

#[test]
fn a_walker_follows_any_hill() {
    super::briefly("hills", 2000);
}
