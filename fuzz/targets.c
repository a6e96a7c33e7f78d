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

#include "common/doc.h"
#include "common/layout.h"
#include "common/memory.h"
#include "preview/gif.h"
#include "preview/stats.h"
#include "preview/view.h"
#include "quantize/quantize.h"
#include "romlink/romlink.h"
#include "rotframes/rotframes.h"
#include "search/search.h"
#include "sepmatrix/sepmatrix.h"
#include "shuffle/shuffle.h"
#include "simulate/simulate.h"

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
    layout_json(doc, &first);
    json_t *again = parse(first.data, first.size, reader, &diag);
    require(again || strstr(diag.message, "nest deeper"), "the output is refused", &diag);
    layout_json(again ? again : doc, &second);
    require(strcmp(buffer_text(&first), buffer_text(&second)) == 0, "the output changes", &diag);
    json_decref(again);
    buffer_free(&first);
    buffer_free(&second);
}

static void feed(const void *bytes, size_t size, enum stage reader, step *run)
{
    struct diag diag = {0};
    json_t *doc = parse(bytes, size, reader, &diag);
    if (doc && run(doc, &diag))
        check_read_back(doc, reader);
    else
        require(*diag.message, "a refusal without a message", &diag);
    json_decref(doc);
}

/* A stage's own part must be one that the next stage reads. */
static bool added(json_t *doc, enum part part)
{
    struct diag diag = {0};
    struct show show;
    require(show_open(&show, doc, part, 0, &diag), "the new part is refused", &diag);
    show_close(&show);
    return true;
}

static bool run_rotframes(json_t *doc, struct diag *diag)
{
    return rotframes_add_sprites(doc, diag) && added(doc, PART_SPRITES);
}

/* Searching is slow, so it is a target of its own. */
static bool run_simulate(json_t *doc, struct diag *diag)
{
    json_t *drops = json_object_get(json_object_get(doc, "scene"), "drops");
    if (json_array_size(drops) == 0)
        json_array_append_new(drops, json_pack("{si si si si si si si}", "body", 0, "x", 15, "y",
                                               -12, "angle", 10, "vx", 0, "vy", 0, "spin", 90));
    return simulate_add_falls(doc, ONE_JOB, diag) && added(doc, PART_FALLS);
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
    return quantize_add_segments(doc, ONE_JOB, diag) && added(doc, PART_SEGMENTS);
}

static bool run_sepmatrix(json_t *doc, struct diag *diag)
{
    return sepmatrix_add_separation(doc, ONE_JOB, diag) && added(doc, PART_SEPARATION);
}

static bool run_shuffle(json_t *doc, struct diag *diag)
{
    const int keep = json_is_true(json_object_get(doc, "keep")) ? 2 : 0;
    return shuffle_add_script(doc, keep, diag) && added(doc, PART_SCRIPT);
}

static bool run_romlink(json_t *doc, struct diag *diag)
{
    struct show show;
    struct cartridge cartridge = {0};
    bool ok =
        show_open(&show, doc, PART_SCRIPT, 0, diag) && cartridge_link(&show, &cartridge, diag);
    cartridge_free(&cartridge);
    show_close(&show);
    return ok;
}

static bool draw_everything(struct renderer *renderer, struct diag *diag)
{
    const struct subject subject = {renderer, NULL, {.from = 30, .frames = 3, .scale = 1}};
    const unsigned parts = renderer->show->parts;
    for (const char *const *name = view_names; *name; name++)
        if (parts & view_named(*name)->needs) {
            struct canvas canvas = view_named(*name)->draw(&subject);
            canvas_free(&canvas);
        }
    json_decref(stats_collect(renderer, NULL));
    struct buffer gif = {0};
    bool ok = !(parts & PART_SCRIPT) || gif_encode(renderer, subject.clip, ONE_JOB, &gif, diag);
    buffer_free(&gif);
    return ok;
}

static bool run_preview(json_t *doc, struct diag *diag)
{
    struct show show;
    struct renderer renderer = {0};
    bool ok = show_open(&show, doc, 0, doc_parts(doc), diag) &&
              renderer_open(&renderer, &show, diag) && draw_everything(&renderer, diag);
    renderer_close(&renderer);
    show_close(&show);
    return ok;
}

static bool run_pipe(json_t *doc, struct diag *diag)
{
    return run_rotframes(doc, diag) && run_simulate(doc, diag) && run_quantize(doc, diag) &&
           run_sepmatrix(doc, diag) && run_shuffle(doc, diag) && run_romlink(doc, diag);
}

/* The pipe, for a scene whose %s names a file that holds the bytes. */
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
static void feed_named(const char *scene, const uint8_t *bytes, size_t size)
{
    int file = memfd_create("fuzz", 0);
    require(write(file, bytes, size) == (ssize_t)size, "no room", &(struct diag){0});
    char *path = memory_format("/proc/self/fd/%d", file), *text = memory_format(scene, path);
    feed(text, strlen(text), STAGE_SIMULATE, run_pipe);
    free(text);
    free(path);
    close(file);
}

#define SMALL_SCENE(keys) "{\"pegs\": [\"\", \"\", \"..#\"], \"show_seconds\": 1, " keys "}"

TARGET(fuzz_pegs)
{
    feed(bytes, size, STAGE_SIMULATE, run_simulate);
    feed_named("{\"engine\": \"fixed\", \"show_seconds\": 1, \"pegs\": \"%s\"}", bytes, size);
}

TARGET(fuzz_song)
{
    feed_named(SMALL_SCENE("\"music\": \"%s\""), bytes, size);
}

TARGET(fuzz_png)
{
    feed_named(SMALL_SCENE("\"bodies\": [{\"angles\": 8, \"shape\": {\"png\": \"%s\"}}]"), bytes,
               size);
    feed_named(SMALL_SCENE("\"engine\": \"fixed\", \"target\": \"coco3\", "
                           "\"bodies\": [{\"angles\": 1, \"shape\": {\"png\": \"%s\"}}]"),
               bytes, size);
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
STAGE_TARGET(preview, STAGE_ROMLINK)

const struct fuzz_target *fuzz_target_named(const char *name)
{
    static const struct fuzz_target targets[] = {
        {"pegs", FORM_TEXT, fuzz_pegs},
        {"scene", FORM_JSON, fuzz_pipe},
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
