/* A payload, which is the message inside an Any, lives in a scratch arena of its own, so that
 * nested ones do not add up. */
#include "format/lexical/payload.h"

#include <tfpb/wire.h>

#include "core/registry.h"
#include "format/lexical/fill.h"

/* The code for Any brings the whole schema into a static program, and --gc-sections drops it again
 * unless text or JSON is used too. So this reference must not bring it by itself. */
#ifdef __ELF__
#pragma weak tfpb_schema
#endif

#define NO_SUCH_TYPE "the Any's type URL \"%.200s\" names no known type"

bool tfpb_is_bracket_url(const char *url) {
    for (; *url; url++) {
        bool is_escape = *url == '%' && tfpb_hex_value(url[1]) < 16 && tfpb_hex_value(url[2]) < 16;
        if (!is_escape && !tfpb_is_word_character(*url) && !strchr("-.~!$&()*+,;=/", *url)) {
            return false;
        }
    }
    return true;
}

static const tfpb_type *find_type(const tfpb_registry *registry, const tfpb_type *root,
                                  const char *url) {
    const char *slash = strrchr(url, '/');
    if (!slash || slash == url) {
        return NULL;
    }
    const tfpb_type *type = tfpb_find_type_exactly(registry, slash + 1);
    type = type ? type : tfpb_find_type_exactly(&root->file->visible, slash + 1);
    return type ? type : tfpb_find_type_exactly(&tfpb_schema, slash + 1);
}

char *tfpb_print_payload(tfpb_printer *printer, char *out, const tfpb_type *any_type,
                         const void *any, int depth, bool *declined, tfpb_payload_printer *print) {
    const char *url = tfpb_any_url(any_type, any);
    const tfpb_type *type = find_type(printer->registry, printer->root, url);
    if (declined && (!type || depth <= 0)) {
        *declined = true;
        return out;
    }
    if (!type) {
        tfpb_error_set(printer->error, TFPB_ERROR_NOT_FOUND, NO_SUCH_TYPE, url);
        return NULL;
    }
    if (depth <= 0) {
        return tfpb_print_fail(printer, TFPB_ERROR_DEPTH);
    }
    tfpb_scratch scratch;
    tfpb_arena *arena = tfpb_scratch_begin(&scratch, printer->maps.scratch);
    /* A limit of 0 would mean the default; printing refuses the one level too many. */
    tfpb_parse_options options = {.max_depth = depth > 1 ? depth - 1 : 1, .alias_bytes = true};
    const ProtobufCBinaryData *bytes = tfpb_any_bytes(any_type, any);
    tfpb_error cause;
    const void *payload = tfpb_parse(arena, type, bytes->data, bytes->len, &options, &cause);
    if (payload) {
        out = print(printer, out, url, type, payload, depth - 1);
    } else if (declined && cause.code != TFPB_ERROR_MEMORY) {
        *declined = true;
    } else {
        tfpb_error_set(printer->error, cause.code, "in the Any's %s: %s", type->name,
                       cause.message);
        out = NULL;
    }
    tfpb_arena_free(arena);
    return out;
}

const char *tfpb_scan_payload(tfpb_scanner *scanner, const char *next, const char *url_position,
                              const tfpb_type *any_type, void *any, int depth,
                              tfpb_payload_reader *read) {
    const char *url = tfpb_any_url(any_type, any);
    const tfpb_type *type = find_type(scanner->registry, scanner->root, url);
    if (!type) {
        return tfpb_scan_fail(scanner, url_position, TFPB_ERROR_NOT_FOUND, NO_SUCH_TYPE, url);
    }
    tfpb_arena *arena = scanner->arena;
    tfpb_scratch scratch;
    scanner->arena = tfpb_scratch_begin(&scratch, arena);
    void *slot;
    void *payload = tfpb_scan_new_message(scanner, next, type, &slot, depth);
    next = payload ? read(scanner, next, type, payload, depth - 1, url_position) : NULL;
    if (next) {
        tfpb_serialize_options options = {.max_depth = depth, .canonical = true};
        ProtobufCBinaryData *bytes = tfpb_any_bytes(any_type, any);
        *bytes = tfpb_serialize(arena, type, payload, &options, scanner->error);
        next = bytes->data ? next : NULL;
    }
    tfpb_scratch_end(scanner->arena, arena);
    scanner->arena = arena;
    return next;
}
