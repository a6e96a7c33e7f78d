#include "search/trial/candidate.h"

#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "quantize/quantize.h"
#include "romlink/romlink.h"
#include "search/trial/guess.h"

enum {
    UNIT = 1000,
    /* Speeds are in pixels and degrees per time unit. */
    MOST_SIDEWAYS = 30,
    LEAST_DOWNWARD = 5,
    MOST_DOWNWARD = 40,
    VARIETY_SPEED = 100, /* added to the most of both, when search.variety is 1 */
    MOST_SPIN = 240,
    NUDGE_BITS = 12,
    SPIN_NUDGE_BITS = 14,
};

struct drop start_to_drop(const struct drop_start *start)
{
    return (struct drop){.body = start->body,
                         .x = start->x / (double)UNIT,
                         .y = start->y / (double)UNIT,
                         .angle = start->angle / (double)UNIT,
                         .vx = start->vx / (double)UNIT,
                         .vy = start->vy / (double)UNIT,
                         .spin = start->spin / (double)UNIT};
}

static int random_speed(const struct drop_tester *tester, struct rng *rng, int least, int most)
{
    const int64_t rate = tester->show->scene.field.frames_per_1000_seconds;
    return UNIT * (int)round_div(rng_between(rng, least, most) * rate,
                                 1000 * tester->standards->time_unit);
}

struct drop_start start_at_random(const struct drop_tester *tester, int body, struct rng *rng)
{
    const struct scene *scene = &tester->show->scene;
    const int clearance = (int)ceil_div(simulator_radius(tester->simulator, body), 100) + 1;
    const int margin = scene->walled ? int_min(clearance, scene->field.width / 2 - 1) : 0;
    struct drop_start start = {.body = body, .y = -clearance * UNIT};
    start.x = rng_between(rng, 10 * margin, 10 * (scene->field.width - margin) - 1) * (UNIT / 10);
    start.angle = rng_below(rng, 360) * UNIT;
    const int faster = VARIETY_SPEED * scene->search_variety / 1000;
    start.vx = random_speed(tester, rng, -MOST_SIDEWAYS - faster, MOST_SIDEWAYS + faster);
    start.vy = random_speed(tester, rng, LEAST_DOWNWARD, MOST_DOWNWARD + faster);
    start.spin = random_speed(tester, rng, -MOST_SPIN, MOST_SPIN);
    return start;
}

struct drop_start start_nudged(struct drop_start start, int least_bits, struct rng *rng)
{
    const bool is_spin = rng_below(rng, 2);
    const int bits =
        least_bits + rng_below(rng, (is_spin ? SPIN_NUDGE_BITS : NUDGE_BITS) - least_bits);
    const int size = rng_between(rng, 1 << bits, 2 << bits);
    *(is_spin ? &start.spin : &start.vx) += rng_below(rng, 2) ? size : -size;
    return start;
}

enum outcome start_simulate(const struct drop_tester *tester, struct drop_start start,
                            struct fall *fall, struct fall_report *report)
{
    const struct standards *standards = &tester->standards[start.body];
    /* The path starts and ends a little way off the screen. */
    const int limit = int_min(standards->most_frames + standards->time_unit / 2, MAX_FALL_FRAMES);
    const struct drop drop = start_to_drop(&start);
    return simulator_run(tester->simulator, &drop, limit, fall, report);
}

struct candidate candidate_try(const struct drop_tester *tester, struct drop_start start,
                               struct fall *fall)
{
    const struct standards *standards = &tester->standards[start.body];
    struct fall_report report = {0};
    const enum outcome outcome = start_simulate(tester, start, fall, &report);

    struct candidate candidate = {.start = start, .work = fall->length};
    candidate.verdict = judge_fall(standards, &tester->show->sprites[start.body], outcome, fall,
                                   &report, &candidate.segment);
    if (candidate.verdict == VERDICT_GOOD) {
        summary_make(&candidate.summary, &tester->show->scene, &candidate.segment);
        candidate.guess = guess_by_hits(&candidate.segment);
        candidate.close_guess = guess_by_bends(tester->show, fall, &candidate.segment);
    }
    return candidate;
}

void candidate_pack(struct candidate *candidate, const struct drop_tester *tester,
                    const struct fall *fall)
{
    const struct show *show = tester->show;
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
