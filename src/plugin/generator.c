#include "plugin/generator.h"

#include <tfpb/io.h>
#include <unistd.h>

#include "plugin/pool.h"

/* A pipe goes one way, so the input comes from a file in place of ours, which has been read. */
tfpb_piece run_generator(const char *program, const void *input, size_t size) {
    FILE *file = tmpfile();
    bool is_ready = file && fwrite(input, 1, size, file) == size && fflush(file) == 0 &&
                    lseek(fileno(file), 0, SEEK_SET) == 0 && dup2(fileno(file), STDIN_FILENO) >= 0;
    FILE *pipe = is_ready ? popen(program, "r") : NULL; // NOLINT(cert-env33-c): a fixed name
    ProtobufCBinaryData output = tfpb_input_read_all(pool(), tfpb_file_input(pipe), NULL);
    bool succeeded = pipe && pclose(pipe) == 0;
    if (file) {
        fclose(file);
    }
    return (tfpb_piece){succeeded ? output.data : NULL, output.len};
}
