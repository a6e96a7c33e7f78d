/* Writes the text strip's script and font in the form that text.asm describes. */
#include "lib/vcs/scroller.h"
#include "romlink/vcs/link/overlap.h"
#include "romlink/vcs/text/strip_colors.h"

enum { BLANKS = 0xC0, END = BLANKS, REST = 0xFF };

static int add_glyph(struct buffer *font, int character)
{
    uint8_t columns[GLYPH_WIDTH];
    for (int x = 0; x < GLYPH_WIDTH; x++)
        columns[x] = (uint8_t)font_column(character, x);
    return overlap_add(font, columns, sizeof columns);
}

static void add_page(const struct text *text, const struct text_page *page, struct buffer *script,
                     struct buffer *font)
{
    buffer_add_byte(script, BLANKS + page->lead);
    for (int i = 0; i < page->length; i++)
        buffer_add_byte(script, add_glyph(font, text->characters.data[page->first + i]));
    if (page->trail > 0)
        buffer_add_byte(script, BLANKS + page->trail);
    buffer_add_byte(script, REST);
}

static bool link_text(const struct module_job *job)
{
    struct linkage *linkage = job->linkage;
    struct text text;
    text_read(job->scene, &text);
    int script = linkage_add_table(linkage, "pfTextScript", "text", HOME_FAR, false);
    int font = linkage_add_table(linkage, "pfTextFont", "font", HOME_FAR, false);

    for (int i = 0; i < text.page_count; i++)
        add_page(&text, &text.pages[i], linkage_bytes(linkage, script),
                 linkage_bytes(linkage, font));
    buffer_add_byte(linkage_bytes(linkage, script), END);
    linkage_apply_key(linkage, script, job->key);
    link_strip_colors(job, &text.colors);
    linkage_define(linkage, "pfTextLastRest", text.rest - 1);
    text_free(&text);
    return true;
}

static bool has_text(const struct scene *scene)
{
    return scene->has_text && !scene_has_scroller(scene);
}

const struct vcs_feature text_feature = {
    .flag = "pfHasText",
    .sources = {"text/strip.asm", "text/text.asm"},
    .is_used = has_text,
    .link = link_text,
};
