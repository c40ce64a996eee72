/* One value of any field, and strings that hold NUL. */
#ifndef TFPB_VALUE_H
#define TFPB_VALUE_H

#include <tfpb/arena.h>

TFPB_BEGIN_DECLS

/* Which member a value holds. The numbers are unlikely to be met by chance. */
typedef enum tfpb_held {
    TFPB_HOLDS_BYTES = 0x74667000,
    TFPB_HOLDS_STRING,
    TFPB_HOLDS_MESSAGE,
    TFPB_HOLDS_BOOLEAN,
    TFPB_HOLDS_INT32,
    TFPB_HOLDS_UINT32,
    TFPB_HOLDS_INT64,
    TFPB_HOLDS_UINT64,
    TFPB_HOLDS_FLOAT32,
    TFPB_HOLDS_FLOAT64,
} tfpb_held;

/* A value borrows what it points to. Getters give the member for the field's kind. Setters convert
 * a number of another kind exactly, or fail. */
typedef struct tfpb_value {
    union {
        ProtobufCBinaryData bytes;
        const char *string;
        const void *message;
        void *pointer; /* either of those two, for what tfpb_take gives */
        protobuf_c_boolean boolean;
        int32_t int32; /* sint32, sfixed32 and enums too */
        uint32_t uint32;
        int64_t int64;
        uint64_t uint64;
        float float32;
        double float64;
    };
    uint32_t held; /* a tfpb_held; with any other number, the field's kind picks the member */
} tfpb_value;

static inline tfpb_value tfpb_bytes_value(const void *data, size_t size) {
    tfpb_value value;
    value.message = data; /* which drops const without a cast */
    value.bytes.data = (uint8_t *)value.pointer;
    value.bytes.len = size;
    value.held = TFPB_HOLDS_BYTES;
    return value;
}

/* tfpb_string_value("a"), tfpb_int64_value(7) and so on, one for each member. */
#define TFPB_DEFINE_VALUE(member, MEMBER, type)                                                    \
    static inline tfpb_value tfpb_##member##_value(type content) {                                 \
        tfpb_value value = tfpb_bytes_value(NULL, 0);                                              \
        value.member = content;                                                                    \
        value.held = TFPB_HOLDS_##MEMBER;                                                          \
        return value;                                                                              \
    }
TFPB_DEFINE_VALUE(string, STRING, const char *)
TFPB_DEFINE_VALUE(message, MESSAGE, const void *)
TFPB_DEFINE_VALUE(boolean, BOOLEAN, bool)
TFPB_DEFINE_VALUE(int32, INT32, int32_t)
TFPB_DEFINE_VALUE(uint32, UINT32, uint32_t)
TFPB_DEFINE_VALUE(int64, INT64, int64_t)
TFPB_DEFINE_VALUE(uint64, UINT64, uint64_t)
TFPB_DEFINE_VALUE(float32, FLOAT32, float)
TFPB_DEFINE_VALUE(float64, FLOAT64, double)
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
