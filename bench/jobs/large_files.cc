// The reference for large_files.py: a whole process that parses a GraphDef with C++ protobuf.
#include <fcntl.h>

#include "tensorflow/core/framework/graph.pb.h"

int main(int argc, char **argv) {
    google::protobuf::Arena arena;
    auto *graph = google::protobuf::Arena::Create<tensorflow::GraphDef>(&arena);
    bool is_parsed = argc == 2 && graph->ParseFromFileDescriptor(open(argv[1], O_RDONLY));
    return is_parsed && graph->node_size() > 0 ? 0 : 1;
}
