# Box2D is used if the compiler can find it, or `make setup` is about to install it.
# BOX2D=yes or BOX2D=no decides instead. Without it, only "engine": "fixed" works.
ifndef BOX2D
BOX2D := $(if $(filter setup,$(MAKECMDGOALS))$(filter /%,$(shell \
    $(CC) $(CFLAGS) -print-file-name=libbox2d.so)),yes,no)
endif

BOX2D_OBJECTS := $(BUILD)/src/simulate/box2d
ifeq ($(BOX2D),yes)
OBJECTS := $(filter-out $(BOX2D_OBJECTS)/absent.o,$(OBJECTS)) $(BOX2D_OBJECTS)/world.o
LIBS += -lbox2d -lstdc++
else
OBJECTS := $(filter-out $(BOX2D_OBJECTS)/engine.o,$(OBJECTS))
endif

$(BOX2D_OBJECTS)/world.o: src/simulate/box2d/world.cpp | $(SETUP_FIRST)
	$(call STEP,CXX) $(CXX) $(OWN_CPPFLAGS) $(CPPFLAGS) -std=c++17 $(WARNINGS) $(CXXFLAGS) -c -o $@ $<

# Changing the choice makes these new, and so the library.
BOX2D_CHOICE := $(BUILD)/box2d-choice
ifneq ($(file <$(BOX2D_CHOICE)),$(BOX2D))
.PHONY: $(BOX2D_CHOICE)
endif
$(BOX2D_OBJECTS)/engine.o $(BOX2D_OBJECTS)/absent.o: $(BOX2D_CHOICE)
$(BOX2D_CHOICE):
	@mkdir -p $(@D)
	@echo $(BOX2D) > $@
