/* preview: a picture, an animation, the sound or the statistics of a scene or a document. */
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/cli/cli.h"
#include "lib/doc/doc.h"
#include "lib/json/pretty.h"
#include "lib/os/file.h"
#include "pegfall/pipeline.h"
#include "preview/media/gif.h"
#include "preview/media/video.h"
#include "preview/media/wav.h"
#include "preview/stats.h"
#include "preview/views/view.h"
#include "romlink/romlink.h"

enum { MAX_FRAME = 4 * MAX_SHOW_FRAMES, MAX_SCALE = 16, UNSET = -1 };
enum {
    ALL_SECTIONS =
        SECTION_FALLS | SECTION_SPRITES | SECTION_SEGMENTS | SECTION_SEPARATION | SECTION_SCRIPT
};

/* FORMAT_BEST is a GIF of a document that has a script, and a PNG of any other. */
enum format {
    FORMAT_NONE,
    FORMAT_BEST,
    FORMAT_PNG,
    FORMAT_GIF,
    FORMAT_WAV,
    FORMAT_MP4,
    FORMAT_WEBM
};

static const char *const extensions[] = {
    [FORMAT_PNG] = ".png", [FORMAT_GIF] = ".gif",   [FORMAT_WAV] = ".wav",
    [FORMAT_MP4] = ".mp4", [FORMAT_WEBM] = ".webm",
};

static struct request {
    const char *view;
    struct clip clip;
    int part;
    bool seamless, stats, json;
    enum format format;
} request = {.clip.from = UNSET, .part = ALL_PARTS};

static const struct cli_option own_options[] = {
    {"view", "VIEW", "draw a PNG: frame, sheet, paths, sprites, matrix or timeline",
     .text = &request.view, .choices = view_names},
    {"from", "N", "start at frame N, counted from power-on", .number = &request.clip.from,
     .most = MAX_FRAME},
    {"frames", "N", "take N frames of the show (default: one pass)", .number = &request.clip.frames,
     .least = 1, .most = MAX_FRAME},
    {"scale", "N", "draw a console pixel N pixels wide", .number = &request.clip.scale, .least = 1,
     .most = MAX_SCALE},
    {"part", "N", "show part N alone, counted from 0", .number = &request.part,
     .most = MAX_PARTS - 1},
    {"seamless", NULL, "count from the loop's second pass, which starts on a full screen",
     .flag = &request.seamless},
    {"stats", NULL, "print the show's figures", .flag = &request.stats},
    {"json", NULL, "print them as one JSON object", .flag = &request.json},
    {0},
};

static const struct cli_spec spec = {
    .name = "preview",
    .usage = "[-o FILE.{gif,mp4,webm,wav} | [--view VIEW] -o FILE.png] [--stats [--json]] "
             "[OPTION]... [FILE]",
    .summary =
        "Show a scene, or a document from any stage, as a GIF, a video, sound, a PNG or figures.",
    .shared_options = CLI_FILTER | CLI_JOBS,
    .options = own_options,
    .most_operands = 1,
};

static const char *extension_of(const char *path)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    return dot && !strchr(dot, '/') ? dot : "";
}

static enum format format_named(const char *extension)
{
    for (int format = FORMAT_PNG; format < COUNT_OF(extensions); format++)
        if (strcasecmp(extension, extensions[format]) == 0)
            return (enum format)format;
    return FORMAT_NONE;
}

static bool is_video(enum format format)
{
    return format == FORMAT_MP4 || format == FORMAT_WEBM;
}

static bool plays_the_show(enum format format)
{
    return format == FORMAT_GIF || format == FORMAT_WAV || is_video(format);
}

/* Sets request.format. With --stats, an -o that names no format takes the figures. */
static int choose_format(const struct cli_args *args)
{
    const char *extension = extension_of(args->output);
    request.stats |= request.json;
    const enum format named = format_named(extension);
    if (plays_the_show(named) && request.view)
        return cli_usage_error(args, "--view draws a PNG, but the output is \"%s\"", args->output);
    else if (named != FORMAT_NONE)
        request.format = named;
    else if (request.stats && request.view)
        return cli_usage_error(args, "--view together with --stats needs -o FILE.png");
    else if (request.stats)
        request.format = FORMAT_NONE;
    else if (*extension)
        return cli_usage_error(args, "-o takes a .gif, .mp4, .webm, .wav or .png file, not \"%s\"",
                               args->output);
    else if (!args->output && disk_is_terminal(STREAM_OUTPUT))
        return cli_usage_error(args, "give -o FILE.gif, -o FILE.png or --stats");
    else
        request.format = request.view ? FORMAT_PNG : FORMAT_BEST;
    return STATUS_OK;
}

static unsigned needed_sections(void)
{
    if (plays_the_show(request.format))
        return SECTION_SCRIPT;
    return request.view ? view_named(request.view)->needs : 0;
}

/* A scene is taken as far as the request needs, which without a view is all the way. */
static bool build_scene(json_t *doc, int jobs, struct diag *diag)
{
    enum section goal =
        request.view && !request.stats ? view_named(request.view)->needs : SECTION_SCRIPT;
    return pipeline_run(&(struct pipeline){.goal = goal, .jobs = jobs}, doc, diag);
}

/* A show that does not link can still be looked at, and that is often how to find out why. */
static const struct cartridge *try_link(const struct production *production,
                                        struct cartridge *cartridge, struct diag *diag)
{
    bool has_use =
        request.stats || (request.view && view_named(request.view)->draw == view_timeline);
    if (!has_use || !(production->sections & SECTION_SCRIPT))
        return NULL;
    struct diag failure = *diag;
    if (cartridge_link_production(production, cartridge, &failure))
        return cartridge;
    diag_warn(diag, NULL, "the show does not link: %s%s%s", failure.message,
              *failure.hint ? "; " : "", failure.hint);
    return NULL;
}

static int first_frame(struct playback *playback, bool is_chosen_still)
{
    struct renderer *renderer = playback->renderers;
    const struct script *script = &renderer->show->script;
    if (!(renderer->show->sections & SECTION_SCRIPT))
        return 0;
    int passes =
        request.seamless ? (int)ceil_div(show_settled_frame(renderer->show), script->length) : 0;
    if (request.clip.from == UNSET && is_chosen_still && playback->production->has_parts)
        return script->length / 2;
    if (request.clip.from == UNSET)
        return is_chosen_still ? show_fullest_frame(renderer) : passes * script->length;
    return passes * script->length + request.clip.from;
}

static bool encode_still(const struct view_input *input, struct buffer *png, struct diag *diag)
{
    const unsigned sections = input->playback->production->sections;
    struct drawing drawing =
        view_draw(request.view ? view_named(request.view) : view_of_sections(sections), *input);
    const bool ok = drawing_to_png(&drawing, png, diag);
    drawing_free(&drawing);
    return ok;
}

static bool encode(enum format format, const struct view_input *input, int jobs,
                   struct buffer *file, struct diag *diag)
{
    if (format == FORMAT_GIF)
        return gif_encode(input->playback, input->clip, jobs, file, diag);
    if (format == FORMAT_WAV)
        return wav_encode(input->playback->production, input->clip, file, diag);
    if (is_video(format))
        return video_encode(input->playback, input->clip,
                            format == FORMAT_MP4 ? VIDEO_MP4 : VIDEO_WEBM, jobs, file, diag);
    return encode_still(input, file, diag);
}

static bool write_media(struct view_input input, const struct cli_args *args, struct diag *diag)
{
    enum format format = request.format;
    if (format == FORMAT_BEST)
        format = input.playback->production->sections & SECTION_SCRIPT ? FORMAT_GIF : FORMAT_PNG;
    input.clip.from = first_frame(input.playback, format == FORMAT_PNG && !request.view);
    struct buffer file = {0};
    bool ok = encode(format, &input, args->jobs, &file, diag);
    ok = ok && file_write_binary(args->output, file.data, file.size, diag);
    buffer_free(&file);
    return ok;
}

static bool write_stats(const struct view_input *input, const char *path, struct diag *diag)
{
    json_t *stats = stats_collect(input->playback, input->cartridge);
    struct buffer table = {0};
    if (request.json)
        pretty_print(stats, &table);
    else
        stats_format_table(stats, &table);
    if (json_object_size(stats) == 0)
        diag_warn(diag, NULL, "the document has no figures yet; run simulate first");
    bool ok = file_write(path, table.data, table.size, diag);
    buffer_free(&table);
    json_decref(stats);
    return ok;
}

static bool present(const struct production *production, const struct cli_args *args,
                    struct diag *diag)
{
    struct playback playback;
    struct cartridge cartridge = {0};
    struct view_input input = {&playback, NULL, try_link(production, &cartridge, diag),
                               request.clip};
    bool draws = request.format != FORMAT_NONE;
    bool ok = playback_open(&playback, production, diag) &&
              (!draws || write_media(input, args, diag)) &&
              (!request.stats || write_stats(&input, draws ? NULL : args->output, diag));
    playback_close(&playback);
    cartridge_free(&cartridge);
    return ok;
}

int main(int argc, char **argv)
{
    struct cli_args args;
    int status;
    if (!cli_start(&spec, argc, argv, &args, &status) || (status = choose_format(&args)))
        return status;

    struct diag *diag = &args.diag;
    if (is_video(request.format) && !video_check_encoder(diag))
        return cli_finish(diag, false);

    struct production production = {0};
    struct doc_source source = {args.input, STAGE_ROMLINK, .settings = &args.settings};
    json_t *doc = pipeline_take_part(doc_read(&source, diag), request.part, args.jobs, diag);
    bool ok = doc && (!diag->input_is_scene || build_scene(doc, args.jobs, diag)) &&
              production_open(&production, doc, needed_sections(), ALL_SECTIONS, diag) &&
              present(&production, &args, diag);
    production_close(&production);
    json_decref(doc);
    return cli_finish(diag, ok);
}
