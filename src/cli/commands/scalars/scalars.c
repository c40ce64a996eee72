/* tfpb scalars. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "cli/commands/scalars/csv.h"
#include "cli/commands/scalars/overview.h"
#include "cli/folder.h"
#include "cli/shards.h"
#include "containers/vector.h"
#include "system/file.h"
#include "system/path.h"

static const option_spec tag_option = {
    .name = "tag", .help = "keep these tags only; * stands for any text", WITH_TEXT("PATTERN")};
static const option_spec csv_option = {.name = "csv", .help = "print CSV, even on a terminal"};
static const option_spec summary_option = {.name = "summary",
                                           .help = "print the table, even to a file or a pipe"};

typedef struct event_file {
    const char *path;
    const char *run;
    size_t order;
} event_file;

/* What is done with one tag of the current run. Both are NULL if it is not wanted. */
typedef struct tag_use {
    bool is_known;
    const char *row_start;
    series *points;
} tag_use;

typedef struct listing {
    job *work;
    shards files;
    bool prints_csv;
    series *all_series;
    bool has_wanted;
    char other_tags[200]; /* some that were not wanted */
    /* Of the current run: */
    const char *run;
    tfpb_arena *arena;
    tfpb_scalar_reader *reader;
    tfpb_vector uses; /* a tag_use for each tag */
} listing;

/* The folder of `path`, from `start` on. */
static const char *run_of(tfpb_arena *arena, const char *path, size_t start) {
    const char *folder = path + start;
    size_t length = (size_t)(tfpb_path_name(folder) - folder);
    return length ? or_empty(tfpb_arena_copy(arena, folder, length - 1)) : ".";
}

static int compare_files(const void *left, const void *right) {
    const event_file *a = left;
    const event_file *b = right;
    int order = strcmp(a->run, b->run);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

static bool list_operand(tfpb_arena *arena, const char **operand, file_list *found) {
    if (!tfpb_is_folder(*operand)) {
        *found = (file_list){operand, 1, strlen(*operand)};
        return true;
    }
    return list_files(arena, *operand, is_event_file, found) &&
           (found->count > 0 ||
            fail("%s: no event files; their names hold \"tfevents\"", *operand));
}

/* In order of run. With several operands, a run is its folder's whole path, to keep them apart. */
static event_file *find_files(const job *work, size_t *count) {
    size_t operand_count = work->arguments.operand_count;
    file_list *lists = tfpb_arena_alloc_array(work->arena, operand_count, sizeof *lists);
    *count = 0;
    for (size_t i = 0; lists && i < operand_count; i++) {
        if (!list_operand(work->arena, (const char **)&work->arguments.operands[i], &lists[i])) {
            return NULL;
        }
        *count += lists[i].count;
    }
    event_file *files = tfpb_arena_alloc_array(work->arena, *count, sizeof *files);
    if (!lists || !files) {
        job_fail_for_memory(work);
        return NULL;
    }
    size_t order = 0;
    for (const file_list *list = lists; list < lists + operand_count; list++) {
        for (size_t i = 0; i < list->count; i++, order++) {
            const char *path = list->paths[i];
            const char *run = run_of(work->arena, path, operand_count > 1 ? 0 : list->start);
            files[order] = (event_file){path, run, order};
        }
    }
    qsort(files, *count, sizeof *files, compare_files);
    return files;
}

static bool matches(const char *pattern, const char *text) {
    const char *after_star = NULL;
    const char *retry = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = text;
        } else if (*pattern == *text) {
            pattern++;
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

static bool is_wanted(const job *work, const char *tag) {
    for (size_t i = 0; i < work->arguments.given_count; i++) {
        const given_option *given = &work->arguments.given[i];
        if (given->spec == &tag_option && matches(given->text, tag)) {
            return true;
        }
    }
    return !job_has(work, &tag_option);
}

static void note_other_tag(listing *state, const char *tag) {
    char quoted[64];
    snprintf(quoted, sizeof quoted, " \"%.60s\"", tag);
    size_t used = strlen(state->other_tags);
    if (!strstr(state->other_tags, quoted) && used + strlen(quoted) < sizeof state->other_tags) {
        memcpy(state->other_tags + used, quoted, strlen(quoted) + 1);
    }
}

static const char *csv_name(const listing *state, const char *name) {
    return csv_text(state->arena, console_is_terminal() ? job_printable(state->work, name) : name);
}

static void print_header(void) {
    print("run,tag,step,wall_time,value\n");
}

static void settle_use(listing *state, const char *tag, tag_use *use) {
    use->is_known = true;
    if (!is_wanted(state->work, tag)) {
        note_other_tag(state, tag);
        return;
    }
    if (!state->prints_csv) {
        use->points = series_new(state->work, &state->all_series, state->run, tag);
    } else {
        if (!state->has_wanted) {
            print_header();
        }
        use->row_start = tfpb_arena_printf(state->arena, "%s,%s,", csv_name(state, state->run),
                                           csv_name(state, tag));
    }
    state->has_wanted = true;
}

/* NULL if memory ran out. */
static const tag_use *use_of(listing *state, const tfpb_scalar *scalar) {
    while (state->uses.count <= scalar->tag_number) {
        if (!tfpb_vector_append(state->arena, &state->uses, &(tag_use){0}, sizeof(tag_use))) {
            return NULL;
        }
    }
    tag_use *use = (tag_use *)state->uses.data + scalar->tag_number;
    if (!use->is_known) {
        settle_use(state, scalar->tag, use);
    }
    return tfpb_arena_ok(state->arena) && tfpb_arena_ok(state->work->arena) ? use : NULL;
}

static bool use_scalar(listing *state, const tfpb_scalar *scalar) {
    const tag_use *use = use_of(state, scalar);
    if (!use) {
        return job_fail_for_memory(state->work);
    }
    if (use->points) {
        series_add(use->points, scalar);
    }
    if (!use->row_start) {
        return true;
    }
    tfpb_arena *scratch = job_fresh_scratch(state->work);
    const char *time = csv_number(scratch, scalar->wall_time);
    const char *value = csv_number(scratch, scalar->value);
    return tfpb_arena_ok(scratch)
               ? print("%s%" PRId64 ",%s,%s\n", use->row_start, scalar->step, time, value)
               : job_fail_for_memory(state->work);
}

/* The log of a run that goes on, or that was killed, often ends inside an event. */
static bool retry(shards *files, const tfpb_error *error) {
    if (error->code == TFPB_ERROR_TRUNCATED && error->offset == tfpb_record_offset(files->reader)) {
        doubt("%s: %s; the events before it were read", files->name, error->message);
        return false;
    }
    return shards_retry(files, error);
}

static void read_file(listing *state, const char *run) {
    if (!state->run || strcmp(state->run, run) != 0) {
        tfpb_arena_free(state->arena);
        state->run = run;
        state->arena =
            tfpb_arena_new_with(&(tfpb_arena_options){.limit = job_memory_left(state->work)});
        state->reader = tfpb_scalar_reader_new(state->arena, NULL);
        state->uses = (tfpb_vector){0};
    }
    shards *files = &state->files;
    bool is_sound = state->reader || job_fail_for_memory(state->work);
    while (is_sound) {
        tfpb_error error;
        const tfpb_scalar *scalar = tfpb_scalar_read(state->reader, files->reader, &error);
        if (!scalar && !retry(files, &error)) {
            return;
        }
        is_sound = !scalar || use_scalar(state, scalar);
    }
    files->has_failed = files->is_stopped = true;
}

static bool finish(const listing *state) {
    if (!state->has_wanted && *state->other_tags) {
        return fail("no tag matches --tag, in which * stands for any text; among the tags are%s",
                    state->other_tags);
    }
    if (!state->has_wanted) {
        doubt("no scalars were found");
    }
    if (!state->has_wanted && state->prints_csv) {
        print_header();
    }
    return state->prints_csv || print_overview_of(state->work, state->all_series);
}

static bool scalars(job *work) {
    if (!check_excludes(work, &summary_option, OPTIONS(&csv_option))) {
        return false;
    }
    size_t count;
    const event_file *files = find_files(work, &count);
    if (!files) {
        return false;
    }
    const char **paths = tfpb_arena_alloc_array(work->arena, count, sizeof *paths);
    if (!paths) {
        return job_fail_for_memory(work);
    }
    for (size_t i = 0; i < count; i++) {
        paths[i] = files[i].path;
    }
    bool prints_csv =
        job_has(work, &csv_option) || !(console_is_terminal() || job_has(work, &summary_option));
    listing state = {
        .work = work,
        .files = shards_start(work, paths, count, prints_csv),
        .prints_csv = prints_csv,
    };
    while (shards_next_reader(&state.files)) {
        read_file(&state, files[state.files.progress.file - 1].run);
    }
    tfpb_arena_free(state.arena);
    return shards_close(&state.files) && finish(&state);
}

const command scalars_command = {
    .name = "scalars",
    .synopsis = "[OPTION]... DIR|FILE...",
    .summary = "Print the scalars in TensorBoard's logs, as CSV or at a glance",
    .details = "Reads every event file below DIR. Each folder is a run, named by its path below\n"
               "DIR. The CSV has the columns run, tag, step, wall_time and value. On a terminal,\n"
               "each series is one row instead, with its last value, its range and its trend.\n"
               "--tag may be given several times.\n",
    .examples = "  tfpb scalars logs\n"
                "  tfpb scalars logs --tag '*loss' -o loss.csv\n",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .options =
        OPTIONS(&tag_option, &csv_option, &summary_option, &output_option, &keep_going_option,
                &schema_option, &max_record_size_option, &max_memory_option),
    .run = scalars,
};
