#include "romlink/vcs/image/frame_lines.h"

#include "lib/base/numbers.h"
#include "lib/show/launches.h"
#include "romlink/vcs/export/cpu.h"
#include "romlink/vcs/frame/frame.h"

enum { RESET_VECTOR = 0xFFC, VSYNC_BIT = 1 << 0, VBLANK_BIT = 1 << 1, VSYNC_LINES = 3 };
enum { JSR = 0x20, JSR_BYTES = 3, MOST_CYCLES = 1000 * CYCLES_PER_LINE };

/* From the end of blanking to the end of pfDraw's first store to WSYNC. */
enum { DRAW_START_CYCLES = 11 };

static bool may_run_late(const struct vcs_show *whole)
{
    for (int i = 0; i < whole->part_count; i++)
        if (whole->parts[i].show->scene.kernel->lanes > 1)
            return true;
    return false;
}

/* The last pass of a loop goes on until the bodies left over from the first have gone. */
static int frames_to_play(const struct show *show)
{
    int frames = show->script.length;
    for (int launch = 0; show->script.loop && launch < show->script.count; launch++)
        frames = int_max(frames, launch_end(show, launch));
    return frames;
}

static void run_until_write(struct cpu *cpu, uint64_t register_bit)
{
    cpu->tia_written = 0;
    while (!(cpu->tia_written & register_bit) && cpu->cycles < MOST_CYCLES)
        if (!cpu_step(cpu))
            return;
}

/*
 * Returns the cycles from the VSYNC's first line to the end of blanking. Drawing always takes the
 * same time and keeps nothing, so it is left out.
 */
static int play_frame(struct cpu *cpu)
{
    run_until_write(cpu, VSYNC_BIT);
    const int line_start = cpu->cycles - cpu->cycles % CYCLES_PER_LINE;
    cpu->cycles -= line_start;
    cpu->timer_end -= line_start;
    run_until_write(cpu, VBLANK_BIT);
    if (cpu->rom[cpu->bank * BANK_BYTES + cpu->pc % BANK_BYTES] == JSR)
        cpu->pc += JSR_BYTES;
    return cpu->cycles;
}

/* The first line of pfDraw's own follows the one on which blanking must end. */
static int cycles_allowed(const struct vcs_image *image, int part)
{
    const int lead = vcs_code_symbol(&image->parts[part].code, "pfLeadLines");
    const int blank = frame_blank_lines(image->show->parts[part].show->scene.tv);
    return (VSYNC_LINES + blank - lead) * CYCLES_PER_LINE - DRAW_START_CYCLES;
}

static bool refuse_frame(const struct show *show, int frame, struct diag *diag)
{
    const int bodies = script_flights(show, frame, NULL, 0);
    diag_error(diag, AT_KEY(NULL, "script"),
               "frame %d, with %d bodies, takes the console more time than a frame has", frame,
               bodies);
    return diag_hint(diag, "set \"max_on_screen\" to %d and run shuffle again",
                     int_max(bodies - 1, 1));
}

bool frame_lines_check(const struct vcs_image *image, struct diag *diag)
{
    const struct vcs_show *whole = image->show;
    if (!may_run_late(whole))
        return true;
    struct cpu cpu = {.rom = image->bytes.data, .banks = (int)image->bytes.size / BANK_BYTES};
    cpu.pc = cpu.rom[RESET_VECTOR] | cpu.rom[RESET_VECTOR + 1] << 8;
    while (cpu.timer_end == 0) /* start-up writes to VSYNC too */
        cpu_step(&cpu);
    for (int part = 0; part < whole->part_count; part++) {
        const struct show *show = whole->parts[part].show;
        const int allowed = cycles_allowed(image, part);
        for (int frame = 0, end = frames_to_play(show); frame < end; frame++)
            if (play_frame(&cpu) > allowed) {
                vcs_show_name_part(whole, part, diag);
                return refuse_frame(show, frame, diag);
            }
    }
    return true;
}
