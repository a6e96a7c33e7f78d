OBJECTS += $(BUILD)/gen/verify/coco3/system_asm.o

$(BUILD)/gen/verify/coco3/system_asm.c: src/verify/coco3/system.asm
	@mkdir -p $(@D)
	@{ echo 'const char verify_coco3_system_asm[] = {'; \
	    od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g'; echo '0};'; } > $@
