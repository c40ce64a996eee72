#include "format/path/place.h"

#include <tfpb/field.h>
#include <tfpb/list.h>
#include <tfpb/map.h>
#include <tfpb/unknown.h>

#include "core/checks.h"
#include "format/path/names.h"

/* Stores the position that the subscript means. It may be one past the last if `may_append`. */
static bool resolve_index(const tfpb_place *place, size_t count, bool may_append, size_t *index,
                          tfpb_error *error) {
    int64_t wanted = place->subscript < 0 ? place->subscript + (int64_t)count : place->subscript;
    *index = (size_t)wanted;
    return (wanted >= 0 && (uint64_t)wanted < (uint64_t)count + may_append) ||
           tfpb_error_set(error, TFPB_ERROR_NOT_FOUND, "no such index; there %s %zu",
                          count == 1 ? "is" : "are", count);
}

static bool find_by_name(tfpb_place *place, size_t count, bool may_append, tfpb_error *error) {
    tfpb_naming naming = tfpb_naming_of(place->field);
    place->index = count;
    for (size_t i = 0; i < count; i++) {
        const char *name = tfpb_name_of(naming, tfpb_message_at(place->message, place->field, i));
        if (strcmp(name, place->key.string) != 0) {
            continue;
        }
        if (place->index < count) {
            return tfpb_error_set(error, TFPB_ERROR_NOT_FOUND,
                                  "%s[%zu] and %s[%zu] both have that name; pick one by index",
                                  place->field->name, place->index, place->field->name, i);
        }
        place->index = i;
    }
    return place->index < count || may_append ||
           tfpb_error_set(error, TFPB_ERROR_NOT_FOUND, "no element has that %s", naming.name->name);
}

static bool find_element(tfpb_place *place, bool may_append, tfpb_error *error) {
    size_t count = tfpb_list_count(place->message, place->field);
    if (place->key.string ? !find_by_name(place, count, may_append, error)
                          : !resolve_index(place, count, may_append, &place->index, error)) {
        return false;
    }
    place->exists = place->index < count &&
                    tfpb_list_get(place->message, place->field, place->index, &place->value);
    return true;
}

/* Makes a key that diff has cut short into the key that starts with it. */
static bool complete_key(tfpb_place *place, tfpb_error *error) {
    const tfpb_field *key = tfpb_key_field(place->field);
    const char *start = place->key.string;
    if (key->kind != PROTOBUF_C_TYPE_STRING || strlen(start) != TFPB_LONGEST_KEY + strlen("...") ||
        strcmp(start + TFPB_LONGEST_KEY, "...") != 0) {
        return true;
    }
    const char *whole = NULL;
    for (size_t i = 0; i < *tfpb_length(place->message, place->field); i++) {
        const char *other = tfpb_get(tfpb_message_at(place->message, place->field, i), key).string;
        if (strncmp(other, start, TFPB_LONGEST_KEY) == 0 && other[TFPB_LONGEST_KEY]) {
            if (whole && strcmp(whole, other) != 0) {
                return tfpb_error_set(error, TFPB_ERROR_NOT_FOUND, "several keys start that way");
            }
            whole = other;
        }
    }
    place->key = tfpb_string_value(whole ? whole : start);
    return true;
}

static bool find_entry(tfpb_place *place, bool may_add, tfpb_error *error) {
    place->exists = tfpb_map_get(place->message, place->field, place->key, &place->value);
    if (!place->exists) {
        if (!complete_key(place, error)) {
            return false;
        }
        place->value = tfpb_get(NULL, tfpb_value_field(place->field));
        place->exists = tfpb_map_get(place->message, place->field, place->key, &place->value);
    }
    return place->exists || may_add || tfpb_error_set(error, TFPB_ERROR_NOT_FOUND, "no such key");
}

static bool find_unknown(tfpb_place *place, bool may_append, tfpb_error *error) {
    const ProtobufCMessage *base = place->message;
    size_t count = 0;
    for (size_t i = 0; i < base->n_unknown_fields; i++) {
        count += base->unknown_fields[i].tag == place->number;
    }
    size_t skipped;
    if (!resolve_index(place, count, may_append, &skipped, error)) {
        return false;
    }
    place->exists = skipped < count;
    while (place->index < base->n_unknown_fields &&
           (base->unknown_fields[place->index].tag != place->number || skipped-- > 0)) {
        place->index++;
    }
    return true;
}

static bool find(tfpb_place *place, tfpb_purpose purpose, bool is_last, tfpb_error *error) {
    bool may_add = purpose != TFPB_TO_READ;
    switch (place->kind) {
    case TFPB_PLACE_ELEMENT:
        return find_element(place, may_add && is_last, error);
    case TFPB_PLACE_ENTRY:
        return find_entry(place, may_add, error);
    case TFPB_PLACE_UNKNOWN:
        return find_unknown(place, may_add, error);
    default:
        place->exists = tfpb_has(place->message, place->field);
        place->value = tfpb_get(place->message, place->field);
        return true;
    }
}

/* The message at a place, to change. NULL if the arena ran out. */
static void *open_for_editing(tfpb_arena *arena, const tfpb_place *place) {
    switch (place->kind) {
    case TFPB_PLACE_ELEMENT:
        return tfpb_list_mut(arena, place->message, place->field, place->index);
    case TFPB_PLACE_ENTRY:
        return tfpb_map_mut(arena, place->message, place->field, place->key);
    case TFPB_PLACE_FIELD:
        return tfpb_mut(arena, place->message, place->field);
    default:
        return place->message;
    }
}

bool tfpb_locate(tfpb_arena *arena, tfpb_arena *scratch, const tfpb_type *type, const void *message,
                 const char *path, tfpb_purpose purpose, tfpb_place *place, tfpb_error *error) {
    if (!tfpb_check_message(type, message, error) || !tfpb_check_path(path, error)) {
        return false;
    }
    *place = (tfpb_place){
        .message = (void *)message, .value = tfpb_message_value(message), .exists = true};
    while (tfpb_has_step(path, place)) {
        tfpb_place outer = *place;
        if (!tfpb_read_step(scratch, type, path, place, error)) {
            return false;
        }
        place->message =
            purpose == TFPB_TO_EDIT ? open_for_editing(arena, &outer) : (void *)outer.value.message;
        if (!place->message) {
            return tfpb_fail(error, TFPB_ERROR_MEMORY);
        }
        if (!find(place, purpose, !path[place->end], error)) {
            return tfpb_blame_place(path, place, error);
        }
    }
    return tfpb_error_clear(error);
}
