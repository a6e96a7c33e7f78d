# romlink assembles the player for each show, so its source goes into the program as text.

COCO3_SOURCES := $(sort $(wildcard src/romlink/coco3/*.asm))
OBJECTS += $(BUILD)/gen/romlink/coco3/embedded.o

$(BUILD)/gen/romlink/coco3/embedded.c: $(COCO3_SOURCES) src/romlink/coco3/embed.sh
	@mkdir -p $(@D)
	sh src/romlink/coco3/embed.sh $(COCO3_SOURCES) > $@
