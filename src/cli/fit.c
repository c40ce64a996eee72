#include "cli/fit.h"

enum {
    SAMPLE_SIZE = 8192,
    SAMPLE_DEPTH = 32,
    STRING_SAMPLE_SIZE = 32,
    KNOWN_FOR_EACH_UNKNOWN = 20,
    CONVINCING_LEAD = 4,
    CONVINCING_BYTES = 64,
    LEAD_BEYOND_CHANCE = 100,
};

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

/* Tags and lengths are mostly control characters, so such a string is likely a message. */
static bool has_control_characters(const tfpb_unknown_field *string) {
    for (size_t i = 0; i < string->size && i < STRING_SAMPLE_SIZE; i++) {
        if (string->data[i] < ' ') {
            return true;
        }
    }
    return false;
}

static void measure(fit *total, const tfpb_type *type, const uint8_t *next, const uint8_t *end,
                    const uint8_t *sample_end, int depth) {
    for (uint32_t previous = 0; next < end && next < sample_end;) {
        /* TensorFlow has no groups, and finding the end of one could mean reading everything. */
        if ((*next & 7) == TFPB_WIRE_GROUP) {
            total->unknown++;
            return;
        }
        tfpb_unknown_field encoded;
        if (!tfpb_unknown_next(&next, end, &encoded)) {
            total->clashing++;
            return;
        }
        const tfpb_field *field = tfpb_find_field_by_number(type, encoded.number);
        bool is_new = encoded.number != previous;
        previous = encoded.number;
        if (!field) {
            total->unknown += is_new;
            total->stray_bytes += encoded.size;
        } else if (!has_encoding_of(field, &encoded)) {
            total->clashing += is_new;
            total->stray_bytes += encoded.size;
        } else if (!field->message_type) {
            total->known += is_new && !(field->checks_utf8 && has_control_characters(&encoded));
        } else if (depth < SAMPLE_DEPTH) {
            total->known++;
            measure(total, field->message_type, encoded.data, encoded.data + encoded.size,
                    sample_end, depth + 1);
        }
    }
}

fit measure_fit(const tfpb_type *type, ProtobufCBinaryData bytes) {
    fit total = {0};
    size_t sample_size = bytes.len < SAMPLE_SIZE ? bytes.len : SAMPLE_SIZE;
    measure(&total, type, bytes.data, bytes.data + bytes.len, bytes.data + sample_size, 0);
    return total;
}

bool fit_is_good(fit measured) {
    return measured.clashing == 0 && measured.unknown * KNOWN_FOR_EACH_UNKNOWN <= measured.known;
}

bool fit_is_far_better(fit other, fit given) {
    /* A message of few fields, such as a tensor, can convince by their size. */
    size_t lead = given.clashing > 0 && given.stray_bytes >= CONVINCING_BYTES ? 1 : CONVINCING_LEAD;
    return fit_is_good(other) && other.known >= given.known + lead &&
           other.known * 3 >= given.known * 4;
}

bool fit_rules_out(fit other, fit given) {
    /* A few new fields often happen to make a small message fit some other type. */
    return given.clashing > 0 || other.known >= 2 * given.known + LEAD_BEYOND_CHANCE;
}
