#include <stdlib.h>

#include "lib/base/rng.h"
#include "quantize/quantize.h"
#include "unit.h"

enum { LONGEST = 300, FRAME_COUNT = 16 };

static const struct scene scene = {.gravity = 160, .field = {160, 112, 4, 50000}};
static const struct sprite sprite = {.angles = 64, .frame_count = FRAME_COUNT};

static void check_round_trip(struct placement *frames, int length, int coarseness,
                             size_t most_bytes)
{
    struct segment segment = {.frames = frames, .length = length};
    struct arcs fitted = quantize_arcs(&scene, &sprite, &segment, coarseness), unpacked = {0};
    struct placement flown[LONGEST];
    arcs_pack(&fitted, &segment.packed);
    assert_in_range(segment.packed.size, 3, most_bytes);
    assert_true(arcs_unpack(&segment.packed, &unpacked));
    assert_int_equal(arcs_length(&unpacked), length);
    assert_int_equal(arcs_fly(&unpacked, &scene, FRAME_COUNT, length, flown), length);
    for (int age = 0; age < length; age++) {
        assert_int_equal(flown[age].x, frames[age].x);
        assert_int_equal(flown[age].y, arcs_row(&scene, frames[age].y));
        assert_int_equal(flown[age].frame, frames[age].frame);
    }
    arcs_free(&fitted);
    arcs_free(&unpacked);
    buffer_free(&segment.packed);
}

TEST(an_arc_adds_gravity_and_then_its_velocities)
{
    /* Gravity is 2/32 a frame. From the middle of (159, 10): 16/32 right, 30/32 down, a step back.
     */
    uint8_t bytes[] = {159, 10, 0, 3 << 3 | 7, 16, 30, 256 - 32};
    const struct placement expected[] = {{159, 10, 0}, {0, 11, 15}, {0, 12, 14}, {1, 13, 13}};
    struct placement flown[4];
    struct arcs arcs = {0};
    assert_int_equal(arcs_gravity(&scene, 0), 2 * ARC_GRAVITY_STEPS);
    assert_true(arcs_unpack(&(struct buffer){bytes, sizeof bytes, 0}, &arcs));
    assert_int_equal(arcs_fly(&arcs, &scene, FRAME_COUNT, 4, flown), 4);
    assert_memory_equal(flown, expected, sizeof expected);
    arcs_free(&arcs);
}

TEST(a_velocity_that_was_never_set_is_refused)
{
    uint8_t bytes[] = {0, 0, 0, 1 << 3 | 3, 0, 0};
    struct placement flown[2];
    struct arcs arcs = {0};
    assert_true(arcs_unpack(&(struct buffer){bytes, sizeof bytes, 0}, &arcs));
    assert_int_equal(arcs_fly(&arcs, &scene, FRAME_COUNT, 2, flown), 1);
    arcs_free(&arcs);
}

TEST(a_free_fall_is_one_event)
{
    struct placement frames[30];
    for (int age = 0; age < 30; age++)
        frames[age] =
            (struct placement){(150 + age) % 160, (16 + age * (age + 1)) / 32, (age + 1) / 2};
    check_round_trip(frames, 30, 0, 3 + 4);
}

TEST(a_fast_fall_is_one_event_in_coarser_units)
{
    /* In 8ths, gravity is half a unit a frame. It starts at 12 pixels a frame. */
    struct placement frames[9];
    for (int age = 0, eighths = 4; age < 9; age++, eighths += 96 + (age + 1) / 2)
        frames[age] = (struct placement){0, eighths / 8, 0};
    check_round_trip(frames, 9, 2, 1 + 3 + 4);
}

TEST(stronger_gravity_takes_coarser_units)
{
    const int gravities[] = {160, 600, 2000};
    for (int coarseness = 0; coarseness <= ARC_COARSEST; coarseness++) {
        struct scene heavy = scene;
        heavy.gravity = gravities[coarseness];
        assert_int_equal(arcs_coarseness(&heavy), coarseness);
    }
}

TEST(any_frames_pack_into_four_bytes_each_at_most)
{
    for (uint64_t seed = 0; seed < 400; seed++) {
        struct rng rng = rng_start(seed, 0);
        struct placement frames[LONGEST], at = {0, rng_between(&rng, -150, 150), 0};
        int length = rng_between(&rng, 1, LONGEST), stride = rng_below(&rng, 9);
        for (int age = 0; age < length; age++) {
            at.x = (at.x + 160 + rng_between(&rng, -stride, stride)) % 160;
            at.y += rng_between(&rng, -stride, stride);
            at.frame = (at.frame + rng_below(&rng, stride + 1)) % FRAME_COUNT;
            frames[age] = at;
        }
        check_round_trip(frames, length, (int)seed % (ARC_COARSEST + 1), 4 * (size_t)length);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arc_adds_gravity_and_then_its_velocities),
        cmocka_unit_test(a_velocity_that_was_never_set_is_refused),
        cmocka_unit_test(a_free_fall_is_one_event),
        cmocka_unit_test(a_fast_fall_is_one_event_in_coarser_units),
        cmocka_unit_test(stronger_gravity_takes_coarser_units),
        cmocka_unit_test(any_frames_pack_into_four_bytes_each_at_most),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
