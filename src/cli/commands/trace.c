/* tfpb trace. */
#include <tfpb/trace.h>

#include "cli/command.h"
#include "cli/runs.h"

static bool write_run(void *arena, const void *run, tfpb_error *error) {
    return tfpb_write_trace(arena, run, console_output(), error);
}

static bool trace(job *work) {
    return visit_runs(work, work->arguments.operands[0], job_option(work, &run_option, LAST_RUN),
                      (run_visitor){.take = write_run, .context = work->arena});
}

const command trace_command = {
    .name = "trace",
    .synopsis = "[OPTION]... FILE",
    .summary = "Write a traced run as Chrome trace JSON",
    .details = "FILE is an XSpace (*.xplane.pb), a RunMetadata or StepStats from a run with\n"
               "FULL_TRACE, a tfevents file, or a whole log directory. Of several runs, the\n"
               "last is written. Open the result in a viewer such as Perfetto.\n",
    .examples = "  tfpb trace run_metadata.pb > trace.json\n"
                "  tfpb trace --run 1 -o trace.json logs/\n",
    .least_operands = 1,
    .most_operands = 1,
    .options = OPTIONS(&run_option, READING_OPTIONS, &output_option),
    .types = TYPES(&tensorflow__run_metadata__type, &tensorflow__step_stats__type,
                   &tensorflow__profiler__xspace__type),
    .default_format = TFPB_FORMAT_JSON,
    .run = trace,
};
