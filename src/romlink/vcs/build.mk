LIBS += -lmd
PACKAGES += libmd-dev
