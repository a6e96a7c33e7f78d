/* The simulate stage: every drop of a document, on all cores. */
#include <stdlib.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/doc/doc.h"
#include "lib/os/pool.h"
#include "simulate/simulate.h"

enum { DROPS_WORTH_A_FORK = 100 };

struct job {
    const struct scene *scene;
    struct simulator *simulator;
    json_t *falls;
    struct diag *diag;
    int poses; /* of the falls so far */
};

/* A worker sends this, then the poses, then the hits. */
struct result {
    enum outcome outcome;
    struct fall_report report;
    int length, hit_count;
};

static void run_drop(void *context, int index, struct buffer *out)
{
    const struct job *job = context;
    struct result result = {0};
    struct fall fall;
    result.outcome = simulator_run(job->simulator, &job->scene->drops[index], MAX_FALL_FRAMES,
                                   &fall, &result.report);
    result.length = fall.length;
    result.hit_count = fall.hit_count;
    buffer_add(out, &result, sizeof result);
    buffer_add(out, fall.path, (size_t)fall.length * sizeof *fall.path);
    buffer_add(out, fall.hits, (size_t)fall.hit_count * sizeof *fall.hits);
    fall_free(&fall);
}

static void explain(const struct job *job, const struct place *at, const char *name,
                    enum outcome outcome, const struct fall *fall)
{
    const struct field *field = &job->scene->field;
    const struct pose last = fall->path[fall->length - 1];
    const double x = last.x / 100.0, y = last.y / 100.0;
    const double seconds = (fall->length - 1) * 1000.0 / field->frames_per_1000_seconds;
    const char *obstacle = job->scene->walled ? "a peg or a wall" : "a peg";
    struct diag *diag = job->diag;
    if (outcome == OUTCOME_STARTS_INSIDE) {
        diag_error(diag, at, "%s starts inside %s, at (%g, %g)", name, obstacle, x, y);
        diag_hint(diag,
                  "x and y are the body's centre: move it clear, or start it above the field");
    } else if (outcome == OUTCOME_RESTS) {
        diag_error(diag, at, "%s comes to rest at (%g, %g), and never leaves the field", name, x,
                   y);
        diag_hint(diag, "change its x, vx or spin, or open the pegs that hold it");
    } else if (outcome == OUTCOME_SINKS) {
        diag_error(diag, at, "%s sinks into %s at (%g, %g) after %.1f s", name, obstacle, x, y,
                   seconds);
        diag_hint(diag, "give it less speed or spin, or change its x");
    } else {
        diag_error(diag, at, "%s is still at (%g, %g) after %.0f s; a fall may last %d frames",
                   name, x, y, seconds, MAX_FALL_FRAMES);
        diag_hint(diag, "start it lower, raise \"gravity\", or lower the body's \"restitution\"");
    }
}

static bool collect_fall(void *context, int index, const void *bytes, size_t size)
{
    struct job *job = context;
    const struct drop *drop = &job->scene->drops[index];
    const struct place *at = AT_INDEX(AT_SCENE("drops"), index);
    const struct result *result = bytes;
    struct pose *path = (struct pose *)(result + 1);
    const struct fall fall = {drop->body, path, result->length,
                              (struct hit *)(path + result->length), result->hit_count};
    (void)size;
    if (result->outcome != OUTCOME_LEFT) {
        char *name =
            drop->name ? memory_format("\"%s\"", drop->name) : memory_format("drop %d", index);
        explain(job, at, name, result->outcome, &fall);
        free(name);
        return false;
    }
    if ((job->poses += fall.length) > MAX_POSES) {
        diag_error(job->diag, at, "the falls up to here last %d frames in all, but the limit is %d",
                   job->poses, MAX_POSES);
        return diag_hint(job->diag, "remove the drops from here on, or start them lower");
    }
    if (result->report.last_drift != 0 && job->scene->engine == ENGINE_FIXED)
        diag_warn(job->diag, at,
                  "drift from doubles: %.2g pixels at the first hit, %.2g at the end",
                  result->report.first_drift, result->report.last_drift);
    json_array_append_new(job->falls, fall_to_json(&fall));
    return true;
}

bool simulate_add_falls(json_t *doc, int jobs, struct diag *diag)
{
    struct scene scene;
    scene_read(json_object_get(doc, "scene"), &scene);
    struct job job = {&scene, simulator_new(&scene, diag), json_array(), diag, 0};
    const struct pool_work work = {.count = scene.drop_count,
                                   .jobs = scene.drop_count < DROPS_WORTH_A_FORK ? 1 : jobs,
                                   .context = &job,
                                   .run = run_drop,
                                   .collect = collect_fall};
    const bool ok = job.simulator && pool_run(&work, diag) &&
                    json_array_size(job.falls) == (size_t)scene.drop_count;
    simulator_free(job.simulator);
    scene_free(&scene);
    if (ok)
        doc_set_section(doc, SECTION_FALLS, json_incref(job.falls));
    json_decref(job.falls);
    return ok;
}
