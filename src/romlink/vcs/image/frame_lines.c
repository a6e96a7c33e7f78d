#include "romlink/vcs/image/frame_lines.h"

#include "lib/base/numbers.h"
#include "lib/doc/launches.h"
#include "romlink/vcs/export/cpu.h"

enum { RESET_VECTOR = 0xFFC, VSYNC_BIT = 1 << 0, VSYNC_LINES = 4, MOST_LINES = 1000 };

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

/* Runs from the start of one VSYNC to that of the next, and returns the lines between. */
static int play_frame(struct cpu *cpu)
{
    const int line_start = cpu->cycles - cpu->cycles % CYCLES_PER_LINE;
    cpu->cycles -= line_start;
    cpu->timer_end -= line_start;
    do
        cpu->tia_written = 0;
    while (cpu_step(cpu) && cpu->cycles < MOST_LINES * CYCLES_PER_LINE &&
           !(cpu->tia_written & VSYNC_BIT && cpu->cycles > VSYNC_LINES * CYCLES_PER_LINE));
    return cpu->cycles / CYCLES_PER_LINE;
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
    play_frame(&cpu);
    for (int part = 0; part < whole->part_count; part++) {
        const struct show *show = whole->parts[part].show;
        for (int frame = 0, end = frames_to_play(show); frame < end; frame++)
            if (play_frame(&cpu) != show->scene.tv->scanlines) {
                vcs_show_name_part(whole, part, diag);
                return refuse_frame(show, frame, diag);
            }
    }
    return true;
}
