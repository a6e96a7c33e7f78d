# make demo: build the 32K example demo, and say how to play it.

# A newcomer's first command should use every core.
ifeq ($(filter-out setup,$(MAKECMDGOALS)),demo)
MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN)
endif

.PHONY: demo
demo: all
	$(BIN)/pegfall build examples/freefall/freefall.json -o $(BUILD)/demo.bin --doc $(BUILD)/demo.json
	@echo
	@echo 'The cartridge is $(BUILD)/demo.bin. To play it:  stella $(BUILD)/demo.bin'
	@echo 'For a video, with ffmpeg:  $(BIN)/pegfall preview $(BUILD)/demo.json -o demo.mp4'
