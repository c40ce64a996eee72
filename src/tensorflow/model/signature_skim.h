/* Reading a SavedModel's signatures, and seeking past the rest of its file. */
#ifndef TFPB_TENSORFLOW_MODEL_SIGNATURE_SKIM_H
#define TFPB_TENSORFLOW_MODEL_SIGNATURE_SKIM_H

#include <tfpb/signature.h>

/* A model whose meta graphs have only their tags and signatures. NULL, with no cause, for a file
 * that is not plainly a binary SavedModel. */
const Tensorflow__SavedModel *tfpb_skim_model(tfpb_arena *arena, const char *path);

#endif
