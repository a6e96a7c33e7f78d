#include "rotframes/auto_angles.h"

#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/numbers.h"
#include "rotframes/rotframes.h"
#include "rotframes/sprite_room.h"

enum { MOST_ANGLES = 64, ANGLES_STEP = 4 };

/* A frame has two bytes for each row, and an entry in five tables. Each body has 8 more entries. */
enum { ROW_BYTES = 2, FRAME_TABLES = 5, SPARE_NUMBERS = 8, FRAME_NUMBERS = 256 };

struct sprite_needs {
    int bytes, frame_numbers;
};

static bool repeats_earlier_frame(const struct sprite *sprite, int frame)
{
    const size_t area = (size_t)(sprite->cell * sprite->cell);
    for (int earlier = 0; earlier < frame; earlier++)
        if (memcmp(sprite->pixels + earlier * area, sprite->pixels + frame * area, area) == 0)
            return true;
    return false;
}

/* A body that cannot be drawn needs nothing: the error comes when its sprite is made. */
static void add_needs(const struct scene *scene, int body, struct sprite_needs *needs)
{
    struct sprite sprite;
    if (!rotframes_draw(scene, body, &sprite, &(struct diag){0}))
        return;
    needs->frame_numbers += sprite.frame_count + SPARE_NUMBERS;
    needs->bytes += FRAME_TABLES * (sprite.frame_count + SPARE_NUMBERS);
    for (int frame = 0; frame < sprite.frame_count; frame++)
        if (!repeats_earlier_frame(&sprite, frame))
            needs->bytes +=
                ROW_BYTES * int_max(scene->kernel->least_rows,
                                    sprite.extents[frame].bottom - sprite.extents[frame].top);
    sprite_free(&sprite);
}

static bool is_auto(const json_t *scene, int body)
{
    return json_is_string(
        json_object_get(json_array_get(json_object_get(scene, "bodies"), (size_t)body), "angles"));
}

static bool fits_with(struct scene *scene, int angles)
{
    struct sprite_needs needs = {0};
    for (int body = 0; body < scene->body_count; body++) {
        if (is_auto(scene->json, body))
            scene->bodies[body].angles = angles;
        add_needs(scene, body, &needs);
    }
    return needs.bytes <= sprite_room(scene) && needs.frame_numbers <= FRAME_NUMBERS;
}

/* If not even the fewest fit, angles are not what is wrong, and romlink says what is. */
static int most_that_fit(struct scene *scene)
{
    if (!sprite_room_is_limited(scene) || fits_with(scene, MOST_ANGLES))
        return MOST_ANGLES;
    int fitting = 0, too_many = MOST_ANGLES / ANGLES_STEP;
    while (too_many - fitting > 1) {
        const int middle = (fitting + too_many) / 2;
        *(fits_with(scene, middle * ANGLES_STEP) ? &fitting : &too_many) = middle;
    }
    return fitting ? fitting * ANGLES_STEP : MOST_ANGLES;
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
