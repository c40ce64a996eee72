/* The two forms of tfpb_step_clone_string. */
#ifndef TFPB_MESSAGE_CLONE_STRING_H
#define TFPB_MESSAGE_CLONE_STRING_H

#include <tfpb/internal/clone.h>

tfpb_cloned tfpb_clone_string_portable(tfpb_cloner *cloner, char *next, const char *string);
tfpb_cloned tfpb_clone_string_avx512(tfpb_cloner *cloner, char *next, const char *string);

#endif
