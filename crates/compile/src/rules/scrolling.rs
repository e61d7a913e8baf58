//! Compiles the code that updates the layers in vblank. It sends them the map and each plane's scroll offset.

use super::Compiler;
use super::codegen::Flow;
use super::division::divided;
use super::value::{Arithmetic, FALSE, Field, Value};
use crate::planes::{AxisScroll, planes, scrolls};
use crate::{layers, small_map};
use cartridge::{Op, Port};
use scene::{LayerValue, ONE, Parallax, SIXTEENTH};

/// The long multiplication uses digits of this many bits. The largest camera position times a digit just fits
/// in a number.
const DIGIT_BITS: usize = 8;

impl Compiler<'_> {
    pub fn show_map(&mut self) {
        if !self.scene.script.paints() {
            return;
        }
        let mut cells = layers::window(self.scene).iter().product::<usize>();
        if small_map::suffices(self.scene) {
            cells = cells.max(layers::shape(self.scene).iter().product());
        }
        (self.code).emit_over(Op::Store, Field::peripheral(Port::ShowMap, 0), cells);
    }

    pub fn scroll_planes(&mut self) {
        let scene = self.scene;
        for (number, most) in scrolls(scene).into_iter().enumerate() {
            for axis in (0..2).filter(|&axis| most[axis] > 0) {
                let axis_scroll_in = |level| {
                    let planes = planes(scene, level);
                    Some(planes.get(number).filter(|it| !it.by_camera)?.axes[axis])
                };
                let axis_scrolls: Vec<_> = scene.levels.iter().map(axis_scroll_in).collect();
                self.scroll(
                    Field::peripheral(Port::Scroll, 2 * number + axis),
                    axis,
                    &axis_scrolls,
                );
            }
        }
    }

    /// Sets a plane's scroll offset along `axis`. `axis_scrolls` has an entry for each level, and levels in
    /// which the plane scrolls alike share their code.
    fn scroll(&mut self, peripheral: Field, axis: usize, axis_scrolls: &[Option<AxisScroll>]) {
        if self.view_corner[axis].is_none()
            && axis_scrolls.iter().flatten().all(|it| it.moved.is_none())
        {
            return;
        }
        let params = |level: usize| {
            let AxisScroll {
                parallax,
                period,
                moved,
                origin,
                travel,
            } = axis_scrolls[level]?;
            Some((
                parallax,
                period,
                moved.map(|layer| (&layer.name, origin, travel)),
            ))
        };
        for first in (0..axis_scrolls.len())
            .filter(|&level| (0..level).all(|it| params(it) != params(level)))
        {
            let Some(axis_scroll) = axis_scrolls[first] else {
                continue;
            };
            let applies = self.by_level(|level| usize::from(params(level) == params(first)));
            self.when(applies, |compiler| {
                let offset = compiler.scroll_offset(axis, axis_scroll);
                compiler.code.set(peripheral, offset);
            });
        }
    }

    fn scroll_offset(&mut self, axis: usize, axis_scroll: AxisScroll) -> Value {
        let AxisScroll {
            parallax,
            period,
            moved,
            origin,
            travel,
        } = axis_scroll;
        let scrolled = self.scrolled(axis, parallax);
        let Some(layer) = moved else {
            let farthest = parallax.times(self.scene.extent.travel(axis));
            return self.wrapped(scrolled, period, farthest);
        };
        let position = self
            .layer_value(layer, LayerValue::POSITION[axis])
            .floor_to(1);
        let offset = scrolled + Value::Number(layer.start[axis] - origin * ONE) - position;
        match period {
            Some(period) => self.modulo(offset, period.into()),
            None => offset.at_most(travel).at_least(0),
        }
    }

    /// Returns how far the camera has scrolled a layer. The whole part of the result is exact.
    pub fn scrolled(&self, axis: usize, parallax: Parallax) -> Value {
        self.view_corner[axis].map_or(FALSE, |camera| scaled(camera, parallax))
    }

    /// Returns `value` modulo `period`. `value` must be from 0 to `most`.
    fn wrapped(&mut self, value: Value, period: Option<usize>, most: usize) -> Value {
        let Some(period) = period.filter(|&period| period <= most) else {
            return value;
        };
        if period.is_power_of_two() {
            return value & (period - 1);
        }
        let rest = self.scratch("scroll");
        self.code.set(rest, value);
        for multiple in (0..=(most / period).ilog2()).rev().map(|bit| period << bit) {
            self.when(!rest.below(multiple), |compiler| {
                compiler.code.set(rest, rest - multiple)
            });
        }
        rest.into()
    }
}

/// Returns the camera's whole pixels times the parallax factor.
fn scaled(camera: Field, Parallax(factor): Parallax) -> Value {
    let (pixels, sixteenth) = (camera.floor_to(1), Parallax::ONE.0 / 16);
    if factor.is_multiple_of(sixteenth) {
        return pixels.times((factor / sixteenth) as i32 * SIXTEENTH);
    }
    // This is long multiplication. Dropping a carry's fraction cannot change the whole part of the result.
    let times_digit = |digit: usize| pixels.clone().times(digit as i32 * ONE);
    let places = (0..Parallax::FRACTION_BITS).step_by(DIGIT_BITS);
    let fraction = places.fold(FALSE, |carry, place| {
        divided(
            times_digit((factor >> place) % (1 << DIGIT_BITS)) + carry,
            ONE << DIGIT_BITS,
        )
    });
    times_digit(factor >> Parallax::FRACTION_BITS) + fraction
}
