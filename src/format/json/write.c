/* Writing JSON. */
#include "format/json/write.h"

#include <math.h>
#include <tfpb/internal/walk.h>

#include "core/checks.h"

enum {
    MAX_INDENT = 100
};

static char *print_new_line(tfpb_json_printer *printer, char *out, size_t size) {
    size_t indent = printer->base.indent;
    out = tfpb_print_reserve(&printer->base, out, indent + size);
    return out ? tfpb_put_indent(TFPB_PUT_LITERAL(out, "\n"), indent) : NULL;
}

/* Starts a member or an element, with room for `size` bytes. */
TFPB_INLINE char *begin_item(tfpb_json_printer *printer, char *out, size_t size) {
    return TFPB_UNLIKELY(printer->base.indent_step) ? print_new_line(printer, out, size)
                                                    : tfpb_print_reserve(&printer->base, out, size);
}

TFPB_INLINE char *put_colon(const tfpb_json_printer *printer, char *out) {
    return TFPB_PUT_LITERAL(out, ": ") - !printer->base.indent_step;
}

TFPB_INLINE char *put_quoted_name(char *out, const char *name, size_t length) {
    return TFPB_PUT_LITERAL(tfpb_put_name(TFPB_PUT_LITERAL(out, "\""), name, length), "\"");
}

char *tfpb_json_begin_member(tfpb_json_printer *printer, char *out, const char *name,
                             size_t length) {
    out = begin_item(printer, out, length);
    return out ? put_colon(printer, put_quoted_name(out, name, length)) : NULL;
}

TFPB_INLINE char *begin_field(tfpb_json_printer *printer, char *out, const tfpb_field *field,
                              bool is_usual) {
    const char *name = field->json_name;
    size_t length = field->json_name_length;
    if (is_usual && TFPB_LIKELY(tfpb_print_has_room(&printer->base, out, length))) {
        return TFPB_PUT_LITERAL(tfpb_put_name(TFPB_PUT_LITERAL(out, "\""), name, length), "\":");
    }
    return printer->options.proto_field_names
               ? tfpb_json_begin_member(printer, out, field->name, field->name_length)
               : tfpb_json_begin_member(printer, out, name, length);
}

char *tfpb_json_close(tfpb_json_printer *printer, char *out, char bracket) {
    if (!out) {
        return NULL;
    }
    bool has_items = out[-1] == ',';
    printer->base.indent -= printer->base.indent_step;
    out = has_items ? begin_item(printer, out - 1, 0) : tfpb_print_reserve(&printer->base, out, 0);
    if (out) {
        *out++ = bracket;
    }
    return out;
}

TFPB_INLINE char *close_compact(tfpb_json_printer *printer, char *out, char bracket) {
    if (TFPB_UNLIKELY(!tfpb_print_has_room(&printer->base, out, 0))) {
        return tfpb_json_close(printer, out, bracket);
    }
    out -= out[-1] == ',';
    *out = bracket;
    return out + 1;
}

TFPB_INLINE char *close_items(tfpb_json_printer *printer, char *out, char bracket) {
    return TFPB_LIKELY(printer->is_usual) ? close_compact(printer, out, bracket)
                                          : tfpb_json_close(printer, out, bracket);
}

static char *print_usual_members(tfpb_json_printer *printer, char *out, const tfpb_type *type,
                                 const void *message, int depth);

static char *put_real(char *out, ProtobufCType kind, const void *slot) {
    double value = tfpb_load_real(slot, kind);
    if (value == 0 && signbit(value)) {
        return TFPB_PUT_LITERAL(out, "-0.0"); /* many readers take -0 for an integer */
    }
    if (isfinite(value)) {
        return tfpb_put_real(out, value, kind == PROTOBUF_C_TYPE_FLOAT);
    }
    if (isnan(value)) {
        return TFPB_PUT_LITERAL(out, "\"NaN\"");
    }
    return value < 0 ? TFPB_PUT_LITERAL(out, "\"-Infinity\"")
                     : TFPB_PUT_LITERAL(out, "\"Infinity\"");
}

TFPB_INLINE char *put_quoted_integer(char *out, ProtobufCType kind, const void *slot) {
    out = tfpb_put_integer(TFPB_PUT_LITERAL(out, "\""), kind, slot);
    return TFPB_PUT_LITERAL(out, "\"");
}

TFPB_INLINE char *print_enum(tfpb_json_printer *printer, char *out, const tfpb_field *field,
                             const void *slot) {
    const tfpb_enum_value *value = tfpb_load_enum(slot, field->enum_type);
    if (value && field->enum_type->is_null_value) {
        return TFPB_PUT_LITERAL(out, "null");
    }
    if (!value || printer->options.enums_as_numbers) {
        return tfpb_put_integer(out, PROTOBUF_C_TYPE_ENUM, slot);
    }
    if (!(out = tfpb_print_reserve(&printer->base, out, value->name_length))) {
        return NULL;
    }
    return put_quoted_name(out, value->name, value->name_length);
}

TFPB_INLINE char *print_message(tfpb_json_printer *printer, char *out, const tfpb_type *type,
                                const void *message, int depth) {
    if (TFPB_UNLIKELY(type->well_known)) {
        return tfpb_json_print_well_known(printer, out, type, message, depth);
    }
    if (TFPB_LIKELY(printer->is_usual)) {
        return print_usual_members(printer, TFPB_PUT_LITERAL(out, "{"), type, message, depth);
    }
    return tfpb_json_print_members(printer, tfpb_json_open(printer, out, '{'), type, message,
                                   depth);
}

/* `kind` is the field's. Where it is a constant, only one case is left. */
TFPB_INLINE char *print_value(tfpb_json_printer *printer, char *out, const tfpb_field *field,
                              ProtobufCType kind, const void *slot, int depth) {
    const ProtobufCBinaryData *bytes = slot;
    switch (kind) {
    case PROTOBUF_C_TYPE_MESSAGE: {
        const void *message = tfpb_load_message(slot, field);
        if (!tfpb_print_may_enter(&printer->base, field, message, depth)) {
            return NULL;
        }
        return print_message(printer, out, field->message_type, message, depth - 1);
    }
    case PROTOBUF_C_TYPE_STRING:
        return tfpb_print_json_string(&printer->base, out, tfpb_load_string(slot), true);
    case PROTOBUF_C_TYPE_BYTES:
        return tfpb_print_json_bytes(&printer->base, out, bytes->data, bytes->len);
    case PROTOBUF_C_TYPE_ENUM:
        return print_enum(printer, out, field, slot);
    case PROTOBUF_C_TYPE_FLOAT:
    case PROTOBUF_C_TYPE_DOUBLE:
        return put_real(out, kind, slot);
    case PROTOBUF_C_TYPE_INT64:
    case PROTOBUF_C_TYPE_SINT64:
    case PROTOBUF_C_TYPE_SFIXED64:
        return put_quoted_integer(out, PROTOBUF_C_TYPE_INT64, slot);
    case PROTOBUF_C_TYPE_UINT64:
    case PROTOBUF_C_TYPE_FIXED64:
        return put_quoted_integer(out, PROTOBUF_C_TYPE_UINT64, slot);
    default:
        return tfpb_put_integer(out, kind, slot);
    }
}

TFPB_INLINE char *print_elements(tfpb_json_printer *printer, char *out, const tfpb_field *field,
                                 ProtobufCType kind, const void *message, int depth) {
    size_t count = *tfpb_length(message, field);
    const char *array = tfpb_array(message, field);
    out = tfpb_json_open(printer, out, '[');
    for (size_t i = 0; i < count; i++) {
        if (TFPB_UNLIKELY(!(out = begin_item(printer, out, 0)) ||
                          !(out = print_value(printer, out, field, kind,
                                              array + i * tfpb_kind_size(kind), depth)))) {
            return tfpb_print_fail_in(&printer->base, field, i, NULL);
        }
        *out++ = ',';
    }
    return close_items(printer, out, ']');
}

static char *print_list(tfpb_json_printer *printer, char *out, const tfpb_field *field,
                        const void *message, int depth) {
    switch (field->kind) {
    case PROTOBUF_C_TYPE_MESSAGE:
        return print_elements(printer, out, field, PROTOBUF_C_TYPE_MESSAGE, message, depth);
    case PROTOBUF_C_TYPE_BYTES:
        return print_elements(printer, out, field, PROTOBUF_C_TYPE_BYTES, message, depth);
    case PROTOBUF_C_TYPE_INT64:
        return print_elements(printer, out, field, PROTOBUF_C_TYPE_INT64, message, depth);
    default:
        return print_elements(printer, out, field, field->kind, message, depth);
    }
}

TFPB_INLINE char *print_entry(tfpb_json_printer *printer, char *out, const tfpb_field *field,
                              const void *entry, int depth) {
    if (depth <= 0) {
        return tfpb_print_fail(&printer->base, TFPB_ERROR_DEPTH);
    }
    if (!tfpb_print_is_complete(&printer->base, field->message_type, entry) ||
        !(out = begin_item(printer, out, 0))) {
        return NULL;
    }
    const tfpb_field *key = tfpb_key_field(field);
    const void *slot = tfpb_slot(entry, key);
    out = key->kind == PROTOBUF_C_TYPE_STRING
              ? tfpb_print_json_string(&printer->base, out, tfpb_load_string(slot), true)
              : put_quoted_integer(out, key->kind, slot);
    if (!out || !(out = tfpb_print_reserve(&printer->base, out, 0))) {
        return NULL;
    }
    const tfpb_field *value = tfpb_value_field(field);
    return print_value(printer, put_colon(printer, out), value, value->kind,
                       tfpb_slot(entry, value), depth - 1);
}

static char *print_map(tfpb_json_printer *printer, char *out, const tfpb_field *field,
                       const void *message, int depth) {
    size_t mark = printer->base.maps.used;
    size_t count;
    const char *slots = tfpb_print_sort_map(&printer->base, message, field, &count);
    if (!slots) {
        return NULL;
    }
    out = tfpb_json_open(printer, out, '{');
    for (size_t i = 0; i < count; i++) {
        const void *entry = tfpb_load_message(slots + i * sizeof(void *), field);
        if (!(out = print_entry(printer, out, field, entry, depth))) {
            return tfpb_print_fail_in(&printer->base, field, i, entry);
        }
        *out++ = ',';
    }
    printer->base.maps.used = mark;
    return close_items(printer, out, '}');
}

TFPB_INLINE char *print_field(tfpb_json_printer *printer, char *out, const tfpb_field *field,
                              const void *message, int depth) {
    if (tfpb_is_list_or_map(field)) {
        return field->form == TFPB_MAP ? print_map(printer, out, field, message, depth)
                                       : print_list(printer, out, field, message, depth);
    }
    out = print_value(printer, out, field, field->kind, tfpb_slot(message, field), depth);
    return TFPB_LIKELY(out) ? out : tfpb_print_fail_in(&printer->base, field, 0, NULL);
}

char *tfpb_json_print_field(tfpb_json_printer *printer, char *out, const tfpb_field *field,
                            const void *message, int depth) {
    return print_field(printer, out, field, message, depth);
}

bool tfpb_json_can_hold(tfpb_json_printer *printer, const tfpb_type *type, const void *message) {
    if (!tfpb_print_is_complete(&printer->base, type, message)) {
        return false;
    }
    if (!tfpb_has_unknown(message) || printer->options.discard_unknown_fields) {
        return true;
    }
    return tfpb_error_set(
        printer->base.error, TFPB_ERROR_LOSSY, "JSON cannot hold unknown field %u of %s",
        (unsigned)((const ProtobufCMessage *)message)->unknown_fields[0].tag, type->name);
}

TFPB_INLINE bool has_no_presence(const tfpb_field *field) {
    return field->form == TFPB_IMPLICIT || tfpb_is_list_or_map(field);
}

/* `is_usual` is a constant, so that the usual loop looks at no option. */
TFPB_INLINE char *print_members(tfpb_json_printer *printer, char *out, const tfpb_type *type,
                                const void *message, int depth, bool is_usual) {
    if ((tfpb_has_extras(message) || type->required_bits) &&
        !tfpb_json_can_hold(printer, type, message)) {
        return NULL;
    }
    tfpb_field_range range = tfpb_fields_to_print(type, message);
    for (const tfpb_field *field = range.next; field != range.end; field++) {
        if (!tfpb_print_is_set(message, field) &&
            (is_usual || !printer->options.print_defaults || !has_no_presence(field))) {
            continue;
        }
        out = begin_field(printer, out, field, is_usual);
        if (TFPB_UNLIKELY(!out || !(out = (is_usual ? print_field : tfpb_json_print_field)(
                                        printer, out, field, message, depth)))) {
            return NULL;
        }
        *out++ = ',';
    }
    return is_usual ? close_compact(printer, out, '}') : tfpb_json_close(printer, out, '}');
}

static char *print_usual_members(tfpb_json_printer *printer, char *out, const tfpb_type *type,
                                 const void *message, int depth) {
    return print_members(printer, out, type, message, depth, true);
}

char *tfpb_json_print_members(tfpb_json_printer *printer, char *out, const tfpb_type *type,
                              const void *message, int depth) {
    return print_members(printer, out, type, message, depth, false);
}

static bool begin(tfpb_json_printer *printer, const tfpb_arena *arena, const tfpb_type *type,
                  const void *message, const tfpb_json_write_options *options, tfpb_error *error) {
    if (!tfpb_check_whole(arena, type, message, error)) {
        return false;
    }
    printer->options = options ? *options : (tfpb_json_write_options){0};
    int indent = printer->options.indent;
    if (indent < 0 || indent > MAX_INDENT) {
        tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "the indent is %d, but must be 0 to %d", indent,
                       MAX_INDENT);
        return false;
    }
    tfpb_printer_begin(&printer->base, arena, type, printer->options.registry, (size_t)indent,
                       error);
    printer->is_usual =
        !indent && !printer->options.proto_field_names && !printer->options.print_defaults;
    return true;
}

static char *print_root(tfpb_json_printer *printer, char *out, const void *message) {
    int depth = tfpb_depth_limit(printer->options.max_depth);
    return out ? print_message(printer, out, printer->base.root, message, depth) : NULL;
}

char *tfpb_to_json(tfpb_arena *arena, const tfpb_type *type, const void *message,
                   const tfpb_json_write_options *options, tfpb_error *error) {
    tfpb_json_printer printer;
    if (!begin(&printer, arena, type, message, options, error)) {
        return NULL;
    }
    char *out = tfpb_print_to_arena(&printer.base, arena);
    char *json = tfpb_print_keep(&printer.base, print_root(&printer, out, message));
    tfpb_printer_end(&printer.base, json);
    return json;
}

bool tfpb_write_json(tfpb_arena *arena, const tfpb_type *type, const void *message,
                     tfpb_output output, const tfpb_json_write_options *options,
                     tfpb_error *error) {
    tfpb_json_printer printer;
    if (!begin(&printer, arena, type, message, options, error)) {
        return false;
    }
    char buffer[TFPB_STREAM_BUFFER];
    char *out = print_root(&printer, tfpb_print_to_stream(&printer.base, output, buffer), message);
    return tfpb_printer_end(&printer.base, tfpb_print_flush(&printer.base, out));
}
