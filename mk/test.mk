# make test: every test. pytest runs the cmocka programs too, so there is one report.
# PYTEST_FLAGS picks some: make test PYTEST_FLAGS='-m "not emulator" -k shuffle'

UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))
UNIT_HELPERS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out tests/unit/test_%,$(wildcard tests/unit/*.c)))
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all

$(UNIT_TESTS): %: %.o $(UNIT_HELPERS) $(LIBRARY)
	$(LINK) -lcmocka

.PHONY: test test-sanitized
test: all $(UNIT_TESTS)
	PEGFALL_BIN=$(abspath $(BIN)) PEGFALL_BUILD=$(abspath $(BUILD)) \
	    $(PYTHON) -m pytest -q -n auto $(PYTEST_FLAGS)

# The host tests again, under AddressSanitizer and UndefinedBehaviorSanitizer.
# SANITIZED_TESTS picks some, in pytest's words.
test-sanitized:
	$(MAKE) test BUILD=$(BUILD)/sanitized BIN=$(BUILD)/sanitized/bin \
	    CFLAGS='-O1 -g $(SANITIZERS)' \
	    PYTEST_FLAGS='-m "not emulator and not unsanitized" $(SANITIZED_TESTS)'
