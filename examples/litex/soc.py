"""A LiteX SoC with a PicoRV32 and a Spritegate engine. It writes soc.v into the current folder."""

from typing import Any

from litex.build.generic_platform import GenericPlatform, Pins
from litex.soc.integration.common import get_mem_data
from litex.soc.integration.soc import SoCRegion
from litex.soc.integration.soc_core import SoCCore
from litex.soc.interconnect import wishbone
from migen import ClockDomain, ClockSignal, Instance, ResetSignal, Signal

VIDEO = {
    "red": 4,
    "green": 4,
    "blue": 4,
    "hsync": 1,
    "vsync": 1,
    "visible": 1,
    "frame_start": 1,
}


def add_spritegate(soc: Any, verilog: str, origin: int) -> None:
    """The engine runs on the system's clock, which must be the 25.175 MHz of the picture."""
    bus = wishbone.Interface(data_width=32, address_width=32, addressing="word")
    done, refused = Signal(name="done"), Signal(name="refused")
    soc.platform.add_source(verilog)
    soc.specials += Instance(
        "spritegate_engine",
        i_clock=ClockSignal(),
        i_reset=ResetSignal(),
        i_wb_cyc_i=bus.cyc,
        i_wb_stb_i=bus.stb,
        i_wb_we_i=bus.we,
        i_wb_adr_i=bus.adr[:18],
        i_wb_sel_i=bus.sel,
        i_wb_dat_i=bus.dat_w,
        o_wb_dat_o=bus.dat_r,
        o_wb_ack_o=done,
        o_wb_err_o=refused,
        **{f"o_{name}": soc.platform.request(name) for name in VIDEO},
    )
    # PicoRV32 has no error input. STATUS.REFUSED tells the program instead.
    soc.comb += bus.ack.eq(done | refused)
    soc.bus.add_slave(
        "spritegate", bus, SoCRegion(origin=origin, size=1 << 20, cached=False)
    )


def main() -> None:
    # A board's platform has real pins, and a PLL for the clock.
    ports = {"clock": 1, "reset": 1} | VIDEO
    platform = GenericPlatform(
        "", [(name, 0, Pins(width)) for name, width in ports.items()]
    )
    soc = SoCCore(
        platform,
        clk_freq=25_175_000,
        cpu_type="picorv32",
        cpu_variant="minimal",
        integrated_rom_size=0x1000,
        integrated_rom_init=get_mem_data("firmware.bin", endianness="little"),
        integrated_sram_size=0x400,
        with_uart=False,
        with_timer=False,
    )
    soc.cd_sys = ClockDomain()
    soc.comb += soc.cd_sys.clk.eq(platform.request("clock"))
    soc.comb += soc.cd_sys.rst.eq(platform.request("reset"))

    add_spritegate(soc, "engine.v", origin=0x9000_0000)

    platform.get_verilog(soc.get_fragment(), name="soc").write("soc.v")


if __name__ == "__main__":
    main()
