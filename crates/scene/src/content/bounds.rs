//! This module bounds the value of an expression without running it, by interval arithmetic.

use super::{
    Expr, Function, MAX_LEVELS, MAX_SPRITE_SIZE, MAX_SPRITES, MAX_TILES, ONE, Operator, Place,
    Property, SIXTEENTH, TOP_SPEED,
};

/// These are the least and the greatest value that something can have.
pub type Bounds = [i64; 2];
pub const ANY_VALUE: Bounds = [i32::MIN as i64, i32::MAX as i64];
const WHOLE: i64 = ONE as i64;

/// This is what is known where an expression stands.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    /// No velocity is beyond this.
    pub top_speed: i32,
    /// A local that is not in this list may have any value.
    pub locals: &'a [Bounds],
    pub functions: &'a [Function],
}

/// Returns the bounds of `result` over the corners of two intervals. They are rounded outwards to sixteenths, so
/// they hold in a scene of either precision.
fn over_corners(a: Bounds, b: Bounds, result: impl Fn(f64, f64) -> f64) -> Bounds {
    let corners = [(a[0], b[0]), (a[0], b[1]), (a[1], b[0]), (a[1], b[1])];
    let results = corners.map(|(a, b)| result(a as f64, b as f64) / f64::from(SIXTEENTH));
    let low = results.into_iter().fold(f64::MAX, f64::min).floor();
    let high = results.into_iter().fold(f64::MIN, f64::max).ceil();
    [low, high].map(|it| (it * f64::from(SIXTEENTH)) as i64)
}

fn of_binary(
    operator: Operator,
    a @ [a_low, a_high]: Bounds,
    b @ [b_low, b_high]: Bounds,
) -> Bounds {
    let one = f64::from(ONE);
    match operator {
        Operator::Add => [a_low + b_low, a_high + b_high],
        Operator::Subtract => [a_low - b_high, a_high - b_low],
        Operator::Multiply => over_corners(a, b, |a, b| a * b / one),
        Operator::Divide if b_low > 0 || b_high < 0 => over_corners(a, b, |a, b| a * one / b),
        Operator::Divide => ANY_VALUE,
        Operator::Modulo => [b_low.min(0), b_high.max(0)],
        Operator::Min => [a_low.min(b_low), a_high.min(b_high)],
        Operator::Max => [a_low.max(b_low), a_high.max(b_high)],
        Operator::Less
        | Operator::LessOrEqual
        | Operator::Greater
        | Operator::GreaterOrEqual
        | Operator::Equal
        | Operator::Unequal
        | Operator::And
        | Operator::Or => [0, WHOLE],
    }
}

impl Known<'_> {
    pub fn bounds(self, expr: &Expr) -> Bounds {
        let up_to = |most: usize| [0, most as i64 * WHOLE];
        let bounds = match expr {
            Expr::Number(number) => [(*number).into(); 2],
            Expr::Resolution => [1, SIXTEENTH.into()],
            Expr::Read(Place::Local(local)) => {
                self.locals.get(*local).copied().unwrap_or(ANY_VALUE)
            }
            Expr::Read(Place::Of(_, Property::Velocity(_))) => {
                [-self.top_speed, self.top_speed].map(i64::from)
            }
            Expr::Read(Place::Of(_, Property::Gravity)) => [-TOP_SPEED, TOP_SPEED].map(i64::from),
            Expr::Read(Place::Of(_, Property::Style(aspect))) => aspect.limit().bounds(),
            Expr::Read(Place::Of(_, Property::Visible | Property::Flip { .. }))
            | Expr::Not(_)
            | Expr::OnGround(_)
            | Expr::OnLadder(_)
            | Expr::WasSpawned(_)
            | Expr::Held(_)
            | Expr::Solid(_) => up_to(1),
            Expr::Read(_) | Expr::TileCorner(_) | Expr::CountTiles(_) => ANY_VALUE,
            Expr::Size(..) => up_to(MAX_SPRITE_SIZE),
            Expr::Level => up_to(MAX_LEVELS),
            Expr::Count(_) => up_to(MAX_SPRITES),
            Expr::Tile(_) => [-WHOLE, MAX_TILES as i64 * WHOLE],
            Expr::Random(limit) => [0, self.bounds(limit)[1].max(0)],
            Expr::Abs(inner) => [
                0,
                self.bounds(inner)
                    .map(i64::abs)
                    .into_iter()
                    .fold(0, i64::max),
            ],
            Expr::Floor(inner) => self.bounds(inner).map(|end| end.div_euclid(WHOLE) * WHOLE),
            Expr::Call(function, _) => self.functions[*function].result,
            Expr::Binary(operator, a, b) => of_binary(*operator, self.bounds(a), self.bounds(b)),
        };
        // The rules' arithmetic saturates. In sixteenths, it does so just below the greatest number.
        let [low, high] = bounds.map(|end| end.clamp(ANY_VALUE[0], ANY_VALUE[1]));
        [low.min(ANY_VALUE[1] + 1 - i64::from(SIXTEENTH)), high]
    }

    /// Returns the most by which `to` can exceed `from`, even if neither is bounded, as in `row..row + 4`.
    /// Working them out must change nothing.
    pub fn greatest_gap(self, from: &Expr, to: &Expr) -> i64 {
        use Operator::{Add, Max, Min, Subtract};
        let (high, low) = (|it| self.bounds(it)[1], |it| self.bounds(it)[0]);
        // Saturation can only shorten a gap, so a term counts only in the direction that lengthens it.
        let gap = |from, to| self.greatest_gap(from, to).max(0);
        let by_terms = match (from, to) {
            _ if from == to => 0,
            (_, Expr::Binary(Min, a, b)) => gap(from, a).min(gap(from, b)),
            (Expr::Binary(Max, a, b), _) => gap(a, to).min(gap(b, to)),
            (_, Expr::Binary(Add, a, b)) if high(b) <= high(a) => gap(from, a) + high(b).max(0),
            (_, Expr::Binary(Add, a, b)) => gap(from, b) + high(a).max(0),
            (_, Expr::Binary(Subtract, a, b)) => gap(from, a) - low(b).min(0),
            (Expr::Binary(Subtract, a, b), _) => gap(a, to) + high(b).max(0),
            (Expr::Binary(Add, a, b), _) => gap(a, to) - low(b).min(0),
            _ => i64::MAX,
        };
        by_terms.min(high(to) - low(from))
    }
}
