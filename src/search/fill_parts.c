#include "search/fill_parts.h"

#include "lib/base/bounds.h"
#include "lib/base/numbers.h"
#include "lib/doc/doc.h"
#include "lib/show/parts.h"
#include "quantize/quantize.h"
#include "romlink/romlink.h"
#include "search/search.h"
#include "sepmatrix/sepmatrix.h"
#include "shuffle/shuffle.h"
#include "simulate/simulate.h"

enum { FEWEST_DROPS = 3, WHOLE_SHARE = 64 };

struct part_fill {
    json_t *doc;   /* its filling parts hold all the drops that they could play */
    json_t *trial; /* a copy, whose parts go through the stages with a share of those */
    bool fills[MAX_PARTS];
    int share; /* of WHOLE_SHARE */
    int jobs;
};

static json_t *scene_member(const json_t *part, const char *key)
{
    return json_object_get(json_object_get(part, "scene"), key);
}

bool part_asks_to_fill(const json_t *part)
{
    return json_is_string(json_object_get(scene_member(part, "search"), "count")) &&
           json_array_size(scene_member(part, "drops")) == 0;
}

bool search_missing_drops(json_t *doc, int jobs, struct diag *diag)
{
    const json_t *count = json_object_get(scene_member(doc, "search"), "count");
    const bool wants_none = json_is_integer(count) && json_integer_value(count) == 0;
    return wants_none || json_array_size(scene_member(doc, "drops")) > 0 ||
           search_add_drops(doc, jobs, diag);
}

static void record_count(json_t *part, size_t count)
{
    json_object_set_new(scene_member(part, "search"), "count", json_integer((json_int_t)count));
}

/* With the screen full of the shortest falls. */
static int most_launches(json_t *part)
{
    struct scene scene;
    scene_read(json_object_get(part, "scene"), &scene);
    const int64_t shortest =
        scaled(scene.search_seconds[0], scene.field.frames_per_1000_seconds) / 1000;
    const int64_t launches = (int64_t)scene.show_frames * scene.max_on_screen / (shortest + 1);
    scene_free(&scene);
    return int_clamp((int)(launches < MAX_DROPS ? launches : MAX_DROPS), FEWEST_DROPS, MAX_DROPS);
}

static bool search_part(json_t *part, void *context, struct diag *diag)
{
    struct part_fill *fill = context;
    if ((fill->fills[diag->part - 1] = part_asks_to_fill(part)))
        record_count(part, (size_t)most_launches(part));
    return search_missing_drops(part, fill->jobs, diag);
}

static bool is_grouped_with(const json_t *drops, size_t a, size_t b)
{
    return json_equal(json_object_get(json_array_get(drops, a), "group"),
                      json_object_get(json_array_get(drops, b), "group"));
}

/* The best come first. A group stays whole, and so does whatever a cue names. */
static json_t *first_drops(const json_t *part, int share)
{
    const json_t *drops = scene_member(part, "drops");
    const size_t all = json_array_size(drops);
    const bool is_cued = json_array_size(scene_member(part, "cues")) > 0;
    const size_t wanted =
        is_cued ? all : (size_t)int_max(FEWEST_DROPS, (int)all * share / WHOLE_SHARE);
    json_t *first = json_array();
    for (size_t i = 0; i < all && (i < wanted || is_grouped_with(drops, i, i - 1)); i++)
        json_array_append(first, json_array_get(drops, i));
    return first;
}

static bool schedule_part(json_t *part, void *context, struct diag *diag)
{
    const struct part_fill *fill = context;
    if (fill->fills[diag->part - 1]) {
        const json_t *whole = json_array_get(doc_parts(fill->doc), (size_t)diag->part - 1);
        doc_set_drops(part, first_drops(whole, fill->share));
        record_count(part, json_array_size(scene_member(part, "drops")));
    }
    return doc_sections(part) & SECTION_SCRIPT ||
           (simulate_add_falls(part, fill->jobs, diag) && quantize_add_segments(part, diag) &&
            sepmatrix_add_separation(part, fill->jobs, diag) && shuffle_add_script(part, 0, diag));
}

/* The size of the cartridge with that share, or 0 if it does not link. */
static int link_share(struct part_fill *fill, int share, struct diag *diag)
{
    struct production production = {0};
    struct cartridge cartridge = {.is_trial = true};
    fill->share = share;
    const bool ok = doc_each_part(fill->trial, schedule_part, fill, diag) &&
                    production_open(&production, fill->trial, SECTION_SCRIPT, 0, diag) &&
                    cartridge_link_production(&production, &cartridge, diag);
    const int bytes = ok ? cartridge.usage.rom_bytes : 0;
    cartridge_free(&cartridge);
    production_close(&production);
    return bytes;
}

/* With "rom": "auto" the size to fill is the smallest that holds the fewest drops. */
static bool choose_share(struct part_fill *fill, struct diag *diag)
{
    struct diag quiet = *diag;
    quiet.on_warning = NULL;
    quiet.on_error = NULL;
    const int bytes = link_share(fill, 0, &quiet);
    if (bytes == 0)
        return link_share(fill, 0, diag) != 0;
    int fits = 0, fails = WHOLE_SHARE + 1;
    for (int share = WHOLE_SHARE; fails - fits > 1; share = (fits + fails) / 2)
        *(link_share(fill, share, &quiet) == bytes ? &fits : &fails) = share;
    fill->share = fits;
    return true;
}

static bool keep_share(json_t *part, void *context, struct diag *diag)
{
    const struct part_fill *fill = context;
    if (fill->fills[diag->part - 1]) {
        doc_set_drops(part, first_drops(part, fill->share));
        record_count(part, json_array_size(scene_member(part, "drops")));
    }
    return true;
}

bool search_fill_parts(json_t *doc, int jobs, struct diag *diag)
{
    bool is_asked = false;
    for (size_t i = 0; i < json_array_size(doc_parts(doc)); i++)
        is_asked = is_asked || part_asks_to_fill(json_array_get(doc_parts(doc), i));
    if (!is_asked)
        return true;
    struct part_fill fill = {doc, .jobs = jobs};
    if (!doc_each_part(doc, search_part, &fill, diag))
        return false;
    fill.trial = json_deep_copy(doc);
    const bool ok = choose_share(&fill, diag) && doc_each_part(doc, keep_share, &fill, diag);
    json_decref(fill.trial);
    return ok;
}
