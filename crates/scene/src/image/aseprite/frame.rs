//! This module paints one frame of an Aseprite file from its cels.

use std::collections::HashMap;

use anyhow::{Context, Result};
use aseprite_loader::binary::chunks::cel::CelChunk;
use aseprite_loader::binary::raw_frame::RawFrame;

use super::DAMAGED;
use super::blend::{Blender, times};
use super::cels::Cels;
use super::layers::Layer;
use crate::image::{PixelBudget, Pixels};

pub struct Painter<'a> {
    pub layers: Vec<Layer>,
    pub cels: Cels<'a>,
    pub size: [usize; 2],
    pub is_before_1_3_5: bool,
    pub pixel_budget: &'a mut PixelBudget,
}

/// This lists the layers to paint on each group's canvas, and on the frame's. A layer with no cel is a group.
type Plan<'a> = HashMap<Option<usize>, Vec<(usize, Option<&'a CelChunk<'a>>)>>;

impl<'a> Painter<'a> {
    pub fn paint(&mut self, frame: &'a RawFrame<'a>) -> Result<Pixels> {
        let mut plan = Plan::new();
        for cel in frame.cels() {
            let mut index = usize::from(cel.layer_index);
            if self.layers.get(index).context(DAMAGED)?.opacity == 0 {
                continue;
            }
            // A group joins the plan with the first thing that is in it.
            let mut cel = Some(cel);
            loop {
                let group = self.layers[index].group;
                let listed = plan.entry(group).or_default();
                listed.push((index, cel.take()));
                match group {
                    Some(group) if listed.len() == 1 => index = group,
                    _ => break,
                }
            }
        }
        self.canvas(None, &mut plan)
    }

    fn canvas(&mut self, group: Option<usize>, plan: &mut Plan<'a>) -> Result<Pixels> {
        let mut canvas = Pixels::from_fn(self.pixel_budget.take(self.size)?, |_, _| Pixels::CLEAR);
        let mut listed = plan.remove(&group).unwrap_or_default();
        listed.sort_by_key(|&(index, cel)| {
            let z_index = cel.map_or(0, |cel| cel.z_index);
            (index as i32 + i32::from(z_index), z_index)
        });
        for (index, cel) in listed {
            let (corner, pixels) = match cel {
                Some(cel) => (self.cels).draw(cel, &self.layers[index], self.pixel_budget)?,
                None => ([0; 2], self.canvas(Some(index), plan)?),
            };
            let layer = &self.layers[index];
            let opacity = cel.map_or(u8::MAX, |cel| cel.opacity);
            let blender = Blender {
                mode: layer.mode,
                opacity: times(opacity.into(), layer.opacity.into()),
                is_before_1_3_5: self.is_before_1_3_5,
            };
            for (at, mut above) in pixels.rgba.into_iter().enumerate() {
                let x = (at % pixels.size[0]).wrapping_add_signed(corner[0]);
                let y = (at / pixels.size[0]).wrapping_add_signed(corner[1]);
                if layer.is_background {
                    above[3] = u8::MAX;
                }
                if x < self.size[0] && y < self.size[1] {
                    let below = &mut canvas.rgba[y * self.size[0] + x];
                    *below = blender.blend(*below, above);
                }
            }
        }
        Ok(canvas)
    }
}
