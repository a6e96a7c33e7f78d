# make            the programs, in bin/
# make setup      install what building and testing need (Debian 12; root or sudo)
# make demo       build an example cartridge
# make test       run the tests
# Further targets, one topic a file, are in mk/.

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

COMPILE = $(CC) $(OWN_CPPFLAGS) $(CPPFLAGS) $(OWN_CFLAGS) $(CFLAGS) -c -o $@ $<
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -Wl,--as-needed $(LIBS) $(LDLIBS)

PROGRAMS := $(patsubst src/%/main.c,%,$(wildcard src/*/main.c))
SOURCES := $(filter-out %/main.c,$(wildcard src/*/*.c src/*/*/*.c))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o)
LIBRARY := $(BUILD)/libpegfall.a

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:
all: $(PROGRAMS:%=$(BIN)/%)

# Rules that run a tool wait for this, so that `make -j setup demo` works too.
SETUP_FIRST := $(filter setup,$(MAKECMDGOALS))

# A folder's build.mk may add to OBJECTS and LIBS; it generates sources under $(BUILD)/gen.
include $(wildcard src/*/build.mk src/*/*/build.mk) $(wildcard mk/*.mk)

$(BUILD)/%.o: %.c | $(SETUP_FIRST)
	@mkdir -p $(@D)
	$(COMPILE)

$(BUILD)/gen/%.o: $(BUILD)/gen/%.c
	$(COMPILE)

$(LIBRARY): $(OBJECTS)
	@rm -f $@
	@$(AR) qcs $@ $^

$(BIN)/%: $(BUILD)/src/%/main.o $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK)

clean:
	rm -rf $(BUILD) $(BIN)

-include $(wildcard $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)
