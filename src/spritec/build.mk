# The tests reach the assembler, which is only a library, through this program.

$(BUILD)/tests/m6809/assemble: $(BUILD)/tests/m6809/assemble.o $(LIBRARY)
	$(LINK)

test: $(BUILD)/tests/m6809/assemble
