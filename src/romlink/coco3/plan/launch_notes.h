/* What the script says of each launch besides its body: its place in the list, and its short form.
 */
#ifndef ROMLINK_COCO3_PLAN_LAUNCH_NOTES_H
#define ROMLINK_COCO3_PLAN_LAUNCH_NOTES_H

#include "romlink/coco3/plan/poses.h"

enum { MOST_STOCK_LAUNCHES = 128, NOT_IN_STOCK = -1 };

struct launch_note {
    int beneath; /* listed bodies that must be drawn before it */
    int stock;   /* its number in the player's table of launches that recur, or NOT_IN_STOCK */
};

struct launch_notes {
    struct launch_note *list;       /* one for each of the motion's launches */
    int stock[MOST_STOCK_LAUNCHES]; /* a launch of each kind */
    int stock_count;
};

/* Only if bodies overlap does the order of drawing matter, and cost time. */
void launch_notes_make(struct launch_notes *notes, const struct poses *poses, bool overlap);
void launch_notes_free(struct launch_notes *notes);

#endif
