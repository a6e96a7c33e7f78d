# The program through which the tests run romlink's 6502.
test: $(BUILD)/tests/helpers/m6502/run

$(BUILD)/tests/helpers/m6502/run: %: %.o $(LIBRARY)
	$(LINK)
