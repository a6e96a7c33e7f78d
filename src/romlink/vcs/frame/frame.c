#include "romlink/vcs/frame/frame.h"

enum { FIRST_RAM = 0x80 };
enum { SYNC_LINES = 3, LINES_PER_ROW = 2 };
enum { PAL_LINES = 312, PAL_BLANK_LINES = 48, NTSC_BLANK_LINES = 37 };

int frame_blank_lines(const struct tv *tv)
{
    return tv->scanlines == PAL_LINES ? PAL_BLANK_LINES : NTSC_BLANK_LINES;
}

static void define_cartridge(const struct tv *tv, int banks, struct linkage *linkage)
{
    static const int first_hotspots[MOST_BANKS + 1] = {[2] = 0xFFF8, [4] = 0xFFF6, [8] = 0xFFF4};
    int blank = frame_blank_lines(tv);
    linkage_define(linkage, "pfHotspots", first_hotspots[banks]);
    linkage_define(linkage, "pfBlankLines", blank);
    linkage_define(linkage, "pfOverscanLines",
                   tv->scanlines - SYNC_LINES - blank - LINES_PER_ROW * tv->screen_height);
}

/* The two addresses are stand-ins until the parts are placed. */
static void define_part(const struct module_job *job)
{
    linkage_define(job->linkage, "pfIsLastPart", job->part->is_last);
    linkage_define(job->linkage, "pfFirstPart", BANK_ADDRESS);
    linkage_define(job->linkage, "pfNextPart", BANK_ADDRESS);
}

void link_frame(const struct module_job *job, int banks)
{
    const struct script *script = &job->part->show->script;
    linkage_define(job->linkage, "pfRam", FIRST_RAM);
    linkage_define(job->linkage, "pfInHost", false);
    linkage_define(job->linkage, "pfLength", script->length);
    linkage_define(job->linkage, "pfFrameAfterEnd", script->loop ? 0 : script->length - 1);
    linkage_define(job->linkage, "pfEnds", !script->loop);
    linkage_define(job->linkage, "pfHasParts", job->whole->has_parts);
    if (job->is_export)
        return;
    const struct scene *first = &job->whole->parts[0].show->scene;
    define_cartridge(first->tv, banks, job->linkage);
    linkage_define(job->linkage, "pfLateSong", first->has_music && first->music_start > 0);
    if (job->whole->has_parts)
        define_part(job);
}
