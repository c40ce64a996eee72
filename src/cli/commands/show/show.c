/* tfpb show. */
#include <string.h>
#include <tensorflow/core/util/event.tfpb.h>
#include <tensorflow_serving/apis/prediction_log.tfpb.h>
#include <tfpb/example.h>

#include "cli/command.h"
#include "cli/commands/model/parts.h"
#include "cli/commands/model/signature_list.h"
#include "cli/commands/model/variable_list.h"
#include "cli/commands/show/parts.h"
#include "cli/folder.h"
#include "cli/input.h"
#include "cli/output.h"
#include "system/file.h"

enum {
    DEFAULT_LIMIT = 5,
    LARGEST_OUTLINED_RECORD = 4 << 20,
};

static const option_spec items_option = {.name = "limit",
                                         .help = "list about N of each kind (5); 0 lists all",
                                         WITH_NUMBER(0, SIZE_MAX),
                                         .letter = 'n'};

static size_t limit_of(const job *work) {
    size_t limit = (size_t)job_option(work, &items_option, DEFAULT_LIMIT);
    return limit ? limit : SIZE_MAX;
}

/* Opens JSON's object, which `show` closes. */
static void print_heading(const job *work, const source *from, const char *type) {
    if (wants_json(work)) {
        print("{\"type\":%s,\"format\":\"%s\"", type ? job_json_string(work, type) : "null",
              format_name(from->format));
    } else if (from->format == TFPB_FORMAT_CHECKPOINT) {
        print("%s: a checkpoint\n", job_printable(work, from->name));
    } else {
        print("%s: %s, as %s, %s\n", job_printable(work, from->name),
              type ? job_printable(work, type) : "data of no known type", format_name(from->format),
              size_text(work->arena, (double)from->bytes.len));
    }
}

static bool show_variables(const job *work, const tfpb_checkpoint *checkpoint) {
    if (wants_json(work)) {
        print(",\n\"variables\":");
        print_json_variables(work, checkpoint);
    } else {
        print_largest_variables(work, checkpoint, limit_of(work));
    }
    return check_names(work, checkpoint);
}

static bool exists(const job *work, const char *path, const char *ending) {
    return tfpb_path_status(tfpb_arena_printf(work->arena, "%s%s", path, ending)).kind !=
           TFPB_NO_FILE;
}

static bool is_worth_showing(const char *name) {
    return strncmp(name, "saved_model.pb", strlen("saved_model.pb")) == 0 || is_event_file(name) ||
           is_xspace_file(name) ||
           (strcmp(or_empty(strrchr(name, '.')), ".index") == 0 &&
            strcmp(name, "variables.index") != 0);
}

/* Such as one of logs, or of a model's numbered versions. */
static bool fail_for_folder(const job *work, const char *path) {
    file_list found;
    if (!list_files(work->arena, path, is_worth_showing, &found)) {
        return false;
    }
    if (found.count == 0) {
        return fail("%s: no SavedModel, checkpoint or log is below it; name a file in it", path);
    }
    const char *last = found.paths[found.count - 1];
    return fail("%s is no SavedModel or checkpoint; name a file below it, such as %s%s", path, last,
                is_event_file(last) || is_xspace_file(last)
                    ? ", or give it to tfpb scalars or tfpb top"
                    : "");
}

static bool show_checkpoint(const job *work, const char *path) {
    tfpb_error error;
    const tfpb_checkpoint *checkpoint = tfpb_checkpoint_open(work->arena, path, &error);
    if (!checkpoint) {
        bool is_other_folder = error.code == TFPB_ERROR_NOT_FOUND && tfpb_is_folder(path) &&
                               !exists(work, path, "/checkpoint");
        return is_other_folder ? fail_for_folder(work, path) : job_fail_as_is(work, &error);
    }
    print_heading(work, &(source){.name = checkpoint->prefix, .format = TFPB_FORMAT_CHECKPOINT},
                  "checkpoint");
    return show_variables(work, checkpoint);
}

/* The one that is called by default in full, and the others by name. Says whether there are any. */
static bool print_signatures(const job *work, const tfpb_meta_graph *graph, size_t limit) {
    const tfpb_signature *first = tfpb_meta_graph_find_signature(graph, "serving_default", NULL);
    size_t others = 0;
    for (size_t i = 0; !first && i < graph->signature_count; i++) {
        first = graph->signatures[i].is_callable ? &graph->signatures[i] : NULL;
    }
    print_tags(work, graph);
    if (first) {
        print_signature(work, first, limit);
    }
    for (size_t i = 0; i < graph->signature_count; i++) {
        const tfpb_signature *signature = &graph->signatures[i];
        if (signature->is_callable && signature != first && ++others <= limit) {
            print("%s %s",
                  others > 1 ? "," : "other signatures:", job_printable(work, signature->name));
        }
    }
    if (others > limit) {
        print(", and %s more", number_text(work->arena, others - limit));
    }
    print("%s", others ? "\n" : "");
    return first != NULL;
}

static bool show_graph_of(const job *work, const Tensorflow__GraphDef *graph, bool hides_ends) {
    const tfpb_graph_summary *summary = tfpb_graph_summarize(work->arena, graph, NULL);
    if (summary) {
        show_graph(work, summary, limit_of(work), hides_ends);
    }
    return summary || job_fail_for_memory(work);
}

static bool show_model(const job *work, const source *from, void *message) {
    const tfpb_model *model = describe_model(work, from->name, message);
    if (!model) {
        return false;
    }
    print_heading(work, from, work->type->name);
    const Tensorflow__MetaGraphDef *first = model->meta_graphs[0].proto;
    const char *version = tensorflow__meta_graph_def__meta_info_def__get_tensorflow_version(
        tensorflow__meta_graph_def__get_meta_info_def(first));
    bool has_signatures = false;
    if (wants_json(work)) {
        print(",\"tensorflow_version\":%s,\n", job_json_string(work, version));
        print_json_meta_graphs(work, model);
    } else {
        if (*version) {
            print("written by TensorFlow %s\n", job_printable(work, version));
        }
        has_signatures = print_signatures(work, &model->meta_graphs[0], limit_of(work));
        if (model->meta_graph_count > 1) {
            print("\nThis is the first of %zu meta graphs; tfpb signatures lists all.\n",
                  model->meta_graph_count);
        }
    }
    if (!show_graph_of(work, tensorflow__meta_graph_def__get_graph_def(first), has_signatures)) {
        return false;
    }
    tfpb_error error;
    const tfpb_checkpoint *checkpoint = tfpb_checkpoint_open(work->arena, from->path, &error);
    return checkpoint ? show_variables(work, checkpoint)
                      : error.code == TFPB_ERROR_NOT_FOUND || job_fail_as_is(work, &error);
}

static bool show_fields(const job *work, const source *from, const void *message) {
    tfpb_error error;
    const tfpb_outline *outline =
        tfpb_outline_of(work->arena, work->type, message, OUTLINE_LEVELS, &error);
    if (outline) {
        show_outline(work, outline, limit_of(work));
    }
    return outline || job_fail(work, from->name, &error);
}

static const char *advice_for(const tfpb_type *type) {
    if (type == &tensorflow__example__type || type == &tensorflow__sequence_example__type) {
        return "tfpb records --summary describes them all";
    }
    if (type == &tensorflow__event__type) {
        return "tfpb scalars lists what was logged";
    }
    return type ? "tfpb records prints them all" : "tfpb records --count checks them all";
}

/* The first record stands for the rest, which may take long to read. */
static bool show_records(job *work, const source *from) {
    ProtobufCBinaryData rest = from->bytes;
    tfpb_error error;
    tfpb_record_reader *reader = tfpb_record_reader_new(
        work->arena, tfpb_memory_input(&rest),
        &(tfpb_record_read_options){.max_record_size = LARGEST_OUTLINED_RECORD}, &error);
    ProtobufCBinaryData record =
        reader ? tfpb_record_read(reader, &error) : (ProtobufCBinaryData){0};
    if (!record.data && error.code != TFPB_ERROR_SIZE) {
        return job_fail(work, from->name, &error);
    }
    static const tfpb_type *const usual[] = {&tensorflow__example__type, &tensorflow__event__type,
                                             &tensorflow__serving__prediction_log__type};
    const tfpb_detect_options options = {.format = TFPB_FORMAT_BINARY,
                                         .type = work->expected_type,
                                         .registry = work->registry,
                                         .likely_types = usual,
                                         .likely_type_count = LENGTH_OF(usual)};
    tfpb_detection found;
    bool is_known =
        record.len > 0 &&
        tfpb_detect(work->arena, NULL, record.data, record.len, &options, &found, NULL) &&
        !found.is_doubtful;
    work->type = is_known ? found.type : NULL;
    const void *message =
        is_known ? tfpb_parse(work->arena, found.type, record.data, record.len, NULL, NULL) : NULL;
    print_heading(work, from, message ? work->type->name : NULL);
    if (!wants_json(work)) {
        print("%s.%s\n", advice_for(message ? work->type : NULL),
              message ? " The first record has:" : "");
    }
    return !message || show_fields(work, from, message);
}

static bool show_file(job *work, const char *path) {
    source from;
    if (!input_load(work, work->arena, path, &from)) {
        return false;
    }
    tfpb_detection found;
    if (!work->trusts_type && !source_detect(work, work->arena, from, &found, NULL)) {
        if (found.format == TFPB_FORMAT_CHECKPOINT && strcmp(path, "-") != 0) {
            return show_checkpoint(work, path);
        }
        if (found.format == TFPB_FORMAT_RECORDS) {
            from.format = found.format;
            return show_records(work, &from);
        }
    }
    void *message =
        source_identify(work, work->arena, &from) ? source_message(work, work->arena, from) : NULL;
    if (!message) {
        return false;
    }
    if (work->type == &tensorflow__saved_model__type ||
        work->type == &tensorflow__meta_graph_def__type) {
        return show_model(work, &from, message);
    }
    print_heading(work, &from, work->type->name);
    return work->type == &tensorflow__graph_def__type ? show_graph_of(work, message, false)
                                                      : show_fields(work, &from, message);
}

/* A prefix or a directory, which has no content to tell by, or a data file, which may be huge. */
static bool names_checkpoint(const job *work, const char *path) {
    if (tfpb_is_folder(path)) {
        return !tfpb_model_file(work->arena, path, NULL);
    }
    return strncmp(or_empty(strrchr(path, '.')), ".data-0", strlen(".data-0")) == 0 ||
           (!exists(work, path, "") && exists(work, path, ".index"));
}

static bool show(job *work) {
    const char *path = work->arguments.operands[0];
    bool is_shown =
        names_checkpoint(work, path) ? show_checkpoint(work, path) : show_file(work, path);
    return is_shown && print("%s", wants_json(work) ? "}\n" : "");
}

const command show_command = {
    .name = "show",
    .synopsis = "[OPTION]... FILE|DIR",
    .summary = "Say what a file or a model is, on one screen",
    .details = "For a graph: its inputs, likely outputs, parameters, ops and functions. For a\n"
               "SavedModel, also its signatures and variables. For a checkpoint, its largest\n"
               "variables. For any other message, the fields that it uses, with their counts,\n"
               "sizes and first values. --json leaves out no item of a list.\n",
    .examples = "  tfpb show models/resnet/1\n"
                "  tfpb show --json frozen.pb\n",
    .least_operands = 1,
    .most_operands = 1,
    .options = OPTIONS(READING_OPTIONS, &items_option, &json_option, &output_option),
    .default_format = TFPB_FORMAT_TEXT,
    .run = show,
};
