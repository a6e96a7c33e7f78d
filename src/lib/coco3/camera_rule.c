/* Checks the scene's "camera": "tour", {"follow": NAME or true}, or {"path": [stop, ...]}. */
#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/numbers.h"
#include "lib/coco3/camera.h"
#include "lib/json/value.h"

enum { MOST_STOPS = 10000 };

struct path_reader {
    struct normalizer *normalizer;
    struct view most;
    struct view view; /* of the stop before */
    int frame;        /* likewise; -1 at first */
};

static struct view last_view(const struct normalizer *normalizer)
{
    const json_t *pegs = json_object_get(normalizer->scene, "pegs");
    const int cell = normalizer->target->peg_cell;
    const int width = (int)json_string_length(json_array_get(pegs, 0)) * cell;
    const int height = (int)json_array_size(pegs) * cell;
    return (struct view){int_max(0, width - normalizer->target->screen_width),
                         int_max(0, height - normalizer->tv->screen_height)};
}

static bool read_time(const struct path_reader *reader, const json_t *stop, const struct place *at,
                      int *frame)
{
    struct diag *diag = reader->normalizer->diag;
    const int rate = reader->normalizer->tv->frames_per_1000_seconds;
    const json_t *given = member_given(stop, "seconds");
    if (!given == !member_given(stop, "frame"))
        return diag_error(diag, at, "a stop needs either \"frame\" or \"seconds\"");
    if (!given)
        return member_int(stop, at, "frame", 0, MAX_SHOW_FRAMES, frame, diag);

    const int most_seconds = (int)((int64_t)MAX_SHOW_FRAMES * 1000 / rate);
    double seconds;
    if (!value_number(given, AT_KEY(at, "seconds"), 0, most_seconds, &seconds, diag))
        return false;
    *frame = (int)round_div(scaled(seconds, rate), 1000);
    return true;
}

/* An axis that the stop leaves out stays as it was. */
static bool read_axis(const json_t *stop, const struct place *at, const char *key, int most,
                      int *position, struct diag *diag)
{
    return !member_given(stop, key) || member_int(stop, at, key, 0, most, position, diag) ||
           diag_hint(diag, "it places the screen's top left, and the screen stays in the field");
}

static bool check_move(const struct path_reader *reader, int frame, struct view view,
                       const struct place *at)
{
    struct diag *diag = reader->normalizer->diag;
    if (reader->frame < 0)
        return true;
    if (frame <= reader->frame)
        return diag_error(diag, at, "this stop is at frame %d, but must come after frame %d", frame,
                          reader->frame);
    const int needed = camera_travel_time(reader->view, view, CAMERA_TOP_SPEED);
    if (frame - reader->frame >= needed)
        return true;
    diag_error(diag, at,
               "the move from (%d, %d) to (%d, %d) has %d frames, but the camera's top speed is %d "
               "pixels a frame",
               reader->view.x, reader->view.y, view.x, view.y, frame - reader->frame,
               CAMERA_TOP_SPEED);
    return diag_hint(diag, "put this stop at frame %d or later", reader->frame + needed);
}

static json_t *stop_normalize(struct path_reader *reader, const json_t *stop,
                              const struct place *at)
{
    static const char *const keys[] = {"frame", "seconds", "x", "y", NULL};
    struct diag *diag = reader->normalizer->diag;
    struct view view = reader->view;
    int frame = 0;
    if (!value_object(stop, at, diag) || !value_known_keys(stop, at, keys, diag) ||
        !read_time(reader, stop, at, &frame) ||
        !read_axis(stop, at, "x", reader->most.x, &view.x, diag) ||
        !read_axis(stop, at, "y", reader->most.y, &view.y, diag) ||
        !check_move(reader, frame, view, at))
        return NULL;
    reader->view = view;
    reader->frame = frame;
    return json_pack("{si si si sO*}", "frame", frame, "x", view.x, "y", view.y, "comment",
                     json_object_get(stop, "comment"));
}

static json_t *path_normalize(struct normalizer *normalizer, const json_t *value,
                              const struct place *at)
{
    if (!value_array(value, at, 1, MOST_STOPS, normalizer->diag))
        return NULL;
    struct path_reader reader = {normalizer, last_view(normalizer), {0, 0}, -1};
    json_t *path = json_array();
    for (size_t i = 0; i < json_array_size(value); i++)
        if (json_array_append_new(
                path, stop_normalize(&reader, json_array_get(value, i), AT_INDEX(at, i)))) {
            json_decref(path);
            return NULL;
        }
    return path;
}

static json_t *follow_normalize(struct normalizer *normalizer, const json_t *value,
                                const struct place *at)
{
    if (json_is_string(value) || json_is_true(value))
        return json_deep_copy(value);
    diag_error(normalizer->diag, at, "expected the name of a drop or a body, or true for any");
    return NULL;
}

json_t *camera_normalize(struct normalizer *normalizer, const json_t *value, const struct place *at)
{
    static const char *const keys[] = {"path", "follow", NULL};
    struct diag *diag = normalizer->diag;
    if (value_is_word(value, "tour"))
        return json_string("tour");
    if (json_is_object(value) && !value_known_keys(value, at, keys, diag))
        return NULL;

    const json_t *path = member_given(value, "path"), *follow = member_given(value, "follow");
    if (!path == !follow) {
        diag_error(diag, at, "expected \"tour\", or an object with either \"path\" or \"follow\"");
        return NULL;
    }
    json_t *normal = path ? path_normalize(normalizer, path, AT_KEY(at, "path"))
                          : follow_normalize(normalizer, follow, AT_KEY(at, "follow"));
    if (!normal)
        return NULL;
    return json_pack("{so sO*}", path ? "path" : "follow", normal, "comment",
                     json_object_get(value, "comment"));
}
