//! A strict HDMI sink for tests: it follows the three lanes clock by clock, collects the sound,
//! and panics at the first broken rule. It was written without sight of the encoder, so that the
//! two are unlikely to make the same mistake, and it takes any legal layout of data islands.

use super::hdmi_packets::{Blocks, ChannelStatus, Packet};

const CONTROL: [u16; 4] = [0x354, 0x0AB, 0x154, 0x2AB];
const TERC4: [u16; 16] = [
    0x29C, 0x263, 0x2E4, 0x2E2, 0x171, 0x11E, 0x18E, 0x13C, 0x2CC, 0x139, 0x19C, 0x2C6, 0x28E,
    0x271, 0x163, 0x2C3,
];
const VIDEO_GUARD: [u16; 3] = [0x2CC, 0x133, 0x2CC];
/// Lanes 1 and 2 only, as lane 0 goes on carrying the syncs.
const ISLAND_GUARD: [u16; 2] = [0x133; 2];

/// What a clock carried. The syncs are levels, active low.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    Video,
    Blank { hsync: bool, vsync: bool },
}

/// A stereo sample of 24 bits, signed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    /// The count of `take` calls when its packet ended.
    pub clock: usize,
    pub left: i32,
    pub right: i32,
}

/// Where the stream has got to. Each count is of the clocks already taken there.
#[derive(Clone, Copy, Default)]
enum Period {
    /// The control period that the sink joins, whose length it cannot know.
    #[default]
    Joining,
    Control(usize),
    Preamble {
        island: bool,
        clocks: usize,
    },
    VideoGuard,
    Video(usize),
    LeadingGuard,
    Packets(usize),
    TrailingGuard,
}

#[derive(Default)]
pub struct HdmiSink {
    pub samples: Vec<Sample>,
    /// The clocks at which clock regeneration packets ended.
    pub regenerations: Vec<usize>,
    /// The clocks at which AVI InfoFrames ended.
    pub avi_frames: Vec<usize>,
    /// The clocks at which audio InfoFrames ended.
    pub audio_frames: Vec<usize>,
    pub n_and_cts: Option<[u32; 2]>,
    /// How many whole 192-sample channel status blocks were checked.
    pub status_blocks: usize,
    clock: usize,
    period: Period,
    /// The latest hsync and vsync.
    syncs: Option<[bool; 2]>,
    blocks: Blocks,
    status: ChannelStatus,
}

fn find(table: &[u16], symbol: u16) -> Option<u64> {
    table.iter().position(|&s| s == symbol).map(|at| at as u64)
}

impl HdmiSink {
    /// Takes a pixel clock's symbols, whose bit 0 was sent first. The first call must fall in a
    /// control period, before any preamble.
    pub fn take(&mut self, lanes: [u16; 3]) -> Clock {
        self.clock += 1;
        assert!(lanes.iter().all(|&s| s < 1024), "a symbol is over ten bits");
        let control = lanes.map(|symbol| find(&CONTROL, symbol));
        self.period = match self.period {
            Period::Joining => self.control(control, 4),
            Period::Control(clocks) => self.control(control, clocks),
            Period::Preamble { island, clocks } if clocks < 8 => {
                let same = control[1..] == [Some(1), Some(island.into())];
                assert!(same, "preamble of {clocks} clocks, not 8");
                self.sync(control[0].expect("no syncs in a preamble"));
                let clocks = clocks + 1;
                Period::Preamble { island, clocks }
            }
            Period::Preamble { .. } if control[1] == Some(1) => panic!("preamble over 8 clocks"),
            Period::Preamble { island: true, .. } => self.island_guard(lanes, Period::LeadingGuard),
            Period::LeadingGuard => self.island_guard(lanes, Period::Packets(0)),
            Period::Packets(clocks) => self.island(lanes, clocks),
            Period::TrailingGuard => self.island_guard(lanes, Period::Control(0)),
            Period::Preamble { .. } => video_guard(lanes, Period::VideoGuard),
            Period::VideoGuard => video_guard(lanes, Period::Video(0)),
            // No pixel is coded as a control symbol, so one of those ends the picture's line.
            Period::Video(clocks) if control == [None; 3] => {
                self.period = Period::Video(clocks + 1);
                return Clock::Video;
            }
            Period::Video(0) => panic!("video guard band with no video"),
            Period::Video(_) => self.control(control, 0),
        };
        let [hsync, vsync] = self.syncs.expect("a control period comes first");
        Clock::Blank { hsync, vsync }
    }

    fn sync(&mut self, bits: u64) {
        let [hsync, vsync] = [bits & 1 != 0, bits & 2 != 0];
        if let Some([last_hsync, last_vsync]) = self.syncs {
            let allowed = vsync == last_vsync || (last_hsync && !hsync);
            assert!(allowed, "vsync changed away from hsync's leading edge");
        }
        self.syncs = Some([hsync, vsync]);
    }

    fn control(&mut self, control: [Option<u64>; 3], clocks: usize) -> Period {
        let [Some(syncs), Some(green), Some(red)] = control else {
            panic!("not control on every lane, with no preamble and guard band");
        };
        self.sync(syncs);
        match [green, red] {
            [0, 0] => Period::Control(clocks + 1),
            [1, 0 | 1] => {
                // Every control period ends in a preamble of 8, so this is the rule of 12 too.
                assert!(
                    clocks >= 4,
                    "control period under 12 clocks: {clocks} before its preamble, not 4"
                );
                let island = red == 1;
                Period::Preamble { island, clocks: 1 }
            }
            values => panic!("unknown control values {values:?}"),
        }
    }

    fn island_guard(&mut self, lanes: [u16; 3], next: Period) -> Period {
        assert!(lanes[1..] == ISLAND_GUARD, "bad island guard band");
        self.sync(find(&TERC4[12..], lanes[0]).expect("bad island guard band on lane 0"));
        next
    }

    fn island(&mut self, lanes: [u16; 3], clocks: usize) -> Period {
        let t = clocks % 32;
        if t == 0 && lanes[1..] == ISLAND_GUARD {
            assert!(clocks > 0, "island guard band where a packet must start");
            return self.island_guard(lanes, Period::TrailingGuard);
        }
        let [blue, green, red] = lanes.map(|symbol| {
            find(&TERC4, symbol).expect("non-TERC4 symbol in an island, or no guard band after it")
        });
        assert!(clocks < 18 * 32, "island of over 18 packets");
        assert!((blue >= 8) == (clocks > 0), "wrong bit 3 on lane 0");
        self.sync(blue);
        self.blocks.header |= (blue >> 2 & 1) << t;
        for (k, block) in self.blocks.subpackets.iter_mut().enumerate() {
            *block |= (green >> k & 1) << (2 * t) | (red >> k & 1) << (2 * t + 1);
        }
        if t == 31 {
            self.end_packet();
        }
        Period::Packets(clocks + 1)
    }

    fn end_packet(&mut self) {
        let clock = self.clock;
        match std::mem::take(&mut self.blocks).decode() {
            Packet::Null => {}
            Packet::AviFrame => self.avi_frames.push(clock),
            Packet::AudioFrame => self.audio_frames.push(clock),
            Packet::Regeneration(values) => {
                let first = *self.n_and_cts.get_or_insert(values);
                assert!(values == first, "N or CTS changed: {first:?} to {values:?}");
                self.regenerations.push(clock);
            }
            Packet::Audio(samples) => {
                let n = self.n_and_cts.map(|[n, _]| n);
                for stereo in samples {
                    let [left, right] = stereo.levels;
                    self.samples.push(Sample { clock, left, right });
                    self.status_blocks += usize::from(self.status.take(&stereo, n));
                }
            }
        }
    }
}

fn video_guard(lanes: [u16; 3], next: Period) -> Period {
    assert!(lanes == VIDEO_GUARD, "bad video guard band");
    next
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A header and four subpackets, without parity, with the first byte lowest.
    type Raw = [u64; 5];
    type Stream = Vec<[u16; 3]>;

    const N_AND_CTS: u64 = 0x00_18_00_70_62_00_00;
    const IDLE: [u16; 3] = [CONTROL[3], CONTROL[0], CONTROL[0]];

    /// Clock regeneration, both InfoFrames, a null, and a block of 48 kHz samples.
    fn packets() -> Vec<Raw> {
        let mut packets = vec![
            [1, N_AND_CTS, N_AND_CTS, N_AND_CTS, N_AND_CTS],
            [0x0D_02_82, 0x01_80_18_02_D4, 0, 0, 0],
            [0x0A_01_84, 0x01_70, 0, 0, 0],
            [0; 5],
        ];
        // Both levels have even parity, so a parity bit just follows its status bit.
        let sample = |n| {
            let flags = |number| 12 * u64::from([2, number, 25].contains(&n));
            flags(21) << 52 | flags(20) << 48 | 0x000005_FFFFFC
        };
        for n in (0..192).step_by(4) {
            let header = if n == 0 { 0x10_0F_02 } else { 0x0F_02 };
            let [a, b, c, d] = [n, n + 1, n + 2, n + 3].map(sample);
            packets.push([header, a, b, c, d]);
        }
        packets
    }

    fn with_parity(data: u64, bits: u32) -> u64 {
        let step = |crc: u64, t: u32| crc >> 1 ^ (((crc ^ data >> t) & 1) * 0x83);
        data | (0..bits).fold(0, step) << bits
    }

    /// The islands, then one pixel, with every control period as short as is allowed.
    fn stream(packets: &[Raw], per_island: usize) -> Stream {
        let lead_in = |red| [vec![IDLE; 4], vec![[IDLE[0], CONTROL[1], red]; 8]].concat();
        let guard = [[TERC4[15], 0x133, 0x133]; 2];
        let mut stream = Vec::new();
        for island in packets.chunks(per_island) {
            stream.extend(lead_in(CONTROL[1]));
            stream.extend(guard);
            for clock in 0..32 * island.len() {
                let ([header, body @ ..], t) = (island[clock / 32], clock % 32);
                let body = body.map(|data| with_parity(data, 56));
                let lane = |bit| (0..4).map(|k| (body[k] >> bit & 1) << k).sum();
                let blue = u64::from(clock > 0) << 3 | (with_parity(header, 24) >> t & 1) << 2 | 3;
                stream.push([blue, lane(2 * t), lane(2 * t + 1)].map(|v| TERC4[v as usize]));
            }
            stream.extend(guard);
        }
        stream.extend(lead_in(CONTROL[0]));
        // The pixel looks like a guard band, as a real one may.
        stream.extend([VIDEO_GUARD, VIDEO_GUARD, VIDEO_GUARD, IDLE]);
        stream
    }

    fn play(stream: Stream) -> (HdmiSink, usize) {
        let mut sink = HdmiSink::default();
        let clocks = stream.into_iter().map(|lanes| sink.take(lanes));
        let pixels = clocks.filter(|&clock| clock == Clock::Video).count();
        (sink, pixels)
    }

    fn assert_refused(stream: Stream, why: &str) {
        let panic = std::panic::catch_unwind(|| play(stream)).err().expect(why);
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap();
        assert!(text.contains(why), "wanted {why:?}, got {text:?}");
    }

    #[test]
    fn legal_streams_are_accepted() {
        for per_island in 1..=18 {
            let (sink, pixels) = play(stream(&packets(), per_island));
            assert_eq!((pixels, sink.status_blocks), (1, 1));
            assert_eq!(sink.n_and_cts, Some([6144, 25200]));
            assert_eq!(sink.regenerations, [46]);
            assert_eq!((sink.avi_frames.len(), sink.audio_frames.len()), (1, 1));
            let levels: Vec<_> = sink.samples.iter().map(|s| [s.left, s.right]).collect();
            assert_eq!(levels, [[-4, 5]; 192]);
        }
    }

    #[test]
    fn one_wrong_symbol_is_refused() {
        // The island's guard bands start at clocks 12 and 46, and the video's at 60.
        for (clock, lane, symbol, why) in [
            (1, 0, CONTROL[1], "vsync changed"),
            (1, 1, 0x100, "no preamble"),
            (11, 1, CONTROL[0], "preamble of 7"),
            (12, 1, CONTROL[1], "preamble over 8"),
            (13, 0, TERC4[3], "island guard"),
            (14, 0, TERC4[11], "bit 3"),
            (20, 0, TERC4[15], "parity in a header"),
            (20, 1, 0x100, "non-TERC4"),
            (20, 2, TERC4[8], "parity in a subpacket"),
            (47, 2, CONTROL[0], "island guard"),
            (51, 1, CONTROL[1], "under 12"),
            (61, 0, 0x133, "video guard"),
        ] {
            let mut stream = stream(&[[0; 5]], 1);
            stream[clock][lane] = symbol;
            assert_refused(stream, why);
        }
        assert_refused(stream(&packets(), 19), "over 18");
    }

    #[test]
    fn one_wrong_field_is_refused() {
        for (packet, block, flip, why) in [
            (0, 2, 1 << 24, "subpackets differ"),
            (1, 1, 1, "checksum"),
            (1, 1, 0x03_00_00_00_07, "VIC 1"),
            (3, 0, 0x7F, "unknown packet"),
            (3, 4, 1, "reserved"),
            (4, 0, 0x02_00, "contiguous"),
            (4, 1, 1, "sample parity"),
            (4, 1, 9 << 48, "V or U"),
            (4, 1, 12 << 48, "consumer PCM"),
            (5, 0, 0x20_00_00, "192 samples"),
            (9, 1, 12 << 52, "channel numbers"),
            (10, 1, 0xCC << 48, "disagrees with N"),
        ] {
            let mut packets = packets();
            packets[packet][block] ^= flip;
            assert_refused(stream(&packets, 3), why);
        }
    }
}
