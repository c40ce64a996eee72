/* Whatever descriptor set loads has types that obey the laws. */
#include <kinds/defaults.tfpb.h>
#include <kinds/kinds.tfpb.h>
#include <kinds/required.tfpb.h>

#include "support/random_message.h"
#include "support/run_time_types.h"
#include "system/fuzz/fuzz.h"

/* The input is a set, so each of these only stands for a seed. */
static const tfpb_type *seed_type(size_t index) {
    static const tfpb_type *const types[] = {&kinds__maps__type, &kinds__defaults__type,
                                             &kinds__needy__type, &formats__known__type, NULL};
    return types[index];
}

static void try_type(fuzz_case *input, const tfpb_type *type) {
    generator random = {.state = input->flags, .arena = input->arena};
    input->type = type;
    void *message = random_message(&random, type);
    if (message && tfpb_check_complete(type, message, NULL) &&
        tfpb_serialize(input->arena, type, message, NULL, NULL).data) {
        require_binary_round_trip(input, message);
        REQUIRE(input, tfpb_to_text(input->arena, type, message, NULL, &input->error));
        const char *json =
            tfpb_to_json(input->arena, type, message,
                         &(tfpb_json_write_options){.discard_unknown_fields = true}, NULL);
        if (json && !tfpb_from_json(input->arena, type, json, strlen(json), NULL, &input->error)) {
            require_clean_error(input);
        }
        void *copy = tfpb_heap_copy(NULL, type, message, NULL, &input->error);
        require_same(input, message, copy);
        protobuf_c_message_free_unpacked(copy, NULL);
    }
}

static void run(fuzz_case *input) {
    const tfpb_registry *known = input->flags & 1 ? &formats__known__type.file->visible : NULL;
    const tfpb_registry *registry =
        tfpb_schema_load(input->arena, input->data, input->size, known, &input->error);
    if (!registry) {
        require_clean_error(input);
    }
    for (size_t i = known ? known->file_count : 0; registry && i < registry->file_count; i++) {
        const tfpb_file *file = registry->files[i];
        for (size_t j = 0; j < file->type_count; j++) {
            if (!file->types[j]->is_map_entry) {
                try_type(input, file->types[j]);
            }
        }
    }
}

const fuzz_target target = {seed_type, DESCRIPTOR_SET, run};
