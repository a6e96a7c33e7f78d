/* Which kinds of mark a show's hits get. The smaller kinds take more code to read. */
#ifndef ROMLINK_VCS_MARKS_H
#define ROMLINK_VCS_MARKS_H

#include "romlink/vcs/link/module.h"
#include "romlink/vcs/motion/event_bytes.h"

/* The kernel's format, with the marks that leave this link the most room. */
struct event_format marks_choose(struct event_format format, const struct module_job *job,
                                 bool has_lanes);

/* The same for one segment of a show that is still being searched, and has hits to mark. */
struct event_format marks_expect(struct event_format format, const struct show *show,
                                 const struct segment *segment);

#endif
