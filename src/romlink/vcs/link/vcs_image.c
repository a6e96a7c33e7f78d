#include "romlink/vcs/link/vcs_image.h"

#include <string.h>

#include "lib/base/numbers.h"
#include "romlink/vcs/export/cpu.h"
#include "romlink/vcs/link/extras.h"
#include "romlink/vcs/link/overflow.h"
#include "romlink/vcs/link/signatures.h"
#include "romlink/vcs/motion/arc_stream.h"

enum { KEYS = 256, ERASED_BYTE = 0xFF, RESET_VECTOR = 0xFFC, BREAK_VECTOR = 0xFFE };
enum { CYCLES_PER_TICK = 64, SYNC_LINES = 3, LINES_PER_ROW = 2 };
enum { PAL_LINES = 312, PAL_BLANK_LINES = 48, NTSC_BLANK_LINES = 37 };

int vcs_image_blank_lines(const struct tv *tv)
{
    return tv->scanlines == PAL_LINES ? PAL_BLANK_LINES : NTSC_BLANK_LINES;
}

int vcs_image_lead_lines(const struct plan *plan)
{
    return kernel_symbol(&export_kernel, "pfLeadLines") + plan->slots;
}

/* The timer must run out on the last line of its stretch. */
static int ticks(int lines, int untimed_cycles)
{
    return (lines * CYCLES_PER_LINE - untimed_cycles) / CYCLES_PER_TICK + 1;
}

static void define_frame(const struct plan *plan, struct vcs_image *image)
{
    static const int first_hotspots[MOST_BANKS + 1] = {[2] = 0xFFF8, [4] = 0xFFF6, [8] = 0xFFF4};
    const struct tv *tv = plan->show->scene.tv;
    int blank = vcs_image_blank_lines(tv);
    int overscan = tv->scanlines - SYNC_LINES - blank - LINES_PER_ROW * tv->screen_height;
    linkage_define(&image->linkage, "pfHotspots", first_hotspots[image->room.banks]);
    linkage_define(&image->linkage, "pfOverscanTime",
                   ticks(overscan, kernel_symbol(image->kernel, "pfOverscanUntimed")));
    linkage_define(
        &image->linkage, "pfBlankTime",
        ticks(blank - vcs_image_lead_lines(plan), kernel_symbol(image->kernel, "pfBlankUntimed")));
}

static void define_length(const struct script *script, struct linkage *linkage)
{
    linkage_define(linkage, "pfLength", script->length);
    linkage_define(linkage, "pfFrameAfterEnd", script->loop ? 0 : script->length - 1);
    linkage_define(linkage, "pfEnds", !script->loop);
}

static bool gather(const struct plan *plan, int key, struct vcs_image *image, struct diag *diag)
{
    const struct scene *scene = &plan->show->scene;
    const struct flavor flavor = {image->room.banks > 1,
                                  vcs_image_is_export(image) || scene->has_sound, key};
    linkage_free(&image->linkage);
    plan_link(plan, &flavor, &image->linkage);
    if (vcs_image_is_export(image)) {
        define_length(&plan->show->script, &image->linkage);
        return true;
    }
    define_frame(plan, image);
    link_text(scene, key, &image->linkage);
    return link_audio(scene, key, &image->linkage, diag);
}

static void count_usage(struct vcs_image *image)
{
    struct rom_usage *usage = &image->usage;
    usage->used_bytes = 0;
    for (int bank = 0; bank < image->room.banks; bank++)
        usage->used_bytes +=
            image->layout.ends[bank] + (vcs_image_is_export(image) ? 0 : BANK_BYTES - BANK_END);
    usage->excess_bytes = image->layout.excess;
    if (usage->excess_bytes > 0)
        usage->used_bytes = usage->rom_bytes + usage->excess_bytes;
    usage->motion_bytes = motion_bytes(&image->linkage);
}

static void write_bytes(struct vcs_image *image)
{
    uint8_t bank[BANK_BYTES];
    int reset = kernel_symbol(image->kernel, "pfReset");
    memset(bank, ERASED_BYTE, sizeof bank);
    bank[RESET_VECTOR] = bank[BREAK_VECTOR] = (uint8_t)reset;
    bank[RESET_VECTOR + 1] = bank[BREAK_VECTOR + 1] = (uint8_t)(reset >> 8);
    image->bytes.size = 0;
    for (int i = 0; i < image->room.banks; i++)
        buffer_add(&image->bytes, bank, sizeof bank);
    kernel_link(image->kernel, &image->linkage, image->room.banks, image->bytes.data);
}

static bool link_with_key(const struct plan *plan, int key, struct vcs_image *image,
                          struct diag *diag)
{
    if (!gather(plan, key, image, diag))
        return false;
    image->room.variation = vcs_image_is_export(image) ? 0 : key;
    image->layout = layout_tables(image->kernel, &image->room, &image->linkage);
    count_usage(image);
    if (image->layout.excess > 0)
        return overflow_report(plan, image, diag);
    write_bytes(image);
    return true;
}

static const char *mistaken_type(const struct vcs_image *image)
{
    return signature_found(image->bytes.data, image->bytes.size);
}

static bool link_unmistakably(const struct plan *plan, struct vcs_image *image, struct diag *diag)
{
    if (!link_with_key(plan, 0, image, diag))
        return false;
    if (!mistaken_type(image))
        return true;
    struct diag quiet = {0};
    for (int key = 1; key < KEYS; key++)
        if (link_with_key(plan, key, image, &quiet) && !mistaken_type(image))
            return true;
    link_with_key(plan, 0, image, &quiet);
    diag_warn(diag, NULL,
              "emulators may take the cartridge for type %s, however it is laid out; "
              "--pro FILE tells Stella its true type",
              mistaken_type(image));
    return true;
}

bool vcs_image_link_cartridge(const struct plan *plan, int rom_bytes, struct vcs_image *image,
                              struct diag *diag)
{
    const struct scene *scene = &plan->show->scene;
    int variant = (rom_bytes > BANK_BYTES ? KERNEL_BANKED : 0) |
                  (scene->has_music ? KERNEL_MUSIC : 0) | (scene->has_sound ? KERNEL_SOUND : 0) |
                  (scene->has_text ? KERNEL_TEXT : 0);
    image->kernel = &cartridge_kernels[variant];
    image->room = (struct room){rom_bytes / BANK_BYTES, BANK_END, 0};
    image->usage = (struct rom_usage){.rom_bytes = rom_bytes};
    return link_unmistakably(plan, image, diag);
}

bool vcs_image_link_export(const struct plan *plan, struct vcs_image *image, struct diag *diag)
{
    int budget = plan->show->scene.max_bytes;
    image->kernel = &export_kernel;
    image->room = (struct room){1, budget ? int_min(budget, LARGEST_EXPORT) : LARGEST_EXPORT, 0};
    image->usage = (struct rom_usage){.rom_bytes = image->room.end};
    return link_unmistakably(plan, image, diag);
}

void vcs_image_free(struct vcs_image *image)
{
    linkage_free(&image->linkage);
    buffer_free(&image->bytes);
}
