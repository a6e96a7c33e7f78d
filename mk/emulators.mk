# make test-emulators: the emulator tests, on the MAME and Stella of newer Debian releases.
# It needs Debian on amd64, and downloads about 500 MB for each release, so CI leaves it out.
# make test-emulators RELEASES=sid PYTEST_FLAGS='-k verify' picks some.

RELEASES ?= trixie sid

.PHONY: test-emulators
test-emulators:
	@set -e; for release in $(RELEASES); do \
	    echo "The emulators of $$release:"; \
	    PEGFALL_MAME=$$(bash tests/helpers/newer-emulator.sh $$release mame); \
	    PEGFALL_STELLA=$$(bash tests/helpers/newer-emulator.sh $$release stella); \
	    export PEGFALL_MAME PEGFALL_STELLA; \
	    PYTEST_ADDOPTS='-m emulator' $(MAKE) test; \
	done
