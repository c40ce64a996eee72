/* Schemas that the loader takes, but of which protoc-c would make wrong or broken C. */
#ifndef TFPB_PLUGIN_REFUSAL_H
#define TFPB_PLUGIN_REFUSAL_H

#include "plugin/request.h"

/* Why no code can be made for the file, or NULL. */
const char *refusal_of(const request *asked, const tfpb_file *file);

#endif
