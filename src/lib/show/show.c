#include "lib/show/show.h"

#include <stdlib.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/json/value.h"
#include "lib/show/sections.h"

/* Names every stage of the pipe that is still to run before `section` is there. */
static bool refuse_missing(enum section section, unsigned present, struct diag *diag)
{
    static const enum section pipe[] = {SECTION_FALLS, SECTION_SEGMENTS, SECTION_SEPARATION,
                                        SECTION_SCRIPT};
    const struct stage_facts *maker = stage_that_adds(section);
    struct buffer stages = {0};
    for (int i = 0; section != SECTION_SPRITES && pipe[i] != section; i++) {
        if (present & pipe[i])
            stages.size = 0;
        else
            buffer_format(&stages, "%s | ", stage_that_adds(pipe[i])->name);
    }
    diag_error(diag, NULL, "the %s has no \"%s\"; run %s%s first",
               diag->input_is_scene ? "scene" : "document", maker->key, buffer_text(&stages),
               maker->name);
    buffer_free(&stages);
    return false;
}

static int fewest_falls(const struct scene *scene)
{
    return scene->search_count == 0 && scene->drop_count == 0 ? 0 : 1;
}

static bool starts_at(const struct fall *fall, const struct drop *drop)
{
    const struct pose *first = fall->path;
    return fall->body == drop->body && llabs(first->x - scaled(drop->x, 100)) <= 1 &&
           llabs(first->y - scaled(drop->y, 100)) <= 1;
}

/* A fall that names no drop is that of the only drop with its start, or else goes by its place. */
static int guess_drop(const struct scene *scene, const struct fall *fall, int place)
{
    int found = place, matches = 0;
    for (int i = 0; i < scene->drop_count; i++)
        if (starts_at(fall, &scene->drops[i]) && matches++ == 0)
            found = i;
    return matches == 1 ? found : place;
}

static void take_group(const struct scene *scene, int drop, int *group, int *delay)
{
    if (drop < scene->drop_count) {
        *group = scene->drops[drop].group;
        *delay = scene->drops[drop].delay;
    }
}

static bool read_falls(const json_t *list, struct show *show, struct diag *diag)
{
    if (!value_array(list, AT_KEY(NULL, "falls"), fewest_falls(&show->scene), MAX_DROPS, diag))
        return false;
    show->fall_count = (int)json_array_size(list);
    show->falls = NEW_ARRAY(struct fall, show->fall_count);
    for (int i = 0; i < show->fall_count; i++) {
        struct fall *fall = &show->falls[i];
        if (!fall_read(json_array_get(list, (size_t)i), AT_ITEM("falls", i), show->scene.body_count,
                       fall, diag))
            return false;
        if (fall->drop == NO_DROP)
            fall->drop = guess_drop(&show->scene, fall, i);
        take_group(&show->scene, fall->drop, &fall->group, &fall->delay);
    }
    return true;
}

static bool read_sprites(const json_t *list, struct show *show, struct diag *diag)
{
    int count = show->scene.body_count;
    if (!value_array(list, AT_KEY(NULL, "sprites"), count, count, diag))
        return diag_hint(diag, "each body needs one; run rotframes again");
    show->sprites = NEW_ARRAY(struct sprite, count);
    for (int i = 0; i < count; i++)
        if (!sprite_read(json_array_get(list, (size_t)i), AT_ITEM("sprites", i),
                         show->scene.kernel->sprite_cell, &show->sprites[i], diag))
            return false;
    return true;
}

static bool read_segments(const json_t *list, struct show *show, struct diag *diag)
{
    if (!value_array(list, AT_KEY(NULL, "segments"), fewest_falls(&show->scene), MAX_DROPS, diag))
        return false;
    show->segment_count = (int)json_array_size(list);
    show->segments = NEW_ARRAY(struct segment, show->segment_count);
    for (int i = 0; i < show->segment_count; i++) {
        struct segment *segment = &show->segments[i];
        if (!segment_read(json_array_get(list, (size_t)i), AT_ITEM("segments", i), &show->scene,
                          show->sprites, segment, diag))
            return false;
        take_group(&show->scene, segment->drop, &segment->group, &segment->delay);
    }
    return true;
}

static bool read_section(const json_t *doc, enum section section, struct show *show,
                         struct diag *diag)
{
    const char *key = stage_that_adds(section)->key;
    const json_t *json = json_object_get(doc, key);
    switch (section) {
    case SECTION_FALLS:
        return read_falls(json, show, diag);
    case SECTION_SPRITES:
        return read_sprites(json, show, diag);
    case SECTION_SEGMENTS:
        return read_segments(json, show, diag);
    case SECTION_SEPARATION:
        return separation_read(json, AT_KEY(NULL, key), show->segment_count, &show->separation,
                               diag);
    default:
        return script_read(json, AT_KEY(NULL, key), show, diag);
    }
}

bool show_open(struct show *show, json_t *doc, unsigned needed, unsigned wanted, struct diag *diag)
{
    unsigned present = doc_sections(doc), sections = needed | (wanted & present);
    if (sections & (SECTION_SEPARATION | SECTION_SCRIPT))
        sections |= SECTION_SEGMENTS;
    if (sections & SECTION_SEGMENTS)
        sections |= SECTION_SPRITES;
    *show = (struct show){.sections = sections};
    scene_read(json_object_get(doc, "scene"), &show->scene);

    for (unsigned section = SECTION_SCRIPT; section; section >>= 1)
        if (sections & section & ~present)
            return refuse_missing(section, present, diag);
    for (unsigned section = SECTION_FALLS; section <= SECTION_SCRIPT; section <<= 1)
        if (sections & section && !read_section(doc, section, show, diag))
            return false;
    return true;
}

void show_close(struct show *show)
{
    for (int i = 0; i < show->fall_count; i++)
        fall_free(&show->falls[i]);
    for (int i = 0; show->sprites && i < show->scene.body_count; i++)
        sprite_free(&show->sprites[i]);
    for (int i = 0; i < show->segment_count; i++)
        segment_free(&show->segments[i]);
    free(show->falls);
    free(show->sprites);
    free(show->segments);
    separation_free(&show->separation);
    script_free(&show->script);
    scene_free(&show->scene);
    *show = (struct show){0};
}

const struct fall *show_fall_of(const struct show *show, int segment)
{
    const int drop = show->segments[segment].drop, place = show->segments[segment].fall;
    if (place < show->fall_count && show->falls[place].drop == drop)
        return &show->falls[place];
    for (int i = 0; i < show->fall_count; i++)
        if (show->falls[i].drop == drop)
            return &show->falls[i];
    return NULL;
}
