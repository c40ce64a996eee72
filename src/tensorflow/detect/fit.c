#include "tensorflow/detect/fit.h"

#include <string.h>
#include <tfpb/tfpb.h>

enum {
    BINARY_SAMPLE = 8 << 10,
    TEXT_SAMPLE = 64 << 10,
    STRING_SAMPLE = 32,
    SAMPLE_DEPTH = 32,
    KNOWN_FOR_EACH_UNKNOWN = 4,
};

/* Fields at every depth. A run of one list's scalars counts once. */
typedef struct tally {
    const uint8_t *sample_end;
    const uint8_t *file_end;
    size_t known;
    size_t unknown;
    bool is_cut;
} tally;

static tfpb_wire_type wire_type_of(ProtobufCType kind) {
    switch (kind) {
    case PROTOBUF_C_TYPE_STRING:
    case PROTOBUF_C_TYPE_BYTES:
    case PROTOBUF_C_TYPE_MESSAGE:
        return TFPB_WIRE_BYTES;
    case PROTOBUF_C_TYPE_FIXED32:
    case PROTOBUF_C_TYPE_SFIXED32:
    case PROTOBUF_C_TYPE_FLOAT:
        return TFPB_WIRE_FIXED32;
    case PROTOBUF_C_TYPE_FIXED64:
    case PROTOBUF_C_TYPE_SFIXED64:
    case PROTOBUF_C_TYPE_DOUBLE:
        return TFPB_WIRE_FIXED64;
    default:
        return TFPB_WIRE_VARINT;
    }
}

static bool has_encoding_of(const tfpb_field *field, const tfpb_unknown_field *encoded) {
    bool may_be_packed = field->form == TFPB_REPEATED && encoded->wire_type == TFPB_WIRE_BYTES;
    return may_be_packed || encoded->wire_type == wire_type_of(field->kind);
}

static bool is_likely_value(const tfpb_field *field, const tfpb_unknown_field *encoded) {
    /* Tags and lengths are mostly control characters, so a string with one is likely a message. */
    for (size_t i = 0;
         field->kind == PROTOBUF_C_TYPE_STRING && i < encoded->size && i < STRING_SAMPLE; i++) {
        if (encoded->data[i] < ' ' && encoded->data[i] != '\n') {
            return false;
        }
    }
    if (field->enum_type && encoded->wire_type == TFPB_WIRE_VARINT) {
        return tfpb_enum_name(field->enum_type, (int32_t)encoded->value) != NULL;
    }
    return field->kind != PROTOBUF_C_TYPE_BOOL || encoded->value <= 1;
}

/* The field at `next` as far as it goes, if it has a one-byte tag and a length. */
static bool read_cut_field(const uint8_t *next, const uint8_t *end, tfpb_unknown_field *encoded) {
    *encoded = (tfpb_unknown_field){.number = *next >> 3, .wire_type = *next & 7};
    bool is_delimited = *next++ < 0x80 && encoded->wire_type == TFPB_WIRE_BYTES;
    while (next < end && *next++ >= 0x80) {
    }
    encoded->data = next;
    encoded->size = (size_t)(end - next);
    return is_delimited;
}

/* False at a known number in another encoding, and at what is no field at all. */
static bool count_fields(tally *total, const tfpb_type *type, const uint8_t *next,
                         const uint8_t *end, int depth) {
    for (uint32_t previous = 0; next < end && next < total->sample_end;) {
        /* No schema here has groups, and finding the end of one could mean reading everything. */
        if ((*next & 7) == TFPB_WIRE_GROUP) {
            total->unknown++;
            return true;
        }
        tfpb_unknown_field encoded;
        bool is_whole = tfpb_unknown_next(&next, end, &encoded);
        if (!is_whole && (end != total->file_end || !read_cut_field(next, end, &encoded))) {
            return false;
        }
        next = is_whole ? next : end;
        const tfpb_field *field = tfpb_find_field_by_number(type, encoded.number);
        if (field && !has_encoding_of(field, &encoded)) {
            return false;
        }
        bool repeats = encoded.number == previous;
        previous = encoded.number;
        if (!is_whole && field) {
            total->is_cut = true;
        } else if (!field || !is_likely_value(field, &encoded) ||
                   (repeats && field->form != TFPB_REPEATED && field->form != TFPB_MAP)) {
            total->unknown += field || !repeats;
        } else {
            total->known += field->message_type || !repeats;
        }
        if (field && field->message_type && depth < SAMPLE_DEPTH &&
            !count_fields(total, field->message_type, encoded.data, encoded.data + encoded.size,
                          depth + 1)) {
            return false;
        }
    }
    return true;
}

tfpb_fit tfpb_fit_binary(const tfpb_type *type, ProtobufCBinaryData content) {
    tally total = {
        .sample_end = content.data + (content.len < BINARY_SAMPLE ? content.len : BINARY_SAMPLE),
        .file_end = content.data + content.len,
    };
    bool is_possible = count_fields(&total, type, content.data, total.file_end, 0);
    bool is_good = total.unknown * KNOWN_FOR_EACH_UNKNOWN <= total.known;
    tfpb_grade grade = is_good ? TFPB_FIT_GOOD : TFPB_FIT_POOR;
    return (tfpb_fit){
        .grade = is_possible && total.known > 0 ? grade : TFPB_FIT_BROKEN,
        .score = total.known > total.unknown ? total.known - total.unknown : 0,
        .is_exact = is_possible && !total.is_cut && total.unknown == 0,
    };
}

/* It does not end inside a name or a number, which would then be taken for a wrong one. */
static size_t text_sample_size(ProtobufCBinaryData content) {
    if (content.len <= TEXT_SAMPLE) {
        return content.len;
    }
    size_t size = TEXT_SAMPLE;
    while (size > 0 && !strchr("\n,{", content.data[size - 1])) {
        size--;
    }
    return size;
}

tfpb_fit tfpb_fit_text(tfpb_arena *scratch, const tfpb_type *type, ProtobufCBinaryData content,
                       tfpb_format format, tfpb_error *error) {
    const char *text = (const char *)content.data;
    size_t size = text_sample_size(content);
    tfpb_arena_reset(scratch);
    const void *message = format == TFPB_FORMAT_JSON
                              ? tfpb_from_json(scratch, type, text, size, NULL, error)
                              : tfpb_from_text(scratch, type, text, size, NULL, error);
    if (message || error->code == TFPB_ERROR_TRUNCATED || error->code == TFPB_ERROR_DEPTH) {
        return (tfpb_fit){TFPB_FIT_GOOD, size, true};
    }
    /* What comes before the first field's name is no evidence. */
    size_t reached = (size_t)error->offset;
    bool has_field =
        memchr(text, ':', reached) || (format == TFPB_FORMAT_TEXT && memchr(text, '{', reached));
    return (tfpb_fit){TFPB_FIT_BROKEN, has_field ? reached : 0, false};
}
