#include "search/trial/judge.h"

#include <stdlib.h>

#include "lib/base/numbers.h"
#include "lib/show/fall_exit.h"
#include "quantize/quantize.h"

/* Lengths are in hundredths of a pixel, and times in percent of the time unit. */
enum {
    PIXEL = 100,
    STILL_TIME = 50, /* a body that stays this long within STILL_RANGE has stalled */
    STILL_RANGE = 3 * PIXEL,
    DAWDLE_TIME = 160, /* and so has one that takes this long to get DAWDLE_DEPTH lower */
    DAWDLE_DEPTH = 2 * PIXEL,
    SLIDE_TIME = 60,
    JITTER_TIME = 30,
    JITTER_HITS = 5,
    LEAST_TURN = 60 * PIXEL, /* hundredths of a degree per time unit, on average */
};

const char *verdict_text(enum fall_verdict verdict)
{
    static const char *const texts[VERDICT_COUNT] = {
        [VERDICT_GOOD] = "were usable",
        [VERDICT_STARTS_INSIDE] = "started inside a peg",
        [VERDICT_STALLS] = "stalled or came to rest",
        [VERDICT_SINKS] = "sank into a peg",
        [VERDICT_TOO_LONG] = "took too long",
        [VERDICT_TOO_SHORT] = "fell through too quickly",
        [VERDICT_FEW_PEGS] = "hit too few pegs",
        [VERDICT_FEW_HITS] = "had too few hits for a cue",
        [VERDICT_MISSES_EXIT] = "missed the drop's exit",
        [VERDICT_JITTERS] = "jittered",
        [VERDICT_NO_SPIN] = "hardly spun",
        [VERDICT_VANISHES] = "bounced out of view",
        [VERDICT_LOOKS_ALIKE] = "looked like another",
    };
    return texts[verdict];
}

static int frames_of(const struct standards *standards, int percent)
{
    return int_max(2, standards->time_unit * percent / 100);
}

static int pause_frames(const struct standards *standards, int percent)
{
    return frames_of(standards, percent * standards->pause_scale);
}

static bool has_stalled_by(const struct standards *standards, const struct pose *path, int frame)
{
    const struct pose *now = &path[frame];
    const int dawdle = pause_frames(standards, DAWDLE_TIME);
    const int still = pause_frames(standards, STILL_TIME);
    if (frame >= dawdle && now->y < now[-dawdle].y + DAWDLE_DEPTH)
        return true;
    if (frame < still)
        return false;
    for (const struct pose *then = now - still; then < now; then++)
        if (abs(then->x - now->x) > STILL_RANGE || abs(then->y - now->y) > STILL_RANGE)
            return false;
    return true;
}

bool judge_is_moving(void *standards, const struct fall *so_far)
{
    const struct standards *its = (const struct standards *)standards + so_far->body;
    if (its->most_hits && so_far->hit_count > its->most_hits)
        return false;
    return so_far->length == 0 || !has_stalled_by(its, so_far->path, so_far->length - 1);
}

static bool stalls(const struct standards *standards, const struct fall *fall,
                   const struct fall_report *report)
{
    for (int frame = 0; frame < fall->length; frame++)
        if (has_stalled_by(standards, fall->path, frame))
            return true;
    return report->longest_contact > pause_frames(standards, SLIDE_TIME);
}

/* The peg nearest to the body's centre, as its number in the grid; -1 if none is in reach. */
static int peg_near(const struct scene *scene, const struct pose *pose, int reach_pixels)
{
    const struct peg_grid *pegs = &scene->pegs;
    const int cell = scene->field.cell * PIXEL, span = reach_pixels / scene->field.cell + 1;
    const int own_column = (int)floor_div(pose->x, cell), own_row = (int)floor_div(pose->y, cell);
    const int reach = reach_pixels * PIXEL + cell / 2;
    int nearest = -1, least = reach * reach;
    for (int row = int_max(0, own_row - span); row <= int_min(pegs->rows - 1, own_row + span);
         row++)
        for (int column = own_column - span; column <= own_column + span; column++) {
            const int wrapped = floor_mod(column, pegs->columns);
            if (!peg_at(pegs, wrapped, row) || (scene->walled && wrapped != column))
                continue;
            const int dx = column * cell + cell / 2 - pose->x, dy = row * cell + cell / 2 - pose->y;
            if (dx * dx + dy * dy < least) {
                least = dx * dx + dy * dy;
                nearest = row * pegs->columns + wrapped;
            }
        }
    return nearest;
}

static bool hits_enough_pegs(const struct standards *standards, const struct sprite *sprite,
                             const struct fall *fall)
{
    int pegs[SEVERAL_PEGS], count = 0;
    for (int hit = 0; hit < fall->hit_count && count < standards->least_pegs; hit++) {
        const struct pose *pose = &fall->path[fall->hits[hit].frame];
        const int peg = peg_near(standards->scene, pose, sprite->cell * 3 / 4);
        bool is_new = peg >= 0;
        for (int i = 0; i < count; i++)
            is_new = is_new && pegs[i] != peg;
        if (is_new)
            pegs[count++] = peg;
    }
    return count == standards->least_pegs;
}

static bool jitters(const struct standards *standards, const struct fall *fall)
{
    for (int last = JITTER_HITS - 1; last < fall->hit_count; last++)
        if (fall->hits[last].frame - fall->hits[last - (JITTER_HITS - 1)].frame <
            frames_of(standards, JITTER_TIME))
            return true;
    return false;
}

static bool spins(const struct standards *standards, const struct fall *fall)
{
    int64_t turned = 0;
    for (int frame = 1; frame < fall->length; frame++)
        turned += abs(fall->path[frame].angle - fall->path[frame - 1].angle);
    return turned * standards->time_unit >= (int64_t)LEAST_TURN * fall->length;
}

static bool vanishes(const struct sprite *sprite, const struct segment *segment)
{
    /* A turning body may flicker at the edge as it comes in. */
    enum { EDGE_ROWS = 2 };
    for (const struct placement *at = segment->frames; at < segment->frames + segment->length; at++)
        if (at->y + sprite->extents[at->frame].bottom < -EDGE_ROWS)
            return true;
    return false;
}

static enum fall_verdict judge_on_screen(const struct standards *standards,
                                         const struct sprite *sprite, const struct fall *fall,
                                         struct segment *rough)
{
    struct segment segment = {0};
    enum fall_verdict verdict = VERDICT_GOOD;
    if (!quantize_roughly(standards->scene, sprite, fall, &segment) ||
        segment.length < standards->least_frames)
        verdict = VERDICT_TOO_SHORT;
    else if (segment.length > standards->most_frames)
        verdict = VERDICT_TOO_LONG;
    else if (segment.hit_count < standards->least_hits)
        verdict = VERDICT_FEW_HITS;
    else if (!standards->may_leave_view && vanishes(sprite, &segment))
        verdict = VERDICT_VANISHES;
    if (verdict == VERDICT_GOOD)
        *rough = segment;
    else
        segment_free(&segment);
    return verdict;
}

enum fall_verdict judge_fall(const struct standards *standards, const struct sprite *sprite,
                             enum outcome outcome, const struct fall *fall,
                             const struct fall_report *report, struct segment *rough)
{
    static const enum fall_verdict verdicts[OUTCOME_COUNT] = {
        [OUTCOME_STARTS_INSIDE] = VERDICT_STARTS_INSIDE,
        [OUTCOME_RESTS] = VERDICT_STALLS,
        [OUTCOME_TOO_LONG] = VERDICT_TOO_LONG,
        [OUTCOME_SINKS] = VERDICT_SINKS,
        [OUTCOME_ABANDONED] = VERDICT_STALLS,
    };
    if (outcome != OUTCOME_LEFT)
        return verdicts[outcome];
    if (fall->length < standards->least_frames)
        return VERDICT_TOO_SHORT;
    if (standards->replaced &&
        !fall_takes_exit(fall, standards->replaced, &standards->scene->field))
        return VERDICT_MISSES_EXIT;
    if (stalls(standards, fall, report))
        return VERDICT_STALLS;
    if (!hits_enough_pegs(standards, sprite, fall))
        return VERDICT_FEW_PEGS;
    if (!standards->may_jitter && jitters(standards, fall))
        return VERDICT_JITTERS;
    const bool is_round = standards->scene->bodies[fall->body].shape.kind == SHAPE_CIRCLE;
    if (!standards->need_not_spin && !is_round && sprite->frame_count > 1 &&
        !spins(standards, fall))
        return VERDICT_NO_SPIN;
    return judge_on_screen(standards, sprite, fall, rough);
}
