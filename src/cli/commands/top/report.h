/* What top prints: each as a table or, with --json, as JSON. */
#ifndef CLI_COMMANDS_TOP_REPORT_H
#define CLI_COMMANDS_TOP_REPORT_H

#include <tfpb/profile.h>

#include "cli/job.h"

typedef struct view {
    job *work;
    tfpb_cost_options options;
    bool is_critical_path;
    uint64_t limit; /* on rows; 0 for none */
} view;

static inline size_t rows_shown(const view *asked, size_t count) {
    return asked->limit && asked->limit < count ? (size_t)asked->limit : count;
}

bool report_costs(const view *asked, const tfpb_costs *costs, const tfpb_peaks *peaks);
bool report_changes(const view *asked, const tfpb_costs *before, const tfpb_costs *after);
bool report_peaks(const view *asked, const tfpb_peaks *peaks);

#endif
