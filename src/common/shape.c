#include "common/shape.h"

#include "common/numbers.h"
#include "common/value.h"

enum { DEFAULT_SIZE = 11 };

bool shape_normalize(struct normalizer *normalizer, const json_t *given, json_t *body,
                     const struct place *at)
{
    static const char *const names[] = {"box", "circle", NULL};
    const json_t *shape = json_object_get(given, "shape"), *size = json_object_get(given, "size");
    int kind = SHAPE_BOX;
    double side = DEFAULT_SIZE;
    if (shape && !value_choice(shape, AT_KEY(at, "shape"), names, &kind, normalizer->diag))
        return false;
    if (size && !value_number(size, AT_KEY(at, "size"), 1, 256, &side, normalizer->diag))
        return false;
    json_object_set_new(body, "shape", json_string(names[kind]));
    json_object_set_new(body, "size", hundredths_to_json(scaled(side, 100)));
    return true;
}

void shape_read(const json_t *body, struct shape *shape)
{
    const int side = (int)scaled(json_number_value(json_object_get(body, "size")), 100);
    const bool round = json_string_value(json_object_get(body, "shape"))[0] == 'c';
    *shape = (struct shape){round ? SHAPE_CIRCLE : SHAPE_BOX, side, side};
}

void shape_free(struct shape *shape)
{
    *shape = (struct shape){0};
}
