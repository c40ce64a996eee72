/* Unknown fields as protoc prints them, which guesses whether bytes hold a message. */
#include <inttypes.h>

#include "core/encoded.h"
#include "format/text/write.h"

/* protoc stops guessing this many levels below a known message. */
enum {
    GUESSED_LEVELS = 10
};

/* Reads a tag and its value. The two ends of a group have no value. protoc's guess accepts more
 * than any parser: it takes the low 32 bits of a tag or a length of up to ten bytes. */
static bool read_item(tfpb_reader *input, tfpb_unknown_field *field) {
    uint64_t tag;
    if (!tfpb_read_varint(input, &tag) || (uint32_t)tag >> 3 == 0) {
        return false;
    }
    *field = (tfpb_unknown_field){.number = (uint32_t)tag >> 3, .wire_type = tag & 7};
    if (field->wire_type == TFPB_WIRE_GROUP || field->wire_type == TFPB_WIRE_GROUP_END) {
        return true;
    }
    if (field->wire_type != TFPB_WIRE_BYTES) {
        return tfpb_read_value(input, (uint32_t)tag, 0, field);
    }
    uint64_t size;
    if (!tfpb_read_varint(input, &size) || (uint32_t)size > (size_t)(input->end - input->next)) {
        return false;
    }
    field->data = input->next;
    field->size = (uint32_t)size;
    input->next += field->size;
    return true;
}

/* Whether fields follow, up to the end of group `number` or, for 0, of the input. */
static bool skip_fields(tfpb_reader *input, uint32_t number, int levels) {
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
                        tfpb_reader *rest, int guesses, int depth);

static char *print_block(tfpb_text_printer *printer, char *out, tfpb_reader *input, int guesses,
                         int depth) {
    out = tfpb_text_open(printer, out);
    tfpb_unknown_field field;
    while (out && read_item(input, &field) && field.wire_type != TFPB_WIRE_GROUP_END) {
        out = print_line(printer, out, &field, input, guesses - 1, depth);
    }
    return tfpb_text_close(printer, out);
}

static bool is_block(const tfpb_unknown_field *field, int guesses) {
    if (field->wire_type != TFPB_WIRE_BYTES) {
        return field->wire_type == TFPB_WIRE_GROUP;
    }
    tfpb_reader content = tfpb_reader_of(field->data, field->size);
    return field->size > 0 && guesses > 0 && skip_fields(&content, 0, guesses);
}

/* A group's fields are at `rest`. */
static char *print_value(tfpb_text_printer *printer, char *out, const tfpb_unknown_field *field,
                         bool as_block, tfpb_reader *rest, int guesses, int depth) {
    tfpb_reader content = tfpb_reader_of(field->data, field->size);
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
                        : tfpb_text_print_bytes(printer, out, field->data, field->size);
    default:
        return depth > 0 ? print_block(printer, out, rest, guesses, depth - 1)
                         : tfpb_print_fail(&printer->base, TFPB_ERROR_DEPTH);
    }
}

static char *print_line(tfpb_text_printer *printer, char *out, const tfpb_unknown_field *field,
                        tfpb_reader *rest, int guesses, int depth) {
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
    tfpb_reader content = tfpb_reader_of(field.data, field.size);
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
        tfpb_reader content = tfpb_reader_of(field.data, field.size);
        out = print_line(printer, out, &field, &content, GUESSED_LEVELS, depth);
    }
    return out;
}
