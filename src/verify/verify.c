#include "verify/verify.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/numbers.h"
#include "preview/render.h"

/* Long enough for a one-byte counter to wrap, and so to restart a show that should have ended. */
enum { FRAMES_PAST_THE_END = 300 };

static const struct console *const consoles[TARGET_COUNT] = {
    [TARGET_VCS] = &vcs_console,
    [TARGET_COCO3] = &coco3_console,
};

struct trial {
    const struct verify_options *options;
    const struct emulator *emulator;
    struct recording recording;
    struct renderer renderer;
    struct verdict *verdict;
    int most_held, held; /* in a row */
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

/* A loop is followed until the first pass has left the screen and the second has filled it. */
static int frames_to_cover(const struct show *show)
{
    const struct script *script = &show->script;
    if (!script->loop || script->count == 0)
        return script->length + FRAMES_PAST_THE_END;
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

static void draw_expected(struct trial *trial, int frame)
{
    const struct window *window = &trial->recording.window;
    const struct picture *screen = render_frame(&trial->renderer, frame);
    for (int line = 0; line < screen->height * window->lines_per_row; line++)
        memcpy(picture_row(&trial->verdict->expected, window->screen.y + line) + window->screen.x,
               picture_row(screen, line / window->lines_per_row), (size_t)screen->width);
}

static bool describe_mismatch(const struct trial *trial, struct diag *diag)
{
    const struct verdict *verdict = trial->verdict;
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
        diag, trial->options->rom_name, 0, 0,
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
static bool is_held(struct trial *trial, int frame)
{
    const struct picture *recorded = &trial->recording.picture;
    if (frame > trial->options->from)
        return ++trial->held <= trial->most_held && same_picture(recorded, &trial->verdict->actual);

    bool found = false;
    while (!found && trial->held < int_min(trial->most_held, frame)) {
        draw_expected(trial, frame - ++trial->held);
        found = same_picture(recorded, &trial->verdict->expected);
    }
    draw_expected(trial, frame);
    return found;
}

static void compare_picture(struct trial *trial, int frame)
{
    struct verdict *verdict = trial->verdict;
    const struct picture *recorded = &trial->recording.picture;
    if (!verdict->actual.codes) {
        verdict->expected = picture_new(recorded->width, recorded->height);
        verdict->actual = picture_new(recorded->width, recorded->height);
    }
    draw_expected(trial, frame);
    if (same_picture(recorded, &verdict->expected))
        trial->held = 0;
    else if (is_held(trial, frame))
        verdict->held++;
    else
        verdict->pictures_differ = true;
    verdict->frame = frame;
    picture_copy(&verdict->actual, recorded);
}

static bool check_frame(struct trial *trial, struct diag *diag)
{
    const struct verify_options *options = trial->options;
    struct recording *recording = &trial->recording;
    int frame = recording->frame - options->start, lines = recording->scene->tv->scanlines;

    enum capture capture = trial->emulator->next(recording, diag);
    if (capture == CAPTURE_FAILED)
        return false;
    if (capture == CAPTURE_STUCK)
        return diag_error_in(diag, options->rom_name, 0, 0,
                             "frame %d never ends in %s: the cartridge has hung or crashed", frame,
                             trial->emulator->name);
    if (frame >= options->from)
        compare_picture(trial, frame);
    if (recording->lines && recording->lines != lines)
        return diag_error_in(
            diag, options->rom_name, 0, 0, "frame %d has %d scanlines in %s, where \"%s\" needs %d",
            frame, recording->lines, trial->emulator->name, recording->scene->tv->name, lines);
    return !trial->verdict->pictures_differ || describe_mismatch(trial, diag);
}

static bool run_trial(struct trial *trial, struct diag *diag)
{
    struct recording *recording = &trial->recording;
    bool ok = sandbox_open(&recording->sandbox, trial->emulator->name, diag) &&
              trial->emulator->start(recording, diag);
    for (; ok && recording->frame < recording->frames; recording->frame++) {
        diag_progress(diag, "verifying", recording->frame, recording->frames);
        ok = check_frame(trial, diag);
        trial->verdict->frames += ok && recording->frame >= recording->first_picture;
    }
    diag_progress(diag, "verifying", recording->frames, recording->frames);
    sandbox_close(&recording->sandbox);
    return ok;
}

static bool check_rom(const struct scene *scene, const struct buffer *rom, const char *name,
                      struct diag *diag)
{
    for (const struct rom_size *known = scene->target->rom_sizes; known->name; known++)
        if (rom->size == (size_t)known->bytes)
            return true;
    diag_error_in(diag, name, 0, 0, "%zu bytes is not the size of a cartridge for target \"%s\"",
                  rom->size, scene->target->name);
    if (strncmp(buffer_text(rom), "\xFF\xFE", 2) == 0)
        return diag_hint(diag, "it was saved as UTF-16, as PowerShell's > does; use romlink -o");
    return diag_hint(diag, "give the file that romlink wrote, and then its document");
}

bool verify_show(const struct show *show, const struct buffer *rom,
                 const struct verify_options *options, struct verdict *verdict, struct diag *diag)
{
    const struct scene *scene = &show->scene;
    const struct console *console = consoles[scene->target->id];
    *verdict = (struct verdict){.window = console->window(scene)};

    int frames = options->frames ? options->from + options->frames : frames_to_cover(show);
    if (options->from >= frames) {
        diag->wrong_usage = true;
        diag_error_in(diag, "", 0, 0, "--from is %d, but the whole run is %d frames", options->from,
                      frames);
        return diag_hint(diag, "give --frames too, to go on further");
    }
    if (!check_rom(scene, rom, options->rom_name, diag) ||
        !place_screen(&verdict->window, scene, options->first_line, diag))
        return false;

    struct trial trial = {
        .options = options,
        .emulator = choose_emulator(console, scene->target, options->emulator, diag),
        .recording = {.scene = scene,
                      .rom = rom,
                      .window = verdict->window,
                      .seed = options->seed,
                      .frames = options->start + frames,
                      .first_picture = options->start + options->from},
        .verdict = verdict,
        .most_held = options->every_frame ? 0 : console->most_held,
    };
    if (!trial.emulator)
        return false;
    verdict->emulator = trial.emulator->name;
    trial.recording.picture = picture_new(verdict->window.width, verdict->window.height);
    bool ok = renderer_open(&trial.renderer, show, diag) && run_trial(&trial, diag);
    renderer_close(&trial.renderer);
    picture_free(&trial.recording.picture);
    return ok;
}

void verdict_free(struct verdict *verdict)
{
    picture_free(&verdict->expected);
    picture_free(&verdict->actual);
}
