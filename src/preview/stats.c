#include "preview/stats.h"

#include <math.h>
#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/json/value.h"
#include "lib/sync/timing_score.h"
#include "lib/vcs/song.h"
#include "preview/render/clip.h"
#include "quantize/quantize.h"

enum { PRECISION = 1000000, FULL_LOAD = 1000 };

/* How a production's figure follows from those of its parts. A mean goes by their lengths. */
enum total { TOTAL_NONE, TOTAL_SUM, TOTAL_MOST, TOTAL_MEAN };

static const struct figure {
    const char *key;
    int decimals;
    enum total total;
    const char *meaning;
} figures[] = {
    {"falls", 0, TOTAL_SUM, "simulated drops"},
    {"segments", 0, TOTAL_SUM, "falls in console pixels"},
    {"motion_seconds", 1, TOTAL_SUM, "distinct motion that is played"},
    {"show_seconds", 1, TOTAL_SUM, "one pass of the show"},
    {"show_frames", 0, TOTAL_SUM, "the same in video frames"},
    {"song_frames", 0, TOTAL_MOST, "the song, until it repeats"},
    {"mean_on_screen", 2, TOTAL_MEAN, "bodies at once, on average"},
    {"max_on_screen", 0, TOTAL_MOST, "bodies at once, at most"},
    {"body_hits_per_second", 2, TOTAL_MEAN, "strong hits between two bodies"},
    {"hits_per_second", 2, TOTAL_NONE, "strong hits in view"},
    {"on_beat", 3, TOTAL_NONE, "the share of those within a frame of a beat"},
    {"beats_struck", 3, TOTAL_NONE, "the share of beats that have one"},
    {"max_error", 3, TOTAL_MOST, "from the simulated pose, in pixels or rotation steps"},
    {"mean_load", 2, TOTAL_NONE, "the player's time for a frame; 1 is a whole field"},
    {"max_load", 2, TOTAL_NONE, "the same in the busiest frame"},
    {"bytes_per_frame", 3, TOTAL_NONE, "of distinct motion, tables included"},
    {"rom_bytes", 0, TOTAL_NONE, "the cartridge, or the scene's max_bytes"},
    {"rom_used", 0, TOTAL_NONE, "code and data"},
    {"rom_free", 0, TOTAL_NONE, "left over"},
};

static void set(json_t *stats, const char *key, double value)
{
    json_object_set_new(stats, key, number_to_json(round(value * PRECISION) / PRECISION));
}

static double seconds(const struct show *show, double frames)
{
    return frames * 1000 / show->scene.field.frames_per_1000_seconds;
}

static int played_frames(const struct show *show)
{
    bool *played = NEW_ARRAY(bool, show->segment_count);
    int frames = 0;
    for (int i = 0; i < show->script.count; i++) {
        int segment = show->script.entries[i].segment;
        frames += played[segment] ? 0 : show->segments[segment].length;
        played[segment] = true;
    }
    free(played);
    return frames;
}

/* Summed over one pass. Where a camera moves over a larger field, only those in view count. */
static double bodies_shown(struct renderer *renderer)
{
    const struct show *show = renderer->show;
    double total = 0;
    if (renderer->field.width > renderer->screen.width ||
        renderer->field.height > renderer->screen.height) {
        int first = show_settled_frame(show);
        for (int frame = first; frame < first + show->script.length; frame++)
            total += render_count_bodies(renderer, frame);
    } else {
        for (int i = 0; i < show->script.count; i++)
            total += show->segments[show->script.entries[i].segment].length;
    }
    return total;
}

static void add_script(json_t *stats, struct renderer *renderer)
{
    const struct show *show = renderer->show;
    set(stats, "motion_seconds", seconds(show, played_frames(show)));
    set(stats, "show_seconds", seconds(show, show->script.length));
    set(stats, "show_frames", show->script.length);
    set(stats, "mean_on_screen", bodies_shown(renderer) / int_max(1, show->script.length));
    set(stats, "max_on_screen", show_most_bodies(renderer));
}

static void add_body_hits(json_t *stats, const struct show *show)
{
    struct timing_score score = timing_score_of(show);
    set(stats, "body_hits_per_second", score.body_hit_count / seconds(show, show->script.length));
    timing_score_free(&score);
}

static void add_timing(json_t *stats, const struct show *show)
{
    struct timing_score score = timing_score_of(show);
    set(stats, "hits_per_second", score.hit_count / seconds(show, show->script.length));
    set(stats, "on_beat", (double)score.on_beat_count / int_max(1, score.hit_count));
    set(stats, "beats_struck", (double)score.struck_count / int_max(1, score.beats.count));
    timing_score_free(&score);
}

/* A segment that was written by hand, or that outlasts its fall, has nothing to be held to. */
static void add_error(json_t *stats, const struct show *show)
{
    double worst = -1;
    for (int i = 0; i < show->segment_count; i++) {
        const struct segment *segment = &show->segments[i];
        const struct fall *fall = show_fall_of(show, i);
        if (fall && segment->first_frame + segment->length <= fall->length)
            worst = fmax(
                worst, quantize_error(&show->scene, &show->sprites[segment->body], fall, segment));
    }
    if (worst >= 0)
        set(stats, "max_error", worst);
}

static void add_song(json_t *stats, const struct scene *scene)
{
    struct song *song = song_of(scene);
    if (song)
        set(stats, "song_frames", song_frames(song));
    song_free(song);
}

static void add_loads(json_t *stats, const struct cartridge *cartridge)
{
    double total = 0;
    int most = 0;
    for (int i = 0; i < cartridge->load_count; i++) {
        total += cartridge->loads[i];
        most = int_max(most, cartridge->loads[i]);
    }
    set(stats, "mean_load", total / cartridge->load_count / FULL_LOAD);
    set(stats, "max_load", (double)most / FULL_LOAD);
}

static void add_usage(json_t *stats, const struct production *production,
                      const struct rom_usage *usage)
{
    int frames = 0;
    for (int i = 0; i < production->count; i++)
        frames += played_frames(&production->parts[i]);
    set(stats, "bytes_per_frame", (double)usage->motion_bytes / int_max(1, frames));
    set(stats, "rom_bytes", usage->rom_bytes);
    set(stats, "rom_used", usage->used_bytes);
    set(stats, "rom_free", usage->rom_bytes - usage->used_bytes);
}

static json_t *stats_of_show(struct renderer *renderer)
{
    const struct show *show = renderer->show;
    json_t *stats = json_object();
    if (show->sections & SECTION_FALLS)
        set(stats, "falls", show->fall_count);
    if (show->sections & SECTION_SEGMENTS)
        set(stats, "segments", show->segment_count);
    if (show->sections & SECTION_SCRIPT)
        add_script(stats, renderer);
    if (show->sections & SECTION_SCRIPT)
        add_body_hits(stats, show);
    if (show->sections & SECTION_SCRIPT && show->scene.sync.source != SYNC_NONE)
        add_timing(stats, show);
    if (show->scene.has_music)
        add_song(stats, &show->scene);
    add_error(stats, show);
    return stats;
}

static double get(const json_t *stats, const char *key)
{
    return json_number_value(json_object_get(stats, key));
}

static void add_total(json_t *stats, const json_t *parts, const struct figure *figure)
{
    double total = 0, frames = 0;
    bool is_known = false;
    size_t i;
    json_t *part;
    json_array_foreach (parts, i, part) {
        const double weight = figure->total == TOTAL_MEAN ? get(part, "show_frames") : 1;
        const double value = get(part, figure->key);
        total = figure->total == TOTAL_MOST ? fmax(total, value) : total + value * weight;
        frames += weight;
        is_known = is_known || json_object_get(part, figure->key);
    }
    if (is_known && figure->total != TOTAL_NONE)
        set(stats, figure->key, figure->total == TOTAL_MEAN ? total / frames : total);
}

static json_t *stats_of_parts(struct playback *playback)
{
    json_t *parts = json_array(), *stats = json_pack("{so}", "parts", parts);
    for (int i = 0; i < playback->production->count; i++)
        json_array_append_new(parts, stats_of_show(&playback->renderers[i]));
    for (int i = 0; i < COUNT_OF(figures); i++)
        add_total(stats, parts, &figures[i]);
    return stats;
}

json_t *stats_collect(struct playback *playback, const struct cartridge *cartridge)
{
    const struct production *production = playback->production;
    json_t *stats =
        production->has_parts ? stats_of_parts(playback) : stats_of_show(playback->renderers);
    if (cartridge && cartridge->load_count)
        add_loads(stats, cartridge);
    if (cartridge)
        add_usage(stats, production, &cartridge->usage);
    return stats;
}

static void format_motion(const json_t *stats, struct buffer *text)
{
    int falls = (int)get(stats, "segments");
    buffer_format(text, "%d fall%s, %.1f s of motion, %.1f s of show, %.2f on screen", falls,
                  falls == 1 ? "" : "s", get(stats, "motion_seconds"), get(stats, "show_seconds"),
                  get(stats, "mean_on_screen"));
    if (get(stats, "body_hits_per_second") > 0)
        buffer_format(text, ", %.1f hits a second between bodies",
                      get(stats, "body_hits_per_second"));
    if (json_object_get(stats, "on_beat"))
        buffer_format(text, ", %.0f%% on the beat, %.0f%% of beats struck",
                      floor(100 * get(stats, "on_beat")), floor(100 * get(stats, "beats_struck")));
}

void stats_format_table(const json_t *stats, struct buffer *text)
{
    for (const struct figure *figure = figures; figure < figures + COUNT_OF(figures); figure++)
        if (json_object_get(stats, figure->key))
            buffer_format(text, "%-20s%8.*f  %s\n", figure->key, figure->decimals,
                          get(stats, figure->key), figure->meaning);
    size_t i;
    json_t *part;
    json_array_foreach (json_object_get(stats, "parts"), i, part) {
        buffer_format(text, "part %zu: ", i);
        format_motion(part, text);
        buffer_add_byte(text, '\n');
    }
}

void stats_format_line(const json_t *stats, struct buffer *text)
{
    format_motion(stats, text);
    if (json_object_get(stats, "max_load"))
        buffer_format(text, ", load up to %.2f", get(stats, "max_load"));
    buffer_format(text, ", %.0f of %.0f bytes\n", get(stats, "rom_used"), get(stats, "rom_bytes"));
}
