/* Writing text format. */
#include "format/text/write.h"

#include <math.h>
#include <tfpb/internal/walk.h>

#include "core/checks.h"
#include "core/string.h"
#include "format/lexical/payload.h"

enum {
    LONGEST_START = 32 /* of a line that print_like_lines takes */
};

static char *put_real(char *out, ProtobufCType kind, const void *slot) {
    double value = tfpb_load_real(slot, kind);
    if (isfinite(value)) {
        return tfpb_put_real(out, value, kind == PROTOBUF_C_TYPE_FLOAT);
    }
    if (isnan(value)) {
        return TFPB_PUT_LITERAL(out, "nan");
    }
    return value < 0 ? TFPB_PUT_LITERAL(out, "-inf") : TFPB_PUT_LITERAL(out, "inf");
}

TFPB_INLINE char *print_enum(tfpb_printer *printer, char *out, const tfpb_field *field,
                             const void *slot) {
    const tfpb_enum_value *value = tfpb_load_enum(slot, field->enum_type);
    if (!value) {
        return tfpb_put_integer(out, PROTOBUF_C_TYPE_ENUM, slot);
    }
    out = tfpb_print_reserve(printer, out, value->name_length);
    return out ? tfpb_put_name(out, value->name, value->name_length) : NULL;
}

TFPB_INLINE char *print_message(tfpb_text_printer *printer, char *out, const tfpb_field *field,
                                const void *message, int depth) {
    if (!tfpb_print_may_enter(&printer->base, field, message, depth)) {
        return NULL;
    }
    out = tfpb_text_open(printer, out);
    out = tfpb_text_print_fields(printer, out, field->message_type, message, depth - 1);
    return tfpb_text_close(printer, out);
}

TFPB_INLINE char *print_string(tfpb_text_printer *printer, char *out, const char *string,
                               bool check_utf8) {
    if (!tfpb_text_is_for_people(printer)) {
        return tfpb_print_text_string(&printer->base, out, string, check_utf8);
    }
    size_t length = strlen(string);
    return check_utf8 && !tfpb_string_is_utf8(string, length)
               ? tfpb_print_fail(&printer->base, TFPB_ERROR_UTF8)
               : tfpb_text_print_readable(printer, out, (const uint8_t *)string, length, true);
}

/* `kind` is the field's. Where it is a constant, only one case is left. */
TFPB_INLINE char *print_value(tfpb_text_printer *printer, char *out, const tfpb_field *field,
                              ProtobufCType kind, const void *slot, int depth) {
    const ProtobufCBinaryData *bytes = slot;
    switch (kind) {
    case PROTOBUF_C_TYPE_MESSAGE:
        return print_message(printer, out, field, tfpb_load_message(slot, field), depth);
    case PROTOBUF_C_TYPE_STRING:
        return print_string(printer, out, tfpb_load_string(slot),
                            field->checks_utf8 && printer->check_utf8);
    case PROTOBUF_C_TYPE_BYTES:
        return tfpb_text_print_bytes(printer, out, bytes->data, bytes->len);
    case PROTOBUF_C_TYPE_ENUM:
        return print_enum(&printer->base, out, field, slot);
    case PROTOBUF_C_TYPE_FLOAT:
    case PROTOBUF_C_TYPE_DOUBLE:
        return put_real(out, kind, slot);
    default:
        return tfpb_put_integer(out, kind, slot);
    }
}

char *tfpb_text_print_value(tfpb_text_printer *printer, char *out, const tfpb_field *field,
                            const void *slot, int depth) {
    return print_value(printer, out, field, field->kind, slot, depth);
}

TFPB_INLINE char *print_line(tfpb_text_printer *printer, char *out, const tfpb_field *field,
                             ProtobufCType kind, const void *slot, int depth) {
    const char *name = field->name;
    size_t length = field->name_length;
    if (TFPB_UNLIKELY(!(out = tfpb_text_begin_line(printer, out, length)))) {
        return NULL;
    }
    out = tfpb_put_name(out, name, length);
    if (kind == PROTOBUF_C_TYPE_MESSAGE) {
        out = print_value(printer, TFPB_PUT_LITERAL(out, " "), field, kind, slot, depth);
    } else {
        out = print_value(printer, TFPB_PUT_LITERAL(out, ": "), field, kind, slot, depth);
    }
    return tfpb_text_end_line(printer, out);
}

static char *print_omission(tfpb_text_printer *printer, char *out, size_t count) {
    if (!(out = tfpb_text_begin_line(printer, out, 0))) {
        return NULL;
    }
    out = tfpb_put_unsigned(TFPB_PUT_LITERAL(out, "... ("), count);
    return tfpb_text_end_line(printer, TFPB_PUT_LITERAL(out, " more)"));
}

TFPB_INLINE char *print_lines(tfpb_text_printer *printer, char *out, const tfpb_field *field,
                              ProtobufCType kind, const char *slots, size_t count, int depth) {
    for (size_t i = 0; i < count; i++) {
        const char *slot = slots + i * tfpb_kind_size(kind);
        if (TFPB_UNLIKELY(!(out = print_line(printer, out, field, kind, slot, depth)))) {
            return tfpb_print_fail_in(&printer->base, field, i,
                                      field->form == TFPB_MAP ? tfpb_load_message(slot, field)
                                                              : NULL);
        }
    }
    return out;
}

TFPB_NOINLINE static char *print_messages(tfpb_text_printer *printer, char *out,
                                          const tfpb_field *field, const char *slots, size_t count,
                                          int depth) {
    return print_lines(printer, out, field, PROTOBUF_C_TYPE_MESSAGE, slots, count, depth);
}

TFPB_NOINLINE static char *print_map(tfpb_text_printer *printer, char *out, const tfpb_field *field,
                                     const void *message, int depth) {
    size_t mark = printer->base.maps.used;
    size_t count;
    const char *slots = tfpb_print_sort_map(&printer->base, message, field, &count);
    out = slots ? print_messages(printer, out, field, slots, count, depth) : NULL;
    printer->base.maps.used = mark;
    return out;
}

/* All lines of a list start alike, so a short start is made once and copied whole. */
TFPB_INLINE char *print_like_lines(tfpb_text_printer *printer, char *out, const tfpb_field *field,
                                   ProtobufCType kind, const char *slots, size_t count) {
    char start[LONGEST_START];
    char *end = tfpb_put_indent(start, printer->base.indent);
    end = TFPB_PUT_LITERAL(tfpb_put_name(end, field->name, field->name_length), ": ");
    size_t length = (size_t)(end - start);
    for (size_t i = 0; i < count; i++) {
        if (TFPB_LIKELY(out = tfpb_print_reserve(&printer->base, out, length))) {
            memcpy(out, start, sizeof start);
            out = print_value(printer, out + length, field, kind, slots + i * tfpb_kind_size(kind),
                              0);
        }
        if (TFPB_UNLIKELY(!(out = tfpb_text_end_line(printer, out)))) {
            return tfpb_print_fail_in(&printer->base, field, i, NULL);
        }
    }
    return out;
}

TFPB_NOINLINE static char *print_scalars(tfpb_text_printer *printer, char *out,
                                         const tfpb_field *field, const char *slots, size_t count) {
    size_t most = printer->max_list_size;
    size_t shown = most && count > most ? most : count;
    if (shown <= 2 || printer->base.indent + field->name_length + 2 > LONGEST_START) {
        out = print_lines(printer, out, field, field->kind, slots, shown, 0);
    } else if (field->kind == PROTOBUF_C_TYPE_BYTES) {
        out = print_like_lines(printer, out, field, PROTOBUF_C_TYPE_BYTES, slots, shown);
    } else {
        out = print_like_lines(printer, out, field, field->kind, slots, shown);
    }
    return out && shown < count ? print_omission(printer, out, count - shown) : out;
}

TFPB_INLINE char *print_list_or_map(tfpb_text_printer *printer, char *out, const tfpb_field *field,
                                    const void *message, int depth) {
    size_t count = *tfpb_length(message, field);
    const char *slots = tfpb_array(message, field);
    if (field->kind != PROTOBUF_C_TYPE_MESSAGE) {
        return print_scalars(printer, out, field, slots, count);
    }
    return field->form == TFPB_MAP ? print_map(printer, out, field, message, depth)
                                   : print_messages(printer, out, field, slots, count, depth);
}

char *tfpb_text_print_list_or_map(tfpb_text_printer *printer, char *out, const tfpb_field *field,
                                  const void *message, int depth) {
    return print_list_or_map(printer, out, field, message, depth);
}

static char *print_payload(tfpb_printer *base, char *out, const char *url, const tfpb_type *type,
                           const void *payload, int depth) {
    tfpb_text_printer *printer = (tfpb_text_printer *)base;
    size_t length = strlen(url);
    if (!(out = tfpb_text_begin_line(printer, out, length))) {
        return NULL;
    }
    *out++ = '[';
    out = tfpb_put_name(out, url, length);
    out = tfpb_text_open(printer, TFPB_PUT_LITERAL(out, "] "));
    out = tfpb_text_close(printer, tfpb_text_print_fields(printer, out, type, payload, depth));
    return tfpb_text_end_line(printer, out);
}

/* The expanded form has no place for the Any's own unknown fields, nor for every URL. */
static bool may_expand(const tfpb_text_printer *printer, const tfpb_type *type, const void *any) {
    return printer->expand_any && !tfpb_has_unknown(any) &&
           tfpb_is_bracket_url(tfpb_any_url(type, any));
}

char *tfpb_text_print_fields(tfpb_text_printer *printer, char *out, const tfpb_type *type,
                             const void *message, int depth) {
    if (!tfpb_print_is_complete(&printer->base, type, message)) {
        return NULL;
    }
    if (TFPB_UNLIKELY(type->well_known == TFPB_WELL_KNOWN_ANY) &&
        may_expand(printer, type, message)) {
        bool declined = false;
        out =
            tfpb_print_payload(&printer->base, out, type, message, depth, &declined, print_payload);
        if (!declined) {
            return out;
        }
    }
    tfpb_field_range range = tfpb_fields_to_print(type, message);
    for (const tfpb_field *field = range.next; field != range.end; field++) {
        if (!tfpb_print_is_set(message, field)) {
            continue;
        }
        if (tfpb_is_list_or_map(field)) {
            if (!(out = print_list_or_map(printer, out, field, message, depth))) {
                return NULL;
            }
        } else if (!(out = print_line(printer, out, field, field->kind, tfpb_slot(message, field),
                                      depth))) {
            return tfpb_print_fail_in(&printer->base, field, 0, NULL);
        }
    }
    if (tfpb_has_extras(message) && tfpb_keeps_unknown(message, type)) {
        return tfpb_text_print_unknown_fields(printer, out, message, depth);
    }
    return out;
}

void tfpb_text_printer_begin(tfpb_text_printer *printer, const tfpb_arena *arena,
                             const tfpb_type *root, const tfpb_text_write_options *options,
                             tfpb_error *error) {
    static const tfpb_text_write_options defaults;
    options = options ? options : &defaults;
    tfpb_printer_begin(&printer->base, arena, root, options->registry, options->one_line ? 0 : 2,
                       error);
    printer->line_end = options->one_line ? ' ' : '\n';
    printer->expand_any = options->expand_any;
    printer->check_utf8 = true;
    printer->utf8 = options->utf8;
    printer->max_value_size = options->max_value_size;
    printer->max_list_size = options->max_list_size;
    printer->depth = tfpb_depth_limit(options->max_depth);
}

static char *print_root(tfpb_text_printer *printer, char *out, const void *message) {
    if (out) {
        out = tfpb_text_print_fields(printer, out, printer->base.root, message, printer->depth);
    }
    /* The last field's separator is still in the buffer, since only a reservation flushes it. */
    return out && printer->line_end == ' ' && out != printer->base.start ? out - 1 : out;
}

char *tfpb_to_text(tfpb_arena *arena, const tfpb_type *type, const void *message,
                   const tfpb_text_write_options *options, tfpb_error *error) {
    if (!tfpb_check_whole(arena, type, message, error)) {
        return NULL;
    }
    tfpb_text_printer printer;
    tfpb_text_printer_begin(&printer, arena, type, options, error);
    char *out = tfpb_print_to_arena(&printer.base, arena);
    char *text = tfpb_print_keep(&printer.base, print_root(&printer, out, message));
    tfpb_printer_end(&printer.base, text);
    return text;
}

bool tfpb_write_text(tfpb_arena *arena, const tfpb_type *type, const void *message,
                     tfpb_output output, const tfpb_text_write_options *options,
                     tfpb_error *error) {
    if (!tfpb_check_whole(arena, type, message, error)) {
        return false;
    }
    tfpb_text_printer printer;
    char buffer[TFPB_STREAM_BUFFER];
    tfpb_text_printer_begin(&printer, arena, type, options, error);
    char *out = tfpb_print_to_stream(&printer.base, output, buffer);
    out = print_root(&printer, out, message);
    return tfpb_printer_end(&printer.base, tfpb_print_flush(&printer.base, out));
}
