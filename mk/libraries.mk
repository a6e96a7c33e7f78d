# For systems that Debian has no libraries for. With LIBRARIES=source, jansson, libpng, zlib, giflib,
# utf8proc and libmd are fetched as Debian's source packages, and compiled into libpegfall.a.
# A goal that wants this depends on $(LIBRARY_SOURCES)/complete, and gives its sub-make
# $(FROM_SOURCE) beside a CC and a BUILD of its own. LIBRARY_CFLAGS is for these libraries alone.

LIBRARY_SOURCES ?= $(BUILD)/sources
FROM_SOURCE = LIBRARIES=source LIBRARY_SOURCES=$(LIBRARY_SOURCES) BOX2D=no

# The folder `configured` stands in for the libraries' configure scripts.
$(LIBRARY_SOURCES)/complete: | $(SETUP_FIRST)
	packaging/fetch-sources.sh $(@D) jansson libpng1.6 zlib giflib utf8proc libmd
	@mkdir -p $(@D)/configured
	@cp $(@D)/jansson/android/jansson_config.h $(@D)/configured/
	@cp $(@D)/libpng1.6/scripts/pnglibconf.h.prebuilt $(@D)/configured/pnglibconf.h
	@touch $(@D)/configured/config.h $(@D)/configured/jansson_private_config.h $@

ifeq ($(LIBRARIES),source)
LIBRARY_FILES := \
    $(addprefix jansson/src/,dump error hashtable hashtable_seed load memory pack_unpack \
        strbuffer strconv utf value) \
    $(addprefix libpng1.6/,png pngerror pngget pngmem pngread pngrio pngrtran pngrutil pngset \
        pngtrans pngwio pngwrite pngwtran pngwutil) \
    $(addprefix zlib/,adler32 crc32 deflate inffast inflate inftrees trees zutil) \
    $(addprefix giflib/,egif_lib gif_err gif_hash gifalloc openbsd-reallocarray) \
    utf8proc/utf8proc libmd/src/md5 libmd/src/md5hl
LIBRARY_CPPFLAGS := -DUTF8PROC_STATIC $(addprefix -isystem $(LIBRARY_SOURCES)/, \
    configured jansson/src libpng1.6 zlib giflib utf8proc libmd/include)
LIBRARY_SETTINGS := -w -DHAVE_STDINT_H -DHAVE_UNISTD_H -DPNG_ARM_NEON_OPT=0

$(OBJECTS) $(PROGRAMS:%=$(BUILD)/src/%/main.o): | $(LIBRARY_SOURCES)/complete
OBJECTS += $(LIBRARY_FILES:%=$(BUILD)/libraries/%.o)
OWN_CPPFLAGS += $(LIBRARY_CPPFLAGS)
LIBS := -lm

$(BUILD)/libraries/%.o: $(LIBRARY_SOURCES)/complete
	$(call STEP,CC) $(CC) $(LIBRARY_CPPFLAGS) $(LIBRARY_SETTINGS) $(CPPFLAGS) $(CFLAGS) \
	    $(LIBRARY_CFLAGS) -c -o $@ $(LIBRARY_SOURCES)/$*.c
endif
