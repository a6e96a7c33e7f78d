/* The still pictures of a document. */
#ifndef PREVIEW_VIEWS_VIEW_H
#define PREVIEW_VIEWS_VIEW_H

#include "preview/render/clip.h"
#include "preview/views/drawing.h"
#include "romlink/romlink.h"

struct view_input {
    struct playback *playback;
    struct renderer *renderer;         /* of the part to draw, for a view that shows one */
    const struct cartridge *cartridge; /* may be NULL */
    struct clip clip;
};

/* Each needs one section of the show, which its struct view_kind names. */
struct drawing view_frame(const struct view_input *input);
struct drawing view_sheet(const struct view_input *input);
struct drawing view_paths(const struct view_input *input); /* without falls: the pegs alone */
struct drawing view_sprites(const struct view_input *input);
struct drawing view_matrix(const struct view_input *input);
struct drawing view_timeline(const struct view_input *input);

struct view_kind {
    const char *name;
    enum section needs;
    struct drawing (*draw)(const struct view_input *input);
    bool is_of_all_parts;
};

/* NULL ends the names. */
extern const char *const view_names[];
const struct view_kind *view_named(const char *name);

/* A view that shows one part is drawn for each, one under another. */
struct drawing view_draw(const struct view_kind *view, struct view_input input);

/* The view that shows the most of a document that holds `sections`. */
const struct view_kind *view_of_sections(unsigned sections);

#endif
