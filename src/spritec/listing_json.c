#include <stdlib.h>

#include "lib/target/color.h"
#include "spritec/listing.h"

static json_t *routine_to_json(const struct routine_set *set, const struct set_entry *entry)
{
    const struct routine *routine = &entry->routine;
    char *label = routine_set_label(set, entry->erases, entry->parity);
    json_t *parity = entry->parity == BOTH_PARITIES ? json_null() : json_integer(entry->parity);
    struct buffer hex = {0};

    for (size_t i = 0; i < routine->code.size; i++)
        buffer_format(&hex, "%02x", routine->code.data[i]);
    json_t *object = json_pack(
        "{ss ss so si si si sb ss}", "name", label, "kind", entry->erases ? "erase" : "draw",
        "parity", parity, "cycles", routine->cycles, "bytes", (int)routine->code.size,
        "stack_bytes", routine->stack_bytes, "interrupt_safe", true, "code", buffer_text(&hex));
    if (routine->odd_cycles)
        json_object_set_new(object, "odd_cycles", json_integer(routine->odd_cycles));
    buffer_free(&hex);
    free(label);
    return object;
}

/* Indexed by colour, with null for those not in use. */
static json_t *met_colors_to_json(const struct screen_colors *colors)
{
    json_t *list = json_array();

    for (int i = 0; i < STENCIL_COLORS; i++)
        json_array_append_new(list, json_null());
    for (int nth = 0; nth < colors->count; nth++)
        json_array_set_new(list, (size_t)screen_colors_index_of_met(nth),
                           color_rgb_to_json(colors->rgb[nth]));
    return list;
}

void listing_add_json(const struct routine_set *set, const struct screen_colors *colors,
                      struct buffer *text)
{
    const struct routine_options *options = set->options;
    json_t *routines = json_array();
    json_t *sprite =
        json_pack("{ss si si ss ss}", "name", set->sprite->name, "width", set->sprite->width,
                  "height", set->sprite->height, "align", options->byte_aligned ? "byte" : "pixel",
                  "erase", erase_method_names[options->erase]);

    const struct xy hotspot = set->sprite->hotspot;
    if (hotspot.x || hotspot.y)
        json_object_set_new(sprite, "hotspot", json_pack("[ii]", hotspot.x, hotspot.y));
    if (set->buffer_bytes)
        json_object_set_new(sprite, "buffer_bytes", json_integer(set->buffer_bytes));
    if (options->erase == ERASE_COPY)
        json_object_set_new(sprite, "clean_offset", json_integer(options->clean_offset));
    if (options->erase == ERASE_FLAT || options->unmasked)
        json_object_set_new(sprite, "flat_color", json_integer(options->flat_color));
    if (!colors->given && colors->count > 0)
        json_object_set_new(sprite, "palette", met_colors_to_json(colors));
    for (int i = 0; i < set->count; i++)
        json_array_append_new(routines, routine_to_json(set, &set->entries[i]));
    json_object_set_new(sprite, "routines", routines);

    char *line = json_dumps(sprite, JSON_COMPACT);
    buffer_format(text, "%s\n", line);
    free(line);
    json_decref(sprite);
}
