OBJECTS += $(BUILD)/gen/verify/coco3/system_asm.o

$(BUILD)/gen/verify/coco3/system_asm.c: src/verify/coco3/system.asm
	@mkdir -p $(@D)
	@{ echo 'const char verify_coco3_system_asm[] = {'; \
	    od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g'; echo '0};'; } > $@

# make coco3-roms: the stand-in system ROM as a file, for `mame coco3 -rompath build/roms`.
.PHONY: coco3-roms
test bench coco3-roms: $(BUILD)/roms/coco3/coco3.rom

$(BUILD)/src/verify/coco3/write-rom: $(BUILD)/src/verify/coco3/main.o $(LIBRARY)
	$(LINK)

$(BUILD)/roms/coco3/coco3.rom: $(BUILD)/src/verify/coco3/write-rom
	@mkdir -p $(@D)
	$< > $@
