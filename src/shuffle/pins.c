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
    int segment, start;
    int lead; /* frames from the launch to the moment that the cue names */
    bool placed;
};

struct pinning {
    struct timeline *timeline;
    const struct show *show;
    const int *closers;
    struct pin *pins; /* one for each cue */
    int kept_count;
    struct diag *diag;
};

static struct launch pinned_launch(int segment, int start)
{
    return (struct launch){{start, segment, NO_COLOR}, true};
}

static bool has_pin(const struct timeline *timeline, int segment)
{
    for (int i = 0; i < timeline->count; i++)
        if (timeline->launches[i].entry.segment == segment)
            return true;
    return false;
}

/* Closers, best first. The first pin's segment would play twice running; the last pin's might. */
enum closer_rank { UNPINNED, PINNED, PINNED_LAST, PINNED_FIRST };

static enum closer_rank rank_closer(const struct pinning *pinning, int segment)
{
    const struct timeline *timeline = pinning->timeline;
    if (pinning->show->segment_count == 1 || !has_pin(timeline, segment))
        return UNPINNED;
    if (timeline->launches[0].entry.segment == segment)
        return PINNED_FIRST;
    return timeline->launches[timeline->count - 1].entry.segment == segment ? PINNED_LAST : PINNED;
}

static bool place_closer(const struct pinning *pinning)
{
    for (enum closer_rank rank = UNPINNED; rank < PINNED_FIRST; rank++)
        for (int i = 0; i < pinning->show->segment_count; i++) {
            const int segment = pinning->closers[i];
            if (rank_closer(pinning, segment) == rank &&
                timeline_insert(pinning->timeline, 0, pinned_launch(segment, 0)))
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
    timeline_remove(pinning->timeline, 0);
    return true;
}

/* Leaves the launch in place if `keep`, and if it holds with all that is there and a closer. */
static bool pin_holds(const struct pinning *pinning, struct launch launch, bool keep)
{
    const int index = timeline_insert_sorted(pinning->timeline, pinning->kept_count, launch);
    if (index < 0)
        return false;
    const bool holds = can_close(pinning);
    if (!holds || !keep)
        timeline_remove(pinning->timeline, index);
    return holds;
}

/* The start nearest to the launch's own at which it would hold. */
static int nearest_start(const struct pinning *pinning, struct launch launch, int last_start)
{
    const int wanted = int_clamp(launch.entry.start, 0, int_max(last_start, 0));
    for (int away = 0; wanted + away <= last_start || wanted - away >= 0; away++)
        for (int side = 1; side >= -1; side -= 2) {
            launch.entry.start = wanted + side * away;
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

static bool refuse_kept(const struct pinning *pinning, const struct script *kept, int index)
{
    const struct scene *scene = &pinning->show->scene;
    const struct launch launch = {kept->entries[index], true};
    const int before = index ? kept->entries[index - 1].start : 0;
    const int start = nearest_start(pinning, launch, last_frame(scene));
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
    for (int i = 0; i < kept->count; i++, pinning->kept_count++)
        if (!pin_holds(pinning, (struct launch){kept->entries[i], true}, true))
            return refuse_kept(pinning, kept, i);
    return true;
}

static const char *cue_name(const struct pinning *pinning, int cue)
{
    const struct scene *scene = &pinning->show->scene;
    return scene->drops[scene->cues[cue].drop].name;
}

static bool read_cue(const struct pinning *pinning, int index)
{
    const struct show *show = pinning->show;
    const struct cue *cue = &show->scene.cues[index];
    struct pin *pin = &pinning->pins[index];
    while (pin->segment < show->segment_count && show->segments[pin->segment].drop != cue->drop)
        pin->segment++;
    if (pin->segment == show->segment_count) {
        diag_error(pinning->diag, AT_CUE(index), "the drop \"%s\" has no segment",
                   cue_name(pinning, index));
        return diag_hint(pinning->diag, "remove the cue, or run simulate and quantize again");
    }

    const struct segment *segment = &show->segments[pin->segment];
    if (cue->hit > segment->hit_count) {
        diag_error(pinning->diag, AT_KEY(AT_CUE(index), "hit"),
                   "hit %d is cued, but \"%s\" has only %d in view", cue->hit,
                   cue_name(pinning, index), segment->hit_count);
        return diag_hint(pinning->diag, "cue an earlier hit, or another drop");
    }
    pin->lead = cue->hit ? segment->hits[cue->hit - 1].frame : 0;
    pin->start = cue->frame - pin->lead;
    return true;
}

static int find_launch(const struct timeline *timeline, const struct pin *pin)
{
    for (int i = 0; i < timeline->count; i++)
        if (timeline->launches[i].entry.start == pin->start &&
            timeline->launches[i].entry.segment == pin->segment)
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
    const struct timeline *real = pinning->timeline;
    struct timeline bare = {
        .limits = real->limits, .period = real->period, .deadline = real->deadline};
    const struct pinning trial = {
        .timeline = &bare, .show = pinning->show, .closers = pinning->closers};
    if (other)
        pin_holds(&trial, pinned_launch(other->segment, other->start), true);
    const bool holds = pin_holds(&trial, pinned_launch(pin->segment, pin->start), false);
    timeline_free(&bare);
    return holds;
}

/* The nearest placed cue that rules the pin out by itself; failing that, the nearest of all. */
static int find_rival(const struct pinning *pinning, const struct pin *pin, bool *by_itself)
{
    int rival = NO_CUE;
    *by_itself = false;
    for (int i = 0; i < pinning->show->scene.cue_count; i++) {
        const struct pin *other = &pinning->pins[i];
        if (!other->placed)
            continue;
        const bool clashes = !holds_beside(pinning, pin, other);
        const bool nearer = rival == NO_CUE || abs(other->start - pin->start) <
                                                   abs(pinning->pins[rival].start - pin->start);
        if (clashes != *by_itself ? clashes : nearer) {
            rival = i;
            *by_itself = clashes;
        }
    }
    return rival;
}

static char *explain_cue(const struct pinning *pinning, const struct pin *pin)
{
    const struct scene *scene = &pinning->show->scene;
    const struct timeline *timeline = pinning->timeline;
    const int end = pin->start + pinning->show->segments[pin->segment].length;
    if (pin->start < 0)
        return memory_format("that hit comes %d frames after the launch", pin->lead);
    if (!is_in_show(pinning, pin))
        return memory_format("the show's last frame is %d", last_frame(scene));
    if (timeline->deadline && end > timeline->deadline)
        return memory_format("it would leave on frame %d, and the show ends on %d", end,
                             timeline->deadline);
    if (!holds_beside(pinning, pin, NULL))
        return memory_format("a looping show launches its last entry on frame 0, too close to it");

    bool by_itself;
    const int rival = find_rival(pinning, pin, &by_itself);
    const int kept_until =
        pinning->kept_count ? timeline->launches[pinning->kept_count - 1].entry.start : NO_FRAME;
    if (rival == NO_CUE ||
        (!by_itself && kept_until != NO_FRAME && pin->start < kept_until + timeline->limits->reach))
        return memory_format("the kept entries, which launch until frame %d, leave no room",
                             kept_until);
    return memory_format("%s .cues[%d], \"%s\" on frame %d",
                         by_itself ? "it would come too close to"
                                   : "max_on_screen leaves no room beside other cues such as",
                         rival, cue_name(pinning, rival), scene->cues[rival].frame);
}

static bool refuse_cue(const struct pinning *pinning, int index)
{
    const struct pin *pin = &pinning->pins[index];
    const struct scene *scene = &pinning->show->scene;
    char *reason = explain_cue(pinning, pin);
    diag_error(pinning->diag, AT_CUE(index), "\"%s\" cannot be cued on frame %d: %s",
               cue_name(pinning, index), scene->cues[index].frame, reason);
    free(reason);

    const int start = nearest_start(pinning, pinned_launch(pin->segment, pin->start),
                                    last_frame(scene) - pin->lead);
    if (start == NO_FRAME)
        return diag_hint(pinning->diag, "no frame works; remove a cue, or raise \"show_frames\"");
    return diag_hint(pinning->diag, "the nearest frame that works is %d", start + pin->lead);
}

/* Returns the first cue that is still not placed. */
static int place_open_cues(const struct pinning *pinning)
{
    int refused = NO_CUE;
    for (int i = 0; i < pinning->show->scene.cue_count; i++) {
        struct pin *pin = &pinning->pins[i];
        pin->placed = is_in_show(pinning, pin) &&
                      (find_launch(pinning->timeline, pin) >= 0 ||
                       pin_holds(pinning, pinned_launch(pin->segment, pin->start), true));
        if (!pin->placed && refused == NO_CUE)
            refused = i;
    }
    return refused;
}

/*
 * All that can hold are placed before one is refused, so that the frame it offers does work. The
 * earliest pin decides which segments may close the loop, so a cue gets a second try.
 */
static bool place_cues(const struct pinning *pinning)
{
    for (int i = 0; i < pinning->show->scene.cue_count; i++)
        if (!read_cue(pinning, i))
            return false;
    place_open_cues(pinning);
    const int refused = place_open_cues(pinning);
    return refused == NO_CUE || refuse_cue(pinning, refused);
}

bool pins_place(struct timeline *timeline, const struct script *kept, const int *closers,
                struct diag *diag)
{
    const struct show *show = timeline->limits->show;
    struct pinning pinning = {timeline, show, closers, NEW_ARRAY(struct pin, show->scene.cue_count),
                              0,        diag};
    const bool ok = place_kept(&pinning, kept) && place_cues(&pinning);
    free(pinning.pins);
    /* Each pin was taken only with room for a closer, and the caller has checked the length. */
    return ok && (!closers || place_closer(&pinning));
}
