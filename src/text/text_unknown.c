/* Unknown fields as protoc prints them, which guesses whether bytes hold a message.
 *
 * The guess has its own reader: protoc's is laxer there than any parser, and takes tags of up to
 * ten bytes. */
#include <inttypes.h>

#include "text/text_write.h"

/* protoc stops guessing this many levels below a known message. */
enum {
    GUESSED_LEVELS = 10
};

typedef struct cursor {
    const uint8_t *next;
    const uint8_t *end;
} cursor;

static bool read_varint(cursor *input, uint64_t *value) {
    *value = 0;
    for (int shift = 0; shift < 70 && input->next < input->end; shift += 7) {
        uint8_t byte = *input->next++;
        *value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            return true;
        }
    }
    return false;
}

static bool read_span(cursor *input, size_t size, tfpb_unknown_field *field) {
    if (size > (size_t)(input->end - input->next)) {
        return false;
    }
    field->data = input->next;
    field->size = size;
    input->next += size;
    return true;
}

static bool read_fixed(cursor *input, size_t size, tfpb_unknown_field *field) {
    if (!read_span(input, size, field)) {
        return false;
    }
    while (size > 0) {
        field->value = field->value << 8 | field->data[--size];
    }
    return true;
}

/* Reads a tag and its value. The two ends of a group have no value. */
static bool read_item(cursor *input, tfpb_unknown_field *field) {
    uint64_t tag;
    if (!read_varint(input, &tag) || (uint32_t)tag >> 3 == 0) {
        return false;
    }
    *field = (tfpb_unknown_field){.number = (uint32_t)tag >> 3, .wire_type = tag & 7};
    switch (tag & 7) {
    case TFPB_WIRE_VARINT:
        return read_varint(input, &field->value);
    case TFPB_WIRE_FIXED32:
        return read_fixed(input, 4, field);
    case TFPB_WIRE_FIXED64:
        return read_fixed(input, 8, field);
    case TFPB_WIRE_BYTES:
        return read_varint(input, &field->value) && read_span(input, (uint32_t)field->value, field);
    default:
        return (tag & 7) <= TFPB_WIRE_GROUP_END;
    }
}

/* Whether fields follow, up to the end of group `number` or, for 0, of the input. */
static bool skip_fields(cursor *input, uint32_t number, int levels) {
    while (input->next < input->end) {
        tfpb_unknown_field field;
        if (!read_item(input, &field)) {
            return false;
        }
        if (field.wire_type == TFPB_WIRE_GROUP_END) {
            return field.number == number;
        }
        if (field.wire_type == TFPB_WIRE_GROUP &&
            (levels == 0 || !skip_fields(input, field.number, levels - 1))) {
            return false;
        }
    }
    return number == 0;
}

static char *print_line(tfpb_text_printer *printer, char *out, const tfpb_unknown_field *field,
                        cursor *rest, int guesses, int depth);

static char *print_block(tfpb_text_printer *printer, char *out, cursor *input, int guesses,
                         int depth) {
    out = tfpb_text_open(printer, out);
    tfpb_unknown_field field;
    while (out && read_item(input, &field) && field.wire_type != TFPB_WIRE_GROUP_END) {
        out = print_line(printer, out, &field, input, guesses - 1, depth);
    }
    return tfpb_text_close(printer, out);
}

static cursor content_of(const tfpb_unknown_field *field) {
    return (cursor){field->data, field->size ? field->data + field->size : field->data};
}

static bool is_block(const tfpb_unknown_field *field, int guesses) {
    if (field->wire_type != TFPB_WIRE_BYTES) {
        return field->wire_type == TFPB_WIRE_GROUP;
    }
    cursor content = content_of(field);
    return field->size > 0 && guesses > 0 && skip_fields(&content, 0, guesses);
}

/* A group's fields are at `rest`. */
static char *print_value(tfpb_text_printer *printer, char *out, const tfpb_unknown_field *field,
                         bool as_block, cursor *rest, int guesses, int depth) {
    cursor content = content_of(field);
    switch (field->wire_type) {
    case TFPB_WIRE_VARINT:
        return tfpb_put_unsigned(out, field->value);
    case TFPB_WIRE_FIXED32:
        return out + snprintf(out, TFPB_NUMBER_ROOM, "0x%08" PRIx64, field->value);
    case TFPB_WIRE_FIXED64:
        return out + snprintf(out, TFPB_NUMBER_ROOM, "0x%016" PRIx64, field->value);
    case TFPB_WIRE_BYTES:
        /* To a parser these are only bytes, so no depth limit applies within them. */
        return as_block ? print_block(printer, out, &content, guesses, GUESSED_LEVELS)
                        : tfpb_print_text_bytes(&printer->base, out, field->data, field->size);
    default:
        return depth > 0 ? print_block(printer, out, rest, guesses, depth - 1)
                         : tfpb_print_fail(&printer->base, TFPB_ERROR_DEPTH);
    }
}

static char *print_line(tfpb_text_printer *printer, char *out, const tfpb_unknown_field *field,
                        cursor *rest, int guesses, int depth) {
    if (!(out = tfpb_text_begin_line(printer, out, 0))) {
        return NULL;
    }
    bool as_block = is_block(field, guesses);
    out = tfpb_put_unsigned(out, field->number);
    out = as_block ? TFPB_PUT_LITERAL(out, " ") : TFPB_PUT_LITERAL(out, ": ");
    out = print_value(printer, out, field, as_block, rest, guesses, depth);
    return tfpb_text_end_line(printer, out);
}

static bool get_field(tfpb_text_printer *printer, const void *message, size_t index,
                      tfpb_unknown_field *field) {
    return tfpb_unknown_get(message, index, field) ||
           tfpb_error_set(printer->base.error, TFPB_ERROR_MALFORMED,
                          "an unknown field holds malformed data");
}

char *tfpb_text_print_unknown_value(tfpb_text_printer *printer, char *out, const void *message,
                                    size_t index, int depth) {
    tfpb_unknown_field field;
    if (!get_field(printer, message, index, &field)) {
        return NULL;
    }
    cursor content = content_of(&field);
    return print_value(printer, out, &field, is_block(&field, GUESSED_LEVELS), &content,
                       GUESSED_LEVELS, depth);
}

char *tfpb_text_print_unknown_fields(tfpb_text_printer *printer, char *out, const void *message,
                                     int depth) {
    for (size_t i = 0; out && i < tfpb_unknown_count(message); i++) {
        tfpb_unknown_field field;
        if (!get_field(printer, message, i, &field)) {
            return NULL;
        }
        cursor content = content_of(&field);
        out = print_line(printer, out, &field, &content, GUESSED_LEVELS, depth);
    }
    return out;
}
