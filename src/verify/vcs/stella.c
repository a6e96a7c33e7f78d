/*
 * Records the Atari 2600 in Stella, by stepping its debugger from a start-up script.
 *
 * A script cannot print. But `saveSnap` writes a PNG, and `dump` writes a file that starts with the
 * address it was given, which can carry numbers. The last word of `exec` goes into both names.
 * The files are read and removed as they appear, so a long run needs no room on the disk.
 */
#include <stdlib.h>
#include <string.h>

#include "lib/art/png_file.h"
#include "lib/base/memory.h"
#include "lib/os/clock.h"
#include "lib/os/file.h"
#include "verify/vcs/vcs.h"

/* The scanline count goes below the cartridge's address bit, the frame count above it. */
#define REPORT_ADDRESS "{$1000+(_scanEnd&$7ff)+(_fCount&7)*$2000}"
#define REPORT "dump " REPORT_ADDRESS " " REPORT_ADDRESS " 1\n"
enum { LINES_MASK = 0x7ff, CLOCK_SHIFT = 13, CLOCK_MASK = 7 };

enum {
    CYCLES_PER_SECOND = 1200000,
    COLORS = 128,
    SECAM_COLORS = 8,
    MAX_REPORT_BYTES = 1024,
    POLLS_PER_SECOND = 200,
    MOST_RESTARTS = 2,
};

static bool write_text(struct recording *recording, const char *file, const char *text,
                       struct diag *diag)
{
    return sandbox_write(&recording->sandbox, file, text, strlen(text), diag);
}

/* Red is the colour code plus 1, so that rounding down is harmless. NTSC, PAL, then SECAM. */
static bool write_palette(struct recording *recording, struct diag *diag)
{
    uint8_t palette[2 * COLORS + SECAM_COLORS][3] = {{0}};
    for (int i = 0; i < 2 * COLORS; i++)
        palette[i][0] = (uint8_t)(i % COLORS * 2 + 1);
    return sandbox_write(&recording->sandbox, "stella.pal", palette, sizeof palette, diag);
}

static bool write_script(struct recording *recording, const struct power_on *state,
                         struct diag *diag)
{
    struct buffer script = {0};
    buffer_add_text(&script, "ram 0 0\n"); /* a random TIA may start with VSYNC on */
    for (int i = 0; i < VCS_RAM_BYTES; i++)
        buffer_format(&script, "ram #%d #%d\n", VCS_RAM_START + i, state->ram[i]);
    buffer_format(&script, "a #%d\nx #%d\ny #%d\n", state->a, state->x, state->y);
    buffer_format(&script, "stepWhile {!_vSync && _cyclesLo < #%d}\nexec count.script f-1\n",
                  VCS_BOOT_SECONDS * CYCLES_PER_SECOND);
    for (int frame = 0; frame < recording->frames; frame++)
        buffer_format(&script, "exec %s.script f%d\n",
                      frame < recording->first_picture ? "count" : "snap", frame);
    buffer_add_text(&script, "exitRom\n");

    bool ok = write_text(recording, "autoexec.script", buffer_text(&script), diag) &&
              write_text(recording, "count.script", "frame\n" REPORT, diag) &&
              write_text(recording, "snap.script", "frame\nsaveSnap\n" REPORT, diag);
    buffer_free(&script);
    return ok;
}

static bool start(struct recording *recording, struct diag *diag)
{
    struct power_on state = vcs_power_on(recording);
    int noise = recording->seed != NO_SEED;
    /* The cartridge type is left for Stella to guess, as it will be for everyone who plays it. */
    char *arguments = memory_format(
        "-basedir . -userdir . -snapsavedir . -video software -audio.enabled 0 -format %s "
        "-palette user -pal.gamma 0.2666 -pal.contrast -0.0078125 -startbank %d -dev.settings 1 "
        "-dev.bankrandom 0 -dev.tv.jitter 0 -dev.colorloss 0 -dev.timemachine 0 "
        "-dev.ramrandom %d -dev.tiarandom %d -dev.tiadriven %d -dev.cpurandom %s -debug rom.bin",
        vcs_has_pal_timing(recording->scene) ? "PAL" : "NTSC", state.bank, noise, noise, noise,
        noise ? "SP" : "0");
    const struct buffer *rom = recording->rom;
    bool ok = sandbox_write(&recording->sandbox, "rom.bin", rom->data, rom->size, diag) &&
              write_palette(recording, diag) && write_script(recording, &state, diag) &&
              sandbox_launch(&recording->sandbox, arguments, diag);
    free(arguments);
    return ok;
}

/* The address in a report that is there and whole, or -1. */
static int take_report(const char *path)
{
    struct buffer text = {0};
    int address = -1;
    if (file_read(path, MAX_REPORT_BYTES, &text, &(struct diag){0}) &&
        strchr(buffer_text(&text), ':')) {
        address = (int)strtol(buffer_text(&text), NULL, 16);
        disk_remove(path);
    }
    buffer_free(&text);
    return address;
}

/* Stella ends the name with the time. Returns a path to be freed, or NULL. */
static char *find_snapshot(const struct sandbox *sandbox, int frame)
{
    char *prefix = memory_format("rom_dbg_f%d_", frame);
    char *path = disk_find_by_prefix(sandbox->folder, prefix);
    free(prefix);
    return path;
}

static bool has_snapshot(const struct sandbox *sandbox, int frame)
{
    char *path = find_snapshot(sandbox, frame);
    const bool found = path != NULL;
    free(path);
    return found;
}

/* The report of frame -1 comes before any snapshot, so it is not waited for after one. */
static int await_report(struct recording *recording, int frame)
{
    struct sandbox *sandbox = &recording->sandbox;
    char *path = memory_format("%s/rom_dbg_f%d.dump", sandbox->folder, frame);
    int address = -1;
    for (int polls = 0; polls < SANDBOX_PATIENCE_SECONDS * POLLS_PER_SECOND; polls++) {
        bool more_to_come = sandbox_is_running(sandbox) &&
                            (frame >= 0 || !has_snapshot(sandbox, recording->first_picture));
        address = take_report(path);
        if (address >= 0 || !more_to_come)
            break;
        clock_sleep(1000 / POLLS_PER_SECOND);
    }
    free(path);
    return address;
}

/* A snapshot has each pixel twice, and one row more than the window. */
static bool take_snapshot(struct recording *recording, struct diag *diag)
{
    struct picture *picture = &recording->picture;
    char *path = find_snapshot(&recording->sandbox, recording->frame);
    struct image image = {0};
    bool ok = path && image_read(path, &image, diag) && image.width == 2 * picture->width &&
              image.height == picture->height + 1;
    for (int i = 0; ok && i < picture->width * picture->height; i++)
        picture->codes[i] = image.pixels[2 * i].red & 0xfe;
    if (path)
        disk_remove(path);
    free(path);
    image_free(&image);
    if (ok)
        return true;
    diag_error_in(diag, recording->sandbox.program, 0, 0, "wrote no usable snapshot of frame %d",
                  recording->frame);
    return diag_hint(diag, "check that the disk has room, or use "
                           "--emulator mame");
}

/* Whether a Stella that gave no first report has gone on, or ended, as if all were well. */
static bool runs_without_reports(struct recording *recording)
{
    struct sandbox *sandbox = &recording->sandbox;
    if (sandbox_is_running(sandbox))
        return has_snapshot(sandbox, recording->first_picture);
    return !sandbox->process.killed_by && sandbox->process.status == 0;
}

/* In a new folder, where no snapshot of the last run can be taken for one of this. */
static bool restart(struct recording *recording, struct diag *diag)
{
    sandbox_close(&recording->sandbox);
    return sandbox_open(&recording->sandbox, recording->emulator->name, diag) &&
           start(recording, diag);
}

/* In about one run in a hundred, Stella 7's `dump` writes no file from the start to the end. */
static bool await_boot(struct recording *recording, struct diag *diag)
{
    int address;
    for (int restarts = 0; (address = await_report(recording, -1)) < 0; restarts++) {
        if (restarts == MOST_RESTARTS || !runs_without_reports(recording))
            return sandbox_blame(&recording->sandbox, diag);
        if (!restart(recording, diag))
            return false;
    }
    recording->clock = address >> CLOCK_SHIFT;
    return true;
}

static enum capture step(struct recording *recording, struct diag *diag)
{
    int address = await_report(recording, recording->frame), before = recording->clock;
    if (address < 0) {
        sandbox_blame(&recording->sandbox, diag);
        return CAPTURE_FAILED;
    }
    recording->lines = address & LINES_MASK;
    recording->clock = address >> CLOCK_SHIFT;
    bool one_frame_on = ((recording->clock - before) & CLOCK_MASK) == 1 && recording->lines > 0;
    return one_frame_on ? CAPTURE_DONE : CAPTURE_STUCK;
}

static enum capture next(struct recording *recording, struct diag *diag)
{
    if (recording->frame == 0 && !await_boot(recording, diag))
        return CAPTURE_FAILED;
    enum capture capture = step(recording, diag);
    if (capture != CAPTURE_DONE || recording->frame < recording->first_picture)
        return capture;
    return take_snapshot(recording, diag) ? CAPTURE_DONE : CAPTURE_FAILED;
}

const struct emulator vcs_stella = {"stella", start, next, .searched_frames = 300};
