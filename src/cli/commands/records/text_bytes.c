/* --text-bytes. Only the values of a bytes_list change, so this finds them in the JSON and leaves
 * all reading and writing of JSON, base64 included, to the library. */
#include <google/protobuf/wrappers.tfpb.h>
#include <string.h>

#include "cli/commands/records/records.h"

const option_spec text_bytes_option = {.name = "text-bytes",
                                       .help = "JSON: bytes features are text, not base64"};

typedef struct token {
    const char *at;
    size_t size;
} token;

typedef struct recoder {
    const char *next;
    const char *end;
    const char *copied; /* up to here */
    tfpb_arena *arena;  /* for one value */
} recoder;

/* A string with its quotes, or any one character but a space. Empty at the end. */
static token take_token(recoder *from) {
    while (from->next < from->end && *from->next && strchr(" \t\r\n", *from->next)) {
        from->next++;
    }
    const char *start = from->next;
    if (start < from->end && *from->next++ == '"') {
        for (bool is_escaped = false; from->next < from->end;) {
            char character = *from->next++;
            if (character == '"' && !is_escaped) {
                break;
            }
            is_escaped = character == '\\' && !is_escaped;
        }
    }
    return (token){start, (size_t)(from->next - start)};
}

static bool is(token word, const char *text) {
    return word.size == strlen(text) && memcmp(word.at, text, word.size) == 0;
}

/* Moves past the bracket that opens the next bytes_list's values. */
static bool find_values(recoder *from) {
    token strings[2] = {{"", 0}, {"", 0}};
    for (token next; (next = take_token(from)).size > 0;) {
        if (*next.at == '"') {
            strings[0] = strings[1];
            strings[1] = next;
        } else if (*next.at == '[' && is(strings[1], "\"value\"") &&
                   (is(strings[0], "\"bytesList\"") || is(strings[0], "\"bytes_list\""))) {
            return true;
        }
    }
    return false;
}

static bool has_controls(ProtobufCBinaryData bytes) {
    for (size_t i = 0; i < bytes.len; i++) {
        uint8_t byte = bytes.data[i];
        bool is_c1 = byte == 0xc2 && i + 1 < bytes.len && bytes.data[i + 1] < 0xa0;
        if ((byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r') || byte == 0x7f ||
            byte == 0xc0 || is_c1) {
            return true;
        }
    }
    return false;
}

/* Each of these gives what replaces the value that starts with `first`, or NULL to keep it. */
typedef const char *conversion(recoder *from, token first);

static const char *to_text(recoder *from, token first) {
    const Google__Protobuf__BytesValue *bytes = tfpb_from_json(
        from->arena, &google__protobuf__bytes_value__type, first.at, first.size, NULL, NULL);
    const char *json = NULL;
    if (bytes && !has_controls(bytes->value)) {
        Google__Protobuf__StringValue text = GOOGLE__PROTOBUF__STRING_VALUE__INIT;
        text.value = tfpb_arena_copy(from->arena, bytes->value.data, bytes->value.len);
        json = tfpb_to_json(from->arena, &google__protobuf__string_value__type, &text, NULL, NULL);
    }
    return json ? json
                : tfpb_arena_printf(from->arena, "{\"b64\":%.*s}", (int)first.size, first.at);
}

static const char *from_text(recoder *from, token first) {
    if (*first.at == '{') {
        bool is_tagged = is(take_token(from), "\"b64\"") && is(take_token(from), ":");
        token value = take_token(from);
        return is_tagged && is(take_token(from), "}")
                   ? tfpb_arena_copy(from->arena, value.at, value.size)
                   : NULL;
    }
    const Google__Protobuf__StringValue *text = tfpb_from_json(
        from->arena, &google__protobuf__string_value__type, first.at, first.size, NULL, NULL);
    if (!text) {
        return NULL;
    }
    Google__Protobuf__BytesValue bytes = GOOGLE__PROTOBUF__BYTES_VALUE__INIT;
    bytes.value = tfpb_string_to_bytes(from->arena, text->value);
    return tfpb_to_json(from->arena, &google__protobuf__bytes_value__type, &bytes, NULL, NULL);
}

static bool convert_values(recoder *from, conversion *convert, tfpb_output output,
                           tfpb_error *error) {
    for (token next; (next = take_token(from)).size > 0 && *next.at != ']';) {
        tfpb_arena_reset(from->arena);
        const char *replacement = *next.at == '"' || *next.at == '{' ? convert(from, next) : NULL;
        if (!tfpb_arena_ok(from->arena)) {
            return tfpb_error_set(error, TFPB_ERROR_MEMORY, "out of memory");
        }
        if (replacement) {
            if (!tfpb_output_write(output, from->copied, (size_t)(next.at - from->copied), error) ||
                !tfpb_output_write(output, replacement, strlen(replacement), error)) {
                return false;
            }
            from->copied = from->next;
        }
    }
    return true;
}

static bool recode(const char *json, size_t size, conversion *convert, tfpb_output output,
                   tfpb_error *error) {
    recoder from = {json, json + size, json, tfpb_arena_new()};
    bool is_sound = true;
    while (is_sound && find_values(&from)) {
        is_sound = convert_values(&from, convert, output, error);
    }
    tfpb_arena_free(from.arena);
    return is_sound &&
           tfpb_output_write(output, from.copied, (size_t)(from.end - from.copied), error);
}

bool bytes_to_text(const char *json, size_t size, tfpb_output output, tfpb_error *error) {
    return recode(json, size, to_text, output, error);
}

bool bytes_from_text(const char *json, size_t size, tfpb_output output, tfpb_error *error) {
    return recode(json, size, from_text, output, error);
}
