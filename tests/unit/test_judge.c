/* Made-up falls, each spoilt in one way, get the verdict for that way. */
#include <string.h>

#include "lib/doc/doc.h"
#include "lib/show/show.h"
#include "rotframes/rotframes.h"
#include "search/trial/judge.h"
#include "unit.h"

enum { LENGTH = 200, PIXEL = 100 };

/* Pegs in column 0 of rows 4, 10 and 16; the body passes 8 pixels to the right of their centres. */
static const char scene_text[] = "\n\n\n\n#\n\n\n\n\n\n#\n\n\n\n\n\n#\n";

struct trial {
    struct pose path[LENGTH];
    struct hit hits[8];
    struct fall fall;
    struct fall_report report;
};

/* It sinks 0.65 pixels and turns 2 degrees a frame, and is level with a peg at each hit. */
static void make_good(struct trial *trial)
{
    *trial = (struct trial){.hits = {{43, 5000}, {80, 5000}, {117, 5000}}};
    for (int i = 0; i < LENGTH; i++)
        trial->path[i] = (struct pose){10 * PIXEL, -10 * PIXEL + 65 * i, 2 * PIXEL * i};
    trial->fall =
        (struct fall){.path = trial->path, .length = LENGTH, .hits = trial->hits, .hit_count = 3};
}

static enum fall_verdict verdict_on(const struct trial *trial, enum outcome outcome)
{
    struct diag diag = {0};
    struct show show;
    struct segment rough = {0};
    json_t *doc = doc_parse(&(struct doc_source){0}, scene_text, strlen(scene_text), &diag);
    assert_true(doc && rotframes_add_sprites(doc, &diag));
    assert_true(show_open(&show, doc, SECTION_SPRITES, 0, &diag));
    const struct standards standards = standards_of(&show.scene);
    const enum fall_verdict verdict =
        judge_fall(&standards, show.sprites, outcome, &trial->fall, &trial->report, &rough);
    assert_int_equal(rough.length > 0, verdict == VERDICT_GOOD);
    segment_free(&rough);
    show_close(&show);
    json_decref(doc);
    return verdict;
}

TEST(a_lively_fall_is_good_only_if_it_left_the_field)
{
    struct trial trial;
    make_good(&trial);
    assert_int_equal(verdict_on(&trial, OUTCOME_LEFT), VERDICT_GOOD);
    assert_int_equal(verdict_on(&trial, OUTCOME_SINKS), VERDICT_SINKS);
    assert_int_equal(verdict_on(&trial, OUTCOME_RESTS), VERDICT_STALLS);
}

TEST(a_pause_or_a_long_slide_is_a_stall)
{
    struct trial trial;
    make_good(&trial);
    trial.report.longest_contact = 40;
    assert_int_equal(verdict_on(&trial, OUTCOME_LEFT), VERDICT_STALLS);
    make_good(&trial);
    for (int i = 125; i < 155; i++)
        trial.path[i].y = trial.path[125].y;
    assert_int_equal(verdict_on(&trial, OUTCOME_LEFT), VERDICT_STALLS);
}

TEST(hits_on_one_peg_count_once)
{
    struct trial trial;
    make_good(&trial);
    trial.hits[2].frame = 86;
    assert_int_equal(verdict_on(&trial, OUTCOME_LEFT), VERDICT_FEW_PEGS);
}

TEST(five_hits_in_a_moment_are_jitter)
{
    struct trial trial;
    make_good(&trial);
    for (; trial.fall.hit_count < 7; trial.fall.hit_count++)
        trial.hits[trial.fall.hit_count].frame = trial.hits[trial.fall.hit_count - 1].frame + 2;
    assert_int_equal(verdict_on(&trial, OUTCOME_LEFT), VERDICT_JITTERS);
    trial.fall.hit_count--;
    assert_int_equal(verdict_on(&trial, OUTCOME_LEFT), VERDICT_GOOD);
}

TEST(a_box_must_spin)
{
    struct trial trial;
    make_good(&trial);
    for (int i = 0; i < LENGTH; i++)
        trial.path[i].angle /= 2;
    assert_int_equal(verdict_on(&trial, OUTCOME_LEFT), VERDICT_NO_SPIN);
}

TEST(time_above_the_screen_does_not_pad_a_fall)
{
    struct trial trial;
    make_good(&trial);
    trial.path[20].y = -30 * PIXEL;
    assert_int_equal(verdict_on(&trial, OUTCOME_LEFT), VERDICT_VANISHES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lively_fall_is_good_only_if_it_left_the_field),
        cmocka_unit_test(a_pause_or_a_long_slide_is_a_stall),
        cmocka_unit_test(hits_on_one_peg_count_once),
        cmocka_unit_test(five_hits_in_a_moment_are_jitter),
        cmocka_unit_test(a_box_must_spin),
        cmocka_unit_test(time_above_the_screen_does_not_pad_a_fall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
