LIBS += -lutf8proc
PACKAGES += libutf8proc-dev
