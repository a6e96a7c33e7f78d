/* What the page may ask of the studio's worker. web/src/core/protocol.ts has the other side. */
#ifndef PEGFALL_STUDIO_ACTIONS_H
#define PEGFALL_STUDIO_ACTIONS_H

#include <jansson.h>

#include "lib/base/diag.h"

/* Reads the scene that the request names, does its "action", and sends the replies. */
bool studio_serve(const json_t *request, struct diag *diag);

#endif
