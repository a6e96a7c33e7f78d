#include "shuffle/shuffle.h"

#include <limits.h>
#include <stdlib.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/doc/doc.h"
#include "lib/show/whole_groups.h"
#include "shuffle/lulls.h"
#include "shuffle/pins.h"
#include "shuffle/rounds.h"
#include "shuffle/shot_script.h"
#include "shuffle/sync/sync_extent.h"
#include "shuffle/sync/sync_play.h"
#include "shuffle/sync/sync_warnings.h"

enum {
    SHUFFLE_STREAM = 0x5348,
    /* With "spread", one round of this share of the show's length is spread over all of
       it: a second round's entries would take the room of several falls. */
    SPREAD_PERCENT = 75,
};

static int least_length(const struct schedule_limits *limits)
{
    const struct scene *scene = &limits->show->scene;
    const int64_t millis = scaled(scene->show_seconds, 1000);
    const int frames = (int)ceil_div(millis * scene->field.frames_per_1000_seconds, 1000 * 1000);
    return scene->loop ? int_max(frames, limits->camera->count) : frames;
}

/* The mean wait that keeps max_on_screen bodies in view. */
static int full_pace(const struct schedule_limits *limits)
{
    const struct show *show = limits->show;
    const struct scene *scene = &show->scene;
    const struct camera *camera = limits->camera;
    int64_t frames = 0;
    for (int i = 0; i < show->segment_count; i++)
        frames += show->segments[i].length;
    int64_t pace = frames * PACE_ONE / limits->shots.count / scene->max_on_screen;
    if (!camera->is_whole)
        pace = pace * camera->width * camera->height / scene->field.width / scene->field.height;
    return int_max((int)pace, PACE_ONE / 4);
}

static struct schedule empty_schedule(const struct schedule_limits *limits)
{
    const struct scene *scene = &limits->show->scene;
    return (struct schedule){.limits = limits,
                             .period = scene->loop ? scene->show_frames : 0,
                             .deadline = scene->loop ? 0 : scene->show_frames};
}

static bool holds_a_launch(const struct schedule_limits *limits, int frames)
{
    struct schedule schedule = empty_schedule(limits);
    *(limits->show->scene.loop ? &schedule.period : &schedule.deadline) = frames;
    bool holds = false;
    for (int i = 0; !holds && i < limits->shots.count; i++)
        holds = schedule_insert(&schedule, 0, (struct schedule_item){{0, i}, false});
    schedule_free(&schedule);
    return holds;
}

static bool check_length(const struct schedule_limits *limits, struct diag *diag)
{
    const int frames = limits->show->scene.show_frames;
    int enough = frames;
    while (frames && !holds_a_launch(limits, enough))
        enough++;
    if (enough == frames)
        return true;
    diag_error(diag, AT_SCENE("show_frames"), "%d frames are too few to play any segment", frames);
    return diag_hint(diag, "make it %d or more", enough);
}

static bool check_cued_drops(const struct scene *scene, struct diag *diag)
{
    for (int i = 0; i < scene->cue_count; i++)
        if (scene->cues[i].drop >= scene->drop_count) {
            diag_error(diag, AT_INDEX(AT_SCENE("cues"), i),
                       "drop %d is cued, but the scene lists %d", scene->cues[i].drop,
                       scene->drop_count);
            return diag_hint(diag, "run search to top the drops up, or cue one that is listed");
        }
    return true;
}

static int last_exit(const struct schedule *schedule)
{
    int exit = 0;
    for (int i = 0; i < schedule->count; i++)
        exit = int_max(exit, schedule_end_of(schedule, i));
    return exit;
}

/* Holds the last body back so that it leaves on the last frame, not some way before it. */
static void finish_on_time(struct schedule *schedule)
{
    const int last = schedule->count - 1;
    const struct schedule_item early = schedule->launches[last];
    struct schedule_item late = early;
    late.entry.start += schedule->deadline - schedule_end_of(schedule, last);
    if (early.pinned)
        return;
    schedule_remove(schedule, last);
    if (!schedule_insert(schedule, last, late))
        schedule_insert(schedule, last, early);
}

static int find_length(const struct schedule *schedule, int least)
{
    const struct scene *scene = &schedule->limits->show->scene;
    if (scene->show_frames)
        return scene->show_frames;
    return scene->loop ? schedule_least_period(schedule, least)
                       : int_max(last_exit(schedule), least);
}

static int after_last_cue(const struct scene *scene)
{
    int frame = 0;
    for (int i = 0; i < scene->cue_count; i++)
        frame = int_max(frame, scene->cues[i].frame + 1);
    return frame;
}

static bool schedule(const struct schedule_limits *limits, const struct round_rules *rules,
                     int least, struct script *script, struct diag *diag)
{
    const struct scene *scene = &limits->show->scene;
    struct rng rng = rng_start(scene->seed, SHUFFLE_STREAM);
    struct schedule schedule = empty_schedule(limits);
    int *closers = scene->loop ? random_order(limits->shots.count, &rng) : NULL;
    const bool ok = pins_place(&schedule, rules->kept, closers, diag);
    if (ok) {
        if (scene->sync.source != SYNC_NONE) {
            sync_play(&schedule, shots_in_script(&limits->shots, rules->kept));
        } else {
            rounds_play(&schedule, rules, &rng);
            if (schedule.deadline)
                finish_on_time(&schedule);
        }
        const int length = find_length(&schedule, int_max(least, after_last_cue(scene)));
        /* Launches that fill a lull would be off the beat. */
        if (camera_makes_lulls(limits->camera) && !scene->spread && scene->sync.source == SYNC_NONE)
            lulls_fill(&schedule, scene->loop + shots_in_script(&limits->shots, rules->kept),
                       length, &rng);
        script_from_schedule(&schedule, scene->loop, length, rules->kept, script);
    }
    free(closers);
    schedule_free(&schedule);
    return ok;
}

/* Takes the kept entries as the whole script, if they are one that the scene could have asked for.
 */
static bool keep_as_it_is(const struct schedule_limits *limits, const struct script *kept,
                          struct script *script)
{
    const struct scene *scene = &limits->show->scene;
    if (kept->count == 0)
        return false;
    struct schedule schedule = empty_schedule(limits);
    schedule.period = scene->loop ? kept->entries[kept->count - 1].start : 0;
    struct diag ignored = {0};
    bool whole = (schedule.period > 0 || !scene->loop) &&
                 pins_place(&schedule, kept, NULL, &ignored) &&
                 schedule.count == shots_in_script(&limits->shots, kept);
    const int length = scene->loop ? schedule.period : last_exit(&schedule);
    if (scene->show_frames)
        whole = whole && length == scene->show_frames;
    else
        whole = whole && length >= least_length(limits) &&
                (camera_makes_lulls(limits->camera) || rounds_are_whole(kept, &limits->shots));
    if (whole)
        script_from_schedule(&schedule, false, length, kept, script);
    schedule_free(&schedule);
    return whole;
}

static bool schedule_show(const struct schedule_limits *limits, const struct script *kept,
                          struct script *script, struct diag *diag)
{
    const struct scene *scene = &limits->show->scene;
    const int least = scene->show_frames ? 0 : least_length(limits);
    struct round_rules rules = {kept, full_pace(limits), least};
    if (scene->spread && !scene->show_frames) {
        rules.enough = 0;
        if (!schedule(limits, &rules, 0, script, diag))
            return false;
        const int length = script->length;
        if (length >= least)
            return true;
        if ((int64_t)length * 100 < (int64_t)least * SPREAD_PERCENT) {
            rules.enough = least;
        } else {
            const int64_t launching = script->entries[script->count - 1].start + least - length;
            rules.pace = (int)(launching * PACE_ONE /
                               int_max(shots_in_script(&limits->shots, script) - !scene->loop, 1));
        }
        script_free(script);
    }
    return schedule(limits, &rules, least, script, diag);
}

static bool check_size(const struct scene *scene, const struct script *script, struct diag *diag)
{
    if (script->count <= MAX_ENTRIES && script->length <= MAX_SHOW_FRAMES)
        return true;
    diag_error(diag, AT_SCENE(scene->show_frames ? "show_frames" : "show_seconds"),
               "the script would have more than %d entries or %d frames", MAX_ENTRIES,
               MAX_SHOW_FRAMES);
    return diag_hint(diag, "shorten the show, or remove drops");
}

static bool make_script(const struct show *show, const struct script *kept, struct script *script,
                        struct diag *diag)
{
    *script = (struct script){0};
    const struct script nothing = {0};
    kept = kept ? kept : &nothing;
    struct camera camera = {0};
    struct schedule_limits limits = limits_open(show, &camera);
    const bool ok =
        camera_open(&camera, show, diag) && check_cued_drops(&show->scene, diag) &&
        groups_are_launched_whole(show, kept, true, diag) && groups_fit_the_screen(&limits, diag) &&
        check_length(&limits, diag) &&
        (keep_as_it_is(&limits, kept, script) || schedule_show(&limits, kept, script, diag)) &&
        check_size(&show->scene, script, diag);
    camera_close(&camera);
    limits_close(&limits);
    return ok;
}

/* With "sync" the length is settled first, and the rest goes as for a scene that gave it. */
bool shuffle_script(const struct show *show, const struct script *kept, struct script *script,
                    struct diag *diag)
{
    if (show->segment_count == 0) { /* a still picture has nothing to loop */
        const struct scene *scene = &show->scene;
        const int64_t frames = ceil_div(
            scaled(scene->show_seconds, 1000) * scene->field.frames_per_1000_seconds, 1000 * 1000);
        *script = (struct script){.length = scene->show_frames ? scene->show_frames
                                                               : int_max((int)frames, 1)};
        return true;
    }
    if (show->scene.sync.source == SYNC_NONE)
        return make_script(show, kept, script, diag);
    struct show timed = *show;
    timed.scene.show_frames = sync_extent_of(show, show->segment_count).length;
    const bool ok = make_script(&timed, kept, script, diag);
    if (ok)
        sync_warn(show, script, diag);
    return ok;
}

static bool read_kept(json_t *doc, const struct show *show, int keep, struct script *kept,
                      struct diag *diag)
{
    const json_t *script = json_object_get(doc, "script");
    if (keep == 0)
        return true;
    if (script)
        return script_read_start(script, AT_KEY(NULL, "script"), show, keep, kept, diag);
    diag_error(diag, NULL, "there is no \"script\" to keep %d entries of", keep);
    return diag_hint(diag, "run shuffle without --keep first, or add a script with jq");
}

bool shuffle_add_script(json_t *doc, int keep, struct diag *diag)
{
    struct show show;
    struct script kept = {0}, script = {0};
    const bool ok = show_open(&show, doc, SECTION_SEPARATION, 0, diag) &&
                    read_kept(doc, &show, keep, &kept, diag) &&
                    shuffle_script(&show, &kept, &script, diag);
    show_close(&show);
    if (ok)
        doc_set_section(doc, SECTION_SCRIPT, script_to_json(&script));
    script_free(&script);
    script_free(&kept);
    return ok;
}
