//! Tests that a row of immovable sprites acts as one flat wall, under every response and in any order.
//! Hitting two of them at once is one bounce.

use proptest::collection::vec;

use super::*;
use crate::random_scene::presses;
use crate::rig::idle;

const LEFT: i32 = 200;
const TOP: i32 = 200;

/// Builds a row that is 64 pixels long, from bricks of the given `widths`. There is a `gap` between bricks,
/// and none at the ends.
fn row(widths: &[i32], gap: i32, thickness: i32) -> Vec<Thing> {
    let (mut bricks, mut left) = (Vec::new(), 0);
    for &width in widths.iter().cycle() {
        let is_last = left + width + gap + widths[0] > 64;
        let width = if is_last { 64 - left } else { width };
        bricks.push(Thing::block([LEFT + left, TOP], [width, thickness]));
        left += width + gap;
        if is_last {
            return bricks;
        }
    }
    unreachable!()
}

/// Returns the states of `movers` in two runs: one against the row of bricks, and one against a single sprite
/// of the same length.
fn both_ways(
    stage: &Stage,
    response: &str,
    movers: &[Thing],
    bricks: Vec<Thing>,
    down: bool,
    order: &[usize],
    presses: &[Buttons],
) -> [Vec<Vec<SpriteState>>; 2] {
    let whole = vec![Thing {
        size: [64, bricks[0].size[1]],
        ..bricks[0]
    }];
    // The movers keep their relative order, because it decides the outcome of a pile-up.
    let mut in_turn = 0..;
    let order: Vec<_> = (order.iter())
        .map(|&index| {
            if index < movers.len() {
                in_turn.next().unwrap()
            } else {
                index
            }
        })
        .collect();
    [bricks, whole].map(|wall| {
        let things: Vec<_> = [movers, &wall]
            .concat()
            .iter()
            .map(|thing| thing.transposed(!down))
            .collect();
        let states = stage.run(&responding(response), &things, &order, presses);
        states
            .iter()
            .map(|state| state.sprites[..movers.len()].to_vec())
            .collect()
    })
}

/// Generates a ball that reaches the row's face in its first step, from above or from below.
fn ball(thickness: i32) -> impl Strategy<Value = Thing> {
    (
        [1..=12, 1..=12],
        16 * 8..16 * 44,
        any_speed(),
        16..=127_i32,
        0.0..1.0,
        any::<bool>(),
    )
        .prop_map(move |(size, x, vx, vy, part, from_above)| {
            let gap = (part * f64::from(vy - 16)) as i32;
            let (y, vy) = match from_above {
                true => (16 * (TOP - size[1]) - gap, vy),
                false => (16 * (TOP + thickness) + gap, -vy),
            };
            Thing::free([16 * LEFT + x, y], size, [vx, vy])
        })
}

#[test]
fn a_ball_cannot_tell_a_row_from_one_long_sprite() {
    let wall = (8..=16).prop_flat_map(|thickness| (Just(thickness), ball(thickness)));
    let draws = (
        wall,
        vec(2..=20, 1..4),
        0..3_i32,
        any_response(),
        any::<bool>(),
        any_order(),
    );
    hunt(
        [1200, 60],
        draws,
        |stage, ((thickness, ball), widths, gap, response, down, order)| {
            let bricks = row(&widths, gap.min(ball.size[0] - 1), thickness);
            // A ball that passes right through a brick is sent back to where it started, so only its velocity
            // is the same.
            let narrowest = bricks.iter().map(|it| it.size[0]).min().unwrap();
            let may_cross = 16 * (narrowest + ball.size[0] - 1) < ball.velocity[0].abs();
            let [by_row, by_one] =
                both_ways(stage, response, &[ball], bricks, down, &order, &idle(4));
            prop_assert!(may_cross || by_row == by_one, "{by_row:?} {by_one:?}");

            let [before, after] =
                [0, if may_cross { 1 } else { 3 }].map(|frame| velocity(&by_row[frame][0]));
            let (along, into) = (usize::from(!down), usize::from(down));
            prop_assert_eq!(after[into], -before[into]);
            let turns_back = ["reverse", "rollback"].contains(&response);
            prop_assert_eq!(
                after[along],
                if turns_back {
                    -before[along]
                } else {
                    before[along]
                }
            );
            Ok(())
        },
    );
}

#[test]
fn nor_can_it_at_the_ends_or_when_the_row_moves() {
    let anywhere = (
        [
            16 * (LEFT - 24)..16 * (LEFT + 72),
            16 * (TOP - 24)..16 * (TOP + 24),
        ],
        [8..=16, 8..=16],
        [any_speed(), any_speed()],
    );
    let drift = prop_oneof![Just([0, 0]), [-16..=16, -16..=16]];
    let draws = (
        anywhere,
        drift,
        vec(10..=20, 1..4),
        any_response(),
        any::<bool>(),
        any_order(),
    );
    hunt(
        [1200, 40],
        draws,
        |stage, ((place, size, speed), drift, widths, response, down, order)| {
            prop_assume!(!overlap(
                [place.map(|at| at / 16), [LEFT, TOP]],
                [size, [64, 12]]
            ));
            // Under the other two responses, a moving row runs through a slower ball, as `check` warns.
            prop_assume!(drift == [0, 0] || ["elastic", "push-out"].contains(&response));
            let mut bricks = row(&widths, 0, 12);
            bricks.iter_mut().for_each(|brick| brick.velocity = drift);
            let ball = Thing::free(place, size, speed);
            let [by_row, by_one] =
                both_ways(stage, response, &[ball], bricks, down, &order, &idle(6));
            prop_assert_eq!(by_row, by_one);
            Ok(())
        },
    );
}

#[test]
fn nor_can_balls_that_knock_each_other_against_it() {
    let draws = (
        vec(ball(8), 2..5),
        vec(10..=20, 1..4),
        any_response(),
        any::<bool>(),
        any_order(),
    );
    hunt(
        [800, 30],
        draws,
        |stage, (balls, widths, response, down, order)| {
            let [by_row, by_one] = both_ways(
                stage,
                response,
                &balls,
                row(&widths, 0, 8),
                down,
                &order,
                &idle(6),
            );
            prop_assert_eq!(by_row, by_one);
            Ok(())
        },
    );
}

#[test]
fn a_player_slides_along_a_row_as_along_one_long_sprite() {
    let draws = (
        4..=16,
        0..48,
        16..=127_i32,
        vec(8..=20, 1..4),
        any::<[bool; 2]>(),
        any_order(),
        presses(16),
    );
    hunt(
        [400, 20],
        draws,
        |stage, (size, x, speed, widths, [pushes, down], order, mut presses)| {
            let place = [16 * (LEFT + x), 16 * (TOP - size)];
            let player = Thing {
                player: Some(speed),
                ..Thing::free(place, [size; 2], [0, 0])
            };
            for held in &mut presses {
                *(if down {
                    &mut held.down
                } else {
                    &mut held.right
                }) = true;
            }
            let response = if pushes { "push-out" } else { "rollback" };
            let [by_row, by_one] = both_ways(
                stage,
                response,
                &[player],
                row(&widths, 0, 8),
                down,
                &order,
                &presses,
            );
            prop_assert_eq!(by_row, by_one);
            Ok(())
        },
    );
}

#[test]
fn no_ball_leaves_a_room_of_bricks() {
    let ball = ([2..=12, 2..=12], [any_speed(), any_speed()]);
    let draws = (
        vec(ball, 1..=6),
        select(&[16, 32, 64][..]),
        7..=12,
        any_response(),
        any_order(),
    );
    hunt(
        [200, 3],
        draws,
        |stage, (balls, width, thickness, response, order)| {
            let mut things: Vec<_> = (0..)
                .zip(&balls)
                .map(|(index, &(size, velocity))| {
                    Thing::free(
                        [16 * (202 + index % 3 * 20), 16 * (204 + index / 3 * 30)],
                        size,
                        velocity,
                    )
                })
                .collect();
            for side in [200 - thickness, 264] {
                for start in (200..264).step_by(width as usize) {
                    let brick = Thing::block([start, side], [width, thickness]);
                    things.extend([brick, brick.transposed(true)]);
                }
                things.extend(
                    [200 - thickness, 264].map(|x| Thing::block([x, side], [thickness; 2])),
                );
            }
            for state in stage.run(&responding(response), &things, &order, &idle(60)) {
                for (sprite, (size, _)) in state.sprites.iter().zip(&balls) {
                    let is_in = |axis: usize| {
                        192 <= pixel(sprite)[axis] && pixel(sprite)[axis] + size[axis] <= 272
                    };
                    prop_assert!(is_in(0) && is_in(1), "{sprite:?} in frame {}", state.frame);
                }
            }
            Ok(())
        },
    );
}
