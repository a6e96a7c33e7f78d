/* The simulate stage: every drop of a document, on all cores. */
#include <stdlib.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/doc/doc.h"
#include "lib/os/pool.h"
#include "lib/show/fall_exit.h"
#include "simulate/explain.h"

enum { DROPS_WORTH_A_FORK = 100 };

struct falls_job {
    const struct scene *scene;
    struct simulator *simulator;
    bool keeps_stuck;
    json_t *falls; /* null for each that is still to come */
    struct diag *diag;
    int poses; /* of the falls so far */
    bool failed;
};

/* A worker sends a group_result, and for each fall this, its poses and its hits. */
struct fall_header {
    struct fall fall;
    double first_drift, last_drift;
};

/* Poses and hits are padded to keep the next header aligned. */
static size_t padded(size_t size)
{
    return (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
}

static void send(struct buffer *out, const void *bytes, size_t size)
{
    buffer_add(out, bytes, size);
    while (out->size < padded(out->size))
        buffer_add_byte(out, 0);
}

struct group_result simulator_run_listed(struct simulator *simulator, const struct scene *scene,
                                         const int *members, int count, struct fall *falls,
                                         struct fall_report *reports)
{
    struct drop drops[MAX_GROUP] = {0};
    struct group_result result = {.drop = 0, .other = NO_DROP};
    for (int i = 0; i < count; i++)
        drops[i] = scene->drops[members[i]];
    if (drops[0].group == NO_GROUP)
        result.outcome = simulator_run(simulator, drops, MAX_FALL_FRAMES, falls, reports);
    else
        result = simulator_run_group(simulator, drops, count, MAX_FALL_FRAMES, falls, reports);
    for (int i = 0; i < count; i++) {
        falls[i].drop = members[i];
        for (struct hit *hit = falls[i].hits; hit < falls[i].hits + falls[i].hit_count; hit++)
            hit->other = hit->on_body ? members[hit->other] : 0;
    }
    result.drop = result.drop == NO_DROP ? NO_DROP : members[result.drop];
    result.other = result.other == NO_DROP ? NO_DROP : members[result.other];
    return result;
}

/* The task of a group's first drop does the whole group, and those of the others nothing. */
static void run_drop(void *context, int index, struct buffer *out)
{
    const struct falls_job *job = context;
    int members[MAX_GROUP];
    struct fall falls[MAX_GROUP];
    struct fall_report reports[MAX_GROUP];
    const int count = scene_group_of(job->scene, index, members);
    if (members[0] != index)
        return;
    const struct group_result result =
        simulator_run_listed(job->simulator, job->scene, members, count, falls, reports);
    send(out, &result, sizeof result);
    for (int i = 0; i < count; i++) {
        const struct fall_header header = {falls[i], reports[i].first_drift, reports[i].last_drift};
        send(out, &header, sizeof header);
        send(out, falls[i].path, (size_t)falls[i].length * sizeof *falls[i].path);
        send(out, falls[i].hits, (size_t)falls[i].hit_count * sizeof *falls[i].hits);
        fall_free(&falls[i]);
    }
}

/* The fall borrows from the bytes. Returns those after it. */
static const char *receive(const char *bytes, struct fall_header *header)
{
    struct fall *fall = &header->fall;
    *header = *(const struct fall_header *)bytes;
    fall->path = (struct pose *)(bytes += padded(sizeof *header));
    fall->hits = (struct hit *)(bytes += padded((size_t)fall->length * sizeof *fall->path));
    return bytes + padded((size_t)fall->hit_count * sizeof *fall->hits);
}

static bool report_failure(const struct falls_job *job, const struct group_result *result,
                           const struct fall *fall)
{
    if (!job->keeps_stuck)
        return explain_failure(job->scene, result, fall, job->diag);
    struct diag why = *job->diag;
    explain_failure(job->scene, result, fall, &why);
    diag_warn(job->diag, AT_INDEX(AT_SCENE("drops"), fall->drop), "%s; %s", why.message, why.hint);
    return true;
}

static bool take_fall(struct falls_job *job, const struct fall_header *header)
{
    const struct fall *fall = &header->fall;
    const struct place *at = AT_INDEX(AT_SCENE("drops"), fall->drop);
    if ((job->poses += fall->length) > MAX_POSES) {
        diag_error(job->diag, at, "the falls up to here last %d frames in all, but the limit is %d",
                   job->poses, MAX_POSES);
        return diag_hint(job->diag, "remove the drops from here on, or start them lower");
    }
    if (header->last_drift != 0 && job->scene->engine == ENGINE_FIXED)
        diag_warn(job->diag, at,
                  "drift from doubles: %.2g pixels at the first hit, %.2g at the end",
                  header->first_drift, header->last_drift);
    const struct drop *drop = &job->scene->drops[fall->drop];
    if (!job->keeps_stuck && !fall_takes_exit(fall, drop, &job->scene->field))
        diag_warn(job->diag, AT_KEY(at, "exit"),
                  "the body does not leave between %g and %g; search --mend moves the drop",
                  drop->exit[0], drop->exit[1]);
    json_array_set_new(job->falls, (size_t)fall->drop, fall_to_json(fall));
    return true;
}

static bool collect_falls(void *context, int index, const void *bytes, size_t size)
{
    struct falls_job *job = context;
    const struct group_result *result = bytes;
    (void)index;
    for (size_t at = padded(sizeof *result); at < size && !job->failed;) {
        struct fall_header header;
        at = (size_t)(receive((const char *)bytes + at, &header) - (const char *)bytes);
        const bool is_stuck = result->outcome != OUTCOME_LEFT && header.fall.drop == result->drop;
        job->failed =
            (is_stuck && !report_failure(job, result, &header.fall)) || !take_fall(job, &header);
    }
    return !job->failed;
}

static bool add_falls(json_t *doc, int jobs, bool keeps_stuck, struct diag *diag)
{
    struct scene scene;
    scene_read(json_object_get(doc, "scene"), &scene);
    struct falls_job job = {.scene = &scene,
                            .simulator = simulator_new(&scene, diag),
                            .keeps_stuck = keeps_stuck,
                            .falls = json_array(),
                            .diag = diag};
    for (int i = 0; i < scene.drop_count; i++)
        json_array_append_new(job.falls, json_null());
    const struct pool_work work = {.count = scene.drop_count,
                                   .jobs = scene.drop_count < DROPS_WORTH_A_FORK ? 1 : jobs,
                                   .context = &job,
                                   .run = run_drop,
                                   .collect = collect_falls};
    const bool ok = job.simulator && pool_run(&work, diag) && !job.failed;
    simulator_free(job.simulator);
    scene_free(&scene);
    if (ok)
        doc_set_section(doc, SECTION_FALLS, json_incref(job.falls));
    json_decref(job.falls);
    return ok;
}

bool simulate_add_falls(json_t *doc, int jobs, struct diag *diag)
{
    return add_falls(doc, jobs, false, diag);
}

bool simulate_add_stuck_falls_too(json_t *doc, int jobs, struct diag *diag)
{
    return add_falls(doc, jobs, true, diag);
}
