#include "lib/scene/search_keys.h"

#include "lib/base/bounds.h"
#include "lib/base/numbers.h"
#include "lib/json/value.h"

static json_t *count_rule(struct normalizer *normalizer, const json_t *value,
                          const struct place *at)
{
    int count;
    if (value_is_word(value, "fill"))
        return json_string("fill");
    if (value_int(value, at, 0, MAX_DROPS, &count, normalizer->diag))
        return json_integer(count);
    diag_hint(normalizer->diag, "\"fill\" finds as many drops as the cartridge holds");
    return NULL;
}

static json_t *seconds_rule(struct normalizer *normalizer, const json_t *value,
                            const struct place *at)
{
    return normalize_span(normalizer, value, 0, MAX_FALL_SECONDS, at);
}

static bool check_kernel_shows_groups(const struct normalizer *normalizer, int most,
                                      const struct place *at)
{
    const struct kernel *kernel = normalizer_kernel(normalizer);
    if (most > 1 && kernel->rule == RULE_ROWS) {
        diag_error(normalizer->diag, at,
                   "bodies cannot hit each other with one lane, where no two share a row");
        return diag_hint(normalizer->diag, "give the scene \"lanes\": 2");
    }
    return most <= kernel->most_on_screen ||
           diag_error(normalizer->diag, at, "found %d, but the %s kernel shows %d bodies at most",
                      most, kernel->name, kernel->most_on_screen);
}

/* A number stands for [least, most] with both the same. */
static json_t *group_rule(struct normalizer *normalizer, const json_t *value,
                          const struct place *at)
{
    struct diag *diag = normalizer->diag;
    int least = 1, most = 1;
    bool ok;
    if (json_is_array(value)) {
        ok = value_array(value, at, 2, 2, diag) &&
             value_int(json_array_get(value, 0), AT_INDEX(at, 0), 1, MAX_GROUP, &least, diag) &&
             value_int(json_array_get(value, 1), AT_INDEX(at, 1), least, MAX_GROUP, &most, diag);
    } else {
        ok = value_int(value, at, 1, MAX_GROUP, &least, diag);
        most = least;
    }
    return ok && check_kernel_shows_groups(normalizer, most, at) ? json_pack("[ii]", least, most)
                                                                 : NULL;
}

/* A count that the user did not give is changed, if it must be, so that it makes whole groups. */
static void fit_count_to_group(const struct normalizer *normalizer, json_t *search)
{
    const json_t *given = json_object_get(json_object_get(normalizer->given, "search"), "count");
    const json_t *sizes = json_object_get(search, "group");
    const int least = (int)json_integer_value(json_array_get(sizes, 0));
    const int most = (int)json_integer_value(json_array_get(sizes, 1));
    const int count = (int)json_integer_value(json_object_get(search, "count"));
    if ((given && !json_is_null(given)) || !sizes || count == 0)
        return;
    if (count < most || ceil_div(count, most) * least > count)
        json_object_set_new(search, "count", json_integer(int_max(count / most, 1) * most));
}

static int64_t thousandths_at(const json_t *object, const char *key)
{
    return scaled(json_number_value(json_object_get(object, key)), 1000);
}

/* The target's range is for one screen. Variety widens it at both ends. */
static json_t *default_seconds(const struct normalizer *normalizer, const json_t *search)
{
    static const int variety_percent[2] = {-10, 25};
    const json_t *usual =
        json_object_get(json_object_get(normalizer->defaults, "search"), "seconds");
    const int rows = (int)json_array_size(json_object_get(normalizer->scene, "pegs"));
    const int screen = normalizer->tv->screen_height;
    const int height = int_max(rows * normalizer->target->peg_cell, screen);
    json_t *seconds = json_array();
    for (size_t end = 0; end < 2; end++) {
        const int64_t tenths = scaled(json_number_value(json_array_get(usual, end)), 10);
        const int64_t widened =
            100 + variety_percent[end] * thousandths_at(search, "variety") / 1000;
        const int64_t fitted = tenths * height * widened / screen / 100;
        json_array_append_new(seconds,
                              number_to_json(int_min((int)fitted, 10 * MAX_FALL_SECONDS) / 10.0));
    }
    return seconds;
}

/*
 * The normal form always has "seconds", yet search must know whether the user chose them. So a
 * default is written to "default_seconds" too, and seconds that equal those count as not given.
 */
json_t *search_normalize(struct normalizer *normalizer, const json_t *value, const struct place *at)
{
    static const struct key keys[] = {{"count", NULL, .rule = count_rule},
                                      {"seconds", "", .rule = seconds_rule},
                                      {"default_seconds", NULL, .rule = seconds_rule},
                                      {"group", NULL, .rule = group_rule},
                                      {"variety", NULL, .least = 0, .most = 1},
                                      {0}};
    const json_t *defaults = json_object_get(normalizer->defaults, "search");
    json_t *search = normalize_object(normalizer, value, defaults, keys, at);
    if (!search)
        return NULL;
    fit_count_to_group(normalizer, search);
    if (json_is_array(json_object_get(json_object_get(normalizer->given, "search"), "seconds")) &&
        !json_equal(json_object_get(search, "seconds"),
                    json_object_get(search, "default_seconds"))) {
        json_object_del(search, "default_seconds");
        return search;
    }
    json_object_set_new(search, "seconds", default_seconds(normalizer, search));
    json_object_set_new(search, "default_seconds", default_seconds(normalizer, search));
    return search;
}

static const json_t *count_of(const json_t *scene)
{
    return json_object_get(json_object_get(scene, "search"), "count");
}

int search_most_drops(const json_t *scene)
{
    return json_is_integer(count_of(scene)) ? (int)json_integer_value(count_of(scene)) : MAX_DROPS;
}

json_t *search_fill_keys(const json_t *scene)
{
    if (!json_is_string(count_of(scene)))
        return json_object();
    const struct target *target = target_named(json_string_value(json_object_get(scene, "target")));
    json_t *keys = json_loads(target->fill_keys, 0, NULL);
    if (json_object_get(scene, "max_bytes"))
        json_object_del(keys, "rom");
    /* The least machine could not hold a cartridge as large as its memory. */
    if (value_is_word(json_object_get(scene, "rom"), "128k"))
        json_object_del(keys, "ram");
    return keys;
}

void search_imply_fill_keys(json_t *scene)
{
    json_t *keys = search_fill_keys(scene), *value;
    const char *key;
    json_object_foreach (keys, key, value)
        if (!json_object_get(scene, key) || value_is_word(json_object_get(scene, key), "auto"))
            json_object_set(scene, key, value);
    json_decref(keys);
}

void search_omit_defaults(json_t *scene)
{
    json_t *search = json_object_get(scene, "search");
    if (json_object_del(search, "default_seconds") == 0)
        json_object_del(search, "seconds");
}
