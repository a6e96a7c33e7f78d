LIBS += -lmd
PACKAGES += libmd-dev

# The tests reach the assembled code through this program.
LISTING := $(BUILD)/tests/helpers/vcs_listing/listing

$(LISTING): $(LISTING).o $(LIBRARY)
	$(LINK)

test: $(LISTING)
