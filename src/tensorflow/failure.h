/* The errors that the files of this folder have in common. */
#ifndef TFPB_TENSORFLOW_FAILURE_H
#define TFPB_TENSORFLOW_FAILURE_H

#include <string.h>
#include <tfpb/arena.h>
#include <tfpb/failure.h>

#include "containers/basics.h"

static inline bool fail_memory(tfpb_error *error) {
    tfpb_error_set(error, TFPB_ERROR_MEMORY, "%s", tfpb_code_text(TFPB_ERROR_MEMORY));
    return false;
}

static inline bool fail_null(tfpb_error *error, const char *what) {
    tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "%s is NULL", what);
    return false;
}

static inline bool check_array(const void *values, size_t count, tfpb_error *error) {
    return values || !count || fail_null(error, "the array");
}

static inline bool fail_element(size_t index, tfpb_error *error) {
    tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "element %zu of the array is NULL", index);
    return false;
}

/* What to call a message that is not of the type wanted, after "a". */
static inline const char *type_name_of(const void *message) {
    const ProtobufCMessageDescriptor *descriptor = ((const ProtobufCMessage *)message)->descriptor;
    return descriptor ? descriptor->name : "message that was not initialised";
}

/* Fails with TFPB_ERROR_ARGUMENT for NULL and for a message of another type. */
static inline bool check_message(const tfpb_type *type, const void *message, const char *what,
                                 tfpb_error *error) {
    if (!message) {
        return fail_null(error, what);
    }
    if (!tfpb_is_a(type, message)) {
        const char *found = type_name_of(message);
        bool is_namesake = strcmp(found, type->name) == 0;
        tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "%s is a %s, %s%s", what, found,
                       is_namesake ? "but from another schema than tfpb's" : "not a ",
                       is_namesake ? "" : type->name);
        return false;
    }
    return true;
}

/* Ends a call that failed to change a message, which no writer will then take. */
static inline bool fail_to_build(tfpb_arena *arena, void *message, const tfpb_error *cause,
                                 tfpb_error *error) {
    tfpb_mark_failure(arena, message, cause);
    if (error) {
        *error = *cause;
    }
    return false;
}

/* Stores a result where the caller has a place for it. */
#define STORE(place, value) ((place) ? (void)(*(place) = (value)) : (void)0)

/* An uninitialised array, or NULL with the error set. */
static inline void *new_array(tfpb_arena *arena, size_t count, size_t size, tfpb_error *error) {
    void *array = tfpb_arena_alloc_array(arena, count, size);
    if (!array) {
        fail_memory(error);
    }
    return array;
}

static inline void *new_zeros(tfpb_arena *arena, size_t count, size_t size, tfpb_error *error) {
    void *array = new_array(arena, count, size, error);
    return array ? memset(array, 0, count * size) : NULL;
}

#endif
