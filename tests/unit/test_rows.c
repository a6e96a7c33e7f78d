/* search asks for delays a pair at a time, and sepmatrix for all at once: they must agree. */
#include "lib/base/rng.h"
#include "sepmatrix/rows.h"
#include "unit.h"

enum { COUNT = 70, LONGEST = 60, GAP = 1 };

static const struct sprite sprite = {
    .cell = 16, .frame_count = 2, .extents = (struct extent[]){{0, 0, 16, 16}, {2, 3, 9, 12}}};

TEST(pairs_and_the_whole_matrix_agree_on_random_walks)
{
    struct rng rng = rng_start(1, 0);
    struct row_track tracks[COUNT];
    for (int i = 0; i < COUNT; i++) {
        struct placement frames[LONGEST] = {{.y = rng_between(&rng, -100, 100)}};
        const int length = rng_between(&rng, 1, LONGEST);
        for (int frame = 1; frame < length; frame++) {
            frames[frame].y = frames[frame - 1].y + rng_between(&rng, -4, 7);
            frames[frame].frame = rng_below(&rng, 2);
        }
        row_track_make(&tracks[i], &(struct segment){.frames = frames, .length = length}, &sprite,
                       GAP);
    }
    static int delays[COUNT * COUNT];
    row_tracks_matrix(tracks, COUNT, delays);
    for (int a = 0; a < COUNT; a++)
        for (int b = 0; b < COUNT; b++)
            assert_int_equal(row_track_delay(&tracks[a], &tracks[b]), delays[a * COUNT + b]);
    for (int i = 0; i < COUNT; i++)
        row_track_free(&tracks[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_and_the_whole_matrix_agree_on_random_walks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
