#include "tensorflow/profile/run.h"

tfpb_task *tfpb_run_add_task(tfpb_run *run, tfpb_span name, tfpb_span op, tfpb_span device) {
    tfpb_task *task = tfpb_arena_alloc(run->scratch, sizeof *task);
    if (task) {
        *task =
            (tfpb_task){.node.parts = {[TFPB_NAME] = name, [TFPB_OP] = op, [TFPB_DEVICE] = device}};
        *(run->last ? &run->last->next : &run->first) = task;
        run->last = task;
    }
    return task;
}

bool tfpb_run_add_wait(tfpb_run *run, tfpb_task *waiting, tfpb_task *awaited) {
    if (!run->wants_path) {
        return true;
    }
    tfpb_wait *wait = tfpb_arena_alloc(run->scratch, sizeof *wait);
    if (wait) {
        *wait = (tfpb_wait){awaited, waiting->waits};
        waiting->waits = wait;
    }
    return wait != NULL;
}

bool tfpb_run_add_block(tfpb_run *run, tfpb_allocator_peak *peak, tfpb_block block) {
    tfpb_block *copy = tfpb_arena_alloc(run->scratch, sizeof *copy);
    if (copy) {
        *copy = block;
        copy->next = peak->blocks;
        peak->blocks = copy;
        peak->traced_bytes = tfpb_saturating_add(peak->traced_bytes, block.bytes);
    }
    return copy != NULL;
}
