#include <stdlib.h>
#include <string.h>

#include "schema/loader.h"

/* While they are sorted, each name's length is the value's place, to keep aliases in order. */
static int compare_values(const void *left, const void *right) {
    const tfpb_enum_value *a = left;
    const tfpb_enum_value *b = right;
    if (a->number != b->number) {
        return a->number < b->number ? -1 : 1;
    }
    return a->name_length < b->name_length ? -1 : 1;
}

bool tfpb_build_enum(tfpb_loader *loader, const tfpb_declaration *declared) {
    tfpb_enum_value *values =
        tfpb_loader_array(loader, tfpb_piece_count(declared->proto, ENUM_VALUE), sizeof *values);
    uint32_t count = 0;
    FOR_EACH_PIECE(proto, declared->proto, ENUM_VALUE) {
        const char *name =
            values ? tfpb_declared_name(loader, proto, declared->name, "a value") : NULL;
        if (!name) {
            return false;
        }
        values[count] =
            (tfpb_enum_value){name, count, (int32_t)tfpb_piece_number(proto, VALUE_NUMBER, 0)};
        count++;
    }
    if (count == 0 || (declared->is_proto3 && values[0].number != 0)) {
        return tfpb_refuse(loader, declared->name,
                           count ? "does not start with 0, as proto3 requires" : "has no value");
    }
    *(tfpb_enum *)declared->enum_type =
        (tfpb_enum){.name = declared->name,
                    .values = values,
                    .value_count = count,
                    .default_number = values[0].number,
                    .is_null_value = strcmp(declared->name, "google.protobuf.NullValue") == 0};
    qsort(values, count, sizeof *values, compare_values);
    for (uint32_t i = 0; i < count; i++) {
        values[i].name_length = (uint32_t)strlen(values[i].name);
    }
    return true;
}
