/* Pruning, renaming and redirecting. */
#include "tensorflow/byte_strings.h"
#include "tensorflow/failure.h"
#include "tensorflow/graph/body.h"
#include "tensorflow/graph/meta_graph.h"

typedef struct edit {
    tfpb_arena *arena;
    tfpb_arena *scratch;
    tfpb_body body;
    tfpb_error *error; /* never NULL */
} edit;

static bool begin(edit *job, tfpb_arena *arena, void *graph, tfpb_error *cause) {
    *job = (edit){.arena = arena, .scratch = tfpb_arena_new_scratch(arena), .error = cause};
    return tfpb_body_open(job->scratch, graph, &job->body, cause);
}

static bool end(const edit *job, void *graph, bool is_done, tfpb_error *error) {
    tfpb_arena_free(job->scratch);
    return is_done ? tfpb_error_clear(error) : fail_to_build(job->arena, graph, job->error, error);
}

static tfpb_name_visitor visitor_of(const edit *job, const char *(*visit)(void *, const char *),
                                    void *context) {
    return (tfpb_name_visitor){visit, context, job->arena, job->scratch, job->error};
}

/* A growing set of positions, up to body->count, which stands for a function's results. */
typedef struct search {
    const tfpb_body *body;
    bool *has;
    size_t *pending;
    size_t pending_count;
} search;

static bool start_search(const edit *job, search *found) {
    size_t size = job->body.count + 1;
    *found = (search){&job->body, new_zeros(job->scratch, size, sizeof(bool), job->error),
                      new_array(job->scratch, size, sizeof(size_t), job->error), 0};
    return found->has && found->pending;
}

static void reach(search *found, size_t position) {
    if (!found->has[position]) {
        found->has[position] = true;
        found->pending[found->pending_count++] = position;
    }
}

static bool reach_all_needed(const edit *job, search *found) {
    const tfpb_body *body = &job->body;
    while (found->pending_count > 0) {
        tfpb_reference at = references_of(body, found->pending[--found->pending_count]);
        while (tfpb_next_reference(&at)) {
            size_t position = position_of(body, at.name);
            if (position < body->count) {
                reach(found, position);
            } else if (position == TFPB_NO_NAME && at.kind != TFPB_COLOCATION) {
                return tfpb_error_set(job->error, TFPB_ERROR_NOT_FOUND,
                                      "the graph lacks \"%.*s\", which \"%s\" needs",
                                      (int)at.name.node_length, at.name.node,
                                      at.node ? or_empty(at.node->name) : "(a result)");
            }
        }
    }
    return true;
}

static const char *reach_name(void *context, const char *name) {
    search *found = context;
    size_t position = position_of(found->body, tfpb_tensor_name_of(name));
    if (position != TFPB_NO_NAME) {
        reach(found, position);
    }
    return NULL;
}

static bool prune(const edit *job, const char *const *outputs, size_t count) {
    const tfpb_body *body = &job->body;
    search needed;
    if (!check_array(outputs, count, job->error) || !start_search(job, &needed)) {
        return false;
    }
    reach(&needed, body->count);
    for (size_t i = 0; i < count; i++) {
        size_t position = 0;
        if (!tfpb_body_find_node(body, outputs[i], &position, job->error)) {
            return false;
        }
        reach(&needed, position);
    }
    tfpb_name_visitor keeper = visitor_of(job, reach_name, &needed);
    if (!tfpb_visit_outer_names(body->meta, &keeper) || !reach_all_needed(job, &needed)) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < body->count; i++) {
        if (needed.has[i]) {
            body->nodes[kept++] = body->nodes[i];
        }
    }
    if (kept < body->count) {
        *(body->graph ? &body->graph->n_node : &body->function->n_node_def) = kept;
    }
    return true;
}

bool(tfpb_graph_prune)(tfpb_arena *arena, void *graph, const char *const *outputs, size_t count,
                       tfpb_error *error) {
    edit job;
    tfpb_error cause;
    return end(&job, graph, begin(&job, arena, graph, &cause) && prune(&job, outputs, count),
               error);
}

static bool is_node_name(const char *name) {
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-/>";
    return !strchr("-/>", *name) && name[strspn(name, allowed)] == '\0';
}

/* The new names by position, with NULL for those that stay. */
static const char **plan_names(const edit *job, const char *const *names,
                               const char *const *new_names, size_t count) {
    const tfpb_body *body = &job->body;
    tfpb_error *error = job->error;
    const char **plan = new_zeros(job->scratch, body->names.count, sizeof *plan, error);
    tfpb_names taken;
    if (!plan || !tfpb_check_pointers(new_names, count, error) ||
        !check_array(names, count, error) ||
        !(tfpb_names_init(job->scratch, &taken, count) || fail_memory(error))) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        size_t position = 0;
        if (!tfpb_body_find_node(body, names[i], &position, error)) {
            return NULL;
        }
        if (plan[position] || !is_node_name(new_names[i])) {
            tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "\"%s\" %s",
                           plan[position] ? names[i] : new_names[i],
                           plan[position] ? "is renamed twice" : "is no valid name for a node");
            return NULL;
        }
        plan[position] = new_names[i];
    }
    for (size_t i = 0; i < count; i++) {
        size_t holder = tfpb_names_find(&body->names, new_names[i], strlen(new_names[i]));
        if ((holder != TFPB_NO_NAME && !plan[holder]) || !tfpb_names_append(&taken, new_names[i])) {
            tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "the name \"%s\" is taken", new_names[i]);
            return NULL;
        }
    }
    return plan;
}

/* `inner` is the edited body, or a function in its library. The nodes of such a function have
 * names of their own, but may be colocated with the graph's. */
static bool rename_references(const edit *job, const tfpb_body *inner, const char *const *plan) {
    bool is_own = inner == &job->body;
    for (size_t i = 0; i <= inner->count; i++) {
        for (tfpb_reference at = references_of(inner, i); tfpb_next_reference(&at);) {
            bool is_colocation = at.kind == TFPB_COLOCATION;
            if (!is_own && (!is_colocation || position_of(inner, at.name) != TFPB_NO_NAME)) {
                continue;
            }
            size_t position = position_of(&job->body, at.name);
            const char *suffix = is_colocation ? "" : at.name.node + at.name.node_length;
            if (position != TFPB_NO_NAME && plan[position] &&
                !tfpb_set_reference(job->arena, &at, plan[position], suffix, job->error)) {
                return false;
            }
        }
    }
    return true;
}

typedef struct renaming {
    const edit *job;
    const char *const *plan;
} renaming;

static const char *renamed(void *context, const char *text) {
    const renaming *change = context;
    tfpb_tensor_name name = tfpb_tensor_name_of(text);
    size_t position = position_of(&change->job->body, name);
    return position != TFPB_NO_NAME && change->plan[position]
               ? tfpb_arena_printf(change->job->scratch, "%.*s%s%s", (int)(name.node - text), text,
                                   change->plan[position], name.node + name.node_length)
               : NULL;
}

static bool rename_nodes(const edit *job, const char *const *names, const char *const *new_names,
                         size_t count) {
    const tfpb_body *body = &job->body;
    const char **plan = plan_names(job, names, new_names, count);
    tfpb_name_visitor renamer = visitor_of(job, renamed, &(renaming){job, plan});
    if (!plan || !tfpb_visit_outer_names(body->meta, &renamer) ||
        !rename_references(job, body, plan)) {
        return false;
    }
    const Tensorflow__FunctionDefLibrary *library = tensorflow__graph_def__get_library(body->graph);
    for (size_t i = 0; i < library->n_function; i++) {
        tfpb_body inner;
        if (!tfpb_body_read(job->scratch,
                            tensorflow__function_def_library__get_function(library, i), &inner,
                            job->error) ||
            !rename_references(job, &inner, plan)) {
            return false;
        }
    }
    for (size_t i = 0; i < body->count; i++) {
        if (plan[i] && !tensorflow__node_def__set_name(job->arena, body->nodes[i], plan[i])) {
            return fail_memory(job->error);
        }
    }
    return true;
}

bool(tfpb_graph_rename_many)(tfpb_arena *arena, void *graph, const char *const *names,
                             const char *const *new_names, size_t count, tfpb_error *error) {
    edit job;
    tfpb_error cause;
    return end(&job, graph,
               begin(&job, arena, graph, &cause) && rename_nodes(&job, names, new_names, count),
               error);
}

bool(tfpb_graph_rename)(tfpb_arena *arena, void *graph, const char *name, const char *new_name,
                        tfpb_error *error) {
    return tfpb_graph_rename_many(arena, graph, &name, &new_name, 1, error);
}

/* Only the outputs of a function's nodes have names, and they must be given. */
static bool find_tensor(const edit *job, const char *text, size_t *position) {
    const tfpb_body *body = &job->body;
    if (!tfpb_body_find(body, text, position, job->error)) {
        return false;
    }
    tfpb_tensor_name name = tfpb_tensor_name_of(text);
    bool needs_output = body->function && *position < body->count && name.index != TFPB_CONTROL;
    return needs_output == (name.output_length > 0) ||
           tfpb_error_set(job->error, TFPB_ERROR_ARGUMENT, "\"%s\" must have the form %s", text,
                          needs_output ? "NODE:OUTPUT:INDEX in a function" : "NAME or NAME:INDEX");
}

static bool is_same_tensor(tfpb_tensor_name left, tfpb_tensor_name right) {
    size_t length = left.node_length + left.output_length;
    return left.index == right.index && length == right.node_length + right.output_length &&
           memcmp(left.node, right.node, length) == 0;
}

/* Adds all that must run before those found, in the same round of any loop. */
static void reach_all_earlier(const tfpb_body *body, search *found) {
    while (found->pending_count > 0) {
        tfpb_reference at = references_of(body, found->pending[--found->pending_count]);
        while (tfpb_next_reference(&at) && at.kind == TFPB_INPUT) {
            size_t position = position_of(body, at.name);
            if (position < body->count && !tfpb_closes_loop(body->nodes[position])) {
                reach(found, position);
            }
        }
    }
}

typedef struct redirection {
    tfpb_arena *scratch;
    tfpb_tensor_name from;
    tfpb_tensor_name to;
    size_t *count;
} redirection;

/* A signature's tensor always has its index. Its operations, such as the initializer, have none. */
static const char *redirected(void *context, const char *text) {
    const redirection *change = context;
    if (!strchr(text, ':') || !is_same_tensor(tfpb_tensor_name_of(text), change->from)) {
        return NULL;
    }
    ++*change->count;
    return tfpb_arena_printf(change->scratch, "%.*s:%d", (int)change->to.node_length,
                             change->to.node, (int)change->to.index);
}

static bool redirect(const edit *job, const char *from, const char *to, size_t *count) {
    const tfpb_body *body = &job->body;
    size_t position = 0;
    search earlier;
    if (!find_tensor(job, from, &position) || !find_tensor(job, to, &position) ||
        !start_search(job, &earlier)) {
        return false;
    }
    if ((*from == '^') != (*to == '^')) {
        return tfpb_error_set(job->error, TFPB_ERROR_ARGUMENT,
                              "only one of \"%s\" and \"%s\" is a control input", from, to);
    }
    if (position < body->count) {
        reach(&earlier, position);
        reach_all_earlier(body, &earlier);
    }
    tfpb_tensor_name old = tfpb_tensor_name_of(from);
    tfpb_name_visitor outputs = visitor_of(
        job, redirected, &(redirection){job->scratch, old, tfpb_tensor_name_of(to), count});
    if (!tfpb_visit_outputs(body->meta, &outputs)) {
        return false;
    }
    for (size_t i = 0; i <= body->count; i++) {
        tfpb_reference at = references_of(body, i);
        while (!earlier.has[i] && tfpb_next_reference(&at) && at.kind != TFPB_COLOCATION) {
            if (!is_same_tensor(at.name, old)) {
                continue;
            }
            if (!tfpb_set_reference(job->arena, &at, to + (*to == '^'), "", job->error)) {
                return false;
            }
            ++*count;
        }
    }
    return true;
}

bool(tfpb_graph_redirect)(tfpb_arena *arena, void *graph, const char *from, const char *to,
                          size_t *count, tfpb_error *error) {
    edit job;
    tfpb_error cause;
    size_t changes = 0;
    bool is_done = begin(&job, arena, graph, &cause) && redirect(&job, from, to, &changes);
    STORE(count, changes);
    return end(&job, graph, is_done, error);
}
