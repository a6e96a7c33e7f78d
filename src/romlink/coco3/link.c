/* Chooses the machine and the cartridge for a CoCo 3 show, or says why there is none. */
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "romlink/backend.h"
#include "romlink/coco3/link_map.h"
#include "romlink/coco3/media/banks.h"
#include "romlink/coco3/media/floppy.h"
#include "romlink/coco3/media/loader.h"
#include "romlink/coco3/memory/memory_layout.h"
#include "romlink/coco3/pace/pace.h"
#include "romlink/coco3/player/events.h"
#include "romlink/coco3/player/player.h"

/* What a hundred frames of a usual fall take. */
enum { PACKED_HUNDRED = 45, UNPACKED_HUNDRED = 230 };
enum { PACKED_POSE_PERCENT = 70 }; /* of a compiled pose's bytes */

struct coco3_link {
    struct program program;
    struct player player;
    struct memory_layout layout;
    int rom_bytes; /* the largest that may be used */
};

static bool check_screen(const struct coco3_link *link, struct diag *diag)
{
    const struct program *program = &link->program;
    if (program->play_span.scrolls && program->show->scene.ram_bytes == SMALL_RAM) {
        diag_error(diag, AT_SCENE("ram"), "a moving camera needs four planes, and so 512K");
        return diag_hint(diag, "remove the key, or give the camera a path of one stop");
    }
    const int most_lines = (LARGE_RAM - (ADDRESS_SPACE - RESIDENT_START)) / LINE_BYTES;
    if (program->planes.lines <= most_lines)
        return true;
    const int travel = program->play_span.most.y - program->play_span.least.y;
    diag_error(diag, AT_SCENE("pegs"), "the camera travels %d lines down, but 512K has room for %d",
               travel, travel - (program->planes.lines - most_lines));
    return diag_hint(diag, "make the map less tall, or keep the camera to a part of it");
}

static bool try_machine(struct coco3_link *link, int ram_size, struct diag *diag)
{
    layout_free(&link->layout);
    player_free(&link->player);
    if (!player_assemble(&link->player, &link->program, ram_size, diag))
        return false;
    /* A search that fills the cartridge would otherwise crowd out every compiled pose. */
    layout_fit(&link->layout, &link->program, &link->player, link->rom_bytes,
               link->rom_bytes * link->program.show->scene.pose_percent / PACKED_POSE_PERCENT);
    return true;
}

static bool is_playable(const struct coco3_link *link)
{
    return layout_fits(&link->layout, link->rom_bytes) && link->layout.pace.worst_frame < 0;
}

static bool choose_machine(struct coco3_link *link, struct diag *diag)
{
    const struct scene *scene = &link->program.show->scene;
    if (!link->program.play_span.scrolls && scene->ram_bytes != LARGE_RAM) {
        if (!try_machine(link, SMALL_RAM, diag))
            return false;
        if (is_playable(link) || scene->has_least_ram || scene->ram_bytes == SMALL_RAM)
            return true;
    }
    return try_machine(link, LARGE_RAM, diag);
}

static bool hint_at_room(const struct coco3_link *link, bool lacks_ram, struct diag *diag)
{
    const struct memory_layout *layout = &link->layout;
    const int poses = layout->routines.compiled_bytes + layout->routines.general_bytes;
    if (lacks_ram && layout->ram.size == SMALL_RAM)
        return diag_hint(
            diag,
            "set it to \"512k\"; or shrink motion (%zu bytes), the script (%zu), the poses (%d) or "
            "the player with its stacks (%d), which a busy background makes large",
            layout->motion.bytes.size, layout->script.bytes.size, poses,
            ADDRESS_SPACE - player_symbol(&link->player, "Player"));
    if (lacks_ram && link->program.play_span.scrolls)
        return diag_hint(diag,
                         "the planes take %d bytes, motion %zu, the script %zu and the poses %d: "
                         "make the map %d rows less tall, or use fewer drops",
                         layout->ram.screen_end, layout->motion.bytes.size,
                         layout->script.bytes.size, poses,
                         (int)ceil_div(layout->ram.missing, TILE_SIDE * LINE_BYTES) + 1);
    return diag_hint(
        diag,
        "motion takes %zu bytes (%d packed), the script %zu and the poses %d: use fewer drops, a "
        "shorter show, or fewer angles and colours",
        layout->motion.bytes.size, layout->packed_motion_bytes, layout->script.bytes.size, poses);
}

static bool check_room(const struct coco3_link *link, const char *rom_name, struct rom_usage *usage,
                       struct diag *diag)
{
    const struct memory_layout *layout = &link->layout;
    const int rom_excess = layout_rom_excess(layout, link->rom_bytes);
    if (layout_fits(layout, link->rom_bytes))
        return true;
    usage->rom_bytes = link->rom_bytes;
    usage->used_bytes = link->rom_bytes + rom_excess;
    /* The excess counts as segment_cost does, in the cartridge's bytes. */
    const int ram_excess = (int)ceil_div(layout->ram.missing * PACKED_HUNDRED, UNPACKED_HUNDRED);
    usage->excess_bytes = int_max(rom_excess, ram_excess);
    if (rom_excess >= ram_excess)
        diag_error(diag, AT_SCENE("rom"), "the show is %d bytes too large for a %s cartridge",
                   rom_excess, rom_name);
    else
        diag_error(diag, AT_SCENE("ram"), "the show is %d bytes too large for %dK of memory",
                   layout->ram.missing, layout->ram.size >> 10);
    return hint_at_room(link, rom_excess < ram_excess, diag);
}

static bool check_pace(const struct coco3_link *link, struct diag *diag)
{
    const struct pace *pace = &link->layout.pace;
    const int frame = pace->worst_frame;
    if (frame < 0)
        return true;
    int count = 0, newest = 0;
    for (int i = 0; i < link->program.motion.launch_count; i++) {
        const struct body_launch *launch = &link->program.motion.launches[i];
        if (launch->start <= frame && frame < launch->start + launch->length) {
            count++;
            newest = launch->entry;
        }
    }
    if (count == 0 && link->program.play_span.scrolls) {
        diag_error(diag, AT_SCENE("camera"),
                   "frame %d takes %d.%03d fields to scroll; the player cannot keep the show's "
                   "speed in steps of up to %d",
                   frame, pace->loads[frame] / 1000, pace->loads[frame] % 1000, MOST_STEPS);
        return diag_hint(diag, "use a slower camera, or a plainer background");
    }
    diag_error(
        diag, AT_INDEX(AT_KEY(AT_KEY(NULL, "script"), "entries"), newest),
        "frame %d, with this body among %d in view, takes %d.%03d fields to draw; the player "
        "cannot keep the show's speed in steps of up to %d",
        frame, count, pace->loads[frame] / 1000, pace->loads[frame] % 1000, MOST_STEPS);
    return diag_hint(
        diag,
        "lower \"max_on_screen\", or use smaller bodies, a plainer background or a slower camera");
}

static void warn_of_choices(const struct coco3_link *link, struct diag *diag)
{
    const struct program *program = &link->program;
    const struct memory_layout *layout = &link->layout;
    const int general = program->poses.used_count - layout->routines.compiled_count;
    if (!program->play_span.scrolls && layout->ram.size == LARGE_RAM &&
        program->show->scene.ram_bytes == 0)
        diag_warn(diag, AT_SCENE("ram"), "this show is too large for 128K, so it needs 512K");
    if (general > 0 && pace_drops_frames(&layout->pace, program->play_span.frames))
        diag_warn(diag, AT_SCENE("bodies"),
                  "the show drops frames, and %d of its %d poses had no room to be compiled; give "
                  "it more \"rom\" or \"ram\", or fewer angles and colours",
                  general, program->poses.used_count);
}

static void deliver(struct coco3_link *link, const struct rom_size *sizes,
                    struct cartridge *cartridge)
{
    struct memory_layout *layout = &link->layout;
    while (!layout_fits(layout, sizes->bytes))
        sizes++;
    cartridge->usage = (struct rom_usage){
        .rom_bytes = sizes->bytes,
        .used_bytes = sizes->bytes + layout_rom_excess(layout, sizes->bytes),
        .motion_bytes = layout->packed_motion_bytes + 2 * link->program.motion.step_count,
    };
    coco3_describe(&link->program, layout, cartridge);
    banks_write(&link->player.boot, &layout->packed, sizes->bytes, &cartridge->image);

    /* A loop's frames as they are once it runs; the first pass starts emptier. */
    const struct script *script = &link->program.show->script;
    const struct play_span *play_span = &link->program.play_span;
    cartridge->load_count = script->length;
    cartridge->loads = NEW_ARRAY(int, script->length);
    for (int frame = 0; frame < play_span->frames; frame++)
        if (script->loop || frame < script->length) {
            int *load = &cartridge->loads[frame % script->length];
            *load = int_max(*load, layout->pace.loads[frame]);
        }
}

static bool add_disk(const struct coco3_link *link, struct cartridge *cartridge, struct diag *diag)
{
    struct assembly loader;
    if (!loader_assemble(&link->program, &link->player.code, true, &loader, diag))
        return false;
    cartridge->disk_excess =
        floppy_write(&loader, &link->layout.ram, &link->layout.packed, &cartridge->disk);
    assembly_free(&loader);
    return true;
}

static bool link_show(const struct show *show, const struct rom_size *sizes, int size_count,
                      struct cartridge *cartridge, struct diag *diag)
{
    const struct rom_size *largest = &sizes[size_count - 1];
    struct coco3_link *link = NEW_ARRAY(struct coco3_link, 1);
    link->rom_bytes = largest->bytes;
    const bool ok = program_open(&link->program, show, diag) && check_screen(link, diag) &&
                    choose_machine(link, diag) &&
                    check_room(link, largest->name, &cartridge->usage, diag) &&
                    check_pace(link, diag) && add_disk(link, cartridge, diag);
    if (ok) {
        warn_of_choices(link, diag);
        deliver(link, sizes, cartridge);
    }
    layout_free(&link->layout);
    player_free(&link->player);
    program_close(&link->program);
    free(link);
    return ok;
}

static int segment_cost(const struct show *show, const struct segment *segment)
{
    (void)show;
    return segment->length * PACKED_HUNDRED / 100 + LAUNCH_BYTES + 2;
}

const struct backend coco3_backend = {.link = link_show, .segment_cost = segment_cost};
