#include "rotframes/rotframes.h"

#include "lib/doc/doc.h"
#include "rotframes/auto_angles.h"
#include "rotframes/shade.h"

#define ORIGIN_KEY "drawn_from"

/* All of a body that decides its sprite. */
static json_t *origin_of(const struct scene *scene, int index)
{
    static const char *const keys[] = {"shape", "size", "angles", NULL};
    const json_t *body = json_array_get(json_object_get(scene->json, "bodies"), (size_t)index);
    json_t *origin = json_object();
    for (const char *const *key = keys; *key; key++)
        if (json_object_get(body, *key))
            json_object_set(origin, *key, json_object_get(body, *key));
    if (shade_applies(scene, &scene->bodies[index]))
        json_object_set_new(origin, "color", color_to_json(scene->bodies[index].colors.codes[0]));
    return origin;
}

/* As json_equal, but 12 and 12.0 are alike. */
static bool same_value(json_t *a, json_t *b)
{
    const char *key;
    json_t *member;
    size_t i;
    if (json_is_number(a) && json_is_number(b))
        return json_number_value(a) == json_number_value(b);
    if (!json_is_array(a) && !json_is_object(a))
        return json_equal(a, b);
    bool same =
        json_array_size(a) == json_array_size(b) && json_object_size(a) == json_object_size(b);
    json_array_foreach (a, i, member)
        same = same && same_value(member, json_array_get(b, i));
    json_object_foreach (a, key, member)
        same = same && same_value(member, json_object_get(b, key));
    return same;
}

/* `old` is kept if it has the right origin, or names none, being the user's own. */
static json_t *current_sprite(const struct scene *scene, int index, json_t *old, struct diag *diag)
{
    json_t *origin = origin_of(scene, index), *old_origin = json_object_get(old, ORIGIN_KEY);
    json_t *json = NULL;
    struct sprite sprite;
    if (old && !json_is_null(old) && (!old_origin || same_value(origin, old_origin))) {
        json = json_incref(old);
    } else if (rotframes_draw(scene, index, &sprite, diag)) {
        json = sprite_to_json(&sprite);
        json_object_set(json, ORIGIN_KEY, origin);
        sprite_free(&sprite);
    }
    json_decref(origin);
    return json;
}

static bool set_sprites(json_t *doc, const json_t *old, struct diag *diag)
{
    struct scene scene;
    auto_angles_settle(json_object_get(doc, "scene"), diag);
    scene_read(json_object_get(doc, "scene"), &scene);
    json_t *sprites = json_array();
    bool ok = true;
    for (int i = 0; ok && i < scene.body_count; i++) {
        json_t *sprite = current_sprite(&scene, i, json_array_get(old, (size_t)i), diag);
        ok = json_array_append_new(sprites, sprite) == 0;
    }
    scene_free(&scene);
    if (ok && !json_equal(sprites, old))
        doc_set_section(doc, SECTION_SPRITES, json_incref(sprites));
    json_decref(sprites);
    return ok;
}

bool rotframes_add_sprites(json_t *doc, struct diag *diag)
{
    return set_sprites(doc, NULL, diag);
}

bool rotframes_refresh_sprites(json_t *doc, struct diag *diag)
{
    return set_sprites(doc, json_object_get(doc, "sprites"), diag);
}
