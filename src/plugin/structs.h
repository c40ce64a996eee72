/* protoc-c's part of the output. */
#ifndef TFPB_PLUGIN_STRUCTS_H
#define TFPB_PLUGIN_STRUCTS_H

#include "plugin/pool.h"
#include "plugin/request.h"

/* A descriptor set in which each proto3 optional field is a oneof of one member, as protoc-c needs.
 */
buffer staged_set(tfpb_piece set);

/* Whether protoc-c would write this default wrongly. */
bool is_awkward_default(double value, bool is_float);

/* Runs protoc-c's plugin and adds its files to the response. Gives why it could not, or NULL. */
const char *add_structs(buffer *response, const request *asked);

void add_output(buffer *response, const char *name, const char *content);

#endif
