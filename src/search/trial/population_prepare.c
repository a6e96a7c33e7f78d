/* Sets each body's standards before the search, and explains why falls could not be found. */
#include <string.h>

#include "lib/base/numbers.h"
#include "search/trial/population.h"

enum {
    /* The share of drops that must be usable. A fill needs hundreds, so it cannot be as choosy. */
    SHOW_PERCENT = 1,
    FILL_PERCENT = 3,
    SURVEY_WORK = 2000000, /* for all bodies: it bounds the time until a scene is refused */
};

static enum fall_verdict commonest(const int *tally)
{
    int most = 0;
    for (int verdict = 1; verdict < VERDICT_COUNT; verdict++)
        if (tally[verdict] > tally[most])
            most = verdict;
    return (enum fall_verdict)most;
}

/* The first row that is all pegs, or -1. */
static int solid_row(const struct peg_grid *pegs)
{
    for (int row = 0; row < pegs->rows; row++) {
        int column = 0;
        while (column < pegs->columns && peg_at(pegs, column, row))
            column++;
        if (column == pegs->columns)
            return row;
    }
    return -1;
}

static bool hint_at_cause(const struct population *population, int body, const int *tally)
{
    const struct body_survey *survey = &population->surveys[body];
    const struct scene *scene = &population->show->scene;
    const int rate = scene->field.frames_per_1000_seconds;
    struct diag *diag = population->diag;
    const int solid = solid_row(&scene->pegs);
    if (survey->is_blocked && solid >= 0)
        return diag_hint(diag,
                         "row %d of the map is solid: open a gap wider than the body, or draw it "
                         "with \"+\", which bodies pass",
                         solid + 1);
    if (survey->is_blocked)
        return diag_hint(diag,
                         "widen the gaps between the pegs, or make the body smaller: most stop "
                         "near row %d of the map",
                         survey->stuck_row + 1);
    if (tally[VERDICT_FEW_HITS] > 0 && survey->usual_hits == 0)
        return diag_hint(diag, "cue a \"start\" instead, or add pegs: no fall has a hit");
    if (tally[VERDICT_FEW_HITS] > 0)
        return diag_hint(diag, "cue hit %d or an earlier one, which most falls have",
                         survey->usual_hits);
    if (scene->has_search_seconds && tally[VERDICT_TOO_SHORT] + tally[VERDICT_TOO_LONG] > 0)
        return diag_hint(
            diag, "remove search.seconds, or set it to [%g, %g]",
            (double)floor_div(survey->shortest * INT64_C(10000), rate) / 10,
            int_min((int)ceil_div(survey->longest * INT64_C(10000), rate), 10 * MAX_FALL_SECONDS) /
                10.0);
    return diag_hint(diag, "lower search.count, or give the map more ways through");
}

bool population_refuse(const struct population *population, int body, int found, int wanted)
{
    int tally[VERDICT_COUNT], tried = 0;
    const struct body_survey *survey = &population->surveys[body];
    memcpy(tally, survey->usable ? population->tally[body] : survey->tally, sizeof tally);
    for (int verdict = 0; verdict < VERDICT_COUNT; verdict++)
        tried += tally[verdict];
    tally[VERDICT_LOOKS_ALIKE] = tally[VERDICT_GOOD] - found;
    tally[VERDICT_GOOD] = 0;

    int left[VERDICT_COUNT];
    memcpy(left, tally, sizeof left);
    struct buffer reasons = {0};
    for (enum fall_verdict verdict; left[verdict = commonest(left)] > 0; left[verdict] = 0)
        buffer_format(&reasons, "%s %d %s", reasons.size ? "," : ":", left[verdict],
                      verdict_text(verdict));
    diag_error(population->diag, AT_SCENE("pegs"),
               "found %d of the %d drops wanted for \"%.40s\" in %d tries%s", found, wanted,
               population->show->scene.bodies[body].name, tried, buffer_text(&reasons));
    buffer_free(&reasons);
    return hint_at_cause(population, body, tally);
}

static void apply_survey(struct population *population, int body)
{
    const struct body_survey *survey = &population->surveys[body];
    const char *name = population->show->scene.bodies[body].name;
    struct standards *standards = &population->tester.standards[body];
    const struct standards eased = standards_eased(standards, &survey->easing);
    struct buffer how = {0};
    standards_describe_easing(standards, &eased, &how);
    if (survey->is_blocked)
        diag_warn(population->diag, AT_INDEX(AT_SCENE("bodies"), body),
                  "\"%.40s\" does not get through the map, and is left out: most of its drops stop "
                  "near row %d",
                  name, survey->stuck_row + 1);
    else if (how.size)
        diag_warn(population->diag, AT_SCENE("pegs"),
                  "few falls of \"%.40s\" meet the usual standards, so one may %s", name,
                  buffer_text(&how));
    buffer_free(&how);
    *standards = eased;
}

bool population_prepare(struct population *population, int body, int wanted)
{
    const struct scene *scene = &population->show->scene;
    const int first = body == EVERY_BODY ? 0 : body;
    const int end = body == EVERY_BODY ? scene->body_count : body + 1;
    const int percent = scene->search_count == SEARCH_FILL ? FILL_PERCENT : SHOW_PERCENT;
    bool any_usable = false;
    for (int i = first; i < end; i++) {
        struct body_survey *survey = &population->surveys[i];
        const struct survey_request request = {i, percent, SURVEY_WORK / (end - first),
                                               population->seed};
        survey_body(&population->tester, &request, survey);
        if (!survey->usable && !survey->is_blocked)
            return population_refuse(population, i, 0, wanted);
        any_usable |= survey->usable > 0;
    }
    if (!any_usable)
        return population_refuse(population, first, 0, wanted);
    for (int i = first; i < end; i++)
        apply_survey(population, i);
    return true;
}
