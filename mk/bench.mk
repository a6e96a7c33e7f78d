# make bench: measure the figures of docs/figures.md, each beside its baseline.
# BENCH picks topics, as named by bench/rows_*.py: make bench BENCH=show

TEST_PACKAGES += time
BENCH_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard bench/*.c))

$(BENCH_PROGRAMS): %: %.o $(LIBRARY)
	$(LINK)

$(BUILD)/bench/plain-loop: bench/plain-loop.cpp | $(SETUP_FIRST)
	@mkdir -p $(@D)
	$(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@ $< -lbox2d

.PHONY: bench
bench: all $(BENCH_PROGRAMS) $(BUILD)/bench/plain-loop
	@PEGFALL_BIN=$(abspath $(BIN)) PEGFALL_BUILD=$(abspath $(BUILD)) \
	    $(PYTHON) -B bench/run.py $(BENCH)

-include $(wildcard $(BUILD)/bench/*.d)
