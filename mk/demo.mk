# make demo: build the example production, and say how to play it.

.PHONY: demo
demo: all
	$(BIN)/pegfall build examples/demo.json -o $(BUILD)/demo.bin --doc $(BUILD)/demo.json
	@echo
	@echo 'The cartridge is $(BUILD)/demo.bin. To play it:  stella $(BUILD)/demo.bin'
	@echo 'Without a display:  $(BIN)/pegfall preview $(BUILD)/demo.json -o demo.gif'
