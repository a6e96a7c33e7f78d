#include "search/candidate.h"

#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "quantize/quantize.h"
#include "romlink/romlink.h"

enum {
    UNIT = 1000,
    /* Speeds are in pixels and degrees a beat. */
    MOST_SIDEWAYS = 30,
    LEAST_DOWNWARD = 5,
    MOST_DOWNWARD = 40,
    MOST_SPIN = 240,
    NUDGE_BITS = 12,
    SPIN_NUDGE_BITS = 14,
};

struct drop toss_to_drop(const struct toss *toss)
{
    return (struct drop){.body = toss->body,
                         .x = toss->x / (double)UNIT,
                         .y = toss->y / (double)UNIT,
                         .angle = toss->angle / (double)UNIT,
                         .vx = toss->vx / (double)UNIT,
                         .vy = toss->vy / (double)UNIT,
                         .spin = toss->spin / (double)UNIT};
}

static int random_speed(const struct range *range, struct rng *rng, int least, int most)
{
    const int64_t rate = range->show->scene.field.frames_per_1000_seconds;
    return UNIT *
           (int)round_div(rng_between(rng, least, most) * rate, 1000 * range->standards.beat);
}

struct toss toss_at_random(const struct range *range, int body, struct rng *rng)
{
    const struct scene *scene = &range->show->scene;
    const int clearance = (int)ceil_div(simulator_radius(range->simulator, body), 100) + 1;
    const int margin = scene->walled ? int_min(clearance, scene->field.width / 2 - 1) : 0;
    struct toss toss = {.body = body, .y = -clearance * UNIT};
    toss.x = rng_between(rng, 10 * margin, 10 * (scene->field.width - margin) - 1) * (UNIT / 10);
    toss.angle = rng_below(rng, 360) * UNIT;
    toss.vx = random_speed(range, rng, -MOST_SIDEWAYS, MOST_SIDEWAYS);
    toss.vy = random_speed(range, rng, LEAST_DOWNWARD, MOST_DOWNWARD);
    toss.spin = random_speed(range, rng, -MOST_SPIN, MOST_SPIN);
    return toss;
}

struct toss toss_nudged(struct toss toss, struct rng *rng)
{
    const bool is_spin = rng_below(rng, 2);
    const int bits = rng_below(rng, is_spin ? SPIN_NUDGE_BITS : NUDGE_BITS);
    const int size = rng_between(rng, 1 << bits, 2 << bits);
    *(is_spin ? &toss.spin : &toss.vx) += rng_below(rng, 2) ? size : -size;
    return toss;
}

/* A fit to the packer's sizes, good to a few bytes. It only tells what is worth packing. */
static int guess_bytes(const struct segment *segment)
{
    /* In twentieths of a byte. Hits in quick succession make one bounce. */
    enum { BYTE = 20, A_FALL = 260, A_FRAME = 2, A_HIT = 30, A_BOUNCE = 25, BOUNCE_FRAMES = 4 };
    int guess = A_FALL + A_FRAME * segment->length + A_HIT * segment->hit_count;
    for (int i = 0; i < segment->hit_count; i++)
        if (i == 0 || segment->hits[i].frame - segment->hits[i - 1].frame > BOUNCE_FRAMES)
            guess += A_BOUNCE;
    return guess / BYTE;
}

struct candidate candidate_try(const struct range *range, struct toss toss, struct fall *fall)
{
    const struct standards *standards = &range->standards;
    /* The path starts and ends a little way off the screen. */
    const int limit = int_min(standards->most_frames + standards->beat / 2, MAX_FALL_FRAMES);
    const struct drop drop = toss_to_drop(&toss);
    struct fall_report report = {0};
    const enum outcome outcome = simulator_run(range->simulator, &drop, limit, fall, &report);

    struct candidate candidate = {.toss = toss, .work = fall->length};
    candidate.verdict = judge_fall(standards, &range->show->sprites[toss.body], outcome, fall,
                                   &report, &candidate.segment);
    if (candidate.verdict == VERDICT_GOOD) {
        sketch_make(&candidate.sketch, &range->show->scene, &candidate.segment);
        candidate.guess = guess_bytes(&candidate.segment);
    }
    return candidate;
}

void candidate_pack(struct candidate *candidate, const struct range *range, const struct fall *fall)
{
    const struct show *show = range->show;
    segment_free(&candidate->segment);
    quantize_fall(&show->scene, &show->sprites[fall->body], fall, &candidate->segment);
    candidate->bytes = int_max(1, cartridge_segment_cost(show, &candidate->segment));
}

void candidate_send(const struct candidate *candidate, struct buffer *buffer)
{
    const struct segment *segment = &candidate->segment;
    buffer_add(buffer, candidate, sizeof *candidate);
    buffer_add(buffer, segment->frames, segment->length * sizeof *segment->frames);
    buffer_add(buffer, segment->hits, segment->hit_count * sizeof *segment->hits);
    buffer_add(buffer, segment->packed.data, segment->packed.size);
}

const char *candidate_receive(const char *bytes, struct candidate *candidate)
{
    struct segment *segment = &candidate->segment;
    memcpy(candidate, bytes, sizeof *candidate);
    const char *frames = bytes + sizeof *candidate;
    const char *hits = frames + segment->length * sizeof *segment->frames;
    const char *packed = hits + segment->hit_count * sizeof *segment->hits;
    const size_t packed_size = segment->packed.size;
    segment->frames = memory_copy(frames, segment->length, sizeof *segment->frames);
    segment->hits = memory_copy(hits, segment->hit_count, sizeof *segment->hits);
    segment->packed = (struct buffer){0};
    if (packed_size)
        buffer_add(&segment->packed, packed, packed_size);
    return packed + packed_size;
}
