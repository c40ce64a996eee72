#ifndef BENCH_PEERS_PROTOTYPE_HH
#define BENCH_PEERS_PROTOTYPE_HH

extern "C" {
#include "../workload.h"
}

#include <google/protobuf/message.h>

// The empty message of a workload's type.
const google::protobuf::Message &prototype(type_id type);

#endif
