# Writes the engine, the program and the SoC's Verilog into build/. It needs what requirements.txt lists.

CROSS ?= riscv64-unknown-elf-

build/soc.v: soc.py build/firmware.bin
	cd build && python3 -B ../soc.py

build/spritegate.h:
	spritegate core engine --bus wishbone --sprites 16 --out build/engine.v --header $@

build/firmware.bin: main.c build/spritegate.h
	$(CROSS)gcc -march=rv32i -mabi=ilp32 -O2 -Wall -Wextra -Werror -ffreestanding -nostdlib -Ibuild \
		-Wl,-Ttext=0 $< -o build/firmware
	$(CROSS)objcopy -O binary -j .text build/firmware $@
