/* The places in a MetaGraphDef, outside its graph, that name the graph's nodes and tensors. */
#ifndef TFPB_TENSORFLOW_GRAPH_META_GRAPH_H
#define TFPB_TENSORFLOW_GRAPH_META_GRAPH_H

#include <tfpb/graph.h>

typedef struct tfpb_name_visitor {
    /* Gives what is to replace the name, or NULL to keep it. It may use `scratch`. */
    const char *(*visit)(void *context, const char *name);
    void *context;
    tfpb_arena *arena; /* the meta graph's */
    tfpb_arena *scratch;
    tfpb_error *error; /* never NULL */
} tfpb_name_visitor;

/* The first visits them all: signatures, saver, assets, collections and constants. The second
 * visits only the signatures' outputs. A NULL meta graph has none. */
bool tfpb_visit_outer_names(Tensorflow__MetaGraphDef *meta, const tfpb_name_visitor *visitor);
bool tfpb_visit_outputs(Tensorflow__MetaGraphDef *meta, const tfpb_name_visitor *visitor);

#endif
