/* One value of any field, and strings that hold NUL. */
#ifndef TFPB_VALUE_H
#define TFPB_VALUE_H

#include <tfpb/arena.h>

TFPB_BEGIN_DECLS

/* The field's kind says which member is in use. A value borrows what it points to. */
typedef union tfpb_value {
    ProtobufCBinaryData bytes;
    const char *string;
    const void *message;
    protobuf_c_boolean boolean;
    int32_t int32; /* sint32, sfixed32 and enums too */
    uint32_t uint32;
    int64_t int64;
    uint64_t uint64;
    float float32;
    double float64;
} tfpb_value;

static inline tfpb_value tfpb_bytes_value(const void *data, size_t size) {
    tfpb_value value;
    value.bytes.len = size;
    value.bytes.data = (uint8_t *)data;
    return value;
}

/* tfpb_string_value("a"), tfpb_int64_value(7) and so on, one for each member. */
#define TFPB_DEFINE_VALUE(member, type)                                                            \
    static inline tfpb_value tfpb_##member##_value(type content) {                                 \
        tfpb_value value = tfpb_bytes_value(NULL, 0);                                              \
        value.member = content;                                                                    \
        return value;                                                                              \
    }
TFPB_DEFINE_VALUE(string, const char *)
TFPB_DEFINE_VALUE(message, const void *)
TFPB_DEFINE_VALUE(boolean, bool)
TFPB_DEFINE_VALUE(int32, int32_t)
TFPB_DEFINE_VALUE(uint32, uint32_t)
TFPB_DEFINE_VALUE(int64, int64_t)
TFPB_DEFINE_VALUE(uint64, uint64_t)
TFPB_DEFINE_VALUE(float32, float)
TFPB_DEFINE_VALUE(float64, double)
#undef TFPB_DEFINE_VALUE

/* A string field is a C string, in which the two bytes C0 80 stand for a NUL. */

/* The string that stands for `size` bytes, in the arena. NULL if the arena ran out, or if the
 * bytes themselves hold C0 80. `data` may be NULL only where size is 0. */
TFPB_MUST_USE char *tfpb_string_from_bytes(tfpb_arena *arena, const void *data, size_t size);

/* The bytes that a string stands for, in the arena, with a NUL after them. A NULL string is
 * empty. `.data` is NULL only if the arena ran out. */
TFPB_MUST_USE ProtobufCBinaryData tfpb_string_to_bytes(tfpb_arena *arena, const char *string);

/* A copy of `size` bytes that is safe to print on one line of a terminal: control characters and
 * invalid UTF-8 become escapes such as \n and \033. NULL if the arena ran out. */
TFPB_MUST_USE char *tfpb_printable(tfpb_arena *arena, const void *data, size_t size);

TFPB_END_DECLS

#endif
