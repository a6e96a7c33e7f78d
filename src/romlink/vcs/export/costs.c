#include "romlink/vcs/export/costs.h"

#include "lib/base/numbers.h"
#include "romlink/vcs/export/cpu.h"
#include "romlink/vcs/export/export_code.h"
#include "romlink/vcs/frame/frame.h"
#include "romlink/vcs/shots/shot_costs.h"
#include "romlink/vcs/shots/shot_plan.h"

enum { SYNC_LINES = 3 };

static void name_registers(uint64_t written, struct buffer *text)
{
    json_t *registers = registers_named();
    const char *name;
    json_t *address;
    json_object_foreach (registers, name, address)
        if (json_integer_value(address) < TIA_REGISTERS &&
            written >> json_integer_value(address) & 1)
            buffer_format(text, "%s%s", text->size ? " " : "", name);
    json_decref(registers);
}

static void measure_draw(const struct vcs_code *code, struct cpu *cpu, struct costs *costs)
{
    cpu_call(cpu, vcs_code_symbol(code, "pfDraw"));
    costs->draw_lines = int_max(costs->draw_lines, cpu->cycles / CYCLES_PER_LINE - 1);
    costs->draw_return_cycle = int_max(costs->draw_return_cycle, cpu->cycles % CYCLES_PER_LINE);
}

/* A loop's second pass has bodies left over from the first. */
static void play_script(const struct vcs_image *export, struct cpu *cpu, struct costs *costs)
{
    const struct vcs_code *code = &export->parts[0].code;
    const int length = export->show->parts[0].show->script.length;
    const int update = vcs_code_symbol(code, "pfUpdate");
    for (int frame = 0; frame <= 2 * length + MAX_FALL_FRAMES; frame++) {
        cpu_call(cpu, update);
        costs->update_cycles = int_max(costs->update_cycles, cpu->cycles);
        if (frame <= length)
            measure_draw(code, cpu, costs);
    }
}

/* One shot is enough to see all that pfDraw does. */
static void play_shots(const struct vcs_image *export, struct cpu *cpu, struct costs *costs)
{
    const struct vcs_code *code = &export->parts[0].code;
    cpu->a = 0;
    cpu_call(cpu, vcs_code_symbol(code, "pfLaunch"));
    for (int frame = 0; frame <= export->plan->shots.items[0].length; frame++) {
        cpu_call(cpu, vcs_code_symbol(code, "pfUpdate"));
        measure_draw(code, cpu, costs);
    }
    costs->update_cycles = shots_worst_update(export, cpu);
}

struct costs costs_measure(const struct vcs_image *export)
{
    const struct vcs_code *code = &export->parts[0].code;
    struct costs costs = {
        .ram_bytes = vcs_code_symbol(code, "pfRamEnd") - vcs_code_symbol(code, "pfScratch"),
        .scratch_bytes = vcs_code_symbol(code, "pfState") - vcs_code_symbol(code, "pfScratch"),
    };
    struct cpu cpu = {.rom = export->bytes.data};
    cpu_call(&cpu, vcs_code_symbol(code, "pfInit"));
    costs.init_cycles = cpu.cycles;
    (export->plan ? play_shots : play_script)(export, &cpu, &costs);
    const struct tv *tv = export->show->parts[0].show->scene.tv;
    costs.top_lines = frame_blank_lines(tv) - vcs_code_symbol(code, "pfLeadLines");
    costs.bottom_lines = tv->scanlines - SYNC_LINES - costs.top_lines - costs.draw_lines;
    costs.stack_bytes = cpu.stack_bytes;
    name_registers(cpu.tia_written, &costs.registers);
    return costs;
}
