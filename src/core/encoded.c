#include "core/encoded.h"

#include <tfpb/internal/bytes.h>

static bool fail(tfpb_reader *reader, tfpb_code failure, const char *reason) {
    reader->failure = failure;
    reader->reason = reason;
    return false;
}

static bool read_septets(tfpb_reader *reader, unsigned most, const char *too_long,
                         uint64_t *value) {
    *value = 0;
    for (unsigned i = 0; i < most; i++) {
        if (reader->next == reader->end) {
            return fail(reader, TFPB_ERROR_TRUNCATED, "a varint is cut off");
        }
        uint8_t byte = *reader->next++;
        *value |= (uint64_t)(byte & 0x7f) << (7 * i);
        if (byte < 0x80) {
            return true;
        }
    }
    return fail(reader, TFPB_ERROR_MALFORMED, too_long);
}

bool tfpb_read_varint(tfpb_reader *reader, uint64_t *value) {
    return read_septets(reader, TFPB_MAX_VARINT_SIZE, TFPB_OVERLONG_REASON, value);
}

bool tfpb_read_tag(tfpb_reader *reader, uint32_t *tag) {
    uint64_t value;
    if (!read_septets(reader, TFPB_MAX_TAG_SIZE, "a tag is longer than 5 bytes", &value)) {
        return false;
    }
    *tag = (uint32_t)value;
    return value <= UINT32_MAX ||
           fail(reader, TFPB_ERROR_MALFORMED, "a field number is above 2^29 - 1");
}

static bool read_bytes(tfpb_reader *reader, uint64_t size, tfpb_unknown_field *field) {
    if (size > (size_t)(reader->end - reader->next)) {
        return fail(reader, TFPB_ERROR_TRUNCATED, TFPB_OVERRUN_REASON);
    }
    if (field->wire_type == TFPB_WIRE_BYTES) {
        field->data = reader->next;
        field->size = (size_t)size;
    } else {
        field->value = tfpb_load_fixed(reader->next, (size_t)size);
    }
    reader->next += size;
    return true;
}

static bool read_group(tfpb_reader *reader, int depth, tfpb_unknown_field *group) {
    if (depth <= 0) {
        return fail(reader, TFPB_ERROR_DEPTH, "groups nest past the depth limit");
    }
    group->data = reader->next;
    while (reader->next < reader->end) {
        uint32_t tag;
        tfpb_unknown_field inner;
        group->size = (size_t)(reader->next - group->data);
        if (!tfpb_read_tag(reader, &tag)) {
            return false;
        }
        if (tag == tfpb_tag(group->number, TFPB_WIRE_GROUP_END)) {
            return true;
        }
        if (!tfpb_read_value(reader, tag, depth - 1, &inner)) {
            return false;
        }
    }
    return fail(reader, TFPB_ERROR_TRUNCATED, "a group has no end");
}

bool tfpb_read_value(tfpb_reader *reader, uint32_t tag, int depth, tfpb_unknown_field *field) {
    *field = (tfpb_unknown_field){.number = tag >> 3, .wire_type = (tfpb_wire_type)(tag & 7)};
    if (field->number == 0) {
        return fail(reader, TFPB_ERROR_MALFORMED, "a tag has the field number 0");
    }
    uint64_t size;
    switch (tag & 7) {
    case TFPB_WIRE_VARINT:
        return tfpb_read_varint(reader, &field->value);
    case TFPB_WIRE_FIXED64:
        return read_bytes(reader, sizeof(uint64_t), field);
    case TFPB_WIRE_FIXED32:
        return read_bytes(reader, sizeof(uint32_t), field);
    case TFPB_WIRE_BYTES:
        return tfpb_read_varint(reader, &size) && read_bytes(reader, size, field);
    case TFPB_WIRE_GROUP:
        return read_group(reader, depth, field);
    case TFPB_WIRE_GROUP_END:
        return fail(reader, TFPB_ERROR_MALFORMED, "a group ends that has not begun");
    default:
        return fail(reader, TFPB_ERROR_MALFORMED, "a tag has a wire type that does not exist");
    }
}

bool tfpb_read_field(tfpb_reader *reader, int depth, tfpb_unknown_field *field) {
    uint32_t tag;
    return tfpb_read_tag(reader, &tag) && tfpb_read_value(reader, tag, depth, field);
}

/* Groups have no lengths, so one flat pass serves however they nest. */
static uint8_t *encode_group(uint8_t *out, const tfpb_unknown_field *group) {
    tfpb_reader reader = tfpb_reader_of(group->data, group->size);
    uint32_t tag;
    while (reader.next != reader.end && tfpb_read_tag(&reader, &tag)) {
        tfpb_unknown_field inner;
        out = tfpb_encode_varint(out, tag);
        if ((tag & 7) != TFPB_WIRE_GROUP && (tag & 7) != TFPB_WIRE_GROUP_END &&
            tfpb_read_value(&reader, tag, 0, &inner)) {
            out = tfpb_encode_value(out, &inner);
        }
    }
    return tfpb_encode_varint(out, tfpb_tag(group->number, TFPB_WIRE_GROUP_END));
}

uint8_t *tfpb_encode_value(uint8_t *out, const tfpb_unknown_field *field) {
    switch (field->wire_type) {
    case TFPB_WIRE_FIXED64:
    case TFPB_WIRE_FIXED32:
        tfpb_store_le64(out, field->value);
        return out + (field->wire_type == TFPB_WIRE_FIXED64 ? sizeof(uint64_t) : sizeof(uint32_t));
    case TFPB_WIRE_BYTES:
        out = tfpb_encode_varint(out, field->size);
        tfpb_copy(out, field->data, field->size);
        return out + field->size;
    case TFPB_WIRE_GROUP:
        return encode_group(out, field);
    default:
        return tfpb_encode_varint(out, field->value);
    }
}
