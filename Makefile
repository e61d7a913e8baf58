# Each target installs what it needs on Debian or Ubuntu, as root or through sudo.
# All but `demo` use Cargo's dev profile, which is optimised.

TARGET := $(or $(CARGO_TARGET_DIR),target)
SPRITEGATE := "$(TARGET)/debug/spritegate"
# Naming the whole workspace every time keeps the dependencies' features alike, so nothing is built twice.
TEST := cargo test --locked --workspace
SCENES := $(basename $(notdir $(wildcard scenes/*.toml)))
WASM := wasm32-unknown-unknown
VENV := target/test-venv
export PATH := $(CURDIR)/$(VENV)/bin:$(PATH):$(HOME)/.cargo/bin
export DENO_NO_UPDATE_CHECK := 1

DEMO := "$(TARGET)/demo/spritegate"
DEMO_PACKAGES := gcc pkg-config libz3-dev libclang-dev python3 python3-venv
PACKAGES := $(DEMO_PACKAGES) g++ libasound2-dev verilator
TEST_PACKAGES := git bsdutils shellcheck z3 iverilog fpga-icestorm fpga-icestorm-chipdb gcc-riscv64-unknown-elf python3-dev \
	xvfb xauth xdotool imagemagick libx11-dev libxcursor1 libxkbcommon0 tiled webkit2gtk-driver

.PHONY: demo site studio wasm-target test installs lint proofs bitstreams replays bench soak hunt fuzz mutate tools packages test-packages browsers
.NOTPARALLEL:

# A proof, a bitstream for the iCEBreaker, and a game to open in a browser.
demo:
	scripts/install-packages.sh $(DEMO_PACKAGES)
	cargo build --locked --profile demo --no-default-features --features prove
	$(DEMO) tools --install
	$(DEMO) prove aabb.wrap aabb.textbook
	$(DEMO) build breakout --board icebreaker --out out/breakout
	$(DEMO) web breakout --input scenes/breakout-win.input --out out/breakout.html
	@echo "Open out/breakout.html in a browser. The same game's bitstream is out/breakout/top.bin."

# The built-in games, an index and the studio, for any static host.
site: studio
	cargo build --locked
	python3 scripts/gallery.py $(SPRITEGATE) out/site

studio: wasm-target $(VENV)/complete
	python3 scripts/studio.py out/site/studio

test: lint browsers studio
	$(TEST) --no-run
	$(SPRITEGATE) tools --install
	$(TEST)
	SPRITEGATE=$(SPRITEGATE) pytest
	$(SPRITEGATE) prove
	$(SPRITEGATE) prove --scene hardest

# Install the command in every way that users do, and use it with its sources deleted.
installs: tools
	scripts/test-install.sh

lint: test-packages wasm-target $(VENV)/complete
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cargo clippy --locked --package spritegate-studio --target $(WASM) -- -D warnings
	shellcheck .ci/run scripts/*.sh tests/boards/*.sh
	ruff check --no-cache .
	ruff format --no-cache --check .
	mypy --strict --cache-dir target/mypy $$(find crates src scripts -name '*.py')
	mypy --strict --cache-dir target/mypy --ignore-missing-imports examples/litex/soc.py
	deno fmt --check
	deno lint
	deno check --frozen $$(find crates -name '*.js')

# Every proof, and then those of each built-in scene's own engine, and of some random games.
proofs: tools
	$(SPRITEGATE) prove --long
	for scene in $(SCENES); do echo $$scene; $(SPRITEGATE) prove --scene $$scene || exit; done
	$(TEST) --test proofs -- --ignored
	$(TEST) --test engine own_circuits -- --ignored

# Build every built-in scene for every board that it fits, and run the slower tests at the pins.
bitstreams: test-packages tools
	$(SPRITEGATE) tools --install --all
	scripts/bitstreams.sh $(SPRITEGATE) out/bitstreams
	$(TEST) --test boards -- --ignored

# Replay the built-in games' recordings natively, in Verilator and in Chromium, and run the swarms, against the model.
# Then play the PicoRV32 example to its end, compare every block in rust-hdl with its netlist, and run the other slow tests.
replays: browsers studio
	$(TEST) --test engine -- --ignored --skip as_long_as_asked --skip own_circuits
	EVERY_CASE=1 $(TEST) --test engine contacts::
	$(TEST) --test host --test lockstep -- --ignored
	SPRITEGATE=$(SPRITEGATE) pytest -m slow

# make bench [PARTS="speed page studio growth clocks scaling scenes features games"]
bench: tools browsers studio
	cargo bench --locked --workspace --bench scale --profile dev -- $(PARTS)

# Compare the circuit with the model on random scenes: make soak [FRAMES=N] [MINUTES=N] [SEED=N]
soak: packages
	$(TEST) --test engine soak::as_long_as_asked -- --ignored --nocapture

# Hunt for a counterexample to each promise about collisions: make hunt [MINUTES=N] [SEED=N] [HUNT=NAME]
hunt: packages
	$(TEST) --test engine promises::as_long_as_asked -- --ignored --nocapture

# Give every reader damaged and hostile files, each with 2 s and 500 MB: make fuzz [MINUTES=N] [SEED=N]
fuzz: packages
	SECONDS_A_FILE=2 $(TEST) --test scenes -- --include-ignored --nocapture --test-threads 1 hostile fuzz::as_long

# Both runs are made, even if the first misses its target.
mutate: tools
	$(SPRITEGATE) prove --mutants 96 --seed 2579 --timeout 150; first=$$?; \
	$(SPRITEGATE) prove --scene hardest --mutants 100 --seed 7687 --timeout 60 && exit $$first

tools: packages
	cargo build --locked
	$(SPRITEGATE) tools --install

packages:
	scripts/install-packages.sh $(PACKAGES)

test-packages:
	scripts/install-packages.sh $(PACKAGES) $(TEST_PACKAGES)
	cargo clippy --version && cargo fmt --version || rustup component add clippy rustfmt

# Only the studio needs this. A Rust that does not come from rustup may have it already.
wasm-target: packages
	test -d "$$(rustc --print target-libdir --target $(WASM))" || rustup target add $(WASM)

# Chromium and Firefox are not among the packages, since Ubuntu has them only as snaps.
browsers: test-packages $(VENV)/complete
	$(VENV)/bin/python scripts/browsers.py

$(VENV)/complete: tests/host/requirements.txt tests/web/requirements.txt examples/litex/requirements.txt scripts/requirements.txt | test-packages
	rm -rf $(VENV)
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet $(addprefix --requirement ,$^)
	touch $@
