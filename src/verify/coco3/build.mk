# make coco3-roms: the stand-in system ROM as a file, for `mame coco3 -rompath build/roms`.
.PHONY: coco3-roms
test bench coco3-roms: $(BUILD)/roms/coco3/coco3.rom

$(BUILD)/src/verify/coco3/write-rom: $(BUILD)/src/verify/coco3/main.o $(LIBRARY)
	$(LINK)

$(BUILD)/roms/coco3/coco3.rom: $(BUILD)/src/verify/coco3/write-rom
	@mkdir -p $(@D)
	$< > $@
