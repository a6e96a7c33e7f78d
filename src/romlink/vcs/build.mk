# dasm assembles each variant of the 6502 kernel now, so that a user's run needs no assembler.

LIBS += -lmd
PACKAGES += libmd-dev
OBJECTS += $(BUILD)/gen/vcs_kernels.o

$(BUILD)/gen/vcs_kernels.c: src/romlink/vcs/prebuild.py \
    $(filter src/romlink/vcs/%.asm src/romlink/vcs/%.txt,$(SOURCE_TREE)) | $(SETUP_FIRST)
	@mkdir -p $(@D)
	$(PYTHON) $< > $@
