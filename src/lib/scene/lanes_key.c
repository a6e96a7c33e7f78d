#include "lib/scene/lanes_key.h"

#include "lib/json/value.h"

json_t *lanes_normalize(struct normalizer *normalizer, const json_t *value, const struct place *at)
{
    int lanes;
    if (!value_int(value, at, 1, 2, &lanes, normalizer->diag))
        return NULL;
    if (lanes == 1)
        return json_null();
    json_object_set_new(normalizer->scene, "lanes", json_integer(lanes));
    json_t *defaults = json_loads(normalizer_kernel(normalizer)->defaults, 0, NULL);
    json_object_update_recursive(normalizer->defaults, defaults);
    json_decref(defaults);
    return json_integer(lanes);
}

bool lanes_check(const json_t *scene, struct diag *diag)
{
    const json_t *playfield = json_object_get(scene, "playfield");
    if (!json_object_get(scene, "lanes"))
        return true;
    if (value_is_word(playfield, "full")) {
        diag_error(diag, AT_SCENE("lanes"),
                   "two lanes cannot be combined with a full playfield: a scanline has time to "
                   "move a player or to write both halves, but not for both");
        return diag_hint(diag, "draw a map of 20 columns, which \"playfield\" repeats or mirrors");
    }
    if (value_is_word(playfield, "mirror") && any_body_is_shaded(scene) &&
        key_with_row_backgrounds(scene)) {
        diag_error(diag, AT_SCENE("lanes"),
                   "with two lanes and a mirrored playfield, \"shading\" cannot be combined with a "
                   "list of backgrounds: a row of pegs starts with one write too many");
        return diag_hint(diag, "use \"playfield\": \"repeat\", or do without one of the two");
    }
    return true;
}
