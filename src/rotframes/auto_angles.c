#include "rotframes/auto_angles.h"

#include "lib/base/bounds.h"
#include "rotframes/rotframes.h"
#include "rotframes/sprite_bytes.h"

enum { MOST_ANGLES = 64, ANGLES_STEP = 4, FRAME_NUMBERS = 256 };

static bool is_auto(const json_t *scene, int body)
{
    return json_is_string(
        json_object_get(json_array_get(json_object_get(scene, "bodies"), (size_t)body), "angles"));
}

/* True as well if a body cannot be drawn: the error comes when its sprite is made. */
static bool fits_with(struct scene *scene, const struct sprite_room *room, int angles)
{
    struct sprite sprites[MAX_BODIES] = {0};
    int drawn = 0;
    for (; drawn < scene->body_count; drawn++) {
        if (is_auto(scene->json, drawn))
            scene->bodies[drawn].angles = angles;
        if (!rotframes_draw(scene, drawn, &sprites[drawn], &(struct diag){0}))
            break;
    }
    const bool fits =
        drawn < scene->body_count || (sprite_frame_numbers(scene, sprites) <= FRAME_NUMBERS &&
                                      sprite_bytes(scene, sprites, room) <= room->bytes);
    while (drawn > 0)
        sprite_free(&sprites[--drawn]);
    return fits;
}

/* A multiple of ANGLES_STEP, as `limit` is. 0 if none fits. */
static int most_below(struct scene *scene, const struct sprite_room *room, int limit)
{
    int fitting = 0, too_many = limit / ANGLES_STEP;
    while (too_many - fitting > 1) {
        const int middle = (fitting + too_many) / 2;
        if (fits_with(scene, room, middle * ANGLES_STEP))
            fitting = middle;
        else
            too_many = middle;
    }
    return fitting * ANGLES_STEP;
}

static int most_that_fit(struct scene *scene)
{
    if (!sprite_room_is_limited(scene))
        return MOST_ANGLES;
    const struct sprite_room room = sprite_room_of(scene);
    struct sprite_room best = room;
    best.bytes = room.best_bytes;
    if (fits_with(scene, &best, MOST_ANGLES))
        return MOST_ANGLES;
    const int fitting = most_below(scene, &room, MOST_ANGLES);
    if (fitting)
        return fitting;
    if (room.is_shared) /* the guess at the motion may be what is wrong */
        return MOST_ANGLES;
    return fits_with(scene, &room, 2) ? 2 : 1;
}

void auto_angles_settle(json_t *json, struct diag *diag)
{
    json_t *bodies = json_object_get(json, "bodies"), *body;
    bool has_auto = false;
    size_t i;
    json_array_foreach (bodies, i, body)
        has_auto = has_auto || is_auto(json, (int)i);
    if (!has_auto)
        return;
    struct scene scene;
    scene_read(json, &scene);
    const int angles = most_that_fit(&scene);
    const bool shows_bodies = scene.drop_count > 0 || scene.search_count != 0;
    if (angles < MOST_ANGLES && shows_bodies)
        diag_warn(diag, AT_SCENE("bodies"),
                  "those that set no \"angles\" get %d and not %d, as the %s kernel has no room "
                  "for more",
                  angles, MOST_ANGLES, scene.kernel->name);
    scene_free(&scene);
    json_array_foreach (bodies, i, body)
        if (is_auto(json, (int)i))
            json_object_set_new(body, "angles", json_integer(angles));
}

int auto_angles_for_all(const struct scene *given, int motion_bytes)
{
    json_t *copy = json_deep_copy(given->json), *bodies = json_object_get(copy, "bodies"), *body;
    size_t i;
    json_array_foreach (bodies, i, body)
        json_object_set_new(body, "angles", json_string("auto"));
    struct scene scene;
    scene_read(copy, &scene);
    struct sprite_room room = sprite_room_of(&scene);
    sprite_room_take_motion(&room, motion_bytes);
    const int angles = most_below(&scene, &room, MOST_ANGLES + ANGLES_STEP);
    scene_free(&scene);
    json_decref(copy);
    return angles;
}
