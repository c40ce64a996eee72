/* What protoc asked for, with the types that the loader made of its files. */
#ifndef TFPB_PLUGIN_REQUEST_H
#define TFPB_PLUGIN_REQUEST_H

#include <tfpb/type.h>

#include "schema/descriptor.h"

/* Field numbers in plugin.proto. */
enum {
    REQUEST_PATH = 1,
    REQUEST_PARAMETER = 2,
    REQUEST_FILE = 15,
    RESPONSE_ERROR = 1,
    RESPONSE_FEATURES = 2,
    RESPONSE_FILE = 15,
    OUTPUT_NAME = 1,
    OUTPUT_CONTENT = 15,
    FEATURE_PROTO3_OPTIONAL = 1,
};

typedef struct file_list {
    const tfpb_file **items;
    size_t count;
} file_list;

typedef struct request {
    tfpb_piece bytes;
    const tfpb_registry *schema;
    file_list wanted;
    const char *registry_name; /* or NULL */
    bool writes_structs;
    bool is_compact;
    const tfpb_type **fast_types; /* that have generated steps even so */
    size_t fast_count;
} request;

/* Gives why it cannot be met, or NULL. */
const char *read_request(request *asked, tfpb_piece bytes);

/* descriptor.proto is imported to declare options, and has no generated code. */
bool has_code(const char *path);

/* The imports that have code: the file's own or, with `are_all`, itself and all that it can see. */
file_list imports_of(const request *asked, const tfpb_file *file, bool are_all);

/* Whether a type gets generated steps, in place of the loops over its table. */
bool is_fast(const request *asked, const tfpb_type *type);

#endif
