/* Moves listed drops until they leave the field, and leave it where their "exit" says. */
#include <stdlib.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/doc/doc.h"
#include "lib/json/value.h"
#include "lib/show/fall_exit.h"
#include "search/search.h"
#include "simulate/simulate.h"

enum { PIXEL = 100 }; /* distances are in hundredths of a pixel */

struct drop_move {
    int dx, dy;
};

struct mend_state {
    struct scene scene; /* its drops take the moves */
    struct simulator *simulator;
    struct diag *diag;
};

static double moved_by(double coordinate, int distance)
{
    return distance ? (double)(scaled(coordinate, 1000) + distance * 10) / 1000 : coordinate;
}

/* A bounce magnifies any change, so short moves are tried most closely. */
static int next_distance(int distance)
{
    if (distance < PIXEL)
        return distance + 1;
    return distance + (distance < 20 * PIXEL ? 5 : 10);
}

/* Whether all the falls up to that of drop `last` leave where they should. It frees the falls. */
static bool take_their_exits(const struct scene *scene, struct fall *falls, int count, int last)
{
    bool ok = true;
    for (struct fall *fall = falls; fall < falls + count; fall++) {
        ok = ok &&
             (fall->drop > last || fall_takes_exit(fall, &scene->drops[fall->drop], &scene->field));
        fall_free(fall);
    }
    return ok;
}

/* Returns how many members are left. */
static int leave_out(int drop, int *members, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (members[i] != drop)
            members[kept++] = members[i];
    return kept;
}

/*
 * Whether the drop works, and those before it in its group still do. `outcome` gets the group's.
 * A later drop that fails would cut their falls short, so it is left out until its turn comes.
 */
static bool works(const struct mend_state *state, int index, enum outcome *outcome)
{
    int members[MAX_GROUP];
    struct fall falls[MAX_GROUP];
    for (int count = scene_group_of(&state->scene, index, members);;) {
        const struct group_result result =
            simulator_run_listed(state->simulator, &state->scene, members, count, falls, NULL);
        const bool take_exits = take_their_exits(&state->scene, falls, count, index);
        *outcome = result.outcome;
        if (result.outcome == OUTCOME_LEFT || result.drop <= index)
            return result.outcome == OUTCOME_LEFT && take_exits;
        count = leave_out(result.drop, members, count);
    }
}

/* Leaves the drop moved if that works. */
static bool try_move(struct mend_state *state, int index, struct drop_move move)
{
    struct drop *drop = &state->scene.drops[index];
    const struct drop before = *drop;
    drop->x = moved_by(drop->x, move.dx);
    drop->y = moved_by(drop->y, move.dy);
    enum outcome outcome;
    if (llabs(scaled(drop->x, PIXEL)) <= MAX_COORDINATE * PIXEL &&
        llabs(scaled(drop->y, PIXEL)) <= MAX_COORDINATE * PIXEL && works(state, index, &outcome))
        return true;
    *drop = before;
    return false;
}

/* Tries the first `count` of: right, left, up and down. */
static bool find_move(struct mend_state *state, int index, int count, struct drop_move *move)
{
    static const struct drop_move directions[] = {{1, 0}, {-1, 0}, {0, -1}, {0, 1}};
    const int farthest = state->scene.field.width * PIXEL / (state->scene.walled ? 1 : 2);
    for (int distance = 1; distance <= farthest; distance = next_distance(distance))
        for (int i = 0; i < count; i++) {
            *move = (struct drop_move){directions[i].dx * distance, directions[i].dy * distance};
            if (try_move(state, index, *move))
                return true;
        }
    return false;
}

static void report_move(const struct mend_state *state, int index, struct drop_move move)
{
    const struct drop *drop = &state->scene.drops[index];
    const char *way = move.dx > 0 ? "right" : move.dx < 0 ? "left" : move.dy > 0 ? "down" : "up";
    char *name = scene_drop_label(&state->scene, index);
    diag_warn(state->diag, AT_INDEX(AT_SCENE("drops"), index),
              "moved %s by %g pixels, %s to (%g, %g)", name, abs(move.dx + move.dy) / (double)PIXEL,
              way, drop->x, drop->y);
    free(name);
}

static bool refuse_drop(const struct mend_state *state, int index)
{
    const struct drop *drop = &state->scene.drops[index];
    const struct place *at = AT_INDEX(AT_SCENE("drops"), index);
    char *name = scene_drop_label(&state->scene, index);
    if (drop->has_exit)
        diag_error(state->diag, at, "no move makes %s leave between %g and %g", name, drop->exit[0],
                   drop->exit[1]);
    else
        diag_error(state->diag, at, "no move makes %s leave the field", name);
    free(name);
    return diag_hint(state->diag,
                     drop->has_exit ? "widen or move its \"exit\", or open a way to it in the map"
                                    : "widen the gaps between the pegs, or make the body smaller");
}

/* A drop keeps its height, unless it starts inside a peg. Moves go into `list`. */
static bool mend_drop(struct mend_state *state, int index, json_t *list)
{
    enum outcome outcome;
    if (works(state, index, &outcome))
        return true;
    struct drop_move move;
    if (!find_move(state, index, outcome == OUTCOME_STARTS_INSIDE ? 4 : 2, &move))
        return refuse_drop(state, index);
    report_move(state, index, move);
    json_t *item = json_array_get(list, (size_t)index);
    json_object_set_new(item, "x", number_to_json(state->scene.drops[index].x));
    json_object_set_new(item, "y", number_to_json(state->scene.drops[index].y));
    return true;
}

bool search_mend_drops(json_t *doc, struct diag *diag)
{
    struct mend_state state = {.diag = diag};
    scene_read(json_object_get(doc, "scene"), &state.scene);
    const json_t *before = json_object_get(state.scene.json, "drops");
    json_t *list = json_deep_copy(before);
    const int count = state.scene.drop_count;
    if (count == 0) {
        diag_error(diag, AT_SCENE("drops"), "the scene lists no drops to mend");
        diag_hint(diag, "run search without --mend to find some");
    }
    bool ok = count > 0 && (state.simulator = simulator_new(&state.scene, diag));
    for (int i = 0; ok && i < count; i++) {
        ok = mend_drop(&state, i, list);
        diag_progress(diag, "mending drops", i + 1, count);
    }
    simulator_free(state.simulator);
    scene_free(&state.scene);
    if (ok && !json_equal(list, before))
        doc_set_drops(doc, json_incref(list));
    json_decref(list);
    return ok;
}
