//! What HDMI's data island packets mean, for the test sink. Only what 640x480 RGB with stereo
//! PCM needs is known here; anything else panics.

/// A packet's bits with their parity, the first one sent in bit 0.
#[derive(Default)]
pub struct Blocks {
    pub header: u64,
    pub subpackets: [u64; 4],
}

pub enum Packet {
    Null,
    /// N and CTS.
    Regeneration([u32; 2]),
    Audio(Vec<Stereo>),
    AviFrame,
    AudioFrame,
}

/// One IEC 60958 frame. Each pair is left, then right.
pub struct Stereo {
    pub levels: [i32; 2],
    status: [u8; 2],
    starts_block: bool,
}

/// Long division by x^8 + x^7 + x^6 + 1, so as not to repeat an encoder's shift register.
fn divisible(block: u64, bits: u32) -> bool {
    let step = |rest: u64, t: u32| {
        let rest = rest << 1 | block >> t & 1;
        rest ^ ((rest >> 8) * 0b1_1100_0001)
    };
    (0..bits).fold(0, step) == 0
}

fn assert_reserved(bytes: &[u8]) {
    let zero = bytes.iter().all(|&byte| byte == 0);
    assert!(zero, "reserved bytes are not 0: {bytes:02x?}");
}

impl Blocks {
    pub fn decode(self) -> Packet {
        assert!(divisible(self.header, 32), "bad BCH parity in a header");
        let mut body = Vec::new();
        for block in self.subpackets {
            assert!(divisible(block, 64), "bad BCH parity in a subpacket");
            body.extend(&block.to_le_bytes()[..7]);
        }
        let header = &self.header.to_le_bytes()[..3];
        if header[0] >= 0x80 {
            let sum: u32 = header.iter().chain(&body).map(|&b| u32::from(b)).sum();
            assert!(sum.is_multiple_of(256), "bad InfoFrame checksum");
        }
        match *header {
            [0, 0, 0] => {
                assert_reserved(&body);
                Packet::Null
            }
            [1, 0, 0] => regeneration(&body),
            [2, present, starts] => audio(present, starts, &body),
            [0x82, 2, 13] => avi_frame(&body),
            [0x84, 1, 10] => {
                assert!(body[1] == 1, "audio InfoFrame is not two channels");
                assert_reserved(&body[2..]);
                Packet::AudioFrame
            }
            _ => panic!("unknown packet type or header: {header:02x?}"),
        }
    }
}

fn regeneration(body: &[u8]) -> Packet {
    let same = body.chunks(7).all(|bytes| *bytes == body[..7]);
    assert!(same, "clock regeneration subpackets differ");
    assert_reserved(&[body[0], body[1] >> 4, body[4] >> 4]);
    let values = [4, 1].map(|at| u32::from_be_bytes([0, body[at], body[at + 1], body[at + 2]]));
    assert!(!values.contains(&0), "N or CTS is 0");
    Packet::Regeneration(values)
}

fn avi_frame(body: &[u8]) -> Packet {
    assert!(body[1] >> 5 == 0, "AVI InfoFrame is not RGB");
    assert!(body[4] == 1, "AVI InfoFrame is not VIC 1");
    assert!(
        body[2] >> 4 <= 1,
        "AVI colorimetry or aspect is not VIC 1's"
    );
    assert!(body[5] & 15 == 0, "AVI InfoFrame repeats pixels");
    let (scan, range) = (body[1] & 3, body[3] >> 2 & 3);
    assert!(scan != 3 && range != 3, "AVI scan or range is reserved");
    let has_bars = body[1] & 12 != 0;
    assert_reserved(&body[if has_bars { 14 } else { 6 }..]);
    Packet::AviFrame
}

fn audio(present: u8, starts: u8, body: &[u8]) -> Packet {
    // The layout and "flat" bits share these two bytes.
    assert_reserved(&[present >> 4, starts & 15]);
    let contiguous = present & (present + 1) == 0;
    assert!(contiguous, "sample-present bits are not contiguous");
    assert!(starts >> 4 & !present == 0, "block start with no sample");
    let (used, unused) = body.split_at(7 * present.count_ones() as usize);
    assert_reserved(unused);
    let stereo = |(k, bytes): (usize, &[u8])| {
        let flags = [bytes[6] & 15, bytes[6] >> 4];
        let levels = [0, 1].map(|side| {
            let word =
                i32::from_le_bytes([0, bytes[3 * side], bytes[3 * side + 1], bytes[3 * side + 2]]);
            let ones = word.count_ones() + flags[side].count_ones();
            assert!(ones.is_multiple_of(2), "bad audio sample parity");
            assert!(flags[side] & 3 == 0, "a sample's V or U bit is set");
            word >> 8
        });
        Stereo {
            levels,
            status: flags.map(|flags| flags >> 2 & 1),
            starts_block: starts >> (4 + k) & 1 == 1,
        }
    };
    Packet::Audio(used.chunks(7).enumerate().map(stereo).collect())
}

/// Gathers the bit of channel status that each sample carries.
#[derive(Default)]
pub struct ChannelStatus {
    /// Unknown until a block starts, as the sink may join in the middle of one.
    next_bit: Option<usize>,
    bytes: [[u8; 24]; 2],
}

impl ChannelStatus {
    /// True if this sample ends a whole block, which has then been checked.
    pub fn take(&mut self, stereo: &Stereo, n: Option<u32>) -> bool {
        let Some(bit) = self.next_bit.or(stereo.starts_block.then_some(0)) else {
            return false;
        };
        let on_time = stereo.starts_block == (bit == 0);
        assert!(on_time, "block starts are not 192 samples apart");
        for (bytes, status) in self.bytes.iter_mut().zip(stereo.status) {
            bytes[bit / 8] |= status << (bit % 8);
        }
        self.next_bit = Some((bit + 1) % 192);
        if bit < 191 {
            return false;
        }
        // The second N of each rate is the one for a 25.175 MHz clock.
        let rate = match n.expect("a whole block of samples with no clock regeneration") {
            4096 | 4576 => 3, // 32 kHz
            6272 | 7007 => 0, // 44.1 kHz
            6144 | 6864 => 2, // 48 kHz
            n => panic!("N of {n} is for no known sample rate"),
        };
        let [mut left, right] = std::mem::take(&mut self.bytes);
        // Bit 2 is the copyright flag, which may be either.
        assert!(left[0] & !4 == 0, "channel status is not consumer PCM");
        let numbers = [left[2] >> 4, right[2] >> 4];
        assert!(numbers == [1, 2], "channel numbers are {numbers:?}");
        assert!(left[3] & 0xCF == rate, "sample rate disagrees with N");
        assert_reserved(&left[5..]);
        left[2] ^= 0x30;
        assert!(left == right, "left and right channel status differ");
        true
    }
}

#[test]
fn known_headers_divide_and_no_single_bit_error_does() {
    for block in [0xE4_0D_02_82, 0x4A_0A_01_84] {
        assert!(divisible(block, 32));
        assert!((0..32).all(|bit| !divisible(block ^ 1 << bit, 32)));
    }
}
