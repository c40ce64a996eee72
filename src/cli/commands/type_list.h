/* The schema's message types, one by one. */
#ifndef CLI_COMMANDS_TYPE_LIST_H
#define CLI_COMMANDS_TYPE_LIST_H

#include <tfpb/type.h>

typedef struct type_cursor {
    size_t file;
    size_t type;
} type_cursor;

/* Start with a zeroed cursor. Map entries are left out. NULL after the last. */
static inline const tfpb_type *next_type(type_cursor *at) {
    for (; at->file < tfpb_schema.file_count; at->file++, at->type = 0) {
        const tfpb_file *file = tfpb_schema.files[at->file];
        while (at->type < file->type_count) {
            const tfpb_type *type = file->types[at->type++];
            if (!type->is_map_entry) {
                return type;
            }
        }
    }
    return NULL;
}

#endif
