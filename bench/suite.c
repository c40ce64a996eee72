#include "suite.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool matches(const char *patterns, const char *name) {
    if (!patterns) {
        return true;
    }
    char *copy = format_string("%s", patterns);
    bool found = false;
    for (char *rest = copy; rest && !found;) {
        found = fnmatch(strsep(&rest, ","), name, FNM_CASEFOLD) == 0;
    }
    free(copy);
    return found;
}

bool wants_cell(const settings *run, const table *owner, const char *name) {
    return matches(run->operations, owner->name) && matches(run->cells, name);
}

bool wants_side(const settings *run, const char *name) {
    return matches(run->sides, name);
}

double rate(double amount, double seconds) {
    return seconds > 0 ? amount / seconds : 0;
}

double ratio_to_best(const double *values, size_t rivals) {
    double best = 0;
    for (size_t i = 1; i <= rivals; i++) {
        best = fmax(best, values[i]);
    }
    return best > 0 ? values[0] / best : 0;
}
