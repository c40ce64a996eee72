#include "support/random_message.h"

#include <google/protobuf/any.tfpb.h>
#include <string.h>

#include "support/bytes.h"

#define PICK(random, array) ((array)[random_below(random, sizeof(array) / sizeof((array)[0]))])

enum {
    LAST_NUMBER = (1 << 29) - 1,
    DEEPEST = 8,
    LONGEST_RUN = 300, /* past the parser's batches and windows, and a one-byte length */
    USUAL_BUDGET = 60, /* of values in one message and all that it holds */
};

typedef struct builder {
    generator *random;
    size_t budget;
    bool failed;
} builder;

/* SplitMix64. */
uint64_t random_bits(generator *random) {
    uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

size_t random_below(generator *random, size_t bound) {
    return bound > 0 ? (size_t)(random_bits(random) % bound) : 0;
}

bool random_one_in(generator *random, size_t chances) {
    return random_below(random, chances) == 0;
}

uint64_t random_number(generator *random) {
    size_t shift = random_below(random, 64);
    switch (random_below(random, 6)) {
    case 0:
        return random_below(random, 3);
    case 1:
        return (UINT64_C(1) << shift) - random_below(random, 2);
    case 2:
        return 0 - (random_bits(random) >> shift);
    default:
        return random_bits(random) >> shift;
    }
}

static size_t random_length(generator *random, size_t usual) {
    if (random_one_in(random, 24)) {
        return random_below(random, random_one_in(random, 3) ? LONGEST_RUN : 40);
    }
    return random_below(random, usual + 1);
}

/* The bits of a float or a double, by the widths of its parts. */
static uint64_t random_float_bits(generator *random, int exponent_width, int fraction_width) {
    uint64_t sign = UINT64_C(1) << (exponent_width + fraction_width);
    uint64_t least_normal = UINT64_C(1) << fraction_width;
    uint64_t infinity = sign - least_normal;
    uint64_t nan = infinity | least_normal >> 1;
    uint64_t one = infinity >> 1 & infinity;
    uint64_t edges[] = {0, 0, 1, least_normal, one, infinity - 1, infinity, nan, nan + 1, nan - 1};
    uint64_t bits = random_one_in(random, 2) ? PICK(random, edges) : random_bits(random) % sign;
    if (random->is_printable && bits > infinity) {
        return nan;
    }
    return random_one_in(random, 2) ? bits | sign : bits;
}

static ProtobufCBinaryData random_bytes(generator *random) {
    size_t size = random_length(random, 10);
    uint8_t *data = tfpb_arena_alloc(random->arena, size);
    for (size_t i = 0; data && i < size; i++) {
        data[i] = (uint8_t)random_number(random);
    }
    return (ProtobufCBinaryData){data ? size : 0, data};
}

static const char *random_string(generator *random) {
    /* NUL, what the text formats escape, and both ends of each length of UTF-8. */
    static const char *const awkward[] = {
        "\xc0\x80",
        "\x01",
        "\n",
        "\"",
        "'",
        "\\",
        "\x7f",
        "\xc2\x80",
        "\xdf\xbf",
        "\xe0\xa0\x80",
        "\xe2\x80\xa8",
        "\xed\x9f\xbf",
        "\xee\x80\x80",
        "\xef\xbf\xbf",
        "\xf0\x90\x80\x80",
        "\xf4\x8f\xbf\xbf",
    };
    char text[LONGEST_RUN * 4];
    char *end = text;
    bool is_plain = !random_one_in(random, 4);
    size_t letters = random_one_in(random, 3) ? 2 : 26; /* few, so that map keys meet */
    for (size_t left = random_length(random, letters == 2 ? 2 : 18); left > 0; left--) {
        if (is_plain || random_one_in(random, 2)) {
            *end++ = (char)('a' + random_below(random, letters));
        } else {
            end = copy_text(end, PICK(random, awkward));
        }
    }
    return tfpb_arena_copy(random->arena, text, (size_t)(end - text));
}

/* Numbers are given as bits, in values that do not say which member they hold. */
static tfpb_value random_scalar(generator *random, const tfpb_field *field) {
    switch (field->kind) {
    case PROTOBUF_C_TYPE_STRING:
        return tfpb_string_value(random_string(random));
    case PROTOBUF_C_TYPE_BYTES:
        return (tfpb_value){.bytes = random_bytes(random)};
    case PROTOBUF_C_TYPE_BOOL:
        return tfpb_boolean_value(random_one_in(random, 2));
    case PROTOBUF_C_TYPE_FLOAT:
        return (tfpb_value){.uint32 = (uint32_t)random_float_bits(random, 8, 23)};
    case PROTOBUF_C_TYPE_DOUBLE:
        return (tfpb_value){.uint64 = random_float_bits(random, 11, 52)};
    case PROTOBUF_C_TYPE_INT64:
    case PROTOBUF_C_TYPE_SINT64:
    case PROTOBUF_C_TYPE_SFIXED64:
    case PROTOBUF_C_TYPE_UINT64:
    case PROTOBUF_C_TYPE_FIXED64:
        return (tfpb_value){.uint64 = random_number(random)};
    default:
        if (field->enum_type && !random_one_in(random, 8)) {
            size_t index = random_below(random, field->enum_type->value_count);
            return tfpb_int32_value(field->enum_type->values[index].number);
        }
        return (tfpb_value){.uint32 = (uint32_t)random_number(random)};
    }
}

static void require(builder *build, bool succeeded) {
    build->failed |= !succeeded;
}

/* A number that `type` does not have. Most are near, so that they come twice. */
static uint32_t unused_number(generator *random, const tfpb_type *type) {
    static const uint32_t far[] = {2047, 2048, 1 << 18, 1 << 25, LAST_NUMBER};
    uint32_t number = random_one_in(random, 4) ? PICK(random, far) : 1 + random_below(random, 3);
    while (tfpb_find_field_by_number(type, number)) {
        number = number % LAST_NUMBER + 1;
    }
    return number;
}

static void add_unknown(builder *build, const tfpb_type *type, void *message, int depth) {
    static const tfpb_wire_type wire_types[] = {
        TFPB_WIRE_VARINT, TFPB_WIRE_FIXED64, TFPB_WIRE_BYTES, TFPB_WIRE_GROUP, TFPB_WIRE_FIXED32};
    generator *random = build->random;
    tfpb_unknown_field field = {.number = unused_number(random, type)};
    field.wire_type = PICK(random, wire_types);
    field.value = random_number(random) >> (field.wire_type == TFPB_WIRE_FIXED32 ? 32 : 0);
    ProtobufCBinaryData content = random_bytes(random);
    if (field.wire_type == TFPB_WIRE_GROUP) {
        void *holder = tfpb_new(random->arena, type);
        while (depth < DEEPEST && random_one_in(random, 2)) {
            add_unknown(build, type, holder, depth + 1);
        }
        content = tfpb_serialize(random->arena, type, holder, NULL, NULL);
    }
    field.data = content.data;
    field.size = content.len;
    require(build, tfpb_unknown_add(random->arena, message, &field));
}

static void fill(builder *build, const tfpb_type *type, void *message, int depth);

static void add_entry(builder *build, void *message, const tfpb_field *field, int depth) {
    generator *random = build->random;
    const tfpb_field *parts = field->message_type->fields;
    tfpb_value key = random_scalar(random, &parts[0]);
    if (parts[1].message_type) {
        tfpb_map_remove(random->arena, message, field, key);
        fill(build, parts[1].message_type, tfpb_map_mut(random->arena, message, field, key),
             depth + 1);
    } else {
        tfpb_value value = random_scalar(random, &parts[1]);
        require(build, tfpb_map_put(random->arena, message, field, key, value));
    }
}

static void add_value(builder *build, void *message, const tfpb_field *field, int depth) {
    tfpb_arena *home = build->random->arena;
    bool is_list = field->form == TFPB_REPEATED;
    build->budget -= build->budget > 0;
    if (field->form == TFPB_MAP) {
        add_entry(build, message, field, depth);
    } else if (field->message_type) {
        void *child = (is_list ? tfpb_list_add_new : tfpb_mut)(home, message, field);
        fill(build, field->message_type, child, depth + 1);
    } else {
        tfpb_value value = random_scalar(build->random, field);
        require(build, (is_list ? tfpb_list_add : tfpb_set)(home, message, field, value));
    }
}

static void pack_payload(builder *build, Google__Protobuf__Any *any, int depth) {
    generator *random = build->random;
    const tfpb_type *type = schema_type(random_below(random, schema_type_count()));
    void *payload = tfpb_new(random->arena, type);
    fill(build, type, payload, depth + 1);
    require(build, tfpb_any_pack(random->arena, any, type, payload, NULL));
}

/* JSON holds only some values of these types. False for any other type. */
static bool fill_from_sample(generator *random, const tfpb_type *type, void *message) {
    static const char *const samples[][2] = {
        [TFPB_WELL_KNOWN_TIMESTAMP] = {"seconds: -1 nanos: 5", "seconds: 1700000000"},
        [TFPB_WELL_KNOWN_DURATION] = {"seconds: -3 nanos: -1000", "nanos: 999999999"},
        [TFPB_WELL_KNOWN_FIELD_MASK] = {"", "paths: ['a_b.c', 'd']"},
        [TFPB_WELL_KNOWN_VALUE] = {"null_value: NULL_VALUE",
                                   "list_value { values { number_value: 0.1 } }"},
    };
    if (type->well_known > TFPB_WELL_KNOWN_VALUE || !samples[type->well_known][0]) {
        return false;
    }
    const char *text = samples[type->well_known][random_below(random, 2)];
    tfpb_clear(type, message);
    return tfpb_merge(random->arena, type, message,
                      tfpb_from_text(random->arena, type, text, strlen(text), NULL, NULL), NULL,
                      NULL);
}

static void fill(builder *build, const tfpb_type *type, void *message, int depth) {
    generator *random = build->random;
    require(build, message != NULL);
    if (!message || (random->is_printable && fill_from_sample(random, type, message)) ||
        depth >= DEEPEST || build->budget == 0) {
        return;
    }
    if (type->well_known == TFPB_WELL_KNOWN_ANY && random->is_printable) {
        pack_payload(build, message, depth);
        return;
    }
    /* It starts at any field, so that the budget is not always spent on the first ones. */
    size_t first = random_below(random, type->field_count);
    size_t rarity = 1 + random_below(random, 3);
    for (size_t i = 0; i < type->field_count && build->budget > 0; i++) {
        const tfpb_field *field = &type->fields[(first + i) % type->field_count];
        size_t count =
            field->form == TFPB_REPEATED || field->form == TFPB_MAP ? random_length(random, 3) : 1;
        for (count = random_one_in(random, rarity) ? count : 0; count > 0; count--) {
            add_value(build, message, field, depth);
        }
    }
    if (!random->is_printable && random_one_in(random, 8)) {
        for (size_t count = random_length(random, 4); count > 0; count--) {
            add_unknown(build, type, message, depth);
        }
    }
}

void *random_message(generator *random, const tfpb_type *type) {
    builder build = {.random = random, .budget = USUAL_BUDGET};
    void *message = tfpb_new(random->arena, type);
    fill(&build, type, message, 0);
    return build.failed ? NULL : message;
}

/* One of the messages that the field holds, or NULL. A map's are its entries. */
static void *random_child(generator *random, void *message, const tfpb_field *field) {
    if (!field->message_type || !tfpb_has(message, field)) {
        return NULL;
    }
    if (field->form != TFPB_REPEATED && field->form != TFPB_MAP) {
        return tfpb_mut(random->arena, message, field);
    }
    size_t count;
    void **children;
    memcpy(&count, (char *)message + field->state_offset, sizeof count);
    memcpy(&children, (char *)message + field->offset, sizeof children);
    return children[random_below(random, count)];
}

bool random_edit(generator *random, const tfpb_type *type, void *message) {
    builder build = {.random = random, .budget = 2};
    if (type->field_count == 0 || (!type->is_map_entry && random_one_in(random, 8))) {
        add_unknown(&build, type, message, 0);
        return !build.failed;
    }
    const tfpb_field *field =
        &type->fields[type->is_map_entry ? 1 : random_below(random, type->field_count)];
    void *child = random_child(random, message, field);
    if (child && !random_one_in(random, 4)) {
        return random_edit(random, field->message_type, child);
    }
    if (!type->is_map_entry && tfpb_has(message, field) && random_one_in(random, 3)) {
        tfpb_clear_field(message, field);
    } else {
        add_value(&build, message, field, 0);
    }
    return !build.failed;
}

/* Counts *index down, and returns the type at which it reaches 0. */
static const tfpb_type *count_down(size_t *index) {
    for (size_t i = 0; i < tfpb_schema.file_count; i++) {
        const tfpb_file *file = tfpb_schema.files[i];
        for (size_t j = 0; j < file->type_count; j++) {
            if (!file->types[j]->is_map_entry && (*index)-- == 0) {
                return file->types[j];
            }
        }
    }
    return NULL;
}

size_t schema_type_count(void) {
    size_t left = SIZE_MAX;
    count_down(&left);
    return SIZE_MAX - left;
}

const tfpb_type *schema_type(size_t index) {
    return count_down(&index);
}
