# The files in this folder are plain C. Its subfolders implement disk.h, path.h, process.h,
# executable.h, signals.h and clock.h for a system, and PLATFORM picks which of them are built.
# To add a system, add its folder, and a line that lists all the folders that it needs.
PLATFORM ?= linux
PLATFORM_FOLDERS_linux := posix linux
PLATFORM_FOLDERS_wasi := wasi

PLATFORM_FOLDERS := $(or $(PLATFORM_FOLDERS_$(PLATFORM)),$(error unknown PLATFORM "$(PLATFORM)"))
OTHER_PLATFORMS := $(filter-out $(PLATFORM_FOLDERS:%=src/lib/os/%/), \
    $(sort $(dir $(wildcard src/lib/os/*/*.c))))
OBJECTS := $(filter-out $(foreach folder,$(OTHER_PLATFORMS),$(BUILD)/$(folder)%),$(OBJECTS))
