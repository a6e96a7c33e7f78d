/*
 * Each shot adds its own cycles to those of an idle update. So no update is longer than the longest
 * with one shot, plus what each of the others adds at most once it may have a follower.
 */
#include "romlink/vcs/shots/shot_costs.h"

#include "lib/base/numbers.h"
#include "romlink/vcs/shots/shot_plan.h"

/* What does not add up is small: looking for a free slot, and a ring's wrapping. */
enum { CYCLES_FOR_A_SLOT = 32 };

/* The frames for which a body may fly on unseen, in a slot that no later launch has taken. */
enum { LONGEST_EXIT = 8 };

struct shot_timer {
    struct cpu *cpu;
    const struct vcs_code *code;
    int alone, followed; /* the longest updates: of any frame, and once another shot may follow */
};

static int call(struct shot_timer *timer, const char *label, int shot)
{
    timer->cpu->a = (uint8_t)shot;
    cpu_call(timer->cpu, vcs_code_symbol(timer->code, label));
    return timer->cpu->cycles;
}

static int update(struct shot_timer *timer)
{
    const int cycles = call(timer, "pfUpdate", 0);
    timer->alone = int_max(timer->alone, cycles);
    return cycles;
}

static void time_shot(struct shot_timer *timer, const struct shot_plan *plan, int shot)
{
    call(timer, "pfInit", 0);
    call(timer, "pfAim", shot);
    update(timer);
    call(timer, "pfLaunch", shot);
    for (int age = 0; age <= plan->shots.items[shot].length + LONGEST_EXIT; age++) {
        const int cycles = update(timer);
        if (age >= plan->delays[shot])
            timer->followed = int_max(timer->followed, cycles);
    }
}

int shots_worst_update(const struct vcs_image *export, struct cpu *cpu)
{
    const struct shot_plan *plan = export->plan;
    const struct vcs_part *part = export->show->parts;
    struct shot_timer timer = {cpu, .code = &export->parts[0].code};
    call(&timer, "pfInit", 0);
    int idle = update(&timer);
    for (int frame = 0; frame < part->effects.effects.state_count; frame++)
        idle = int_min(idle, update(&timer));
    const int effects = timer.alone - idle;

    for (int shot = 0; shot < plan->shots.count; shot++)
        time_shot(&timer, plan, shot);
    /* A group that is gone may still have bodies in the slots that its follower has yet to take. */
    const bool has_stragglers =
        modules_kernel(&part->show->scene)->has_slot_ring && part->slots > plan->flights;
    const int others = plan->flights - 1 + has_stragglers;
    return timer.alone + effects + CYCLES_FOR_A_SLOT * part->slots +
           others * int_max(timer.followed - idle, 0);
}
