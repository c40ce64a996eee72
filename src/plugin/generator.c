#include "plugin/generator.h"

#include <tfpb/io.h>

#include "plugin/pool.h"
#include "system/file.h"
#include "system/process.h"

tfpb_piece run_generator(const char *program, const void *input, size_t size) {
    FILE *request = open_temporary_file();
    FILE *response = open_temporary_file();
    if (!request || !response || fwrite(input, 1, size, request) != size || fflush(request) != 0 ||
        !tfpb_seek(request, 0)) {
        die("cannot write a temporary file");
    }
    ProtobufCBinaryData output = {0};
    if (run_program((const char *[]){program, NULL}, (FILE *[]){request, response, NULL}) == 0 &&
        tfpb_seek(response, 0)) {
        output = tfpb_input_read_all(pool(), tfpb_file_input(response), NULL);
    }
    fclose(request);
    fclose(response);
    return (tfpb_piece){output.data, output.len};
}
