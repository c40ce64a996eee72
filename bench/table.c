#include "table.h"

#include <math.h>
#include <stdio.h>

#define MAX_TABLES 32
#define MEMORY_SPEED_TARGET 0.85

typedef struct tally {
    const table *owner;
    double log_sum; /* of the ratios that count in the mean */
    double hard_log_sum;
    double worst;
    int counted;
    int hard_counted;
    int rated;
    int misses;
} tally;

static tally tallies[MAX_TABLES];
static size_t tally_count;

static size_t column_count(const table *owner) {
    size_t count = 0;
    while (count < MAX_COLUMNS && owner->columns[count]) {
        count++;
    }
    return count;
}

static void print_heading(const table *owner) {
    printf("\n### %s\n\n%s\n\n| %-30s |", owner->name, owner->caption, "workload");
    for (size_t i = 0; i < column_count(owner); i++) {
        printf(" %10s |", owner->columns[i]);
    }
    printf("   ratio | note\n|--------------------------------|");
    for (size_t i = 0; i < column_count(owner); i++) {
        printf("-----------:|");
    }
    printf("--------:|-----\n");
}

static void print_value(double value) {
    if (value == 0) {
        printf(" %10s |", "-");
    } else {
        int decimals = value == floor(value) ? 0 : (value < 10) + (value < 100);
        printf(" %10.*f |", decimals, value);
    }
}

/* Rounded against tfpb, so that a miss never reads as its target. */
static void print_ratio(const table *owner, double ratio) {
    if (ratio == 0) {
        printf(" %7s |", "-");
    } else {
        printf(" %6.2fx |",
               (owner->lower_is_better ? ceil(ratio * 100) : floor(ratio * 100)) / 100);
    }
}

static bool is_worse(const table *owner, double ratio, double than) {
    return than != 0 && (owner->lower_is_better ? ratio > than : ratio < than);
}

/* Returns whether the cell misses its target. */
static bool count_cell(tally *sum, const cell *result) {
    double target = result->at_memory_speed ? MEMORY_SPEED_TARGET : sum->owner->cell_target;
    bool missed = is_worse(sum->owner, result->ratio, target);
    sum->rated++;
    sum->misses += missed;
    if (!result->at_memory_speed) {
        sum->log_sum += log(result->ratio);
        sum->hard_log_sum += result->is_hard ? log(result->ratio) : 0;
        sum->hard_counted += result->is_hard;
        if (sum->counted++ == 0 || is_worse(sum->owner, result->ratio, sum->worst)) {
            sum->worst = result->ratio;
        }
    }
    return missed;
}

void print_cell(const table *owner, const cell *result) {
    if (tally_count == 0 || tallies[tally_count - 1].owner != owner) {
        REQUIRE(tally_count < MAX_TABLES, "too many tables");
        tallies[tally_count++].owner = owner;
        print_heading(owner);
    }
    bool missed = result->ratio != 0 && count_cell(&tallies[tally_count - 1], result);
    printf("| %-30s |", result->name);
    for (size_t i = 0; i < column_count(owner); i++) {
        print_value(result->values[i]);
    }
    print_ratio(owner, result->ratio);
    printf("%s%s\n", missed ? " MISS" : "", result->at_memory_speed ? " at memory speed" : "");
    fflush(stdout);
}

static void print_target(const table *owner, double target) {
    char text[32] = "-";
    if (target != 0) {
        snprintf(text, sizeof text, "%s%.3gx", owner->lower_is_better ? "<= " : "", target);
    }
    printf(" %6s |", text);
}

static void print_tally(const tally *sum) {
    const table *owner = sum->owner;
    double mean = sum->counted ? exp(sum->log_sum / sum->counted) : 0;
    double hard_mean = sum->hard_counted ? exp(sum->hard_log_sum / sum->hard_counted) : 0;
    bool mean_missed =
        mean != 0 && is_worse(owner, hard_mean != 0 ? hard_mean : mean, owner->mean_target);
    printf("| %-17s |", owner->name);
    print_ratio(owner, mean);
    print_ratio(owner, hard_mean);
    print_target(owner, owner->mean_target);
    print_ratio(owner, sum->worst);
    print_target(owner, owner->cell_target);
    if (sum->misses) {
        printf(" MISS in %s%d of %d cells\n", mean_missed ? "the mean and " : "", sum->misses,
               sum->rated);
    } else if (mean_missed) {
        printf(" MISS in the mean\n");
    } else {
        printf(" %s\n", owner->cell_target != 0 || owner->mean_target != 0 ? "met" : "-");
    }
}

bool print_summary(void) {
    bool has_heading = false;
    for (size_t i = 0; i < tally_count; i++) {
        if (tallies[i].rated == 0) {
            continue;
        }
        if (!has_heading) {
            printf(
                "\n### summary\n\n"
                "| operation         |     all |   mixed | target |   worst | target | verdict\n"
                "|-------------------|--------:|--------:|-------:|--------:|-------:|--------\n");
            has_heading = true;
        }
        print_tally(&tallies[i]);
    }
    return tally_count > 0;
}
