/* What the writers of text format and JSON share: where the text goes, and how they fail.
 *
 * A printing function takes `out`, where its text starts, and returns where it ends, or NULL with
 * the error set. */
#ifndef TFPB_FORMAT_LEXICAL_PRINTER_H
#define TFPB_FORMAT_LEXICAL_PRINTER_H

#include <tfpb/io.h>
#include <tfpb/value.h>

#include "format/lexical/number.h"
#include "format/lexical/stack.h"
#include "message/failure.h"
#include "message/visit.h"

enum {
    /* The slack is what every reservation adds: enough for a number and its punctuation. */
    TFPB_PRINT_SLACK = TFPB_NUMBER_ROOM + 16,
    /* Strings are escaped in pieces, so that room for the worst case is little. */
    TFPB_PRINT_PIECE = 1536,
    TFPB_STREAM_BUFFER = 16384,
};

typedef struct tfpb_printer {
    char *start;
    char *end;
    tfpb_arena *arena; /* whose free space holds the text; NULL for a stream */
    tfpb_output output;
    size_t indent;
    size_t indent_step;
    const tfpb_type *root;
    const tfpb_registry *registry;
    tfpb_error *error;
    tfpb_stack maps;
    tfpb_scratch scratch;
} tfpb_printer;

/* Sets up all but the destination. Release it with tfpb_printer_end. */
TFPB_INLINE void tfpb_printer_begin(tfpb_printer *printer, const tfpb_arena *arena,
                                    const tfpb_type *root, const tfpb_registry *registry,
                                    size_t indent_step, tfpb_error *error) {
    printer->indent = 0;
    printer->indent_step = indent_step;
    printer->root = root;
    printer->registry = registry;
    printer->error = error;
    printer->maps = (tfpb_stack){.scratch = tfpb_scratch_begin(&printer->scratch, arena)};
}

/* Returns `succeeded`, and completes the error either way. */
bool tfpb_printer_end(tfpb_printer *printer, bool succeeded);

/* Starts a string in the arena's free space; nothing else may allocate there until it is kept.
 * The second takes NULL for failure, and passes it on. */
char *tfpb_print_to_arena(tfpb_printer *printer, tfpb_arena *arena);
char *tfpb_print_keep(tfpb_printer *printer, char *out);

/* The same for a stream, through a buffer of TFPB_STREAM_BUFFER bytes. */
char *tfpb_print_to_stream(tfpb_printer *printer, tfpb_output output, char *buffer);
bool tfpb_print_flush(tfpb_printer *printer, const char *out);

char *tfpb_print_make_room(tfpb_printer *printer, char *out, size_t size);

TFPB_INLINE bool tfpb_print_has_room(const tfpb_printer *printer, const char *out, size_t size) {
    return size + TFPB_PRINT_SLACK <= (size_t)(printer->end - out);
}

/* Returns where `size` bytes and the slack may be written. */
TFPB_INLINE char *tfpb_print_reserve(tfpb_printer *printer, char *out, size_t size) {
    if (TFPB_UNLIKELY(!tfpb_print_has_room(printer, out, size))) {
        return tfpb_print_make_room(printer, out, size + TFPB_PRINT_SLACK);
    }
    if (!out) {
        __builtin_unreachable(); /* so that the caller's check costs nothing here */
    }
    return out;
}

/* Each sets the error and returns NULL. */
TFPB_COLD char *tfpb_print_fail(tfpb_printer *printer, tfpb_code code);
TFPB_COLD char *tfpb_print_fail_in(tfpb_printer *printer, const tfpb_field *field, size_t index,
                                   const void *entry);

/* Whether a message in `field` may be printed with `depth` levels left. If not, it sets the error.
 */
TFPB_INLINE bool tfpb_print_may_enter(tfpb_printer *printer, const tfpb_field *field,
                                      const void *message, int depth) {
    tfpb_code refusal = tfpb_refuse_entry(field, message, depth);
    if (TFPB_UNLIKELY(refusal)) {
        tfpb_fail_entry(refusal, field, message, printer->error);
    }
    return !refusal;
}

/* The same for whether a message is complete. */
TFPB_INLINE bool tfpb_print_is_complete(tfpb_printer *printer, const tfpb_type *type,
                                        const void *message) {
    return TFPB_LIKELY(!tfpb_has_extras(message) && !type->required_bits) ||
           tfpb_check_parts(type, message, printer->error);
}

/* tfpb_is_set, which for the usual field, a proto3 number, takes no branch on its width. */
TFPB_INLINE bool tfpb_print_is_set(const void *message, const tfpb_field *field) {
    if (field->form == TFPB_IMPLICIT && tfpb_kind_is_number(field->kind)) {
        const char *slot = tfpb_slot(message, field);
        return tfpb_get_4_chars(slot) | tfpb_get_4_chars(slot + tfpb_kind_size(field->kind) - 4);
    }
    return tfpb_is_set(message, field);
}

typedef struct tfpb_field_range {
    const tfpb_field *next;
    const tfpb_field *end;
} tfpb_field_range;

/* The fields that may be set. Where a message is nothing but a oneof, as AttrValue and Feature are,
 * its case leads straight to the one. */
TFPB_INLINE tfpb_field_range tfpb_fields_to_print(const tfpb_type *type, const void *message) {
    /* What a reader made lies in memory much as it is printed. A prefetch may be of any address. */
    __builtin_prefetch((const char *)message + 4096);
    __builtin_prefetch((const char *)message + 4096 + 64);
    const tfpb_field *fields = type->fields;
    if (TFPB_UNLIKELY(!fields)) {
        return (tfpb_field_range){NULL, NULL};
    }
    if (type->oneof_count == 1 && type->oneofs->case_offset == sizeof(ProtobufCMessage)) {
        uint32_t index = *tfpb_case(message, type->oneofs) - 1;
        if (TFPB_LIKELY(index < type->field_count && fields[index].number == index + 1)) {
            return (tfpb_field_range){&fields[index], &fields[index + 1]};
        }
    }
    return (tfpb_field_range){fields, fields + type->field_count};
}

/* tfpb_stack_push_sorted on the printer's own stack, but NULL always means failure. */
const char *tfpb_print_sort_map(tfpb_printer *printer, const void *message, const tfpb_field *field,
                                size_t *count);

/* The functions named put write into room that has been reserved. */
#define TFPB_PUT_LITERAL(out, text) ((char *)memcpy(out, text, sizeof(text) - 1) + sizeof(text) - 1)

/* Copies the first and the last `piece` bytes. */
TFPB_INLINE void tfpb_put_ends(char *out, const char *name, size_t length, size_t piece) {
    memcpy(out, name, piece);
    memcpy(out + length - piece, name + length - piece, piece);
}

/* A processor foresees a name's length along with its field, so here branches are the cheapest. */
TFPB_INLINE char *tfpb_put_name(char *out, const char *name, size_t length) {
    if (length - 4 < 4) {
        tfpb_put_ends(out, name, length, 4);
    } else if (length - 8 < 8) {
        tfpb_put_ends(out, name, length, 8);
    } else if (length >= 16) {
        for (size_t i = 16; i < length; i += 16) {
            memcpy(out + i - 16, name + i - 16, 16);
        }
        memcpy(out + length - 16, name + length - 16, 16);
    } else if (length) {
        tfpb_put_ends(out, name, length, 1);
        out[length / 2] = name[length / 2];
    }
    return out + length;
}

TFPB_INLINE char *tfpb_put_indent(char *out, size_t width) {
    memset(out, ' ', TFPB_LANES);
    if (TFPB_UNLIKELY(width > TFPB_LANES)) {
        memset(out, ' ', width);
    }
    return out + width;
}

/* An integer of any kind, a bool, or an enum's number. */
TFPB_INLINE char *tfpb_put_integer(char *out, ProtobufCType kind, const void *slot) {
    switch (kind) {
    case PROTOBUF_C_TYPE_INT64:
    case PROTOBUF_C_TYPE_SINT64:
    case PROTOBUF_C_TYPE_SFIXED64:
        return tfpb_put_signed(out, *(const int64_t *)slot);
    case PROTOBUF_C_TYPE_UINT32:
    case PROTOBUF_C_TYPE_FIXED32:
        return tfpb_put_unsigned(out, *(const uint32_t *)slot);
    case PROTOBUF_C_TYPE_UINT64:
    case PROTOBUF_C_TYPE_FIXED64:
        return tfpb_put_unsigned(out, *(const uint64_t *)slot);
    case PROTOBUF_C_TYPE_BOOL:
        return tfpb_load_bits(slot, kind) ? TFPB_PUT_LITERAL(out, "true")
                                          : TFPB_PUT_LITERAL(out, "false");
    default:
        return tfpb_put_signed(out, (int32_t)tfpb_load_bits(slot, PROTOBUF_C_TYPE_INT32));
    }
}

/* The named value in an enum's slot, or NULL. */
TFPB_INLINE const tfpb_enum_value *tfpb_load_enum(const void *slot, const tfpb_enum *type) {
    return tfpb_find_enum_value_by_number(type,
                                          (int32_t)tfpb_load_bits(slot, PROTOBUF_C_TYPE_ENUM));
}

#endif
