/* Records the CoCo 3 in MAME, on an RGB monitor, whose colours give the codes away whatever the
 * scene's "tv". record.lua is the other half. */
#include "verify/console.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/embedded.h"
#include "lib/base/memory.h"
#include "lib/coco3/floppy_size.h"
#include "verify/coco3/system.h"
#include "verify/mame.h"

enum {
    CARTRIDGE_START = 0xC000,
    PLAIN_ROM_BYTES = 16 << 10,
    /* A show must start within ten seconds, and the time that it may take to unpack. */
    LEAST_PATIENCE = 10 * 60,
    BYTES_A_FIELD = 24,
};

enum mark { MARK_FRAME, MARK_STUCK, MARK_TEXT, MARK_REFUSED };

static bool launch(struct recording *recording, const char *ram, struct diag *diag)
{
    const struct buffer *rom = recording->rom;
    const bool is_disk = rom->size == FLOPPY_BYTES;
    /* For a disk, the slot gets something that needs no ROM and starts nothing. */
    const char *slot = is_disk                       ? "-ext ide"
                       : rom->size > PLAIN_ROM_BYTES ? "-ext gmc -cart show.ccc"
                                                     : "-cart show.ccc";
    char *machine = memory_format("coco3 -rompath roms -ramsize %s %s", ram, slot);
    char *settings = memory_format(
        "local FRAMES, FIRST_PICTURE, MOST_IDLE_FIELDS, SEED = %d, %d, %d, %d\n"
        "local WIDTH, LINES, IS_DISK = %d, %d, %s\n"
        "local MARK_FRAME, MARK_STUCK, MARK_TEXT, MARK_REFUSED = %d, %d, %d, %d\n%s",
        recording->frames, recording->first_picture,
        LEAST_PATIENCE + (int)rom->size / BYTES_A_FIELD, recording->seed, recording->window.width,
        recording->window.height, is_disk ? "true" : "false", MARK_FRAME, MARK_STUCK, MARK_TEXT,
        MARK_REFUSED, embedded_text("verify/coco3/disk_basic.lua"));
    const bool ok = coco3_write_system_rom(&recording->sandbox, diag) &&
                    sandbox_write(&recording->sandbox, is_disk ? "show.dsk" : "show.ccc", rom->data,
                                  rom->size, diag) &&
                    mame_launch(&recording->sandbox, machine, settings,
                                embedded_text("verify/coco3/record.lua"), diag);
    free(machine);
    free(settings);
    return ok;
}

/* On the smaller machine, unless the scene asks for the larger. */
static bool start(struct recording *recording, struct diag *diag)
{
    return launch(recording, recording->scene->ram_bytes == 512 << 10 ? "512K" : "128K", diag);
}

static bool start_larger(struct recording *recording, struct diag *diag)
{
    const char *name = recording->sandbox.name;
    sandbox_close(&recording->sandbox);
    return sandbox_open(&recording->sandbox, name, diag) && launch(recording, "512K", diag);
}

/* Its bits are RGBRGB, high bits first. */
static uint8_t code_of(uint32_t rgb)
{
    const uint32_t high = (rgb >> 18 & 0x20) | (rgb >> 11 & 0x10) | (rgb >> 4 & 0x08);
    return (uint8_t)(high | (rgb >> 20 & 0x04) | (rgb >> 13 & 0x02) | (rgb >> 6 & 0x01));
}

static bool read_picture(struct recording *recording, struct diag *diag)
{
    const struct picture *picture = &recording->picture;
    const size_t stride = 2 * (size_t)picture->width, count = (size_t)picture->height * stride;
    uint32_t *bitmap = memory_resize(NULL, count, sizeof *bitmap);
    const bool ok = sandbox_read(&recording->sandbox, bitmap, count * sizeof *bitmap, diag);
    for (int y = 0; ok && y < picture->height; y++) {
        uint8_t *codes = picture_row(picture, y);
        for (int x = 0, width = picture->width; x < width; x++)
            codes[x] = code_of(bitmap[(size_t)y * stride + 2 * (size_t)x]);
    }
    free(bitmap);
    return ok;
}

static enum capture report_refusal(struct recording *recording, struct diag *diag)
{
    uint8_t length;
    char reason[UINT8_MAX + 1] = {0};
    if (sandbox_read(&recording->sandbox, &length, 1, diag) &&
        sandbox_read(&recording->sandbox, reason, length, diag)) {
        diag_error_in(diag, "", 0, 0, "RUN\"SHOW\" would fail on this disk: %s", reason);
        diag_hint(diag, "give the disk as romlink wrote it");
    }
    return CAPTURE_FAILED;
}

static enum capture next(struct recording *recording, struct diag *diag)
{
    uint8_t mark;
    if (!sandbox_read(&recording->sandbox, &mark, 1, diag))
        return CAPTURE_FAILED;
    /* A screen of text in place of the show is the loader asking for 512K. */
    if (mark == MARK_TEXT && recording->frame == 0 && recording->scene->ram_bytes == 0 &&
        !(start_larger(recording, diag) && sandbox_read(&recording->sandbox, &mark, 1, diag)))
        return CAPTURE_FAILED;
    if (mark == MARK_REFUSED)
        return report_refusal(recording, diag);
    if (mark != MARK_FRAME)
        return CAPTURE_STUCK;
    const bool ok = recording->frame < recording->first_picture || read_picture(recording, diag);
    return ok ? CAPTURE_DONE : CAPTURE_FAILED;
}

static struct window whole_screen(const struct scene *scene)
{
    return (struct window){.width = scene->target->screen_width,
                           .height = scene->tv->screen_height,
                           .lines_per_row = 1};
}

/* The picture is the one that card.asm describes. */
static bool make_test_card(const struct recording *recording, struct buffer *rom,
                           struct picture *expected, struct diag *diag)
{
    for (int i = 0; i < expected->width * expected->height; i++) {
        const int address = i / 2, byte = address + (address >> 8);
        expected->codes[i] = (uint8_t)(4 * ((i % 2 ? byte : byte >> 4) & 15) + 3);
    }
    (void)recording;
    uint8_t image[PLAIN_ROM_BYTES];
    if (!coco3_assemble_rom("verify/coco3/card.asm", CARTRIDGE_START, PLAIN_ROM_BYTES, image, diag))
        return false;
    buffer_add(rom, image, sizeof image);
    return true;
}

static const struct emulator coco3_mame = {.name = "mame", .start = start, .next = next};

const struct console coco3_console = {
    .emulators = (const struct emulator *const[]){&coco3_mame, NULL},
    .window = whole_screen,
    .test_card = make_test_card,
    .most_held = 2,
    .disk_bytes = FLOPPY_BYTES,
};
