#include "cli/options.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/console.h"

#define WORDS(words) .kind = TAKES_WORD, .placeholder = words
#define NUMBER(from, to) .kind = TAKES_NUMBER, .placeholder = "N", .least = from, .most = to
#define SIZE(from, to) .kind = TAKES_SIZE, .placeholder = "SIZE", .least = from, .most = to

const option_spec option_specs[OPTION_COUNT] = {
    [OPTION_TYPE] = {"type", "the message type, by its full or short name", .kind = TAKES_NAME,
                     .placeholder = "NAME", .letter = 't'},
    [OPTION_FROM] = {"from", "the input's format, if not its extension's",
                     WORDS("binary|text|json")},
    [OPTION_TO] = {"to", "the output's format", WORDS("binary|text|json")},
    [OPTION_JSON] = {.name = "json", .help = "print JSON"},
    [OPTION_BY] = {"by", "a row for each node (default) or op type", WORDS("node|op")},
    [OPTION_SORT] = {"sort", "what to rank by (default: time)", WORDS("time|memory")},
    [OPTION_LIMIT] = {"limit", "print the first N only; 0 prints all", NUMBER(0, UINT64_MAX),
                      .letter = 'n'},
    [OPTION_QUIET] = {"quiet", "print nothing; the exit status tells", .letter = 'q'},
    [OPTION_COMPRESSION] = {"compression", "the file's compression, if not detected",
                            WORDS("none|gzip|zlib")},
    [OPTION_CANONICAL] = {.name = "canonical", .help = "binary: put map entries in order of key"},
    [OPTION_ONE_LINE] = {.name = "one-line", .help = "text, JSON: print a single line"},
    [OPTION_EXPAND_ANY] = {.name = "expand-any", .help = "text: print the fields inside an Any"},
    [OPTION_INDENT] = {"indent", "JSON: spaces for each level (default: 2)", NUMBER(0, 16)},
    [OPTION_PROTO_NAMES] = {.name = "proto-names", .help = "JSON: write node_name, not nodeName"},
    [OPTION_DEFAULTS] = {.name = "defaults", .help = "JSON: print zero and empty fields too"},
    [OPTION_ENUM_NUMBERS] = {.name = "enum-numbers", .help = "JSON: print enums as numbers"},
    [OPTION_DISCARD_UNKNOWN] = {.name = "discard-unknown",
                                .help = "drop binary fields that the schema lacks"},
    [OPTION_IGNORE_UNKNOWN] = {.name = "ignore-unknown",
                               .help = "skip text or JSON fields the schema lacks"},
    [OPTION_FORCE] = {.name = "force", .help = "read a file that looks like another type"},
    [OPTION_MAX_DEPTH] = {"max-depth", "levels of nesting to allow (default: 100)",
                          NUMBER(1, TFPB_MAX_DEPTH)},
    [OPTION_MAX_MEMORY] = {"max-memory", "stop at this much memory, such as 512M",
                           SIZE(4096, SIZE_MAX)},
    [OPTION_MAX_RECORD_SIZE] = {"max-record-size", "the largest record to read (default: 256M)",
                                SIZE(1, TFPB_MAX_SIZE + 1)},
    [OPTION_HELP] = {"help", "print this help", .letter = 'h'},
    [OPTION_VERSION] = {.name = "version", .help = "print the version"},
};

const char *format_name(file_format format) {
    static const char *const names[] = {
        [FORMAT_BINARY] = "binary",
        [FORMAT_TEXT] = "text",
        [FORMAT_JSON] = "json",
    };
    return names[format];
}

const char *first_option_name(option_set options) {
    return options ? option_specs[__builtin_ctz(options)].name : NULL;
}

/* What getopt_long returns for an operand, and for the first option without a letter. */
enum {
    OPERAND_CODE = 1,
    FIRST_LONG_CODE = 256,
};

static int code_of(option_id id) {
    return option_specs[id].letter ? option_specs[id].letter : FIRST_LONG_CODE + (int)id;
}

/* OPTION_COUNT if there is none. */
static option_id option_with_code(int code) {
    option_id id = 0;
    while (id < OPTION_COUNT && code_of(id) != code) {
        id++;
    }
    return id;
}

static bool parse_word(const option_spec *option, const char *text, uint64_t *index) {
    *index = 0;
    for (const char *word = option->placeholder; *word; ++*index) {
        size_t length = strcspn(word, "|");
        if (strlen(text) == length && strncasecmp(word, text, length) == 0) {
            return true;
        }
        word += length + (word[length] == '|');
    }
    return fail("--%s takes %s, not \"%s\"", option->name, option->placeholder, text);
}

/* The bytes in a unit such as "K", "MB" or "GiB", or 0 for any other text. */
static uint64_t unit_size(const char *unit) {
    static const char letters[] = "KMGT";
    if (!*unit) {
        return 1;
    }
    const char *letter = strchr(letters, toupper((unsigned char)*unit));
    const char *rest = unit + 1;
    bool is_unit = letter && (!*rest || strcasecmp(rest, "B") == 0 || strcasecmp(rest, "iB") == 0);
    return is_unit ? (uint64_t)1 << (10 * (letter - letters + 1)) : 0;
}

static bool parse_number(const option_spec *option, const char *text, uint64_t *value) {
    bool is_size = option->kind == TAKES_SIZE;
    char *rest;
    errno = 0;
    uint64_t count = strtoull(text, &rest, 10);
    uint64_t unit = is_size ? unit_size(rest) : *rest == '\0';
    if (!isdigit((unsigned char)*text) || unit == 0) {
        return fail("--%s takes %s, not \"%s\"", option->name,
                    is_size ? "a size such as 65536, 512M or 2G" : "a whole number", text);
    }
    if (errno == ERANGE || count > option->most / unit) {
        return fail("--%s is at most %" PRIu64 ", not %s", option->name, option->most, text);
    }
    *value = count * unit;
    return *value >= option->least ||
           fail("--%s is at least %" PRIu64 ", not %s", option->name, option->least, text);
}

static bool take_option(arguments *parsed, option_id id, const char *text) {
    const option_spec *option = &option_specs[id];
    parsed->given |= OPTION_BIT(id);
    switch (option->kind) {
    case TAKES_NAME:
        parsed->type_name = text;
        return true;
    case TAKES_WORD:
        return parse_word(option, text, &parsed->values[id]);
    case TAKES_NUMBER:
    case TAKES_SIZE:
        return parse_number(option, text, &parsed->values[id]);
    default:
        return true;
    }
}

static bool fail_on_option(const char *argument) {
    option_id id = option_with_code(optopt);
    if (id == OPTION_COUNT) {
        return fail("unknown option %s; see tfpb --help",
                    optopt ? (char[]){'-', (char)optopt, '\0'} : argument);
    }
    const option_spec *option = &option_specs[id];
    return option->placeholder ? fail("--%s needs a value: %s", option->name, option->placeholder)
                               : fail("--%s takes no value", option->name);
}

bool parse_arguments(int argc, char **argv, arguments *parsed) {
    struct option long_options[OPTION_COUNT + 1] = {0};
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        long_options[id].name = option_specs[id].name;
        long_options[id].has_arg = option_specs[id].placeholder ? required_argument : no_argument;
        long_options[id].val = code_of(id);
    }
    *parsed = (arguments){.operands = argv};
    opterr = 0;
    /* The leading dash gives operands in order, even under POSIXLY_CORRECT. */
    for (int code; (code = getopt_long(argc, argv, "-t:n:qh", long_options, NULL)) != -1;) {
        if (code == OPERAND_CODE) {
            argv[parsed->operand_count++] = optarg;
        } else if (code == '?') {
            return fail_on_option(argv[optind - 1]);
        } else if (!take_option(parsed, option_with_code(code), optarg)) {
            return false;
        }
    }
    while (optind < argc) {
        argv[parsed->operand_count++] = argv[optind++];
    }
    return true;
}
