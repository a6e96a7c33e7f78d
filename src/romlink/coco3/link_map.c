#include "romlink/coco3/link_map.h"

#include <ctype.h>

#include "romlink/coco3/media/banks.h"
#include "romlink/coco3/player/player.h"

/* Starts a line, which the caller ends. */
static struct buffer *add_part(struct buffer *text, const char *name, int bytes)
{
    buffer_format(text, "  %-16s %6d  ", name, bytes);
    return text;
}

static const char *board_of(int rom_bytes)
{
    return rom_bytes == BANK_BYTES       ? "not bank-switched"
           : rom_bytes == 2 * BANK_BYTES ? "flat, or in banks of 16K that $FF40 selects"
                                         : "in banks of 16K that $FF40 selects";
}

static void describe_cartridge(const struct memory_layout *layout, const struct rom_usage *usage,
                               struct buffer *text)
{
    const int packed = (int)layout->packed.size, motion = layout->packed_motion_bytes;
    buffer_format(text, "cartridge: %dK, %s\n", usage->rom_bytes >> 10, board_of(usage->rom_bytes));
    buffer_add_text(add_part(text, "packed motion", motion), "as arcs\n");
    buffer_add_text(add_part(text, "packed rest", packed - motion), "all else that is in memory\n");
    buffer_add_text(add_part(text, "loading", usage->used_bytes - packed),
                    "the loader, and the header and the hidden end of each bank\n");
    buffer_format(text, "  %-16s %6d\n", "free", usage->rom_bytes - usage->used_bytes);
}

static void describe_poses(const struct program *program, const struct routines *routines,
                           struct buffer *text)
{
    const int general = program->poses.used_count - routines->compiled_count;
    buffer_format(add_part(text, "compiled poses", routines->compiled_bytes), "%d of %d%s\n",
                  routines->compiled_count, program->poses.used_count,
                  program->motion.saves ? ", which save the background" : "");
    if (routines->unmasked_count > 0)
        buffer_format(text, "%27s%d of them also without masks, for where nothing is near\n", "",
                      routines->unmasked_count);
    if (general > 0)
        buffer_format(add_part(text, "general poses", routines->general_bytes),
                      "the %d least used are drawn by the general routine\n", general);
}

static void describe_contents(const struct program *program, const struct memory_layout *layout,
                              struct buffer *text)
{
    const struct player *player = layout->player;
    buffer_format(add_part(text, "player", (int)player->code.bytes.size), "%s, %s\n",
                  program->play_span.scrolls ? "scrolling" : "still",
                  program->show->scene.has_sound ? "with sound" : "silent");
    buffer_format(add_part(text, "tables",
                           player_symbol(player, "BufferA") - player_symbol(player, "Colors")),
                  "%d colours, a map of %d by %d tiles\n", program->scenery.color_count,
                  program->scenery.columns, program->scenery.rows);
    buffer_format(add_part(text, "tiles", layout->routines.tile_bytes), "%d tiles%s\n",
                  program->scenery.tile_count, program->scenery.is_opaque ? ", painted whole" : "");
    describe_poses(program, &layout->routines, text);
    buffer_format(add_part(text, "motion", (int)layout->motion.bytes.size), "%d frames\n",
                  program->motion.frame_count);
    buffer_format(add_part(text, "script", (int)layout->script.bytes.size), "%d launches\n",
                  program->motion.launch_count);
}

static void describe_memory(const struct program *program, const struct memory_layout *layout,
                            struct buffer *text)
{
    const struct ram *ram = &layout->ram;
    const struct planes *planes = &program->planes;
    buffer_format(text, "memory: %dK, %d bytes free\n", ram->size >> 10, ram_free_bytes(ram));
    describe_contents(program, layout, text);
    buffer_format(text, "  blocks $%02X-$%02X   %d planes%s\n", ram->first_block,
                  ram->first_block + (ram->screen_end - 1) / BLOCK_BYTES, planes->count,
                  planes->columns < LINE_BYTES ? "; code and data in the ends of their lines" : "");
    buffer_format(text, "  blocks $%02X-$%02X   code and data\n",
                  ram->first_block + ram->screen_end / BLOCK_BYTES,
                  ram->first_block + ram->player_start / BLOCK_BYTES);
    buffer_format(text, "  $%04X-$FEFF      the player, its tables and its stacks\n",
                  player_symbol(layout->player, "Player"));
}

static void describe_pace(const struct program *program, const struct pace *pace,
                          struct buffer *text)
{
    int worst = 0, shown = 0;
    for (int frame = 0; frame < program->play_span.frames; frame++) {
        worst = pace->loads[frame] > pace->loads[worst] ? frame : worst;
        shown += pace->shown[frame];
    }
    buffer_format(text, "time: %d of %d frames get a picture; up to %d bodies in view\n", shown,
                  program->play_span.frames, program->visibility.most_at_once);
    buffer_format(text, "  the busiest, frame %d, takes %d.%03d fields\n", worst,
                  pace->loads[worst] / 1000, pace->loads[worst] % 1000);
}

static bool has_lower_case(const char *name)
{
    while (*name && !islower((unsigned char)*name))
        name++;
    return *name;
}

void coco3_describe(const struct program *program, const struct memory_layout *layout,
                    struct cartridge *cartridge)
{
    describe_cartridge(layout, &cartridge->usage, &cartridge->map);
    describe_memory(program, layout, &cartridge->map);
    describe_pace(program, &layout->pace, &cartridge->map);

    const char *name;
    json_t *value;
    json_object_foreach (layout->player->code.symbols, name, value) {
        if (has_lower_case(name)) /* the others are constants */
            buffer_format(&cartridge->symbols, "%s EQU $%04X\n", name,
                          (int)json_integer_value(value));
    }
}
