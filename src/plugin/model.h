/* A .proto file as the emitters see it: flat lists, in table order, with the C names worked out. */
#ifndef TFPB_PLUGIN_MODEL_H
#define TFPB_PLUGIN_MODEL_H

#include <google/protobuf/compiler/plugin.pb-c.h>
#include <tfpb/type.h>

typedef Google__Protobuf__Compiler__CodeGeneratorRequest plugin_request;
typedef Google__Protobuf__FileDescriptorProto file_proto;
typedef Google__Protobuf__DescriptorProto message_proto;
typedef Google__Protobuf__FieldDescriptorProto field_proto;
typedef Google__Protobuf__EnumDescriptorProto enum_proto;

#define FIELD_TYPE(name) GOOGLE__PROTOBUF__FIELD_DESCRIPTOR_PROTO__TYPE__TYPE_##name
#define FIELD_LABEL(name) GOOGLE__PROTOBUF__FIELD_DESCRIPTOR_PROTO__LABEL__LABEL_##name

typedef struct oneof_model {
    const char *name;
    const char *prefix;        /* protoc-c's, before _case */
    const char *widest_member; /* it has the size of the union */
    bool is_synthetic;
} oneof_model;

typedef struct field_model {
    const field_proto *proto;
    tfpb_form form;
    const char *kind;         /* the end of PROTOBUF_C_TYPE_... */
    const char *c_type;       /* of a number, or of the struct of a message */
    const char *value_member; /* in tfpb_value */
    const char *member;
    const char *state_member; /* or NULL */
    const oneof_model *oneof;
    const struct message_model *entry; /* for a map */
    bool is_number;
    bool is_packed;
    bool checks_utf8;
} field_model;

typedef struct message_model {
    const message_proto *proto;
    const char *name;
    field_model *fields; /* by number */
    oneof_model *oneofs;
    bool is_map_entry;
} message_model;

typedef struct enum_model {
    const enum_proto *proto;
    const char *name;
} enum_model;

typedef struct file_model {
    const file_proto *proto;
    const char *package; /* or "" */
    message_model *messages;
    size_t message_count;
    enum_model *enums;
    size_t enum_count;
    const char **visible; /* this file and all that it imports, directly or not */
    size_t visible_count;
} file_model;

file_model model_file(const plugin_request *request, const char *path);

/* descriptor.proto is imported to declare options, and has no generated code. */
bool has_code(const char *path);

static inline bool is_message(const field_model *field) {
    return field->proto->type == FIELD_TYPE(MESSAGE);
}

static inline bool is_string(const field_model *field) {
    return field->proto->type == FIELD_TYPE(STRING);
}

static inline bool is_bytes(const field_model *field) {
    return field->proto->type == FIELD_TYPE(BYTES);
}

#endif
