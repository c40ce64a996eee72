#include "cli/shards.h"

#include "cli/input.h"
#include "system/file.h"
#include "system/process.h"
#include "system/terminal.h"

const option_spec keep_going_option = {
    .name = "keep-going", .help = "name each bad record or file, and go on", .letter = 'k'};
const option_spec follow_option = {
    .name = "follow", .help = "wait for more records as the file grows", .letter = 'f'};
const option_spec compression_option = {.name = "compression",
                                        .help = "the records' compression, if not detected",
                                        WITH_WORD("none|gzip|zlib")};
const option_spec max_record_size_option = {.name = "max-record-size",
                                            .help = "the largest record to read (default: 256M)",
                                            WITH_SIZE(1, TFPB_MAX_SIZE + 1)};

tfpb_compression given_compression(const job *work) {
    static const tfpb_compression by_word[] = {TFPB_COMPRESSION_NONE, TFPB_COMPRESSION_GZIP,
                                               TFPB_COMPRESSION_ZLIB};
    return job_has(work, &compression_option) ? by_word[job_option(work, &compression_option, 0)]
                                              : TFPB_COMPRESSION_DEFAULT;
}

shards shards_start(job *work, const char *const *paths, size_t count, bool prints_meanwhile) {
    shards from = {.work = work, .paths = paths, .progress.file_count = count};
    if (!job_has(work, &follow_option)) {
        progress_start(&from.progress, prints_meanwhile);
    }
    for (size_t i = 0; from.progress.next_time > 0 && i < count; i++) {
        from.progress.total_bytes += tfpb_path_status(paths[i]).size;
    }
    return from;
}

static ptrdiff_t read_file(void *context, void *buffer, size_t size) {
    shards *from = context;
    if (!from->is_regular && !console_flush()) {
        return -1;
    }
    ptrdiff_t count = read_some(from->file, buffer, size);
    if (count > 0) {
        from->progress.bytes += (size_t)count;
        progress_update(&from->progress);
    }
    return count;
}

tfpb_input shards_input(shards *from) {
    return (tfpb_input){read_file, from};
}

static void close_file(shards *from) {
    input_close(from->file);
    tfpb_arena_free(from->arena);
    from->file = NULL;
    from->arena = NULL;
}

bool shards_survive(shards *from) {
    bool goes_on = job_has(from->work, &keep_going_option) && !console_has_failed();
    from->work->passed_fault = from->work->passed_fault || goes_on;
    from->has_failed = from->is_stopped = !goes_on;
    return goes_on;
}

bool shards_report(shards *from, const char *name, const tfpb_error *error) {
    progress_erase(&from->progress);
    job_fail(from->work, name, error);
    return shards_survive(from);
}

bool shards_next_file(shards *from) {
    close_file(from);
    while (!from->is_stopped && from->progress.file < from->progress.file_count) {
        const char *path = from->paths[from->progress.file++];
        from->name = input_name(path);
        from->file = input_open(path);
        if (from->file) {
            from->is_regular = tfpb_stream_status(from->file).kind == TFPB_REGULAR_FILE;
            from->arena =
                tfpb_arena_new_with(&(tfpb_arena_options){.limit = job_memory_left(from->work)});
            return true;
        }
        shards_survive(from);
    }
    return false;
}

bool shards_next_reader(shards *from) {
    const tfpb_record_read_options options = {
        .compression = given_compression(from->work),
        .max_record_size = (size_t)job_option(from->work, &max_record_size_option, 0),
    };
    while (shards_next_file(from)) {
        tfpb_error error;
        from->reader = tfpb_record_reader_new(from->arena, shards_input(from), &options, &error);
        if (from->reader) {
            return true;
        }
        shards_report(from, from->name, &error);
    }
    return false;
}

static bool wait_for_more(shards *from) {
    if (!console_flush()) {
        return false;
    }
    sleep_milliseconds(50);
    /* A writer that starts afresh empties the file, or puts another in its place. */
    const char *path = from->paths[from->progress.file - 1];
    tfpb_file_status opened = tfpb_stream_status(from->file);
    tfpb_file_status named = from->file == stdin ? opened : tfpb_path_status(path);
    if (opened.size < from->progress.bytes ||
        (named.kind != TFPB_NO_FILE && !tfpb_is_same_file(named, opened))) {
        report("%s: the file was shortened or replaced while it was followed", from->name);
        shards_survive(from);
        return false;
    }
    return true;
}

bool shards_retry(shards *from, const tfpb_error *error) {
    bool has_run_out = error->code == TFPB_END || error->code == TFPB_ERROR_TRUNCATED;
    bool is_one_record = tfpb_record_keep_going(from->reader);
    if (from->is_stopped) {
        return false;
    }
    if (has_run_out && !is_one_record && from->is_regular && job_has(from->work, &follow_option)) {
        return wait_for_more(from);
    }
    if (error->code == TFPB_END) {
        return false;
    }
    if (error->code == TFPB_ERROR_SIZE && !is_one_record) {
        progress_erase(&from->progress);
        report("%s: %s; --max-record-size raises it", from->name, error->message);
        shards_survive(from);
        return false;
    }
    return shards_report(from, from->name, error) && is_one_record;
}

bool shards_close(shards *from) {
    close_file(from);
    progress_erase(&from->progress);
    return !from->has_failed;
}
