"""The SPI engine in Icarus, driven by cocotbext-spi's master. Run it where design.v is."""

import sys
from pathlib import Path

import cocotb
from cocotb.runner import get_results, get_runner
from cocotb.triggers import RisingEdge, Timer, with_timeout
from cocotbext.spi import SpiBus, SpiConfig, SpiMaster

ID, STATUS, IRQ_ENABLE, EVENT = 0x00, 0x08, 0x0C, 0x14
PALETTE, POSITION, SHAPE, IMAGE_DATA = 0x1000, 0x4000, 0x4008, 0x40000
DONE, REFUSED = 0xA5, 0xE1
# A line of video is the longest wait here, and takes 16 bytes.
POLLS = bytes(18)

# The clock is in Verilog, where it costs far less than in Python.
BOARD = """
module board (
  input wire reset, spi_sck, spi_cs_n, spi_mosi,
  output wire spi_miso, irq
);
  reg clock = 0;
  always #19.861 clock = !clock;
  spritegate_engine engine (
    .clock(clock), .reset(reset), .irq(irq),
    .spi_sck(spi_sck), .spi_cs_n(spi_cs_n), .spi_mosi(spi_mosi), .spi_miso(spi_miso)
  );
endmodule
"""


class Host:
    def __init__(self, board):
        self.board = board
        bus = SpiBus(board, "spi", sclk_name="sck", cs_name="cs_n")
        self.master = SpiMaster(bus, SpiConfig(sclk_freq=4e6, frame_spacing_ns=250))

    async def reset(self):
        self.board.reset.value = 1
        await Timer(200, "ns")
        self.board.reset.value = 0

    async def transfer(self, data):
        await self.master.write(data, burst=True)
        return bytes(await self.master.read()).lstrip(b"\0")

    async def write(self, offset, word):
        answer = await self.transfer(write_bytes(offset, word) + POLLS)
        return answer[0]

    async def read(self, offset):
        answer = await self.transfer(offset.to_bytes(3, "big") + POLLS + bytes(4))
        return answer[0], int.from_bytes(answer[1:5], "big")


def write_bytes(offset, word):
    return (0x800000 | offset).to_bytes(3, "big") + word.to_bytes(4, "big")


@cocotb.test()
async def words_go_in_and_come_back(board):
    host = Host(board)
    await host.reset()
    assert await host.read(ID) == (DONE, 0x53470001)
    for offset, word in [
        (PALETTE + 4, 0xABC),
        (IMAGE_DATA + 40, 0x8001),
        (POSITION, 0x12340567),
    ]:
        assert await host.write(offset, word) == DONE
        assert await host.read(offset) == (DONE, word)
    assert await host.write(0x2C, 1) == REFUSED
    assert await host.read(0x2C) == (REFUSED, 0)


@cocotb.test()
async def a_transfer_cut_short_changes_nothing(board):
    host = Host(board)
    await host.reset()
    for length in range(1, 7):
        await host.transfer(write_bytes(IRQ_ENABLE, 0xFFFFFFFF)[:length])
    assert await host.read(IRQ_ENABLE) == (DONE, 0)


@cocotb.test()
async def a_collision_interrupts(board):
    host = Host(board)
    await host.reset()
    for sprite, x in [(1, 300), (3, 307)]:
        await host.write(POSITION + 16 * sprite, x << 4 | 200 << 20)
        await host.write(SHAPE + 16 * sprite, 0x10808)
    # A reset keeps the sprites, and brings the frame boundary forward.
    await host.reset()
    interrupt = cocotb.start_soon(with_timeout(RisingEdge(board.irq), 200, "us"))
    await host.write(IRQ_ENABLE, 2)
    await interrupt
    assert await host.read(EVENT) == (DONE, 0x81000000 | 3 << 10 | 1)
    await host.write(EVENT, 0)
    assert board.irq.value == 0
    assert await host.read(STATUS) == (DONE, 1)


def main():
    Path("board.v").write_text(BOARD)
    runner = get_runner("icarus")
    runner.build(
        sources=["board.v", "design.v"],
        hdl_toplevel="board",
        timescale=("1ns", "1ps"),
    )
    tests, failures = get_results(runner.test(Path(__file__).stem, "board"))
    print(f"{tests - failures} passed")
    sys.exit(failures)


if __name__ == "__main__":
    main()
