/* What the parts of the loader share. A function that gives false or NULL has set the error. */
#ifndef TFPB_SCHEMA_LOADER_H
#define TFPB_SCHEMA_LOADER_H

#include <tfpb/schema.h>

#include "schema/descriptor.h"

/* A message or an enum, of the set or of the known registry. */
typedef struct tfpb_declaration {
    const char *name;
    const tfpb_type *type; /* one of these two is NULL */
    const tfpb_enum *enum_type;
    tfpb_file *file; /* NULL for a known one */
    tfpb_piece proto;
    bool is_proto3;
    bool is_shadowed; /* by a known one, or by a copy of itself */
} tfpb_declaration;

typedef struct tfpb_loader {
    tfpb_arena *arena;
    tfpb_arena *scratch;
    tfpb_declaration *declarations;
    size_t count;
    const tfpb_declaration **by_name; /* without the shadowed ones */
    size_t name_count;
    const tfpb_file *file; /* that errors are about */
    bool lacks_type;
    tfpb_error *error;
} tfpb_loader;

/* Says that `subject`, a name, has this fault, unless memory ran out. Returns false. */
bool tfpb_refuse(tfpb_loader *loader, const char *subject, const char *fault);
bool tfpb_refuse_field(tfpb_loader *loader, const tfpb_field *field, const char *fault);

/* A zeroed array in the loader's arena. */
void *tfpb_loader_array(tfpb_loader *loader, size_t count, size_t size);

/* The name of a declaration in `scope`, having checked both. `what` is "a field" or the like. */
const char *tfpb_declared_name(tfpb_loader *loader, tfpb_piece proto, const char *scope,
                               const char *what);

/* NULL if there is none, which is no error. */
const tfpb_declaration *tfpb_find_declaration(const tfpb_loader *loader, const char *name);

/* Each fills in the table of a declaration. A message needs the enums first, and then its fields,
 * its layout, and the check of those that JSON treats in a way of their own. */
bool tfpb_build_enum(tfpb_loader *loader, const tfpb_declaration *declared);
bool tfpb_build_fields(tfpb_loader *loader, const tfpb_declaration *declared);
bool tfpb_build_layout(tfpb_loader *loader, const tfpb_declaration *declared);
bool tfpb_build_well_known(tfpb_loader *loader, const tfpb_declaration *declared);

#endif
