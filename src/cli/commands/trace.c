/* tfpb trace. */
#include <tensorflow/core/protobuf/config.tfpb.h>
#include <tfpb/trace.h>

#include "cli/command.h"
#include "cli/input.h"

static bool trace(job *work) {
    const char *path = work->arguments.operands[0];
    const void *run = input_message(work, work->arena, path);
    tfpb_error error;
    return run && (tfpb_write_trace(work->arena, run, console_output(), &error) ||
                   fail_on_run(work, path, &error));
}

const command trace_command = {
    .name = "trace",
    .synopsis = "[OPTION]... FILE",
    .summary = "Write a traced step as Chrome trace JSON",
    .details = "FILE is a RunMetadata from a run with FULL_TRACE or, with --type, a StepStats.\n"
               "Open the result in Perfetto or chrome://tracing.\n",
    .examples = "  tfpb trace run_metadata.pb > trace.json\n",
    .least_operands = 1,
    .most_operands = 1,
    .options = OPTIONS(READING_OPTIONS, &output_option),
    .types = TYPES(&tensorflow__run_metadata__type, &tensorflow__step_stats__type),
    .default_format = FORMAT_JSON,
    .run = trace,
};
