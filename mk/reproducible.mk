# make reproducible: build with many compilers, for many processors, and check that each makes the
# ROMs of tests/pinned bit for bit. `make setup reproducible` installs those compilers first.
# One alone: make reproducible-armhf. After a change that is meant to alter the ROMs: make pin.

VARIANTS := gcc-O0 gcc-native clang-O0 clang-native shadow i386 armhf arm64

ifneq ($(filter reproducible%,$(MAKECMDGOALS)),)
PACKAGES += clang qemu-user gcc-i686-linux-gnu libc6-dev-i386-cross \
    gcc-arm-linux-gnueabihf libc6-dev-armhf-cross gcc-aarch64-linux-gnu libc6-dev-arm64-cross
endif

FASTEST := -O3 -march=native -ffp-contract=fast
SYSROOT = $(abspath $(BUILD))/reproducible/sysroot-$*
cross = CC=$(1)-gcc AR=$(1)-ar CFLAGS=-O2 CPPFLAGS=-I$(SYSROOT)/usr/include \
    LDFLAGS='-static -L$(SYSROOT)/usr/lib/$(2)' LDLIBS='-lz -lm'

reproducible-gcc-O0: VARIANT = CC=gcc CFLAGS=-O0
reproducible-gcc-native: VARIANT = CC=gcc CFLAGS='$(FASTEST)'
reproducible-clang-O0: VARIANT = CC=clang CFLAGS=-O0
reproducible-clang-native: VARIANT = CC=clang CFLAGS='$(FASTEST)'
reproducible-shadow: VARIANT = CC=gcc CFLAGS='-O1 -DREAL_SHADOW'
reproducible-i386: VARIANT = $(call cross,i686-linux-gnu,i386-linux-gnu)
reproducible-i386: EMULATOR = qemu-i386
reproducible-armhf: VARIANT = $(call cross,arm-linux-gnueabihf,arm-linux-gnueabihf)
reproducible-armhf: EMULATOR = qemu-arm
reproducible-arm64: VARIANT = $(call cross,aarch64-linux-gnu,aarch64-linux-gnu)
reproducible-arm64: EMULATOR = qemu-aarch64

.PHONY: pin reproducible $(VARIANTS:%=reproducible-%)
reproducible: $(VARIANTS:%=reproducible-%)

$(VARIANTS:%=reproducible-%): reproducible-%: | $(SETUP_FIRST)
	$(if $(EMULATOR),@tests/pinned/sysroot.sh $* $(SYSROOT))
	@$(MAKE) -s all BOX2D=no BUILD=$(BUILD)/reproducible/$* BIN=$(BUILD)/reproducible/$*/bin $(VARIANT)
	@tests/pinned/hashes.sh $(BUILD)/reproducible/$*/bin $(EMULATOR) | diff tests/pinned/hashes.txt -
	@echo "$*: the same ROMs"

pin: all
	tests/pinned/hashes.sh $(BIN) > $(BUILD)/hashes.txt
	@mv $(BUILD)/hashes.txt tests/pinned/hashes.txt
