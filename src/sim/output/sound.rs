//! The `tone` output, as a WAV.

use anyhow::Result;

use super::Output;
use crate::files::Draft;
use crate::frame::{Frame, LINES_PER_FRAME};

const FRAMES_PER_SECOND: u32 = 60;
const LOUDNESS: i16 = 12_000;

pub struct Sound {
    file: Draft,
    levels: Vec<bool>,
}

impl Sound {
    pub fn new(file: Draft) -> Self {
        let levels = Vec::new();
        Self { file, levels }
    }
}

impl Output for Sound {
    fn add(&mut self, frame: &Frame) -> Result<()> {
        self.levels.extend(&frame.sound);
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<Draft> {
        let format = hound::WavSpec {
            channels: 1,
            sample_rate: FRAMES_PER_SECOND * LINES_PER_FRAME as u32,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut writer = hound::WavWriter::new(&mut self.file, format)?;
        for level in self.levels {
            writer.write_sample(if level { LOUDNESS } else { 0 })?;
        }
        writer.finalize()?;
        Ok(self.file)
    }
}
