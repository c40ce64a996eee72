#include "cli/options.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "cli/console.h"

/* What getopt_long returns for an operand, and for the first option without a letter. */
enum {
    OPERAND_CODE = 1,
    FIRST_LONG_CODE = 256,
};

const option_spec *option_named(const option_spec *const *options, const char *name) {
    while (*options && strcmp((*options)->name, name) != 0) {
        options++;
    }
    return *options;
}

const given_option *find_given(const arguments *from, const option_spec *option) {
    for (size_t i = from->given_count; i-- > 0;) {
        if (from->given[i].spec == option) {
            return &from->given[i];
        }
    }
    return NULL;
}

const option_spec *first_given(const arguments *from, const option_spec *const *options) {
    while (*options && !find_given(from, *options)) {
        options++;
    }
    return *options;
}

static int code_of(const option_spec *const *known, size_t index) {
    return known[index]->letter ? known[index]->letter : FIRST_LONG_CODE + (int)index;
}

static const option_spec *option_with_code(const option_spec *const *known, int code) {
    size_t index = 0;
    while (known[index] && code_of(known, index) != code) {
        index++;
    }
    return known[index];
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

static bool parse_value(given_option *given) {
    switch (given->spec->kind) {
    case TAKES_WORD:
        return parse_word(given->spec, given->text, &given->value);
    case TAKES_NUMBER:
    case TAKES_SIZE:
        return parse_number(given->spec, given->text, &given->value);
    default:
        return true;
    }
}

bool settle_options(arguments *parsed, const char *command_name, const option_spec *const *taken) {
    for (size_t i = 0; i < parsed->given_count; i++) {
        given_option *given = &parsed->given[i];
        const char *name = given->spec->name;
        given->spec = option_named(taken, name);
        if (!given->spec) {
            return fail("%s has no option --%s; see tfpb %s --help", command_name, name,
                        command_name);
        }
        if (!parse_value(given)) {
            return false;
        }
    }
    return true;
}

static bool fail_on_option(const option_spec *option, const char *argument) {
    if (!option) {
        return fail("unknown option %s; see tfpb --help",
                    optopt ? (char[]){'-', (char)optopt, '\0'} : argument);
    }
    return option->placeholder ? fail("--%s needs a value: %s", option->name, option->placeholder)
                               : fail("--%s takes no value", option->name);
}

static void describe_for_getopt(const option_spec *const *known, struct option *names,
                                char *letters) {
    /* The leading dash gives operands in order, even under POSIXLY_CORRECT. */
    *letters++ = '-';
    for (size_t i = 0; known[i]; i++) {
        bool takes_value = known[i]->placeholder != NULL;
        *names++ = (struct option){known[i]->name, takes_value ? required_argument : no_argument,
                                   NULL, code_of(known, i)};
        if (known[i]->letter) {
            *letters++ = known[i]->letter;
            *letters = ':';
            letters += takes_value;
        }
    }
    *names = (struct option){0};
    *letters = '\0';
}

bool parse_arguments(tfpb_arena *arena, int argc, char **argv, const option_spec *const *known,
                     arguments *parsed) {
    size_t known_count = 0;
    while (known[known_count]) {
        known_count++;
    }
    size_t most_given = 0;
    for (int i = 1; i < argc; i++) {
        most_given += argv[i][0] == '-' ? strlen(argv[i]) : 0;
    }
    struct option *names = tfpb_arena_alloc_array(arena, known_count + 1, sizeof *names);
    char *letters = tfpb_arena_alloc_array(arena, known_count + 1, 2);
    *parsed = (arguments){.given = tfpb_arena_alloc_array(arena, most_given, sizeof(given_option)),
                          .operands = argv};
    if (!names || !letters || !parsed->given) {
        return fail("out of memory");
    }
    describe_for_getopt(known, names, letters);
    opterr = 0;
    for (int code; (code = getopt_long(argc, argv, letters, names, NULL)) != -1;) {
        if (code == OPERAND_CODE) {
            argv[parsed->operand_count++] = optarg;
        } else if (code == '?') {
            return fail_on_option(option_with_code(known, optopt), argv[optind - 1]);
        } else {
            parsed->given[parsed->given_count++] =
                (given_option){.spec = option_with_code(known, code), .text = optarg};
        }
    }
    while (optind < argc) {
        argv[parsed->operand_count++] = argv[optind++];
    }
    return true;
}
