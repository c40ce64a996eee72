/* An OpPerformanceList as a run. */
#include "tensorflow/profile/read/read.h"

#include <math.h>

/* Zero is how a file leaves it out. */
static tfpb_mean efficiency_of(double stated, uint64_t nanos) {
    return stated > 0 && isfinite(stated) ? (tfpb_mean){stated, (double)tfpb_larger(nanos, 1)}
                                          : (tfpb_mean){0};
}

static void set_figures(tfpb_figures *figures, const Tensorflow__OpPerformance *performance) {
    const Tensorflow__OpPerformance__OpMemory *memory =
        tensorflow__op_performance__get_op_memory(performance);
    uint64_t nanos = tfpb_amount(performance->compute_cost);
    uint64_t *amounts = figures->amounts;
    tfpb_figures_set_call(figures, nanos);
    amounts[TFPB_COMPUTE_NANOS] = tfpb_amount(performance->compute_time);
    amounts[TFPB_MEMORY_NANOS] = tfpb_amount(performance->memory_time);
    figures->compute_efficiency = efficiency_of(performance->compute_efficiency, nanos);
    figures->memory_efficiency = efficiency_of(performance->memory_efficiency, nanos);
    /* Producers state the scratch space in one place or in both. */
    amounts[TFPB_TEMPORARY_BYTES] = tfpb_amount(
        memory->temp_memory > 0 ? memory->temp_memory : performance->temporary_memory_size);
    amounts[TFPB_PERSISTENT_BYTES] = tfpb_amount(memory->persistent_memory);
    for (size_t i = 0; i < memory->n_output_memory; i++) {
        tfpb_add_amount(&amounts[TFPB_OUTPUT_BYTES], memory->output_memory[i]);
    }
    amounts[TFPB_ALLOCATED_BYTES] =
        tfpb_saturating_add(amounts[TFPB_OUTPUT_BYTES], amounts[TFPB_TEMPORARY_BYTES]);
}

bool tfpb_read_op_performance(tfpb_run *run, const Tensorflow__OpPerformanceList *list) {
    for (size_t i = 0; i < list->n_op_performance; i++) {
        const Tensorflow__OpPerformance *performance =
            tensorflow__op_performance_list__get_op_performance(list, i);
        const Tensorflow__OpInfo *info = tensorflow__op_performance__get_op(performance);
        tfpb_task *task =
            tfpb_run_add_task(run, tfpb_span_of(performance->node), tfpb_span_of(info->op),
                              tfpb_span_of(tensorflow__op_info__get_device(info)->type));
        if (!task) {
            return false;
        }
        set_figures(&task->figures, performance);
    }
    return true;
}
