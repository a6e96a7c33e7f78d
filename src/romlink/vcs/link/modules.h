/* The list of kernels and features, and what they give a part together. */
#ifndef ROMLINK_VCS_MODULES_H
#define ROMLINK_VCS_MODULES_H

#include "lib/show/production.h"
#include "romlink/vcs/link/module.h"

enum { MOST_SOURCES = 64 };

struct source_list {
    const char *paths[MOST_SOURCES];
    int modules[MOST_SOURCES]; /* 0 for the frame and the kernel; each feature has its own */
    int count;
};

/* Free the result after a failure too. */
bool modules_prepare(const struct production *production, struct vcs_show *whole,
                     struct diag *diag);

const struct vcs_kernel *modules_kernel(const struct scene *scene);
bool modules_need_hits(const struct scene *scene, bool is_export);

/* The frame's files, then the kernel's, then those of each feature that the part uses. */
struct source_list modules_sources(const struct module_job *job);

/* The lasting features are the same in every part, so they are linked once, and the rest for each.
 */
bool modules_link_lasting(const struct module_job *job);
bool modules_link(const struct module_job *job, const struct linkage *lasting);

#endif
