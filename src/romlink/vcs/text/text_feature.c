/* Writes the text strip's script and font in the form that text.asm describes. */
#include "lib/vcs/text.h"
#include "romlink/vcs/effects/dimming.h"
#include "romlink/vcs/link/overlap.h"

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

static void link_colors(const struct module_job *job, const struct text *text)
{
    int upwards[GLYPH_HEIGHT];
    for (int y = 0; y < GLYPH_HEIGHT; y++)
        upwards[y] = text->colors[GLYPH_HEIGHT - 1 - y];
    if (effects_dim(job)) {
        link_dimmed_colors(job, "pfTextFade", upwards, GLYPH_HEIGHT, HOME_FAR);
        link_dimmed_color(job, "pfStripColor", text->background);
        return;
    }
    int colors = linkage_add_table(job->linkage, "pfTextColors", "text", HOME_FAR, true);
    for (int y = 0; y < GLYPH_HEIGHT; y++)
        buffer_add_byte(linkage_bytes(job->linkage, colors), upwards[y]);
    linkage_define(job->linkage, "pfStripColor", text->background);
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
    link_colors(job, &text);
    linkage_define(linkage, "pfTextLastRest", text.rest - 1);
    text_free(&text);
    return true;
}

static bool has_text(const struct scene *scene)
{
    return scene->has_text;
}

const struct vcs_feature text_feature = {
    .flag = "pfHasText",
    .sources = {"text/text.asm"},
    .is_used = has_text,
    .link = link_text,
};
