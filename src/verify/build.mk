# The emulator scripts go into the program: src/verify/X/Y.lua as `const char verify_X_Y_lua[]`.

OBJECTS += $(patsubst src/%.lua,$(BUILD)/gen/%_lua.o,$(wildcard src/verify/*.lua src/verify/*/*.lua))

define EMBED_TEXT
@mkdir -p $(@D)
@{ echo 'const char $(subst .,_,$(subst /,_,$(<:src/%=%)))[] = {'; \
    od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g'; echo '0};'; } > $@
endef

$(BUILD)/gen/%_lua.c: src/%.lua
	$(EMBED_TEXT)
