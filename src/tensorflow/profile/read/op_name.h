/* The names that TensorFlow's profiler gives to ops. */
#ifndef TFPB_TENSORFLOW_PROFILE_READ_OP_NAME_H
#define TFPB_TENSORFLOW_PROFILE_READ_OP_NAME_H

#include "tensorflow/profile/span.h"

typedef struct tfpb_op_name {
    tfpb_span node;
    tfpb_span op;
} tfpb_op_name;

/* Takes apart "dense/MatMul:MatMul" and its like. For the name of anything that is no op, such as
 * "ExecutorState::Process", the op is empty and the node is the whole text. */
tfpb_op_name tfpb_parse_op_name(tfpb_span whole);

#endif
