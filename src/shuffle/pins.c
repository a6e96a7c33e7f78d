#include "shuffle/pins.h"

#include <stdlib.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"

#define AT_CUE(index) AT_INDEX(AT_SCENE("cues"), index)
#define AT_ENTRY(index) AT_INDEX(AT_KEY(AT_KEY(NULL, "script"), "entries"), index)

enum { NO_FRAME = -1, NO_CUE = -1 };

/* A cue as a launch. */
struct pin {
    int shot, start;
    int lead; /* frames from the launch to the moment that the cue names */
    bool is_read, placed;
};

struct pinning {
    struct schedule *schedule;
    const struct show *show;
    const int *closers;
    struct pin *pins; /* one for each cue */
    int kept_count;
    struct diag *diag;
};

static struct schedule_item pinned_launch(int shot, int start)
{
    return (struct schedule_item){{start, shot}, true};
}

static bool has_pin(const struct schedule *schedule, int shot)
{
    for (int i = 0; i < schedule->count; i++)
        if (schedule->launches[i].entry.shot == shot)
            return true;
    return false;
}

/* Closers, best first. The first pin's shot would play twice running; the last pin's might. */
enum closer_rank { UNPINNED, PINNED, PINNED_LAST, PINNED_FIRST };

static enum closer_rank rank_closer(const struct pinning *pinning, int shot)
{
    const struct schedule *schedule = pinning->schedule;
    if (pinning->schedule->limits->shots.count == 1 || !has_pin(schedule, shot))
        return UNPINNED;
    if (schedule->launches[0].entry.shot == shot)
        return PINNED_FIRST;
    return schedule->launches[schedule->count - 1].entry.shot == shot ? PINNED_LAST : PINNED;
}

static bool place_closer(const struct pinning *pinning)
{
    for (enum closer_rank rank = UNPINNED; rank < PINNED_FIRST; rank++)
        for (int i = 0; i < pinning->schedule->limits->shots.count; i++) {
            const int shot = pinning->closers[i];
            const int start = -limits_shot(pinning->schedule->limits, shot)->span;
            if (rank_closer(pinning, shot) == rank &&
                schedule_insert(pinning->schedule, 0, pinned_launch(shot, start)))
                return true;
        }
    return false;
}

static bool can_close(const struct pinning *pinning)
{
    if (!pinning->closers)
        return true;
    if (!place_closer(pinning))
        return false;
    schedule_remove(pinning->schedule, 0);
    return true;
}

/* Leaves the launch in place if `keep`, and if it holds with all that is there and a closer. */
static bool pin_holds(const struct pinning *pinning, struct schedule_item launch, bool keep)
{
    const int index = schedule_insert_sorted(pinning->schedule, pinning->kept_count, launch);
    if (index < 0)
        return false;
    const bool holds = can_close(pinning);
    if (!holds || !keep)
        schedule_remove(pinning->schedule, index);
    return holds;
}

/* The start nearest to the launch's own at which it would hold. With a `period`, time wraps. */
static int nearest_start(const struct pinning *pinning, struct schedule_item launch, int last_start,
                         int period)
{
    const int wanted =
        period ? launch.entry.start : int_clamp(launch.entry.start, 0, int_max(last_start, 0));
    const int furthest = period ? period / 2 : int_max(wanted, last_start - wanted);
    for (int away = 0; away <= furthest; away++)
        for (int side = 1; side >= -1; side -= 2) {
            const int start = wanted + side * away;
            launch.entry.start = period ? floor_mod(start, period) : start;
            if (launch.entry.start >= 0 && launch.entry.start <= last_start &&
                pin_holds(pinning, launch, false))
                return launch.entry.start;
        }
    return NO_FRAME;
}

static int last_frame(const struct scene *scene)
{
    return (scene->show_frames ? scene->show_frames : MAX_SHOW_FRAMES) - 1;
}

static struct schedule_item kept_launch(const struct pinning *pinning, const struct entry *entry)
{
    return pinned_launch(pinning->schedule->limits->shots.shot_of[entry->segment], entry->start);
}

static bool refuse_kept(const struct pinning *pinning, const struct script *kept, int index)
{
    const struct scene *scene = &pinning->show->scene;
    const struct schedule_item launch = kept_launch(pinning, &kept->entries[index]);
    const int before = index ? kept->entries[index - 1].start : 0;
    const int start = nearest_start(pinning, launch, last_frame(scene), 0);
    if (start < launch.entry.start) {
        diag_error(pinning->diag, AT_ENTRY(index),
                   "this entry starts on frame %d, too late for a show of %d frames",
                   launch.entry.start, last_frame(scene) + 1);
        return diag_hint(pinning->diag, "keep %d entries, or raise \"show_frames\"", index);
    }
    diag_error(pinning->diag, AT_ENTRY(index), "a wait of %d is too short to follow %s",
               launch.entry.start - before,
               index ? "the entries before it"
                     : "the last entry, which starts on frame 0 of every later pass");
    return diag_hint(pinning->diag, "make it %d or more%s", start - before,
                     index ? "" : ", or set \"loop\" to false");
}

static bool place_kept(struct pinning *pinning, const struct script *kept)
{
    for (int i = 0; i < kept->count; i++) {
        if (!shot_begins_with(&pinning->schedule->limits->shots, kept->entries[i].segment))
            continue;
        if (!pin_holds(pinning, kept_launch(pinning, &kept->entries[i]), true))
            return refuse_kept(pinning, kept, i);
        pinning->kept_count++;
    }
    return true;
}

static const char *cue_name(const struct pinning *pinning, int cue)
{
    const struct scene *scene = &pinning->show->scene;
    return scene->drops[scene->cues[cue].drop].name;
}

static bool read_cue(const struct pinning *pinning, int index, struct diag *diag)
{
    const struct show *show = pinning->show;
    const struct cue *cue = &show->scene.cues[index];
    struct pin *pin = &pinning->pins[index];
    const struct shots *shots = &pinning->schedule->limits->shots;
    int cued = 0;
    while (cued < show->segment_count && show->segments[cued].drop != cue->drop)
        cued++;
    if (cued == show->segment_count) {
        diag_error(diag, AT_CUE(index), "the drop \"%s\" has no segment", cue_name(pinning, index));
        return diag_hint(diag, "remove the cue, or run simulate and quantize again");
    }

    const struct segment *segment = &show->segments[cued];
    if (cue->hit > segment->hit_count) {
        diag_error(diag, AT_KEY(AT_CUE(index), "hit"),
                   "hit %d is cued, but \"%s\" has only %d in view", cue->hit,
                   cue_name(pinning, index), segment->hit_count);
        return diag_hint(diag, "cue an earlier hit, or another drop");
    }
    pin->shot = shots->shot_of[cued];
    pin->lead = shots->offset_of[cued] + (cue->hit ? segment->hits[cue->hit - 1].frame : 0);
    pin->start = cue->frame - pin->lead;
    return true;
}

static int find_launch(const struct schedule *schedule, const struct pin *pin)
{
    for (int i = 0; i < schedule->count; i++)
        if (schedule->launches[i].entry.start == pin->start &&
            schedule->launches[i].entry.shot == pin->shot)
            return i;
    return -1;
}

static bool is_in_show(const struct pinning *pinning, const struct pin *pin)
{
    return pin->start >= 0 && pin->start + pin->lead <= last_frame(&pinning->show->scene);
}

/* Whether the pin would hold beside `other` alone, or with nothing beside it if that is NULL. */
static bool holds_beside(const struct pinning *pinning, const struct pin *pin,
                         const struct pin *other)
{
    const struct schedule *real = pinning->schedule;
    struct schedule bare = {
        .limits = real->limits, .period = real->period, .deadline = real->deadline};
    const struct pinning trial = {
        .schedule = &bare, .show = pinning->show, .closers = pinning->closers};
    if (other)
        pin_holds(&trial, pinned_launch(other->shot, other->start), true);
    const bool holds = pin_holds(&trial, pinned_launch(pin->shot, pin->start), false);
    schedule_free(&bare);
    return holds;
}

/* The nearest placed cue that rules the pin out by itself; failing that, the nearest of all. */
static int find_obstacle(const struct pinning *pinning, const struct pin *pin, bool *by_itself)
{
    int obstacle = NO_CUE;
    *by_itself = false;
    for (int i = 0; i < pinning->show->scene.cue_count; i++) {
        const struct pin *other = &pinning->pins[i];
        if (!other->placed)
            continue;
        const bool clashes = !holds_beside(pinning, pin, other);
        const bool nearer =
            obstacle == NO_CUE ||
            abs(other->start - pin->start) < abs(pinning->pins[obstacle].start - pin->start);
        if (clashes != *by_itself ? clashes : nearer) {
            obstacle = i;
            *by_itself = clashes;
        }
    }
    return obstacle;
}

static char *explain_cue(const struct pinning *pinning, const struct pin *pin)
{
    const struct scene *scene = &pinning->show->scene;
    const struct schedule *schedule = pinning->schedule;
    const int end = pin->start + limits_shot(schedule->limits, pin->shot)->length;
    const bool is_group = limits_shot(schedule->limits, pin->shot)->count > 1;
    if (pin->start < 0)
        return memory_format("that %s %d frames after the %slaunch",
                             is_group ? "comes" : "hit comes", pin->lead,
                             is_group ? "group's first " : "");
    if (!is_in_show(pinning, pin))
        return memory_format("the show's last frame is %d", last_frame(scene));
    if (schedule->deadline && end > schedule->deadline)
        return memory_format("it would leave on frame %d, and the show ends on %d", end,
                             schedule->deadline);
    if (!holds_beside(pinning, pin, NULL))
        return memory_format("a looping show launches its last entry on frame 0, too close to it");

    bool by_itself;
    const int obstacle = find_obstacle(pinning, pin, &by_itself);
    const int kept_until =
        pinning->kept_count ? schedule->launches[pinning->kept_count - 1].entry.start : NO_FRAME;
    if (obstacle == NO_CUE ||
        (!by_itself && kept_until != NO_FRAME && pin->start < kept_until + schedule->limits->reach))
        return memory_format("the kept entries, which launch until frame %d, leave no room",
                             kept_until);
    const bool is_across =
        schedule->period && abs(pinning->pins[obstacle].start - pin->start) > schedule->period / 2;
    return memory_format("%s .cues[%d], \"%s\" on frame %d%s",
                         by_itself ? "it would come too close to"
                                   : "max_on_screen leaves no room beside other cues such as",
                         obstacle, cue_name(pinning, obstacle), scene->cues[obstacle].frame,
                         is_across ? ", across the loop point" : "");
}

/* The cue is then placed where the hint says, so that all the hints hold together. */
static void refuse_cue(const struct pinning *pinning, int index)
{
    struct pin *pin = &pinning->pins[index];
    const struct scene *scene = &pinning->show->scene;
    char *reason = explain_cue(pinning, pin);
    diag_error(pinning->diag, AT_CUE(index), "\"%s\" cannot be cued on frame %d: %s",
               cue_name(pinning, index), scene->cues[index].frame, reason);
    free(reason);

    const int period =
        scene->cues[index].frame <= last_frame(scene) ? pinning->schedule->period : 0;
    const int start = nearest_start(pinning, pinned_launch(pin->shot, pin->start),
                                    last_frame(scene) - pin->lead, period);
    if (start == NO_FRAME) {
        diag_hint(pinning->diag, "no frame works; remove this cue");
        return;
    }
    const bool is_across = period && abs(start - pin->start) > period / 2;
    diag_hint(pinning->diag, "the nearest frame that works is %d%s", start + pin->lead,
              is_across ? ", across the loop point" : "");
    pin_holds(pinning, pinned_launch(pin->shot, start), true);
}

static void place_open_cues(const struct pinning *pinning)
{
    for (struct pin *pin = pinning->pins; pin < pinning->pins + pinning->show->scene.cue_count;
         pin++)
        pin->placed = pin->is_read && is_in_show(pinning, pin) &&
                      (find_launch(pinning->schedule, pin) >= 0 ||
                       pin_holds(pinning, pinned_launch(pin->shot, pin->start), true));
}

/*
 * All that can hold are placed before one is refused, so that the frame it offers does work. The
 * earliest pin decides which shots may close the loop, so a cue gets a second try.
 */
static bool place_cues(const struct pinning *pinning)
{
    const int count = pinning->show->scene.cue_count;
    struct diag ignored = {0};
    for (int i = 0; i < count; i++)
        pinning->pins[i].is_read = read_cue(pinning, i, &ignored);
    place_open_cues(pinning);
    place_open_cues(pinning);

    int refused = 0;
    for (int i = 0; i < count; i++) {
        if (pinning->pins[i].placed)
            continue;
        if (refused++)
            diag_report_error(pinning->diag);
        if (read_cue(pinning, i, pinning->diag))
            refuse_cue(pinning, i);
    }
    return refused == 0;
}

bool pins_place(struct schedule *schedule, const struct script *kept, const int *closers,
                struct diag *diag)
{
    const struct show *show = schedule->limits->show;
    struct pinning pinning = {schedule, show, closers, NEW_ARRAY(struct pin, show->scene.cue_count),
                              0,        diag};
    const bool ok = place_kept(&pinning, kept) && place_cues(&pinning);
    free(pinning.pins);
    /* Each pin was taken only with room for a closer, so only a moving camera can rule all out. */
    if (!ok || !closers || place_closer(&pinning))
        return ok;
    diag_error(diag, AT_SCENE("max_on_screen"), "every group is too crowded to close the loop");
    return diag_hint(diag, "raise it, or set \"loop\" to false");
}
