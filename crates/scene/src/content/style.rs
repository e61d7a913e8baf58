//! These types say how a sprite is turned, zoomed and blended, and what the rules may do to that.

use super::{Bounds, Expr, ONE, Operator, Scene, Sprite};

/// A span is the size of the upright box round a turned sprite. None is larger than this.
pub const MAX_SPAN: usize = 384;
/// A sprite that collides as it is drawn spans at most this, or the second figure if there is a host.
pub const MAX_COLLIDING_SPAN: usize = 223;
pub const MAX_COLLIDING_SPAN_OF_HOST: usize = 127;

/// This says how a value is kept within its range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limit {
    /// The value is in degrees, and goes round at 360.
    Turn,
    Between(i32, i32),
}

impl Limit {
    pub fn bounds(self) -> Bounds {
        match self {
            Self::Turn => [0, 360 * ONE].map(i64::from),
            Self::Between(least, most) => [least, most].map(i64::from),
        }
    }

    pub fn fit(self, number: i32) -> i32 {
        match self {
            Self::Turn => number.rem_euclid(360 * ONE),
            Self::Between(least, most) => number.clamp(least, most),
        }
    }

    /// Returns an expression for `value`, brought into the range.
    pub fn applied_to(self, value: Expr) -> Expr {
        match (self, value) {
            (_, Expr::Number(number)) => Expr::Number(self.fit(number)),
            (Self::Turn, value) => Expr::binary(Operator::Modulo, value, Expr::Number(360 * ONE)),
            (Self::Between(least, most), value) => {
                let raised = Expr::binary(Operator::Max, value, Expr::Number(least));
                Expr::binary(Operator::Min, raised, Expr::Number(most))
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aspect {
    Angle,
    Zoom,
    Opacity,
}

impl Aspect {
    pub const ALL: [Self; 3] = [Self::Angle, Self::Zoom, Self::Opacity];

    pub fn name(self) -> &'static str {
        ["angle", "zoom", "opacity"][self as usize]
    }

    pub fn limit(self) -> Limit {
        match self {
            Self::Angle => Limit::Turn,
            Self::Zoom => Limit::Between(ONE / 4, 4 * ONE),
            Self::Opacity => Limit::Between(0, ONE),
        }
    }
}

/// A style holds a value for each [`Aspect`], in 256ths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style(pub [i32; 3]);

impl Default for Style {
    fn default() -> Self {
        Self([0, ONE, ONE])
    }
}

impl Style {
    pub fn get(self, aspect: Aspect) -> i32 {
        self.0[aspect as usize]
    }
}

/// This says what the rules may do to a sprite's style.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Restyling {
    pub turns: bool,
    /// These are the least and the greatest zoom that a rule sets.
    pub zooms: Option<[i32; 2]>,
    pub fades: bool,
}

impl Sprite {
    /// Returns whether the sprite is ever turned or zoomed.
    pub fn may_turn(&self) -> bool {
        self.restyling.turns
            || self.style.get(Aspect::Angle) != 0
            || self.zooms() != [1.0; 2]
            || self.restyling.zooms.is_some()
    }

    pub fn may_blend(&self) -> bool {
        self.restyling.fades || self.style.get(Aspect::Opacity) != ONE
    }

    fn zooms(&self) -> [f64; 2] {
        let own = self.style.get(Aspect::Zoom);
        let [least, most] = self.restyling.zooms.unwrap_or([own; 2]);
        [least.min(own), most.max(own)].map(|it| f64::from(it) / f64::from(ONE))
    }

    /// Bounds the sprite's span along `axis`, if it may turn. The margins allow for the engine's rounding.
    pub fn span_bounds(&self, axis: usize) -> [usize; 2] {
        let [own, other] = [axis, 1 - axis].map(|it| self.drawn_size()[it] as f64);
        let diagonal = own.hypot(other);
        let (sine, cosine) = (f64::from(self.style.get(Aspect::Angle)) / f64::from(ONE))
            .to_radians()
            .sin_cos();
        let [least, most] = match self.restyling.turns {
            true => [own.min(other), diagonal],
            false => [own * cosine.abs() + other * sine.abs(); 2],
        };
        let (margin, [least_zoom, most_zoom]) = (0.02 * diagonal, self.zooms());
        [
            ((least - margin) * least_zoom - 1.0).max(1.0) as usize,
            ((most + margin) * most_zoom + 2.0) as usize,
        ]
    }
}

impl Scene {
    /// Returns whether the sprite collides as it is turned and zoomed, and not by its box or its upright image.
    pub fn collides_as_drawn(&self, sprite: &Sprite) -> bool {
        let collides = self
            .responses
            .get(sprite.group)
            .is_some_and(|row| row.iter().any(Option::is_some));
        self.pixel_exact && sprite.behaviour.outline.is_none() && collides
    }

    /// Bounds the spans of the sprites that `count`. It is `None` if none of them may turn.
    pub fn largest_span_of(&self, counts: impl Fn(&Sprite) -> bool) -> Option<usize> {
        let turned = self.forms().filter(|it| it.may_turn() && counts(it));
        turned
            .map(|it| it.span_bounds(0)[1].max(it.span_bounds(1)[1]))
            .max()
    }

    /// Returns the largest span that the engine must hold, or `None` if no sprite turns.
    pub fn largest_span(&self) -> Option<usize> {
        let own = self.largest_span_of(|_| true);
        match self.host {
            Some(host) if host.turning || own.is_some() => Some(if self.pixel_exact {
                MAX_COLLIDING_SPAN_OF_HOST
            } else {
                MAX_SPAN
            }),
            _ => own,
        }
    }

    pub fn blends_sprites(&self) -> bool {
        self.host.is_some_and(|host| host.blending) || self.forms().any(Sprite::may_blend)
    }
}
