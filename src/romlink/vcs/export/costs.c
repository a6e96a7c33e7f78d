#include "romlink/vcs/export/costs.h"

#include <string.h>

#include "lib/base/numbers.h"
#include "romlink/vcs/export/cpu.h"

enum { PREFIX_LENGTH = sizeof "pf" - 1 };

/* Of the symbols that low, only the registers are named in capitals. */
static bool is_register(const struct symbol *symbol)
{
    const char *name = symbol->name + PREFIX_LENGTH;
    return symbol->value < TIA_REGISTERS && !strpbrk(name, "abcdefghijklmnopqrstuvwxyz");
}

static void name_registers(uint64_t written, struct buffer *text)
{
    for (const struct symbol *symbol = export_kernel.symbols; symbol->name; symbol++)
        if (is_register(symbol) && written >> symbol->value & 1)
            buffer_format(text, "%s%s", text->size ? " " : "", symbol->name + PREFIX_LENGTH);
}

static int symbol(const char *name)
{
    return kernel_symbol(&export_kernel, name);
}

struct costs costs_measure(const struct plan *plan, const struct vcs_image *export)
{
    struct costs costs = {
        .ram_bytes = symbol("pfSlots") - symbol("pfRam") + plan->slots * symbol("pfSlotSize"),
        .scratch_bytes = symbol("pfScript") - symbol("pfScratch"),
        .stack_bytes = RETURN_ADDRESS_BYTES,
    };
    struct cpu cpu = {.rom = export->bytes.data};
    cpu_call(&cpu, symbol("pfInit"));
    costs.init_cycles = cpu.cycles;

    /* A loop's second pass has bodies left over from the first. */
    int length = plan->show->script.length, update = symbol("pfUpdate"), draw = symbol("pfDraw");
    for (int frame = 0; frame <= 2 * length + MAX_FALL_FRAMES; frame++) {
        cpu_call(&cpu, update);
        costs.update_cycles = int_max(costs.update_cycles, cpu.cycles);
        if (frame > length)
            continue;
        cpu_call(&cpu, draw);
        costs.draw_lines = int_max(costs.draw_lines, cpu.cycles / CYCLES_PER_LINE - 1);
        costs.draw_return_cycle = int_max(costs.draw_return_cycle, cpu.cycles % CYCLES_PER_LINE);
    }
    name_registers(cpu.tia_written, &costs.registers);
    return costs;
}
