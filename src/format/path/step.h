/* The grammar of paths. */
#ifndef TFPB_FORMAT_PATH_STEP_H
#define TFPB_FORMAT_PATH_STEP_H

#include <tfpb/internal/storage.h>
#include <tfpb/path.h>

typedef enum tfpb_place_kind {
    TFPB_PLACE_ROOT,
    TFPB_PLACE_FIELD, /* a singular one, or a whole list or map */
    TFPB_PLACE_ELEMENT,
    TFPB_PLACE_ENTRY,
    TFPB_PLACE_UNKNOWN,
} tfpb_place_kind;

/* One step of a path, and what it finds in one message. */
typedef struct tfpb_place {
    tfpb_place_kind kind;
    const tfpb_field *field; /* NULL for the root and for an unknown field */
    uint32_t number;         /* of an unknown field */
    int64_t subscript;       /* an index, which counts from the end if negative */
    tfpb_value key;          /* or an element's name, which is NULL for one picked by index */
    size_t end;              /* of the step in the path */

    void *message;
    size_t index; /* among the elements or all unknown fields; their count if it is missing */
    tfpb_value value;
    bool exists;
} tfpb_place;

/* The field that says what kind of value is there. */
static inline const tfpb_field *tfpb_place_value_field(const tfpb_place *place) {
    return place->kind == TFPB_PLACE_ENTRY ? tfpb_value_field(place->field) : place->field;
}

static inline bool tfpb_place_is_many(const tfpb_place *place) {
    return place->kind == TFPB_PLACE_FIELD && tfpb_is_list_or_map(place->field);
}

static inline bool tfpb_check_path(const char *path, tfpb_error *error) {
    if (!path) {
        tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "the path is NULL");
    }
    return path;
}

/* Whether a step follows `place`. */
static inline bool tfpb_has_step(const char *path, const tfpb_place *place) {
    return path[place->end] && strcmp(path, ".") != 0;
}

/* Reads the step that follows `place`, which starts as all zero, of a path from a message of
 * `type`. */
bool tfpb_read_step(tfpb_arena *scratch, const tfpb_type *type, const char *path, tfpb_place *place,
                    tfpb_error *error);

/* Puts the path, as far as the place, before the error. Returns false. */
bool tfpb_blame_place(const char *path, const tfpb_place *place, tfpb_error *error);

#endif
