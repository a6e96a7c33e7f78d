/* A colour for each row of a body. The rows are the screen's, so light stays above as it turns. */
#ifndef LIB_SCENE_SHADING_H
#define LIB_SCENE_SHADING_H

#include "lib/art/art.h"
#include "lib/target/color.h"

/* All zeros is a flat body. */
struct shading {
    bool is_lit;              /* from above, in the launch's colour */
    struct color_list colors; /* or these, from the top row to the bottom one */
};

normalize_rule shading_normalize;

/*
 * Gives a body the colours of its art, if `given` names none: "color" becomes the main one, and
 * "shading" those of the rows if they differ. Black is taken for an outline, and left out.
 */
void shading_take_from_art(struct normalizer *normalizer, const struct art *art,
                           const json_t *given, json_t *body, const struct place *at);

/*
 * The rows that the colours are spread over, from the top lit row of `frame`. A list ends on that
 * frame's bottom row. Light has the same span at every angle, so that one table serves them all.
 */
int shading_span(const struct shading *shading, const struct sprite *sprite, int frame);

/* The code of `row`, from 0 to below `span`, in a body that was launched in the colour `launch`. */
int shading_color(const struct shading *shading, int launch, int row, int span);

/* The same for row `y` of a frame's cell. Any colour if that row has no lit pixel. */
int shading_row_color(const struct shading *shading, const struct sprite *sprite, int frame, int y,
                      int launch);

static inline bool shading_is_flat(const struct shading *shading)
{
    return !shading->is_lit && shading->colors.count == 0;
}

#endif
