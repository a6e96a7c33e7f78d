#include "lib/scene/stage.h"

#include <stddef.h>

enum { FROM_SEGMENTS_ON = PART_SEGMENTS | PART_SEPARATION | PART_SCRIPT };

static const struct stage_facts stages[] = {
    [STAGE_SEARCH] = {"search", 0, NULL, PART_FALLS | FROM_SEGMENTS_ON},
    [STAGE_SIMULATE] = {"simulate", PART_FALLS, "falls", FROM_SEGMENTS_ON},
    [STAGE_ROTFRAMES] = {"rotframes", PART_SPRITES, "sprites", FROM_SEGMENTS_ON},
    [STAGE_QUANTIZE] = {"quantize", PART_SEGMENTS, "segments", PART_SEPARATION | PART_SCRIPT},
    [STAGE_SEPMATRIX] = {"sepmatrix", PART_SEPARATION, "separation", PART_SCRIPT},
    [STAGE_SHUFFLE] = {"shuffle", PART_SCRIPT, "script", 0},
    [STAGE_ROMLINK] = {"romlink", 0, NULL, 0},
};

const struct stage_facts *stage_facts(enum stage stage)
{
    return &stages[stage];
}

const struct stage_facts *stage_that_adds(enum part part)
{
    const struct stage_facts *stage = stages;
    while (stage->part != part)
        stage++;
    return stage;
}
