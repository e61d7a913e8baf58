# Each target installs what it needs on Debian or Ubuntu, as root or through sudo.
# Everything uses Cargo's dev profile, which is optimised, so that all targets share one build.

TARGET := $(or $(CARGO_TARGET_DIR),target)
SPRITEGATE := "$(TARGET)/debug/spritegate"
SCENES := $(basename $(notdir $(wildcard scenes/*.toml)))
VENV := target/test-venv
export PATH := $(CURDIR)/$(VENV)/bin:$(PATH):$(HOME)/.cargo/bin

PACKAGES := g++ pkg-config libz3-dev libclang-dev libasound2-dev python3 python3-venv verilator
TEST_PACKAGES := git bsdutils shellcheck iverilog fpga-icestorm gcc-riscv64-unknown-elf python3-dev \
	xvfb xauth xdotool imagemagick libx11-dev libxcursor1 libxkbcommon0 tiled

.PHONY: demo test installs lint proofs bitstreams replays bench soak fuzz mutate tools packages test-packages
.NOTPARALLEL:

# Prove the collision detector, draw `bounce` with the circuit, and build it for the iCEBreaker.
demo: tools
	$(SPRITEGATE) prove aabb
	$(SPRITEGATE) sim bounce --frames 10 --png out/bounce.png
	$(SPRITEGATE) build bounce --board icebreaker --out out/bounce
	@echo "The picture is out/bounce.png, and the bitstream is out/bounce/top.bin."

test: lint
	cargo test --locked --no-run
	$(SPRITEGATE) tools --install
	cargo test --locked
	$(SPRITEGATE) prove
	scripts/test-install.sh crate

# Install the command in every way that users do, and use it with its sources deleted.
installs: tools
	scripts/test-install.sh

lint: test-packages $(VENV)/complete
	cargo fmt --all --check
	rustfmt --edition 2024 --check examples/*/src/main.rs
	cargo clippy --locked --all-targets -- -D warnings
	shellcheck .ci/run scripts/*.sh tests/boards/*.sh
	ruff check --no-cache .
	ruff format --no-cache --check .
	mypy --strict --cache-dir target/mypy $$(find src -name '*.py')
	mypy --strict --cache-dir target/mypy --ignore-missing-imports examples/litex/soc.py

# Every proof, and then those of each built-in scene's own engine.
proofs: tools
	$(SPRITEGATE) prove --long
	for scene in $(SCENES); do echo $$scene; $(SPRITEGATE) prove --scene $$scene || exit; done
	cargo test --locked --test proofs -- --ignored

# Build every built-in scene for every board that it fits, and run the slower tests at the pins.
bitstreams: test-packages tools
	scripts/bitstreams.sh $(SPRITEGATE) out/bitstreams
	cargo test --locked --test boards -- --ignored

# Replay the built-in games' recordings natively and in Verilator, and run the swarms, against the model.
# Then play the PicoRV32 example to its end.
replays: test-packages $(VENV)/complete
	cargo test --locked --test engine -- --ignored arcade agreement waveforms
	cargo test --locked --lib --test host -- --ignored

# make bench [PARTS="speed growth clocks scaling scenes games"]
bench: tools
	cargo bench --locked --bench scale --profile dev -- $(PARTS)

# Compare the circuit with the model on random scenes: make soak [FRAMES=N] [MINUTES=N] [SEED=N]
soak: packages
	cargo test --locked --test engine soak::as_long_as_asked -- --ignored --nocapture

# Give every reader damaged and hostile files, each with 2 s and 500 MB: make fuzz [MINUTES=N] [SEED=N]
fuzz: packages
	SECONDS_A_FILE=2 cargo test --locked --test scenes -- --include-ignored --nocapture --test-threads 1 hostile fuzz::as_long

mutate: tools
	$(SPRITEGATE) prove --mutants 150 --seed 1,4242,2026

tools: packages
	cargo build --locked
	$(SPRITEGATE) tools --install

packages:
	scripts/install-packages.sh $(PACKAGES)

test-packages:
	scripts/install-packages.sh $(PACKAGES) $(TEST_PACKAGES)
	cargo clippy --version && cargo fmt --version || rustup component add clippy rustfmt

$(VENV)/complete: tests/host/requirements.txt examples/litex/requirements.txt scripts/requirements.txt | test-packages
	rm -rf $(VENV)
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet $(addprefix --requirement ,$^)
	touch $@
