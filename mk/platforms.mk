# Builds for other systems, which CI leaves out. `make setup GOAL` installs the tools first.
# make windows        a zip of the programs and examples, in build/
# make test-windows   runs what is in that zip under wine
# make macos          compiles and links into build/macos-aarch64/bin; or with MACOS_CPU=x86_64
# make musl           static programs in build/musl/bin, checked against the pinned ROMs

PLATFORM_CFLAGS ?= -O2
WINDOWS_CC ?= x86_64-w64-mingw32-gcc
WINDOWS_ZIP := $(BUILD)/pegfall-$(VERSION)-windows.zip
MUSL_CC ?= musl-gcc
MACOS_CPU ?= aarch64
ZIG ?= $(or $(shell command -v zig),$(BUILD)/zig/bin/zig)

PACKAGES += $(if $(filter %windows,$(MAKECMDGOALS)),gcc-mingw-w64-x86-64-win32 mandoc zip)
PACKAGES += $(if $(filter test-windows,$(MAKECMDGOALS)),wine wine64 unzip)
PACKAGES += $(if $(filter musl,$(MAKECMDGOALS)),musl-tools)

built_in = $(FROM_SOURCE) BUILD=$(BUILD)/$(1) BIN=$(BUILD)/$(1)/bin CFLAGS='$(PLATFORM_CFLAGS)'
WINDOWS_PROGRAMS := $(PROGRAMS:%=$(BUILD)/windows/bin/%.exe)

.PHONY: windows test-windows macos musl
windows: $(LIBRARY_SOURCES)/complete | $(SETUP_FIRST)
	@$(MAKE) $(WINDOWS_PROGRAMS) $(call built_in,windows) PLATFORM=windows CC='$(WINDOWS_CC)' \
	    AR=x86_64-w64-mingw32-ar LDFLAGS=-s
	packaging/windows.sh $(WINDOWS_ZIP) $(LIBRARY_SOURCES) $(WINDOWS_PROGRAMS)

test-windows: all windows
	tests/platforms/windows.sh $(WINDOWS_ZIP) $(BIN) $(BUILD)/windows/wine

# The macros make libpng take macOS for the classic Mac OS.
macos: $(LIBRARY_SOURCES)/complete $(filter $(BUILD)/%,$(ZIG))
	@$(MAKE) all $(call built_in,macos-$(MACOS_CPU)) PLATFORM=macos AR='$(ZIG) ar' LDFLAGS= \
	    CC='$(ZIG) cc -target $(MACOS_CPU)-macos' LIBRARY_CFLAGS=-fno-define-target-os-macros

# Debian 12 has no zig.
$(BUILD)/zig/bin/zig:
	micromamba create -y -p $(abspath $(BUILD))/zig -c conda-forge zig

musl: $(LIBRARY_SOURCES)/complete | $(SETUP_FIRST)
	@$(MAKE) all $(call built_in,musl) CC='$(MUSL_CC)' LDFLAGS=-static
	@tests/pinned/hashes.sh $(BUILD)/musl/bin | diff tests/pinned/hashes.txt -
	@echo "musl: the same ROMs"
