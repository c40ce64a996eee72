/* A library with its own copy of protoc-c's code, as a client of TensorFlow Serving has. */
#include "google/protobuf/timestamp.pb-c.h"
#include "tensorflow/core/framework/node_def.pb-c.h"

#define EXPORTED __attribute__((visibility("default")))

EXPORTED void *their_node(const void *data, size_t size);
EXPORTED void *their_timestamp(const void *data, size_t size);
EXPORTED void their_free(void *node);

void *their_node(const void *data, size_t size) {
    return tensorflow__node_def__unpack(NULL, size, data);
}

void *their_timestamp(const void *data, size_t size) {
    return google__protobuf__timestamp__unpack(NULL, size, data);
}

void their_free(void *node) {
    tensorflow__node_def__free_unpacked(node, NULL);
}
