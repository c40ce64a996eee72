/* Usage: models_config FILE [NAME BASE_PATH]...
 * Writes the models.config that TensorFlow Serving takes as --model_config_file. */
#include <tensorflow_serving/config/model_server_config.tfpb.h>

#include "must.h"

int main(int argc, char **argv) {
    tfpb_arena *arena = tfpb_arena_new();
    void *server = tensorflow__serving__model_server_config__new(arena);
    void *list = tensorflow__serving__model_server_config__mut_model_config_list(arena, server);
    for (int i = 2; i + 1 < argc; i += 2) {
        void *model = tensorflow__serving__model_config_list__add_config(arena, list);
        tensorflow__serving__model_config__set_name(arena, model, argv[i]);
        tensorflow__serving__model_config__set_base_path(arena, model, argv[i + 1]);
        tensorflow__serving__model_config__set_model_platform(arena, model, "tensorflow");
    }

    FILE *file = create(argc % 2 == 0 ? argv[1] : NULL);
    must(tfpb_write_text(arena, &tensorflow__serving__model_server_config__type, server,
                         tfpb_file_output(file), NULL, &error));
    finish(file);
    tfpb_arena_free(arena);
}
