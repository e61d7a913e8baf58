//! The sprites' images, in SPRAM. Timing is that of the [`Vault`].

use crate::hw::parts::*;

#[derive(LogicBlock, Default)]
pub struct ImageVault {
    pub clock: Signal<In, Clock>,
    pub delivery: Signal<In, Delivery>,
    pub odd_clock: Signal<In, Bit>,
    pub tick: Signal<Out, Bit>,
    pub word: Signal<In, ImageAddress>,
    pub quad: Signal<Out, Quad>,

    depth_bits: Param<Bits<2>>,
    vault: Vault,
    spreader: Spreader,
}

impl ImageVault {
    /// A pixel has `depth` bits, so four of them take as many nibbles.
    pub fn new(lease: Lease, depth: usize) -> Self {
        Self {
            depth_bits: Param::of(depth.ilog2() as usize),
            vault: Vault::new(lease, 4),
            spreader: Spreader::new(depth),
            ..Self::default()
        }
    }
}

impl Logic for ImageVault {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, vault);
        self.vault.delivery.next = self.delivery.val();
        self.vault.odd_clock.next = self.odd_clock.val();
        self.tick.next = self.vault.tick.val();
        self.vault.address.next =
            bit_cast::<NIBBLE_BITS, ADDRESS_BITS>(self.word.val()) << self.depth_bits.val();
        self.vault.write.next = false;
        self.vault.new_value.next = 0.into();
        self.spreader.pixels.next = self.vault.value.val();
        self.quad.next = self.spreader.quad.val();
    }
}
