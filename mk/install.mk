# make install, make uninstall   under PREFIX (/usr/local), staged in DESTDIR if that is given
# make deb                       a Debian package, in build/
# make dist                      a source archive, in build/
# make test-install              the install tests, with the clone compiled from nothing

PREFIX ?= /usr/local
TEST_PACKAGES += dpkg-dev git mandoc locales procps python3-jsonschema

# Not every shell expands the tilde in PREFIX=~/.local.
INSTALL_ROOT = $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))

.PHONY: install uninstall deb dist test-install
install: all
	@packaging/install.sh install "$(INSTALL_ROOT)" $(PROGRAMS:%=$(BIN)/%)

uninstall:
	@packaging/install.sh uninstall "$(INSTALL_ROOT)" $(PROGRAMS:%=$(BIN)/%)

deb: all
	@packaging/deb.sh $(VERSION) $(BUILD) $(PROGRAMS:%=$(BIN)/%)

dist:
	@packaging/dist.sh $(VERSION) $(BUILD)

test-install:
	COMPILE_THE_CLONE=1 $(MAKE) test PYTEST_FLAGS=tests/project/test_install.py
