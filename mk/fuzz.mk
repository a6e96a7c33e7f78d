# make fuzz: libFuzzer over each reader and each stage, for FUZZ_SECONDS each.
# FUZZ picks targets, as named in fuzz/run.py: make fuzz FUZZ='song png' FUZZ_SECONDS=600
# Put an input that it finds in fuzz/cases/TARGET/, where make test replays it.

FUZZ_SECONDS ?= 20
FUZZ_CC ?= clang
FUZZ_BUILD := $(BUILD)/fuzzing
FUZZ_FLAGS := -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp -fno-sanitize=vptr,function
PACKAGES += $(if $(filter fuzz,$(MAKECMDGOALS)),clang libclang-rt-dev)

$(BUILD)/fuzz/replay: $(addprefix $(BUILD)/fuzz/,replay.o targets.o) $(LIBRARY)
	$(LINK)

$(BUILD)/fuzzer: $(addprefix $(BUILD)/fuzz/,fuzzer.o mutate_json.o mutate_png.o targets.o) $(LIBRARY)
	$(LINK) -fsanitize=fuzzer -lz

.PHONY: fuzz
fuzz: all
	$(MAKE) $(FUZZ_BUILD)/fuzzer BUILD=$(FUZZ_BUILD) CC='$(FUZZ_CC)' CXX='$(FUZZ_CC)' \
	    CFLAGS='-O1 -g $(SANITIZERS) $(FUZZ_FLAGS)'
	@$(PYTHON) -B fuzz/run.py $(FUZZ_BUILD)/fuzzer $(BIN) $(FUZZ_SECONDS) $(FUZZ)

test: $(BUILD)/fuzz/replay

-include $(wildcard $(BUILD)/fuzz/*.d)
