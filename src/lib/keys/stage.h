/* The stages of the pipe, and the section of the document that each one adds. */
#ifndef LIB_KEYS_STAGE_H
#define LIB_KEYS_STAGE_H

enum stage {
    STAGE_SEARCH,
    STAGE_SIMULATE,
    STAGE_ROTFRAMES,
    STAGE_QUANTIZE,
    STAGE_SEPMATRIX,
    STAGE_SHUFFLE,
    STAGE_ROMLINK, /* also what preview and verify read as: they come after all the others */
};

enum section {
    SECTION_FALLS = 1,
    SECTION_SPRITES = 2,
    SECTION_SEGMENTS = 4,
    SECTION_SEPARATION = 8,
    SECTION_SCRIPT = 16,
};

struct stage_facts {
    const char *name;
    enum section section; /* 0 if it adds none */
    const char *key;      /* of that section in the document */
    unsigned dependents;  /* the sections that a new one makes stale */
};

const struct stage_facts *stage_facts(enum stage stage);
const struct stage_facts *stage_that_adds(enum section section);

/* Overrides of scene keys from the command line. */
enum { MAX_SETTINGS = 64 };
struct settings {
    const char *assignments[MAX_SETTINGS]; /* KEY=VALUE; borrowed */
    int count;
    const char *seed; /* NULL if not given */
};

#endif
