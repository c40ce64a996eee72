#include "system/differential/mutate.h"

#include <string.h>

#include "support/bytes.h"

enum {
    LONGEST_VARINT = 11, /* one more than is valid */
    LONGEST_FRAME = 3 * LONGEST_VARINT,
};

typedef struct mutator {
    generator *random;
    size_t rarity; /* of each harmless change; a harmful one is rarer */
    bool does_harm;
} mutator;

static bool now_and_then(mutator *change) {
    return random_one_in(change->random, change->rarity);
}

static bool harms(mutator *change) {
    return change->does_harm && random_one_in(change->random, change->rarity * 6);
}

ProtobufCBinaryData concatenate(tfpb_arena *home, ProtobufCBinaryData a, ProtobufCBinaryData b) {
    uint8_t *both = tfpb_arena_alloc(home, a.len + b.len);
    memcpy(copy_bytes(both, a.data, a.len), b.data, b.len);
    return (ProtobufCBinaryData){a.len + b.len, both};
}

/* It may take up to `longest` bytes and stay valid. */
static uint8_t *put_varint(mutator *change, uint8_t *out, uint64_t value, size_t longest) {
    size_t padded = now_and_then(change) ? 1 + random_below(change->random, longest) : 1;
    bool has_excess = harms(change);
    padded = has_excess ? 1 + random_below(change->random, LONGEST_VARINT) : padded;
    for (size_t size = 1; value >= 0x80 || size < padded; size++, value >>= 7) {
        *out++ = (uint8_t)(value | 0x80);
    }
    *out++ = (uint8_t)(value | (has_excess ? random_number(change->random) & 0x7f : 0));
    return out;
}

static uint8_t *put_number(mutator *change, uint8_t *out, tfpb_wire_type wire, uint64_t value) {
    if (wire == TFPB_WIRE_VARINT) {
        return put_varint(change, out, value, 10);
    }
    for (int i = 0; i < (wire == TFPB_WIRE_FIXED32 ? 4 : 8); i++) {
        *out++ = (uint8_t)(value >> 8 * i);
    }
    return out;
}

static ProtobufCBinaryData encode(mutator *change, const tfpb_unknown_field *field) {
    uint8_t *start = tfpb_arena_alloc(change->random->arena, field->size + LONGEST_FRAME);
    uint64_t tag = (uint64_t)field->number << 3;
    uint8_t *out = put_varint(change, start, tag | field->wire_type, 5);
    if (field->wire_type == TFPB_WIRE_BYTES) {
        out = copy_bytes(put_varint(change, out, field->size, 5), field->data, field->size);
    } else if (field->wire_type == TFPB_WIRE_GROUP) {
        out = copy_bytes(out, field->data, field->size);
        out = put_varint(change, out, tag | TFPB_WIRE_GROUP_END, 5);
    } else {
        out = put_number(change, out, field->wire_type, field->value);
    }
    return (ProtobufCBinaryData){(size_t)(out - start), start};
}

static void damage(generator *random, ProtobufCBinaryData *bytes) {
    static const uint8_t telling[] = {0x00, 0x01, 0x7f, 0x80, 0xc0, 0xed, 0xf4, 0xff};
    uint8_t *at = bytes->data + random_below(random, bytes->len);
    size_t rest = (size_t)(bytes->data + bytes->len - at);
    switch (bytes->len > 0 ? random_below(random, 5) : 0) {
    case 0:
        bytes->len -= rest;
        break;
    case 1:
        memmove(at, at + 1, rest - 1);
        bytes->len--;
        break;
    case 2:
        *at ^= (uint8_t)(1U << random_below(random, 8));
        break;
    case 3:
        memcpy(at, "\xc0\x80", rest < 2 ? 1 : 2);
        break;
    default:
        *at = telling[random_below(random, sizeof telling)];
    }
}

static tfpb_wire_type wire_type_of(const tfpb_field *field) {
    switch (field->kind) {
    case PROTOBUF_C_TYPE_STRING:
    case PROTOBUF_C_TYPE_BYTES:
    case PROTOBUF_C_TYPE_MESSAGE:
        return TFPB_WIRE_BYTES;
    case PROTOBUF_C_TYPE_FLOAT:
    case PROTOBUF_C_TYPE_FIXED32:
    case PROTOBUF_C_TYPE_SFIXED32:
        return TFPB_WIRE_FIXED32;
    case PROTOBUF_C_TYPE_DOUBLE:
    case PROTOBUF_C_TYPE_FIXED64:
    case PROTOBUF_C_TYPE_SFIXED64:
        return TFPB_WIRE_FIXED64;
    default:
        return TFPB_WIRE_VARINT;
    }
}

/* An explicit zero or empty value, a number too wide for its field, or a list in either form. */
static tfpb_unknown_field invent(mutator *change, const tfpb_field *known) {
    generator *random = change->random;
    size_t count = known->form == TFPB_REPEATED ? random_below(random, 40) : 0;
    uint8_t *run = tfpb_arena_alloc(random->arena, count * LONGEST_VARINT);
    tfpb_unknown_field field = {known->number, wire_type_of(known), 0, run, 0};
    if (field.wire_type != TFPB_WIRE_BYTES && count > 0 && random_one_in(random, 2)) {
        for (; count > 0; count--) {
            run = put_number(change, run, field.wire_type, random_number(random));
        }
        field.wire_type = TFPB_WIRE_BYTES;
        field.size = (size_t)(run - field.data);
    } else if (random_one_in(random, 2)) {
        field.value = random_number(random);
    }
    return field;
}

static ProtobufCBinaryData rewrite(mutator *change, const tfpb_type *type,
                                   ProtobufCBinaryData bytes);

static ProtobufCBinaryData rewrite_field(mutator *change, const tfpb_type *type,
                                         tfpb_unknown_field field) {
    generator *random = change->random;
    const tfpb_field *known = tfpb_find_field_by_number(type, field.number);
    ProtobufCBinaryData content = {field.size,
                                   tfpb_arena_copy(random->arena, field.data, field.size)};
    if (field.wire_type == TFPB_WIRE_GROUP) {
        content = rewrite(change, NULL, content);
    } else if (field.wire_type == TFPB_WIRE_BYTES && known && known->message_type) {
        content = rewrite(change, known->message_type, content);
    }
    if (harms(change)) {
        damage(random, &content);
    }
    if (harms(change)) {
        field.number = (uint32_t)random_below(random, type ? type->field_count + 3 : 3);
    }
    if (harms(change)) {
        field.wire_type = (tfpb_wire_type)random_below(random, 8);
    }
    field.data = content.data;
    field.size = content.len;
    return encode(change, &field);
}

static void insert(mutator *change, ProtobufCBinaryData *pieces, size_t *count,
                   ProtobufCBinaryData piece) {
    size_t place = now_and_then(change) ? random_below(change->random, *count + 1) : *count;
    memmove(&pieces[place + 1], &pieces[place], (*count - place) * sizeof *pieces);
    pieces[place] = piece;
    ++*count;
}

static ProtobufCBinaryData join(tfpb_arena *home, const ProtobufCBinaryData *pieces, size_t count) {
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        size += pieces[i].len;
    }
    uint8_t *whole = tfpb_arena_alloc(home, size);
    uint8_t *out = whole;
    for (size_t i = 0; i < count; i++) {
        out = copy_bytes(out, pieces[i].data, pieces[i].len);
    }
    return (ProtobufCBinaryData){size, whole};
}

/* Drops, repeats, invents and moves fields. `type` is NULL in a group. */
static ProtobufCBinaryData rewrite(mutator *change, const tfpb_type *type,
                                   ProtobufCBinaryData bytes) {
    generator *random = change->random;
    /* A field takes two bytes or more, and gives at most two pieces. */
    ProtobufCBinaryData *pieces =
        tfpb_arena_alloc_array(random->arena, bytes.len + 1, sizeof *pieces);
    size_t count = 0;
    tfpb_unknown_field field;
    for (const uint8_t *next = bytes.data;
         tfpb_unknown_next(&next, bytes.data + bytes.len, &field);) {
        for (size_t copies = now_and_then(change) ? random_below(random, 3) : 1; copies > 0;
             copies--) {
            insert(change, pieces, &count, rewrite_field(change, type, field));
        }
    }
    if (type && type->field_count > 0 && now_and_then(change)) {
        field = invent(change, &type->fields[random_below(random, type->field_count)]);
        insert(change, pieces, &count, rewrite_field(change, type, field));
    }
    return join(random->arena, pieces, count);
}

ProtobufCBinaryData mutate(generator *random, const tfpb_type *type, ProtobufCBinaryData bytes) {
    mutator change = {.random = random};
    change.rarity = 2 + random_below(random, 2 + bytes.len / 4);
    change.does_harm = random_one_in(random, 2);
    bytes = rewrite(&change, type, bytes);
    if (change.does_harm && random_one_in(random, 6)) {
        damage(random, &bytes);
    }
    return bytes;
}

static ProtobufCBinaryData nest(mutator *change, const tfpb_type *type, size_t levels) {
    tfpb_unknown_field field = {.number = 1000, .wire_type = TFPB_WIRE_GROUP};
    const tfpb_type *inner = NULL;
    for (size_t tries = type ? 4 * type->field_count : 0; tries > 0 && !inner; tries--) {
        const tfpb_field *known = &type->fields[random_below(change->random, type->field_count)];
        if (known->message_type) {
            inner = known->message_type;
            field = (tfpb_unknown_field){.number = known->number, .wire_type = TFPB_WIRE_BYTES};
        }
    }
    ProtobufCBinaryData content = {0, (uint8_t *)""};
    if (levels > 1) {
        content = nest(change, inner, levels - 1);
    }
    field.data = content.data;
    field.size = content.len;
    return encode(change, &field);
}

ProtobufCBinaryData nest_deeply(generator *random, const tfpb_type *type) {
    mutator change = {.random = random, .rarity = 1000};
    return nest(&change, type, TFPB_DEFAULT_DEPTH - 1 + random_below(random, 4));
}
