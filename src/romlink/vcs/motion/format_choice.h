/* Which of read.asm's shorter forms a show gets. Each takes code, so it must be worth that. */
#ifndef ROMLINK_VCS_FORMAT_CHOICE_H
#define ROMLINK_VCS_FORMAT_CHOICE_H

#include "romlink/vcs/link/module.h"
#include "romlink/vcs/motion/event_bytes.h"

/* About what pfHitEventAxes and pfShortLaunches add to read.asm, which stands in every bank. */
enum { HIT_EVENT_CODE_BYTES = 90, LAUNCH_CODE_BYTES = 26 };

/* The kernel's format, with the forms that leave this link the most room. */
struct event_format event_format_choose(struct event_format format, const struct module_job *job,
                                        bool has_lanes);

/* The likely forms for one segment of a show that is still being searched. */
struct event_format event_format_expect(struct event_format format, const struct show *show,
                                        const struct segment *segment, bool with_hits);

#endif
