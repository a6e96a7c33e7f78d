/* What a fall must be like to be worth watching, and the steps by which that can be eased. */
#ifndef SEARCH_TRIAL_STANDARDS_H
#define SEARCH_TRIAL_STANDARDS_H

#include "lib/base/buffer.h"
#include "lib/scene/scene.h"

enum { SEVERAL_PEGS = 3 };

struct standards {
    const struct scene *scene;
    int least_frames, most_frames; /* on screen */
    /* The frames that a free fall of 80 pixels takes, which is a second at the default gravity. */
    int time_unit;
    int least_pegs;  /* at most SEVERAL_PEGS */
    int least_hits;  /* so that a cue's hit exists; usually 0 */
    int most_hits;   /* a fall is abandoned beyond these, to save time; usually 0, for no limit */
    int pause_scale; /* multiplies the time for which a body may rest or slide; usually 1 */
    const struct drop *replaced; /* NULL, or a drop whose "exit" it must take */
    bool may_leave_view, may_jitter, need_not_spin;
};

/* The usual ones for this scene. */
struct standards standards_of(const struct scene *scene);

/* Those that can be eased, the most important first. */
enum standard {
    STANDARD_PEGS,
    STANDARD_PAUSES,
    STANDARD_IN_VIEW,
    STANDARD_JITTER,
    STANDARD_LEAST_TIME,
    STANDARD_MOST_TIME,
    STANDARD_SPIN,
    STANDARD_COUNT,
};

/* How far each standard is eased. All zeros changes nothing. */
struct easing {
    int steps[STANDARD_COUNT];
};

/* The easing that lets nearly every fall pass that leaves the field. */
struct easing easing_in_full(void);

struct standards standards_eased(const struct standards *usual, const struct easing *easing);

/* Appends a list that completes "a fall may ...". It is empty if the two are the same. */
void standards_describe_easing(const struct standards *usual, const struct standards *eased,
                               struct buffer *text);

#endif
