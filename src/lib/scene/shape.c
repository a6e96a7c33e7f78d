#include "lib/scene/shape.h"

#include <string.h>

#include "lib/base/numbers.h"
#include "lib/json/value.h"
#include "lib/scene/shading.h"

enum { LEAST_SIZE = 1, MOST_SIZE = 1000 };

static const char *const NAMES[] = {"box", "circle", NULL}; /* in the order of enum shape_kind */
static const char *const OBJECT_KEYS[] = {"polygon", "png", "pixels", "palette", NULL};

static int length_read(const json_t *number)
{
    return (int)scaled(json_number_value(number), PIXEL_UNITS);
}

static void polygon_read(const json_t *points, struct polygon *polygon)
{
    polygon->count = (int)json_array_size(points);
    for (int i = 0; i < polygon->count; i++) {
        const json_t *pair = json_array_get(points, (size_t)i);
        polygon->points[i] =
            (struct xy){length_read(json_array_get(pair, 0)), length_read(json_array_get(pair, 1))};
    }
    polygon_tidy(polygon);
}

/* Tidies, centres and measures the outline, if it is one. */
static bool settle_outline(struct shape *shape)
{
    polygon_tidy(&shape->outline);
    if (shape->outline.count < 3 || polygon_crosses_itself(&shape->outline))
        return false;
    polygon_centre(&shape->outline);
    const struct bounding_box box = polygon_bounds(&shape->outline);
    shape->width = box.right - box.left;
    shape->height = box.bottom - box.top;
    return true;
}

static void set_sides(struct shape *shape, int width, int height)
{
    const int x = width / 2, y = height / 2;
    shape->width = width;
    shape->height = height;
    if (shape->kind == SHAPE_BOX)
        shape->outline = (struct polygon){4, {{-x, -y}, {x, -y}, {x, y}, {-x, y}}};
}

bool shape_resize(struct shape *shape, int size)
{
    const int longer = int_max(shape->width, shape->height);
    if (shape->kind == SHAPE_POLYGON) {
        polygon_scale(&shape->outline, size, longer);
        return settle_outline(shape);
    }
    set_sides(shape, shape->width == longer ? size : int_min(shape->width, size),
              shape->height == longer ? size : int_min(shape->height, size));
    return true;
}

void shape_read(const json_t *body, struct shape *shape)
{
    const json_t *form = json_object_get(body, "shape"), *size = json_object_get(body, "size");
    const json_t *points = member_given(form, "polygon");
    *shape = (struct shape){0};
    if (json_is_string(form)) {
        const bool pair = json_is_array(size);
        shape->kind = strcmp(json_string_value(form), NAMES[SHAPE_BOX]) ? SHAPE_CIRCLE : SHAPE_BOX;
        set_sides(shape, length_read(pair ? json_array_get(size, 0) : size),
                  length_read(pair ? json_array_get(size, 1) : size));
    } else if (points) {
        shape->kind = SHAPE_POLYGON;
        polygon_read(points, &shape->outline);
        if (settle_outline(shape) && size)
            shape_resize(shape, length_read(size));
    } else {
        shape->kind = SHAPE_ART;
        art_read(form, &shape->art);
        set_sides(shape, shape->art.width * PIXEL_UNITS, shape->art.height * PIXEL_UNITS);
    }
}

void shape_free(struct shape *shape)
{
    art_free(&shape->art);
}

static json_t *length_normalize(const json_t *value, int least, const struct place *at,
                                struct diag *diag)
{
    double length;
    if (!value_number(value, at, least, MOST_SIZE, &length, diag))
        return NULL;
    return hundredths_to_json(scaled(length, PIXEL_UNITS));
}

static json_t *pair_normalize(const json_t *value, int least, const struct place *at,
                              struct diag *diag)
{
    if (!value_array(value, at, 2, 2, diag))
        return NULL;
    json_t *pair = json_array();
    for (size_t i = 0; i < 2; i++) {
        json_t *length = length_normalize(json_array_get(value, i), least, AT_INDEX(at, i), diag);
        if (json_array_append_new(pair, length) != 0) {
            json_decref(pair);
            return NULL;
        }
    }
    return pair;
}

static bool set_size(json_t *body, const json_t *size, bool may_be_pair, const struct place *at,
                     struct diag *diag)
{
    if (json_is_array(size) && !may_be_pair) {
        diag_error(diag, at, "found a list, but only a box has a width and a height");
        return diag_hint(diag, "give one number: a circle's diameter, or a polygon's longer side");
    }
    json_t *normal = json_is_array(size) ? pair_normalize(size, LEAST_SIZE, at, diag)
                                         : length_normalize(size, LEAST_SIZE, at, diag);
    return json_object_set_new(body, "size", normal) == 0;
}

static bool check_outline(const struct polygon *outline, const struct place *at, struct diag *diag)
{
    if (polygon_crosses_itself(outline)) {
        diag_error(diag, at, "the outline crosses or touches itself");
        return diag_hint(diag, "list the corners in their order round the edge");
    }
    if (polygon_double_area(outline) < 2 * PIXEL_UNITS * PIXEL_UNITS) {
        diag_error(diag, at, "the outline encloses less than one pixel");
        return diag_hint(diag, "its points are in pixels; \"size\" scales them");
    }
    return true;
}

static bool polygon_normalize(const json_t *form, const json_t *size, json_t *body,
                              const struct place *at, struct diag *diag)
{
    const struct place *shape_at = AT_KEY(at, "shape"), *points_at = AT_KEY(shape_at, "polygon");
    const json_t *given = member_given(form, "polygon");
    if (!value_known_keys(form, shape_at, (const char *const[]){"polygon", NULL}, diag) ||
        !value_array(given, points_at, 3, MAX_POLYGON_POINTS, diag))
        return false;
    json_t *points = json_array();
    json_object_set_new(body, "shape", json_pack("{so}", "polygon", points));
    for (size_t i = 0; i < json_array_size(given); i++) {
        const struct place *point_at = AT_INDEX(points_at, i);
        json_t *pair = pair_normalize(json_array_get(given, i), -MOST_SIZE, point_at, diag);
        if (json_array_append_new(points, pair) != 0)
            return false;
    }
    if (size && !set_size(body, size, false, AT_KEY(at, "size"), diag))
        return false;
    struct shape shape;
    shape_read(body, &shape);
    return check_outline(&shape.outline, points_at, diag);
}

/* By other angles than quarter turns. */
static bool turns_freely(const json_t *body)
{
    const json_t *angles = json_object_get(body, "angles");
    return !json_is_integer(angles) || 4 % json_integer_value(angles) != 0;
}

static bool figure_normalize(struct normalizer *normalizer, const json_t *given, json_t *body,
                             const struct place *at)
{
    json_t *normal = art_normalize(normalizer, json_object_get(given, "shape"), ART_FIGURE, at);
    if (!normal)
        return false;
    /* rotframes has the last word; this keeps a photograph out of the document. */
    const int cell = normalizer_kernel(normalizer)->sprite_cell;
    struct art art;
    art_read(normal, &art);
    json_decref(normal);
    if (shape_art_is_too_large(&art, cell, turns_freely(body)))
        art_take_true_size(&art);
    if (!normalizer->target->sprites_have_palettes) {
        shading_take_from_art(normalizer, &art, given, body, at);
        art_remove_colors(&art);
    }
    json_object_set_new(body, "shape", art_to_json(&art));
    const bool ok = (art.width <= cell && art.height <= cell) ||
                    shape_art_refuse(&art, cell, at, normalizer->diag);
    art_free(&art);
    return ok;
}

/* In a small cell, a box must be smaller than a ball in order to turn. */
static const json_t *default_size(const json_t *defaults, int kind)
{
    const json_t *box_size = json_object_get(defaults, "box_size");
    return kind == SHAPE_BOX && box_size ? box_size : json_object_get(defaults, "size");
}

bool shape_normalize(struct normalizer *normalizer, const json_t *given, json_t *body,
                     const struct place *at)
{
    json_t *form = member_given(given, "shape");
    const json_t *size = member_given(given, "size");
    const struct place *shape_at = AT_KEY(at, "shape"), *size_at = AT_KEY(at, "size");
    struct diag *diag = normalizer->diag;
    if (!json_is_object(form)) {
        const json_t *defaults = json_object_get(normalizer->defaults, "body");
        int kind;
        if (!value_choice(form ? form : json_object_get(defaults, "shape"), shape_at, NAMES, &kind,
                          diag))
            return diag_hint(diag, "a shape is \"box\", \"circle\", {\"polygon\": [[x, y], ...]} "
                                   "or {\"png\": \"art.png\"}");
        json_object_set_new(body, "shape", json_string(NAMES[kind]));
        return set_size(body, size ? size : default_size(defaults, kind), kind == SHAPE_BOX,
                        size_at, diag);
    }
    if (!value_known_keys(form, shape_at, OBJECT_KEYS, diag))
        return false;
    for (const char *const *key = OBJECT_KEYS; *key; key++)
        if (!member_given(form, *key))
            json_object_del(form, *key);
    if (member_given(form, "polygon"))
        return polygon_normalize(form, size, body, at, diag);
    if (size)
        diag_warn(diag, size_at, "ignored, since pixel art is never scaled");
    if (normalizer->target->sprites_have_palettes && member_given(form, "png") &&
        member_given(given, "color")) {
        diag_error(diag, AT_KEY(at, "color"), "on the %s target, PNG art keeps its own colours",
                   normalizer->target->name);
        return diag_hint(diag, "remove the key, or recolour the picture");
    }
    return figure_normalize(normalizer, given, body, shape_at);
}
