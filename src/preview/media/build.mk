LIBS += -lgif
