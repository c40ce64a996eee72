/* What tfpb, or protoc-c beneath it, cannot make right code for. */
#ifndef TFPB_PLUGIN_REFUSAL_H
#define TFPB_PLUGIN_REFUSAL_H

#include "plugin/model.h"

/* Names the first such construct in the file and says why, in the pool. NULL if there is none. */
const char *refusal_of(const plugin_request *request, const file_model *file);

#endif
