/*
 * Times the separation matrix of a quantized document, beside the brute force of IOCaste's
 * write-up. Both start from segments in memory. Prints the processor seconds that each took, and
 * the pairs for which the brute force's answer is unsafe at a later delay.
 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "lib/base/memory.h"
#include "lib/cli/cli.h"
#include "lib/doc/doc.h"
#include "sepmatrix/sepmatrix.h"

enum { REPEATS = 5 };

struct rows {
    int top, end; /* the gap included */
};

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static struct rows *rows_of(const struct show *show, const struct segment *segment)
{
    struct rows *rows = NEW_ARRAY(struct rows, segment->length);
    for (int i = 0; i < segment->length; i++) {
        const struct placement *at = &segment->frames[i];
        const struct extent *lit = &show->sprites[segment->body].extents[at->frame];
        rows[i] = (struct rows){at->y + lit->top, at->y + lit->bottom + show->scene.kernel->gap};
    }
    return rows;
}

/* Tries delay after delay, frame by frame, and takes the first with no overlap. */
static int first_clear_delay(const struct rows *leader, int leader_length,
                             const struct rows *follower, int follower_length)
{
    for (int delay = 0;; delay++) {
        int frame = 0;
        while (frame + delay < leader_length && frame < follower_length &&
               follower[frame].end <= leader[frame + delay].top)
            frame++;
        if (frame + delay >= leader_length)
            return delay;
    }
}

static void brute_force(const struct show *show, int *delays)
{
    const int count = show->segment_count;
    struct rows **rows = NEW_ARRAY(struct rows *, count);
    for (int i = 0; i < count; i++)
        rows[i] = rows_of(show, &show->segments[i]);
    for (int a = 0; a < count; a++)
        for (int b = 0; b < count; b++)
            delays[a * count + b] = first_clear_delay(rows[a], show->segments[a].length, rows[b],
                                                      show->segments[b].length);
    for (int i = 0; i < count; i++)
        free(rows[i]);
    free(rows);
}

static bool compare(const struct show *show, struct diag *diag)
{
    const int pairs = show->segment_count * show->segment_count;
    int *first = NEW_ARRAY(int, pairs), unsafe = 0;
    struct separation separation = {0};
    double ours = 1e9, theirs = 1e9;
    bool ok = true;
    for (int i = 0; ok && i < REPEATS; i++) {
        separation_free(&separation);
        const double start = now();
        ok = sepmatrix_measure(show, 1, &separation, diag);
        const double middle = now();
        brute_force(show, first);
        const double end = now();
        ours = middle - start < ours ? middle - start : ours;
        theirs = end - middle < theirs ? end - middle : theirs;
    }
    for (int i = 0; ok && i < pairs; i++) {
        unsafe += first[i] < separation.delays[i];
        if (first[i] > separation.delays[i])
            ok = diag_error(diag, NULL, "pair %d: the matrix allows a delay that collides", i);
    }
    if (ok)
        printf("%.6f %.6f %d\n", ours, theirs, unsafe);
    separation_free(&separation);
    free(first);
    return ok;
}

int main(int argc, char **argv)
{
    struct diag diag = {.program = "matrix"};
    struct show show = {0};
    const struct doc_source source = {.path = argc > 1 ? argv[1] : NULL, .reader = STAGE_SEPMATRIX};
    json_t *doc = doc_read(&source, &diag);
    const bool ok =
        doc && show_open(&show, doc, SECTION_SEGMENTS, 0, &diag) && compare(&show, &diag);
    show_close(&show);
    json_decref(doc);
    return cli_finish(&diag, ok);
}
