/* The operations that work on a message of any type. */
#include <google/protobuf/any.tfpb.h>
#include <tfpb/record.h>

#include "support/random_message.h"
#include "system/hardening/operations.h"

/* The first two arguments of most calls. */
#define HOME_AND_TYPE t->home, t->given->type

static tfpb_input input_of(memory_source *source, ProtobufCBinaryData bytes) {
    *source = (memory_source){bytes.data, bytes.len, 0};
    return memory_source_input(source);
}

static bool parse(trial *t) {
    ProtobufCBinaryData bytes = t->given->bytes;
    return give_message(t, tfpb_parse(HOME_AND_TYPE, bytes.data, bytes.len, NULL, &t->error));
}

static bool merge_from_bytes(trial *t) {
    ProtobufCBinaryData bytes = t->given->bytes;
    return tfpb_merge_from_bytes(HOME_AND_TYPE, t->destination, bytes.data, bytes.len, NULL,
                                 &t->error);
}

static bool serialize(trial *t) {
    ProtobufCBinaryData bytes = tfpb_serialize(HOME_AND_TYPE, t->given->message, NULL, &t->error);
    return give_bytes(t, bytes.data, bytes.len);
}

static bool serialize_canonical(trial *t) {
    ProtobufCBinaryData bytes =
        tfpb_serialize_canonical(HOME_AND_TYPE, t->given->message, &t->error);
    return give_bytes(t, bytes.data, bytes.len);
}

static bool serialize_to(trial *t) {
    return tfpb_serialize_to(HOME_AND_TYPE, t->given->message, t->output.data, t->output.capacity,
                             &t->output.size, &(tfpb_serialize_options){.canonical = true},
                             &t->error);
}

static bool clone_message(trial *t) {
    return give_message(t, tfpb_clone(HOME_AND_TYPE, t->given->message, NULL, &t->error));
}

static bool merge(trial *t) {
    return tfpb_merge(HOME_AND_TYPE, t->destination, t->given->printable, NULL, &t->error);
}

static bool merge_into_itself(trial *t) {
    return tfpb_merge(HOME_AND_TYPE, t->destination, t->destination, NULL, &t->error);
}

static bool equal_and_hash(trial *t) {
    const subject *given = t->given;
    if (!tfpb_equal(given->type, given->message, given->reordered, NULL, &t->error)) {
        return false;
    }
    uint64_t hash = tfpb_hash(given->type, given->message, NULL, &t->error);
    return t->error.code == TFPB_OK && give_bytes(t, &hash, sizeof hash);
}

static bool heap_copy(trial *t) {
    void *copy = tfpb_heap_copy(t->heap, t->given->type, t->given->message, NULL, &t->error);
    bool is_done = copy && tfpb_equal(t->given->type, copy, t->given->message, NULL, &t->error);
    protobuf_c_message_free_unpacked(copy, t->heap);
    return is_done;
}

static bool diff(trial *t) {
    const tfpb_differences *found =
        tfpb_diff(HOME_AND_TYPE, t->given->message, t->given->printable, NULL, &t->error);
    bool is_done = found != NULL;
    for (size_t i = 0; is_done && i < found->count; i++) {
        const tfpb_difference *item = &found->items[i];
        is_done = give_string(t, item->path) && give_string(t, item->left ? item->left : "-") &&
                  give_string(t, item->right ? item->right : "-");
    }
    return is_done;
}

static bool pack_and_unpack(trial *t) {
    Google__Protobuf__Any any = GOOGLE__PROTOBUF__ANY__INIT;
    return tfpb_any_pack(t->home, &any, t->given->type, t->given->message, &t->error) &&
           give_message(t, tfpb_any_unpack(t->home, &any, t->given->type, &t->error));
}

static bool read_whole(trial *t) {
    memory_source source;
    tfpb_input input = input_of(&source, t->given->bytes);
    return give_message(t, tfpb_read(HOME_AND_TYPE, input, NULL, &t->error));
}

static bool read_delimited(trial *t) {
    memory_source source;
    tfpb_input input = input_of(&source, t->given->delimited);
    return give_message(t, tfpb_read_delimited(HOME_AND_TYPE, input, NULL, &t->error));
}

static bool read_bytes(trial *t) {
    memory_source source;
    tfpb_input input = input_of(&source, t->given->bytes);
    ProtobufCBinaryData bytes = tfpb_input_read_all(t->home, input, &t->error);
    return give_bytes(t, bytes.data, bytes.len);
}

static bool write_streams(trial *t) {
    tfpb_output output = memory_sink_output(&t->output);
    return tfpb_write(HOME_AND_TYPE, t->given->message, output, NULL, &t->error) &&
           tfpb_write_delimited(HOME_AND_TYPE, t->given->message, output, NULL, &t->error);
}

static bool read_records(trial *t) {
    memory_source source;
    tfpb_input input = input_of(&source, t->given->compressed);
    tfpb_record_reader *reader = tfpb_record_reader_new(t->home, input, NULL, &t->error);
    return reader &&
           give_message(t, tfpb_record_read_message(HOME_AND_TYPE, reader, NULL, &t->error));
}

static bool write_records(trial *t) {
    tfpb_record_write_options options = {.compression = TFPB_COMPRESSION_ZLIB};
    tfpb_record_writer *writer =
        tfpb_record_writer_new(t->home, memory_sink_output(&t->output), &options, &t->error);
    return writer &&
           tfpb_record_write_message(HOME_AND_TYPE, t->given->message, writer, NULL, &t->error) &&
           tfpb_record_finish(writer, &t->error);
}

static bool from_text(trial *t) {
    const char *text = t->given->text;
    return give_message(t, tfpb_from_text(HOME_AND_TYPE, text, strlen(text), NULL, &t->error));
}

static bool from_json(trial *t) {
    const char *json = t->given->json;
    return give_message(t, tfpb_from_json(HOME_AND_TYPE, json, strlen(json), NULL, &t->error));
}

static bool to_text(trial *t) {
    return give_string(t, tfpb_to_text(HOME_AND_TYPE, t->given->message, NULL, &t->error));
}

static bool write_text(trial *t) {
    return tfpb_write_text(HOME_AND_TYPE, t->given->printable, memory_sink_output(&t->output),
                           &(tfpb_text_write_options){.expand_any = true}, &t->error);
}

static bool to_json(trial *t) {
    return give_string(t, tfpb_to_json(HOME_AND_TYPE, t->given->printable, NULL, &t->error));
}

static bool write_json(trial *t) {
    return tfpb_write_json(HOME_AND_TYPE, t->given->printable, memory_sink_output(&t->output), NULL,
                           &t->error);
}

/* A chain of setters, with the one check at its end that the manual promises. */
static bool edit(trial *t) {
    generator random = {.arena = t->home};
    for (int i = 0; i < 30; i++) {
        random_edit(&random, t->given->type, t->destination);
    }
    return tfpb_arena_ok(t->home);
}

static bool copy_list(trial *t, const tfpb_field *field) {
    const void *source = t->given->message;
    size_t count = tfpb_list_count(source, field);
    const void *elements;
    memcpy(&elements, (const char *)source + field->offset, sizeof elements);
    tfpb_value first;
    return tfpb_list_get(source, field, 0, &first) &&
           tfpb_list_insert(t->home, t->destination, field, 0, first) &&
           tfpb_list_set(t->home, t->destination, field, 1, first) &&
           tfpb_list_add_many(t->home, t->destination, field, elements, count) &&
           tfpb_list_reserve(t->home, t->destination, field, 5 * count);
}

static bool index_map(trial *t, const tfpb_field *field) {
    size_t count;
    return tfpb_map_index_new(t->home, t->given->message, field) &&
           tfpb_map_sorted(t->home, t->given->message, field, &count) &&
           give_bytes(t, &count, sizeof count);
}

static bool copy_field(trial *t, const tfpb_field *field) {
    if (field->form == TFPB_REPEATED || field->form == TFPB_MAP) {
        return (field->form == TFPB_MAP ? index_map : copy_list)(t, field);
    }
    tfpb_value value = tfpb_get(t->given->message, field);
    return tfpb_set(t->home, t->destination, field, value) &&
           (!field->message_type ||
            tfpb_merge_field(t->home, t->destination, field, value.message));
}

static bool copy_fields(trial *t) {
    const tfpb_field *field = NULL;
    while ((field = tfpb_next_set_field(t->given->type, t->given->message, field))) {
        if (!copy_field(t, field)) {
            return false;
        }
    }
    return tfpb_unknown_merge(t->home, t->destination, t->given->message);
}

static bool convert_strings(trial *t) {
    const char *string = tfpb_string_from_bytes(t->home, "a\0\n", 3);
    return give_string(t, string) && give_bytes(t, tfpb_string_to_bytes(t->home, string).data, 3) &&
           give_string(t, tfpb_printable(t->home, "\033\xff", 2)) &&
           give_string(t, tfpb_json_quote(t->home, string)) &&
           give_string(t, tfpb_arena_printf(t->home, "%s", t->given->text));
}

const operation message_operations[] = {
    OPERATION(parse, NULL),
    OPERATION(merge_from_bytes, NULL),
    OPERATION(serialize, NULL),
    OPERATION(serialize_canonical, NULL),
    OPERATION(serialize_to, NULL),
    OPERATION(clone_message, NULL),
    OPERATION(merge, NULL),
    OPERATION(merge_into_itself, NULL),
    OPERATION(equal_and_hash, NULL),
    OPERATION(heap_copy, NULL),
    OPERATION(diff, NULL),
    OPERATION(pack_and_unpack, NULL),
    OPERATION(read_whole, NULL),
    OPERATION(read_delimited, NULL),
    OPERATION(read_bytes, NULL),
    OPERATION(write_streams, NULL),
    OPERATION(read_records, NULL),
    OPERATION(write_records, NULL),
    OPERATION(from_text, NULL),
    OPERATION(from_json, NULL),
    OPERATION(to_text, NULL),
    OPERATION(write_text, NULL),
    OPERATION(to_json, NULL),
    OPERATION(write_json, NULL),
    OPERATION(edit, NULL),
    OPERATION(copy_fields, NULL),
    OPERATION(convert_strings, NULL),
    {NULL, NULL, NULL},
};
