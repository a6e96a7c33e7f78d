# Box2D 2.4 is used if the compiler finds b2_api.h, which no other version has, or if there is no
# Box2D yet and `make setup` is about to install it. BOX2D=yes or BOX2D=no decides instead.
# Without it, only "engine": "fixed" works, and is the default.
box2d_has = $(shell $(CXX) $(CPPFLAGS) $(CXXFLAGS) -x c++ -E -include box2d/$(1) /dev/null \
    >/dev/null 2>&1 && echo yes)
ifndef BOX2D
BOX2D := $(or $(call box2d_has,b2_api.h), \
    $(if $(filter setup,$(MAKECMDGOALS)),$(if $(call box2d_has,box2d.h),no,yes),no))
endif

BOX2D_OBJECTS := $(BUILD)/src/simulate/box2d
ifeq ($(BOX2D),yes)
OBJECTS := $(filter-out $(BOX2D_OBJECTS)/absent.o,$(OBJECTS)) $(BOX2D_OBJECTS)/bridge.o
LIBS += -lbox2d -lstdc++
else
OBJECTS := $(filter-out $(BOX2D_OBJECTS)/engine.o,$(OBJECTS))
OWN_CPPFLAGS += -DWITHOUT_BOX2D
endif

$(BOX2D_OBJECTS)/bridge.o: src/simulate/box2d/bridge.cpp | $(SETUP_FIRST)
	$(call STEP,CXX) $(CXX) $(OWN_CPPFLAGS) $(CPPFLAGS) -std=c++17 $(WARNINGS) $(CXXFLAGS) -c -o $@ $<

# When the choice changes, these are compiled again and the library is made anew.
BOX2D_CHOICE := $(BUILD)/box2d-choice
ifneq ($(file <$(BOX2D_CHOICE)),$(BOX2D))
.PHONY: $(BOX2D_CHOICE)
endif
$(BOX2D_OBJECTS)/engine.o $(BOX2D_OBJECTS)/absent.o $(BUILD)/src/lib/doc/scene_keys.o: $(BOX2D_CHOICE)
$(BOX2D_CHOICE):
	@mkdir -p $(@D)
	@echo $(BOX2D) > $@
