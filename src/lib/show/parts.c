#include "lib/show/parts.h"

bool doc_each_part(json_t *doc, part_step *step, void *context, struct diag *diag)
{
    const json_t *parts = doc_parts(doc);
    if (!parts)
        return step(doc, context, diag);
    bool ok = true;
    for (diag->part = 1; ok && diag->part <= (int)json_array_size(parts); diag->part++)
        ok = step(json_array_get(parts, (size_t)diag->part - 1), context, diag);
    diag->part = 0;
    return ok;
}

json_t *doc_find_part(json_t *doc, int index, struct diag *diag)
{
    const int count = (int)json_array_size(doc_parts(doc));
    if (index < count) {
        diag->part = 1 + index;
        return json_array_get(doc_parts(doc), (size_t)index);
    }
    if (count == 0)
        diag_error(diag, NULL, "--part is %d, but there are no \"parts\"", index);
    else
        diag_error(diag, NULL, "--part is %d, but the parts are numbered 0 to %d", index,
                   count - 1);
    return NULL;
}
