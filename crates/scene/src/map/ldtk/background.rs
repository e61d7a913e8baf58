//! This module imports a level's background image.

use anyhow::Result;

use super::Import;
use super::source::point;
use crate::Parallax;
use crate::files::folder_of;
use crate::image::Pixels;
use crate::load_budget::Task;

impl Import<'_, '_> {
    pub(super) fn add_background(&mut self) -> Result<()> {
        let (level, bounds) = (self.level, self.size());
        let (Some(file), Some(placement)) = (&level.bg_rel_path, &level.placement) else {
            return Ok(());
        };
        let image = (self.context.store).read_image(&folder_of(self.path).join(file))?;
        let repeats = level.bg_pos.as_ref().is_some_and(|it| it.text == "Repeat");
        let (crop, scale) = (placement.crop_rect.map(|it| it.0), point(placement.scale));
        let pivot = [level.bg_pivot_x.0, level.bg_pivot_y.0];
        let own = [0, 1].map(|axis| {
            (crop[2 + axis] * scale[axis])
                .round()
                .clamp(0.0, bounds[axis] as f64)
        });
        if own.contains(&0.0) {
            return Ok(());
        }
        // The engine repeats a layer for ever, which only a level that fills the view can hide.
        let period = [0, 1].map(|axis| {
            (repeats && bounds[axis] >= self.context.screen.view[axis])
                .then_some(own[axis] as usize)
        });
        let (corner, size, start) = match repeats {
            true => (
                [0; 2],
                [0, 1].map(|axis| period[axis].unwrap_or(bounds[axis])),
                [0, 1].map(|axis| pivot[axis] * (bounds[axis] as f64 - own[axis])),
            ),
            false => (
                placement.top_left_px.map(|it| it.0 as i32),
                own.map(|it| it as usize),
                [0.0; 2],
            ),
        };
        (self.context.store.budget).spend(size[0] * size[1], Task::Pixel)?;
        let pixels = Pixels::from_fn(size, |x, y| {
            let [x, y] = [0, 1].map(|axis| {
                let inside = ([x, y][axis] as f64 + 0.5 - start[axis]).rem_euclid(own[axis]);
                (crop[axis] + inside / scale[axis]).min(image.size()[axis] as f64 - 1.0) as i32
            });
            image.frames[0].sample(x, y)
        });
        self.stack
            .begin_layer("the background", [Parallax::ONE; 2], None);
        self.stack.batch().period = period;
        let rgba_clip = self.rgba_clips.add(file.clone(), vec![pixels], 1);
        self.stack.add(corner, rgba_clip, None);
        Ok(())
    }
}
