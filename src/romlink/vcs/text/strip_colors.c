#include "romlink/vcs/text/strip_colors.h"

#include "romlink/vcs/effects/dimming.h"

void link_strip_colors(const struct module_job *job, const struct text_colors *strip)
{
    int upwards[GLYPH_HEIGHT];
    for (int y = 0; y < GLYPH_HEIGHT; y++)
        upwards[y] = strip->rows[GLYPH_HEIGHT - 1 - y];
    if (effects_dim(job)) {
        link_dimmed_colors(job, "pfTextFade", upwards, GLYPH_HEIGHT, HOME_FAR);
        link_dimmed_color(job, "pfStripColor", strip->background);
        return;
    }
    int colors = linkage_add_table(job->linkage, "pfTextColors", "text", HOME_FAR, true);
    for (int y = 0; y < GLYPH_HEIGHT; y++)
        buffer_add_byte(linkage_bytes(job->linkage, colors), upwards[y]);
    linkage_define(job->linkage, "pfStripColor", strip->background);
}
