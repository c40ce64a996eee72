/* Reading the messages of descriptor.proto from their bytes, for the loader and the plugin. */
#ifndef TFPB_SCHEMA_DESCRIPTOR_H
#define TFPB_SCHEMA_DESCRIPTOR_H

#include <tfpb/unknown.h>

/* An encoded message or a string. `data` is NULL for one that is absent. */
typedef struct tfpb_piece {
    const uint8_t *data;
    size_t size;
} tfpb_piece;

/* Field numbers. Every declaration has its name in field 1. */
enum {
    DECLARED_NAME = 1,
    SET_FILE = 1,
    FILE_PACKAGE = 2,
    FILE_IMPORT = 3,
    FILE_MESSAGE = 4,
    FILE_ENUM = 5,
    FILE_EXTENSION = 7,
    FILE_SOURCE_INFO = 9,
    FILE_SYNTAX = 12,
    MESSAGE_FIELD = 2,
    MESSAGE_MESSAGE = 3,
    MESSAGE_ENUM = 4,
    MESSAGE_EXTENSION = 6,
    MESSAGE_OPTIONS = 7,
    MESSAGE_ONEOF = 8,
    MESSAGE_RESERVED_NAME = 10,
    OPTION_MAP_ENTRY = 7,
    FIELD_EXTENDEE = 2,
    FIELD_NUMBER = 3,
    FIELD_LABEL = 4,
    FIELD_TYPE = 5,
    FIELD_TYPE_NAME = 6,
    FIELD_DEFAULT = 7,
    FIELD_OPTIONS = 8,
    FIELD_ONEOF = 9,
    FIELD_JSON_NAME = 10,
    FIELD_PROTO3_OPTIONAL = 17,
    OPTION_PACKED = 2,
    ENUM_VALUE = 2,
    VALUE_NUMBER = 2,
};

/* Values of FIELD_LABEL and FIELD_TYPE. */
enum {
    LABEL_OPTIONAL = 1,
    LABEL_REQUIRED = 2,
    LABEL_REPEATED = 3,
    TYPE_DOUBLE = 1,
    TYPE_FLOAT = 2,
    TYPE_GROUP = 10,
};

/* Takes the first field off `rest`. False at the end, and where the bytes are malformed. */
bool tfpb_piece_next(tfpb_piece *rest, tfpb_unknown_field *field);

/* The same for the next string or message with this number, which is absent after the last. */
tfpb_piece tfpb_piece_take(tfpb_piece *rest, uint32_t number);

bool tfpb_piece_is_well_formed(tfpb_piece message);
size_t tfpb_piece_count(tfpb_piece message, uint32_t number);

/* The last value of a field. */
tfpb_piece tfpb_piece_get(tfpb_piece message, uint32_t number);
int64_t tfpb_piece_number(tfpb_piece message, uint32_t number, int64_t fallback);

/* The same as a string field would hold it, in the arena: "" if absent, and NULL on failure. */
const char *tfpb_piece_string(tfpb_arena *arena, tfpb_piece message, uint32_t number);

#define FOR_EACH_PIECE(each, message, number)                                                      \
    for (tfpb_piece each##_rest = (message), each;                                                 \
         (each = tfpb_piece_take(&each##_rest, number)).data;)

#endif
