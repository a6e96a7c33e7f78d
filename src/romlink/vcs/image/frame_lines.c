#include "romlink/vcs/image/frame_lines.h"

#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/show/launches.h"
#include "romlink/vcs/export/cpu.h"
#include "romlink/vcs/frame/frame.h"

enum { RESET_VECTOR = 0xFFC, VSYNC_BIT = 1 << 0, VBLANK_BIT = 1 << 1, VSYNC_LINES = 3 };
enum { LINES_PER_ROW = 2, MOST_CYCLES = 1000 * CYCLES_PER_LINE };
enum { WAIT_BYTES = 5, WAIT_LAP_CYCLES = 7, TIMER_TICK = 64 };

/* The two ways in which pfDrawField enters pfDraw. */
enum { JSR = 0x20, JSR_BYTES = 3, JUMP_TO_DRAW_BYTES = 5 };

/* From the end of blanking to the end of pfDraw's first store to WSYNC. */
enum { DRAW_START_CYCLES = 11 };

/* Only an update that runs the VSYNC itself can crowd the blank lines. A join adds work too. */
static bool may_run_late(const struct vcs_image *image)
{
    for (int i = 0; i < image->show->part_count; i++)
        if (assembly_symbol(&image->parts[i].code.assembly, "pfSyncOnce") != ASM_UNDEFINED)
            return true;
    return image->show->has_parts;
}

/* The last pass of a loop goes on until the bodies left over from the first have gone. */
static int frames_to_play(const struct show *show)
{
    int frames = show->script.length;
    for (int launch = 0; show->script.loop && launch < show->script.count; launch++)
        frames = int_max(frames, launch_end(show, launch));
    return frames;
}

static const uint8_t *next_instruction(const struct cpu *cpu)
{
    return &cpu->rom[cpu->bank * BANK_BYTES + cpu->pc % BANK_BYTES];
}

/* Most of an easy frame is a wait for the timer, so all but its last laps are only counted. */
static void skip_wait(struct cpu *cpu)
{
    static const struct {
        uint8_t code[WAIT_BYTES];
        int ticks;                                       /* that are left when it ends */
    } waits[] = {{{0xAD, 0x84, 0x02, 0xD0, 0xFB}, 1},    /* lda INTIM, bne */
                 {{0x2C, 0x84, 0x02, 0x30, 0xFB}, 128}}; /* bit INTIM, bmi */
    const uint8_t *code = next_instruction(cpu);
    for (int i = 0; i < COUNT_OF(waits); i++)
        if (*code == *waits[i].code && memcmp(code, waits[i].code, WAIT_BYTES) == 0) {
            const int lap = WAIT_LAP_CYCLES + (cpu->pc % PAGE_BYTES + WAIT_BYTES >= PAGE_BYTES);
            const int left = cpu->timer_end - waits[i].ticks * TIMER_TICK - cpu->cycles;
            cpu->cycles += int_max(left, 0) / lap * lap;
        }
}

static void run_until_write(struct cpu *cpu, uint64_t register_bit)
{
    cpu->tia_written = 0;
    do
        skip_wait(cpu);
    while (cpu_step(cpu) && !(cpu->tia_written & register_bit) && cpu->cycles < MOST_CYCLES);
}

/* The cycles of a frame at which things are due, from the start of the VSYNC's first line. */
struct frame_times {
    int blank_end, draw_end, next_frame;
};

/* The first line of pfDraw's own follows the one on which blanking must end. */
static struct frame_times times_of(const struct vcs_image *image, int part)
{
    const struct vcs_code *code = &image->parts[part].code;
    const struct scene *scene = &image->show->parts[part].show->scene;
    const int top = VSYNC_LINES + frame_blank_lines(scene->tv);
    return (struct frame_times){(top - vcs_code_symbol(code, "pfLeadLines")) * CYCLES_PER_LINE -
                                    DRAW_START_CYCLES,
                                (top + LINES_PER_ROW * scene->field.height) * CYCLES_PER_LINE +
                                    vcs_code_symbol(code, "pfDrawReturn"),
                                scene->tv->scanlines * CYCLES_PER_LINE};
}

/*
 * Plays from the end of one field to the end of the next, and tells whether the VSYNC and the field
 * began in time. Drawing always takes the same time and keeps nothing, so it is left out.
 */
static bool play_frame(struct cpu *cpu, const struct frame_times *times)
{
    run_until_write(cpu, VSYNC_BIT);
    const int line_start = cpu->cycles - cpu->cycles % CYCLES_PER_LINE;
    cpu->cycles -= line_start;
    cpu->timer_end -= line_start;
    run_until_write(cpu, VBLANK_BIT);
    const bool is_in_time = line_start <= times->next_frame && cpu->cycles <= times->blank_end;
    cpu->pc += *next_instruction(cpu) == JSR ? JSR_BYTES : JUMP_TO_DRAW_BYTES;
    cpu->cycles = times->draw_end;
    return is_in_time;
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
    if (!may_run_late(image))
        return true;
    struct cpu cpu = {.rom = image->bytes.data, .banks = (int)image->bytes.size / BANK_BYTES};
    cpu.pc = cpu.rom[RESET_VECTOR] | cpu.rom[RESET_VECTOR + 1] << 8;
    while (cpu.timer_end == 0) /* start-up writes to VSYNC too */
        cpu_step(&cpu);
    for (int part = 0; part < whole->part_count; part++) {
        const struct show *show = whole->parts[part].show;
        const struct frame_times times = times_of(image, part);
        for (int frame = 0, end = frames_to_play(show); frame < end; frame++)
            if (!play_frame(&cpu, &times)) {
                vcs_show_name_part(whole, part, diag);
                return refuse_frame(show, frame, diag);
            }
    }
    return true;
}
