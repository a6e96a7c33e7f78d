# make            the programs, in bin/
# make setup      install what the other goals need, or alone what all do (Debian 12; root or sudo)
# make demo       build an example cartridge
# make test       run the tests
# V=1 prints each command in full. Further targets, one topic a file, are in mk/.

VERSION := 1.0.0
BUILD ?= build
BIN ?= bin
PYTHON ?= /usr/bin/python3
CFLAGS ?= -O2 -g
CXXFLAGS ?= $(CFLAGS)

# What the build needs stands apart from CFLAGS and LDFLAGS, which belong to the user.
WARNINGS := -Wall -Wextra -Wshadow -Wformat=2 -Wvla
OWN_CPPFLAGS = -Isrc -I$(BUILD)/gen -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 \
    -DPEGFALL_VERSION='"$(VERSION)"' -MMD -MP
OWN_CFLAGS = -std=c11 $(WARNINGS) -Wstrict-prototypes -Wmissing-prototypes
LIBS = -ljansson -lpng -lm

# Starts a recipe: makes the target's folder, and prints a short line, or with V=1 the command.
STEP = @mkdir -p $(@D); $(if $(filter 1,$(V)),set -x;,$(if $(SILENT),,printf '  %-6s%s\n' $(1) $@;))
SILENT := $(findstring s,$(firstword -$(MAKEFLAGS)))
COMPILE = $(call STEP,CC) $(CC) $(OWN_CPPFLAGS) $(CPPFLAGS) $(OWN_CFLAGS) $(CFLAGS) -c -o $@ $<
LINK = $(call STEP,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -Wl,--as-needed $(LIBS) $(LDLIBS)

SOURCE_TREE := $(sort $(shell find src -type f))
PROGRAMS := $(patsubst src/%/main.c,%,$(wildcard src/*/main.c))
SOURCES := $(filter-out %/main.c,$(filter %.c,$(SOURCE_TREE)))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o)
LIBRARY := $(BUILD)/libpegfall.a

MAKEFLAGS += --no-builtin-rules
.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:
all: $(PROGRAMS:%=$(BIN)/%)

# Rules that run a tool wait for this, so that `make -j setup demo` works too.
SETUP_FIRST := $(filter setup,$(MAKECMDGOALS))

# A folder's build.mk may add to OBJECTS and LIBS; it generates sources under $(BUILD)/gen.
include $(filter %/build.mk,$(SOURCE_TREE)) $(wildcard mk/*.mk)

$(BUILD)/%.o: %.c | $(SETUP_FIRST)
	$(COMPILE)

$(BUILD)/gen/%.o: $(BUILD)/gen/%.c
	$(COMPILE)

$(LIBRARY): $(OBJECTS)
	$(call STEP,AR) rm -f $@; $(AR) qcs $@ $^

$(BIN)/%: $(BUILD)/src/%/main.o $(LIBRARY)
	$(LINK)

clean:
	rm -rf $(BUILD) $(BIN)

-include $(shell find $(addprefix $(BUILD)/,src gen tests) -name "*.d" 2>/dev/null)
