# The consoles' code and the emulators' scripts go into the programs as text.

EMBEDDED := $(filter %.asm %.lua %.txt,$(SOURCE_TREE))
OBJECTS += $(BUILD)/gen/embedded.o

# A folder is newer when a file has left it.
$(BUILD)/gen/embedded.c: $(EMBEDDED) $(sort $(dir $(EMBEDDED))) mk/embed.sh
	$(call STEP,EMBED) sh mk/embed.sh $(EMBEDDED) > $@
