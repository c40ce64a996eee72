/* Changing the value at a path. The path and the value are checked before anything is changed. */
#include <tfpb/failure.h>
#include <tfpb/field.h>
#include <tfpb/list.h>
#include <tfpb/map.h>

#include "core/checks.h"
#include "core/mark.h"
#include "format/path/names.h"
#include "format/path/place.h"
#include "format/path/value.h"

typedef struct edit {
    tfpb_arena *arena;
    tfpb_arena *scratch;
    const tfpb_type *type;
    void *message;
    const char *path;
    tfpb_error cause;
    tfpb_place place;
    /* One of these is the new value. */
    tfpb_value value;
    const void *list_holder;
    tfpb_unknown_field unknown;
    tfpb_scratch memory;
} edit;

static bool locate(edit *change, tfpb_purpose purpose) {
    return tfpb_locate(change->arena, change->scratch, change->type, change->message, change->path,
                       purpose, &change->place, &change->cause);
}

/* Whether or not it succeeds, call `end`. */
static bool begin(edit *change, tfpb_purpose purpose) {
    change->scratch = tfpb_scratch_begin(&change->memory, change->arena);
    return tfpb_check_input(change->arena, change->type, NULL, 0, &change->cause) &&
           locate(change, purpose) &&
           (change->place.kind != TFPB_PLACE_ROOT ||
            tfpb_error_set(&change->cause, TFPB_ERROR_ARGUMENT, "the path names no field"));
}

static bool end(edit *change, bool is_done, tfpb_error *error) {
    tfpb_arena_free(change->scratch);
    if (is_done) {
        return tfpb_error_clear(error);
    }
    if (error) {
        *error = change->cause;
    }
    return tfpb_is_a(change->type, change->message) &&
           tfpb_mark_failure(change->arena, change->message, &change->cause);
}

static bool refuse(edit *change, tfpb_code code, const char *cause) {
    tfpb_error_set(&change->cause, code, "%s", cause);
    return tfpb_blame_place(change->path, &change->place, &change->cause);
}

/* Takes out one unknown field. Those after it move up, or the last takes its place. */
static void drop_unknown(ProtobufCMessage *base, size_t index, bool keeps_order) {
    /* The first unknown field holds the message's mark. */
    uintptr_t mark = tfpb_get_mark(base);
    tfpb_set_mark(base, 0);
    ProtobufCMessageUnknownField *fields = base->unknown_fields;
    size_t last = --base->n_unknown_fields;
    if (keeps_order) {
        memmove(fields + index, fields + index + 1, (last - index) * sizeof *fields);
    } else {
        fields[index] = fields[last];
    }
    tfpb_set_mark(base, mark);
}

static bool store_unknown(const edit *change) {
    ProtobufCMessage *base = change->place.message;
    if (!tfpb_unknown_add(change->arena, base, &change->unknown)) {
        return false;
    }
    if (change->place.exists) {
        drop_unknown(base, change->place.index, false);
    }
    return true;
}

static bool store(const edit *change) {
    tfpb_arena *arena = change->arena;
    const tfpb_place *place = &change->place;
    const tfpb_field *field = place->field;
    switch (place->kind) {
    case TFPB_PLACE_UNKNOWN:
        return store_unknown(change);
    case TFPB_PLACE_ENTRY:
        return tfpb_map_put(arena, place->message, field, place->key, change->value);
    case TFPB_PLACE_ELEMENT:
        return place->exists
                   ? tfpb_list_set(arena, place->message, field, place->index, change->value)
                   : tfpb_list_add(arena, place->message, field, change->value);
    default:
        break;
    }
    const void *holder = change->list_holder;
    if (!holder) {
        return tfpb_set(arena, place->message, field, change->value);
    }
    tfpb_clear_field(place->message, field);
    return field->form == TFPB_MAP
               ? tfpb_map_put_all(arena, place->message, field, holder)
               : tfpb_list_add_many(arena, place->message, field, tfpb_array(holder, field),
                                    *tfpb_length(holder, field));
}

static bool apply(edit *change) {
    const tfpb_place *place = &change->place;
    const tfpb_field *field = tfpb_place_value_field(place);
    if (field && field->message_type && !tfpb_place_is_many(place) &&
        !tfpb_check_message(field->message_type, change->value.message, &change->cause)) {
        return false;
    }
    /* Otherwise a slip in the name would add an element. */
    if (place->kind == TFPB_PLACE_ELEMENT && place->key.string && !place->exists &&
        strcmp(tfpb_name_of(tfpb_naming_of(field), change->value.message), place->key.string) !=
            0) {
        return refuse(change, TFPB_ERROR_NOT_FOUND,
                      "no element has that name, nor has the new one");
    }
    if (!locate(change, TFPB_TO_EDIT)) {
        return false;
    }
    return store(change) ||
           (tfpb_arena_ok(change->arena)
                ? refuse(change, TFPB_ERROR_ARGUMENT, "the field cannot hold that value")
                : tfpb_fail(&change->cause, TFPB_ERROR_MEMORY));
}

bool tfpb_path_set(tfpb_arena *arena, const tfpb_type *type, void *message, const char *path,
                   tfpb_value value, tfpb_error *error) {
    edit change = {.arena = arena, .type = type, .message = message, .path = path};
    change.value = value;
    if (!begin(&change, TFPB_TO_PLAN)) {
        return end(&change, false, error);
    }
    bool is_single = change.place.field && !tfpb_place_is_many(&change.place);
    return end(&change,
               is_single ? apply(&change)
                         : refuse(&change, TFPB_ERROR_TYPE, "it can be set only from text"),
               error);
}

static bool read_value(edit *change, const char *text, const tfpb_text_read_options *options) {
    const tfpb_place *place = &change->place;
    const tfpb_field *field = tfpb_place_value_field(place);
    if (!text) {
        return tfpb_error_set(&change->cause, TFPB_ERROR_ARGUMENT, "the text is NULL");
    }
    if (!field) {
        change->unknown.number = place->number;
        return tfpb_read_lone_unknown(change->scratch, text, &change->unknown, &change->cause);
    }
    const void *holder =
        tfpb_read_lone_field(change->scratch, field, text, options, &change->cause);
    if (holder && place->kind == TFPB_PLACE_ELEMENT) {
        return tfpb_list_count(holder, field) == 1
                   ? tfpb_list_get(holder, field, 0, &change->value)
                   : tfpb_error_set(&change->cause, TFPB_ERROR_MALFORMED, "expected one value");
    }
    change->list_holder = tfpb_place_is_many(place) ? holder : NULL;
    change->value = tfpb_get(holder, field);
    return holder;
}

bool tfpb_path_set_text(tfpb_arena *arena, const tfpb_type *type, void *message, const char *path,
                        const char *text, const tfpb_text_read_options *options,
                        tfpb_error *error) {
    edit change = {.arena = arena, .type = type, .message = message, .path = path};
    bool is_done =
        begin(&change, TFPB_TO_PLAN) &&
        (read_value(&change, text, options) ? apply(&change)
                                            : tfpb_blame_place(path, &change.place, &change.cause));
    return end(&change, is_done, error);
}

static void drop(tfpb_arena *arena, const tfpb_place *place) {
    if (place->kind == TFPB_PLACE_UNKNOWN) {
        drop_unknown(place->message, place->index, true);
    } else if (place->kind == TFPB_PLACE_ENTRY) {
        tfpb_map_remove(arena, place->message, place->field, place->key);
    } else if (place->kind == TFPB_PLACE_ELEMENT) {
        tfpb_list_remove(place->message, place->field, place->index);
    } else {
        tfpb_clear_field(place->message, place->field);
    }
}

bool tfpb_path_clear(tfpb_arena *arena, const tfpb_type *type, void *message, const char *path,
                     tfpb_error *error) {
    edit change = {.arena = arena, .type = type, .message = message, .path = path};
    bool is_done = begin(&change, TFPB_TO_READ);
    /* Below a message that is not set, the place is in a default instance, which is constant. */
    const tfpb_field *field = change.place.field;
    if (is_done && !(field && change.place.message == field->owner->default_instance)) {
        drop(arena, &change.place);
    }
    return end(&change, is_done, error);
}
