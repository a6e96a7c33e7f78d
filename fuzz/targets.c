/*
 * Beyond what the sanitizers see, every input must keep two promises: a refusal says why, and what
 * a stage writes is read back as the same document.
 */
#include "targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "lib/base/memory.h"
#include "lib/doc/doc.h"
#include "lib/json/jsontext.h"
#include "lib/json/number_table.h"
#include "lib/json/pretty.h"
#include "lib/os/disk.h"
#include "lib/show/parts.h"
#include "preview/media/gif.h"
#include "preview/media/wav.h"
#include "preview/stats.h"
#include "preview/views/view.h"
#include "quantize/quantize.h"
#include "romlink/romlink.h"
#include "rotframes/rotframes.h"
#include "search/search.h"
#include "sepmatrix/sepmatrix.h"
#include "shuffle/shuffle.h"
#include "simulate/simulate.h"
#include "spritec/batch.h"

#define TARGET(name) static void name(const uint8_t *bytes, size_t size)

enum { ONE_JOB = 1, MOST_SEARCHED = 4 };

typedef bool step(json_t *doc, struct diag *diag);

static void require(bool promise, const char *what, const struct diag *diag)
{
    if (promise)
        return;
    fprintf(stderr, "%s: %s: %s\n", what, diag->where, diag->message);
    abort();
}

static json_t *parse(const void *bytes, size_t size, enum stage reader, struct diag *diag)
{
    const struct doc_source source = {.path = "/nonexistent/input", .reader = reader};
    return doc_parse(&source, bytes, size, diag);
}

static void check_read_back(const json_t *doc, enum stage reader)
{
    struct diag diag = {0};
    struct buffer first = {0}, second = {0};
    pretty_print(doc, &first);
    json_t *again = parse(first.data, first.size, reader, &diag);
    require(again || strstr(diag.message, "nest deeper"), "the output is refused", &diag);
    pretty_print(again ? again : doc, &second);
    require(strcmp(buffer_text(&first), buffer_text(&second)) == 0, "the output changes", &diag);
    json_decref(again);
    buffer_free(&first);
    buffer_free(&second);
}

static bool run_part(json_t *part, void *run, struct diag *diag)
{
    return (*(step **)run)(part, diag);
}

/* Each has been through the step alone. If that left them all with scripts, they go together. */
static bool link_parts(json_t *doc, struct diag *diag)
{
    if (!doc_parts(doc))
        return true;
    struct production production;
    struct cartridge cartridge = {0};
    const bool ok = production_open(&production, doc, 0, SECTION_SCRIPT, diag) &&
                    (!(production.sections & SECTION_SCRIPT) ||
                     cartridge_link_production(&production, &cartridge, diag));
    cartridge_free(&cartridge);
    production_close(&production);
    return ok;
}

static void feed(const void *bytes, size_t size, enum stage reader, step *run)
{
    struct diag diag = {0};
    json_t *doc = parse(bytes, size, reader, &diag);
    if (doc && doc_each_part(doc, run_part, &run, &diag) && link_parts(doc, &diag))
        check_read_back(doc, reader);
    else
        require(*diag.message, "a refusal without a message", &diag);
    json_decref(doc);
}

/* A stage's own section must be one that the next stage reads. */
static bool added(json_t *doc, enum section section)
{
    struct diag diag = {0};
    struct show show;
    require(show_open(&show, doc, section, 0, &diag), "the new section is refused", &diag);
    show_close(&show);
    return true;
}

static bool run_rotframes(json_t *doc, struct diag *diag)
{
    return rotframes_add_sprites(doc, diag) && added(doc, SECTION_SPRITES);
}

/* Searching is slow, so it is a target of its own. */
static bool run_simulate(json_t *doc, struct diag *diag)
{
    json_t *drops = json_object_get(json_object_get(doc, "scene"), "drops");
    if (json_array_size(drops) == 0)
        json_array_append_new(drops, json_pack("{si si si si si si si}", "body", 0, "x", 15, "y",
                                               -12, "angle", 10, "vx", 0, "vy", 0, "spin", 90));
    return simulate_add_falls(doc, ONE_JOB, diag) && added(doc, SECTION_FALLS);
}

static bool run_search(json_t *doc, struct diag *diag)
{
    json_t *search = json_object_get(json_object_get(doc, "scene"), "search");
    const json_t *count = json_object_get(search, "count");
    if (!json_is_integer(count) || json_integer_value(count) > MOST_SEARCHED)
        json_object_set_new(search, "count", json_integer(MOST_SEARCHED));
    return search_add_drops(doc, ONE_JOB, diag);
}

static bool run_quantize(json_t *doc, struct diag *diag)
{
    return quantize_add_segments(doc, diag) && added(doc, SECTION_SEGMENTS);
}

static bool run_sepmatrix(json_t *doc, struct diag *diag)
{
    return sepmatrix_add_separation(doc, ONE_JOB, diag) && added(doc, SECTION_SEPARATION);
}

static bool run_shuffle(json_t *doc, struct diag *diag)
{
    const int keep = json_is_true(json_object_get(doc, "keep")) ? 2 : 0;
    return shuffle_add_script(doc, keep, diag) && added(doc, SECTION_SCRIPT);
}

static bool run_romlink(json_t *doc, struct diag *diag)
{
    struct show show;
    struct cartridge cartridge = {0};
    bool ok =
        show_open(&show, doc, SECTION_SCRIPT, 0, diag) && cartridge_link(&show, &cartridge, diag);
    cartridge_free(&cartridge);
    show_close(&show);
    return ok;
}

static bool run_export(json_t *doc, struct diag *diag)
{
    char folder[] = "/tmp/pegfall-fuzz-XXXXXX";
    struct show show;
    require(mkdtemp(folder), "no folder", diag);
    bool ok = show_open(&show, doc, SECTION_SCRIPT, 0, diag) &&
              cartridge_export(&show, EXPORT_DATA, folder, "pf", diag) &&
              cartridge_export(&show, EXPORT_SOURCE, folder, "pf", diag);
    show_close(&show);
    disk_remove_tree(folder);
    return ok;
}

static bool draw_everything(struct playback *playback, struct diag *diag)
{
    const struct view_input input = {playback, .clip = {.from = 30, .frames = 3, .scale = 1}};
    const unsigned sections = playback->production->sections;
    for (const char *const *name = view_names; *name; name++)
        if (sections & view_named(*name)->needs) {
            struct drawing drawing = view_draw(view_named(*name), input);
            drawing_free(&drawing);
        }
    json_decref(stats_collect(playback, NULL));
    struct buffer gif = {0}, wav = {0};
    bool ok =
        !(sections & SECTION_SCRIPT) || (gif_encode(playback, input.clip, ONE_JOB, &gif, diag) &&
                                         wav_encode(playback->production, input.clip, &wav, diag));
    buffer_free(&gif);
    buffer_free(&wav);
    return ok;
}

static bool run_preview(json_t *doc, struct diag *diag)
{
    struct production production;
    struct playback playback = {0};
    bool ok = production_open(&production, doc, 0, ~0u, diag) &&
              playback_open(&playback, &production, diag) && draw_everything(&playback, diag);
    playback_close(&playback);
    production_close(&production);
    return ok;
}

static bool run_pipe(json_t *doc, struct diag *diag)
{
    return run_rotframes(doc, diag) && run_simulate(doc, diag) && run_quantize(doc, diag) &&
           run_sepmatrix(doc, diag) && run_shuffle(doc, diag) && run_romlink(doc, diag);
}

static bool run_body(json_t *doc, struct diag *diag)
{
    return run_rotframes(doc, diag) && run_simulate(doc, diag);
}

/* The path of a file that holds the bytes until the next call. */
static char *as_file(const uint8_t *bytes, size_t size)
{
    static char path[32];
    static int file;
    if (!file)
        snprintf(path, sizeof path, "/proc/self/fd/%d", file = memfd_create("fuzz", 0));
    require(ftruncate(file, 0) == 0 && pwrite(file, bytes, size, 0) == (ssize_t)size, "no room",
            &(struct diag){0});
    return path;
}

/* Takes over `scene`. */
static void feed_scene(char *scene, step *run)
{
    feed(scene, strlen(scene), STAGE_SIMULATE, run);
    free(scene);
}

#define SMALL_SCENE(keys) "{\"pegs\": [\"\", \"\", \"..#\"], \"show_seconds\": 1, " keys "}"
#define ART_BODY "\"bodies\": [{\"angles\": 8, \"shape\": {\"png\": \"%s\"}}]"

TARGET(fuzz_pegs)
{
    const char *path = as_file(bytes, size);
    feed(bytes, size, STAGE_SIMULATE, run_simulate);
    feed_scene(memory_format("{\"engine\": \"fixed\", \"pegs\": \"%s\"}", path), run_pipe);
}

TARGET(fuzz_song)
{
    feed_scene(memory_format(SMALL_SCENE("\"music\": \"%s\""), as_file(bytes, size)), run_pipe);
}

TARGET(fuzz_png)
{
    const char *path = as_file(bytes, size);
    feed_scene(memory_format(SMALL_SCENE(ART_BODY), path), run_body);
    feed_scene(
        memory_format(SMALL_SCENE("\"engine\": \"fixed\", \"target\": \"coco3\", " ART_BODY), path),
        run_body);
}

TARGET(fuzz_spritec)
{
    const struct batch batch = {
        .paths = (char *[]){as_file(bytes, size)},
        .count = 1,
        .sheet = {.key = {NO_KEY, NO_KEY}, .hotspot.x = size % 2 ? AT_CENTRE : 0},
        .form.table = "table",
        .options = {.erase = size % (ERASE_BUFFER + 1),
                    .clean_offset = 0x4000,
                    .effort = EFFORT_LEAST},
        .jobs = ONE_JOB,
    };
    struct diag diag = {0};
    struct buffer text = {0};
    require(batch_compile(&batch, &text, &diag) || *diag.message, "a refusal without a message",
            &diag);
    buffer_free(&text);
}

static bool anywhere(const struct place *at)
{
    (void)at;
    return true;
}

/* Packed tables must hold what jansson reads, and be written as its lists are. */
TARGET(fuzz_tables)
{
    struct diag diag = {0};
    struct buffer text = {0}, first = {0}, second = {0};
    buffer_add(&text, bytes, strnlen((const char *)bytes, size));
    json_t *packed = jsontext_parse_packed(&text, NULL, anywhere, &diag);
    json_t *plain = json_loads(buffer_text(&text), JSON_REJECT_DUPLICATES, NULL);
    json_t *unpacked = tables_unpacked(packed);
    require(packed ? json_equal(unpacked, plain) : !plain || strstr(diag.message, "the limit"),
            "jansson reads it otherwise", &diag);
    if (packed) {
        pretty_print(packed, &first);
        pretty_print(plain, &second);
    }
    require(strcmp(buffer_text(&first), buffer_text(&second)) == 0, "the output differs", &diag);
    json_decref(packed);
    json_decref(plain);
    json_decref(unpacked);
    buffer_free(&text);
    buffer_free(&first);
    buffer_free(&second);
}

#define STAGE_TARGET(name, reader)                                                                 \
    TARGET(fuzz_##name)                                                                            \
    {                                                                                              \
        feed(bytes, size, reader, run_##name);                                                     \
    }

STAGE_TARGET(pipe, STAGE_SIMULATE)
STAGE_TARGET(search, STAGE_SEARCH)
STAGE_TARGET(rotframes, STAGE_ROTFRAMES)
STAGE_TARGET(simulate, STAGE_SIMULATE)
STAGE_TARGET(quantize, STAGE_QUANTIZE)
STAGE_TARGET(sepmatrix, STAGE_SEPMATRIX)
STAGE_TARGET(shuffle, STAGE_SHUFFLE)
STAGE_TARGET(romlink, STAGE_ROMLINK)
STAGE_TARGET(export, STAGE_ROMLINK)
STAGE_TARGET(preview, STAGE_ROMLINK)

const struct fuzz_target *fuzz_target_named(const char *name)
{
    static const struct fuzz_target targets[] = {
        {"pegs", FORM_TEXT, fuzz_pegs},
        {"spritec", FORM_PNG, fuzz_spritec},
        {"export", FORM_VALUES, fuzz_export},
        {"scene", FORM_JSON, fuzz_pipe},
        {"tables", FORM_JSON, fuzz_tables},
        {"song", FORM_JSON, fuzz_song},
        {"png", FORM_PNG, fuzz_png},
        {"search", FORM_VALUES, fuzz_search},
        {"rotframes", FORM_VALUES, fuzz_rotframes},
        {"simulate", FORM_VALUES, fuzz_simulate},
        {"quantize", FORM_VALUES, fuzz_quantize},
        {"sepmatrix", FORM_VALUES, fuzz_sepmatrix},
        {"shuffle", FORM_VALUES, fuzz_shuffle},
        {"romlink", FORM_VALUES, fuzz_romlink},
        {"preview", FORM_VALUES, fuzz_preview},
    };
    for (int i = 0; name && i < COUNT_OF(targets); i++)
        if (strcmp(targets[i].name, name) == 0)
            return &targets[i];
    fprintf(stderr, "there is no fuzz target \"%s\"\n", name ? name : "");
    abort();
}
