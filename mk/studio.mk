# make studio        the studio, a page in one file: build/studio/index.html
# make test-studio   drives it in Chromium. `make test` does too, unless PYTEST_FLAGS picks tests.
# These and lint-web alone need Node.

WASI_CC ?= clang
STUDIO := $(BUILD)/studio
STUDIO_PACKAGES = clang lld llvm wasi-libc libclang-rt-14-dev-wasm32 dpkg-dev xz-utils \
    $(if $(shell command -v npm),,nodejs npm)
TEST_PACKAGES += $(STUDIO_PACKAGES) chromium fonts-dejavu-core

WEB_MODULES := web/node_modules/.package-lock.json
WEB_SOURCES = $(shell find web/src web/tools examples schemas -type f) LICENSE

# Runs a TypeScript program under web/ in Node.
RUN_TYPESCRIPT = web/node_modules/.bin/esbuild $(1) --bundle --platform=node --format=esm \
    --external:esbuild --external:playwright-core --main-fields=module,main --log-level=warning \
    --outfile=web/node_modules/.cache/$(1).mjs && node web/node_modules/.cache/$(1).mjs

.PHONY: studio test-studio lint-web studio-core
studio: $(STUDIO)/index.html

$(WEB_MODULES): web/package.json web/package-lock.json | $(SETUP_FIRST)
	cd web && npm ci --ignore-scripts --no-audit --no-fund

# Box2D stays the default engine, as on the command line, so that a scene for it draws a note.
$(STUDIO)/wasi/core.wasm: studio-core ;
studio-core: $(LIBRARY_SOURCES)/complete
	@$(MAKE) --no-print-directory $(STUDIO)/wasi/core.wasm BUILD=$(STUDIO)/wasi PLATFORM=wasi \
	    $(FROM_SOURCE) CC='$(WASI_CC) --target=wasm32-wasi' AR=llvm-ar CFLAGS=-O2 LDFLAGS= LDLIBS= \
	    CPPFLAGS='-UWITHOUT_BOX2D -isystem src/lib/os/wasi/include'

$(STUDIO)/index.html: $(STUDIO)/wasi/core.wasm $(WEB_MODULES) $(WEB_SOURCES)
	$(call STEP,PAGE) $(call RUN_TYPESCRIPT,web/tools/make_page.ts) $< $(LIBRARY_SOURCES) $@

test: $(if $(PYTEST_FLAGS),,test-studio)
test-studio: all studio
	export PEGFALL_BIN=$(abspath $(BIN)) PEGFALL_STUDIO=$(abspath $(STUDIO))/index.html; \
	    $(call RUN_TYPESCRIPT,web/tests/studio.test.ts)

lint: lint-web
lint-web: $(WEB_MODULES)
	cd web && npm run --silent lint

ifeq ($(PLATFORM),wasi)
# The worker has no command line, writes no picture and starts no program.
NOT_IN_THE_WORKER := src/lib/cli/ src/verify/ src/preview/media/ src/preview/views/ \
    src/lib/os/sandbox src/pegfall/command_ src/pegfall/build src/pegfall/stamps libraries/giflib/
OBJECTS := $(filter-out $(addprefix $(BUILD)/,$(addsuffix %,$(NOT_IN_THE_WORKER))),$(OBJECTS))

$(BUILD)/core.wasm: $(BUILD)/src/pegfall/studio/main.o $(LIBRARY)
	$(call STEP,LINK) $(CC) -o $@ $^ -lm \
	    -Wl,--strip-all,--stack-first,-z,stack-size=8388608,--max-memory=1073741824
endif
