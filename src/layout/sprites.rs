//! One sprite, as words of the engine's memories.

use anyhow::Result;

use super::art::Art;
use crate::hw::config::{Animation, SpriteConfig};
use crate::hw::parts::{Place, Traits, bits_of, words_per_row};
use crate::scene::{Look, Role, Sprite};

pub fn configure(sprite: &Sprite, art: &mut Art) -> Result<SpriteConfig> {
    let [width, height] = sprite.size;
    let mut config = SpriteConfig {
        place: sprite.position.map(usize::from).map(|sixteenths| Place {
            pixel: bits_of(sixteenths >> 4),
            fraction: bits_of(sixteenths),
        }),
        velocity: sprite.velocity.map(|v| bits_of(v.cast_unsigned().into())),
        traits: Traits {
            width: bits_of(width),
            height: bits_of(height),
            slides: sprite.slides,
            immovable: sprite.immovable,
            group: bits_of(sprite.group),
            steered: sprite.player_speed.is_some(),
            speed: bits_of(sprite.player_speed.unwrap_or(0).into()),
            hazard: sprite.role == Some(Role::Hazard),
            pickup: sprite.role == Some(Role::Pickup),
            ..Traits::default()
        },
        ..SpriteConfig::default()
    };
    match &sprite.look {
        Look::Fill(color) => config.traits.fill = bits_of(art.sprite_entry(*color).into()),
        Look::Image { sheet, period } => {
            let first = art.add_sheet(sheet)?;
            [config.traits.flip_x, config.traits.flip_y] = sprite.flip;
            config.image = bits_of(first);
            if sheet.frames.len() > 1 {
                let stride = words_per_row(width) * height;
                config.animation = Animation {
                    plays: true,
                    first: bits_of(first),
                    last: bits_of(first + stride * (sheet.frames.len() - 1)),
                    stride: bits_of(stride),
                    last_tick: bits_of(period - 1),
                };
            }
        }
    }
    Ok(config)
}
