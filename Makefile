# For OpenBench, which runs `make EXE=name` and expects that file here. Otherwise use cargo.

EXE ?= stratagem
CARGO_TARGET_DIR ?= target
# Set this to tuning on a branch for SPSA.
FEATURES ?=
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

.PHONY: engine
engine:
	cargo build --release --locked --bin stratagem --features "$(FEATURES)" --target-dir "$(CARGO_TARGET_DIR)"
	cp "$(CARGO_TARGET_DIR)/release/stratagem$(SUFFIX)" "$(EXE:.exe=)$(SUFFIX)"
