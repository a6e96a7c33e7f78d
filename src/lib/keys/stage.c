#include "lib/keys/stage.h"

#include <stddef.h>

enum { FROM_SEGMENTS_ON = SECTION_SEGMENTS | SECTION_SEPARATION | SECTION_SCRIPT };

static const struct stage_facts stages[] = {
    [STAGE_SEARCH] = {"search", 0, NULL, SECTION_FALLS | FROM_SEGMENTS_ON},
    [STAGE_SIMULATE] = {"simulate", SECTION_FALLS, "falls", FROM_SEGMENTS_ON},
    [STAGE_ROTFRAMES] = {"rotframes", SECTION_SPRITES, "sprites", FROM_SEGMENTS_ON},
    [STAGE_QUANTIZE] = {"quantize", SECTION_SEGMENTS, "segments",
                        SECTION_SEPARATION | SECTION_SCRIPT},
    [STAGE_SEPMATRIX] = {"sepmatrix", SECTION_SEPARATION, "separation", SECTION_SCRIPT},
    [STAGE_SHUFFLE] = {"shuffle", SECTION_SCRIPT, "script", 0},
    [STAGE_ROMLINK] = {"romlink", 0, NULL, 0},
};

const struct stage_facts *stage_facts(enum stage stage)
{
    return &stages[stage];
}

const struct stage_facts *stage_that_adds(enum section section)
{
    const struct stage_facts *stage = stages;
    while (stage->section != section)
        stage++;
    return stage;
}
