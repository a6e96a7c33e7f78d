#include "verify/vcs/vcs.h"

/*
 * Lines count from the one that turns VSYNC off. The window is all that Stella shows, less its
 * last row, which the debugger paints grey.
 */
static const struct timing {
    int window_line, window_height, screen_line;
} pal_timing = {32, 273, 48}, ntsc_timing = {23, 227, 37};

static struct window window_of(const struct scene *scene)
{
    const struct timing *timing = vcs_has_pal_timing(scene) ? &pal_timing : &ntsc_timing;
    return (struct window){
        .width = scene->target->screen_width,
        .height = timing->window_height,
        .screen = {0, timing->screen_line - timing->window_line},
        .lines_per_row = 2,
        .first_line = timing->window_line,
    };
}

/* Every two lines have the next background colour, and PF1 makes two white bars. */
static bool make_test_card(const struct recording *recording, struct buffer *rom,
                           struct picture *expected, struct diag *diag)
{
    enum { BAR_X = 16, BAR_WIDTH = 4, WHITE = 0x0E, START_PAGE = 0xF0 };
    const uint8_t pairs = (uint8_t)((recording->scene->tv->scanlines - 4) / 2);
    /* clang-format off */
    const uint8_t code[] = {
        0xA9, 0, 0xA2, 0x2C,                /*       lda #0, ldx #$2C */
        0x95, 0, 0xCA, 0x10, 0xFB,          /* Clear sta 0,x, dex, bpl Clear */
        0xA9, WHITE, 0x85, 0x08,            /*       lda #WHITE, sta COLUPF */
        0xA9, 0x80, 0x85, 0x0E,             /*       lda #$80, sta PF1 */
        0xA9, 2, 0x85, 2, 0x85, 0,          /* Frame lda #2, sta WSYNC, sta VSYNC */
        0x85, 2, 0x85, 2, 0x85, 2,          /*       sta WSYNC, three times */
        0xA2, 0, 0x86, 0, 0xA0, pairs,      /*       ldx #0, stx VSYNC, ldy #pairs */
        0x86, 0x09, 0xE8, 0xE8,             /* Pair  stx COLUBK, inx, inx */
        0x85, 2, 0x85, 2, 0x88, 0xD0, 0xF5, /*       sta WSYNC, twice, dey, bne Pair */
        0x4C, 0x11, START_PAGE,             /*       jmp Frame */
    };
    /* clang-format on */
    (void)diag;
    buffer_add(rom, code, sizeof code);
    while (rom->size < VCS_BANK_BYTES) /* and so both vectors */
        buffer_add_byte(rom, rom->size % 2 ? START_PAGE : 0);

    for (int y = 0; y < expected->height; y++)
        picture_fill(expected, (struct rect){0, y, expected->width, 1},
                     (recording->window.first_line + y) & 0xFE);
    for (int x = BAR_X; x < expected->width; x += expected->width / 2)
        picture_fill(expected, (struct rect){x, 0, BAR_WIDTH, expected->height}, WHITE);
    return true;
}

const struct console vcs_console = {
    .emulators = (const struct emulator *const[]){&vcs_mame, &vcs_stella, NULL},
    .window = window_of,
    .test_card = make_test_card,
};
