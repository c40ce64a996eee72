/* The tables that describe files, messages, fields and enums.
 *
 * protoc-gen-tfpb writes them, as `<message>__type`, `<enum>__enum` and `<file>__file`, and
 * tfpb/schema.h makes them at run time. They are constant. Every look-up here gives NULL for a NULL
 * argument and where there is no match. */
#ifndef TFPB_TYPE_H
#define TFPB_TYPE_H

#include <tfpb/error.h>

TFPB_BEGIN_DECLS

typedef struct tfpb_file tfpb_file;
typedef struct tfpb_type tfpb_type;

/* A set of files in which to look up names. */
typedef struct tfpb_registry {
    const tfpb_file *const *files;
    size_t file_count;
} tfpb_registry;

typedef struct tfpb_enum_value {
    const char *name;
    uint32_t name_length;
    int32_t number;
} tfpb_enum_value;

typedef struct tfpb_enum {
    const char *name;              /* full, such as "tensorflow.DataType" */
    const tfpb_enum_value *values; /* by number; aliases in the order of declaration */
    uint32_t value_count;
    int32_t default_number;
    bool is_null_value; /* google.protobuf.NullValue, which JSON writes as null */
    TFPB_SPARE(2);
} tfpb_enum;

typedef struct tfpb_oneof {
    const char *name;
    const tfpb_type *owner;
    uint32_t case_offset;
    uint32_t union_offset;
    uint32_t union_size;
    bool is_synthetic; /* it stands for one proto3 `optional` field */
    TFPB_SPARE(1);
} tfpb_oneof;

/* How many values a field has, and how it shows that it is set. */
typedef enum tfpb_form {
    TFPB_IMPLICIT,     /* set when not zero or empty */
    TFPB_OPTIONAL,     /* set by its has_ flag or, without one, by its pointer */
    TFPB_ONEOF_MEMBER, /* set when the case is its number */
    TFPB_ENTRY_PART,   /* a map entry's key or value: always set */
    TFPB_REQUIRED,     /* proto2: a string or message is set by its pointer, all else always */
    TFPB_REPEATED,
    TFPB_MAP, /* message_type is the entry: fields[0] is the key and fields[1] the value */
} tfpb_form;

typedef struct tfpb_field {
    const char *name;
    const char *json_name;
    const tfpb_type *owner;
    const tfpb_type *message_type; /* or NULL */
    const tfpb_enum *enum_type;    /* or NULL */
    const tfpb_oneof *oneof;       /* or NULL */
    uint64_t required_bit;         /* one of its own for a required field, otherwise 0 */
    uint32_t index;                /* in owner->fields */
    uint32_t number;
    uint32_t offset;
    uint32_t state_offset; /* of has_<field>, n_<field> or <oneof>_case; 0 for none */
    ProtobufCType kind;
    tfpb_form form;
    uint16_t name_length;
    uint16_t json_name_length;
    bool is_packed;
    bool checks_utf8; /* a proto3 string */
    TFPB_SPARE(2);
} tfpb_field;

/* The types that text format or JSON treat in a way of their own. */
typedef enum tfpb_well_known {
    TFPB_ORDINARY_TYPE,
    TFPB_WELL_KNOWN_ANY,
    TFPB_WELL_KNOWN_WRAPPER,
    TFPB_WELL_KNOWN_TIMESTAMP,
    TFPB_WELL_KNOWN_DURATION,
    TFPB_WELL_KNOWN_FIELD_MASK,
    TFPB_WELL_KNOWN_STRUCT,
    TFPB_WELL_KNOWN_VALUE,
    TFPB_WELL_KNOWN_LIST_VALUE,
} tfpb_well_known;

struct tfpb_type {
    const char *name; /* full, such as "tensorflow.StepStats" */
    const ProtobufCMessageDescriptor *descriptor;
    const tfpb_file *file;
    const void *default_instance;
    const tfpb_field *fields; /* by number */
    const tfpb_oneof *oneofs;
    const char *const *reserved_names; /* NULL, or a list that ends with NULL */
    uint64_t required_bits;            /* of all its fields */
    uint32_t field_count;
    uint32_t oneof_count;
    uint32_t size; /* of the struct */
    tfpb_well_known well_known;
    bool is_map_entry;
    /* These two are the library's own. */
    const struct tfpb_type_steps *steps;
    const void **checked_descriptor;
    TFPB_SPARE(4);
};

struct tfpb_file {
    const char *name; /* such as "tensorflow/core/framework/step_stats.proto" */
    const char *package;
    const uint8_t *descriptor; /* the serialized google.protobuf.FileDescriptorProto */
    size_t descriptor_size;
    const tfpb_type *const *types; /* nested ones and map entries too */
    size_t type_count;
    const tfpb_enum *const *enums;
    size_t enum_count;
    tfpb_registry visible; /* this file and all that it imports, directly or not */
    TFPB_SPARE(2);
};

/* The files that the library was compiled with. */
extern const tfpb_registry tfpb_schema;

/* The type with this full name or short name, which is any tail of the full name that follows a
 * dot. Of several, the least nested wins: "Event" is tensorflow.Event. NULL for none or a tie, with
 * TFPB_ERROR_NOT_FOUND and a message that lists the candidates. Map entries have no short names. */
const tfpb_type *tfpb_find_type(const tfpb_registry *registry, const char *name, tfpb_error *error);

/* By full name only. */
const tfpb_enum *tfpb_find_enum(const tfpb_registry *registry, const char *name);
const tfpb_file *tfpb_find_file(const tfpb_registry *registry, const char *name);

/* Whether a protobuf-c message is of this type. One from another copy of protoc-c's code is, if its
 * struct has the same name and layout. False for NULL. */
bool tfpb_is_a(const tfpb_type *type, const void *message);

/* The same for generated accessors, without a call in the usual case. */
#define TFPB_FITS_(prefix, message)                                                                \
    ((message) &&                                                                                  \
     ((message)->base.descriptor == &prefix##__descriptor || tfpb_is_a(&prefix##__type, message)))

/* The type that tfpb_is_a holds for. */
const tfpb_type *tfpb_type_of(const tfpb_registry *registry, const void *message);

/* By the name in the .proto file, or by number. */
const tfpb_field *tfpb_find_field(const tfpb_type *type, const char *name);
const tfpb_field *tfpb_find_field_by_number(const tfpb_type *type, uint32_t number);
const tfpb_oneof *tfpb_find_oneof(const tfpb_type *type, const char *name);

/* Of several values with one number, the first declared. `name` needs no NUL. */
const tfpb_enum_value *tfpb_find_enum_value(const tfpb_enum *type, const char *name, size_t length);
const tfpb_enum_value *tfpb_find_enum_value_by_number(const tfpb_enum *type, int32_t number);

/* The name of a number, or NULL for a number that the enum does not have. */
const char *tfpb_enum_name(const tfpb_enum *type, int32_t number);

/* Stores the number of a name. For an unknown name, returns false and stores nothing. `number`
 * points to an int32_t or to one of protoc-c's enums, or is NULL. */
bool tfpb_enum_number(const tfpb_enum *type, const char *name, void *number);

/* The .proto keyword of a kind, such as "sint64", "enum" or "message". Never NULL. */
const char *tfpb_kind_name(ProtobufCType kind);

TFPB_END_DECLS

#endif
