/* Records the Atari 2600 in MAME; record.lua is the other half. */
#include "verify/mame.h"

#include "lib/base/embedded.h"
#include "verify/vcs/vcs.h"

enum {
    ROW_CELLS = 228, /* colour clocks */
    FIRST_CELL = 34, /* of the picture, in MAME's bitmap */
    ROWS_AT_ONCE = 64,
    MOST_IDLE_FIELDS = VCS_BOOT_SECONDS * 60,
};

static void format_settings(const struct recording *recording, struct buffer *lua)
{
    struct power_on state = vcs_power_on(recording);
    buffer_format(lua, "local FRAMES, FIRST_PICTURE, MOST_IDLE_FIELDS = %d, %d, %d\n",
                  recording->frames, recording->first_picture, MOST_IDLE_FIELDS);
    buffer_format(lua, "local LINES, FIRST_LINE, HEIGHT, ROW_CELLS = %d, %d, %d, %d\n",
                  recording->scene->tv->scanlines, recording->window.first_line,
                  recording->window.height, ROW_CELLS);
    buffer_format(lua, "local BANK, REGISTERS = %d, {A = %d, X = %d, Y = %d}\n", state.bank,
                  state.a, state.x, state.y);
    buffer_format(lua, "local RAM_START, RAM = %d, {", VCS_RAM_START);
    for (int i = 0; i < VCS_RAM_BYTES; i++)
        buffer_format(lua, "%d,", state.ram[i]);
    buffer_add_text(lua, "}");
}

static bool start(struct recording *recording, struct diag *diag)
{
    const char *machine =
        vcs_has_pal_timing(recording->scene) ? "a2600p -cart rom.bin" : "a2600 -cart rom.bin";
    const struct buffer *rom = recording->rom;
    struct buffer settings = {0};
    format_settings(recording, &settings);
    bool ok = sandbox_write(&recording->sandbox, "rom.bin", rom->data, rom->size, diag) &&
              mame_launch(&recording->sandbox, machine, buffer_text(&settings),
                          embedded_text("verify/vcs/record.lua"), diag);
    buffer_free(&settings);
    return ok;
}

static bool read_picture(struct recording *recording, struct diag *diag)
{
    const int width = recording->picture.width, height = recording->picture.height;
    uint16_t cells[ROWS_AT_ONCE][ROW_CELLS];
    for (int y = 0; y < height; y++) {
        size_t rows = (size_t)(height - y < ROWS_AT_ONCE ? height - y : ROWS_AT_ONCE);
        if (y % ROWS_AT_ONCE == 0 &&
            !sandbox_read(&recording->sandbox, cells, rows * sizeof cells[0], diag))
            return false;
        uint8_t *codes = picture_row(&recording->picture, y);
        for (int x = 0; x < width; x++)
            codes[x] = (uint8_t)(2 * cells[y % ROWS_AT_ONCE][FIRST_CELL + x]);
    }
    return true;
}

static bool read_sound(struct recording *recording, struct diag *diag)
{
    struct {
        uint8_t audc[TIA_CHANNELS], audf[TIA_CHANNELS], audv[TIA_CHANNELS];
    } written;
    if (!sandbox_read(&recording->sandbox, &written, sizeof written, diag))
        return false;
    for (int i = 0; i < TIA_CHANNELS; i++) /* the TIA ignores the high bits */
        recording->sound.channels[i] = (struct tia_channel){
            written.audc[i] & 0x0F, written.audf[i] & 0x1F, written.audv[i] & 0x0F};
    return true;
}

static enum capture next(struct recording *recording, struct diag *diag)
{
    uint16_t lines;
    if (!sandbox_read(&recording->sandbox, &lines, sizeof lines, diag))
        return CAPTURE_FAILED;
    if (lines == 0)
        return CAPTURE_STUCK;
    recording->lines = lines;
    bool ok = recording->frame < recording->first_picture ||
              (read_sound(recording, diag) && read_picture(recording, diag));
    return ok ? CAPTURE_DONE : CAPTURE_FAILED;
}

const struct emulator vcs_mame = {"mame", start, next, .searched_frames = 3000,
                                  .records_sound = true};
