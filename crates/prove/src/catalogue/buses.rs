//! Lists the proofs of the blocks that talk to other chips: Wishbone, SPI and the flash loader.

use crate::proof::Proof;
use cartridge::{BANK_WORDS, Cartridge, FlashImage, Segment};
use hw::board::PadReader;
use hw::flash::FlashLoader;
use hw::host::spi::SpiTarget;
use hw::host::{SpiBus, WishboneTarget};

pub fn wishbone() -> Vec<Proof> {
    let claim = "every request gets exactly one answer, and writes at most once";
    let proof = Proof::new(
        "wishbone.target",
        claim,
        "wishbone/one_answer.sv",
        WishboneTarget::default,
    );
    vec![proof.covered_within(6).mutated(2)]
}

pub fn spi() -> Vec<Proof> {
    let claim = "a transfer makes one whole access or none, and is told the outcome";
    let proof = Proof::new("spi.target", claim, "spi/one_access.sv", SpiTarget::new);
    let claim = "a burst writes its words whole and in order, and is told the outcome";
    let bursts = Proof::new("spi.bursts", claim, "spi/bursts.sv", || SpiBus::new(true));
    let own_blocks = &[
        "SpiBus",
        "Bursts",
        "BurstRx",
        "BurstFifo",
        "Fifo",
        "BurstFsm",
    ];
    vec![proof.mutated(3), bursts.only_of(own_blocks).mutated(3)]
}

pub fn flash() -> Vec<Proof> {
    let bank_words = vec![BANK_WORDS, 1, 9999, BANK_WORDS];
    let segment = |level: usize| Segment {
        address: 0x2_0000 + level * 2 * bank_words.iter().sum::<usize>(),
        checksum: 0x1234 << level,
        bytes: Vec::new(),
    };
    let flash_image = FlashImage {
        segments: (0..3).map(segment).collect(),
        bank_words,
        reloads: true,
        ..FlashImage::default()
    };
    let config = Cartridge {
        flash_image: Some(flash_image.clone()),
        ..super::shapes::hosted(1)
    };
    vec![loader("flash.loader", config, &flash_image).mutated(3)]
}

pub fn loader(name: &str, config: Cartridge, flash_image: &FlashImage) -> Proof {
    let claim = "the flash is woken, and each of its bytes goes where it belongs";
    let (banks, segments) = (flash_image.bank_words.clone(), flash_image.segments.clone());
    let saves = config.saves();
    Proof::new(name, claim, "flash/bench.sv", move || {
        FlashLoader::new(&config)
    })
    .with("SAVES", saves.into())
    .with("BANKS", banks.len())
    .with("SEGMENTS", segments.len())
    .with_table("words_in_bank", banks)
    .with_table("segment_address", segments.iter().map(|it| it.address))
    .with_table(
        "segment_checksum",
        segments.iter().map(|it| it.checksum.into()),
    )
}

pub fn pads() -> Vec<Proof> {
    let claim =
        "the keys are the buttons that an NES or SNES pad latched, and nothing for an empty socket";
    vec![Proof::new(
        "pads.reader",
        claim,
        "pads/reader.sv",
        PadReader::new,
    )]
}
