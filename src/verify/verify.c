#include "verify/verify.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/numbers.h"
#include "lib/vcs/rom_mark.h"
#include "preview/render/playback.h"
#include "verify/offset.h"
#include "verify/recording.h"
#include "verify/sound_check.h"

static const struct console *const consoles[TARGET_COUNT] = {
    [TARGET_VCS] = &vcs_console,
    [TARGET_COCO3] = &coco3_console,
};

struct comparison {
    const struct verify_options *options;
    const struct console *console;
    struct recording recording;
    struct playback playback;
    struct sound_model sound;
    struct verdict *verdict;
    int most_held, held; /* in a row */
    bool emulator_failed;
};

static const struct emulator *choose_emulator(const struct console *console,
                                              const struct target *target, const char *name,
                                              struct diag *diag)
{
    const struct emulator *missing = NULL;
    for (const struct emulator *const *each = console->emulators; *each; each++) {
        if (name && strcmp(name, (*each)->name) != 0)
            continue;
        char *program = sandbox_find((*each)->name);
        bool installed = program != NULL;
        free(program);
        if (installed)
            return *each;
        missing = missing ? missing : *each;
    }
    for (const struct emulator *const *each = console->emulators; *each; each++)
        if ((!name || strcmp(name, (*each)->name) == 0) &&
            sandbox_blame_variable((*each)->name, diag))
            return NULL;
    if (missing) {
        diag_error_in(diag, "", 0, 0, "%s is %sinstalled", name ? name : "no emulator",
                      name ? "not " : "");
        diag_hint(diag, "on Debian: sudo apt-get install %s", missing->name);
    } else {
        diag_error(diag, AT_SCENE("target"), "%s cannot run target \"%s\"", name, target->name);
        diag_hint(diag, "use --emulator %s", console->emulators[0]->name);
    }
    return NULL;
}

/*
 * A loop is followed until the first pass has left the screen and the second has filled it, or with
 * parts through the first one again.
 */
static int frames_to_cover(const struct production *production)
{
    const struct show *show = production->parts;
    if (production->has_parts)
        return production->length + (production->loop ? show->script.length : 0);
    const struct script *script = &show->script;
    if (!script->loop || script->count == 0)
        return int_max(script->length, 1);
    int longest = 0;
    for (int i = 0; i < script->count; i++)
        longest = int_max(longest, show->segments[script->entries[i].segment].length);
    return script->length + script->entries[0].start + longest;
}

static bool place_screen(struct window *window, const struct scene *scene, int first_line,
                         struct diag *diag)
{
    if (first_line == USUAL_FIRST_LINE)
        return true;
    int most =
        window->first_line + window->height - scene->tv->screen_height * window->lines_per_row;
    window->screen.y = first_line - window->first_line;
    if (first_line >= window->first_line && first_line <= most)
        return true;
    diag->wrong_usage = true;
    return diag_error_in(diag, "", 0, 0,
                         "--first-line is %d; the screen is recorded whole from %d to %d",
                         first_line, window->first_line, most);
}

static void draw_expected(struct comparison *comparison, int frame)
{
    const struct window *window = &comparison->recording.window;
    const struct picture *screen = playback_frame(&comparison->playback, frame);
    for (int line = 0; line < screen->height * window->lines_per_row; line++)
        memcpy(picture_row(&comparison->verdict->expected, window->screen.y + line) +
                   window->screen.x,
               picture_row(screen, line / window->lines_per_row), (size_t)screen->width);
}

static bool describe_mismatch(const struct comparison *comparison, struct diag *diag)
{
    const struct verdict *verdict = comparison->verdict;
    const struct window *window = &verdict->window;
    const uint8_t *expected = verdict->expected.codes, *actual = verdict->actual.codes;
    int count = 0, first = 0;
    for (int i = window->width * window->height - 1; i >= 0; i--) {
        if (expected[i] != actual[i]) {
            count++;
            first = i;
        }
    }
    int line = first / window->width;
    return diag_error_in(
        diag, comparison->options->rom_name, 0, 0,
        "frame %d differs in %s, in %d pixel%s: the first, at x %d of row %d (scanline %d), "
        "is $%02X where the document has $%02X",
        verdict->frame, verdict->emulator, count, count == 1 ? "" : "s",
        first % window->width - window->screen.x,
        (int)floor_div(line - window->screen.y, window->lines_per_row), window->first_line + line,
        actual[first], expected[first]);
}

static bool same_picture(const struct picture *a, const struct picture *b)
{
    return picture_changes(a, b).height == 0;
}

/*
 * Each new picture must be the document's for its own frame. Where the comparison begins in the
 * middle of a show, a held picture is known by the document's frames just before.
 */
static bool is_held(struct comparison *comparison, int frame)
{
    const struct picture *recorded = &comparison->recording.picture;
    if (frame > comparison->options->from)
        return ++comparison->held <= comparison->most_held &&
               same_picture(recorded, &comparison->verdict->actual);

    bool found = false;
    while (!found && comparison->held < int_min(comparison->most_held, frame)) {
        draw_expected(comparison, frame - ++comparison->held);
        found = same_picture(recorded, &comparison->verdict->expected);
    }
    draw_expected(comparison, frame);
    return found;
}

static void compare_picture(struct comparison *comparison, int frame)
{
    struct verdict *verdict = comparison->verdict;
    const struct picture *recorded = &comparison->recording.picture;
    if (!verdict->actual.codes) {
        verdict->expected = picture_new(recorded->width, recorded->height);
        verdict->actual = picture_new(recorded->width, recorded->height);
    }
    draw_expected(comparison, frame);
    if (same_picture(recorded, &verdict->expected))
        comparison->held = 0;
    else if (is_held(comparison, frame))
        verdict->held++;
    else
        verdict->pictures_differ = true;
    verdict->frame = frame;
    picture_copy(&verdict->actual, recorded);
}

static bool check_frame(struct comparison *comparison, struct diag *diag)
{
    const struct verify_options *options = comparison->options;
    struct recording *recording = &comparison->recording;
    enum capture capture = recording_next(recording, diag);
    int frame = recording->frame - options->start, lines = recording->scene->tv->scanlines;
    comparison->emulator_failed = capture == CAPTURE_FAILED;
    if (comparison->emulator_failed)
        return false;
    if (capture == CAPTURE_STUCK)
        return diag_error_in(diag, options->rom_name, 0, 0,
                             "frame %d never ends in %s: the cartridge has hung or crashed", frame,
                             comparison->verdict->emulator);
    if (frame >= options->from)
        compare_picture(comparison, frame);
    if (recording->lines && recording->lines != lines)
        return diag_error_in(diag, options->rom_name, 0, 0,
                             "frame %d has %d scanlines in %s, where \"%s\" needs %d", frame,
                             recording->lines, comparison->verdict->emulator,
                             recording->scene->tv->name, lines);
    if (comparison->verdict->pictures_differ)
        return describe_mismatch(comparison, diag);
    return frame < options->from || !comparison->verdict->has_compared_sound ||
           sound_check_frame(recording, &comparison->sound, frame, options->rom_name, diag);
}

static void describe_shift(int shift, const char *unit, const char *more, const char *less,
                           struct buffer *text)
{
    if (shift)
        buffer_format(text, "%s%d %s%s %s", text->size ? " and " : "", abs(shift), unit,
                      abs(shift) == 1 ? "" : "s", shift > 0 ? more : less);
}

/* If the show is merely somewhere else in a host demo, says so in place of the mismatch. */
static void explain_offset(struct comparison *comparison, struct diag *diag)
{
    const struct verdict *verdict = comparison->verdict;
    const struct show_offset given = {verdict->window.first_line + verdict->window.screen.y,
                                      comparison->options->start};
    struct show_offset found = given;
    const enum offset_search search =
        offset_find(&comparison->recording, &comparison->playback, verdict->frame, &found);
    if (search == OFFSET_NOT_FOUND && !*diag->hint && !rom_is_marked(comparison->recording.rom))
        diag_hint(diag,
                  "verify looked for the show's start up to frame %d; if a host demo starts it "
                  "later, give --start; if not, --diff FILE.png draws both frames",
                  found.start);
    if (search != OFFSET_FOUND)
        return;
    struct buffer shifts = {0}, flags = {0};
    describe_shift(found.first_line - given.first_line, "line", "lower", "higher", &shifts);
    describe_shift(found.start - given.start, "frame", "later", "earlier", &shifts);
    if (found.first_line != given.first_line)
        buffer_format(&flags, " --first-line %d", found.first_line);
    if (found.start != given.start)
        buffer_format(&flags, " --start %d", found.start);
    diag_error_in(diag, comparison->options->rom_name, 0, 0,
                  "frame %d differs in %s: the show is there, but %s", verdict->frame,
                  verdict->emulator, buffer_text(&shifts));
    diag_hint(diag, "if a host demo puts it there, give%s", buffer_text(&flags));
    buffer_free(&shifts);
    buffer_free(&flags);
}

/* Whether, on the screen, each of the document's codes is shown as one code that no other is. */
static bool differs_in_colors_alone(const struct verdict *verdict, const struct picture *screen)
{
    const struct window *window = &verdict->window;
    int shown_as[UINT8_MAX + 1] = {0}, shown_for[UINT8_MAX + 1] = {0}; /* 1 + a code, or 0 */
    bool differs = false;
    for (int line = 0; line < screen->height * window->lines_per_row; line++)
        for (int x = window->screen.x; x < window->screen.x + screen->width; x++) {
            const int expected = picture_row(&verdict->expected, window->screen.y + line)[x];
            const int actual = picture_row(&verdict->actual, window->screen.y + line)[x];
            if (!shown_as[expected] && !shown_for[actual]) {
                shown_as[expected] = 1 + actual;
                shown_for[actual] = 1 + expected;
            }
            if (shown_as[expected] != 1 + actual)
                return false;
            differs = differs || actual != expected;
        }
    return differs;
}

/* Before the cartridge is blamed, the emulator must show that it works. */
static void explain_failure(struct comparison *comparison, struct diag *diag)
{
    struct verdict *verdict = comparison->verdict;
    if (!recording_can_be_trusted(&comparison->recording, comparison->console, diag))
        verdict->pictures_differ = false;
    if (!verdict->pictures_differ)
        return;
    if (differs_in_colors_alone(verdict, playback_frame(&comparison->playback, verdict->frame)))
        diag_hint(diag, "only the colours differ; if an earlier release made the ROM, run romlink "
                        "again, since greys and dark colours now map to truer codes");
    if (comparison->recording.emulator->searched_frames)
        explain_offset(comparison, diag);
}

static bool compare_frames(struct comparison *comparison, struct diag *diag)
{
    struct recording *recording = &comparison->recording;
    bool ok = recording_open(recording, diag);
    comparison->emulator_failed = !ok;
    for (int frame = 0; ok && frame < recording->frames; frame++) {
        diag_progress(diag, "verifying", frame, recording->frames);
        ok = check_frame(comparison, diag);
        comparison->verdict->frames += ok && frame >= recording->first_picture;
    }
    diag_progress(diag, "verifying", recording->frames, recording->frames);
    recording_close(recording);
    if (!ok && !comparison->emulator_failed)
        explain_failure(comparison, diag);
    return ok;
}

static bool check_rom(const struct scene *scene, const struct buffer *rom, const char *name,
                      struct diag *diag)
{
    if (rom->size > 0 && rom->size == consoles[scene->target->id]->disk_bytes)
        return true;
    for (const struct rom_size *known = scene->target->rom_sizes; known->name; known++)
        if (rom->size == (size_t)known->bytes)
            return true;
    diag_error_in(diag, name, 0, 0, "%zu bytes is not the size of a cartridge for target \"%s\"",
                  rom->size, scene->target->name);
    if (strncmp(buffer_text(rom), "\xFF\xFE", 2) == 0)
        return diag_hint(diag, "it was saved as UTF-16, as PowerShell's > does; use romlink -o");
    return diag_hint(diag, "give the file that romlink wrote, and then its document");
}

bool verify_production(const struct production *production, const struct buffer *rom,
                       const struct verify_options *options, struct verdict *verdict,
                       struct diag *diag)
{
    const struct scene *scene = &production->parts->scene;
    const struct console *console = consoles[scene->target->id];
    *verdict = (struct verdict){.window = console->window(scene)};

    int frames = options->frames ? options->from + options->frames : frames_to_cover(production);
    if (options->from >= frames) {
        diag->wrong_usage = true;
        diag_error_in(diag, "", 0, 0, "--from is %d, but the whole run is %d frames", options->from,
                      frames);
        return diag_hint(diag, "give --frames too, to go on further");
    }
    if (!check_rom(scene, rom, options->rom_name, diag) ||
        !place_screen(&verdict->window, scene, options->first_line, diag))
        return false;

    struct comparison comparison = {
        .options = options,
        .console = console,
        .recording = {.emulator = choose_emulator(console, scene->target, options->emulator, diag),
                      .scene = scene,
                      .rom = rom,
                      .window = verdict->window,
                      .seed = options->seed,
                      .frames = options->start + frames,
                      .first_picture = options->start + options->from},
        .verdict = verdict,
        .most_held = options->every_frame ? 0 : console->most_held,
    };
    if (!comparison.recording.emulator)
        return false;
    verdict->emulator = comparison.recording.emulator->name;
    verdict->has_compared_sound = sound_check_applies(&comparison.recording);
    comparison.sound = sound_model_open(production);
    bool ok =
        playback_open(&comparison.playback, production, diag) && compare_frames(&comparison, diag);
    playback_close(&comparison.playback);
    sound_model_close(&comparison.sound);
    return ok;
}

void verdict_free(struct verdict *verdict)
{
    picture_free(&verdict->expected);
    picture_free(&verdict->actual);
}
