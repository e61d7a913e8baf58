//! Compiles the code that tells the renderer of the brightness and of the floor, in vblank.

use super::Compiler;
use super::division::divided;
use super::posing::to_sixteenths;
use super::value::{Arithmetic, Field, Value};
use crate::layers::FloorArea;
use cartridge::{BRIGHTNESS_REGISTER, FLOOR_FRACTION_BITS, FloorTerm, FloorWord, Op};
use scene::{FARTHEST_FLOOR_CENTRE, FOCAL_LENGTH, Layer, LayerValue, NamedLayer, ONE, SIXTEENTH};

impl Compiler<'_> {
    fn effect(&mut self, register: usize, value: Value) {
        self.code.load(&value);
        self.code.emit(Op::Effect, Field::plain(register));
    }

    pub fn show_brightness(&mut self) {
        let Some(brightness) = self.scene.script.brightness() else {
            return;
        };
        let (word, brightness) = (self.scratch("brightness"), self.value(&brightness));
        self.code.set(word, brightness);
        let left = (-word).at_most(word) + 1;
        self.effect(BRIGHTNESS_REGISTER, word.above(0) + word.above(0) + left);
    }

    pub fn layer_value(&mut self, layer: &NamedLayer, value: LayerValue) -> Value {
        self.value(&self.scene.script.layer_value(layer, value))
    }

    /// Sets the floor's terms. With `dx` and `dy` measured from the middle of the view, the point on show is
    /// (dx × cos tilt, dy) / (cos tilt + dy × sin tilt / focal length), turned back and divided by the zoom.
    pub fn show_floor(&mut self) {
        let Some(
            layer @ Layer {
                named: Some(named), ..
            },
        ) = self.scene.floor()
        else {
            return;
        };
        let [degrees, cosine, sine, upright, across] = [
            "floor's angle",
            "floor's cosine",
            "floor's sine",
            "upright",
            "across",
        ]
        .map(|name| self.scratch(name));
        let [angle, zoom, tilt] = LayerValue::OF_FLOOR.map(|it| self.layer_value(named, it));
        let [width, height] = self.scene.extent.view.map(|it| it as i32);

        self.code.set(degrees, angle);
        for (word, ahead) in [(cosine, 90), (sine, 0)] {
            let value = self.sine(degrees + ahead, zoom.clone());
            self.code.set(word, value);
        }
        self.code.set(degrees, tilt);
        let [tilt_cosine, tilt_sine] = [90, 0].map(|ahead| self.sine(degrees + ahead, 1));
        self.code.set(upright, tilt_cosine);
        // A sine counts 4,096ths, and W counts 65,536ths.
        let divisor = FOCAL_LENGTH / 16;
        let scaled = tilt_sine
            .times(self.scene.scale as i32 * ONE)
            .floor_to(divisor / 16);
        self.code.set(across, divided(scaled, divisor as i32 * ONE));
        self.effect(FloorTerm::W.register(FloorWord::PerLine), across.into());
        self.effect(
            FloorTerm::W.register(FloorWord::FirstLine),
            upright.times(16 * ONE) - across.times(height / 2 * ONE),
        );

        // Along each of the layer's axes, these give the move for a pixel to the right, its sign, and that for one down.
        let axes = [
            ([FloorTerm::U, FloorTerm::StepU], cosine, 1, sine),
            ([FloorTerm::V, FloorTerm::StepV], sine, -1, cosine),
        ];
        for (axis, ([start, step], right, sign, down)) in axes.into_iter().enumerate() {
            let product = right.times(16 * ONE).apply(Op::Multiply, upright);
            self.code
                .set(across, divided(product.floor_to(256), sign * 4096 * ONE));
            self.effect(step.register(FloorWord::FirstLine), across + across);
            self.effect(start.register(FloorWord::PerLine), down + down);
            self.effect(
                start.register(FloorWord::FirstLine),
                across.times((1 - width) * ONE) + down.times((1 - height) * ONE),
            );
            let centre = self.floor_centre(layer, named, axis);
            self.effect(
                start.register(FloorWord::Centre),
                centre.times(SIXTEENTH << FLOOR_FRACTION_BITS),
            );
        }
    }

    /// Returns the point of the floor's cells that is under the middle of the view.
    fn floor_centre(&mut self, layer: &Layer, named: &NamedLayer, axis: usize) -> Value {
        let area = FloorArea::of(self.scene);
        let unmoved =
            Value::Number(self.scene.extent.view[axis] as i32 * ONE / 2 + named.start[axis]);
        let camera = self.scrolled(axis, layer.parallax[axis]).floor_to(1);
        let centre = camera + unmoved - self.layer_value(named, LayerValue::POSITION[axis]);
        match area.repeats[axis] {
            true => {
                (centre - area.origin[axis])
                    & Value::Number(area.size[axis] as i32 * ONE - SIXTEENTH)
            }
            false => {
                to_sixteenths(centre)
                    .at_most(FARTHEST_FLOOR_CENTRE)
                    .at_least(-FARTHEST_FLOOR_CENTRE)
                    - area.origin[axis]
            }
        }
    }
}
