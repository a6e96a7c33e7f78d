#include <stdlib.h>

#include "lib/target/color.h"
#include "spritec/listing.h"

static json_t *routine_to_json(const struct suite *suite, const struct suite_entry *entry)
{
    const struct routine *routine = &entry->routine;
    char *label = suite_label(suite, entry->erases, entry->parity);
    json_t *parity = entry->parity == BOTH_PARITIES ? json_null() : json_integer(entry->parity);
    struct buffer hex = {0};

    for (size_t i = 0; i < routine->code.size; i++)
        buffer_format(&hex, "%02x", routine->code.data[i]);
    json_t *object = json_pack(
        "{ss ss so si si si sb ss}", "name", label, "kind", entry->erases ? "erase" : "draw",
        "parity", parity, "cycles", routine->cycles, "bytes", (int)routine->code.size,
        "stack_bytes", routine->stack_bytes, "interrupt_safe", true, "code", buffer_text(&hex));
    buffer_free(&hex);
    free(label);
    return object;
}

/* Indexed by colour, with null for those not in use. */
static json_t *met_inks_to_json(const struct inks *inks)
{
    json_t *list = json_array();

    for (int i = 0; i < STENCIL_COLORS; i++)
        json_array_append_new(list, json_null());
    for (int nth = 0; nth < inks->count; nth++)
        json_array_set_new(list, (size_t)inks_index_of_met(nth), color_rgb_to_json(inks->rgb[nth]));
    return list;
}

void listing_add_json(const struct suite *suite, const struct inks *inks, struct buffer *text)
{
    const struct suite_options *options = suite->options;
    json_t *routines = json_array();
    json_t *sprite = json_pack("{ss si si ss ss}", "name", suite->cutout->name, "width",
                               suite->cutout->width, "height", suite->cutout->height, "align",
                               options->byte_aligned ? "byte" : "pixel", "erase",
                               erase_method_names[options->erase]);

    if (options->erase == ERASE_COPY)
        json_object_set_new(sprite, "clean_offset", json_integer(options->clean_offset));
    if (options->erase == ERASE_FLAT || options->unmasked)
        json_object_set_new(sprite, "flat_color", json_integer(options->flat_color));
    if (!inks->given && inks->count > 0)
        json_object_set_new(sprite, "palette", met_inks_to_json(inks));
    for (int i = 0; i < suite->count; i++)
        json_array_append_new(routines, routine_to_json(suite, &suite->entries[i]));
    json_object_set_new(sprite, "routines", routines);

    char *line = json_dumps(sprite, JSON_COMPACT);
    buffer_format(text, "%s\n", line);
    free(line);
    json_decref(sprite);
}
