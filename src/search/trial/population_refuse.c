#include <string.h>

#include "search/trial/population.h"

static const char *advice_for(enum fall_verdict verdict)
{
    switch (verdict) {
    case VERDICT_TOO_SHORT:
        return "add pegs, lower \"gravity\", or lower the first of search.seconds";
    case VERDICT_TOO_LONG:
        return "remove pegs, raise \"gravity\", or raise the second of search.seconds";
    case VERDICT_FEW_PEGS:
        return "add pegs, and stagger their rows";
    case VERDICT_NO_SPIN:
        return "raise the body's \"friction\" or \"restitution\"";
    case VERDICT_VANISHES:
        return "leave the top rows empty, or lower the body's \"restitution\"";
    case VERDICT_GOOD:
    case VERDICT_LOOKS_ALIKE:
        return "lower search.count, or give the map more ways through";
    default:
        return "widen the gaps between the pegs, or make the body smaller";
    }
}

static enum fall_verdict commonest(const int *tally)
{
    int most = 0;
    for (int verdict = 1; verdict < VERDICT_COUNT; verdict++)
        if (tally[verdict] > tally[most])
            most = verdict;
    return (enum fall_verdict)most;
}

bool population_refuse(const struct population *population, int body, int found, int wanted)
{
    int tally[VERDICT_COUNT], tried = 0;
    memcpy(tally, population->tally[body], sizeof tally);
    for (int verdict = 0; verdict < VERDICT_COUNT; verdict++)
        tried += tally[verdict];
    tally[VERDICT_LOOKS_ALIKE] = tally[VERDICT_GOOD] - found;
    tally[VERDICT_GOOD] = 0;

    const char *advice = advice_for(commonest(tally));
    struct buffer reasons = {0};
    for (enum fall_verdict verdict; tally[verdict = commonest(tally)] > 0; tally[verdict] = 0)
        buffer_format(&reasons, "%s %d %s", reasons.size ? "," : ":", tally[verdict],
                      verdict_text(verdict));
    diag_error(population->diag, AT_SCENE("pegs"),
               "found %d of the %d drops wanted for \"%.40s\" in %d tries%s", found, wanted,
               population->show->scene.bodies[body].name, tried, buffer_text(&reasons));
    buffer_free(&reasons);
    return diag_hint(population->diag, "%s", advice);
}
