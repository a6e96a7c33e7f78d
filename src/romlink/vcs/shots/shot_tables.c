#include "romlink/vcs/shots/shot_tables.h"

#include <stdio.h>
#include <string.h>

#include "lib/base/numbers.h"
#include "romlink/vcs/shots/shot_plan.h"

typedef int shot_fact(const struct shot_plan *plan, int shot);

static const struct segment *first_drop(const struct shot_plan *plan, int shot)
{
    const struct shot *item = &plan->shots.items[shot];
    const struct segment *first = &plan->show.segments[item->members[0].segment];
    for (int i = 1; i < item->count; i++) {
        const struct segment *other = &plan->show.segments[item->members[i].segment];
        first = other->drop < first->drop ? other : first;
    }
    return first;
}

/* Of the body's centre, on its last frame. */
static int exit_x(const struct shot_plan *plan, int shot)
{
    const struct segment *segment = first_drop(plan, shot);
    const struct placement *last = &segment->frames[segment->length - 1];
    const int pivot = plan->show.sprites[segment->body].pivot_x / 100;
    return (last->x + pivot) % plan->show.scene.field.width;
}

static bool is_first_on_its_body(const struct hit *hits, int index)
{
    for (int i = 0; i < index; i++)
        if (hits[i].on_body && hits[i].other == hits[index].other)
            return false;
    return hits[index].on_body;
}

static int bodies_hit(const struct shot_plan *plan, int shot)
{
    const struct segment *segment =
        &plan->source->segments[first_drop(plan, shot) - plan->show.segments];
    int count = 0;
    for (int i = 0; i < segment->hit_count; i++)
        count += is_first_on_its_body(segment->hits, i);
    return count;
}

/* The update that launches a shot already counts down, and pfDone comes after its last frame. */
static int flight_frames(const struct shot_plan *plan, int shot)
{
    return plan->shots.items[shot].length + 1;
}

static int delay_frames(const struct shot_plan *plan, int shot)
{
    return plan->delays[shot];
}

static struct buffer *add_table(const struct module_job *job, const char *stem, const char *ending)
{
    char name[LINK_NAME_SIZE];
    snprintf(name, sizeof name, "%s%s", stem, ending);
    return linkage_bytes(job->linkage,
                         linkage_add_table(job->linkage, name, "shots", HOME_KERNEL, false));
}

static void link_bytes(const struct module_job *job, const char *name, shot_fact *fact)
{
    struct buffer *table = add_table(job, name, "");
    for (int shot = 0; shot < job->plan->shots.count; shot++)
        buffer_add_byte(table, fact(job->plan, shot) & 0xFF);
}

/* A count is a low byte, and the times that it must reach zero. */
static void link_counts(const struct module_job *job, const char *name, const char *flag,
                        shot_fact *frames)
{
    const struct shot_plan *plan = job->plan;
    bool is_long = false;
    for (int shot = 0; shot < plan->shots.count; shot++)
        is_long |= frames(plan, shot) > PAGE_BYTES;
    linkage_define(job->linkage, flag, is_long);
    link_bytes(job, name, frames);
    struct buffer *laps = is_long ? add_table(job, name, "Laps") : NULL;
    for (int shot = 0; laps && shot < plan->shots.count; shot++)
        buffer_add_byte(laps, (int)ceil_div(frames(plan, shot), PAGE_BYTES));
}

static int constant(const struct linkage *linkage, const char *name)
{
    for (int i = 0; i < linkage->constant_count; i++)
        if (strcmp(linkage->constants[i].name, name) == 0)
            return linkage->constants[i].value;
    return 0;
}

void link_shots(const struct module_job *job)
{
    const struct shot_plan *plan = job->plan;
    struct linkage *linkage = job->linkage;
    linkage_define(linkage, "pfShots", plan->shots.count);
    linkage_define(linkage, "pfFlights", plan->flights);
    linkage_define(linkage, "pfEnds", !job->scene->loop);
    /* The kernel has counted them for one shot. */
    linkage_define(linkage, "pfMostHidden", constant(linkage, "pfMostHidden") * plan->flights);
    link_bytes(job, "pfExits", exit_x);
    link_bytes(job, "pfBodyHits", bodies_hit);
    link_counts(job, "pfLengths", "pfLongShots", flight_frames);
    link_counts(job, "pfDelays", "pfLongDelays", delay_frames);
}
