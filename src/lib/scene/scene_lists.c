#include "lib/scene/scene_lists.h"
#include "lib/scene/groups.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/json/value.h"
#include "lib/scene/search_keys.h"
#include "lib/scene/shading.h"
#include "lib/scene/shape.h"

static const char *name_at(const json_t *list, size_t index)
{
    return json_string_value(json_object_get(json_array_get(list, index), "name"));
}

int list_find(const json_t *list, const json_t *reference)
{
    if (json_is_integer(reference))
        return (int)json_integer_value(reference);
    for (size_t i = 0; json_is_string(reference) && i < json_array_size(list); i++)
        if (name_at(list, i) && strcmp(name_at(list, i), json_string_value(reference)) == 0)
            return (int)i;
    return -1;
}

static bool check_names_differ(const json_t *list, const struct place *at, struct diag *diag)
{
    json_t *seen = json_object();
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(list); i++) {
        const char *name = name_at(list, i);
        const json_t *first = name ? json_object_get(seen, name) : NULL;
        if (first)
            ok = diag_error(diag, AT_KEY(AT_INDEX(at, i), "name"),
                            "item %d is named \"%s\" too; names must differ",
                            (int)json_integer_value(first), name);
        else if (name)
            json_object_set_new(seen, name, json_integer((json_int_t)i));
    }
    json_decref(seen);
    return ok;
}

static json_t *refuse_name(const json_t *list, const char *kind, const char *name,
                           const struct place *at, struct diag *diag)
{
    const char **names = NEW_ARRAY(const char *, json_array_size(list) + 1);
    for (size_t i = 0, count = 0; i < json_array_size(list); i++)
        if (name_at(list, i))
            names[count++] = name_at(list, i);
    const char *nearest = nearest_word(name, names);
    diag_error(diag, at, "no %s is named \"%s\"", kind, name);
    if (nearest)
        diag_hint(diag, "did you mean \"%s\"?", nearest);
    else
        diag_hint(diag, "give a %s that \"name\", or use its place in the list, from 0", kind);
    free(names);
    return NULL;
}

/* A name from the list, or a place below `places`. */
static json_t *reference(const json_t *list, int places, const char *kind, const json_t *value,
                         const struct place *at, struct diag *diag)
{
    const char *name = json_string_value(value);
    int index;
    if (name && list_find(list, value) >= 0)
        return json_string(name);
    if (name && (!*name || name[strspn(name, "0123456789")]))
        return refuse_name(list, kind, name, at, diag);
    return value_int(value, at, 0, places - 1, &index, diag) ? json_integer(index) : NULL;
}

static json_t *body_reference(struct normalizer *normalizer, const json_t *value,
                              const struct place *at)
{
    const json_t *bodies = json_object_get(normalizer->scene, "bodies");
    return reference(bodies, (int)json_array_size(bodies), "body", value, at, normalizer->diag);
}

/* A place may be that of a drop which search is yet to find. */
static json_t *drop_reference(struct normalizer *normalizer, const json_t *value,
                              const struct place *at)
{
    const json_t *drops = json_object_get(normalizer->scene, "drops");
    const int places = int_max((int)json_array_size(drops), search_most_drops(normalizer->scene));
    json_t *drop = reference(drops, places, "drop", value, at, normalizer->diag);
    if (!drop && json_array_size(drops) == 0)
        diag_hint(normalizer->diag, "name a drop that search is yet to find by its place in the "
                                    "list, from 0 and below search.count");
    return drop;
}

static json_t *exit_rule(struct normalizer *normalizer, const json_t *value, const struct place *at)
{
    return normalize_span(normalizer, value, -MAX_COORDINATE, MAX_COORDINATE, at);
}

/* shape_normalize checks "shape" and "size" together. */
static json_t *left_to_shape(struct normalizer *normalizer, const json_t *value,
                             const struct place *at)
{
    (void)normalizer, (void)value, (void)at;
    return json_null();
}

/* rotframes puts a number in place of "auto". */
static json_t *angles_rule(struct normalizer *normalizer, const json_t *value,
                           const struct place *at)
{
    int angles;
    if (value_is_word(value, "auto"))
        return json_string("auto");
    return value_int(value, at, 1, MAX_ANGLES, &angles, normalizer->diag) ? json_integer(angles)
                                                                          : NULL;
}

static const struct key body_keys[] = {
    {"name", NULL, .rule = normalize_text},
    {"shape", NULL, .rule = left_to_shape},
    {"size", NULL, .rule = left_to_shape},
    {"angles", "\"auto\"", .rule = angles_rule},
    {"restitution", "0.45", .least = 0, .most = 1},
    {"friction", "0.2", .least = 0, .most = 10},
    {"color", "", .rule = normalize_colors},
    {"shading", NULL, .rule = shading_normalize, .targets = ONLY_ON(TARGET_VCS)},
    {0},
};

static const struct key drop_keys[] = {
    {"name", NULL, .rule = normalize_text},
    {"group", NULL, .rule = group_name_rule},
    {"delay", NULL, .least = 0, .most = MAX_DELAY, .is_whole = true},
    {"body", "0", .rule = body_reference},
    {"x", "", .least = -MAX_COORDINATE, .most = MAX_COORDINATE},
    {"y", "-12", .least = -MAX_COORDINATE, .most = MAX_COORDINATE},
    {"angle", "0", .least = -MAX_SPIN, .most = MAX_SPIN},
    {"vx", "0", .least = -MAX_SPEED, .most = MAX_SPEED},
    {"vy", "0", .least = -MAX_SPEED, .most = MAX_SPEED},
    {"spin", "0", .least = -MAX_SPIN, .most = MAX_SPIN},
    {"exit", NULL, .rule = exit_rule},
    {"color", NULL, .rule = normalize_colors},
    {0},
};

static const struct key cue_keys[] = {
    {"drop", "", .rule = drop_reference},
    {"start", NULL, .least = 0, .most = MAX_SHOW_FRAMES, .is_whole = true},
    {"hit", NULL, .least = 1, .most = MAX_FALL_FRAMES, .is_whole = true},
    {"frame", NULL, .least = 0, .most = MAX_SHOW_FRAMES, .is_whole = true},
    {0},
};

static json_t *body_rule(struct normalizer *normalizer, const json_t *value, const struct place *at)
{
    const json_t *defaults = json_object_get(normalizer->defaults, "body");
    json_t *body = normalize_object(normalizer, value, defaults, body_keys, at);
    return normalized(body, body && shape_normalize(normalizer, value, body, at));
}

static json_t *drop_rule(struct normalizer *normalizer, const json_t *value, const struct place *at)
{
    return normalize_object(normalizer, value, NULL, drop_keys, at);
}

static json_t *cue_rule(struct normalizer *normalizer, const json_t *value, const struct place *at)
{
    json_t *cue = normalize_object(normalizer, value, NULL, cue_keys, at);
    if (!cue)
        return NULL;
    bool has_start = json_object_get(cue, "start"), has_hit = json_object_get(cue, "hit"),
         has_frame = json_object_get(cue, "frame");
    return normalized(cue, (has_start != has_hit && has_hit == has_frame) ||
                               diag_error(normalizer->diag, at,
                                          "a cue has either \"start\", or \"hit\" and \"frame\""));
}

/* An unnamed body is called by its shape, and by its place too if that name is taken. */
static void name_bodies(json_t *bodies)
{
    for (size_t i = 0; i < json_array_size(bodies); i++) {
        json_t *body = json_array_get(bodies, i);
        if (name_at(bodies, i))
            continue;
        const char *shape = json_string_value(json_object_get(body, "shape"));
        json_t *name = json_string(shape ? shape : "body");
        for (size_t suffix = i; list_find(bodies, name) >= 0; suffix++) {
            json_decref(name);
            name = json_sprintf("%s%zu", shape ? shape : "body", suffix);
        }
        json_object_set_new(body, "name", name);
    }
}

json_t *bodies_normalize(struct normalizer *normalizer, const json_t *value, const struct place *at)
{
    json_t *bodies = normalize_list(normalizer, value, 1, MAX_BODIES, body_rule, at);
    name_bodies(bodies);
    return normalized(bodies, bodies && check_names_differ(bodies, at, normalizer->diag));
}

json_t *drops_normalize(struct normalizer *normalizer, const json_t *value, const struct place *at)
{
    json_t *drops = normalize_list(normalizer, value, 0, MAX_DROPS, drop_rule, at);
    return normalized(drops, drops && check_names_differ(drops, at, normalizer->diag) &&
                                 groups_check(drops, at, normalizer->diag));
}

json_t *cues_normalize(struct normalizer *normalizer, const json_t *value, const struct place *at)
{
    return normalize_list(normalizer, value, 0, MAX_CUES, cue_rule, at);
}
