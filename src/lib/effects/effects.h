/*
 * What a scene's "effects" and "transition" do to the colours, frame by frame. The renderer and
 * the linkers all follow this. Only flashes on hits depend on the bodies: see hit_flash.h.
 */
#ifndef LIB_EFFECTS_EFFECTS_H
#define LIB_EFFECTS_EFFECTS_H

#include "lib/effects/brightness.h"
#include "lib/scene/scene.h"
#include "lib/target/effect_keys.h"

/* What takes a list of colours by rows. */
enum layer { LAYER_BACKGROUND, LAYER_PEGS, LAYER_COUNT };

enum { PULSE_FRAMES = 6, STRONGEST_PULSE = 2 };

struct layer_state {
    int list;  /* of effects->lists */
    int shift; /* the rows by which it has moved down; less than its length */
    int every; /* it moves on after this many frames, unless it is 0 */
    int waited;
};

struct color_state {
    struct layer_state layers[LAYER_COUNT];
    int brightness;      /* of what a wipe uncovers row by row */
    int flat_brightness; /* of the rest, which fades during a wipe */
    int beat_age;        /* frames since a beat that pulses, up to PULSE_FRAMES */
    bool hits_flash;
};

struct effects {
    const struct scene *scene;
    struct color_list *lists;
    int list_count;
    /* One for each frame of the show. If it does not loop, one more stands for all that follow. */
    struct color_state *states;
    int state_count;
    bool loop;
};

bool effects_flash_hits(const struct scene *scene);

/* A hit event in the 2600's motion has no byte for the row that flashes. */
bool effects_allow_hit_events(const struct scene *scene);

/* For a show of `length` frames. It borrows the scene. */
struct effects effects_of(const struct scene *scene, int length, bool loop);
void effects_free(struct effects *effects);

/* Frames count from power-on. */
const struct color_state *effects_at(const struct effects *effects, int frame);

/* Whether the console can give each row of this layer a colour of its own. */
bool layer_has_rows(const struct scene *scene, enum layer layer);

/* The full kernel's bank has room for the rows' colours at every other brightness only. */
int row_brightness(const struct scene *scene, int brightness);

/* The steps above full brightness, that many frames after a beat. */
int pulse_at(int beat_age);

/* A pulse included. Nothing flashes while any of the picture is dimmed. */
int layer_brightness(const struct effects *effects, const struct color_state *state,
                     enum layer layer);

/* The code of a row of cells, counted from the top, at full brightness. */
int layer_code(const struct effects *effects, const struct layer_state *state, int row);

/* The same as it is shown. */
int layer_color(const struct effects *effects, const struct color_state *state, enum layer layer,
                int row);

#endif
