#include "cli/destination.h"

#include <errno.h>
#include <string.h>

#include "cli/console.h"
#include "system/file.h"
#include "system/process.h"
#include "system/terminal.h"
#include "system/tree.h"

static char final_path[LONGEST_PATH];
static char partial_path[LONGEST_PATH]; /* empty unless there is such a file */

bool destination_is_provisional(void) {
    return *partial_path != '\0';
}

void destination_abandon(void) {
    discard_replacement(partial_path);
}

static FILE *open_beside(const char *path) {
    /* Through a link, it is the file linked to that changes. */
    if (!resolve_path(path, final_path)) {
        snprintf(final_path, sizeof final_path, "%s", path);
    }
    FILE *file = create_replacement(final_path, partial_path);
    if (file) {
        call_when_stopped(destination_abandon);
    } else {
        *partial_path = '\0';
    }
    return file;
}

bool destination_open(const char *path) {
    tfpb_file_kind kind = tfpb_path_status(path).kind;
    if (kind == TFPB_FOLDER) {
        return fail("%s: is a directory; name a file in it", path);
    }
    if (kind == TFPB_NO_FILE && is_link(path)) {
        return fail("%s: is a link to a file that does not exist", path);
    }
    /* A device or a pipe has no content to keep. */
    FILE *file = kind == TFPB_SPECIAL_FILE ? fopen(path, "wb") : open_beside(path);
    return (file && redirect_output(file)) || fail("%s: %s", path, strerror(errno));
}

bool destination_close(bool is_whole) {
    if (!*partial_path) {
        return is_whole;
    }
    if (is_whole && !commit_replacement(partial_path, final_path)) {
        is_whole = fail("%s: %s", final_path, strerror(errno));
    }
    if (!is_whole) {
        destination_abandon();
    }
    return is_whole;
}

bool check_not_the_output(const char *input) {
    bool is_standard_input = strcmp(input, "-") == 0;
    tfpb_file_status from = is_standard_input ? tfpb_stream_status(stdin) : tfpb_path_status(input);
    return from.kind != TFPB_REGULAR_FILE || !tfpb_is_same_file(from, tfpb_stream_status(stdout)) ||
           fail("%s is also the output, which > empties first; -o replaces a file safely",
                is_standard_input ? "standard input" : input);
}
