/* The still pictures of a document. */
#ifndef PREVIEW_VIEW_H
#define PREVIEW_VIEW_H

#include "preview/canvas.h"
#include "preview/clip.h"
#include "romlink/romlink.h"

struct subject {
    struct playback *playback;
    struct renderer *renderer;         /* of the part to draw, for a view that shows one */
    const struct cartridge *cartridge; /* may be NULL */
    struct clip clip;
};

/* Each needs one section of the show, which its struct view_kind names. */
struct canvas view_frame(const struct subject *subject);
struct canvas view_sheet(const struct subject *subject);
struct canvas view_paths(const struct subject *subject); /* without falls: the pegs alone */
struct canvas view_sprites(const struct subject *subject);
struct canvas view_matrix(const struct subject *subject);
struct canvas view_timeline(const struct subject *subject);

struct view_kind {
    const char *name;
    enum section needs;
    struct canvas (*draw)(const struct subject *subject);
    bool is_of_all_parts;
};

/* NULL ends the names. */
extern const char *const view_names[];
const struct view_kind *view_named(const char *name);

/* A view that shows one part is drawn for each, one under another. */
struct canvas view_draw(const struct view_kind *view, struct subject subject);

/* The view that shows the most of a document that holds `sections`. */
const struct view_kind *view_of_sections(unsigned sections);

#endif
