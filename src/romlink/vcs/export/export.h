/* The show for someone else's program. Other files in the folder are left alone. */
#ifndef ROMLINK_VCS_EXPORT_H
#define ROMLINK_VCS_EXPORT_H

#include "romlink/backend.h"

/* The kernel and its data as dasm source, with a README and an example host. */
exporter export_source;

/* The same with every segment and no script: the host aims and launches. */
exporter export_on_demand;

/* Plain tables, as dasm source and as binary files. */
exporter export_data;

#endif
