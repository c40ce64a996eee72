/* Adds runs to a profile. */
#include "tensorflow/profile/profile.h"

#include "containers/prefetch.h"
#include "tensorflow/profile/read/read.h"

tfpb_profile *tfpb_profile_new(tfpb_arena *arena) {
    tfpb_profile *profile = tfpb_arena_alloc(arena, sizeof *profile);
    if (profile) {
        *profile = (tfpb_profile){
            .arena = arena,
            .texts = TFPB_TABLE(arena, char *),
            .rows = TFPB_TABLE(arena, tfpb_figures),
            .peaks = TFPB_TABLE(arena, tfpb_allocator_peak),
        };
    }
    return profile;
}

static bool add_task(tfpb_profile *profile, const tfpb_task *task) {
    size_t count = profile->rows.count;
    tfpb_figures *row = tfpb_table_mut(&profile->rows, &task->node);
    if (!row) {
        return false;
    }
    (profile->is_maxima ? tfpb_figures_raise : tfpb_figures_add)(row, &task->figures);
    return profile->rows.count == count ||
           tfpb_copy_node(&profile->texts, profile->arena, &profile->rows.last->key);
}

/* Maxima give way to sums, in whichever order they come. */
static bool add_run(tfpb_profile *profile, const tfpb_run *run) {
    if (profile->runs > 0 && run->is_maxima && !profile->is_maxima) {
        profile->cost_graphs_left_out++;
        return true;
    }
    if (profile->is_maxima && !run->is_maxima) {
        profile->cost_graphs_left_out = profile->runs;
        profile->runs = 0;
        profile->rows = TFPB_TABLE(profile->arena, tfpb_figures);
    }
    profile->is_maxima = run->is_maxima;
    profile->runs++;
    tfpb_tally_merge(&profile->steps, &run->steps);
    const tfpb_task *ahead = run->first;
    for (int i = 0; ahead && i < LOOK_AHEAD; i++) {
        ahead = ahead->next;
    }
    for (const tfpb_task *task = run->first; task; task = task->next) {
        if (ahead) {
            prefetch_lines(ahead->node.parts[TFPB_NAME].data, 1);
            prefetch_lines(ahead->node.parts[TFPB_OP].data, 1);
            ahead = ahead->next;
        }
        if (task->figures.amounts[TFPB_CALLS] > 0 && !add_task(profile, task)) {
            return false;
        }
    }
    return tfpb_profile_keep_peaks(profile, run);
}

/* Adds a run if it could be read, and frees it. */
static bool finish_run(tfpb_profile *profile, tfpb_run *run, bool is_read, tfpb_error *error) {
    profile->is_incomplete = is_read ? !add_run(profile, run) : !tfpb_arena_ok(run->scratch);
    tfpb_arena_free(run->scratch);
    return tfpb_check_profile(profile, error) && is_read && tfpb_error_clear(error);
}

static bool add_message(tfpb_profile *profile, const void *message, bool wants_path,
                        tfpb_error *error) {
    if (!tfpb_check_profile(profile, error)) {
        return false;
    }
    tfpb_run run = tfpb_run_in(tfpb_arena_new_scratch(profile->arena), wants_path);
    bool is_read = tfpb_read_run(&run, message, error);
    if (is_read && wants_path) {
        tfpb_run_keep_critical_path(&run);
    }
    return finish_run(profile, &run, is_read, error);
}

bool(tfpb_profile_add)(tfpb_profile *profile, const void *run, tfpb_error *error) {
    return add_message(profile, run, false, error);
}

bool(tfpb_profile_add_critical_path)(tfpb_profile *profile, const void *run, tfpb_error *error) {
    return add_message(profile, run, true, error);
}

bool tfpb_profile_add_xspace_bytes(tfpb_profile *profile, const void *data, size_t size,
                                   tfpb_error *error) {
    if (!tfpb_check_profile(profile, error)) {
        return false;
    }
    tfpb_run run = tfpb_run_in(tfpb_arena_new_scratch(profile->arena), false);
    return finish_run(profile, &run, tfpb_read_serialized_xspace(&run, data, size, error), error);
}
