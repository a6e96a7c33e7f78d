# The tests reach the assembler, which is only a library, through this program.

$(BUILD)/tests/helpers/m6809/assemble: $(BUILD)/tests/helpers/m6809/assemble.o $(LIBRARY)
	$(LINK)

test: $(BUILD)/tests/helpers/m6809/assemble
