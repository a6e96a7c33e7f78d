/*
 * A scene as the stages use it.
 *
 * It is read from a document's "scene", which doc_read has checked and completed, so reading
 * cannot fail. Strings and JSON values are borrowed from the document. Units are the scene's own;
 * take them into integers with scaled() wherever the result must be the same on every machine.
 */
#ifndef LIB_SCENE_SCENE_H
#define LIB_SCENE_SCENE_H

#include <jansson.h>

#include "lib/scene/shading.h"
#include "lib/scene/shape.h"
#include "lib/scene/sync.h"
#include "lib/target/color.h"
#include "lib/target/kernel.h"

/* The world that bodies fall through. The screen shows all of it, unless a camera moves. */
struct field {
    int width, height, cell;
    int frames_per_1000_seconds;
};

/* Across the whole field: a repeated or mirrored half is written out. */
struct peg_grid {
    int columns, rows;
    bool *cells; /* those that bodies hit */
    bool *drawn; /* those, and the scenery that bodies pass in front of */
};

struct body {
    const char *name;
    struct shape shape;
    int angles;
    double restitution, friction;
    struct color_list colors; /* at least one */
    struct shading shading;
};

enum { NO_GROUP = 0 };

struct drop {
    const char *name; /* NULL if it has none */
    int body;
    double x, y, angle, vx, vy, spin;
    bool has_exit;
    double exit[2];           /* the least and the most x at which it is to leave */
    struct color_list colors; /* none: its body's */
    const char *group_name;
    int group; /* NO_GROUP, or 1 + the index of its group's first drop */
    int delay; /* frames after its group's start */
};

struct cue {
    int drop; /* may lie past the list, if search is yet to find it */
    int hit;  /* from 1; 0 pins the launch */
    int frame;
};

enum engine { ENGINE_BOX2D, ENGINE_FIXED };
enum fit { FIT_QUICK, FIT_THOROUGH, FIT_HITS };
enum { SEARCH_FILL = -1, SEARCH_AS_NEEDED = -2, ANY_CHANNEL = -1 };

struct scene {
    json_t *json; /* for the modules of src/lib that read their own keys, such as the text */
    const struct target *target;
    const struct kernel *kernel;
    const struct tv *tv;
    struct field field;
    struct peg_grid pegs;
    bool mirrored, has_full_playfield, walled;
    enum engine engine;
    double gravity;
    uint64_t seed;
    struct body *bodies;
    int body_count;
    struct drop *drops;
    int drop_count;
    int search_count; /* or SEARCH_FILL, or SEARCH_AS_NEEDED for the beats of a song */
    double search_seconds[2];
    bool has_search_seconds; /* the user chose them */
    int search_group[2];     /* the least and the most bodies in a group */
    int search_variety;      /* in thousandths */
    double tolerance;
    enum fit fit;
    int max_on_screen;
    int most_on_screen; /* that the kernel could show beside this scene's features */
    double show_seconds;
    int show_frames; /* 0: none */
    bool spread, loop;
    struct cue *cues;
    int cue_count;
    struct sync sync;
    int music_start;    /* the frames of the song that have passed on the show's frame 0 */
    int rom_bytes;      /* 0: "auto" */
    int ram_bytes;      /* 0: "auto" */
    bool has_least_ram; /* "ram": "least" */
    int pose_percent;
    int max_bytes;  /* 0: none */
    int background; /* of the bottom row, where there are several */
    struct color_list backgrounds, peg_colors;
    int border; /* a hardware code; -1: one that shows the edge */
    bool has_music, has_sound, has_text, has_effects, has_shading;
    int sound_channel; /* or ANY_CHANNEL */
};

void scene_read(json_t *json, struct scene *scene);
void scene_free(struct scene *scene);

/* Lists the drops of that drop's group, or it alone, in order. Returns how many: MAX_GROUP at most.
 */
int scene_group_of(const struct scene *scene, int drop, int *members);

/* For a message: the drop's name in quotes, or its number. Release with free(). */
char *scene_drop_label(const struct scene *scene, int drop);

/* A drop as an element of "drops". Its colours are not written. */
json_t *drop_to_json(const struct scene *scene, const struct drop *drop);

/* Each list is taken in turn by the map's rows, empty ones too. */
int scene_background(const struct scene *scene, int row);
int scene_peg_color(const struct scene *scene, int row);

static inline bool cell_is_drawn(const struct peg_grid *pegs, int column, int row)
{
    return pegs->drawn[row * pegs->columns + column];
}

static inline bool peg_at(const struct peg_grid *pegs, int column, int row)
{
    return pegs->cells[row * pegs->columns + column];
}

#endif
