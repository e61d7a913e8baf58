//! Works out the poses that sprites start with, and which bits of a pose can change.
//!
//! `rules/posing.rs` compiles the same steps for the rule unit, so a style gives one pose however it was set.

use cartridge::{Pose, SpritePool, TurnedContacts, bits_of};
use scene::{Aspect, ONE, Scene, Sprite, Style};

/// Bhaskara's formula gives the sine of `d` degrees as 4p / (40,500 − p), where p is d × (180 − d). It is within
/// 0.002, and needs no table.
pub const BHASKARA: i32 = 40_500;

/// Returns the sine of an angle, divided by `zoom`, in 4,096ths. Both arguments count 256ths.
fn sine(angle: i32, zoom: i32) -> i32 {
    let sixteenths = angle / 16 % (360 * 16);
    let half = sixteenths % (180 * 16);
    let product = half * (180 * 16 - half) / 256;
    let size = 4 * 4096 * product / (BHASKARA - product) * ONE / zoom;
    if half == sixteenths { size } else { -size }
}

pub fn pose(sprite: &Sprite) -> Pose {
    let [angle, zoom, opacity] = sprite.style.0;
    let blended = Pose {
        transparency: bits_of((4 - (4 * opacity + ONE / 2) / ONE) as usize),
        ..Pose::default()
    };
    let [cosine, sine] = [90 * ONE, 0].map(|ahead| (sine(angle + ahead, zoom) + 8) >> 4);
    if [cosine, sine] == [ONE, 0] {
        return blended;
    }
    let size = sprite.drawn_size().map(|it| it as i32);
    let [span_x, span_y] = [0, 1].map(|axis| {
        let reach = size[axis] * cosine.abs() + size[1 - axis] * sine.abs();
        let least = (16 * reach / ((cosine.pow(2) + sine.pow(2)) / 16)).max(1);
        // The span has the size's parity, so that the two boxes share their centre.
        bits_of((size[axis] + ((least - size[axis] + 1) & -2)) as usize)
    });
    Pose {
        cosine: bits_of(cosine as usize),
        sine: bits_of(sine as usize),
        span_x,
        span_y,
        ..blended
    }
}

/// Returns a style whose fields have these bits, apart from the fields that no rule needs.
fn kept(scene: &Scene, bits: impl Fn(Aspect) -> i32) -> cartridge::Style {
    let [angle, zoom, opacity] =
        Aspect::ALL.map(|it| usize::from(scene.script.keeps_style(it)) * bits(it) as usize);
    cartridge::Style {
        angle: bits_of(angle),
        zoom: bits_of(zoom),
        opacity: bits_of(opacity),
    }
}

/// Returns the style as the sprite pool holds it.
pub fn style(scene: &Scene, sprite: &Sprite) -> cartridge::Style {
    match sprite.style == Style::default() {
        true => cartridge::Style::default(),
        false => kept(scene, |it| sprite.style.get(it) ^ Style::default().get(it)),
    }
}

/// Makes the pool store each bit of a pose or a style that a rule or a host can set.
pub fn admit(scene: &Scene, pool: &mut SpritePool) {
    let sets = |aspect| scene.script.sets_style(aspect);
    let (editable, has_host) = (&mut pool.editable, scene.host.is_some());
    editable.style = kept(scene, |it| i32::from(sets(it)) * -scene.resolution);
    let turns = has_host || sets(Aspect::Angle) || sets(Aspect::Zoom);
    editable.pose =
        (scene.largest_span().filter(|_| turns)).map_or(Pose::default(), Pose::turning_bits);
    if scene.blends_sprites() && (has_host || sets(Aspect::Opacity)) {
        editable.pose.transparency = bits_of(usize::MAX);
    }
}

/// Says which sprites the pixel test must take as they are drawn, if any of them turns.
pub fn contacts(scene: &Scene) -> Option<TurnedContacts> {
    let largest_span = match scene.host {
        Some(_) => scene.largest_span().filter(|_| scene.pixel_exact),
        None => scene.largest_span_of(|it| scene.collides_as_drawn(it)),
    }?;
    let upright = scene.forms().filter(|it| !scene.collides_as_drawn(it));
    Some(TurnedContacts {
        groups: (!upright.fold(0_u64, |groups, it| groups | (1 << it.group))).into(),
        largest_span,
    })
}
