/* Signatures, as show and signatures print them. */
#ifndef CLI_COMMANDS_MODEL_SIGNATURE_LIST_H
#define CLI_COMMANDS_MODEL_SIGNATURE_LIST_H

#include <tfpb/signature.h>

#include "cli/job.h"

/* The description of a message of the job's type, which is SavedModel or MetaGraphDef. */
const tfpb_model *describe_model(const job *work, const char *name, void *message);

/* A line of tags, and one for each operation that is listed as a signature but is none. */
void print_tags(const job *work, const tfpb_meta_graph *graph);

/* After an empty line, with up to `limit` of its inputs and as many outputs. */
void print_signature(const job *work, const tfpb_signature *signature, size_t limit);

/* The member "meta_graphs". */
void print_json_meta_graphs(const job *work, const tfpb_model *model);

#endif
