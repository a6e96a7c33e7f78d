#include "quantize/quantize.h"

#include <stdlib.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/doc/doc.h"
#include "quantize/fit.h"
#include "quantize/packing.h"
#include "rotframes/rotframes.h"

static void take_hits(const struct fall *fall, struct segment *segment)
{
    segment->hits = NEW_ARRAY(struct hit, fall->hit_count);
    for (int i = 0; i < fall->hit_count; i++) {
        struct hit hit = fall->hits[i];
        hit.frame -= segment->first_frame;
        if (hit.frame >= 0 && hit.frame < segment->length)
            segment->hits[segment->hit_count++] = hit;
    }
}

static void fly_arcs(const struct corridor *corridor, const struct scene *scene,
                     const struct sprite *sprite, struct packing packing, struct segment *segment)
{
    const bool counts_hits = scene->fit == FIT_HITS;
    struct heard_hits hits =
        counts_hits ? heard_hits_of(scene, sprite, segment) : (struct heard_hits){0};
    const struct fit_request request = {corridor, sprite->frame_count, packing.coarseness,
                                        packing.is_thorough, counts_hits ? &hits : NULL};
    struct arcs arcs = fit_arcs(&request, scene);
    arcs_fly(&arcs, scene, sprite->frame_count, segment->length, segment->frames);
    arcs_pack(&arcs, &segment->packed);
    arcs_free(&arcs);
    heard_hits_free(&hits);
}

static void round_poses(const struct corridor *corridor, const struct scene *scene, int frame_count,
                        struct segment *segment)
{
    for (int age = 0; age < segment->length; age++) {
        const struct pixel_limits *limits = corridor->limits[age];
        segment->frames[age] =
            (struct placement){floor_mod(limits[AXIS_X].best, scene->field.width),
                               limits[AXIS_Y].best, floor_mod(limits[AXIS_TURN].best, frame_count)};
    }
}

static bool quantize_as(struct packing packing, const struct scene *scene,
                        const struct sprite *sprite, const struct fall *fall,
                        struct segment *segment)
{
    struct corridor corridor = corridor_around_fall(scene, sprite, fall);
    *segment = (struct segment){.drop = fall->drop,
                                .body = fall->body,
                                .group = fall->group,
                                .delay = fall->delay,
                                .first_frame = corridor.first_frame,
                                .length = corridor.length};
    if (segment->length > 0) {
        segment->frames = NEW_ARRAY(struct placement, segment->length);
        take_hits(fall, segment);
        if (packing.form == MOTION_ARCS)
            fly_arcs(&corridor, scene, sprite, packing, segment);
        else
            round_poses(&corridor, scene, sprite->frame_count, segment);
    }
    corridor_free(&corridor);
    return segment->length > 0;
}

bool quantize_fall(const struct scene *scene, const struct sprite *sprite, const struct fall *fall,
                   struct segment *segment)
{
    const struct packing quick = {scene->kernel->motion, arcs_coarseness(scene),
                                  .is_thorough = false};
    return quantize_as(quick, scene, sprite, fall, segment);
}

bool quantize_roughly(const struct scene *scene, const struct sprite *sprite,
                      const struct fall *fall, struct segment *segment)
{
    return quantize_as((struct packing){.form = MOTION_PLAIN}, scene, sprite, fall, segment);
}

static double distance_around(int64_t difference, int period, int unit)
{
    int rest = floor_mod(difference, period * unit);
    return (double)int_min(rest, period * unit - rest) / unit;
}

double quantize_error(const struct scene *scene, const struct sprite *sprite,
                      const struct fall *fall, const struct segment *segment)
{
    double worst = 0;
    for (int age = 0; age < int_min(segment->length, fall->length - segment->first_frame); age++) {
        const struct placement *shown = &segment->frames[age];
        const struct pose *pose = &fall->path[segment->first_frame + age];
        const double errors[AXES] = {
            distance_around(shown->x * 100 + sprite->pivot_x - pose->x, scene->field.width, 100),
            abs(shown->y * 100 + sprite->pivot_y - pose->y) / 100.0,
            sprite->frame_count == 1
                ? 0
                : distance_around((int64_t)pose->angle * sprite->angles - shown->frame * 36000,
                                  sprite->frame_count, 36000),
        };
        for (int axis = 0; axis < AXES; axis++)
            worst = errors[axis] > worst ? errors[axis] : worst;
    }
    return worst;
}

static bool check_segment(const struct segment *segment, struct diag *diag)
{
    const struct place *at = AT_ITEM("falls", segment->fall);
    if (segment->length == 0) {
        diag_error(diag, at, "the body is never visible");
        return diag_hint(diag, "start its drop above the field or inside it");
    }
    for (int age = 0; age < segment->length; age++)
        if (abs(segment->frames[age].y) > MAX_COORDINATE) {
            diag_error(diag, at, "the body flies more than %d pixels off the field",
                       MAX_COORDINATE);
            return diag_hint(diag, "give its drop less speed");
        }
    return true;
}

/* NULL after an error. Adds the size of their events to `bytes`. */
static json_t *make_segments(const struct show *show, int coarseness, size_t *bytes,
                             struct diag *diag)
{
    const struct packing packing = {show->scene.kernel->motion, coarseness,
                                    packing_is_thorough(show)};
    json_t *segments = json_array();
    for (int i = 0; segments && i < show->fall_count; i++) {
        const struct fall *fall = &show->falls[i];
        struct segment segment;
        quantize_as(packing, &show->scene, &show->sprites[fall->body], fall, &segment);
        segment.fall = i;
        if (check_segment(&segment, diag)) {
            json_array_append_new(segments, segment_to_json(&segment));
            *bytes += segment.packed.size - (arcs_packed_coarseness(&segment.packed) > 0);
        } else {
            json_decref(segments);
            segments = NULL;
        }
        segment_free(&segment);
    }
    return segments;
}

/* Falls that stay slow under strong gravity take fewer bytes in the finest unit. */
static json_t *make_smallest_segments(const struct show *show, struct diag *diag)
{
    const int coarseness = arcs_coarseness(&show->scene);
    size_t bytes = 0, finest_bytes = 0;
    json_t *segments = make_segments(show, coarseness, &bytes, diag);
    if (!segments || coarseness == 0 || !packing_may_be_finest(show, diag->part > 0))
        return segments;
    json_t *finest = make_segments(show, 0, &finest_bytes, &(struct diag){0});
    const bool is_smaller = finest && finest_bytes <= bytes;
    json_decref(is_smaller ? segments : finest);
    return is_smaller ? finest : segments;
}

bool quantize_add_segments(json_t *doc, struct diag *diag)
{
    struct show show = {0};
    /* Without falls there is nothing to draw for, and show_open names the stage to run. */
    bool ok = doc_sections(doc) & SECTION_FALLS
                  ? rotframes_refresh_sprites(doc, diag) &&
                        show_open(&show, doc, SECTION_FALLS | SECTION_SPRITES, 0, diag)
                  : show_open(&show, doc, SECTION_FALLS, 0, diag);
    json_t *segments = ok ? make_smallest_segments(&show, diag) : NULL;
    show_close(&show);
    if (segments)
        doc_set_section(doc, SECTION_SEGMENTS, segments);
    return segments != NULL;
}

static bool decodes_to_frames(const struct arcs *arcs, const struct scene *scene,
                              const struct sprite *sprite, const struct segment *segment)
{
    struct placement *flown = NEW_ARRAY(struct placement, segment->length);
    bool is_same =
        arcs_length(arcs) == segment->length &&
        arcs_fly(arcs, scene, sprite->frame_count, segment->length, flown) == segment->length;
    for (int age = 0; is_same && age < segment->length; age++) {
        const struct placement *frame = &segment->frames[age];
        is_same = flown[age].x == frame->x && flown[age].y == arcs_row(scene, frame->y) &&
                  flown[age].frame == frame->frame;
    }
    for (const struct arc_event *event = arcs->events; event < arcs->events + arcs->count; event++)
        if (event->is_jump && (event->values[AXIS_X] >= scene->field.width ||
                               event->values[AXIS_TURN] >= sprite->frame_count))
            is_same = false;
    free(flown);
    return is_same;
}

struct arcs quantize_arcs(const struct scene *scene, const struct sprite *sprite,
                          const struct segment *segment, int coarseness)
{
    struct arcs arcs = {0};
    if (arcs_unpack(&segment->packed, &arcs) && arcs.coarseness == coarseness &&
        decodes_to_frames(&arcs, scene, sprite, segment))
        return arcs;
    arcs_free(&arcs);
    struct corridor corridor = corridor_of_frames(scene, sprite, segment);
    arcs = fit_arcs(&(struct fit_request){&corridor, sprite->frame_count, .coarseness = coarseness},
                    scene);
    corridor_free(&corridor);
    return arcs;
}
