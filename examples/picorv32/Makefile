# `make` writes the engine and the program into build/. `make play` runs them in a window, slowly.

CROSS ?= riscv64-unknown-elf-
# From `pip install pythondata-cpu-picorv32`.
CPU = $(shell python3 -c "import pythondata_cpu_picorv32 as cpu; print(cpu.data_file('picorv32.v'))")

.PHONY: all play
.DELETE_ON_ERROR:

all: build/firmware.hex

build/spritegate.h: scene.toml $(wildcard *.png)
	spritegate core engine --bus wishbone --scene scene.toml --sprites 8 --colors 31 --line-changes 4 \
		--out build/engine.v --header $@

build/beads.h: bead.png
	spritegate art $< --colors 31 --first-color 24 --out $@

build/firmware.hex: start.S main.c link.ld build/spritegate.h build/beads.h
	$(CROSS)gcc -march=rv32i -mabi=ilp32 -Os -Wall -Wextra -Werror -ffreestanding -nostdlib -Ibuild \
		-Wl,--no-warn-rwx-segments -T link.ld start.S main.c -o build/firmware
	$(CROSS)objcopy -O binary build/firmware build/firmware.bin
	od -An -v -w4 -tx4 build/firmware.bin > $@

build/window/play: play.cpp soc.v build/spritegate.h
	verilator --cc --exe --build -O3 --x-assign fast --timescale 1ns/1ps --top-module soc --Mdir $(@D) -o play \
		-MAKEFLAGS OPT_FAST=-O2 -LDFLAGS -lX11 soc.v build/engine.v "$(CPU)" "$(CURDIR)/play.cpp"

play: all build/window/play
	cd build && window/play
