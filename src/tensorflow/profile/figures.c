#include "tensorflow/profile/figures.h"

#include <math.h>

static void add_to_mean(tfpb_mean *mean, tfpb_mean more) {
    if (more.weight > 0) {
        mean->weight += more.weight;
        mean->value += (more.value - mean->value) * (more.weight / mean->weight);
    }
}

void tfpb_figures_add(tfpb_figures *sum, const tfpb_figures *more) {
    for (int i = 0; i < TFPB_AMOUNT_COUNT; i++) {
        sum->amounts[i] = tfpb_saturating_add(sum->amounts[i], more->amounts[i]);
    }
    add_to_mean(&sum->compute_efficiency, more->compute_efficiency);
    add_to_mean(&sum->memory_efficiency, more->memory_efficiency);
}

void tfpb_figures_raise(tfpb_figures *maxima, const tfpb_figures *more) {
    for (int i = 0; i < TFPB_AMOUNT_COUNT; i++) {
        maxima->amounts[i] = tfpb_larger(maxima->amounts[i], more->amounts[i]);
    }
}

tfpb_cost tfpb_cost_of(const tfpb_figures *figures, uint64_t nodes) {
    const uint64_t *amounts = figures->amounts;
    return (tfpb_cost){
        .name = "",
        .op = "",
        .device = "",
        .caller = "",
        .nodes = nodes,
        .calls = amounts[TFPB_CALLS],
        .nanos = amounts[TFPB_NANOS],
        .inclusive_nanos = amounts[TFPB_INCLUSIVE_NANOS],
        .launch_nanos = amounts[TFPB_LAUNCH_NANOS],
        .compute_nanos = amounts[TFPB_COMPUTE_NANOS],
        .memory_nanos = amounts[TFPB_MEMORY_NANOS],
        .allocated_bytes = amounts[TFPB_ALLOCATED_BYTES],
        .output_bytes = amounts[TFPB_OUTPUT_BYTES],
        .temporary_bytes = amounts[TFPB_TEMPORARY_BYTES],
        .persistent_bytes = amounts[TFPB_PERSISTENT_BYTES],
        .compute_efficiency = figures->compute_efficiency.value,
        .memory_efficiency = figures->memory_efficiency.value,
    };
}

/* Chan's update, which loses no precision where the steps are nearly equal. */
void tfpb_tally_merge(tfpb_step_tally *tally, const tfpb_step_tally *more) {
    if (more->count == 0) {
        return;
    }
    double gap = more->mean - tally->mean;
    double share = (double)more->count / (double)(tally->count + more->count);
    tally->squares += more->squares + gap * gap * (double)tally->count * share;
    tally->mean += gap * share;
    tally->shortest = tally->count ? tfpb_smaller(tally->shortest, more->shortest) : more->shortest;
    tally->longest = tfpb_larger(tally->longest, more->longest);
    tally->count += more->count;
}

void tfpb_tally_step(tfpb_step_tally *tally, uint64_t nanos) {
    tfpb_tally_merge(tally, &(tfpb_step_tally){1, nanos, nanos, (double)nanos, 0});
}

tfpb_steps tfpb_steps_of(const tfpb_step_tally *tally) {
    return (tfpb_steps){
        .count = tally->count,
        .shortest_nanos = tally->shortest,
        .longest_nanos = tally->longest,
        .mean_nanos = tally->mean,
        .deviation_nanos = tally->count > 1 ? sqrt(tally->squares / (double)(tally->count - 1)) : 0,
    };
}
