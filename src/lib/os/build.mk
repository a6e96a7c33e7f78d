# The files in this folder are plain C. Its subfolders implement disk.h, path.h, process.h,
# executable.h, signals.h and clock.h for a system, and PLATFORM picks which of them are built.
# To add a system, add its folder, and a line that lists all the folders that it needs.
PLATFORM ?= linux
PLATFORM_FOLDERS_linux := posix linux
PLATFORM_FOLDERS_macos := posix macos
PLATFORM_FOLDERS_wasi := wasi
PLATFORM_FOLDERS_windows := windows

PLATFORM_FOLDERS := $(or $(PLATFORM_FOLDERS_$(PLATFORM)),$(error unknown PLATFORM "$(PLATFORM)"))
OTHER_PLATFORMS := $(filter-out $(PLATFORM_FOLDERS:%=src/lib/os/%/), \
    $(sort $(dir $(wildcard src/lib/os/*/*.c))))
OBJECTS := $(filter-out $(foreach folder,$(OTHER_PLATFORMS),$(BUILD)/$(folder)%),$(OBJECTS))

# The programs get C99's printf, but gcc would check their formats against Windows' own.
# They start at wmain, in start.c, with as much stack as on Linux.
ifeq ($(PLATFORM),windows)
OWN_CPPFLAGS += -D__USE_MINGW_ANSI_STDIO
OWN_CFLAGS += -Wno-format
LIBRARY_CFLAGS += -include src/lib/os/windows/c99_printf.h

$(BIN)/%.exe: $(BUILD)/src/%/main.o $(LIBRARY)
	$(LINK) -municode -static -Wl,--stack,8388608
endif
