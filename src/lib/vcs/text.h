/*
 * The text strip under the field.
 *
 * A scene's lines are wrapped into pages. Each page slides in from the right, a pixel a frame,
 * pushes the one before it out, and rests. After the last comes the first again. The text keeps
 * its own time from power-on, whatever the script does.
 */
#ifndef LIB_VCS_TEXT_H
#define LIB_VCS_TEXT_H

#include <stdint.h>

#include "lib/base/buffer.h"
#include "lib/scene/scene.h"
#include "lib/vcs/font.h"

enum {
    TEXT_STRIP_ROWS = 8,
    TEXT_CHARACTERS = 12, /* across */
    TEXT_WIDTH = TEXT_CHARACTERS * GLYPH_PITCH,
    TEXT_LEFT = 56,
    TEXT_TOP = 2,                       /* rows of the strip above the letters */
    TEXT_GAP = 8,                       /* pixels between two full pages */
    TEXT_SLIDE = TEXT_GAP + TEXT_WIDTH, /* frames, for a page that fits */
    TEXT_MIN_FRAMES = 60,               /* for a page: "text_frames" */
    TEXT_MAX_FRAMES = 300,
    TEXT_MAX_LINES = 1000,
    TEXT_MAX_CHARACTERS = 3000, /* in all: what one bank can hold */
};

/* Only a single word can be longer than TEXT_CHARACTERS. It slides until its end shows. */
struct text_page {
    int first, length; /* of its characters */
    int lead, trail;   /* blank pixels before and after them */
};

struct text_colors {
    int rows[GLYPH_HEIGHT]; /* from the top down */
    int background;
};

struct text_colors text_colors_of(const struct scene *scene);

struct text {
    struct buffer characters; /* all in the font */
    struct text_page *pages;
    int page_count;
    int rest; /* frames that each page stands still */
    struct text_colors colors;
};

/* The scene has text. */
void text_read(const struct scene *scene, struct text *text);
void text_free(struct text *text);

/* The frames until the first page comes again. */
int text_frames(const struct text *text);

/* Paints a strip of `rows` rows, `width` colour codes each, as it is at `frame` from power-on. */
void text_draw(const struct text *text, int frame, uint8_t *codes, int width, int rows);

#endif
