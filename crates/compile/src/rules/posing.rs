//! Compiles the setting of a sprite's style, and the routines that work out its pose. `poses.rs` has the same steps
//! in plain Rust.

use super::codegen::Flow;
use super::value::{Arithmetic, Field, Pointer, Value, peripheral};
use super::{Compiler, Routine};
use crate::poses::BHASKARA;
use cartridge::{Op, Port, PoseField};
use scene::{Aspect, ONE, SIXTEENTH};

const HALF: Value = Value::Number(ONE / 2);

fn pose_field(pointer: Pointer, field: PoseField) -> Field {
    pointer.along(field as usize, Port::Pose)
}

pub fn style_field(pointer: Pointer, aspect: Aspect) -> Field {
    pose_field(
        pointer,
        [PoseField::Angle, PoseField::Zoom, PoseField::Opacity][aspect as usize],
    )
}

/// Rounds down to sixteenths, so that the result is the same at either precision.
pub fn to_sixteenths(value: impl Into<Value>) -> Value {
    value.into() & Value::Number(-SIXTEENTH)
}

impl Compiler<'_> {
    pub fn set_style(&mut self, pointer: Pointer, aspect: Aspect, value: Value) {
        let value = self.steady(value);
        let pointer = self.code.load_pointer(pointer);
        if self.scene.script.keeps_style(aspect) {
            self.code.set(style_field(pointer, aspect), value.clone());
        }
        if aspect == Aspect::Opacity {
            let quarters = (value.times(4 * ONE) + HALF).floor_to(1);
            self.code.set(
                pose_field(pointer, PoseField::Transparency),
                Value::from(4) - quarters,
            );
        } else {
            for (word, own) in self.pose_arguments().into_iter().zip(Aspect::ALL) {
                let kept = style_field(pointer, own).into();
                self.code
                    .set(word, if own == aspect { value.clone() } else { kept });
            }
            self.call(Routine::Pose(pointer == Pointer::Second));
        }
    }

    fn pose_arguments(&mut self) -> [Field; 2] {
        ["angle", "zoom"].map(|name| self.scratch(name))
    }

    /// Returns 256 times the sine of `degrees`, divided by `zoom`. The angle must be from 0 to 720.
    pub fn sine(&mut self, degrees: impl Into<Value>, zoom: impl Into<Value>) -> Value {
        let words = ["degrees", "zoom"].map(|name| self.scratch(name));
        Value::Call(
            self.entry(Routine::Sine),
            words
                .into_iter()
                .zip([degrees.into(), zoom.into()])
                .collect(),
        )
    }

    /// Divides one positive number by another. The result must be used before the next division.
    fn positive_quotient(&mut self, dividend: Value, divisor: Field) -> Field {
        self.code.load(&dividend);
        self.code.emit(Op::Divide, divisor);
        peripheral(Port::Quotient)
    }

    pub fn sine_routine(&mut self) {
        let [degrees, zoom, half, divisor] =
            ["degrees", "zoom", "half turn", "sine's divisor"].map(|name| self.scratch(name));
        self.when(!degrees.below(360), |it| {
            it.code.set(degrees, degrees - 360)
        });
        self.code.set(half, to_sixteenths(degrees));
        self.when(!half.below(180), |it| it.code.set(half, half - 180));
        self.code.set(
            half,
            (Value::from(180) - half)
                .apply(Op::Multiply, half)
                .floor_to(1),
        );
        self.code.set(divisor, Value::from(BHASKARA) - half);
        let sine = self.positive_quotient(half.times(4 * 256 * ONE), divisor);
        let zoomed = self.positive_quotient(to_sixteenths(sine), zoom);
        self.choose(
            degrees.below(180),
            |it| it.code.load(&to_sixteenths(zoomed)),
            |it| it.code.load(&-to_sixteenths(zoomed)),
        );
    }

    /// Works out the pose of the sprite in the first pointer or the second, from an angle and a zoom.
    pub fn pose_routine(&mut self, is_second: bool) {
        let pointer = [Pointer::First, Pointer::Second][usize::from(is_second)];
        self.map.pose_routines[usize::from(is_second)] = Some(self.code.listing.address());
        let [cosine, sine, norm] = ["cosine", "sine", "norm"].map(|name| self.scratch(name));
        let [angle, zoom] = self.pose_arguments();
        for (word, field, ahead) in [(cosine, PoseField::Cosine, 90), (sine, PoseField::Sine, 0)] {
            let exact = self.sine(angle + ahead, zoom);
            self.code.set(word, (exact + HALF).floor_to(1));
            self.code.set(pose_field(pointer, field), word);
        }
        let spans = [PoseField::SpanX, PoseField::SpanY].map(|it| pose_field(pointer, it));
        self.choose(
            cosine.equals(256).and(!sine),
            |it| spans.into_iter().for_each(|span| it.code.set(span, 0)),
            |it| {
                for word in [cosine, sine] {
                    it.code.set(word, (-word).at_least(word));
                }
                let squares = cosine.apply(Op::Multiply, cosine) + sine.apply(Op::Multiply, sine);
                it.code.set(norm, squares.times(SIXTEENTH).floor_to(1));
                for (axis, span) in spans.into_iter().enumerate() {
                    let [own, other] = [axis, 1 - axis].map(|it| pointer.along(it, Port::Extent));
                    let reach = own.apply(Op::Multiply, cosine) + other.apply(Op::Multiply, sine);
                    let least = it
                        .positive_quotient(reach.times(16 * ONE), norm)
                        .at_least(1);
                    let mut size = (least - own + 1).floor_to(2) + own;
                    // A host can give the sprite any size.
                    if let Some(largest) = it.scene.host.and(it.scene.largest_span()) {
                        size = size.at_most(largest);
                    }
                    it.code.set(span, size);
                }
            },
        );
    }
}
