#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/json/value.h"
#include "mutate.h"

/* clang-format off */
static const double edges[] = {
    0, 1, -1, 0.01, 0.5, 2, 3, 4, 5, 10, 15, 16, 17, 60, 96, 112, 127, 128, 159, 160, 255, 256, 257,
    320, 2000, -2000, 3600, -3600, 10000, -10000, 32768, 65536, 1e6, 5e6, -5e6, 2147483648.0, 1e300,
};

static const char *const strangers[] = {
    "null", "true", "false", "[]", "{}", "\"\"", "[1, 1]", "\"coco3\"", "\"vcs\"", "\"ntsc\"",
    "\"pal60\"", "\"wall\"", "\"wrap\"", "\"mirror\"", "\"fixed\"", "\"box2d\"", "\"circle\"",
    "\"4k\"", "\"32k\"", "\"fill\"", "\"rows\"", "\"outlines\"", "\"tour\"", "\"$FF\"",
};
/* clang-format on */

/* A value, and where its parent keeps it. */
struct slot {
    json_t *parent, *value;
    const char *key;
    size_t index;
};

static bool step_down(struct slot *slot, struct rng *rng)
{
    json_t *parent = slot->value;
    const size_t size = json_array_size(parent) + json_object_size(parent);
    if (size == 0)
        return false;
    const size_t index = (size_t)rng_below(rng, (int)size);
    void *member = json_object_iter(parent);
    for (size_t i = 0; member && i < index; i++)
        member = json_object_iter_next(parent, member);
    *slot = (struct slot){parent,
                          member ? json_object_iter_value(member) : json_array_get(parent, index),
                          json_object_iter_key(member), index};
    return true;
}

static json_t *changed_string(const json_t *string, struct rng *rng)
{
    char text[256] = {0};
    strncpy(text, json_string_value(string), sizeof text - 1);
    if (*text && rng_below(rng, 4) != 0) {
        const int at = rng_below(rng, (int)strlen(text));
        text[at] = "#.#.01a "[rng_below(rng, 8)];
    } else {
        text[LLVMFuzzerMutate((uint8_t *)text, strlen(text), sizeof text - 1)] = '\0';
    }
    return json_string(text);
}

static json_t *changed_value(const json_t *value, struct rng *rng)
{
    const int choice = rng_below(rng, 8);
    if (json_is_number(value) && choice < 3)
        return number_to_json(edges[rng_below(rng, COUNT_OF(edges))]);
    if (json_is_number(value) && choice < 7)
        return number_to_json(json_number_value(value) +
                              rng_between(rng, -8, 8) * (choice == 3   ? 0.25
                                                         : choice == 4 ? 16
                                                                       : 1));
    if (json_is_string(value) && choice < 5)
        return changed_string(value, rng);
    if (json_is_boolean(value) && choice < 7)
        return json_boolean(json_is_false(value));
    return json_loads(strangers[rng_below(rng, COUNT_OF(strangers))], JSON_DECODE_ANY, NULL);
}

static void change_list(const struct slot *slot, struct rng *rng)
{
    json_t *list = slot->parent;
    const int choice = rng_below(rng, 4);
    if (choice == 0)
        json_array_remove(list, slot->index);
    else if (choice == 1)
        while (json_array_remove(list, slot->index + 1) == 0)
            continue;
    else
        for (int copies = choice == 2 ? 1 : rng_below(rng, 300); copies > 0; copies--)
            json_array_insert(list, slot->index, slot->value);
}

static void change_one_place(json_t *root, struct rng *rng)
{
    struct slot slot = {.value = root};
    while (step_down(&slot, rng) && rng_below(rng, 8) != 0)
        continue;
    if (!slot.parent)
        return;
    const bool is_leaf = !json_is_array(slot.value) && !json_is_object(slot.value);
    const bool reshapes = rng_below(rng, 8) < (is_leaf ? 1 : 7);
    if (reshapes && slot.key)
        json_object_del(slot.parent, slot.key);
    else if (reshapes)
        change_list(&slot, rng);
    else if (slot.key)
        json_object_set_new(slot.parent, slot.key, changed_value(slot.value, rng));
    else
        json_array_set_new(slot.parent, slot.index, changed_value(slot.value, rng));
}

void mutate_json(const uint8_t *bytes, size_t size, struct rng *rng, struct buffer *changed)
{
    json_t *root = json_loadb((const char *)bytes, size, 0, NULL);
    if (!root)
        return;
    change_one_place(root, rng);
    char *text = json_dumps(root, JSON_COMPACT | JSON_REAL_PRECISION(10));
    buffer_add_text(changed, text);
    free(text);
    json_decref(root);
}
