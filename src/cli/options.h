/* The command line: every option, and what the user chose. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <tfpb/record.h>
#include <tfpb/tfpb.h>

#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))

/* In the order that --help lists them. */
typedef enum option_id {
    OPTION_TYPE,
    OPTION_FROM,
    OPTION_TO,
    OPTION_JSON,
    OPTION_BY,
    OPTION_SORT,
    OPTION_LIMIT,
    OPTION_QUIET,
    OPTION_COMPRESSION,
    OPTION_CANONICAL,
    OPTION_ONE_LINE,
    OPTION_EXPAND_ANY,
    OPTION_INDENT,
    OPTION_PROTO_NAMES,
    OPTION_DEFAULTS,
    OPTION_ENUM_NUMBERS,
    OPTION_DISCARD_UNKNOWN,
    OPTION_IGNORE_UNKNOWN,
    OPTION_FORCE,
    OPTION_MAX_DEPTH,
    OPTION_MAX_MEMORY,
    OPTION_MAX_RECORD_SIZE,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
} option_id;

typedef uint32_t option_set;
#define OPTION_BIT(id) ((option_set)1 << (id))
#define WITH(name) OPTION_BIT(OPTION_##name)

/* Each of these follows the order of its option's words. */
typedef enum file_format {
    FORMAT_BINARY,
    FORMAT_TEXT,
    FORMAT_JSON
} file_format;
enum {
    BY_NODE,
    BY_OP
};
enum {
    SORT_TIME,
    SORT_MEMORY
};

typedef enum value_kind {
    TAKES_NOTHING,
    TAKES_NAME,
    TAKES_WORD, /* one of those between the bars of `placeholder` */
    TAKES_NUMBER,
    TAKES_SIZE,
} value_kind;

typedef struct option_spec {
    const char *name;
    const char *help;
    const char *placeholder;
    uint64_t least; /* of a number or a size */
    uint64_t most;
    value_kind kind;
    char letter;
} option_spec;

extern const option_spec option_specs[OPTION_COUNT];

typedef struct arguments {
    option_set given;
    uint64_t values[OPTION_COUNT]; /* a number, a size or a word's index; 0 if not given */
    const char *type_name;
    char **operands;
    size_t operand_count;
} arguments;

/* The word for a format after --from and --to. */
const char *format_name(file_format format);

/* The name of the first option in a set, or NULL if it is empty. */
const char *first_option_name(option_set options);

/* Options may stand anywhere. The operands are moved to the front of argv. */
bool parse_arguments(int argc, char **argv, arguments *parsed);

static inline bool has_option(const arguments *from, option_id id) {
    return (from->given & OPTION_BIT(id)) != 0;
}

static inline uint64_t option_or(const arguments *from, option_id id, uint64_t fallback) {
    return has_option(from, id) ? from->values[id] : fallback;
}

#endif
