/* The colours that strip.asm reads, for the pages and the scroller alike. */
#ifndef ROMLINK_VCS_TEXT_STRIP_COLORS_H
#define ROMLINK_VCS_TEXT_STRIP_COLORS_H

#include "lib/vcs/text.h"
#include "romlink/vcs/link/module.h"

void link_strip_colors(const struct module_job *job, const struct text_colors *strip);

#endif
