#include "lib/show/production.h"

#include <stdlib.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/show/parts.h"

struct opening {
    struct production *production;
    unsigned needed, wanted;
};

static bool check_script(const struct production *production, const struct show *part,
                         struct diag *diag)
{
    const struct place *at = AT_KEY(NULL, "script");
    if (part->script.loop) {
        diag_error(diag, AT_KEY(at, "loop"), "a part cannot loop by itself");
        return diag_hint(diag, "run shuffle again");
    }
    return production->length <= MAX_SHOW_FRAMES ||
           diag_error(diag, at, "it ends at frame %d, but a show's limit is %d frames",
                      production->length, MAX_SHOW_FRAMES);
}

static bool open_part(json_t *doc, void *context, struct diag *diag)
{
    const struct opening *opening = context;
    struct production *production = opening->production;
    struct show *part = &production->parts[production->count++];
    if (!show_open(part, doc, opening->needed, opening->wanted, diag))
        return false;
    if (production->has_parts) /* a script that leaves out its length is measured only now */
        part->scene.music_start = production->length;
    production->sections &= part->sections;
    production->length += part->script.length;
    production->starts[production->count] = production->length;
    return !production->has_parts || check_script(production, part, diag);
}

bool production_open(struct production *production, json_t *doc, unsigned needed, unsigned wanted,
                     struct diag *diag)
{
    const int count = int_max(1, (int)json_array_size(doc_parts(doc)));
    *production = (struct production){.parts = NEW_ARRAY(struct show, count),
                                      .has_parts = doc_parts(doc) != NULL,
                                      .sections = ~0u,
                                      .starts = NEW_ARRAY(int, count + 1)};
    const bool ok =
        doc_each_part(doc, open_part, &(struct opening){production, needed, wanted}, diag);
    production->loop = production->has_parts
                           ? json_is_true(json_object_get(json_object_get(doc, "scene"), "loop"))
                           : production->parts->script.loop;
    return ok;
}

void production_close(struct production *production)
{
    for (int i = 0; i < production->count; i++)
        show_close(&production->parts[i]);
    free(production->parts);
    free(production->starts);
    *production = (struct production){0};
}

struct moment production_moment(const struct production *production, int frame)
{
    if (production->has_parts && production->loop)
        frame %= production->length;
    int part = production->count - 1;
    while (part > 0 && production->starts[part] > frame)
        part--;
    return (struct moment){part, frame - production->starts[part]};
}
