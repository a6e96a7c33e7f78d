/* Writes the scroller's text and font in the form that scroller.asm describes. */
#include "lib/vcs/scroller.h"
#include "romlink/vcs/link/overlap.h"
#include "romlink/vcs/text/strip_colors.h"

enum { LAST_COLUMN = 0x80, END_OF_TEXT = 0 };

static int add_glyph(struct buffer *font, int character)
{
    uint8_t columns[SCROLLER_WIDEST_GLYPH];
    const int width = scroller_glyph(character, columns);
    columns[width - 1] |= LAST_COLUMN;
    return 1 + overlap_add(font, columns, (size_t)width);
}

/* Of every part, so that all their fonts are the same and can be shared. */
static void add_glyphs(const struct vcs_show *whole, struct buffer *font)
{
    for (const struct vcs_part *part = whole->parts; part < whole->parts + whole->part_count;
         part++) {
        if (!scene_has_scroller(&part->show->scene))
            continue;
        struct scroller scroller;
        scroller_read(&part->show->scene, &scroller);
        for (size_t i = 0; i < scroller.characters.size; i++)
            add_glyph(font, scroller.characters.data[i]);
        scroller_free(&scroller);
    }
}

static bool link_scroller(const struct module_job *job)
{
    struct linkage *linkage = job->linkage;
    struct scroller scroller;
    scroller_read(job->scene, &scroller);
    const int text = linkage_add_table(linkage, "pfScrollText", "text", HOME_FAR, false);
    const int font = linkage_add_table(linkage, "pfScrollFont", "font", HOME_FAR, false);

    add_glyphs(job->whole, linkage_bytes(linkage, font));
    for (size_t i = 0; i < scroller.characters.size; i++)
        buffer_add_byte(linkage_bytes(linkage, text),
                        add_glyph(linkage_bytes(linkage, font), scroller.characters.data[i]));
    buffer_add_byte(linkage_bytes(linkage, text), END_OF_TEXT);
    linkage_apply_key(linkage, text, job->key);
    linkage_define(linkage, "pfScrollFrames", scroller.step_frames);
    link_strip_colors(job, &scroller.colors);
    scroller_free(&scroller);
    return true;
}

const struct vcs_feature scroller_feature = {
    .flag = "pfHasScroller",
    .sources = {"text/strip.asm", "text/scroller.asm"},
    .is_used = scene_has_scroller,
    .link = link_scroller,
};
